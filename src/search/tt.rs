//! The transposition table, shared between threads without locks.
//!
//! An entry is two words, one XOR-ed with the other, so that a torn write fails the key test and reads as a miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result};

use super::score::Score;
use crate::game::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub action: Option<Action>,
    pub score: Score,
    pub raw_eval: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl TtEntry {
    /// Whether the true score is known to be at least `score`, or known to be below it.
    pub fn cuts_off_at(&self, score: Score) -> bool {
        self.bound != if self.score >= score { Bound::Upper } else { Bound::Lower }
    }
}

const NO_ACTION: u32 = u32::MAX;
const AGES: u8 = 64;

#[derive(Default)]
struct Slot {
    /// The low 48 bits of the key and the evaluation (16), XOR-ed with `data`.
    check: AtomicU64,
    /// From the lowest bits up: action (32), score (16), depth (8), bound (2), age (6).
    data: AtomicU64,
}

impl Slot {
    #[inline]
    fn read(&self, key: u64) -> Option<TtEntry> {
        let data = self.data.load(Relaxed);
        let check = self.check.load(Relaxed) ^ data;
        (check >> 16 == key << 16 >> 16 && data != 0).then(|| TtEntry {
            action: (data as u32 != NO_ACTION).then_some(Action(data as u32)),
            score: ((data >> 32) as i16).into(),
            raw_eval: (check as i16).into(),
            depth: ((data >> 48) as u8).into(),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][(data >> 56 & 3) as usize],
        })
    }

    #[inline]
    fn write(&self, key: u64, entry: TtEntry, age: u8) {
        let data = u64::from(entry.action.map_or(NO_ACTION, |action| action.0))
            | u64::from(entry.score as u16) << 32
            | u64::from(entry.depth as u8) << 48
            | (entry.bound as u64) << 56
            | u64::from(age) << 58;
        self.check.store((key << 16 | u64::from(entry.raw_eval as u16)) ^ data, Relaxed);
        self.data.store(data, Relaxed);
    }

    /// How many searches ago it was written, if it ever was.
    #[inline]
    fn staleness(&self, age: u8) -> Option<u8> {
        let data = self.data.load(Relaxed);
        (data != 0).then(|| age.wrapping_sub((data >> 58) as u8) % AGES)
    }

    /// Deep and recent entries are the last to be replaced.
    #[inline]
    fn replacement_priority(&self, age: u8) -> i32 {
        let depth = i32::from((self.data.load(Relaxed) >> 48) as u8);
        self.staleness(age).map_or(i32::MIN, |staleness| depth - 4 * i32::from(staleness))
    }
}

/// One cache line.
#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> Result<TranspositionTable> {
        let count = megabytes.saturating_mul((1 << 20) / size_of::<Bucket>()).max(1);
        let mut buckets = Vec::new();
        buckets
            .try_reserve_exact(count)
            .ok()
            .with_context(|| format!("there is no memory for '{megabytes}' MB of hash"))?;
        ask_for_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(TranspositionTable { buckets, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to fetch a key's bucket, since waiting for it otherwise takes a quarter of a search's time.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        crate::cpu::prefetch(self.bucket(key));
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<TtEntry> {
        self.bucket(key).0.iter().find_map(|slot| slot.read(key))
    }

    pub fn store(&self, key: u64, mut entry: TtEntry) {
        let slots = &self.bucket(key).0;
        if let Some((slot, old)) = slots.iter().find_map(|slot| Some((slot, slot.read(key)?))) {
            if entry.bound == Bound::Exact || entry.depth + 4 > old.depth || slot.staleness(self.age) != Some(0) {
                entry.action = entry.action.or(old.action);
                slot.write(key, entry, self.age);
            }
        } else if let Some(slot) = slots.iter().min_by_key(|slot| slot.replacement_priority(self.age)) {
            slot.write(key, entry, self.age);
        }
    }

    /// How much of the table this search has filled, in thousandths.
    pub fn hashfull(&self) -> u16 {
        let sample = &self.buckets[..self.buckets.len().min(250)];
        let used = |bucket: &Bucket| bucket.0.iter().filter(|slot| slot.staleness(self.age) == Some(0)).count() as u16;
        sample.iter().map(used).sum()
    }
}

/// With small pages, nearly every probe also misses the cache of addresses.
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let lead = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory);
    if lead < length {
        #[cfg(target_os = "linux")]
        // SAFETY: the range lies within `memory`, and this advice changes none of its contents.
        unsafe {
            libc::madvise(start.add(lead).cast(), length - lead, libc::MADV_HUGEPAGE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTRY: TtEntry =
        TtEntry { action: Some(Action(77)), score: -31_990, raw_eval: -5, depth: 9, bound: Bound::Lower };

    #[test]
    fn an_entry_comes_back_whole_and_only_for_its_key() {
        let tt = TranspositionTable::new(1).unwrap();
        tt.store(0xdead_beef_0123_4567, ENTRY);
        assert_eq!(tt.probe(0xdead_beef_0123_4567), Some(ENTRY));
        assert_eq!(tt.probe(0xdead_beef_0123_4566), None);
        assert_eq!(tt.probe(0), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let tt = TranspositionTable::new(0).unwrap();
        for (key, depth) in [(1, 5), (2, 1), (3, 7), (4, 9), (5, 3)] {
            tt.store(key, TtEntry { depth, ..ENTRY });
        }
        assert_eq!([1, 2, 3, 4, 5].map(|key| tt.probe(key).is_some()), [true, false, true, true, true]);
    }
}
