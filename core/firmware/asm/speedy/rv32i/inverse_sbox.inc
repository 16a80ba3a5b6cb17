/* SPEEDY's inverse S-box in 50 RV32I gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of a row
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Where bit j is set, the circuit takes and gives column j complemented. */
    .equ    INVERSE_SBOX_COMPLEMENT, 0b110000

.macro inverse_sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    and     \y0, \x4, \x0       // g1  = x4 & x0
    or      \y3, \y0, \x1       // g2  = g1 | x1
    xor     \y1, \y3, \x5       // g3  = g2 ^ x5
    or      \y1, \x2, \y1       // g4  = x2 | g3
    xor     \y2, \x4, \x3       // g5  = x4 ^ x3
    and     \y2, \y1, \y2       // g6  = g4 & g5
    xor     \y5, \y2, \x5       // g7  = g6 ^ x5
    and     \y0, \y5, \y0       // g8  = g7 & g1
    xor     \y0, \y0, \x1       // g9  = g8 ^ x1
    and     \y2, \y0, \y2       // g10 = g9 & g6
    xor     \y2, \y2, \x0       // g11 = g10 ^ x0
    xor     \y5, \y2, \x5       // g12 = g11 ^ x5
    xor     \y4, \x5, \x2       // g13 = x5 ^ x2
    or      \y4, \y5, \y4       // g14 = g12 | g13
    xor     \y4, \x4, \y4       // g15 = x4 ^ g14
    xor     \y2, \y2, \y0       // g16 = g11 ^ g9
    or      \y2, \y2, \y4       // g17 = g16 | g15
    xor     \x1, \y2, \y0       // g18 = g17 ^ g9
    not     \x4, \x5            // g19 = ~x5
    and     \y0, \y4, \x4       // g20 = g15 & g19
    or      \x5, \y0, \x1       // g21 = g20 | g18
    and     \y0, \x5, \y1       // y0  = g21 & g4
    xor     \y1, \y0, \y2       // g22 = y0 ^ g17
    xor     \x5, \y1, \x5       // g23 = g22 ^ g21
    or      \x0, \y1, \x0       // g24 = g22 | x0
    or      \y3, \y1, \y3       // g25 = g22 | g2
    xor     \y1, \x2, \x3       // g26 = x2 ^ x3
    or      \y1, \y1, \y0       // g27 = g26 | y0
    xor     \t, \y3, \y1        // g28 = g25 ^ g27
    xor     \x2, \t, \x2        // g29 = g28 ^ x2
    xor     \x3, \y1, \x3       // g30 = g27 ^ x3
    xor     \y1, \x2, \y4       // g31 = g29 ^ g15
    or      \y1, \y1, \x1       // g32 = g31 | g18
    and     \y3, \y1, \y3       // y3  = g32 & g25
    xor     \y1, \y0, \x2       // g33 = y0 ^ g29
    or      \y4, \y3, \y1       // g34 = y3 | g33
    xor     \y2, \y4, \y2       // g35 = g34 ^ g17
    xor     \y4, \y4, \x5       // g36 = g34 ^ g23
    or      \x2, \y5, \y2       // g37 = g12 | g35
    and     \y5, \x4, \y4       // g38 = g19 & g36
    and     \y2, \x2, \x1       // g39 = g37 & g18
    xor     \y2, \y2, \y4       // g40 = g39 ^ g36
    and     \y1, \y1, \y3       // g41 = g33 & y3
    not     \y1, \y1            // g42 = ~g41
    and     \y1, \x0, \y1       // y1  = g24 & g42
    or      \y2, \y5, \y2       // y2  = g38 | g40
    or      \y4, \x3, \y2       // g43 = g30 | y2
    xor     \y5, \y4, \y5       // y5  = g43 ^ g38
    xor     \y4, \y4, \x3       // g44 = g43 ^ g30
    xor     \y4, \x2, \y4       // y4  = g37 ^ g44
.endm
