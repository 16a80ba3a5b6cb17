// Seeded mutations: of bytes, of JSON's values, and of the compressed stream inside a link.

const MARK = '#share=';

/** As JSON text, since some of them cannot be made by `JSON.stringify`. */
const ODD_VALUES = [
  ...['null', 'true', '0', '-0', '-1', '0.5', '2', '32', '4294967296', '9007199254740992', '1e999'],
  ...['""', '"\\ud800"', '"\\u0000"', '"__proto__"', '"constructor"', '[]', '[null]', '{}'],
  ...['{"__proto__":{"version":1}}', '{"toString":1}', '{"text":"","hex":""}', '{"length":1e9}'],
  `${'['.repeat(2000)}${']'.repeat(2000)}`,
];

/** A member whose value is a string, a number, a word, or a list or object with none inside. */
const MEMBER = /("\w+":\s*)("(?:[^"\\]|\\.)*"|[-\w.]+|\[[^[\]]*\]|\{[^{}]*\})/g;

export class Mutator {
  #state: number;
  readonly #members: RegExpExecArray[];

  /** Members of `seeds` are grafted onto other inputs. */
  constructor(seed: number, seeds: Buffer[]) {
    this.#state = seed || 1;
    this.#members = seeds.flatMap((bytes) => [...bytes.toString().matchAll(MEMBER)]);
  }

  /** By Marsaglia's xorshift. */
  below(count: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) % Math.max(count, 1);
  }

  pick<T>(items: T[]): T {
    return items[this.below(items.length)] as T;
  }

  mutate(input: Buffer): Buffer {
    const text = input.toString();
    if (this.below(4) === 0) return this.#bytes(input);
    if (!text.startsWith(MARK)) return Buffer.from(this.#member(text));
    const packed = Buffer.from(text.slice(MARK.length), 'base64url');
    return Buffer.from(MARK + this.#bytes(packed).toString('base64url'));
  }

  #bytes(input: Buffer): Buffer {
    const [at, from] = [this.below(input.length + 1), this.below(input.length)];
    const inserted = this.pick([
      Buffer.of(),
      Buffer.of(this.below(256)),
      Buffer.from(this.pick(['%', '%20', '\r\n', '.', '=', '\ufeff', ' '.repeat(500)])),
      input.subarray(from, from + this.below(64)),
    ]);
    const removed = this.pick([0, 1, this.below(16), this.below(input.length)]);
    return Buffer.concat([input.subarray(0, at), inserted, input.subarray(at + removed)]);
  }

  #member(text: string): string {
    const members = [...text.matchAll(MEMBER)];
    if (members.length === 0) return text;
    const { 0: old, 1: key, index } = this.pick(members);
    const alike = this.#members.filter((member) => member[1]?.trim() === key?.trim());
    const replacement = this.pick([
      `${key}${this.pick(ODD_VALUES)}`,
      `${key}${this.pick(this.#members)[2]}`,
      `${old},${this.pick(this.#members)[0]}`,
      this.pick(alike)?.[0] ?? old,
      '"unknown":0',
    ]);
    return text.slice(0, index) + replacement + text.slice(index + old.length);
  }
}
