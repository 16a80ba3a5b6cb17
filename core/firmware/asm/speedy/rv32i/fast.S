/* SPEEDY on RV32I, tuned for speed.
 *
 * Layout   row i of column j is in bit 31 - (3i + 1) mod 32 of plane j,
 *          so moving a column by a row is a rotation by three
 * Timing   no branch, address or latency depends on key or data
 * slicescope.h declares the functions; docs/speedy.md derives the packing.
 */

#define NAME(tail) SPEEDY_NAME(_##tail)
#include "../functions.inc"
#include "planes.inc"
#include "rounds.inc"

    .equ    ROW_ZERO, 1
    .equ    ROW_STEP, 3
    .equ    PAIR_SKEW, 0

/* Loads two words with the low half of `a` and the high half of `b`
 * exchanged. The order keeps the E31 from stalling. Either may be `base`.
 * In: t0 = 0xffff0000. */
.macro load_halves a, b, offset, base
    lw      t1, \offset(\base)
    lhu     t2, \offset + 4(\base)
    lhu     \a, \offset + 6(\base)
    slli    \b, t1, 16
    and     t1, t1, t0
    or      \b, \b, t2
    or      \a, \a, t1
.endm

/* Undoes load_halves. The last store mends the first one's low half. */
.macro store_halves a, b, offset, base
    sw      \a, \offset(\base)
    sh      \b, \offset + 4(\base)
    sh      \a, \offset + 6(\base)
    srli    \b, \b, 16
    sh      \b, \offset(\base)
.endm

.macro load_zip_masks
    li      t0, 0x00ff00ff
    li      t1, 0x0f0f0f0f
    li      t2, 0x33333333
.endm

/* Parts 64 bits of the block into the even pairs (a) and the odd ones (b).
 * Layout   p5..p0 = a bit's number, ~ = complement; word | bit in word
 *                                  in memory    p5 |  p4  p3 ~p2 ~p1 ~p0 */
.macro unzip a, b                           // ~p4 | ~p5  p3 ~p2 ~p1 ~p0
    swapmove \b, \a, t0, 8                  //  p3 | ~p5 ~p4 ~p2 ~p1 ~p0
    swapmove \a, \b, t1, 4                  //  p2 | ~p5 ~p4 ~p3 ~p1 ~p0
    swapmove \a, \b, t2, 2                  //  p1 | ~p5 ~p4 ~p3 ~p2 ~p0
.endm

.macro zip a, b
    swapmove \a, \b, t2, 2
    swapmove \a, \b, t1, 4
    swapmove \b, \a, t0, 8
.endm

/* Where a place is of class k, word c takes the bit of word (k - c) mod 3.
 * The masks select by class. It is its own inverse. */
.macro deal x0, x1, x2, not_0, only_1, not_2, u, v
    xor     \u, \x0, \x1
    and     \v, \u, \only_1
    xor     \x1, \x1, \v
    xor     \x1, \x1, \x2
    and     \x1, \x1, \not_0
    xor     \u, \u, \x1
    xor     \x1, \x1, \x2
    xor     \v, \v, \u
    and     \v, \v, \not_2
    xor     \x2, \x0, \v
    xor     \x0, \x2, \u
.endm

/* Each word holds pairs from columns 0-1, 2-3 and 4-5 in turn. This leaves
 * columns 0-1 in a2 and a3, 2-3 in a4 and a5, and 4-5 in a6 and a7. The
 * h-th pair from the top is of class 2h mod 3. The odd words are a class
 * ahead, so they start from the second 64 bits of the block. */
.macro deal_pairs
    li      t2, 0xcf3cf3cf
    slli    t0, t2, 2
    and     t1, t0, t2
    deal    a3, a4, a7, t0, t1, t2, t3, t4
    deal    a2, a5, a6, t0, t1, t2, t3, t4
.endm

/* Lines up the rows of the outer columns with those of columns 2-3. Each
 * is one place out, which so far means one word rotated by a pair. */
.macro align_pairs sign
    rotate  a2, a2, (-2*\sign)
    rotate  a7, a7, (2*\sign)
.endm

/* Parts the two columns of each pair. It is its own inverse. */
.macro split_pairs
    li      t0, 0x55555555
    swapmove a2, a3, t0, 1
    swapmove a4, a5, t0, 1
    swapmove a6, a7, t0, 1
.endm

/* The 24 bytes at `in` -> PLANES. Scratch: SPARES, TEMP. The registers are
 * paired so that every later step works in place. */
.macro pack_block in
    li      t0, 0xffff0000
    load_halves a3, a6, 0, \in
    load_halves a7, a5, 16, \in
    load_halves a4, a2, 8, \in
    load_zip_masks
    unzip   a3, a6
    unzip   a4, a2
    unzip   a7, a5
    deal_pairs
    align_pairs 1
    split_pairs
.endm

.macro unpack_block out
    split_pairs
    align_pairs -1
    deal_pairs
    load_zip_masks
    zip     a3, a6
    zip     a4, a2
    zip     a7, a5
    store_halves a3, a6, 0, \out
    store_halves a4, a2, 8, \out
    store_halves a7, a5, 16, \out
.endm

    function NAME(encrypt)
    pack_block a2
    start_at_key 0
  .rept SPEEDY_ROUNDS - 1
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_columns
    sub_box PLANES, SPARES, TEMP
    shift_and_mix_columns
  .endr
    last_round
    unpack_block a1
    ret
    end_of  NAME(encrypt)

    function NAME(decrypt)
    pack_block a2
    decrypt_planes
    unpack_block a1
    ret
    end_of  NAME(decrypt)

#include "key_schedule.inc"
