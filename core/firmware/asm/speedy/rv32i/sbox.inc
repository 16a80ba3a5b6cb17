/* SPEEDY's S-box in 41 RV32I gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of a row
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Where bit j is set, the circuit takes and gives column j complemented. */
    .equ    SBOX_COMPLEMENT, 0b110111

.macro sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    xor     \y0, \x2, \x1       // g1  = x2 ^ x1
    and     \y0, \x3, \y0       // g2  = x3 & g1
    not     \y5, \y0            // g3  = ~g2
    xor     \y3, \y0, \x2       // g4  = g2 ^ x2
    and     \y0, \y5, \x1       // g5  = g3 & x1
    xor     \y5, \y5, \x5       // g6  = g3 ^ x5
    or      \y1, \x5, \x2       // g7  = x5 | x2
    and     \y4, \x5, \x3       // g8  = x5 & x3
    or      \y2, \x5, \x4       // g9  = x5 | x4
    xor     \x1, \y1, \x4       // g10 = g7 ^ x4
    xor     \y5, \y5, \x1       // g11 = g6 ^ g10
    and     \x4, \x4, \x2       // g12 = x4 & x2
    xor     \x5, \y5, \x4       // g13 = g11 ^ g12
    xor     \y5, \x2, \y0       // g14 = x2 ^ g5
    and     \x1, \x1, \y4       // g15 = g10 & g8
    xor     \x2, \y0, \x3       // g16 = g5 ^ x3
    or      \x2, \x0, \x2       // g17 = x0 | g16
    and     \y2, \y2, \x2       // g18 = g9 & g17
    xor     \x2, \y0, \x2       // g19 = g5 ^ g17
    or      \y0, \y2, \y0       // g20 = g18 | g5
    xor     \y0, \y0, \y4       // y0  = g20 ^ g8
    and     \y4, \y2, \x0       // g21 = g18 & x0
    xor     \y2, \x4, \x0       // g22 = g12 ^ x0
    and     \t, \y2, \x2        // g23 = g22 & g19
    xor     \y4, \t, \y4        // g24 = g23 ^ g21
    xor     \x4, \t, \x4        // g25 = g23 ^ g12
    or      \y5, \y5, \x4       // g26 = g14 | g25
    xor     \y2, \y2, \x3       // g27 = g22 ^ x3
    or      \x3, \x3, \x2       // g28 = x3 | g19
    and     \y5, \y1, \y5       // y5  = g7 & g26
    or      \y1, \y2, \y1       // g29 = g27 | g7
    xor     \y1, \y1, \x3       // g30 = g29 ^ g28
    xor     \y1, \y1, \x1       // y1  = g30 ^ g15
    or      \y2, \x1, \y2       // g31 = g15 | g27
    or      \y2, \y4, \y2       // g32 = g24 | g31
    xor     \y4, \y4, \x2       // y4  = g24 ^ g19
    or      \x1, \x5, \x0       // g33 = g13 | x0
    xor     \y3, \y3, \x1       // y3  = g4 ^ g33
    xor     \x1, \y3, \x5       // g34 = y3 ^ g13
    and     \y2, \x1, \y2       // g35 = g34 & g32
    xor     \y2, \y2, \x0       // y2  = g35 ^ x0
.endm
