/* The three-step packing and its inverse as macros, for Cortex-M3.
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
    ubfx    TEMP, \from, #32 - \offset - \width, #\width
  .if \place == 0
    lsl     \to, TEMP, #32 - \width
  .elseif \place + \width == 32
    orr     \to, \to, TEMP
  .else
    orr     \to, \to, TEMP, lsl #32 - \place - \width
  .endif
.endm

.macro reverse_bytes
  .irp word, SPARES
    rev     \word, \word
  .endr
.endm

/* Step 3, which is its own inverse. */
.macro transpose_squares
    mov32   r8, 0x55555554
    swapmove r2, r3, r8, 1
    swapmove r4, r5, r8, 1
    swapmove r6, r7, r8, 1
    mov32   r8, 0x0c30c30c
    swapmove r2, r6, r8, 4
    swapmove r3, r7, r8, 4
    swapmove r4, r6, r8, 2
    swapmove r5, r7, r8, 2
    lsl     r8, r8, #2
    swapmove r2, r4, r8, 2
    swapmove r3, r5, r8, 2
.endm

/* The 24 bytes at `in` -> PLANES. Scratch: SPARES, TEMP. */
.macro pack_block in
    ldm     \in, {SPARES}
    reverse_bytes
    for_each_row gather_row, PLANES, SPARES
    for_each_last_bit gather_bit, PLANES, lr
    transpose_squares
.endm

/* Undoes steps 2 and 1: PLANES -> six big-endian words in SPARES. */
.macro scatter_rows
    for_each_row scatter_row, PLANES, SPARES
    for_each_last_bit scatter_bit, PLANES, lr
.endm

/* Stores SPARES through the pointer on top of the stack, and returns. */
.macro store_and_return
    ldr     r0, [sp], #4
    reverse_bytes
    stm     r0, {SPARES}
    pop     {r4-r11, pc}
.endm
