//! The state that only the general instances have: walls, the other sides of promoted pieces, and the last few moves.

use std::hash::{Hash, Hasher};

use super::{Instance, Position};
use crate::board::hash::piece_key;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::Action;

/// How many moves a position remembers.
pub const REMEMBERED: usize = 8;

/// No game has this kind, so its keys are free for walls.
const WALL: Kind = Kind(Kind::LIMIT as u8 - 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Annex<Set, Mailbox> {
    walls: Set,
    /// For a piece that is turned over, one more than the kind on its other side.
    unpromoted: Mailbox,
    /// Hashes both of the above.
    key: u64,
    recent: Recent,
}

/// A ring of moves, and the place of the last. No FEN tells them, so they never make two positions differ.
#[derive(Clone, Copy, Debug, Eq)]
struct Recent([Action; REMEMBERED], u8);

impl PartialEq for Recent {
    fn eq(&self, _: &Recent) -> bool {
        true
    }
}

impl Hash for Recent {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl<Set: Copy, Mailbox: Copy> Annex<Set, Mailbox> {
    pub const fn new(walls: Set, unpromoted: Mailbox) -> Self {
        Annex { walls, unpromoted, key: 0, recent: Recent([Action(0); REMEMBERED], 0) }
    }
}

impl<I: Instance> Position<I> {
    #[inline(always)]
    fn annex(&self) -> Option<&Annex<I::Set, I::Mailbox>> {
        self.annexes.as_ref().first()
    }

    #[inline(always)]
    pub(super) fn annex_key(&self) -> u64 {
        self.annex().map_or(0, |annex| annex.key)
    }

    #[inline(always)]
    pub fn walls(&self) -> I::Set {
        self.annex().map_or(SquareSet::EMPTY, |annex| annex.walls)
    }

    /// Builds a wall on each of these squares that has none, and takes down the walls on the others.
    pub fn toggle_walls(&mut self, squares: I::Set) {
        let Some(annex) = self.annexes.as_mut().first_mut() else { return };
        annex.walls ^= squares;
        annex.key = squares.into_iter().fold(annex.key, |key, square| key ^ piece_key(WALL.of(Colour::White), square));
    }

    /// The kind on the other side of a piece that is turned over.
    #[inline(always)]
    pub fn unpromoted(&self, square: Square) -> Option<Kind> {
        I::read(&self.annex()?.unpromoted, square).0.checked_sub(1).map(Kind)
    }

    #[inline(always)]
    pub fn set_unpromoted(&mut self, square: Square, kind: Option<Kind>) {
        let old = self.unpromoted(square);
        let Some(annex) = self.annexes.as_mut().first_mut().filter(|_| old != kind) else { return };
        let key = |kind: Option<Kind>| kind.map_or(0, |kind| piece_key(kind.of(Colour::White), square).rotate_left(1));
        annex.key ^= key(old) ^ key(kind);
        I::write(&mut annex.unpromoted, square, Kind(kind.map_or(0, |kind| kind.0 + 1)));
    }

    /// The move that was made so many before the last one, if it was made since the position was set up.
    #[inline(always)]
    pub fn recent_move(&self, back: usize) -> Option<Action> {
        let Recent(moves, last) = &self.annex()?.recent;
        Some(moves[usize::from(*last).wrapping_sub(back) % REMEMBERED])
            .filter(|&action| back < REMEMBERED && action != Action(0))
    }

    #[inline(always)]
    pub(super) fn remember(&mut self, action: Action) {
        if let Some(Annex { recent: Recent(moves, last), .. }) = self.annexes.as_mut().first_mut() {
            *last = last.wrapping_add(1);
            moves[usize::from(*last) % REMEMBERED] = action;
        }
    }
}
