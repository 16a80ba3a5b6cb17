/* Bit planes in RV32I registers, and the operations on them.
 *
 * a0 points at the round keys and a1 at the output. The state lives in
 * PLANES; SPARES and TEMP are scratch. None of them needs saving.
 */

#define PLANES a2, a3, a4, a5, a6, a7
#define SPARES t0, t1, t2, t3, t4, t5
#define TEMP   t6

/* Exchanges the bits of `a` under the register `mask` with the bits of `b`
 * that lie `shift` places higher. */
.macro swapmove a, b, mask, shift
    srli    TEMP, \b, \shift
    xor     TEMP, TEMP, \a
    and     TEMP, TEMP, \mask
    xor     \a, \a, TEMP
    slli    TEMP, TEMP, \shift
    xor     \b, \b, TEMP
.endm

/* to = from, rotated left. Free if that leaves a register as it is. */
.macro rotate to, from, bits
    .set    .Lturn, (\bits) & 31
  .if .Lturn
    srli    TEMP, \from, 32 - .Lturn
    slli    \to, \from, .Lturn
    or      \to, \to, TEMP
  .else
    .ifnc \to, \from
    mv      \to, \from
    .endif
  .endif
.endm

.macro rotate_rows to, from, rows
    rotate  \to, \from, (ROW_STEP*(\rows))
.endm
