/* MixColumns and its inverse on RV32I, each merged with a ShiftColumns.
 *
 * A rotation costs as much as three XORs here, so these chains have as few
 * rotations as a search could find. With z a rotation by one row, mix_N
 * multiplies a plane by z^N times the MixColumns polynomial, and `unmix` by
 * z^n times its inverse. Only a few powers have so short a chain; the
 * columns are matched to those. Scratch: t0-t2, TEMP.
 */

/* Four rotations and five XORs each. */
.macro mix_9_or_14 x, n
    rotate_rows t0, \x, 18
    xor     \x, \x, t0
    rotate_rows t1, \x, 29
    xor     t0, t0, t1
    rotate_rows t1, t0, 17
    xor     \x, \x, t1
    xor     t0, t0, \x
  .if \n == 9
    rotate_rows t0, t0, 27
  .else
    rotate_rows \x, \x, 5
  .endif
    xor     \x, \x, t0
.endm

.macro mix_10 x
    rotate_rows t0, \x, 14
    rotate_rows t1, t0, 5
    xor     t0, t0, t1
    rotate_rows t2, t0, 17
    xor     t1, t1, t2
    xor     t0, t0, t1
    xor     \x, \x, t0
    rotate_rows \x, \x, 11
    xor     \x, \x, t1
.endm

.macro mix_12 x
    rotate_rows t0, \x, 18
    rotate_rows t1, t0, 3
    xor     \x, \x, t1
    rotate_rows t2, \x, 17
    xor     t1, t1, t2
    xor     \x, \x, t0
    xor     \x, \x, t1
    rotate_rows \x, \x, 27
    xor     \x, \x, t1
.endm

/* ShiftColumns, then MixColumns, and all planes MIX_ROWS further. */
    .equ    MIX_ROWS, 9
.macro shift_and_mix_columns
    mix_9_or_14 a2, 9
    mix_10  a3
    mix_10  a4
    rotate_rows a4, a4, 1
    mix_12  a5
    mix_12  a6
    rotate_rows a6, a6, 1
    mix_9_or_14 a7, 14
.endm

/* Five rotations and seven XORs, for n = 21, 22, 25 or 26. */
.macro unmix x, n
  .if \n < 25
    rotate_rows t0, \x, 28
    xor     t1, \x, t0
    rotate_rows t2, t1, 14
    xor     \x, t0, t2
  .else
    rotate_rows t0, \x, 4
    xor     t1, \x, t0
    rotate_rows t2, t1, 14
    xor     \x, \x, t2
  .endif
    rotate_rows \x, \x, 7
    xor     t2, t2, \x
    xor     t1, t1, t2
    rotate_rows t2, t2, 23
    xor     t1, t1, t2
    xor     \x, \x, t1
  .if \n & 1
    rotate_rows \x, \x, -1
  .else
    rotate_rows t1, t1, 1
  .endif
    xor     \x, \x, t1
.endm

/* Undoes MixColumns and ShiftColumns, and moves all planes UNMIX_ROWS. */
    .equ    UNMIX_ROWS, -5
.macro inverse_mix_and_shift_columns
    unmix   a2, 26
    rotate_rows a2, a2, 1
    unmix   a3, 26
    unmix   a4, 25
    unmix   a5, 25
    rotate_rows a5, a5, -1
    unmix   a6, 22
    rotate_rows a6, a6, 1
    unmix   a7, 22
.endm
