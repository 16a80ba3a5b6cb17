/* SPEEDY on Cortex-M3, tuned for speed.
 *
 * Layout   row i of column j is in bit 31 - (3i + j/2) mod 32 of plane j,
 *          so moving a column by a row is a rotation by three
 * Timing   no branch, address or latency depends on key or data
 * slicescope.h declares the functions; docs/speedy.md derives the packing.
 */

#define NAME(tail) SPEEDY_NAME(_##tail)
#include "../functions.inc"
#include "planes.inc"
#include "rounds.inc"

    .equ    ROW_ZERO, 0
    .equ    ROW_STEP, 3
    .equ    PAIR_SKEW, 1

/* Exchanges the low half of `a` with the high half of `b`. */
.macro swap_halves a, b
    lsr     TEMP, \b, #16
    bfi     \b, \a, #16, #16
    bfi     \a, TEMP, #0, #16
.endm

/* Parts 64 bits of the block into the even ones (a) and the odd ones (b).
 * Layout   p5..p0 = a bit's number, ~ = complement; word | bit in word */
.macro unzip a, b                       //  p5 |  p4  p3 ~p2 ~p1 ~p0
    swap_halves \a, \b                  // ~p4 | ~p5  p3 ~p2 ~p1 ~p0
    swapmove \b, \a, #0x00ff00ff, 8     //  p3 | ~p5 ~p4 ~p2 ~p1 ~p0
    swapmove \a, \b, #0x0f0f0f0f, 4     //  p2 | ~p5 ~p4 ~p3 ~p1 ~p0
    swapmove \a, \b, #0x33333333, 2     //  p1 | ~p5 ~p4 ~p3 ~p2 ~p0
    swapmove \a, \b, #0x55555555, 1     //  p0 | ~p5 ~p4 ~p3 ~p2 ~p1
.endm

/* Undoes unzip, all but its swap_halves. */
.macro zip_to_halves a, b
    swapmove \a, \b, #0x55555555, 1
    swapmove \a, \b, #0x33333333, 2
    swapmove \a, \b, #0x0f0f0f0f, 4
    swapmove \b, \a, #0x00ff00ff, 8
.endm

/* Three words hold bits of three columns in turn; this gives each column a
 * word. At place t from the top, word c takes the bit of word (t - c) mod 3.
 * It is its own inverse. `thirds` marks the places with t mod 3 = 1. */
.macro deal x0, x1, x2, thirds, u, v
    eor     \u, \x0, \x1
    and     \v, \u, \thirds
    eor     \x1, \x1, \v
    eor     \x1, \x1, \x2
    bic     \x1, \x1, \thirds, lsl #1
    eor     \u, \u, \x1
    eor     \x1, \x1, \x2
    eor     \v, \v, \u
    bic     \v, \v, \thirds, lsl #2
    eor     \x2, \x0, \v
    eor     \x0, \x2, \u
.endm

.macro deal_planes
    mov32   r8, 0x49249249
    deal    r2, r4, r6, r8, r9, r10
    deal    r3, r5, r7, r8, r9, r10
.endm

/* The 24 bytes at `in` -> PLANES. Scratch: TEMP, r8-r10. */
.macro pack_block in
    ldm.w   \in, {PLANES}
    unzip   r2, r3
    unzip   r4, r5
    unzip   r6, r7
    deal_planes
.endm

/* Stores PLANES through the pointer on top of the stack, and returns.
 * A load waits for a store just before it, so the pop follows arithmetic. */
.macro unpack_and_return
    ldr     r0, [sp], #4
    deal_planes
    zip_to_halves r2, r3
    zip_to_halves r4, r5
    zip_to_halves r6, r7
    swap_halves r4, r5
    swap_halves r6, r7
    str.w   r4, [r0, #8]
    str.w   r5, [r0, #12]
    str.w   r6, [r0, #16]
    str.w   r7, [r0, #20]
    swap_halves r2, r3
    pop     {r4-r11, lr}
    str     r2, [r0]
    str     r3, [r0, #4]
    bx      lr
.endm

    function NAME(encrypt)
    push    {r1, r4-r11, lr}
    pack_block r2
    assume_packed PLANES
  .rept SPEEDY_ROUNDS - 1
    add_round_key
    sub_box SPARES, PLANES, TEMP
    shift_columns SPARES
    sub_box PLANES, SPARES, TEMP
    shift_columns PLANES
    mix_columns
  .endr
    last_round
    unpack_and_return
    end_of  NAME(encrypt)

    function NAME(decrypt)
    push    {r1, r4-r11, lr}
    pack_block r2
    decrypt_planes
    unpack_and_return
    end_of  NAME(decrypt)

#include "key_schedule.inc"
