/* Names and frames the functions of one build of SPEEDY. */

#ifndef SPEEDY_ROUNDS
#define SPEEDY_ROUNDS 7
#endif
#if SPEEDY_ROUNDS < 5 || SPEEDY_ROUNDS > 7
#error "SPEEDY_ROUNDS must be 5, 6 or 7"
#endif

/* SPEEDY_NAME(_encrypt) is speedy7_192_encrypt, for seven rounds. */
#define SPEEDY_PASTE(rounds, tail) speedy##rounds##_192##tail
#define SPEEDY_EXPAND(rounds, tail) SPEEDY_PASTE(rounds, tail)
#define SPEEDY_NAME(tail) SPEEDY_EXPAND(SPEEDY_ROUNDS, tail)

/* Each function and table has its own section, so that a linker can drop
 * those that a program does not use. */
.macro local_function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .type   \name, %function
\name:
.endm

.macro function name
    .global \name
    local_function \name
.endm

.macro table name
    .section .rodata.\name, "a", %progbits
    .balign 4
    .type   \name, %object
\name:
.endm

.macro end_of name
    .size   \name, . - \name
.endm
