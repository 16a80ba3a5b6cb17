//! Seeded random choices.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random {
    generator: ChaCha8Rng,
}

impl Random {
    /// The seed is 0 unless `SLICESCOPE_SEED` gives another. A failed test shows it.
    pub fn new() -> Random {
        let seed = std::env::var("SLICESCOPE_SEED").map_or(0, |seed| seed.parse().unwrap());
        println!("SLICESCOPE_SEED={seed}");
        Random { generator: ChaCha8Rng::seed_from_u64(seed) }
    }

    pub fn word(&mut self) -> u32 {
        self.generator.next_u32()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.word() as usize % bound
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// One of the words of `list`.
    pub fn of<'a>(&mut self, list: &'a str) -> &'a str {
        self.pick(&list.split_whitespace().collect::<Vec<_>>())
    }
}
