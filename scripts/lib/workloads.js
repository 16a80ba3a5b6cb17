// The programs that `npm run bench:scale` measures. Each grows in one way, and nears a limit at a
// hundred times its usual size.

/**
 * @typedef {object} Workload
 * @property {string} what
 * @property {number} usual
 * @property {(size: number) => string} source The text of `a.S`.
 * @property {Record<string, (size: number) => string>} commands By their names in the table.
 * @property {(size: number) => string[]} [prepare] Commands that are not measured.
 * @property {Record<string, number>} [status] The exit codes that are not 0.
 */

const CALL = 'a.S --entry f --arg secret:16 --arg public:256';

/** @param {string} body */
const program = (body) => `.syntax unified\n.global f\n.thumb_func\nf:\n${body}\nbx lr\n`;

/** @type {(count: number, line: (index: number) => string) => string} */
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

/** @type {(steps: number, body?: string) => string} */
const loop = (steps, body = 'ldr r2, [r0]\neors r3, r2') =>
  program(`ldr r12, =${steps / 4}\n1:\n${body}\nsubs r12, #1\nbne 1b`);

/** @param {(size: number) => string} call */
const eachCommand = (call) => ({
  'run, unicorn': (/** @type {number} */ size) => `run ${call(size)} --engine unicorn`,
  'run, portable': (/** @type {number} */ size) => `run ${call(size)} --engine portable`,
  diff: (/** @type {number} */ size) => `diff ${call(size)} --engine portable`,
  ct: (/** @type {number} */ size) => `ct ${call(size)}`,
});

const assemble = { asm: () => 'asm a.S -o a.elf' };

/** @type {Workload[]} */
export const WORKLOADS = [
  {
    what: 'Source lines, all run',
    usual: 9000,
    source: (size) => program(lines(size, (n) => `eor r2, r3, #${n % 256}`)),
    commands: {
      ...assemble,
      ...eachCommand(() => CALL),
      'run --profile': () => `run ${CALL} --engine portable --profile`,
    },
  },
  {
    what: 'Macros, each used once',
    usual: 1000,
    source: (size) =>
      program(
        lines(
          size,
          (n) => `#define D${n}(x) x\n.macro m${n} a\neors \\a, r3\n.endm\nm${n} D${n}(r2)`,
        ),
      ),
    commands: assemble,
  },
  {
    what: 'Symbols, each branched to',
    usual: 3000,
    source: (size) => program(lines(size, (n) => `b s${n}\n.global s${n}\ns${n}:`)),
    commands: { ...assemble, 'run --profile': () => `run ${CALL} --engine portable --profile` },
  },
  {
    what: 'Sections',
    usual: 99,
    source: (size) => program(lines(size, (n) => `b s${n}\n.section .text.s${n}\ns${n}:`)),
    commands: assemble,
  },
  {
    what: 'Image bytes, a quarter code',
    usual: 160_000,
    source: (size) => `${program('')}.space ${size / 4}\n.data\n.space ${(size * 3) / 4}, 1\n`,
    commands: eachCommand(() => CALL),
  },
  {
    what: 'Argument bytes, all read',
    usual: 160_000,
    source: (size) => loop(size, 'ldr r2, [r0], #4\neors r3, r2'),
    commands: eachCommand((size) => `a.S --entry f --arg secret:${size}`),
  },
  { what: 'Instructions', usual: 480_000, source: loop, commands: eachCommand(() => CALL) },
  {
    what: 'Rows of a trace',
    usual: 10_000,
    source: loop,
    commands: { trace: () => `trace ${CALL} --engine portable` },
  },
  {
    what: 'Rows of saved traces',
    usual: 10_000,
    source: (size) => loop(size, 'ldrb r2, [r0]\nldrb r2, [r1, r2]'),
    prepare: () =>
      [1, 2].map((seed) => `trace ${CALL} --engine portable --seed ${seed} > ${seed}.jsonl`),
    commands: { diff: () => 'diff 1.jsonl 2.jsonl' },
    status: { diff: 1 },
  },
  {
    what: 'Leaks, each after the last',
    usual: 300,
    source: (size) =>
      program(`ldrb r2, [r0]\n${lines(size, () => 'eor r2, #1\nldrb r3, [r1, r2]')}`),
    commands: { diff: () => `diff ${CALL} --engine portable`, ct: () => `ct ${CALL}` },
    status: { diff: 1, ct: 1 },
  },
];
