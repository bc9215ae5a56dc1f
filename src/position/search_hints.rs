//! What a position tells the search.

use super::checks::DirectChecks;
use super::{Instance, MoveList, Position};
use crate::board::hash::piece_key;
use crate::board::{BISHOP, Colour, KNIGHT, PAWN, Piece, QUEEN, ROOK, SquareSet};
use crate::cpu::at_full_speed;
use crate::game::{
    Action, Counts, Form, Game, Placing, PolicyInputs, QuickWin, SLOT_PIECES, SLOT_SQUARES, SearchParams, Searchable,
    Stakes, Tally, Wanted,
};
use crate::variant::Royalty;

/// The promise of taking an officer out of a pawn's reach.
const FLIGHT: i32 = 80; // ± 30

impl<I: Instance> Searchable for Position<I> {
    const TAKES_ADVICE: bool = I::FIDE && !I::HANDS;

    #[inline(always)]
    fn params(&self) -> &'static SearchParams {
        &self.variant.params
    }

    #[inline]
    fn in_check(&self, colour: Colour) -> bool {
        self.rules().royalty != Royalty::None && self.king(colour).is_some_and(|king| self.is_attacked(king, !colour))
            || !I::CHESSMEN && self.variant.pseudo_royals.is_some_and(|royals| royals.in_check(self, colour).any())
    }

    fn passed(&self) -> Option<Self> {
        self.officers(self.side).any().then(|| {
            let mut next = *self;
            next.en_passant = SquareSet::EMPTY;
            next.end_turn();
            next
        })
    }

    #[inline]
    fn reversible_turns(&self) -> usize {
        // Drops can undo captures, but cycles longer than this are too rare to look for.
        if I::HANDS && self.variant.hands.take_captures { 24 } else { self.clock.into() }
    }

    #[inline]
    fn list_usual_actions(&self, list: &mut Vec<Action>) {
        match self.current_step().filter(|_| self.goal().is_none()) {
            Some(step) => step.usual_actions(self, &mut MoveList::after(list)),
            None => self.list_actions(Wanted::All, list),
        }
    }

    /// A filter may go by earlier moves, which no key holds. The rest keeps the board whole if two keys should collide.
    #[inline]
    fn trusts(&self, action: Action) -> bool {
        let ours = self.board.side(self.side);
        self.variant.has_plain_moves
            && action == Action::step(action.from()).ending(action.to())
            && ours.contains(action.from())
            && !(ours | self.kings()).contains(action.to())
    }

    /// It is wrong after a counted check, and when a move changes a right or a kind.
    #[inline(always)]
    fn likely_key_after(&self, action: Action) -> Option<u64> {
        (I::FIDE && !I::HANDS).then(|| {
            let (piece, to) = (self.board.occupant(action.from()), action.to());
            let victim = self.board.piece_at(to).map_or(0, |victim| piece_key(victim, to));
            self.for_side(!self.side).key() ^ piece_key(piece, action.from()) ^ piece_key(piece, to) ^ victim
        })
    }

    #[inline]
    fn is_forced(&self) -> bool {
        self.in_check(self.side) || !I::FIDE && self.variant.params.has_compulsion && self.attacks_any_piece()
    }

    #[inline]
    fn threatened(&self) -> u64 {
        if !I::CHESSMEN || !self.variant.params.futility {
            return 0;
        }
        let them = !self.side;
        let mut squares = self.pawn_attacks(them);
        for kind in [KNIGHT, BISHOP, ROOK, QUEEN] {
            for from in self.board.pieces(them, kind) {
                squares |= self.attacks(kind.of(them), from, self.board.occupied());
            }
        }
        squares.narrow().0[0]
    }

    /// Where checks are counted, play is calm until a side is within two of winning, and each check after that sharpens it.
    #[inline]
    fn sharpness(&self) -> i32 {
        let [white, black] = self.checks_needed.map(|needed| i32::from(needed.min(3)));
        if self.checks_needed == [0; 2] { 0 } else { 5 - white - black }
    }

    #[inline]
    fn quick_win(&self) -> Option<QuickWin> {
        self.win_by_checks()
    }

    #[inline]
    fn list_telling_quiets(&self, list: &mut Vec<Action>) {
        if self.checks_needed[self.side] == 2 {
            self.list_quiet_checks(&mut MoveList::after(list));
        }
    }

    #[inline(always)]
    fn stakes(&self, action: Action) -> Stakes {
        self.stakes_of(action)
    }

    #[inline]
    fn see_ge(&self, action: Action, threshold: i32) -> bool {
        self.exchange_nets(action, threshold)
            || self.checks_needed[self.side] > 0 && self.is_check_worth_its_price(action, threshold)
    }

    #[inline(always)]
    fn promises(&self) -> impl Fn(Action) -> i32 {
        let step = self.current_step();
        let direct_checks = DirectChecks::of(self);
        let hazards =
            if I::CHESSMEN && self.variant.params.exchanges { self.pawn_attacks(!self.side) } else { SquareSet::EMPTY };
        let moves_again = !I::FIDE && self.moves_made + 1 < self.moves_this_turn();
        #[inline(always)]
        move |action| match step.and_then(|step| step.promise(self, action)) {
            Some(promise) => promise,
            None if !I::FIDE && matches!(action.form(), Form::Special | Form::Choice) => 0,
            None if moves_again => self.move_promise(action, &direct_checks, hazards) + self.follow_up(action),
            None => self.move_promise(action, &direct_checks, hazards),
        }
    }

    fn describe_quiets(&self, quiets: &[Action], inputs: &mut PolicyInputs) {
        self.list_quiet_inputs(quiets, inputs);
    }

    #[inline(always)]
    fn uneventful(&self) -> impl Fn(Action) -> bool {
        let variant = self.variant;
        let is_foreseeable = I::FIDE
            || variant.has_plain_checks
                && variant.endings.is_empty()
                && variant.king_loss.is_none()
                && variant.pseudo_royals.is_none()
                && variant.steps.len() == 1
                && self.current_step().is_none();
        self.plainly_no_check(is_foreseeable)
    }

    #[inline(always)]
    fn slot(&self, action: Action) -> usize {
        const GROUP: usize = SLOT_PIECES * SLOT_SQUARES;
        let by_piece = |piece: Piece| piece.index() % SLOT_PIECES * SLOT_SQUARES + action.to().index();
        match action.form() {
            Form::Drop => GROUP + by_piece(self.mover(action)),
            Form::Special | Form::Choice => {
                2 * GROUP + (2 * (action.0 as usize >> 8) + self.side as usize) % (GROUP - 1)
            }
            _ => by_piece(self.mover(action)),
        }
    }

    #[inline(always)]
    fn features(&self, tally: &mut impl Tally) {
        self.list_features(tally);
    }

    #[inline(never)]
    fn counts(&self) -> Option<Counts> {
        if self.has_chessmen() { Some(at_full_speed!(self.count_squares())) } else { None }
    }

    fn survey(&self) -> Vec<Placing> {
        self.placings()
    }
}

