// What each page of the lesson says. `next` is the button that leaves it.

export const PAGES = [
  {
    id: 'lanes',
    title: 'One thread, 32 keys',
    paragraphs: [
      'A GPU thread that searches for a key tries 32 keys at once. It keeps one word for each bit of the key, and each of the word’s 32 places, a lane, belongs to another key.',
      'So the keys are never written out and then transposed: they are made in this form. Five fixed words give the five lowest bits. Read any lane upwards, and it spells its own number.',
    ],
    next: 'Add the thread’s number',
  },
  {
    id: 'thread',
    title: 'The thread’s number',
    paragraphs: [
      'Every thread has those same five words. What tells threads apart is their number, and each of its bits is spread over a whole word: all ones or all zeros. Key bits that are known are spread in the same way.',
      'Move the Thread slider: only whole words flip. Lane L of thread T holds candidate 32 × T + L.',
    ],
    next: 'See the kernel’s code',
  },
  {
    id: 'code',
    title: 'The kernel’s code',
    paragraphs: [
      'These lines of the search kernel make every word; “group” is the thread’s number. A shift brings one of its bits to the top, a second spreads that bit, and an XOR adds the lane pattern or the known bit.',
      'A shift of 0 picks the number’s top bit, which is always clear. So the same code serves all three kinds of word, with no branch.',
    ],
    next: 'Read the keys back',
  },
  {
    id: 'keys',
    title: 'The 32 keys',
    paragraphs: [
      'Take one lane’s bit from each of the 80 words, and you have an ordinary PRESENT-80 key. Here are all 32, beside those that a plain counter gives, one at a time.',
      'The kernel never does this. It takes the words straight through the key schedule and the rounds.',
    ],
    next: 'Hide a key',
  },
  {
    id: 'launch',
    title: 'A real launch',
    paragraphs: [
      'Choose a thread and a lane. The key that they hold encrypts one block, and the device is told only the block, its ciphertext and the known bits.',
      'Press Launch. Every thread counts out its own 32 keys, and the one that gets that ciphertext reports its number and its lane.',
    ],
    next: undefined,
  },
] as const;
