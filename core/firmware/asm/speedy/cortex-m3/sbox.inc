/* SPEEDY's S-box in 38 Thumb-2 gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of a row
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Where bit j is set, the circuit takes and gives column j complemented. */
    .equ    SBOX_COMPLEMENT, 0b000000

.macro sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    gate    eor, \y1, \x5, \x4      // g1  = x5 ^ x4
    gate    orr, \y3, \x4, \x2      // g2  = x4 | x2
    gate    eor, \y5, \x2, \x1      // g3  = x2 ^ x1
    gate    bic, \y0, \y3, \y5      // g4  = g2 & ~g3
    gate    orr, \y5, \y5, \x0      // g5  = g3 | x0
    gate    bic, \y4, \y5, \y3      // g6  = g5 & ~g2
    gate    and, \y3, \y5, \x3      // g7  = g5 & x3
    gate    eor, \y2, \y3, \x1      // g8  = g7 ^ x1
    gate    and, \x1, \x5, \x2      // g9  = x5 & x2
    gate    and, \y3, \y1, \x2      // g10 = g1 & x2
    gate    eor, \x2, \y3, \x5      // g11 = g10 ^ x5
    gate    bic, \y3, \y2, \x0      // g12 = g8 & ~x0
    gate    eor, \y5, \y3, \y5      // g13 = g12 ^ g5
    gate    eor, \x4, \x1, \y3      // g14 = g9 ^ g12
    gate    orn, \y3, \x2, \x0      // g15 = g11 | ~x0
    gate    and, \y3, \y5, \y3      // y3  = g13 & g15
    gate    and, \t, \y2, \x3       // g16 = g8 & x3
    gate    orr, \y5, \y0, \t       // g17 = g4 | g16
    gate    bic, \y5, \y5, \x4      // g18 = g17 & ~g14
    gate    orr, \y0, \x4, \x3      // g19 = g14 | x3
    gate    orr, \x4, \y5, \y1      // g20 = g18 | g1
    gate    and, \x4, \x4, \x5      // g21 = g20 & x5
    gate    orr, \y5, \y5, \x1      // y5  = g18 | g9
    gate    bic, \x1, \x1, \x0      // g22 = g9 & ~x0
    gate    eor, \y0, \y0, \x1      // g23 = g19 ^ g22
    gate    bic, \x1, \x3, \x4      // g24 = x3 & ~g21
    gate    orn, \x2, \x0, \x2      // g25 = x0 | ~g11
    gate    bic, \x4, \x2, \t       // g26 = g25 & ~g16
    gate    bic, \x0, \x0, \x3      // g27 = x0 & ~x3
    gate    orr, \x2, \y1, \x2      // g28 = g1 | g25
    gate    eor, \x0, \x0, \x2      // g29 = g27 ^ g28
    gate    and, \y1, \x1, \y1      // g30 = g24 & g1
    gate    eor, \y1, \y0, \y1      // y1  = g23 ^ g30
    gate    bic, \y0, \y2, \x0      // g31 = g8 & ~g29
    gate    eor, \y0, \y0, \x1      // y0  = g31 ^ g24
    gate    bic, \y2, \y4, \x0      // g32 = g6 & ~g29
    gate    eor, \y2, \y2, \x4      // y2  = g32 ^ g26
    gate    orn, \y4, \y4, \x0      // y4  = g6 | ~g29
.endm
