/* Builds, at assembly time, what a bitsliced key schedule XORs into the
 * round keys: the round constants, and the complements that the S-box
 * circuits leave out.
 *
 * The including file gives the layout. Row i of column j is in bit
 *     31 - (ROW_ZERO + ROW_STEP * i + PAIR_SKEW * (j / 2)) mod 32
 * of plane j.
 */

#include "constants.inc"

/* Six planes that hold the block w0..w5 (big-endian words), complemented
 * where bit j of .Lcomplement is set. */
.macro packed_block w0, w1, w2, w3, w4, w5
  .irp column, 0, 1, 2, 3, 4, 5
    .set    .Lplane, ((.Lcomplement >> \column) & 1) * 0xffffffff
    .set    .Lplace, ROW_ZERO + PAIR_SKEW * (\column / 2)
    .set    .Lbit, \column
    .irp word, \w0, \w1, \w2, \w3, \w4, \w5
      .rept (31 - .Lbit) / 6 + 1
        .set .Lcell, (\word >> (31 - .Lbit)) & 1
        .set .Lplane, .Lplane ^ (.Lcell << (31 - .Lplace))
        .set .Lplace, (.Lplace + ROW_STEP) & 31
        .set .Lbit, .Lbit + 6
      .endr
      .set  .Lbit, .Lbit - 32
    .endr
    .word   .Lplane
  .endr
.endm

/* One entry for each round key. Bit j of `complement` is set if the S-box
 * circuit works on column j complemented. The linear steps keep a column
 * complemented, so only the first and last keys make up for it. */
.macro key_offsets name, complement
    table   \name
    .set    .Lcomplement, \complement
    packed_block 0, 0, 0, 0, 0, 0
    .set    .Lcomplement, 0
    for_each_constant packed_block
    .set    .Lcomplement, \complement
    packed_block 0, 0, 0, 0, 0, 0
    end_of  \name
.endm
