// Keeps text from a user's file from acting on whatever shows an export.

/** Replaces controls but the tab, what breaks a line or turns it round, and what XML cannot hold. */
export function printable(text: string): string {
  return text.replace(/(?!\t)[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu, '\ufffd');
}
