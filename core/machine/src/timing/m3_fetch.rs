//! The Cortex-M3's fetch queue: three aligned words, one request a cycle. \[M\] \[fitted\]

/// A word requested in cycle t can be decoded in t + 2, and so executed in t + 3.
pub(super) const FETCH_CYCLES: u64 = 2;

const QUEUE_WORDS: u32 = 3;

/// Works out each request's cycle only when an instruction needs the word. By then the word
/// three before it has been released, and every slot that could delay it has been wasted.
#[derive(Clone, Default)]
pub(super) struct FetchQueue {
    /// The last word asked for (its address over 4), and the cycle of that request.
    word: u32,
    requested: u64,
    /// When recent words left the queue, by their number modulo 4.
    released: [u64; 4],
    /// Bit n is set if the fetch slot of cycle `last_wasted - n` was lost.
    wasted: u64,
    last_wasted: u64,
}

impl FetchQueue {
    /// Empties the queue, and requests the word at `target` in `cycle`.
    #[inline(always)]
    pub fn redirect(&mut self, target: u32, cycle: u64) {
        *self = FetchQueue { word: target / 4, requested: cycle, ..FetchQueue::default() };
    }

    /// The cycle from which the byte at `address` can be decoded. Addresses must not go back.
    #[inline(always)]
    pub fn ready(&mut self, address: u32) -> u64 {
        while self.word < address / 4 {
            self.word += 1;
            let room = self.released[self.word.wrapping_sub(QUEUE_WORDS) as usize % 4];
            self.requested = room.max(self.requested + 1);
            while self.is_wasted(self.requested) {
                self.requested += 1;
            }
        }
        self.requested + FETCH_CYCLES
    }

    /// The instruction from `first` to `last` leaves the queue in `cycle`. A later instruction
    /// in the same word overrides this.
    #[inline(always)]
    pub fn release(&mut self, first: u32, last: u32, cycle: u64) {
        self.released[first as usize / 4 % 4] = cycle;
        self.released[last as usize / 4 % 4] = cycle;
    }

    /// The fetch of `cycle` goes to a branch target that is not used.
    #[inline(always)]
    pub fn waste(&mut self, cycle: u64) {
        let age = (cycle - self.last_wasted).min(63);
        self.wasted = self.wasted << age | 1;
        self.last_wasted = cycle;
    }

    #[inline(always)]
    fn is_wasted(&self, cycle: u64) -> bool {
        let age = self.last_wasted.wrapping_sub(cycle);
        age < 63 && self.wasted >> age & 1 == 1
    }
}
