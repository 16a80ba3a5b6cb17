/* Steps 1 and 2 of the three-step packing, which move rows between the
 * block's six big-endian words and the six planes.
 *
 * Each core supplies `copy_bits to, place, from, offset, width`. It ORs
 * `width` bits of one register into another, counting from the top bit.
 * A field at place 0 overwrites its register instead.
 */

/* Row 6g + k (0..29) goes from `word` to place 6g of `plane`. A row that
 * straddles two words ends in `next`. */
.macro gather_row row, plane, word, next
    locate_row \row
    copy_bits \plane, .Lplace, \word, .Loffset, .Lwidth
  .if .Lwidth < 6
    copy_bits \plane, (.Lplace+.Lwidth), \next, 0, (6-.Lwidth)
  .endif
.endm

.macro scatter_row row, plane, word, next
    locate_row \row
    copy_bits \word, .Loffset, \plane, .Lplace, .Lwidth
  .if .Lwidth < 6
    copy_bits \next, 0, \plane, (.Lplace+.Lwidth), (6-.Lwidth)
  .endif
.endm

.macro locate_row row
    .set    .Lplace, \row - (\row % 6)
    .set    .Loffset, (6 * \row) % 32
    .set    .Lwidth, 6
  .if .Loffset > 26
    .set    .Lwidth, 32 - .Loffset
  .endif
.endm

/* One cell of row 30 or 31 goes from the last word to its final place. */
.macro gather_bit row, column, plane, word
    copy_bits \plane, \row, \word, (6*\row+\column-160), 1
.endm

.macro scatter_bit row, column, plane, word
    copy_bits \word, (6*\row+\column-160), \plane, \row, 1
.endm

/* Invokes gather_row or scatter_row on rows 0..29. */
.macro for_each_row move, p0, p1, p2, p3, p4, p5, w0, w1, w2, w3, w4, w5
    .set    .Lrow, 0
  .rept 5
    .irp plane, \p0, \p1, \p2, \p3, \p4, \p5
      .if .Lrow <= 5
        \move .Lrow, \plane, \w0, \w1
      .elseif .Lrow <= 10
        \move .Lrow, \plane, \w1, \w2
      .elseif .Lrow <= 15
        \move .Lrow, \plane, \w2
      .elseif .Lrow <= 21
        \move .Lrow, \plane, \w3, \w4
      .elseif .Lrow <= 26
        \move .Lrow, \plane, \w4, \w5
      .else
        \move .Lrow, \plane, \w5
      .endif
      .set  .Lrow, .Lrow + 1
    .endr
  .endr
.endm

/* Invokes gather_bit or scatter_bit on the cells of rows 30 and 31. */
.macro for_each_last_bit move, p0, p1, p2, p3, p4, p5, word
    .set    .Lcolumn, 0
  .irp plane, \p0, \p1, \p2, \p3, \p4, \p5
    \move   30, .Lcolumn, \plane, \word
    \move   31, .Lcolumn, \plane, \word
    .set    .Lcolumn, .Lcolumn + 1
  .endr
.endm
