//! Where checks are counted: the checks that are one move away or two, and what the enemy king can do about them.

use super::{DOWN, GRID, UP, View};
use crate::board::{BISHOP, KING, KNIGHT, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup};
use crate::game::{Motif, Tally};

/// Squares for each kind of chessman but the king.
type ByKind = [Narrow; 5];

/// The first part of each case: the checks that are needed, up to three, and whose move it is.
const URGENCIES: usize = 6;

/// One side's prospects of a check.
struct Assault {
    urgency: usize,
    king: Square,
    moves: ByKind,
    /// The squares from which a piece would give check.
    posts: ByKind,
    /// The posts that are one move away.
    checks: ByKind,
    /// The squares that the enemy does not attack, or only with a king that may not take there.
    safe: Narrow,
}

impl<T: Tally> View<'_, T> {
    #[inline(always)]
    pub(super) fn note_assault(&mut self) {
        let (ours, theirs, occupied) = (self.ours, self.theirs, self.occupied());
        let Some(king) = theirs.of(KING).first().filter(|_| ours.checks_needed > 0) else { return };
        let mut moves = [PAWN, KNIGHT, BISHOP, ROOK, QUEEN].map(|kind| ours.attacks_of(kind));
        moves[PAWN.index()] = self.pushes() | ours.attacks_of(PAWN) & theirs.all_men;
        let (diagonals, lines) = (lookup::bishop(king, occupied), lookup::rook(king, occupied));
        let posts =
            [GRID.diagonally_ahead(DOWN, theirs.of(KING)), lookup::knight(king), diagonals, lines, diagonals | lines];
        let [moves, posts] = [within(moves, !ours.all_men), within(posts, !ours.all_men)];
        let assault = Assault {
            urgency: 2 * usize::from(ours.checks_needed.min(3) - 1) + usize::from(self.is_our_move),
            king,
            moves,
            posts,
            checks: std::array::from_fn(|kind| moves[kind] & posts[kind]),
            safe: !theirs.all_attacks | ours.twice & !theirs.guarded,
        };
        self.note_approaches(&assault);
        if count_kinds(assault.checks) > 0 {
            self.note_escapes(&assault);
        }
    }

    #[inline(always)]
    fn note_approaches(&mut self, assault: &Assault) {
        let to_any = attacks_from(assault.posts, self.occupied());
        let to_free = attacks_from(within(assault.posts, !self.theirs.all_attacks), self.occupied());
        let (mut kinds, mut free_kinds) = (0, 0);
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN].map(|kind| kind.index()) {
            let moves = assault.moves[kind] & assault.safe;
            let (any, free) = ((to_any[kind] & moves).count_to(2), (to_free[kind] & moves).count_to(2));
            self.note_urgent(assault, Motif::Approach, (kind - 1) + 4 * (any + 3 * free), any > 0);
            (kinds, free_kinds) = (kinds + any.min(1), free_kinds + free.min(1));
        }
        let case = kinds.min(3) + 4 * (free_kinds.min(2) + 3 * count_kinds(assault.checks).min(2));
        self.note_urgent(assault, Motif::Assault, case, true);
    }

    /// For a king that faces a check.
    #[inline(always)]
    fn note_escapes(&mut self, assault: &Assault) {
        let ring = lookup::king(assault.king);
        let second_checks = attacks_from(assault.moves, self.occupied().without(assault.king));
        let flights = ring & !(self.theirs.all_men | self.ours.all_attacks);
        let havens = second_checks.into_iter().fold(flights, |havens, checked| havens & !checked);
        let (kinds, safe_kinds) = (count_kinds(assault.checks), count_kinds(within(assault.checks, assault.safe)));
        let case = kinds.min(3) - 1 + 3 * (safe_kinds.min(2) + 3 * (flights.count_to(1) + havens.count_to(1)));
        self.note_urgent(assault, Motif::Escape, case, true);
        for (kind, lures) in within(assault.checks, ring & !assault.safe).into_iter().enumerate() {
            let followers = count_kinds(within(second_checks, lures)) - (second_checks[kind] & lures).count_to(1);
            let case = kind + 5 * (followers.min(2) + 3 * (lures & !self.theirs.guarded).count_to(1));
            self.note_urgent(assault, Motif::Lure, case, lures.any());
        }
    }

    #[inline(always)]
    fn note_urgent(&mut self, assault: &Assault, motif: Motif, case: usize, is_there: bool) {
        self.note(motif, assault.urgency + URGENCIES * case, is_there.into());
    }
}

/// What each kind would attack from any of its squares.
#[inline(always)]
fn attacks_from([pawns, knights, bishops, rooks, queens]: ByKind, occupied: Narrow) -> ByKind {
    let [by_bishops, by_rooks] = lookup::sliders(bishops, rooks, occupied);
    let [diagonally, straight] = lookup::sliders(queens, queens, occupied);
    [GRID.diagonally_ahead(UP, pawns), lookup::knights(knights), by_bishops, by_rooks, diagonally | straight]
}

#[inline(always)]
fn within(squares: ByKind, bounds: Narrow) -> ByKind {
    std::array::from_fn(|kind| squares[kind] & bounds)
}

#[inline(always)]
fn count_kinds(squares: ByKind) -> usize {
    squares.iter().map(|squares| usize::from(squares.any())).sum()
}