impl<I: Instance> Position<I> {
    /// It stops at the first, and so is quicker than counting the captures.
    #[inline]
    fn attacks_any_piece(&self) -> bool {
        let attacks = |from| self.attacks(self.board.occupant(from), from, self.obstacles());
        self.board.side(self.side).into_iter().any(|from| attacks(from).intersects(self.board.side(!self.side)))
    }

    /// Of the quiet moves, a direct attack on the king stands out, and so does an officer's flight from a pawn or to one.
    #[inline(always)]
    fn move_promise(&self, action: Action, direct_checks: &DirectChecks<I>, hazards: I::Set) -> i32 {
        let piece = self.mover(action);
        let is_check = direct_checks.include(piece, action.to()) & (piece.colour == self.side);
        let leaves = action.has_origin() & hazards.contains(action.from());
        let flight = (i32::from(leaves) - i32::from(hazards.contains(action.to()))) * i32::from(piece.kind != PAWN);
        i32::from(is_check) * self.variant.traits.check_promise + if I::CHESSMEN { FLIGHT * flight } else { 0 }
    }

    /// What a piece could win with the turn's next move, after a quiet one. It is often taken back, so it risks a share of its worth.
    #[inline(never)]
    pub fn follow_up(&self, action: Action) -> i32 {
        if !matches!(action.form(), Form::Step | Form::DoubleStep) {
            return 0;
        }
        let piece = self.mover(action);
        let attacked = self.attacks(piece, action.to(), self.board.occupied().without(action.from()));
        let victims = attacked & self.board.side(!self.side) & !self.kings();
        let risk = self.variant.worth(piece.kind) / 4;
        victims.into_iter().map(|victim| self.variant.worth(self.board.occupant(victim).kind) - risk).fold(0, i32::max)
    }
}
