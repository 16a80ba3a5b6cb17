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

/* Between two S-boxes: rotates plane j of SPARES by rows + sign * j, and
 * complements it if bit j of `complement` is set. */
.macro shift_spares rows, sign, complement
    .set    .Lcolumn, 0
  .irp plane, SPARES
    rotate_rows \plane, \plane, (\rows+(\sign*.Lcolumn))
    .if (\complement >> .Lcolumn) & 1
    not     \plane, \plane
    .endif
    .set    .Lcolumn, .Lcolumn + 1
  .endr
.endm

/* A round's first ShiftColumns, on SPARES. */
.macro shift_columns rows=(DRIFT_ROWS-MIX_ROWS)
    shift_spares \rows, 1, (SBOX_IN^SBOX_OUT)
.endm

/* All of encryption between packing and unpacking. */
.macro encrypt_planes
    start_at_key 0
  .rept SPEEDY_ROUNDS - 1
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_columns
    sub_box PLANES, SPARES, TEMP
    shift_and_mix_columns
  .endr
    last_round
.endm

.macro last_round
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_columns -EXCESS_ROWS
    sub_box PLANES, SPARES, TEMP
    add_round_key
.endm

/* Undoes SB, SC and SB, moves all planes `rows`, and adds a key. */
.macro inverse_sub_layers rows
    inverse_sub_box SPARES, PLANES, TEMP, s0, s1, s2
    shift_spares \rows, -1, (INVERSE_SBOX_IN^INVERSE_SBOX_OUT)
    inverse_sub_box PLANES, SPARES, TEMP, s0, s1, s2
    add_previous_round_key
.endm

/* All of decryption between packing and unpacking. 16 bytes of stack. */
.macro decrypt_planes
    addi    sp, sp, -16
    sw      s0, 0(sp)
    sw      s1, 4(sp)
    sw      s2, 8(sp)
    start_at_key (SPEEDY_ROUNDS+1)
    add_previous_round_key
    inverse_sub_layers 0
  .rept SPEEDY_ROUNDS - 1
    inverse_mix_and_shift_columns
    inverse_sub_layers -UNMIX_ROWS
  .endr
    lw      s0, 0(sp)
    lw      s1, 4(sp)
    lw      s2, 8(sp)
    addi    sp, sp, 16
.endm
