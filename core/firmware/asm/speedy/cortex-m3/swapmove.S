/* SPEEDY on Cortex-M3, packed in three steps with SWAPMOVE.
 *
 * A block is 32 rows of 6 bits, stored row after row. Packing gives each
 * column a register, its plane, with row 0 in bit 31. One instruction
 * then works on all 32 rows. The steps follow Kim et al., "SPEEDY on
 * Cortex-M3". No branch, address or latency depends on key or data.
 */

#define NAME(tail) SPEEDY_NAME(_swapmove_##tail)
#include "three_step.inc"

/* In: r0 = round keys, r1 = out, r2 = in. See slicescope.h.
 * r2-r7 become planes 0-5; r1 is the macros' scratch register. */
    function NAME(encrypt)
load_block:
    push    {r1, r4-r11, lr}
    ldm     r2, {r8-r12, lr}    // the block, as six words
    rev     r8, r8              // big-endian: row 0 is now on top
    rev     r9, r9
    rev     r10, r10
    rev     r11, r11
    rev     r12, r12
    rev     lr, lr

/* Step 1. Rows 0..29 move whole: row 6g + k goes to the g-th six bits
 * of plane k, from the top. That stacks up five 6x6 squares of bits. */
gather_rows:
    //         row to  from
    gather_row  0, r2, r8
    gather_row  1, r3, r8
    gather_row  2, r4, r8
    gather_row  3, r5, r8
    gather_row  4, r6, r8
    gather_row  5, r7, r8, r9       // straddles two words

    gather_row  6, r2, r9
    gather_row  7, r3, r9
    gather_row  8, r4, r9
    gather_row  9, r5, r9
    gather_row 10, r6, r9, r10      // straddles two words
    gather_row 11, r7, r10

    gather_row 12, r2, r10
    gather_row 13, r3, r10
    gather_row 14, r4, r10
    gather_row 15, r5, r10
    gather_row 16, r6, r11
    gather_row 17, r7, r11

    gather_row 18, r2, r11
    gather_row 19, r3, r11
    gather_row 20, r4, r11
    gather_row 21, r5, r11, r12     // straddles two words
    gather_row 22, r6, r12
    gather_row 23, r7, r12

    gather_row 24, r2, r12
    gather_row 25, r3, r12
    gather_row 26, r4, r12, lr      // straddles two words
    gather_row 27, r5, lr
    gather_row 28, r6, lr
    gather_row 29, r7, lr

/* Step 2. Rows 30 and 31 fit no square. Each of their bits goes
 * straight to its final place: bit 1 or bit 0 of its column's plane. */
last_rows:
    //        cell    to  from
    gather_bit 30, 0, r2, lr
    gather_bit 30, 1, r3, lr
    gather_bit 30, 2, r4, lr
    gather_bit 30, 3, r5, lr
    gather_bit 30, 4, r6, lr
    gather_bit 30, 5, r7, lr
    gather_bit 31, 0, r2, lr
    gather_bit 31, 1, r3, lr
    gather_bit 31, 2, r4, lr
    gather_bit 31, 3, r5, lr
    gather_bit 31, 4, r6, lr
    gather_bit 31, 5, r7, lr

/* Step 3. Transpose all five squares at once. `swapmove a, b, mask, n`
 * exchanges the bits of a under the mask with the bits of b that lie n
 * places higher:   t = (a ^ b >> n) & mask;  a ^= t;  b ^= t << n
 * See a square as nine 2x2 tiles. First transpose inside each tile. */
transpose:
    mov32   r8, 0x55555554
swapmove_1:
    swapmove r2, r3, r8, 1      // row 0's odd columns <-> row 1's even ones
swapmove_2:
    swapmove r4, r5, r8, 1      // row 2's odd columns <-> row 3's even ones
swapmove_3:
    swapmove r6, r7, r8, 1      // row 4's odd columns <-> row 5's even ones

/* Then exchange whole tiles across the diagonal. */
    mov32   r8, 0x0c30c30c      // the right-hand tile
swapmove_4:
    swapmove r2, r6, r8, 4      // tiles (0,2) <-> (2,0), upper halves
swapmove_5:
    swapmove r3, r7, r8, 4      // tiles (0,2) <-> (2,0), lower halves
swapmove_6:
    swapmove r4, r6, r8, 2      // tiles (1,2) <-> (2,1), upper halves
swapmove_7:
    swapmove r5, r7, r8, 2      // tiles (1,2) <-> (2,1), lower halves
    mov32   r8, 0x30c30c30      // the middle tile
swapmove_8:
    swapmove r2, r4, r8, 2      // tiles (0,1) <-> (1,0), upper halves
swapmove_9:
    swapmove r3, r5, r8, 2      // tiles (0,1) <-> (1,0), lower halves

/* Packed: r2-r7 (PLANES) hold columns 0-5. The S-box is a circuit of
 * logic gates from one set of six registers to another. ShiftColumns
 * takes no instruction: later gates rotate their operands for free. */
rounds:
    assume_packed PLANES
  .rept SPEEDY_ROUNDS - 1
    add_round_key               // holds the round constant too
    sub_box SPARES, PLANES, TEMP
    shift_columns SPARES
    sub_box PLANES, SPARES, TEMP
    shift_columns PLANES
    mix_columns
  .endr
    last_round

/* The same steps backwards. */
unpack:
    transpose_squares           // step 3 is its own inverse
    scatter_rows                // steps 1 and 2
    store_and_return
    end_of  NAME(encrypt)

    function NAME(decrypt)
    push    {r1, r4-r11, lr}
    pack_block r2
    decrypt_planes
    transpose_squares
    scatter_rows
    store_and_return
    end_of  NAME(decrypt)

#include "key_schedule.inc"
