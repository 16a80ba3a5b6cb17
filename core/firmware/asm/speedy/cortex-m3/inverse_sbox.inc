/* SPEEDY's inverse S-box in 47 Thumb-2 gates, found by the search that
 * docs/speedy.md describes.
 *
 * In       x0-x5   columns 0-5; x0 is the top bit of a row
 * Out      y0-y5   columns 0-5
 * Scratch  x0-x5, t
 */

/* Where bit j is set, the circuit takes and gives column j complemented. */
    .equ    INVERSE_SBOX_COMPLEMENT, 0b000000

.macro inverse_sub_box y0, y1, y2, y3, y4, y5, x0, x1, x2, x3, x4, x5, t
    gate    eor, \y0, \x4, \x3      // g1  = x4 ^ x3
    gate    eor, \y1, \x3, \x2      // g2  = x3 ^ x2
    gate    orn, \y3, \x4, \x0      // g3  = x4 | ~x0
    gate    orn, \y2, \x1, \y3      // g4  = x1 | ~g3
    gate    eor, \y5, \y2, \x5      // g5  = g4 ^ x5
    gate    orn, \y4, \x2, \y5      // g6  = x2 | ~g5
    gate    bic, \y0, \y4, \y0      // g7  = g6 & ~g1
    gate    orn, \y0, \y0, \y2      // g8  = g7 | ~g4
    gate    eor, \y0, \x0, \y0      // g9  = x0 ^ g8
    gate    eor, \x3, \y0, \y5      // g10 = g9 ^ g5
    gate    eor, \x1, \x3, \x1      // g11 = g10 ^ x1
    gate    orn, \x1, \y3, \x1      // g12 = g3 | ~g11
    gate    eor, \y3, \x5, \x2      // g13 = x5 ^ x2
    gate    bic, \y3, \y3, \x3      // g14 = g13 & ~g10
    gate    eor, \y3, \y3, \x4      // g15 = g14 ^ x4
    gate    orn, \y5, \y5, \y3      // g16 = g5 | ~g15
    gate    bic, \x4, \y0, \y3      // g17 = g9 & ~g15
    gate    eor, \y0, \x4, \y2      // g18 = g17 ^ g4
    gate    and, \t, \y0, \x1       // g19 = g18 & g12
    gate    bic, \y4, \y4, \t       // g20 = g6 & ~g19
    gate    orn, \y0, \y4, \y5      // y0  = g20 | ~g16
    gate    eor, \y5, \y0, \x4      // g21 = y0 ^ g17
    gate    orn, \x0, \x0, \y5      // g22 = x0 | ~g21
    gate    bic, \y5, \y3, \y5      // g23 = g15 & ~g21
    gate    orn, \y3, \y0, \y1      // g24 = y0 | ~g2
    gate    eor, \x2, \x2, \y3      // g25 = x2 ^ g24
    gate    orn, \y3, \x2, \t       // g26 = g25 | ~g19
    gate    and, \y3, \y2, \y3      // g27 = g4 & g26
    gate    eor, \y3, \y3, \y5      // y3  = g27 ^ g23
    gate    orr, \y2, \y3, \x2      // g28 = y3 | g25
    gate    eor, \y2, \y2, \t       // g29 = g28 ^ g19
    gate    orn, \y5, \y5, \y2      // g30 = g23 | ~g29
    gate    orn, \y5, \x3, \y5      // g31 = g10 | ~g30
    gate    eor, \y1, \y0, \y1      // g32 = y0 ^ g2
    gate    eor, \x3, \x2, \y1      // g33 = g25 ^ g32
    gate    and, \y1, \x2, \y3      // g34 = g25 & y3
    gate    bic, \y1, \x0, \y1      // y1  = g22 & ~g34
    gate    and, \x0, \y2, \x5      // g35 = g29 & x5
    gate    eor, \y5, \y5, \x0      // g36 = g31 ^ g35
    gate    and, \y4, \y5, \y4      // g37 = g36 & g20
    gate    eor, \y2, \y4, \y2      // y2  = g37 ^ g29
    gate    and, \y4, \x0, \x1      // g38 = g35 & g12
    gate    eor, \y5, \x3, \y5      // g39 = g33 ^ g36
    gate    eor, \x0, \y5, \x1      // g40 = g39 ^ g12
    gate    orn, \y5, \y2, \x3      // g41 = y2 | ~g33
    gate    orn, \y5, \y4, \y5      // y5  = g38 | ~g41
    gate    eor, \y4, \x0, \y5      // y4  = g40 ^ y5
.endm
