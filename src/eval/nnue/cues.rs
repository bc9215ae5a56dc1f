//! Cues: the hand-crafted features as inputs of a network, which learns how they bear on each other and on the pieces.
//!
//! It would take many times the games to learn attacks or mobility from the pieces alone. A move changes most cues, so
//! they are added afresh each time, and to the first block only.

use super::{Block, kernels};
use crate::board::Colour;
use crate::eval::terms;
use crate::game::{Detail, Feature, Tally};

/// The kinds of cue: every feature but a piece on a square.
pub const CUES: usize = terms::TERMS - terms::PLACINGS;
/// Far more than a position has.
const MOST_AT_ONCE: usize = 1024;
/// A feature that is measured in hundredths of a pawn counts once for so many.
const GRAIN: i32 = 16;
/// The weights of counts have so many parts to one of the others', since large counts multiply their rounding.
pub const COUNT_FINENESS: i16 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cue {
    /// Twice its kind, and one more if it is Black's.
    pub code: u16,
    pub amount: i16,
}

impl Cue {
    #[inline(always)]
    pub fn of(owner: Colour, feature: Feature, amount: i32) -> Option<Cue> {
        let amount = match feature {
            Feature::Piece(..) => return None,
            Feature::Goal(_) | Feature::KingAttack => (amount + GRAIN / 2).div_euclid(GRAIN).clamp(-127, 127),
            _ => amount,
        };
        Some(Cue { code: (2 * kind_of(feature) + owner as usize) as u16, amount: amount as i16 })
    }

    /// The same with the colours swapped if the viewer is Black, so that the viewer's own have even codes.
    #[inline(always)]
    pub fn seen_by(self, viewer: Colour) -> Cue {
        Cue { code: self.code ^ viewer as u16, ..self }
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        usize::from(self.code / 2)
    }

    /// 0 for White or the viewer, and 1 for the other side.
    #[inline(always)]
    pub fn owner(self) -> usize {
        usize::from(self.code % 2)
    }
}

#[inline(always)]
fn kind_of(feature: Feature) -> usize {
    terms::index(feature) - terms::PLACINGS
}

pub fn is_count(kind: usize) -> bool {
    kind >= terms::COUNT - terms::PLACINGS
}

/// Each feature that is a cue, with its kind.
pub fn kinds() -> impl Iterator<Item = (Feature, usize)> {
    terms::all().filter(|feature| !matches!(feature, Feature::Piece(..))).map(|feature| (feature, kind_of(feature)))
}

/// Room for the cues of one position.
#[derive(Clone)]
pub struct CueRoom(Box<[Cue; MOST_AT_ONCE]>);

impl Default for CueRoom {
    fn default() -> CueRoom {
        CueRoom(Box::new([Cue::default(); _]))
    }
}

/// Collects cues, and passes all features on to another tally.
pub struct CueList<'a, T> {
    tally: T,
    room: &'a mut [Cue; MOST_AT_ONCE],
    count: usize,
}

impl<'a, T> CueList<'a, T> {
    #[inline(always)]
    pub fn new(tally: T, room: &'a mut CueRoom) -> CueList<'a, T> {
        CueList { tally, room: &mut room.0, count: 0 }
    }

    #[inline(always)]
    pub fn finish(self) -> (T, &'a [Cue]) {
        (self.tally, &self.room[..self.count.min(MOST_AT_ONCE)])
    }
}

impl<T: Tally> Tally for CueList<'_, T> {
    #[inline(always)]
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32) {
        self.tally.add(colour, feature, amount);
        if let Some(cue) = Cue::of(colour, feature, amount) {
            // Half of all amounts are zero, and no branch could foresee which.
            self.room[self.count % MOST_AT_ONCE] = cue;
            self.count += usize::from(cue.amount != 0);
        }
    }

    #[inline(always)]
    fn discount(&mut self, colour: Colour, percent: i32) {
        self.tally.discount(colour, percent);
    }

    #[inline(always)]
    fn detail(&self) -> Detail {
        self.tally.detail()
    }
}

/// For each kind of cue: what it adds to its owner's sums, and to the other side's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CueWeights {
    /// By kind, among the pairs. A game has few of the kinds, and packed together they stay in the cache.
    places: Box<[u16; CUES]>,
    /// The first is zero, for all kinds that have none of their own.
    pairs: Vec<[Block; 2]>,
}

impl Default for CueWeights {
    fn default() -> CueWeights {
        CueWeights { places: Box::new([0; _]), pairs: vec![[Block::ZERO; 2]] }
    }
}

impl CueWeights {
    pub fn of(&self, kind: usize) -> Option<&[Block; 2]> {
        (self.places[kind] != 0).then(|| &self.pairs[usize::from(self.places[kind])])
    }

    /// Zero if the feature has none.
    pub fn pair(&self, feature: Feature) -> &[Block; 2] {
        &self.pairs[usize::from(self.places[kind_of(feature)])]
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.of(kind_of(feature)).is_some()
    }

    pub fn set(&mut self, kind: usize, pair: [Block; 2]) {
        if self.places[kind] == 0 {
            self.places[kind] = self.pairs.len() as u16;
            self.pairs.push(pair);
        }
        self.pairs[usize::from(self.places[kind])] = pair;
    }

    /// The first block of White's sums and of Black's, with the cues added.
    #[inline(always)]
    pub fn added_to(&self, sums: [Block; 2], cues: &[Cue]) -> [Block; 2] {
        let (places, pairs) = (&*self.places, &self.pairs[..]);
        let rows = |cue: &Cue| {
            let (pair, owner) = (&pairs[usize::from(places[cue.kind()])], cue.owner());
            ([&pair[owner], &pair[owner ^ 1]], cue.amount)
        };
        kernels::add(sums, if pairs.len() > 1 { cues } else { &[] }.iter().map(rows))
    }
}
