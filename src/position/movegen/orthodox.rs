//! The fast generators, for the chessmen and their compounds under the rules of chess. Around a royal king, pins and checks become masks, so no move is tried out.

use super::Scope;
use crate::board::{
    BISHOP, Bitboard, Colour, KING, KNIGHT, Kind, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup,
};
use crate::game::{Action, Form, Sink, Wanted};
use crate::position::{Instance, Position};
use crate::variant::Compounds;

const THIRD_RANKS: [Narrow; 2] = [Bitboard([0xff << 16]), Bitboard([0xff << 40])];

/// What the enemy's pieces leave open to the mover's.
struct Masks {
    /// Where a move other than the king's must end: anywhere, unless there is a check to answer.
    evasions: Narrow,
    /// The lines of pins, from the king up to and including each pinning piece.
    straight_pins: Narrow,
    diagonal_pins: Narrow,
}

/// The pieces of both colours that have each of these moves among theirs.
#[derive(Clone, Copy)]
struct Officers {
    knights: Narrow,
    bishops: Narrow,
    rooks: Narrow,
}

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub fn orthodox_moves(&self, scope: Scope<I::Set>, sink: &mut impl Sink) {
        let Some(king) = self.king(self.side) else { return };
        let (ours, theirs) = (self.board.side(self.side).narrow(), self.board.side(!self.side).narrow());
        let (occupied, is_all) = (ours | theirs, scope.wanted == Wanted::All);
        let officers = self.officers_by_move();
        let masks = self.masks(king, officers);
        let Masks { evasions, straight_pins, diagonal_pins } = masks;
        let allowed = !ours & !self.kings().narrow();
        let open = if is_all { allowed } else { allowed & theirs };
        let (movers, targets) = (ours & scope.from.narrow(), open & evasions);

        self.orthodox_pawn_moves(movers & self.narrow(PAWN), allowed & evasions, &masks, is_all, sink);
        for from in movers & officers.knights & !(straight_pins | diagonal_pins) {
            sink.spread(Action::step(from), lookup::knight(from) & targets);
        }
        let within = |pins: Narrow, from| if pins.contains(from) { pins } else { Narrow::FULL };
        for from in movers & officers.bishops & !straight_pins {
            sink.spread(Action::step(from), lookup::bishop(from, occupied) & targets & within(diagonal_pins, from));
        }
        for from in movers & officers.rooks & !diagonal_pins {
            sink.spread(Action::step(from), lookup::rook(from, occupied) & targets & within(straight_pins, from));
        }
        if movers.contains(king) {
            let may_castle = is_all && evasions == Narrow::FULL;
            self.orthodox_king_moves(king, lookup::king(king) & open, may_castle, officers, sink);
        }
        self.en_passant_captures(scope.from, sink);
        if is_all && I::CHESSMEN && self.has_hands() && scope.drops {
            self.drops(SquareSet::widen(targets & !theirs), sink);
        }
    }

    /// The same in a game without check, where nothing holds a piece back.
    #[inline(always)]
    pub(super) fn unchecked_moves(&self, scope: Scope<I::Set>, sink: &mut impl Sink) {
        let ours = self.board.side(self.side).narrow();
        let theirs = self.board.side(!self.side).narrow();
        let is_all = scope.wanted == Wanted::All;
        let movers = ours & scope.from.narrow();
        let targets = if is_all { !ours } else { theirs };
        let masks = Masks { evasions: Narrow::FULL, straight_pins: Narrow::EMPTY, diagonal_pins: Narrow::EMPTY };

        self.orthodox_pawn_moves(movers & self.narrow(PAWN), !ours, &masks, is_all, sink);
        for from in movers & self.narrow(KNIGHT) {
            sink.spread(Action::step(from), lookup::knight(from) & targets);
        }
        for from in movers & self.sliders(BISHOP) {
            sink.spread(Action::step(from), lookup::bishop(from, ours | theirs) & targets);
        }
        for from in movers & self.sliders(ROOK) {
            sink.spread(Action::step(from), lookup::rook(from, ours | theirs) & targets);
        }
        for from in movers & self.narrow(KING) {
            sink.spread(Action::step(from), lookup::king(from) & targets);
        }
        self.en_passant_captures(scope.from, sink);
        if is_all && self.castling.any() && movers.intersects(self.narrow(KING)) {
            self.castlings(sink);
        }
        if is_all && self.has_hands() && scope.drops {
            self.drops(self.vacant(), sink);
        }
    }

    #[inline(always)]
    fn narrow(&self, kind: Kind) -> Narrow {
        self.board.all(kind).narrow()
    }

    /// The pieces of both colours that slide as this kind does.
    #[inline(always)]
    fn sliders(&self, kind: Kind) -> Narrow {
        self.narrow(kind) | self.narrow(QUEEN)
    }

    #[inline(always)]
    fn officers_by_move(&self) -> Officers {
        let any_of = |kinds| self.board.any_of(kinds).narrow();
        match self.variant.compounds.filter(|_| !I::CHESSMEN) {
            Some(Compounds { knights, bishops, rooks }) => {
                Officers { knights: any_of(knights), bishops: any_of(bishops), rooks: any_of(rooks) }
            }
            None => Officers { knights: self.narrow(KNIGHT), bishops: self.sliders(BISHOP), rooks: self.sliders(ROOK) },
        }
    }

    #[inline(always)]
    fn masks(&self, king: Square, officers: Officers) -> Masks {
        let (ours, theirs) = (self.board.side(self.side).narrow(), self.board.side(!self.side).narrow());
        let pawn_checks = self.grid().diagonally_ahead(self.side, Narrow::of(king)) & self.narrow(PAWN);
        let leapers = theirs & (pawn_checks | lookup::knight(king) & officers.knights);
        let mut evasions = leapers.into_iter().fold(Narrow::FULL, |evasions, checker| evasions & Narrow::of(checker));
        let mut pins_by = |snipers: Narrow| {
            let mut pins = Narrow::EMPTY;
            for sniper in snipers & theirs {
                let between = lookup::between(king, sniper);
                match (between & ours).count() {
                    0 => evasions &= between | Narrow::of(sniper),
                    1 => pins |= between | Narrow::of(sniper),
                    _ => {}
                }
            }
            pins
        };
        let straight_pins = pins_by(lookup::rook(king, theirs) & officers.rooks);
        let diagonal_pins = pins_by(lookup::bishop(king, theirs) & officers.bishops);
        Masks { evasions, straight_pins, diagonal_pins }
    }

    /// All pawns move at once, by shifting their bitboard.
    #[inline(always)]
    fn orthodox_pawn_moves(&self, pawns: Narrow, targets: Narrow, masks: &Masks, is_all: bool, sink: &mut impl Sink) {
        // No pawn stands on its last rank, so nothing wraps round, and one instruction serves both colours.
        let shift = |set: Narrow, step: i32| Bitboard([set.0[0].rotate_left(step as u32 % 64)]);
        let along = |pawns: Narrow, pins: Narrow, step| shift(pawns & !pins, step) | shift(pawns & pins, step) & pins;
        let (forward, vacant) = (8 * self.side.sign(), self.vacant().narrow());
        let (takers, victims) = (pawns & !masks.straight_pins, targets & !vacant);
        let steps = along(pawns & !masks.diagonal_pins, masks.straight_pins, forward) & vacant;
        let lefts = along(takers & !self.grid().file_set::<Narrow>(0), masks.diagonal_pins, forward - 1) & victims;
        let rights = along(takers & !self.grid().file_set::<Narrow>(7), masks.diagonal_pins, forward + 1) & victims;
        let (last_rank, step) = (self.grid().last_rank::<Narrow>(self.side), Action::of(Form::Step));

        sink.parallel(step, lefts & !last_rank, forward - 1);
        sink.parallel(step, rights & !last_rank, forward + 1);
        if is_all {
            let doubles = shift(steps & THIRD_RANKS[self.side], forward) & vacant;
            sink.parallel(step, steps & targets & !last_rank, forward);
            sink.parallel(Action::of(Form::DoubleStep), doubles & targets, 2 * forward);
        }
        if last_rank.intersects(steps | lefts | rights) {
            for &kind in self.promotions(self.side, is_all) {
                for (arrivals, step) in [(lefts, forward - 1), (steps & targets, forward), (rights, forward + 1)] {
                    sink.parallel(Action::promotion(kind), arrivals & last_rank, step);
                }
            }
        }
    }

    #[inline(always)]
    fn orthodox_king_moves(
        &self,
        king: Square,
        steps: Narrow,
        may_castle: bool,
        officers: Officers,
        sink: &mut impl Sink,
    ) {
        let rooks = if may_castle { self.castling_rooks(king) } else { SquareSet::EMPTY };
        if steps.is_empty() && rooks.is_empty() {
            return;
        }
        // A king that stays put while it castles is still screened by the rook, so each castling has its own map.
        let occupied = self.board.occupied().narrow().without(king);
        let danger = self.attack_map(!self.side, occupied, officers);
        sink.spread(Action::step(king), steps & !danger);
        for rook in rooks {
            let (king_to, _) = self.castled(king, rook);
            let danger = if self.chess960 { self.attack_map_apart(!self.side, occupied.without(rook)) } else { danger };
            if !danger.intersects(lookup::between(king, king_to) | Narrow::of(king_to)) {
                sink.one(Action::of(Form::Castle).starting(king).ending(rook));
            }
        }
    }

    #[inline(never)]
    fn attack_map_apart(&self, by: Colour, occupied: Narrow) -> Narrow {
        self.attack_map(by, occupied, self.officers_by_move())
    }

    #[inline(always)]
    fn attack_map(&self, by: Colour, occupied: Narrow, officers: Officers) -> Narrow {
        let side = self.board.side(by).narrow();
        let mut map = self.grid().diagonally_ahead(by, self.board.pieces(by, PAWN)).narrow();
        map |= lookup::knights(side & officers.knights);
        map |= self.king(by).map_or(Narrow::EMPTY, lookup::king);
        for from in side & officers.bishops {
            map |= lookup::bishop(from, occupied);
        }
        for from in side & officers.rooks {
            map |= lookup::rook(from, occupied);
        }
        map
    }
}
