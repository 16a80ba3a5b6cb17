/* SPEEDY's inverse S-box in 48 Thumb-2 gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of a row
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Where bit j is set, the circuit takes and gives column j complemented. */
    .equ    INVERSE_SBOX_COMPLEMENT, 0b000000

.macro inverse_sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    gate    orr, \y0, \x5, \x2      // g1  = x5 | x2
    gate    eor, \y3, \x4, \x3      // g2  = x4 ^ x3
    gate    bic, \y0, \y0, \y3      // g3  = g1 & ~g2
    gate    eor, \y3, \x3, \x2      // g4  = x3 ^ x2
    gate    bic, \y1, \x0, \x4      // g5  = x0 & ~x4
    gate    eor, \y2, \y0, \x5      // g6  = g3 ^ x5
    gate    bic, \y2, \y1, \y2      // g7  = g5 & ~g6
    gate    eor, \y2, \x1, \y2      // g8  = x1 ^ g7
    gate    and, \y0, \y2, \y0      // g9  = g8 & g3
    gate    eor, \y0, \x0, \y0      // g10 = x0 ^ g9
    gate    eor, \y4, \x5, \x2      // g11 = x5 ^ x2
    gate    eor, \y5, \y0, \x5      // g12 = g10 ^ x5
    gate    and, \y4, \y4, \y5      // g13 = g11 & g12
    gate    eor, \y4, \x4, \y4      // g14 = x4 ^ g13
    gate    orr, \y0, \y4, \y0      // g15 = g14 | g10
    gate    and, \x1, \y2, \y4      // g16 = g8 & g14
    gate    eor, \y4, \y4, \x5      // g17 = g14 ^ x5
    gate    orn, \x3, \x1, \y0      // g18 = g16 | ~g15
    gate    orr, \x4, \x3, \x2      // g19 = g18 | x2
    gate    bic, \x1, \x4, \x1      // g20 = g19 & ~g16
    gate    orr, \y4, \y4, \x1      // g21 = g17 | g20
    gate    eor, \y0, \y4, \x3      // y0  = g21 ^ g18
    gate    eor, \y4, \y4, \y2      // g22 = g21 ^ g8
    gate    orn, \x0, \x0, \y4      // g23 = x0 | ~g22
    gate    orr, \y4, \y4, \x3      // g24 = g22 | g18
    gate    orn, \x3, \y3, \y0      // g25 = g4 | ~y0
    gate    eor, \x2, \x3, \x2      // g26 = g25 ^ x2
    gate    eor, \x3, \x2, \y3      // g27 = g26 ^ g4
    gate    eor, \y3, \x3, \x1      // g28 = g27 ^ g20
    gate    bic, \y2, \y2, \y3      // g29 = g8 & ~g28
    gate    orn, \y3, \y3, \y4      // g30 = g28 | ~g24
    gate    and, \x1, \y3, \x5      // g31 = g30 & x5
    gate    orn, \x4, \x1, \x4      // g32 = g31 | ~g19
    gate    bic, \y3, \y4, \y1      // g33 = g24 & ~g5
    gate    orn, \y3, \y2, \y3      // y3  = g29 | ~g33
    gate    orr, \y1, \y2, \y5      // g34 = g29 | g12
    gate    eor, \y2, \x4, \y4      // g35 = g32 ^ g24
    gate    and, \y4, \y5, \y2      // g36 = g12 & g35
    gate    orn, \y2, \x4, \y1      // g37 = g32 | ~g34
    gate    eor, \y1, \x3, \y0      // g38 = g27 ^ y0
    gate    orn, \y5, \y3, \y1      // g39 = y3 | ~g38
    gate    eor, \y1, \y5, \y1      // g40 = g39 ^ g38
    gate    and, \y1, \x0, \y1      // y1  = g23 & g40
    gate    and, \y2, \y5, \y2      // y2  = g39 & g37
    gate    and, \y5, \x2, \y2      // g41 = g26 & y2
    gate    orn, \x0, \y5, \x2      // g42 = g41 | ~g26
    gate    eor, \y4, \y5, \y4      // y4  = g41 ^ g36
    gate    orn, \y5, \x1, \x0      // y5  = g31 | ~g42
.endm
