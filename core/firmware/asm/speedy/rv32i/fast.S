/* SPEEDY on RV32I, tuned for speed.
 *
 * Layout   row i of column j is in bit 31 - 3i mod 32 of plane j, so moving
 *          a column by a row is a rotation by three
 * Timing   no branch, address or latency depends on key or data
 * slicescope.h declares the functions; docs/speedy.md derives the packing.
 */

#define NAME(tail) SPEEDY_NAME(_##tail)
#include "../functions.inc"
#include "planes.inc"
#include "rounds.inc"

    .equ    ROW_STEP, 3
    .equ    PAIR_SKEW, 0

/* Loads two words with the low half of `a` and the high half of `b`
 * exchanged. The order keeps the E31 from stalling. `a` may be `base`.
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
    li      t3, 0x55555555
.endm

/* Parts 64 bits of the block into the even ones (a) and the odd ones (b).
 * Layout   p5..p0 = a bit's number, ~ = complement; word | bit in word
 *                                  in memory    p5 |  p4  p3 ~p2 ~p1 ~p0 */
.macro unzip a, b                           // ~p4 | ~p5  p3 ~p2 ~p1 ~p0
    swapmove \b, \a, t0, 8                  //  p3 | ~p5 ~p4 ~p2 ~p1 ~p0
    swapmove \a, \b, t1, 4                  //  p2 | ~p5 ~p4 ~p3 ~p1 ~p0
    swapmove \a, \b, t2, 2                  //  p1 | ~p5 ~p4 ~p3 ~p2 ~p0
    swapmove \a, \b, t3, 1                  //  p0 | ~p5 ~p4 ~p3 ~p2 ~p1
.endm

.macro zip a, b
    swapmove \a, \b, t3, 1
    swapmove \a, \b, t2, 2
    swapmove \a, \b, t1, 4
    swapmove \b, \a, t0, 8
.endm

/* Three words hold bits of three columns in turn; this gives each column a
 * word. At place t from the top, word c takes the bit of word (t - c) mod 3.
 * It is its own inverse. */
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

.macro deal_planes
    li      t2, 0xdb6db6db          // the places where t mod 3 is not 2
    srli    t0, t2, 1               // is not 0
    and     t1, t0, t2              // is 1
    deal    a2, a4, a6, t0, t1, t2, t3, t4
    deal    a3, a5, a7, t0, t1, t2, t3, t4
.endm

/* Dealing leaves column j rotated right by j / 2. */
.macro align_planes sign
    rotate  a4, a4, \sign
    rotate  a5, a5, \sign
    rotate  a6, a6, (2*\sign)
    rotate  a7, a7, (2*\sign)
.endm

/* The 24 bytes at `in` -> PLANES. Scratch: SPARES, TEMP. */
.macro pack_block in
    li      t0, 0xffff0000
    load_halves a6, a7, 16, \in
    load_halves a4, a5, 8, \in
    load_halves a2, a3, 0, \in
    load_zip_masks
    unzip   a2, a3
    unzip   a4, a5
    unzip   a6, a7
    deal_planes
    align_planes 1
.endm

.macro unpack_block out
    align_planes -1
    deal_planes
    load_zip_masks
    zip     a2, a3
    zip     a4, a5
    zip     a6, a7
    store_halves a2, a3, 0, \out
    store_halves a4, a5, 8, \out
    store_halves a6, a7, 16, \out
.endm

    function NAME(encrypt)
    pack_block a2
    encrypt_planes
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
