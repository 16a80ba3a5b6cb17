// Questions that the page asks for itself, as the webview of macOS shows no `confirm` or `prompt`.

interface Question {
  text: string;
  /** Undefined if it is a yes or a no. */
  typed?: string;
  answer(typed: string | undefined): void;
}

export const questions: Question[] = $state([]);

export function prompt(text: string, typed?: string): Promise<string | undefined> {
  return new Promise((answer) => questions.push({ text, typed, answer }));
}

export async function confirm(text: string): Promise<boolean> {
  return (await prompt(text)) !== undefined;
}
