// The few WebDriver commands that the tests use. An element is named by its label or its text.

import { expect } from '@playwright/test';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';

/** Runs in the window. */
function find(name) {
  const says = (text) => text?.replace(/\s+/g, ' ').trim() === name;
  const usable = (it) => it && !it.disabled && it.getClientRects().length > 0;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const found = [
    ...all('[aria-label]').filter((it) => says(it.getAttribute('aria-label'))),
    ...all('button').filter((it) => says(it.textContent)),
    ...all('label')
      .filter((it) =>
        [it.firstChild, it.lastChild, ...it.querySelectorAll('strong, u')].some((part) =>
          says(part.textContent),
        ),
      )
      .map((it) => (it.htmlFor ? it.control : it)),
  ];
  return found.find(usable) ?? null;
}

export class Session {
  constructor(address) {
    this.address = address;
  }

  async #send(method, path, body) {
    const response = await fetch(this.address + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  async start(application) {
    const capabilities = { alwaysMatch: { 'tauri:options': { application } } };
    const { sessionId } = await this.#send('POST', '/session', { capabilities });
    this.at = `/session/${sessionId}`;
  }

  end() {
    return this.#send('DELETE', this.at);
  }

  evaluate(work, ...args) {
    const script = `return (${work})(...arguments)`;
    return this.#send('POST', `${this.at}/execute/sync`, { script, args });
  }

  async #element(name) {
    let found;
    await expect.poll(async () => (found = await this.evaluate(find, name)), name).toBeTruthy();
    return found;
  }

  async click(name) {
    const element = await this.#element(name);
    await this.#send('POST', `${this.at}/element/${element[ELEMENT]}/click`, {});
  }

  /** For a text field, a slider or a list. */
  async set(name, value) {
    const change = (element, value) => {
      const field = element.control ?? element;
      field.value = value;
      for (const type of ['input', 'change'])
        field.dispatchEvent(new Event(type, { bubbles: true }));
    };
    await this.evaluate(change, await this.#element(name), value);
  }

  text(selector = 'body') {
    const read = (at) => document.querySelector(at)?.innerText.replace(/\s+/g, ' ') ?? '';
    return this.evaluate(read, selector);
  }

  /** Waits until the window shows that. */
  shows(wanted, selector) {
    return expect.poll(() => this.text(selector)).toMatch(wanted);
  }

  async screenshot() {
    return Buffer.from(await this.#send('GET', `${this.at}/screenshot`), 'base64');
  }
}
