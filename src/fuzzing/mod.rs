//! The bodies of the targets in `fuzz`, which need the crate's private parts. No ordinary build holds them.
//!
//! An input's first byte chooses the game, and the rest is text. A target panics only at a fault.

mod seeds;
mod targets;

pub use seeds::seeds;

use crate::engine::{Entry, STACK_SIZE, Settings};

type Target = fn(Settings, &[u8]);

/// By the names that `cargo fuzz run` takes.
pub const TARGETS: [(&str, Target); 10] = [
    ("uci", targets::uci),
    ("xboard", targets::xboard),
    ("fen", targets::fen),
    ("actions", targets::actions),
    ("betza", targets::betza),
    ("variants", targets::variants),
    ("epd", targets::epd),
    ("pgn", targets::pgn),
    ("saved", targets::saved),
    ("weights", targets::weights),
];

/// Runs one input through the target of this name.
pub fn run(name: &str, input: &[u8]) {
    let Some((&game, text)) = input.split_first() else { return };
    let (_, target) = TARGETS.iter().find(|(known, _)| *known == name).expect("there is such a target");
    let game = &Entry::built_in()[usize::from(game) % Entry::built_in().len()];
    let settings = Settings { game, hash_megabytes: 0, seed: 1, ..Settings::default() };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn_scoped(scope, || target(settings, text))
            .expect("a thread starts");
    });
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn seeds_pass_whole_and_with_a_part_of_another() {
        let mut rng = StdRng::seed_from_u64(1);
        for (name, _) in TARGETS {
            let seeds = seeds(name);
            assert!(!seeds.is_empty(), "{name}");
            for seed in seeds.sample(&mut rng, 25) {
                run(name, seed);
                let other = seeds.choose(&mut rng).unwrap();
                let (here, there) = (rng.random_range(1..=seed.len()), rng.random_range(0..other.len()));
                run(name, &[&seed[..here], &other[there..other.len().min(there + 6)], &seed[here..]].concat());
            }
        }
    }
}
