/* SPEEDY on Cortex-M3 without bitslicing: the baseline.
 *
 * Layout   a row to a byte, column 0 in bit 5. A buffer holds the 32 rows
 *          twice over, so that row i + a needs no wrapping. Round keys stay
 *          in the block's byte order, with the constants XORed in.
 * Timing   NOT constant-time: the S-box is a table indexed by secret rows
 *
 * The steps are internal subroutines with one convention:
 * In, out  r4      the buffer with the state
 *          r5      the other buffer; a step may exchange the two
 * Scratch  r0-r3, r10-r12, flags
 */

#define NAME(tail) SPEEDY_NAME(_reference_##tail)
#include "../functions.inc"
#include "../tables.inc"

    .syntax unified
    .thumb

    .equ    BUFFER_BYTES, 64

.macro store_row value, buffer, row
    strb    \value, [\buffer, #\row]
    strb    \value, [\buffer, #\row + 32]
.endm

/* XORs the 24 bytes at r0 into the state: three bytes make four rows. */
    local_function add_block
    mov     r1, r4
    add     r12, r0, #24
1:  ldrb    r2, [r0, #0]
    ldrb    r3, [r0, #1]
    orr     r2, r3, r2, lsl #8
    ldrb    r3, [r0, #2]
    adds    r0, r0, #3
    orr     r2, r3, r2, lsl #8
  .irp row, 0, 1, 2, 3
    ldrb    r3, [r1, #\row]
    eor     r3, r3, r2, lsr #18 - 6 * \row
    and     r3, r3, #63
    store_row r3, r1, \row
  .endr
    adds    r1, r1, #4
    cmp     r0, r12
    bne     1b
    bx      lr
    end_of  add_block

/* Writes the state as 24 bytes at r0. */
    local_function store_block
    mov     r1, r4
    add     r12, r0, #24
1:  ldrb    r2, [r1, #0]
  .irp row, 1, 2, 3
    ldrb    r3, [r1, #\row]
    orr     r2, r3, r2, lsl #6
  .endr
    strb    r2, [r0, #2]
    lsrs    r2, r2, #8
    strb    r2, [r0, #1]
    lsrs    r2, r2, #8
    strb    r2, [r0], #3
    adds    r1, r1, #4
    cmp     r0, r12
    bne     1b
    bx      lr
    end_of  store_block

/* Puts each row through the table at r7, two rows at a time. */
    local_function sub_box
    mov     r0, r4
    add     r12, r4, #32
1:  ldrb    r2, [r0, #0]
    ldrb    r3, [r0, #1]
    ldrb    r2, [r7, r2]            // the addresses depend on a secret
    ldrb    r3, [r7, r3]
    store_row r2, r0, 0
    store_row r3, r0, 1
    adds    r0, r0, #2
    cmp     r0, r12
    bne     1b
    bx      lr
    end_of  sub_box

/* A linear step is a loop that leaves new row i in r2, given r0 = the
 * address of old row i. */
.macro begin_rows name
    local_function \name
    mov     r0, r4
    mov     r1, r5
    add     r12, r4, #32
1:  ldrb    r2, [r0]
.endm

.macro end_rows name
    store_row r2, r1, 0
    adds    r0, r0, #1
    adds    r1, r1, #1
    cmp     r0, r12
    bne     1b
    mov     r0, r4
    mov     r4, r5
    mov     r5, r0
    bx      lr
    end_of  \name
.endm

/* Consecutive loads overlap, so the steps fetch three rows at a time. */
.macro load_rows a, b, c
    ldrb    r3, [r0, #(\a) & 31]
    ldrb    r10, [r0, #(\b) & 31]
    ldrb    r11, [r0, #(\c) & 31]
.endm

.macro take_column from, column
    and     \from, \from, #32 >> \column
    orr     r2, r2, \from
.endm

/* Column j comes from row i + sign * j. */
.macro shift_step name, sign
    begin_rows \name
    load_rows \sign, (2*\sign), (3*\sign)
    and     r2, r2, #32
    take_column r3, 1
    take_column r10, 2
    take_column r11, 3
    ldrb    r3, [r0, #(4 * \sign) & 31]
    ldrb    r10, [r0, #(5 * \sign) & 31]
    take_column r3, 4
    take_column r10, 5
    end_rows \name
.endm

.macro xor_rows a, b, c
    load_rows \a, \b, \c
    eors    r2, r2, r3
    eor     r2, r2, r10
    eor     r2, r2, r11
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

/* Loads the block at r2. Leaves r6 = round keys, r7 = `table`,
 * r8 = the last round key, r9 = out. */
.macro enter table
    push    {r3-r11, lr}
    sub     sp, sp, #2 * BUFFER_BYTES
    mov     r4, sp
    add     r5, sp, #BUFFER_BYTES
    mov     r6, r0
    ldr     r7, =\table
    add     r8, r0, #24 * SPEEDY_ROUNDS
    mov     r9, r1
    movs    r0, #0
  .irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    str     r0, [r4, #\offset]
  .endr
    mov     r0, r2
    bl      add_block
.endm

.macro leave
    mov     r0, r9
    bl      store_block
    add     sp, sp, #2 * BUFFER_BYTES
    pop     {r3-r11, pc}
    .ltorg
.endm

    function NAME(encrypt)
    enter   sbox_table
    b       2f
1:  bl      shift_columns
    bl      mix_columns
2:  mov     r0, r6
    bl      add_block
    bl      sub_box
    bl      shift_columns
    bl      sub_box
    adds    r6, r6, #24
    cmp     r6, r8
    bne     1b
    mov     r0, r8
    bl      add_block
    leave
    end_of  NAME(encrypt)

    function NAME(decrypt)
    enter   inverse_sbox_table
    mov     r0, r8
    bl      add_block
    b       2f
1:  bl      inverse_mix_columns
    bl      inverse_shift_columns
2:  bl      sub_box
    bl      inverse_shift_columns
    bl      sub_box
    sub     r8, r8, #24
    mov     r0, r8
    bl      add_block
    cmp     r8, r6
    bne     1b
    leave
    end_of  NAME(decrypt)

    function NAME(encrypt_key)
    push    {r4-r7}
    ldm     r1, {r2-r7}
    stm     r0, {r2-r7}

    /* Bit p of each key is bit (7p + 1) mod 192 of the one before. */
    mov     r1, r0                  // the key before
    add     r2, r0, #24             // the next byte to write
    add     r12, r0, #24 * SPEEDY_ROUNDS
    movs    r3, #1                  // the bit to read
1:  movs    r7, #8                  // bits left in this byte
2:  lsrs    r5, r3, #3
    and     r6, r3, #7
    ldrb    r5, [r1, r5]
    lsls    r5, r5, r6
    ubfx    r5, r5, #7, #1
    orr     r4, r5, r4, lsl #1
    adds    r3, r3, #7
    cmp     r3, #192
    it      hs
    subhs   r3, r3, #192
    subs    r7, r7, #1
    bne     2b
    strb    r4, [r2], #1
    cmp     r3, #1                  // back at bit 1 after 192 steps
    bne     1b
    adds    r1, r1, #24
    cmp     r1, r12
    bne     1b

    /* Constant n follows round n, so it joins key n + 1. */
    ldr     r1, =round_constants
    adds    r0, r0, #24
3:  ldr     r2, [r0]
    ldr     r3, [r1], #4
    eors    r2, r2, r3
    str     r2, [r0], #4
    cmp     r0, r12
    bne     3b
    pop     {r4-r7}
    bx      lr
    .ltorg
    end_of  NAME(encrypt_key)

/* Decryption reads the same round keys, from the last to the first. */
    function NAME(decrypt_key)
    b.w     NAME(encrypt_key)
    end_of  NAME(decrypt_key)
