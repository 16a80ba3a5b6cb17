/**
 * Gives a function that replaces each item of a list by its predecessor in the last list, if the
 * two are equal. Svelte compares by identity, so it then skips everything that did not change.
 */
export function reuseUnchanged<Item>(): (items: Item[]) => Item[] {
  let last = new Map<string, Item>();
  return (items) => {
    const entries = items.map((item): [string, Item] => {
      const key = JSON.stringify(item);
      return [key, last.get(key) ?? item];
    });
    last = new Map(entries);
    return entries.map(([, item]) => item);
  };
}
