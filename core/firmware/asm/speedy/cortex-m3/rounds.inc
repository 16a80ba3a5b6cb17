/* SPEEDY's round steps on six planes, for Cortex-M3.
 *
 * A step takes its state from PLANES and leaves it there unless it names
 * other registers. Scratch: SPARES, TEMP. No branch, address or latency
 * depends on the data.
 */

#include "sbox.inc"
#include "inverse_sbox.inc"

/* x = k ^ x. With the key as first operand, each plane sheds its lag. */
.macro xor_key x0, x1, x2, x3, x4, x5, k0, k1, k2, k3, k4, k5
    assume_packed \k0, \k1, \k2, \k3, \k4, \k5
    gate    eor, \x0, \k0, \x0
    gate    eor, \x1, \k1, \x1
    gate    eor, \x2, \k2, \x2
    gate    eor, \x3, \k3, \x3
    gate    eor, \x4, \k4, \x4
    gate    eor, \x5, \k5, \x5
.endm

.macro add_round_key
    ldmia   r0!, {SPARES}
    xor_key PLANES, SPARES
.endm

.macro add_previous_round_key
    ldmdb   r0!, {SPARES}
    xor_key PLANES, SPARES
.endm

/* Column j moves up j rows, or down with sign = -1. No instructions. */
.macro shift_columns x0, x1, x2, x3, x4, x5, sign=1
    .set    .Lrows, 0
  .irp plane, \x0, \x1, \x2, \x3, \x4, \x5
    rotate_rows \plane, .Lrows
    .set    .Lrows, .Lrows + (\sign)
  .endr
.endm

/* With z a rotation by one row, and + for XOR, this multiplies by
 * (1 + z^5)(1 + z^21) + z + z^9 + z^15. */
.macro mix_column x, u
    gate    eor, \u, \x, \x, 5
    gate    eor, \u, \u, \u, 21
    gate    eor, \u, \u, \x, 1
    gate    eor, \u, \u, \x, 9
    gate    eor, \x, \u, \x, 15
.endm

/* The inverse has 19 terms. Seven XORs give it times z^22. */
.macro inverse_mix_column x, a, c
    gate    eor, \a, \x, \x, 28
    gate    eor, \x, \x, \a, 18
    gate    eor, \c, \a, \x, 21
    gate    eor, \a, \a, \c, 14
    gate    eor, \a, \a, \c, 5
    gate    eor, \x, \a, \x, 3
    gate    eor, \x, \x, \a, 1
    rotate_rows \x, -22
.endm

.macro mix_columns
  .irp plane, PLANES
    mix_column \plane, TEMP
  .endr
.endm

.macro inverse_mix_columns
  .irp plane, PLANES
    inverse_mix_column \plane, TEMP, r8
  .endr
.endm

/* The last round stops after its second S-box, and adds the last key. */
.macro last_round
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_columns SPARES
    sub_box PLANES, SPARES, TEMP
    add_round_key
.endm

/* Undoes SB, SC and SB, and the key addition before them. */
.macro inverse_sub_layers
    inverse_sub_box SPARES, PLANES, TEMP
    shift_columns SPARES, -1
    inverse_sub_box PLANES, SPARES, TEMP
    add_previous_round_key
.endm

/* All of decryption between packing and unpacking. Changes r0. */
.macro decrypt_planes
    assume_packed PLANES
    add     r0, r0, #24 * (SPEEDY_ROUNDS + 1)
    add_previous_round_key
    inverse_sub_layers
  .rept SPEEDY_ROUNDS - 1
    inverse_mix_columns
    shift_columns PLANES, -1
    inverse_sub_layers
  .endr
.endm
