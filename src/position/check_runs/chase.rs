//! A run of checks under the rules of chess, on a board that is several times quicker than a whole position.

use super::men::{GRID, Men};
use crate::board::{Narrow, Square, SquareSet, lookup};
use crate::game::{Action, Form};
use crate::position::{Instance, Position};

/// Room for all pieces that could give check, with a queen counted twice. Any more only lose a win.
const MOST_CHECKERS: usize = 32;

/// One side gives check after check, and the other answers.
///
/// The attacker never castles, promotes or takes en passant, and gives up if the defender could promote or take en passant.
/// So a rare win is missed, and none is made up.
#[derive(Clone, Copy)]
pub struct Chase {
    attacker: Men,
    defender: Men,
    /// By the attacker and by the defender.
    checks_needed: [u8; 2],
}

impl Chase {
    /// With the mover as the attacker. None unless both sides have a king.
    #[inline(always)]
    pub fn of<I: Instance>(position: &Position<I>) -> Option<Chase> {
        let (us, them) = (position.side, !position.side);
        let checks_needed = [position.checks_needed[us], position.checks_needed[them]];
        Some(Chase { attacker: Men::of(position, us)?, defender: Men::of(position, them)?, checks_needed })
    }

    #[inline(always)]
    fn occupied(&self) -> Narrow {
        self.attacker.all | self.defender.all
    }

    /// The first check of a run that wins against any defence.
    #[inline(always)]
    pub fn winning_check(&self) -> Option<Action> {
        self.find_check(|check, next| {
            next.checks_needed[0] == 0 || !self.allows_en_passant(check) && next.is_helpless()
        })
    }

    #[inline(never)]
    fn is_won(&self) -> bool {
        self.winning_check().is_some()
    }

    #[inline(always)]
    fn allows_en_passant(&self, check: Action) -> bool {
        check.form() == Form::DoubleStep && GRID.beside(Narrow::of(check.to())).intersects(self.defender.pawns)
    }

    #[inline(always)]
    pub fn each_check(&self, mut visit: impl FnMut(Action)) {
        self.find_check(|check, _| {
            visit(check);
            false
        });
    }

    /// The first legal check that passes a test, which is also given the state after it.
    #[inline(always)]
    fn find_check(&self, mut passes: impl FnMut(Action, &Chase) -> bool) -> Option<Action> {
        let (Chase { attacker, defender, checks_needed: [needed, theirs] }, discoverers) = (self, self.discoverers());
        let (mut tries, mut count) = ([(Square(0), Narrow::EMPTY); MOST_CHECKERS], 0);
        // Most pieces have no check, and no branch could foresee which.
        self.each_piece_with_posts(discoverers, |from, posts| {
            tries[count % MOST_CHECKERS] = (from, posts & !attacker.all);
            count += usize::from(posts.intersects(!attacker.all));
        });
        for &(from, posts) in &tries[..count.min(MOST_CHECKERS)] {
            for to in posts {
                let (moved, checks_needed) = (attacker.moved(from, to), [needed - 1, *theirs]);
                let next = Chase { attacker: moved, defender: defender.without(to), checks_needed };
                let is_double_step = attacker.pawns.contains(from) & (from.0.abs_diff(to.0) == 16);
                let check =
                    Action::of(if is_double_step { Form::DoubleStep } else { Form::Step }).starting(from).ending(to);
                if !next.is_attacker_checked()
                    && (!discoverers.contains(from) || next.is_defender_checked())
                    && passes(check, &next)
                {
                    return Some(check);
                }
            }
        }
        None
    }

    /// The attacker's men that alone stand between one of its sliders and the other king.
    #[inline(always)]
    fn discoverers(&self) -> Narrow {
        let (king, occupied) = (self.defender.king, self.occupied());
        let screens = (lookup::bishop(king, occupied) | lookup::rook(king, occupied)) & self.attacker.all;
        let snipers = lookup::bishop(king, occupied ^ screens) & self.attacker.diagonal
            | lookup::rook(king, occupied ^ screens) & self.attacker.straight;
        snipers.into_iter().fold(Narrow::EMPTY, |lines, sniper| lines | lookup::between(sniper, king)) & screens
    }

    /// Gives the squares within a piece's reach from which it would check. For a discoverer, it gives all.
    #[inline(always)]
    fn each_piece_with_posts(&self, discoverers: Narrow, mut note: impl FnMut(Square, Narrow)) {
        let (Chase { attacker, defender, .. }, occupied) = (self, self.occupied());
        let (diagonals, lines) = (lookup::bishop(defender.king, occupied), lookup::rook(defender.king, occupied));
        let or_as_queen =
            |from, own| if (attacker.diagonal & attacker.straight).contains(from) { diagonals | lines } else { own };
        let pawn_posts = GRID.diagonally_ahead(defender.colour, Narrow::of(defender.king));
        for from in discoverers {
            note(from, attacker.reach(from, occupied));
        }
        if attacker.pawn_moves(attacker.pawns, occupied).intersects(pawn_posts) {
            for from in attacker.pawns & !discoverers {
                note(from, attacker.pawn_moves(Narrow::of(from), occupied) & pawn_posts);
            }
        }
        for from in attacker.knights & !discoverers {
            note(from, lookup::knight(from) & lookup::knight(defender.king));
        }
        for from in attacker.diagonal & !discoverers {
            note(from, lookup::bishop(from, occupied) & or_as_queen(from, diagonals));
        }
        for from in attacker.straight & !discoverers {
            note(from, lookup::rook(from, occupied) & or_as_queen(from, lines));
        }
    }

    #[inline(always)]
    fn is_attacker_checked(&self) -> bool {
        self.defender.attack(self.attacker.king, self.occupied())
    }

    #[inline(always)]
    fn is_defender_checked(&self) -> bool {
        self.attacker.attack(self.defender.king, self.occupied())
    }

    /// Whether every answer to a check leaves the attacker a winning run. Captures of the checker come first.
    #[inline(never)]
    fn is_helpless(&self) -> bool {
        let (Chase { attacker, defender, .. }, occupied) = (self, self.occupied());
        let Some(checker) = attacker.attackers(defender.king, occupied).first() else { return false };
        let all_fail = |origins: Narrow, to| origins.into_iter().all(|from| !self.is_defence(from, to));
        let blockers = |to| defender.officers_on(to, occupied) | defender.pusher(to, occupied);
        let flights = lookup::king(defender.king).without(checker) & !defender.all;
        all_fail(defender.attackers(checker, occupied) | defender.king_beside(checker), checker)
            && lookup::between(checker, defender.king).into_iter().all(|to| all_fail(blockers(to), to))
            && flights.into_iter().all(|to| !self.is_defence(defender.king, to))
    }

    /// Whether an answer is legal, and ends the run.
    #[inline(always)]
    fn is_defence(&self, from: Square, to: Square) -> bool {
        let mut next = Chase { attacker: self.attacker.without(to), defender: self.defender.moved(from, to), ..*self };
        if next.is_defender_checked() {
            return false;
        }
        next.checks_needed[1] -= u8::from(next.is_attacker_checked());
        next.checks_needed[1] == 0 || next.defender.have_promoted() || !next.is_won()
    }
}
