/* The three-step packing and its inverse as macros, for RV32I.
 * swapmove.S spells the same packing out line by line. */

#include "../functions.inc"
#include "../rows.inc"
#include "planes.inc"
#include "rounds.inc"

/* The layout, as key_offsets.inc defines it: row i is in bit 31 - i. */
    .equ    ROW_ZERO, 0
    .equ    ROW_STEP, 1
    .equ    PAIR_SKEW, 0

.macro copy_bits to, place, from, offset, width
  .if \offset + \width == 32
    andi    TEMP, \from, (1 << \width) - 1
  .else
    srli    TEMP, \from, 32 - \offset - \width
    .if \offset > 0
    andi    TEMP, TEMP, (1 << \width) - 1
    .endif
  .endif
  .if \place == 0
    slli    \to, TEMP, 32 - \width
  .else
    .if \place + \width < 32
    slli    TEMP, TEMP, 32 - \place - \width
    .endif
    or      \to, \to, TEMP
  .endif
.endm

.macro load_big_endian word, offset, base
    lbu     \word, \offset(\base)
  .irp byte, 1, 2, 3
    lbu     TEMP, \offset + \byte(\base)
    slli    \word, \word, 8
    or      \word, \word, TEMP
  .endr
.endm

/* Step 3, which is its own inverse. */
.macro transpose_squares
    li      t0, 0x55555554
    swapmove a2, a3, t0, 1
    swapmove a4, a5, t0, 1
    swapmove a6, a7, t0, 1
    li      t0, 0x0c30c30c
    swapmove a2, a6, t0, 4
    swapmove a3, a7, t0, 4
    swapmove a4, a6, t0, 2
    swapmove a5, a7, t0, 2
    slli    t0, t0, 2
    swapmove a2, a4, t0, 2
    swapmove a3, a5, t0, 2
.endm

/* The 24 bytes at `in` -> PLANES. Scratch: SPARES, TEMP. */
.macro pack_block in
    .set    .Loffset, 0
  .irp word, SPARES
    load_big_endian \word, .Loffset, \in
    .set    .Loffset, .Loffset + 4
  .endr
    for_each_row gather_row, PLANES, SPARES
    for_each_last_bit gather_bit, PLANES, t5
    transpose_squares
.endm

/* Undoes steps 2 and 1: PLANES -> six big-endian words in SPARES. */
.macro scatter_rows
    for_each_row scatter_row, PLANES, SPARES
    for_each_last_bit scatter_bit, PLANES, t5
.endm

/* Six big-endian words in SPARES -> the 24 bytes at `out`. */
.macro store_block out
    .set    .Loffset, 0
  .irp word, SPARES
    sb      \word, .Loffset + 3(\out)
    .irp byte, 2, 1, 0
    srli    \word, \word, 8
    sb      \word, .Loffset + \byte(\out)
    .endr
    .set    .Loffset, .Loffset + 4
  .endr
.endm
