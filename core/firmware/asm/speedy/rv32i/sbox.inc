/* SPEEDY's S-box in 41 RV32I gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of the S-box's input
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Bit j is set if the circuit takes, or gives, column j complemented. */
    .equ    SBOX_IN, 0b001010
    .equ    SBOX_OUT, 0b011000

.macro sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    xor     \y3, \x2, \x1       // g1  = x2 ^ x1
    or      \y3, \y3, \x3       // g2  = g1 | x3
    and     \y0, \y3, \x1       // g3  = g2 & x1
    xor     \y3, \y3, \x2       // g4  = g2 ^ x2
    xor     \y2, \x3, \x0       // g5  = x3 ^ x0
    not     \y1, \x2            // g6  = ~x2
    or      \y2, \y1, \y2       // g7  = g6 | g5
    or      \y1, \y1, \x5       // g8  = g6 | x5
    or      \y4, \x4, \x2       // g9  = x4 | x2
    xor     \y5, \y4, \y1       // g10 = g9 ^ g8
    xor     \y1, \x5, \x4       // g11 = x5 ^ x4
    xor     \x1, \y3, \y5       // g12 = g4 ^ g10
    xor     \x1, \y1, \x1       // g13 = g11 ^ g12
    and     \x4, \x1, \x0       // g14 = g13 & x0
    xor     \y3, \x4, \y3       // y3  = g14 ^ g4
    or      \x2, \y0, \x2       // g15 = g3 | x2
    xor     \x1, \y3, \x1       // g16 = y3 ^ g13
    xor     \x1, \x1, \x0       // g17 = g16 ^ x0
    and     \x1, \y2, \x1       // g18 = g7 & g17
    or      \x4, \x3, \x5       // g19 = x3 | x5
    or      \x5, \y2, \y5       // g20 = g7 | g10
    and     \y2, \x3, \x0       // g21 = x3 & x0
    or      \y1, \y2, \y1       // g22 = g21 | g11
    and     \x3, \y0, \x3       // g23 = g3 & x3
    or      \t, \y5, \y1        // g24 = g10 | g22
    xor     \x0, \t, \x0        // g25 = g24 ^ x0
    xor     \t, \t, \y2         // g26 = g24 ^ g21
    or      \y0, \y0, \t        // g27 = g3 | g26
    xor     \y0, \y0, \x4       // y0  = g27 ^ g19
    and     \y2, \y4, \y2       // g28 = g9 & g21
    xor     \y2, \x1, \y2       // y2  = g18 ^ g28
    and     \y1, \y0, \y1       // g29 = y0 & g22
    xor     \y1, \x5, \y1       // g30 = g20 ^ g29
    or      \x1, \x0, \t        // g31 = g25 | g26
    xor     \y1, \x3, \y1       // y1  = g23 ^ g30
    or      \x0, \x0, \x3       // g32 = g25 | g23
    and     \x0, \x2, \x0       // g33 = g15 & g32
    or      \y4, \x0, \y4       // g34 = g33 | g9
    and     \y4, \x1, \y4       // y4  = g31 & g34
    and     \y5, \y5, \x0       // g35 = g10 & g33
    xor     \y5, \y5, \x2       // y5  = g35 ^ g15
.endm
