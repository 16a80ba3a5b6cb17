/* The bitsliced key schedule for Cortex-M3. The including file supplies
 * NAME, the layout, and `pack_block`. */

#include "../key_offsets.inc"

/* One plane of the next key: row i of `to` is row 7i + `rows` of `from`.
 * As 7i = -i + 8i, that is a reversal, then a rotation by whole bytes that
 * depends on i mod 4. */
.macro next_key_plane to, from, rows, to_column, from_column
    .set    .Lskew, PAIR_SKEW * ((\from_column / 2) - 7 * (\to_column / 2))
    .set    .Lturn, (ROW_STEP * \rows - 6 * ROW_ZERO + .Lskew + 1) & 31
    rbit    \to, \from
  .if .Lturn
    ror     \to, \to, #.Lturn
  .endif
    eor     r9, \to, \to, ror #8
    and     r9, r9, #0x55555555
    eor     \to, \to, r9
    eor     r9, \to, \to, ror #16
    and     r9, r9, #0x33333333
    eor     \to, \to, r9
.endm

/* Stores three planes, XORed with the next three offsets at lr. */
.macro store_key_planes x0, x1, x2
    ldmia   lr!, {r8, r9, r10}
    eor     r8, r8, \x0
    eor     r9, r9, \x1
    eor     r10, r10, \x2
    stmia   r0!, {r8, r9, r10}
.endm

/* expand_key: key -> round keys. Internal; the two functions below jump here.
 * In       r0      SPEEDY_ROUNDS + 1 round keys to fill, word-aligned
 *          r1      the key, 24 bytes, word-aligned
 *          r3      the table of offsets
 * Scratch  r0-r3, r12, flags; 40 bytes of stack
 * Timing   no branch, address or latency depends on the key
 */
    local_function NAME(expand_key)
    push    {r3-r11, lr}
    pack_block r1
    pop     {lr}
    add     r11, r0, #24 * (SPEEDY_ROUNDS + 1)
    b.w     2f
    /* Bit p comes from bit 7p + 1: cell [i,j] from [7i + j, j + 1]. */
1:  mov.w   r8, r2
    next_key_plane r2, r3, 0, 0, 1
    next_key_plane r3, r4, 1, 1, 2
    next_key_plane r4, r5, 2, 2, 3
    next_key_plane r5, r6, 3, 3, 4
    next_key_plane r6, r7, 4, 4, 5
    next_key_plane r7, r8, 6, 5, 0
2:  store_key_planes r2, r3, r4
    store_key_planes r5, r6, r7
    cmp     r0, r11
    bne     1b
    pop     {r4-r11, pc}
    end_of  NAME(expand_key)

.macro key_function name, offsets
    function \name
    ldr     r3, =\offsets
    b.w     NAME(expand_key)
    .ltorg
    end_of  \name
.endm

    key_function NAME(encrypt_key), NAME(encrypt_offsets)
    key_function NAME(decrypt_key), NAME(decrypt_offsets)

    key_offsets NAME(encrypt_offsets), SBOX_COMPLEMENT
    key_offsets NAME(decrypt_offsets), INVERSE_SBOX_COMPLEMENT
