/* Builds, at assembly time, what a bitsliced key schedule XORs into the
 * round keys: the round constants, and the complements that the S-box
 * circuits leave out.
 *
 * The including file gives the layout. Row i of column j is in bit
 *     31 - (ROW_STEP * i + PAIR_SKEW * (j / 2)) mod 32
 * of plane j.
 */

#include "constants.inc"

/* Six planes that hold the block w0..w5 (big-endian words), complemented
 * where bit j of .Lcomplement is set. */
.macro packed_block w0, w1, w2, w3, w4, w5
  .irp column, 0, 1, 2, 3, 4, 5
    .set    .Lplane, ((.Lcomplement >> \column) & 1) * 0xffffffff
    .set    .Lrow, 0
    .set    .Lbit, \column
    .irp word, \w0, \w1, \w2, \w3, \w4, \w5
      .rept (31 - .Lbit) / 6 + 1
        .set .Lplace, (ROW_STEP * .Lrow + PAIR_SKEW * (\column / 2)) & 31
        .set .Lplane, .Lplane ^ (((\word >> (31 - .Lbit)) & 1) << (31 - .Lplace))
        .set .Lrow, .Lrow + 1
        .set .Lbit, .Lbit + 6
      .endr
      .set  .Lbit, .Lbit - 32
    .endr
    .word   .Lplane
  .endr
.endm

/* One entry for each round key. Bit j of `first` is set if the circuit
 * next to key 0 has column j complemented on that side; `last` is the same
 * for the last key. The keys between face one side of each kind, as
 * MixColumns maps a complemented column to a complemented column. */
.macro key_offsets name, first, last
    table   \name
    .set    .Lcomplement, \first
    packed_block 0, 0, 0, 0, 0, 0
    .set    .Lcomplement, \first ^ \last
    for_each_constant packed_block
    .set    .Lcomplement, \last
    packed_block 0, 0, 0, 0, 0, 0
    end_of  \name
.endm
