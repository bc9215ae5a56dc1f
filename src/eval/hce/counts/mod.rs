//! Finds the [`Counts`]: for both sides and all kinds at once, and without a branch. Stored networks go by their order.
//!
//! Below, "we" are each side in its own lanes.

mod activity;
mod assault;
mod lanes;
mod structure;

use crate::board::{BISHOP, Bitboard, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, SquareSet};
use crate::game::{COUNTS, COUNTS_IN_SET, Counts, URGENCIES};
use crate::position::{Instance, Position};
use lanes::{Lanes, OFFICERS};

/// It aligns the whole frame of its function, whose spilled vectors would otherwise straddle cache lines.
#[repr(align(64))]
struct Aligned<T>(T);

/// A side's chessmen, and what they attack.
struct Camp {
    /// By kind, as are the `attacks`.
    officers: Lanes,
    attacks: Lanes,
    pawns: Lanes,
    by_pawns: Lanes,
    king: Lanes,
    by_king: Lanes,
    men: Lanes,
    /// Attacked by any piece but the king.
    guarded: Lanes,
    attacked: Lanes,
    twice: Lanes,
}

impl Camp {
    #[inline(always)]
    fn new(officers: Lanes, pawns: Lanes, king: Lanes, men: Lanes, empty: Lanes) -> Camp {
        let (attacks, by_pawns, by_king) = (officers.attacks(empty), pawns.ahead(1).beside(), king.around() ^ king);
        let guarded = attacks.union() | by_pawns;
        let twice = attacks.overlap() | pawns.ahead(1).between() | attacks.union() & by_pawns | guarded & by_king;
        Camp { officers, attacks, pawns, by_pawns, king, by_king, men, guarded, attacked: guarded | by_king, twice }
    }

    #[inline(always)]
    fn swapped(&self) -> Camp {
        Camp {
            officers: self.officers.swapped(),
            attacks: self.attacks.swapped(),
            pawns: self.pawns.swapped(),
            by_pawns: self.by_pawns.swapped(),
            king: self.king.swapped(),
            by_king: self.by_king.swapped(),
            men: self.men.swapped(),
            guarded: self.guarded.swapped(),
            attacked: self.attacked.swapped(),
            twice: self.twice.swapped(),
        }
    }
}

/// The sets that many counts share.
struct Outlook {
    ours: Camp,
    theirs: Camp,
    empty: Lanes,
    moves: Lanes,
    pushes: Lanes,
    /// Where a piece that is worth less could take this kind.
    hazards: Lanes,
    /// Not attacked, or only by a king that may not take there.
    safe: Lanes,
    /// Those, and where this kind would at worst be traded.
    fair: Lanes,
    /// From where it would give check.
    posts: Lanes,
    /// From where it would attack an officer that is worth more, or one of another kind that is not guarded.
    forays: Lanes,
}

impl Outlook {
    #[inline(always)]
    fn new(ours: Camp, empty: Lanes) -> Outlook {
        let theirs = ours.swapped();
        let steps = ours.pawns.ahead(1) & empty;
        let by_minors = theirs.attacks.of(KNIGHT) | theirs.attacks.of(BISHOP);
        let hazards = theirs.by_pawns | by_minors.only([ROOK, QUEEN]) | theirs.attacks.of(ROOK).only([QUEEN]);
        let safe = !theirs.attacked | ours.twice & !theirs.guarded;
        let prey = theirs.officers.of(QUEEN).only([KNIGHT, BISHOP, ROOK])
            | theirs.officers.of(ROOK).only([KNIGHT, BISHOP])
            | theirs.officers.union() & !theirs.officers & !theirs.attacked;
        Outlook {
            moves: ours.attacks & !ours.men,
            pushes: steps | (steps & Lanes::ranks(3, 3)).ahead(1) & empty,
            fair: safe | ours.twice & !hazards & !theirs.twice,
            posts: theirs.king.attacks(empty),
            forays: prey.attacks(empty),
            ours,
            theirs,
            empty,
            hazards,
            safe,
        }
    }

    /// Each list gives its sets with the most that they count for.
    #[inline(always)]
    fn sizes(&self) -> [u8; COUNTS] {
        let (mut sets, mut sizes, mut length) = (Aligned([0; COUNTS]), [0; COUNTS], 0);
        let mut count = |set: Lanes, most| {
            sets.0[length..][..COUNTS_IN_SET].copy_from_slice(&set.words());
            sizes[length..][..COUNTS_IN_SET].fill(most);
            length += COUNTS_IN_SET;
        };
        self.list_activity(&mut count);
        self.list_assault(&mut count);
        self.list_structure(&mut count);
        debug_assert_eq!(length, COUNTS);
        // One loop over all sets becomes vector instructions, and a count of each would not.
        sizes.iter_mut().zip(&sets.0).for_each(|(size, set)| *size = (*size).min(set.count_ones() as u8));
        sizes
    }
}

impl<I: Instance> Position<I> {
    /// Whether the board and the men are those of chess, as motifs and counts need.
    #[inline(always)]
    pub fn has_chessmen(&self) -> bool {
        I::CHESSMEN || I::Set::CAPACITY == 64 && self.variant.traits.has_chessmen
    }

    #[inline(always)]
    pub fn count_squares(&self) -> Counts {
        let sides = [self.side, !self.side];
        let turned =
            |squares: I::Set| -> Narrow { Bitboard([[squares.word(0), squares.word(0).swap_bytes()][self.side]]) };
        let all = |kind| turned(self.board.all(kind));
        let men = Lanes::by_side([turned(self.board.side(sides[0])), turned(self.board.side(sides[1]))]);
        let officers = men & Lanes::by_kind([OFFICERS.map(all); 2]);
        let (pawns, king) = (men & Lanes::by_side([all(PAWN); 2]), men & Lanes::by_side([all(KING); 2]));
        let empty = !(men | men.swapped());
        let outlook = Outlook::new(Camp::new(officers, pawns, king, men, empty), empty);

        let urgency = |side| usize::from(self.checks_needed[side]).wrapping_sub(1).min(URGENCIES - 1);
        Counts { values: outlook.sizes(), urgencies: [urgency(sides[0]), urgency(sides[1])] }
    }
}

#[cfg(test)]
mod tests;
