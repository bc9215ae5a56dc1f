//! Who attacks what, and which moves give check.

use super::{Instance, Position};
use crate::board::{
    BISHOP, Colour, KING, KNIGHT, Kinds, Narrow, PAWN, Piece, QUEEN, ROOK, Rays, Square, SquareSet, lines, lookup,
};
use crate::game::{Action, Form};
use crate::variant::Royalty;

impl<I: Instance> Position<I> {
    /// The squares on which a piece could capture, by its table alone.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: I::Set) -> I::Set {
        if !I::CHESSMEN {
            let attacks = self.rays(piece, from).open(from, occupied | self.walls());
            return self.past_kin(piece, from, occupied, attacks);
        }
        let occupied = occupied.narrow();
        SquareSet::widen(match piece.kind {
            PAWN => self.grid().diagonally_ahead(piece.colour, Narrow::of(from)),
            KNIGHT => lookup::knight(from),
            BISHOP => lookup::bishop(from, occupied),
            ROOK => lookup::rook(from, occupied),
            QUEEN => lookup::bishop(from, occupied) | lookup::rook(from, occupied),
            _ => lookup::king(from),
        })
    }

    /// [`Position::attacks`] of several pieces from one square, whose lines are looked up only once.
    #[inline(always)]
    pub fn attacks_from(&self, from: Square) -> impl Fn(Piece) -> I::Set {
        let slides = [lines::rook(from, self.obstacles()), lines::bishop(from, self.obstacles())];
        #[inline(always)]
        move |piece| match I::CHESSMEN {
            true => self.attacks(piece, from, self.board.occupied()),
            false => {
                let attacks = self.rays(piece, from).open_along(from, self.obstacles(), slides);
                self.past_kin(piece, from, self.board.occupied(), attacks)
            }
        }
    }

    #[inline(always)]
    fn rays(&self, piece: Piece, from: Square) -> &'static Rays<I::Set> {
        &self.variant.attack_tables.rays[piece.index()][from.index()]
    }

    /// Those of its targets that a piece reaches without hopping over its like, if it may not.
    #[inline(always)]
    fn past_kin(&self, piece: Piece, from: Square, occupied: I::Set, targets: I::Set) -> I::Set {
        let shuns = self.variant.attack_tables.shunners.contains(piece.kind);
        if shuns { targets & self.reach_past_kin(piece, from, occupied) } else { targets }
    }

    /// Where a piece would go if none of its kind could be hopped over.
    #[inline(never)]
    pub(super) fn reach_past_kin(&self, piece: Piece, from: Square, occupied: I::Set) -> I::Set {
        let others = (occupied | self.walls()) & !self.board.all(piece.kind);
        self.variant.table(piece).movement.attacks(piece.colour, from, others)
    }

    /// The squares that touch this one.
    #[inline(always)]
    pub fn neighbours(&self, square: Square) -> I::Set {
        if I::CHESSMEN {
            SquareSet::widen(lookup::king(square))
        } else {
            self.grid().around(I::Set::of(square)).without(square)
        }
    }

    /// The empty squares and the `victims` that a piece can go to, by its table alone.
    #[inline(always)]
    pub fn table_targets(&self, piece: Piece, from: Square, victims: I::Set) -> I::Set {
        let occupied = self.obstacles();
        if !I::CHESSMEN {
            let movement = self.variant.table(piece).movement;
            let targets = movement.targets(piece.colour, from, occupied, !occupied, victims);
            return self.past_kin(piece, from, occupied, targets);
        }
        let attacks = self.attacks(piece, from, occupied);
        let steps = if piece.kind == PAWN { self.grid().ahead(piece.colour, SquareSet::of(from)) } else { attacks };
        steps & !occupied | attacks & victims
    }

    /// The pieces that one of this kind and colour may capture.
    #[inline(always)]
    pub fn prey(&self, piece: Piece) -> I::Set {
        let captures = &self.rules().captures;
        if captures.harmless.contains(piece.kind) {
            return SquareSet::EMPTY;
        }
        let pieces = if captures.takes_own { self.board.occupied() } else { self.board.side(!piece.colour) };
        let kin = Kinds(captures.mutually_immune.0 & Kinds::of(piece.kind).0);
        pieces & !self.board.any_of(captures.immune.and(kin))
    }

    /// Where a piece can go, check aside, other than by a double step, en passant or castling.
    #[inline(always)]
    pub fn targets(&self, piece: Piece, from: Square, prey: I::Set) -> I::Set {
        let targets = self.table_targets(piece, from, prey);
        if I::FIDE {
            return targets;
        }
        self.variant.reaches.iter().fold(targets, |targets, reach| reach.targets(self, piece, from, targets))
    }

    /// The pieces of one colour that could capture on `target` if `occupied` were the squares in use.
    #[inline(always)]
    pub fn attackers(&self, target: Square, by: Colour, occupied: I::Set) -> I::Set {
        let attackers = self.table_attackers(target, by, occupied);
        if I::FIDE || self.variant.has_plain_attacks {
            return attackers;
        }
        self.adjusted_attackers(target, by, occupied, attackers)
    }

    #[inline(never)]
    fn adjusted_attackers(&self, target: Square, by: Colour, occupied: I::Set, attackers: I::Set) -> I::Set {
        let reaches = self.variant.reaches.iter();
        let attackers =
            reaches.fold(attackers, |attackers, reach| reach.attackers(self, target, by, occupied, attackers));
        attackers & !self.board.any_of(self.rules().captures.harmless)
    }

    /// The attackers by the pieces' tables alone.
    #[inline(always)]
    pub fn table_attackers(&self, target: Square, by: Colour, occupied: I::Set) -> I::Set {
        if !I::CHESSMEN {
            return self.attackers_by_lookup(target, by, occupied);
        }
        let all = |kind| self.board.all(kind).narrow();
        let attackers: Narrow = self.grid().diagonally_ahead(!by, Narrow::of(target)) & all(PAWN)
            | lookup::knight(target) & all(KNIGHT)
            | lookup::king(target) & all(KING)
            | lookup::bishop(target, occupied.narrow()) & (all(BISHOP) | all(QUEEN))
            | lookup::rook(target, occupied.narrow()) & (all(ROOK) | all(QUEEN));
        self.board.side(by) & SquareSet::widen(attackers)
    }

    fn attackers_by_lookup(&self, target: Square, by: Colour, occupied: I::Set) -> I::Set {
        let mut attackers = self.possible_attackers(target, by);
        let tables = &self.variant.attack_tables;
        if let Some(lines) = tables.lines.as_ref().filter(|_| attackers.any()) {
            return attackers & (!lines[target.index()] | lines::queen(target, occupied | self.walls()));
        }
        for from in attackers {
            let piece = self.board.occupant(from).kind.of(by);
            if !tables.leapers.contains(piece.kind) && !self.attacks(piece, from, occupied).contains(target) {
                attackers = attackers.without(from);
            }
        }
        attackers
    }

    /// The pieces of one colour that would attack `target` if the right squares were empty.
    #[inline(always)]
    pub fn possible_attackers(&self, target: Square, by: Colour) -> I::Set {
        self.standing_on(self.variant.sources(by, target), by)
    }

    /// The pieces of one colour that stand on the squares given for their kind.
    #[inline(always)]
    pub(super) fn standing_on(&self, squares: &[I::Set], by: Colour) -> I::Set {
        let sources = squares.iter().zip(self.board.by_kind());
        let pieces = sources.fold(I::Set::EMPTY, |all, (&from, &pieces)| all | from & pieces);
        pieces & self.board.side(by)
    }

    /// The squares whose pieces might, by moving, expose a king to one colour's attack. Too many only costs time.
    pub fn king_blockers(&self, king: Square, by: Colour) -> I::Set {
        let (threats, _) = self.threats(king, by);
        let blockers = if threats.hopped.any() { SquareSet::FULL } else { threats.lanes & self.board.occupied() };
        self.variant.reaches.iter().fold(blockers, |blockers, reach| reach.king_blockers(self, king, by, blockers))
    }

    /// Those that would give check to a king on `square`. Where kings may not face each other, one that does so counts.
    #[inline(always)]
    pub fn king_attackers(&self, square: Square, by: Colour, occupied: I::Set) -> I::Set {
        let attackers = self.attackers(square, by, occupied);
        if self.kings_may_face() {
            return attackers;
        }
        attackers | lines::rook(square, occupied | self.walls()) & self.kings() & self.board.side(by)
    }

    #[inline(always)]
    pub fn kings_may_face(&self) -> bool {
        I::CHESSMEN || self.rules().kings_may_face
    }

    #[inline]
    pub fn is_attacked(&self, square: Square, by: Colour) -> bool {
        self.attackers(square, by, self.board.occupied()).any()
    }

    /// The pieces that give check to `colour`'s king, in a game with check.
    #[inline]
    pub fn checkers(&self, colour: Colour) -> I::Set {
        match self.king(colour) {
            Some(king) if self.rules().royalty == Royalty::Check => {
                self.king_attackers(king, !colour, self.board.occupied())
            }
            _ => SquareSet::EMPTY,
        }
    }

    #[inline]
    pub fn is_checked(&self, colour: Colour) -> bool {
        self.checkers(colour).any()
    }

    /// The king, and any other piece that may not be left under attack, as far as they are attacked.
    pub fn royals_in_check(&self, colour: Colour) -> I::Set {
        let king = if self.is_checked(colour) { self.kings() & self.board.side(colour) } else { SquareSet::EMPTY };
        self.variant.pseudo_royals.map_or(king, |royals| king | royals.in_check(self, colour))
    }

    /// Whether a move leaves the mover's king on the board and out of check.
    #[inline(never)]
    pub fn is_safe(&self, action: Action) -> bool {
        if self.rules().royalty != Royalty::Check || self.king(self.side).is_none() {
            return true;
        }
        let next = self.made(action);
        next.king(self.side).is_some() && !next.is_checked(self.side)
    }

    #[inline]
    pub fn gives_check(&self, action: Action) -> bool {
        let is_far = |king| {
            let near = lookup::near(king);
            !(near.contains(action.to()) || action.has_origin() && near.contains(action.from()))
        };
        let is_simple = I::CHESSMEN
            && (I::FIDE || self.variant.has_plain_attacks && self.variant.effects.is_empty())
            && !matches!(action.form(), Form::EnPassant | Form::Castle | Form::Special);
        !(is_simple && self.king(!self.side).is_none_or(is_far)) && self.turns_out_to_check(action)
    }

    #[inline(never)]
    fn turns_out_to_check(&self, action: Action) -> bool {
        self.made(action).is_checked(!self.side)
    }

    /// The position in which the opponent would answer a move, were it the last of the turn.
    pub fn reply_to(&self, action: Action) -> Self {
        let mut next = self.made(action);
        next.end_turn();
        next
    }

    /// Whether a move gives a check that no move answers, whatever cards, dice or other filters would say to it.
    #[inline]
    pub fn gives_mate(&self, action: Action) -> bool {
        self.gives_check(action) && !self.reply_to(action).has_unfiltered_move()
    }
}
