/**
 * Wraps `work` so that one call runs at a time. Calls made meanwhile become a single one
 * afterwards, so a dragged slider or a held key never builds up a queue.
 */
export function coalesced(work: () => Promise<void>): () => void {
  let running = false;
  let again = false;
  const drain = async (): Promise<void> => {
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
  return () => {
    again = true;
    if (!running) void drain();
  };
}
