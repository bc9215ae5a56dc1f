//! Which moves would give check, as far as that can be told without playing them.

use super::check_runs::Chase;
use super::movegen::Scope;
use super::{Instance, MoveList, Position};
use crate::board::{BISHOP, KING, KNIGHT, Kind, PAWN, Piece, QUEEN, ROOK, Square, SquareSet};
use crate::game::{Action, Form, Game, Searchable, Wanted};

/// What the last check but one may be worth if no win follows at once: a knight or bishop, and not a rook.
const SACRIFICE: i32 = 400;

impl<I: Instance> Position<I> {
    /// Whether a move is a check that may make up for falling short of `threshold`. An earlier one is worth less.
    #[inline]
    pub(super) fn is_check_worth_its_price(&self, action: Action, threshold: i32) -> bool {
        let is_worth_it = || match self.checks_needed[self.side] - 1 {
            0 => true,
            // Only the search would find a win that follows.
            1 if Self::LONGEST_RUN == 1 => true,
            later_checks => self.exchange_nets(action, threshold - SACRIFICE / i32::from(later_checks)),
        };
        action.form() != Form::Choice && self.gives_check(action) && is_worth_it()
    }

    /// The checks that capture nothing, and cost little or nothing.
    #[inline(never)]
    pub(super) fn list_quiet_checks(&self, list: &mut MoveList) {
        let is_cheap = |action| self.stakes(action).gain == 0 && self.exchange_nets(action, -SACRIFICE);
        if Self::LONGEST_RUN == 1 {
            self.list_likely_checks(list);
            list.retain(|action| action.form() != Form::Choice && is_cheap(action) && self.gives_check(action));
        } else if let Some(chase) = Chase::of(self) {
            chase.each_check(|check| list.stack().extend(is_cheap(check).then_some(check)));
        }
    }

    /// It may leave out a check by castling, promotion or en passant.
    pub(super) fn list_likely_checks(&self, list: &mut MoveList) {
        if I::CHESSMEN && self.variant.has_plain_moves && !self.has_hands() && self.current_step().is_none() {
            let movers = self.direct_checkers() | self.discoverers() & self.board.side(self.side);
            if movers.is_empty() {
                return;
            }
            self.board_moves(Scope::of(Wanted::All).starting(movers), list.stack());
        } else {
            self.list_actions(Wanted::All, list.stack());
        }
        let is_uneventful = self.uneventful();
        list.retain(|action| !is_uneventful(action));
    }

    /// Says of most moves that give no check that they give none. It says so of none unless checks are foreseeable,
    /// which takes plain attacks and moves without effects.
    #[inline(always)]
    pub fn plainly_no_check(&self, is_foreseeable: bool) -> impl Fn(Action) -> bool {
        let checks = is_foreseeable.then(|| (DirectChecks::of(self), self.discoverers()));
        #[inline(always)]
        move |action| {
            let Some((direct_checks, discoverers)) = &checks else { return false };
            let piece = self.mover(action);
            let is_plain = match action.form() {
                Form::Step | Form::DoubleStep => !discoverers.contains(action.from()),
                Form::Drop => !action.turns_over() && *discoverers != SquareSet::FULL,
                _ => false,
            };
            is_plain && action.tag() == 0 && piece.colour == self.side && !direct_checks.include(piece, action.to())
        }
    }

    /// The chessmen that are one move from attacking the enemy king, and any other pawns near it.
    #[inline(always)]
    fn direct_checkers(&self) -> I::Set {
        let checks = DirectChecks::of(self);
        let near = |squares| squares | self.grid().around(squares);
        let mut checkers = self.ours(PAWN) & near(near(checks.squares[PAWN.index()]));
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN] {
            let targets = checks.squares[kind.index()] & !self.board.side(self.side);
            for from in self.ours(kind) {
                if self.attacks(kind.of(self.side), from, self.board.occupied()).intersects(targets) {
                    checkers |= SquareSet::of(from);
                }
            }
        }
        checkers
    }

    /// The squares whose pieces might uncover a check by moving. All, if one might become a hopper's screen.
    #[inline(always)]
    fn discoverers(&self) -> I::Set {
        let Some(king) = self.king(!self.side) else { return SquareSet::EMPTY };
        if !I::CHESSMEN {
            return self.king_blockers(king, self.side);
        }
        let screens = |kind: Kind| {
            let slider = kind.of(self.side);
            let is_aimed = self.attacks(slider, king, SquareSet::EMPTY).intersects(self.ours(kind) | self.ours(QUEEN));
            if is_aimed { self.attacks(slider, king, self.board.occupied()) } else { SquareSet::EMPTY }
        };
        screens(BISHOP) | screens(ROOK)
    }
}

/// The squares from which the mover's pieces would attack the enemy king.
pub struct DirectChecks<'a, I: Instance> {
    position: &'a Position<I>,
    king: Option<Square>,
    /// For each chessman.
    squares: [I::Set; 8],
    /// For each kind of other games, where it might if the way were clear.
    sources: &'a [I::Set],
}

impl<'a, I: Instance> DirectChecks<'a, I> {
    #[inline(always)]
    pub fn of(position: &'a Position<I>) -> Self {
        let (none, king) = (SquareSet::EMPTY, position.king(!position.side));
        let mut checks = DirectChecks { position, king, squares: [none; 8], sources: &[] };
        match king {
            Some(king) if I::CHESSMEN => {
                let from_king = |kind: Kind| position.attacks(kind.of(!position.side), king, position.board.occupied());
                let (bishop, rook) = (from_king(BISHOP), from_king(ROOK));
                checks.squares =
                    [from_king(PAWN), from_king(KNIGHT), bishop, rook, bishop | rook, from_king(KING), none, none];
            }
            Some(king) => checks.sources = position.variant.sources(position.side, king),
            None => {}
        }
        checks
    }

    #[inline(always)]
    pub fn include(&self, piece: Piece, square: Square) -> bool {
        if I::CHESSMEN {
            return self.squares[piece.kind.index() % 8].contains(square);
        }
        self.sources.get(piece.kind.index()).is_some_and(|from| from.contains(square)) && self.is_clear(piece, square)
    }

    #[inline(never)]
    fn is_clear(&self, piece: Piece, square: Square) -> bool {
        let Some(king) = self.king else { return false };
        self.position.variant.attack_tables.leapers.contains(piece.kind)
            || self.position.attacks(piece, square, self.position.board.occupied()).contains(king)
    }
}
