/* SPEEDY's inverse S-box in 54 RV32I gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of the S-box's input
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t0, t1, t2, t3
 */

/* Bit j is set if the circuit takes, or gives, column j complemented. */
    .equ    INVERSE_SBOX_IN, 0b000000
    .equ    INVERSE_SBOX_OUT, 0b001000

.macro inverse_sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t0, t1, t2, t3
    and     \y0, \x5, \x1       // g1  = x5 & x1
    xor     \y0, \y0, \x2       // g2  = g1 ^ x2
    not     \y3, \x4            // g3  = ~x4
    and     \y2, \x0, \y3       // g4  = x0 & g3
    or      \y0, \y2, \y0       // g5  = g4 | g2
    not     \y5, \y0            // g6  = ~g5
    xor     \y0, \x5, \x3       // g7  = x5 ^ x3
    xor     \y4, \x0, \y0       // g8  = x0 ^ g7
    and     \y1, \y4, \x1       // g9  = g8 & x1
    or      \t0, \y1, \y5       // g10 = g9 | g6
    or      \y0, \t0, \y0       // g11 = g10 | g7
    and     \t0, \t0, \x5       // g12 = g10 & x5
    xor     \t1, \t0, \x1       // g13 = g12 ^ x1
    or      \y3, \t1, \y3       // g14 = g13 | g3
    xor     \t1, \x4, \t1       // g15 = x4 ^ g13
    or      \t2, \y5, \x2       // g16 = g6 | x2
    or      \x5, \t2, \x5       // g17 = g16 | x5
    xor     \t2, \y3, \t2       // g18 = g14 ^ g16
    and     \t3, \t2, \x2       // g19 = g18 & x2
    or      \t3, \x0, \t3       // g20 = x0 | g19
    xor     \t1, \t3, \t1       // g21 = g20 ^ g15
    or      \x1, \t3, \x1       // g22 = g20 | x1
    xor     \y1, \t1, \y1       // g23 = g21 ^ g9
    and     \y0, \y0, \y1       // g24 = g11 & g23
    xor     \y1, \y0, \y4       // g25 = g24 ^ g8
    or      \y4, \y0, \t2       // g26 = g24 | g18
    xor     \y0, \y4, \x0       // g27 = g26 ^ x0
    and     \x0, \x2, \y0       // g28 = x2 & g27
    xor     \x2, \t2, \x2       // g29 = g18 ^ x2
    or      \t2, \t2, \x0       // g30 = g18 | g28
    and     \y0, \t2, \x5       // y0  = g30 & g17
    and     \x5, \y1, \y0       // g31 = g25 & y0
    xor     \x3, \x5, \x3       // g32 = g31 ^ x3
    or      \y4, \t2, \y4       // g33 = g30 | g26
    xor     \y3, \y4, \y3       // y3  = g33 ^ g14
    xor     \x0, \y3, \x0       // g34 = y3 ^ g28
    and     \x1, \x1, \x0       // g35 = g22 & g34
    or      \x0, \x0, \y0       // g36 = g34 | y0
    and     \x0, \x3, \x0       // g37 = g32 & g36
    xor     \x5, \x0, \t2       // g38 = g37 ^ g30
    or      \x4, \x5, \x4       // g39 = g38 | x4
    xor     \x2, \x4, \x2       // g40 = g39 ^ g29
    or      \x2, \x2, \y2       // g41 = g40 | g4
    and     \y2, \y4, \t0       // g42 = g33 & g12
    or      \y2, \x5, \y2       // y2  = g38 | g42
    or      \y4, \x0, \y1       // g43 = g37 | g25
    or      \y4, \t1, \y4       // g44 = g21 | g43
    and     \y4, \x2, \y4       // y4  = g41 & g44
    xor     \y5, \y1, \y5       // g45 = g25 ^ g6
    or      \y5, \y5, \x0       // g46 = g45 | g37
    xor     \y5, \y5, \y1       // g47 = g46 ^ g25
    or      \y5, \y5, \t0       // y5  = g47 | g12
    xor     \y1, \x0, \x3       // g48 = g37 ^ g32
    xor     \y1, \y1, \x1       // y1  = g48 ^ g35
.endm
