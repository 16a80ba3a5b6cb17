/* SPEEDY on RV32I without bitslicing: the baseline.
 *
 * Layout   a row to a byte, column 0 in bit 5. A buffer holds the 32 rows
 *          twice over, so that row i + a needs no wrapping. Round keys stay
 *          in the block's byte order, with the constants XORed in.
 * Timing   NOT constant-time: the S-box is a table indexed by secret rows
 *
 * The steps are internal subroutines with one convention:
 * In, out  a4      the buffer with the state
 *          a5      the other buffer; a step may exchange the two
 * Scratch  a2, a3, t0-t6
 */

#define NAME(tail) SPEEDY_NAME(_reference_##tail)
#include "../functions.inc"
#include "../tables.inc"

    .equ    BUFFER_BYTES, 64
    .equ    FRAME_BYTES, 2 * BUFFER_BYTES + 16

.macro store_row value, buffer, row
    sb      \value, \row(\buffer)
    sb      \value, \row + 32(\buffer)
.endm

/* XORs the 24 bytes at a2 into the state: three bytes make four rows. */
    local_function add_block
    mv      a3, a4
    addi    t6, a2, 24
1:  lbu     t0, 0(a2)
    lbu     t1, 1(a2)
    lbu     t2, 2(a2)
    slli    t0, t0, 16
    slli    t1, t1, 8
    or      t0, t0, t1
    or      t0, t0, t2
  .irp row, 3, 2, 1, 0
    lbu     t1, \row(a3)
    andi    t2, t0, 63
    srli    t0, t0, 6
    xor     t1, t1, t2
    store_row t1, a3, \row
  .endr
    addi    a2, a2, 3
    addi    a3, a3, 4
    bne     a2, t6, 1b
    ret
    end_of  add_block

/* Writes the state as 24 bytes at a1, and advances a1. */
    local_function store_block
    mv      a3, a4
    addi    t6, a1, 24
1:  lbu     t0, 0(a3)
    lbu     t1, 1(a3)
    lbu     t2, 2(a3)
    lbu     t3, 3(a3)
  .irp row, t1, t2, t3
    slli    t0, t0, 6
    or      t0, t0, \row
  .endr
    sb      t0, 2(a1)
    srli    t0, t0, 8
    sb      t0, 1(a1)
    srli    t0, t0, 8
    sb      t0, 0(a1)
    addi    a1, a1, 3
    addi    a3, a3, 4
    bne     a1, t6, 1b
    ret
    end_of  store_block

/* Puts each row through the table at a7, two rows at a time. */
    local_function sub_box
    mv      a2, a4
    addi    t6, a4, 32
1:  lbu     t0, 0(a2)
    lbu     t1, 1(a2)
    addi    a2, a2, 2
    add     t0, t0, a7
    add     t1, t1, a7
    lbu     t0, 0(t0)               // the addresses depend on a secret
    lbu     t1, 0(t1)
    store_row t0, a2, -2
    store_row t1, a2, -1
    bne     a2, t6, 1b
    ret
    end_of  sub_box

/* A linear step is a loop that leaves new row i in t0, given a2 = the
 * address of old row i. */
.macro begin_rows name
    local_function \name
    mv      a2, a4
    mv      a3, a5
    addi    t6, a4, 32
1:  lbu     t0, 0(a2)
.endm

.macro end_rows name
    store_row t0, a3, 0
    addi    a2, a2, 1
    addi    a3, a3, 1
    bne     a2, t6, 1b
    mv      a2, a4
    mv      a4, a5
    mv      a5, a2
    ret
    end_of  \name
.endm

/* Column j comes from row i + sign * j. */
.macro shift_step name, sign
    begin_rows \name
  .irp column, 1, 2, 3, 4, 5
    lbu     t\column, ((\sign * \column) & 31)(a2)
  .endr
    andi    t0, t0, 32
  .irp column, 1, 2, 3, 4, 5
    andi    t\column, t\column, 32 >> \column
    or      t0, t0, t\column
  .endr
    end_rows \name
.endm

