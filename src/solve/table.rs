//! What is known of each position, shared among threads without a lock.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::game::Action;

#[derive(Clone, Copy, Default)]
pub struct Known {
    /// The goal is met in so many turns. 0 if that is not known.
    pub met_within: u8,
    /// It is not in so many. The greatest number means in none.
    pub missed_within: u8,
    /// The action that last settled it.
    pub action: Action,
}

/// Each slot holds its data, and the key mixed with that, so that a torn slot matches no key.
pub struct Table(Vec<[AtomicU64; 2]>);

impl Table {
    /// Larger for a longer problem, up to 64 MB.
    pub fn for_turns(turns: u8) -> Table {
        Table((0..1 << (10 + 3 * u32::from(turns) / 2).min(22)).map(|_| Default::default()).collect())
    }

    fn slot(&self, key: u64) -> &[AtomicU64; 2] {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    pub fn probe(&self, key: u64) -> Known {
        let [data, check] = self.slot(key).each_ref().map(|word| word.load(Relaxed));
        let known =
            Known { met_within: (data >> 32) as u8, missed_within: (data >> 40) as u8, action: Action(data as u32) };
        if data ^ check == key { known } else { Known::default() }
    }

    pub fn store(&self, key: u64, known: Known) {
        let data = u64::from(known.action.0) | u64::from(known.met_within) << 32 | u64::from(known.missed_within) << 40;
        let [first, second] = self.slot(key);
        first.store(data, Relaxed);
        second.store(data ^ key, Relaxed);
    }
}
