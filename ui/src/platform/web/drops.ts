// Files that are dropped anywhere on the page.

import type { DropTarget } from '../platform';

export function acceptDrops({ onhover, ondrop }: DropTarget): () => void {
  const done = new AbortController();
  /** How many elements, one inside another, the files are over. */
  let depth = 0;
  const depthAfter = {
    dragenter: () => depth + 1,
    dragleave: () => Math.max(0, depth - 1),
    dragover: () => depth || 1,
    drop: () => 0,
  };
  for (const type of Object.keys(depthAfter) as (keyof typeof depthAfter)[]) {
    const follow = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      // Otherwise the browser would leave the page for the file.
      event.preventDefault();
      depth = depthAfter[type]();
      onhover(depth > 0);
      if (type === 'drop') ondrop([...event.dataTransfer.files]);
    };
    addEventListener(type, follow, { signal: done.signal });
  }
  return () => done.abort();
}
