/* Two ways to compare 16-byte tags on a Cortex-M3 or M4.
 * In       r0, r1  the tags, word-aligned
 * Out      r0      0 if they are equal
 */

    .syntax unified
    .thumb

/* Timing   no branch, address or latency depends on the tags */
    .global tags_differ
    .type   tags_differ, %function
tags_differ:
    mov     r12, #0
  .rept 4
    ldr     r2, [r0], #4
    ldr     r3, [r1], #4
    eors    r2, r3
    orr     r12, r12, r2
  .endr
    mov     r0, r12
    bx      lr

/* Timing   it returns at the first byte that differs, so a forger learns how many are right */
    .global tags_differ_early_exit
    .type   tags_differ_early_exit, %function
tags_differ_early_exit:
    add     r12, r0, #16
1:  ldrb    r2, [r0], #1
    ldrb    r3, [r1], #1
    subs    r2, r2, r3
    bne     2f                      // LEAK
    cmp     r0, r12
    bne     1b
2:  mov     r0, r2
    bx      lr
