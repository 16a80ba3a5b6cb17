/* Bit planes in Cortex-M3 registers, and the operations on them.
 *
 * r0 points at the round keys. The state lives in PLANES; SPARES and TEMP
 * are scratch. Packing and rounds use only 32-bit instructions, so none
 * straddles a fetch word.
 */

    .syntax unified
    .thumb

#define PLANES r2, r3, r4, r5, r6, r7
#define SPARES r8, r9, r10, r11, r12, lr
#define TEMP   r1

.macro mov32 to, value
    movw    \to, #\value & 0xffff
    movt    \to, #\value >> 16
.endm

/* Exchanges the bits of `a` under `mask` with the bits of `b` that lie
 * `shift` places higher. */
.macro swapmove a, b, mask, shift
    eor     TEMP, \a, \b, lsr #\shift
    and     TEMP, TEMP, \mask
    eor     \a, \a, TEMP
    eor     \b, \b, TEMP, lsl #\shift
.endm

/* Rotations are never executed. The assembler keeps a lag for each
 * register: the plane's true value is the register rotated left by its lag.
 * A gate rotates its second operand into line with the first, which is free
 * on this core, and the result takes the first one's lag. */
.macro rotate_rows plane, rows
    .set    .Llag_\plane, (.Llag_\plane + ROW_STEP * (\rows)) & 31
.endm

/* d = a op b, with b first rotated left by `rows`. */
.macro gate op, d, a, b, rows=0
    .set    .Lturn, (.Llag_\a - .Llag_\b - ROW_STEP * (\rows)) & 31
  .if .Lturn
    \op     \d, \a, \b, ror #.Lturn
  .else
    \op     \d, \a, \b
  .endif
    .set    .Llag_\d, .Llag_\a
.endm

/* Declares that six registers hold a freshly packed block or a round key. */
.macro assume_packed x0, x1, x2, x3, x4, x5
    .set    .Lcolumn, 0
  .irp plane, \x0, \x1, \x2, \x3, \x4, \x5
    .set    .Llag_\plane, PAIR_SKEW * (.Lcolumn / 2)
    .set    .Lcolumn, .Lcolumn + 1
  .endr
.endm
