/* SPEEDY's S-box in 39 Thumb-2 gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of the S-box's input
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Bit j is set if the circuit takes, or gives, column j complemented. */
    .equ    SBOX_IN, 0b000000
    .equ    SBOX_OUT, 0b000000

.macro sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    gate    and, \y0, \x2, \x4      // g1  = x2 & x4
    gate    eor, \y1, \y0, \x5      // g2  = g1 ^ x5
    gate    orn, \y0, \x3, \x0      // g3  = x3 | ~x0
    gate    and, \y4, \x5, \x4      // g4  = x5 & x4
    gate    orn, \y4, \y4, \y0      // g5  = g4 | ~g3
    gate    bic, \y5, \y4, \x0      // g6  = g5 & ~x0
    gate    orn, \y5, \y5, \y0      // g7  = g6 | ~g3
    gate    and, \y0, \y4, \x1      // g8  = g5 & x1
    gate    and, \y4, \y1, \x5      // g9  = g2 & x5
    gate    bic, \y4, \x3, \y4      // g10 = x3 & ~g9
    gate    orr, \y0, \y0, \y4      // y0  = g8 | g10
    gate    and, \y3, \x2, \x5      // g11 = x2 & x5
    gate    eor, \y2, \x2, \x1      // g12 = x2 ^ x1
    gate    orr, \x2, \x2, \x4      // g13 = x2 | x4
    gate    orr, \x5, \y2, \x0      // g14 = g12 | x0
    gate    and, \t, \x5, \x3       // g15 = g14 & x3
    gate    eor, \x1, \t, \x1       // g16 = g15 ^ x1
    gate    orn, \t, \x0, \x1       // g17 = x0 | ~g16
    gate    and, \x1, \x1, \x3      // g18 = g16 & x3
    gate    eor, \x3, \x4, \x3      // g19 = x4 ^ x3
    gate    eor, \x3, \t, \x3       // g20 = g17 ^ g19
    gate    orn, \y4, \y4, \x3      // g21 = g10 | ~g20
    gate    bic, \y2, \x2, \y2      // g22 = g13 & ~g12
    gate    bic, \x2, \x5, \x2      // g23 = g14 & ~g13
    gate    eor, \x3, \y4, \x4      // g24 = g21 ^ x4
    gate    orn, \x4, \y4, \x2      // g25 = g21 | ~g23
    gate    orr, \y4, \x2, \y5      // y4  = g23 | g7
    gate    bic, \x2, \x4, \x1      // g26 = g25 & ~g18
    gate    orr, \y5, \y2, \x1      // g27 = g22 | g18
    gate    eor, \y2, \t, \x5       // g28 = g17 ^ g14
    gate    and, \y5, \y5, \t       // g29 = g27 & g17
    gate    orr, \y5, \y3, \y5      // y5  = g11 | g29
    gate    eor, \x1, \y3, \y1      // g30 = g11 ^ g2
    gate    and, \y1, \y3, \x0      // g31 = g11 & x0
    gate    orr, \y1, \y1, \x3      // y1  = g31 | g24
    gate    orn, \y3, \x1, \x0      // g32 = g30 | ~x0
    gate    bic, \x0, \x1, \x0      // g33 = g30 & ~x0
    gate    bic, \y3, \y3, \y2      // y3  = g32 & ~g28
    gate    bic, \y2, \x2, \x0      // y2  = g26 & ~g33
.endm
