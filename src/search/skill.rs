//! Weaker play on request: a shallow search, and a blurred choice among its best few lines.

use rand::prelude::*;

use super::deepening::Line;
use super::limits::Limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill(pub u8);

impl Skill {
    pub const FULL: Skill = Skill(20);

    pub(super) fn lines(self) -> usize {
        if self == Skill::FULL { 1 } else { 8 - usize::from(self.0) / 4 }
    }

    pub(super) fn restrain(self, limits: Limits) -> Limits {
        let depth = if self == Skill::FULL { None } else { Some(1 + u32::from(self.0) / 2) };
        Limits { depth: [limits.depth, depth].into_iter().flatten().min(), ..limits }
    }

    /// The most, in hundredths of a pawn, by which a choice may fall short of the best.
    pub(super) fn blur(self) -> i32 {
        i32::from(Skill::FULL.0 - self.0).pow(2)
    }

    pub(super) fn pick(self, lines: Vec<Line>, seed: u64) -> Option<Line> {
        let mut rng = StdRng::seed_from_u64(seed);
        lines.into_iter().take(self.lines()).min_by_key(|line| -line.score - rng.random_range(0..=self.blur()))
    }
}
