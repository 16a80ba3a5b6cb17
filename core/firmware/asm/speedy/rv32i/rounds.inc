/* SPEEDY's round steps on six planes, for RV32I.
 *
 * A step takes its state from PLANES and leaves it there unless it names
 * other registers. Scratch: SPARES, TEMP. No branch, address or latency
 * depends on the data.
 *
 * Rotating all six planes alike changes nothing if the round keys follow,
 * and the cheapest forms of the linear steps do so. In encryption the state
 * drifts DRIFT_ROWS a round, just enough to complete a turn, and the last
 * round takes back the excess. In decryption each round's moves cancel.
 */

#include "sbox.inc"
#include "inverse_sbox.inc"
#include "mix_columns.inc"

    .equ    DRIFT_ROWS, (32 + SPEEDY_ROUNDS - 2) / (SPEEDY_ROUNDS - 1)
    .equ    EXCESS_ROWS, DRIFT_ROWS * (SPEEDY_ROUNDS - 1) - 32

/* XORs in the key at .Lkey(a0). All six loads come first, so none stalls. */
.macro xor_key x0, x1, x2, x3, x4, x5, k0, k1, k2, k3, k4, k5
    lw      \k0, .Lkey(a0)
    lw      \k1, .Lkey + 4(a0)
    lw      \k2, .Lkey + 8(a0)
    lw      \k3, .Lkey + 12(a0)
    lw      \k4, .Lkey + 16(a0)
    lw      \k5, .Lkey + 20(a0)
    xor     \x0, \x0, \k0
    xor     \x1, \x1, \k1
    xor     \x2, \x2, \k2
    xor     \x3, \x3, \k3
    xor     \x4, \x4, \k4
    xor     \x5, \x5, \k5
.endm

.macro start_at_key number
    .set    .Lkey, 24 * \number
.endm

.macro add_round_key
    xor_key PLANES, SPARES
    .set    .Lkey, .Lkey + 24
.endm

.macro add_previous_round_key
    .set    .Lkey, .Lkey - 24
    xor_key PLANES, SPARES
.endm

/* Between two S-boxes: rotates plane j of SPARES by rows + sign * j. */
.macro shift_spares rows, sign
    .set    .Lrows, \rows
  .irp plane, SPARES
    rotate_rows \plane, \plane, .Lrows
    .set    .Lrows, .Lrows + (\sign)
  .endr
.endm

/* A full round's first ShiftColumns. One plane stays where it is. */
.macro shift_columns
    shift_spares (DRIFT_ROWS-MIX_ROWS), 1
.endm

/* The last round stops after its second S-box, and adds the last key. */
.macro last_round
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_spares -EXCESS_ROWS, 1
    sub_box PLANES, SPARES, TEMP
    add_round_key
.endm

/* Undoes SB, SC and SB, moves all planes `rows`, and adds a key. */
.macro inverse_sub_layers rows
    inverse_sub_box SPARES, PLANES, TEMP
    shift_spares \rows, -1
    inverse_sub_box PLANES, SPARES, TEMP
    add_previous_round_key
.endm

/* All of decryption between packing and unpacking. */
.macro decrypt_planes
    start_at_key (SPEEDY_ROUNDS+1)
    add_previous_round_key
    inverse_sub_layers 0
  .rept SPEEDY_ROUNDS - 1
    inverse_mix_and_shift_columns
    inverse_sub_layers -UNMIX_ROWS
  .endr
.endm
