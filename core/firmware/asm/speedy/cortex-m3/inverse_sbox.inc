/* SPEEDY's inverse S-box in 49 Thumb-2 gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of the S-box's input
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Bit j is set if the circuit takes, or gives, column j complemented. */
    .equ    INVERSE_SBOX_IN, 0b000000
    .equ    INVERSE_SBOX_OUT, 0b000000

.macro inverse_sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    gate    orn, \y3, \x2, \x5      // g1  = x2 | ~x5
    gate    bic, \y0, \x0, \x4      // g2  = x0 & ~x4
    gate    orr, \y1, \x1, \y0      // g3  = x1 | g2
    gate    eor, \y3, \y3, \y1      // g4  = g1 ^ g3
    gate    eor, \y2, \x4, \x3      // g5  = x4 ^ x3
    gate    orr, \y5, \y3, \x2      // g6  = g4 | x2
    gate    and, \y4, \y5, \y1      // g7  = g6 & g3
    gate    bic, \y2, \y4, \y2      // g8  = g7 & ~g5
    gate    eor, \y2, \y2, \x0      // g9  = g8 ^ x0
    gate    eor, \y4, \x5, \y2      // g10 = x5 ^ g9
    gate    eor, \x1, \y4, \x1      // g11 = g10 ^ x1
    gate    bic, \x1, \y0, \x1      // g12 = g2 & ~g11
    gate    bic, \y0, \y1, \x5      // g13 = g3 & ~x5
    gate    eor, \t, \y0, \x2       // g14 = g13 ^ x2
    gate    orn, \t, \t, \y4        // g15 = g14 | ~g10
    gate    eor, \x4, \t, \x4       // g16 = g15 ^ x4
    gate    orr, \y0, \y0, \x4      // g17 = g13 | g16
    gate    and, \y2, \x4, \y2      // g18 = g16 & g9
    gate    eor, \x4, \x4, \x3      // g19 = g16 ^ x3
    gate    orr, \t, \y3, \y0       // g20 = g4 | g17
    gate    eor, \x2, \x3, \x2      // g21 = x3 ^ x2
    gate    eor, \y3, \t, \y1       // g22 = g20 ^ g3
    gate    orn, \y1, \x0, \y3      // g23 = x0 | ~g22
    gate    eor, \x0, \x5, \y1      // g24 = x5 ^ g23
    gate    orr, \x5, \y2, \x1      // g25 = g18 | g12
    gate    orn, \y0, \x5, \y0      // g26 = g25 | ~g17
    gate    orr, \x4, \x4, \y0      // g27 = g19 | g26
    gate    bic, \y3, \x4, \y3      // y3  = g27 & ~g22
    gate    and, \x0, \x0, \x4      // g28 = g24 & g27
    gate    bic, \y5, \y0, \y5      // g29 = g26 & ~g6
    gate    eor, \y0, \y5, \y0      // y0  = g29 ^ g26
    gate    orn, \x4, \x2, \y0      // g30 = g21 | ~y0
    gate    eor, \x3, \x4, \x3      // g31 = g30 ^ x3
    gate    eor, \x2, \x3, \x2      // g32 = g31 ^ g21
    gate    eor, \y2, \x2, \y2      // g33 = g32 ^ g18
    gate    orr, \y2, \x1, \y2      // g34 = g12 | g33
    gate    eor, \y4, \y2, \y4      // g35 = g34 ^ g10
    gate    eor, \y2, \y0, \x3      // g36 = y0 ^ g31
    gate    orn, \x1, \x5, \y2      // g37 = g25 | ~g36
    gate    bic, \x0, \x1, \x0      // g38 = g37 & ~g28
    gate    and, \y2, \y2, \y3      // g39 = g36 & y3
    gate    eor, \y1, \y2, \y1      // y1  = g39 ^ g23
    gate    orn, \y2, \y5, \t       // g40 = g29 | ~g20
    gate    orr, \y2, \x0, \y2      // y2  = g38 | g40
    gate    and, \x0, \y4, \y2      // g41 = g35 & y2
    gate    eor, \x0, \x0, \x2      // g42 = g41 ^ g32
    gate    bic, \x0, \x0, \y5      // g43 = g42 & ~g29
    gate    orn, \y5, \x0, \t       // y5  = g43 | ~g20
    gate    eor, \y4, \x0, \y4      // y4  = g43 ^ g35
.endm