/* Three loads at a time hide their latency. */
.macro xor_rows a, b, c
    lbu     t1, \a(a2)
    lbu     t2, \b(a2)
    lbu     t3, \c(a2)
    xor     t0, t0, t1
    xor     t0, t0, t2
    xor     t0, t0, t3
.endm

    shift_step shift_columns, 1
    shift_step inverse_shift_columns, -1

    begin_rows mix_columns
    xor_rows 1, 5, 9
    xor_rows 15, 21, 26
    end_rows mix_columns

    begin_rows inverse_mix_columns
    xor_rows 4, 5, 6
    xor_rows 7, 10, 12
    xor_rows 14, 15, 16
    xor_rows 18, 19, 20
    xor_rows 21, 22, 23
    xor_rows 24, 25, 28
    end_rows inverse_mix_columns

/* Loads the block at a2. Leaves a0 = round keys, a1 = out,
 * a6 = the last round key, a7 = `table`. */
.macro enter table
    addi    sp, sp, -FRAME_BYTES
    sw      ra, FRAME_BYTES - 4(sp)
    mv      a4, sp
    addi    a5, sp, BUFFER_BYTES
    addi    a6, a0, 24 * SPEEDY_ROUNDS
    la      a7, \table
  .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    sw      zero, \offset(a4)
  .endr
    jal     add_block
.endm

.macro leave
    jal     store_block
    lw      ra, FRAME_BYTES - 4(sp)
    addi    sp, sp, FRAME_BYTES
    ret
.endm

    function NAME(encrypt)
    enter   sbox_table
    j       2f
1:  jal     shift_columns
    jal     mix_columns
2:  mv      a2, a0
    jal     add_block
    jal     sub_box
    jal     shift_columns
    jal     sub_box
    addi    a0, a0, 24
    bne     a0, a6, 1b
    mv      a2, a6
    jal     add_block
    leave
    end_of  NAME(encrypt)

    function NAME(decrypt)
    enter   inverse_sbox_table
    mv      a2, a6
    jal     add_block
    j       2f
1:  jal     inverse_mix_columns
    jal     inverse_shift_columns
2:  jal     sub_box
    jal     inverse_shift_columns
    jal     sub_box
    addi    a6, a6, -24
    mv      a2, a6
    jal     add_block
    bne     a6, a0, 1b
    leave
    end_of  NAME(decrypt)

    function NAME(encrypt_key)
  .irp word, 0, 1, 2, 3, 4, 5
    lw      t\word, 4 * \word(a1)
  .endr
  .irp word, 0, 1, 2, 3, 4, 5
    sw      t\word, 4 * \word(a0)
  .endr

    /* Bit p of each key is bit (7p + 1) mod 192 of the one before. */
    mv      a1, a0                  // the key before
    addi    a2, a0, 24              // the next byte to write
    addi    a6, a0, 24 * SPEEDY_ROUNDS
    li      a3, 1                   // the bit to read
    li      t5, 1
    li      t6, 192
1:  li      a5, 8                   // bits left in this byte
2:  srli    t0, a3, 3
    add     t0, t0, a1
    lbu     t0, 0(t0)
    not     t1, a3
    andi    t1, t1, 7
    srl     t0, t0, t1
    andi    t0, t0, 1
    slli    a4, a4, 1
    or      a4, a4, t0
    addi    a3, a3, 7
    bltu    a3, t6, 3f
    sub     a3, a3, t6
3:  addi    a5, a5, -1
    bnez    a5, 2b
    sb      a4, 0(a2)
    addi    a2, a2, 1
    bne     a3, t5, 1b              // back at bit 1 after 192 steps
    addi    a1, a1, 24
    bne     a1, a6, 1b

    /* Constant n follows round n, so it joins key n + 1. */
    la      a1, round_constants
    addi    a0, a0, 24
4:  lw      t0, 0(a0)
    lw      t1, 0(a1)
    addi    a1, a1, 4
    xor     t0, t0, t1
    sw      t0, 0(a0)
    addi    a0, a0, 4
    bne     a0, a6, 4b
    ret
    end_of  NAME(encrypt_key)

/* Decryption reads the same round keys, from the last to the first. */
    function NAME(decrypt_key)
    j       NAME(encrypt_key)
    end_of  NAME(decrypt_key)
