/* SPEEDY on RV32I, packed in three steps with SWAPMOVE.
 *
 * A block is 32 rows of 6 bits, stored row after row. Packing gives each
 * column a register, its plane, with row 0 in bit 31. One instruction
 * then works on all 32 rows. The steps follow Kim et al., "SPEEDY on
 * Cortex-M3". No branch, address or latency depends on key or data.
 */

#define NAME(tail) SPEEDY_NAME(_swapmove_##tail)
#include "three_step.inc"

/* In: a0 = round keys, a1 = out, a2 = in. See slicescope.h.
 * a2-a7 become planes 0-5; t6 is the macros' scratch register. */
    function NAME(encrypt)
load_block:
    load_big_endian t0, 0, a2   // the block as six words, row 0 on top
    load_big_endian t1, 4, a2
    load_big_endian t2, 8, a2
    load_big_endian t3, 12, a2
    load_big_endian t4, 16, a2
    load_big_endian t5, 20, a2

/* Step 1. Rows 0..29 move whole: row 6g + k goes to the g-th six bits
 * of plane k, from the top. That stacks up five 6x6 squares of bits. */
gather_rows:
    //         row to  from
    gather_row  0, a2, t0
    gather_row  1, a3, t0
    gather_row  2, a4, t0
    gather_row  3, a5, t0
    gather_row  4, a6, t0
    gather_row  5, a7, t0, t1       // straddles two words

    gather_row  6, a2, t1
    gather_row  7, a3, t1
    gather_row  8, a4, t1
    gather_row  9, a5, t1
    gather_row 10, a6, t1, t2       // straddles two words
    gather_row 11, a7, t2

    gather_row 12, a2, t2
    gather_row 13, a3, t2
    gather_row 14, a4, t2
    gather_row 15, a5, t2
    gather_row 16, a6, t3
    gather_row 17, a7, t3

    gather_row 18, a2, t3
    gather_row 19, a3, t3
    gather_row 20, a4, t3
    gather_row 21, a5, t3, t4       // straddles two words
    gather_row 22, a6, t4
    gather_row 23, a7, t4

    gather_row 24, a2, t4
    gather_row 25, a3, t4
    gather_row 26, a4, t4, t5       // straddles two words
    gather_row 27, a5, t5
    gather_row 28, a6, t5
    gather_row 29, a7, t5

/* Step 2. Rows 30 and 31 fit no square. Each of their bits goes
 * straight to its final place: bit 1 or bit 0 of its column's plane. */
last_rows:
    //        cell    to  from
    gather_bit 30, 0, a2, t5
    gather_bit 30, 1, a3, t5
    gather_bit 30, 2, a4, t5
    gather_bit 30, 3, a5, t5
    gather_bit 30, 4, a6, t5
    gather_bit 30, 5, a7, t5
    gather_bit 31, 0, a2, t5
    gather_bit 31, 1, a3, t5
    gather_bit 31, 2, a4, t5
    gather_bit 31, 3, a5, t5
    gather_bit 31, 4, a6, t5
    gather_bit 31, 5, a7, t5

/* Step 3. Transpose all five squares at once. `swapmove a, b, mask, n`
 * exchanges the bits of a under the mask with the bits of b that lie n
 * places higher:   t = (a ^ b >> n) & mask;  a ^= t;  b ^= t << n
 * See a square as nine 2x2 tiles. First transpose inside each tile. */
transpose:
    li      t0, 0x55555554
swapmove_1:
    swapmove a2, a3, t0, 1      // row 0's odd columns <-> row 1's even ones
swapmove_2:
    swapmove a4, a5, t0, 1      // row 2's odd columns <-> row 3's even ones
swapmove_3:
    swapmove a6, a7, t0, 1      // row 4's odd columns <-> row 5's even ones

/* Then exchange whole tiles across the diagonal. */
    li      t0, 0x0c30c30c      // the right-hand tile
swapmove_4:
    swapmove a2, a6, t0, 4      // tiles (0,2) <-> (2,0), upper halves
swapmove_5:
    swapmove a3, a7, t0, 4      // tiles (0,2) <-> (2,0), lower halves
swapmove_6:
    swapmove a4, a6, t0, 2      // tiles (1,2) <-> (2,1), upper halves
swapmove_7:
    swapmove a5, a7, t0, 2      // tiles (1,2) <-> (2,1), lower halves
    li      t0, 0x30c30c30      // the middle tile
swapmove_8:
    swapmove a2, a4, t0, 2      // tiles (0,1) <-> (1,0), upper halves
swapmove_9:
    swapmove a3, a5, t0, 2      // tiles (0,1) <-> (1,0), lower halves

/* Packed: a2-a7 (PLANES) hold columns 0-5. The S-box is a circuit of
 * logic gates from one set of six registers to another. ShiftColumns
 * and MixColumns are rotations, of three instructions each. */
rounds:
    start_at_key 0
  .rept SPEEDY_ROUNDS - 1
    add_round_key               // holds the round constant too
    sub_box SPARES, PLANES, TEMP
    shift_columns
    sub_box PLANES, SPARES, TEMP
    shift_and_mix_columns
  .endr
    last_round

/* The same steps backwards. */
unpack:
    transpose_squares           // step 3 is its own inverse
    scatter_rows                // steps 1 and 2
    store_block a1
    ret
    end_of  NAME(encrypt)

    function NAME(decrypt)
    pack_block a2
    decrypt_planes
    transpose_squares
    scatter_rows
    store_block a1
    ret
    end_of  NAME(decrypt)

#include "key_schedule.inc"
