/* The bitsliced key schedule for RV32I. The including file supplies NAME,
 * the layout, and `pack_block`. */

#include "../key_offsets.inc"

/* Under `mask`, x takes the bits of x rotated left. */
.macro rotate_where x, mask, bits
    rotate  t4, \x, \bits
    xor     t4, t4, \x
    and     t4, t4, \mask
    xor     \x, \x, t4
.endm

/* One plane of the next key: row i of `to` is row 7i + `rows` of `from`.
 * As 7i = i + 6i, each of the low four bits of i adds its own rotation. */
.macro next_key_plane to, from, rows
    rotate  \to, \from, (ROW_STEP*\rows-6*ROW_ZERO)
    rotate_where \to, t0, 6
    rotate_where \to, t1, 12
    rotate_where \to, t2, 24
    rotate_where \to, t3, 16
.endm

/* expand_key: key -> round keys. Internal; the two functions below jump here.
 * In       a0      SPEEDY_ROUNDS + 1 round keys to fill, word-aligned
 *          a1      the key, 24 bytes, word-aligned
 *          a2      the table of offsets
 *          a3      the bits by which the state drifts in a round
 * Scratch  a0-a7, t0-t6; 16 bytes of stack
 * Timing   no branch, address or latency depends on the key
 */
    local_function NAME(expand_key)
    addi    sp, sp, -16
    sw      s0, 0(sp)
    sw      s1, 4(sp)
    sw      s2, 8(sp)
    sw      s3, 12(sp)
    mv      s0, a2                  // the next offsets
    mv      s1, a3
    li      s2, 0                   // the drift so far
    addi    s3, a0, 24 * SPEEDY_ROUNDS
    pack_block a1
    li      t0, 0x55555555
    li      t1, 0x33333333
    li      t2, 0x0f0f0f0f
    li      t3, 0x00ff00ff
    j       2f

    /* Bit p comes from bit 7p + 1: cell [i,j] from [7i + j, j + 1]. */
1:  mv      t5, a2
    next_key_plane a2, a3, 0
    next_key_plane a3, a4, 1
    next_key_plane a4, a5, 2
    next_key_plane a5, a6, 3
    next_key_plane a6, a7, 4
    next_key_plane a7, t5, 6
    add     s2, s2, s1
    bne     a0, s3, 2f
    li      s2, 0                   // by the last key the turn is complete

2:  .set    .Loffset, 0
  .irp plane, PLANES
    lw      t4, .Loffset(s0)
    neg     t5, s2
    xor     t4, t4, \plane
    srl     t5, t4, t5
    sll     t4, t4, s2
    or      t4, t4, t5
    sw      t4, .Loffset(a0)
    .set    .Loffset, .Loffset + 4
  .endr
    addi    s0, s0, 24
    addi    a0, a0, 24
    bgeu    s3, a0, 1b

    lw      s0, 0(sp)
    lw      s1, 4(sp)
    lw      s2, 8(sp)
    lw      s3, 12(sp)
    addi    sp, sp, 16
    ret
    end_of  NAME(expand_key)

.macro key_function name, offsets, drift_rows
    function \name
    la      a2, \offsets
    li      a3, ROW_STEP * \drift_rows
    j       NAME(expand_key)
    end_of  \name
.endm

    key_function NAME(encrypt_key), NAME(encrypt_offsets), DRIFT_ROWS
    key_function NAME(decrypt_key), NAME(decrypt_offsets), 0

    key_offsets NAME(encrypt_offsets), SBOX_COMPLEMENT
    key_offsets NAME(decrypt_offsets), INVERSE_SBOX_COMPLEMENT
