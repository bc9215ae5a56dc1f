//! Gating: a piece from the hand enters on the square that another leaves for the first time.

use super::Gates;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{Action, Counter, Form, Sink, Wanted};
use crate::mechanics::ExtraMoves;
use crate::position::{Instance, MoveList, Position, Scope};
use crate::variant::{Aspect, Builder};

/// In an action's detail, above the kind: the piece enters on the square of the rook that castles.
const AT_ROOK: usize = 1 << 6;

struct Gating {
    gates: Gates,
    tag: usize,
}

pub(super) fn install<I: Instance>(game: &mut Builder<I>, gates: Gates) {
    if game.uses("seirawanGating") {
        let gating = game.keep(Gating { gates, tag: game.next_tag() });
        game.add_moves(gating);
        game.exclude(&[Aspect::Fog], "a view does not show what has left the hand");
    }
}

fn bare(action: Action) -> Action {
    Action::of(action.form()).starting(action.from()).ending(action.to())
}

fn gate(action: Action) -> Square {
    if action.detail() & AT_ROOK == 0 { action.from() } else { action.to() }
}

impl Gating {
    /// Each kind in the mover's hand, with the gates that it may enter by.
    fn entrances<I: Instance>(position: &Position<I>, gates: I::Set) -> impl Iterator<Item = (Kind, I::Set)> {
        let held = position.roles().kinds().filter(|kind| position.in_hand(kind.of(position.side)) > 0);
        held.map(move |kind| (kind, position.drop_squares(kind.of(position.side), gates)))
    }

    fn add_to<I: Instance>(&self, position: &Position<I>, gates: I::Set, moves: &[Action], sink: &mut impl Sink) {
        for (kind, gates) in Gating::entrances(position, gates) {
            for &plain in moves.iter().filter(|plain| !plain.promotes()) {
                let is_castling = plain.form() == Form::Castle;
                let is_open = |gate: Square| {
                    let is_filled = || <[Square; 2]>::from(position.castled(plain.from(), plain.to())).contains(&gate);
                    gates.contains(gate) && !(is_castling && is_filled())
                };
                let gated = |detail| Action(plain.0 | Action::new(Form::Step, detail).0).tagged(self.tag);
                if is_open(plain.from()) {
                    sink.one(gated(kind.index()));
                }
                if is_castling && is_open(plain.to()) {
                    sink.one(gated(kind.index() | AT_ROOK));
                }
            }
        }
    }
}

/// Counts each move from a gate once more for every kind that may enter.
struct GatedCounter<'a, I: Instance> {
    gating: &'a Gating,
    position: &'a Position<I>,
    gates: I::Set,
    entrants: u64,
    total: Counter,
}

impl<I: Instance> Sink for GatedCounter<'_, I> {
    #[inline(never)]
    fn one(&mut self, action: Action) {
        self.total.one(action);
        if action.has_origin() && self.gates.contains(action.from()) {
            self.gating.add_to(self.position, self.gates, &[action], &mut self.total);
        }
    }

    #[inline(always)]
    fn spread(&mut self, action: Action, targets: impl SquareSet) {
        let gates = action.has_origin() && !action.promotes() && self.gates.contains(action.from());
        self.total.0 += u64::from(targets.count()) * (1 + u64::from(gates) * self.entrants);
    }

    /// Only pawns move so, and none stands on a gate.
    #[inline(always)]
    fn parallel(&mut self, action: Action, targets: impl SquareSet, _: i32) {
        self.total.spread(action, targets);
    }
}

impl<I: Instance> ExtraMoves<I> for Gating {
    /// The piece that enters shields no king, so the move must be legal without it.
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let gates = self.gates.squares(position, position.side);
        if wanted == Wanted::All && gates.any() {
            let is_gated = |plain: &Action| plain.tag() == 0 && plain.has_origin() && gates.contains(plain.from());
            let mut moves = Vec::with_capacity(list.len());
            moves.extend(list.iter().copied().filter(is_gated));
            self.add_to(position, gates, &moves, list);
        }
    }

    fn count(&self, position: &Position<I>, _: u64) -> u64 {
        let gates = self.gates.squares(position, position.side);
        let mut counter = Counter(0);
        if gates.any() {
            self.add_to(
                position,
                gates,
                &position.board_move_list(Scope::of(Wanted::All).starting(gates)),
                &mut counter,
            );
        }
        counter.0
    }

    fn count_with_board_moves(&self, position: &Position<I>) -> Option<u64> {
        let gates = self.gates.squares(position, position.side);
        if I::CHESSMEN || gates.is_empty() || gates.intersects(position.pawns(position.side)) {
            return None;
        }
        let mut entrants = 0;
        for (_, open) in Gating::entrances(position, gates) {
            entrants += (open == gates).then_some(1)?;
        }
        let mut counter = GatedCounter { gating: self, position, gates, entrants, total: Counter(0) };
        position.board_moves(Scope::of(Wanted::All), &mut counter);
        Some(counter.total.0)
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        let piece = action.kind().of(position.side);
        position.make_board_move(bare(action));
        *position.in_hand_mut(piece) -= 1;
        position.board.put(piece, gate(action));
    }

    /// A castling that gates on the rook's square is written from there.
    fn spell(&self, position: &Position<I>, action: Action) -> String {
        let squares = match gate(action) == action.from() {
            true => position.spell_board_move(bare(action)),
            false => position.grid().names(&[action.to(), action.from()]),
        };
        format!("{squares}{}", position.variant.letter(action.kind().of(Colour::Black)))
    }

    fn victims(&self, position: &Position<I>, action: Action) -> I::Set {
        position.victims(bare(action))
    }

    fn has_plain_stakes(&self) -> bool {
        true
    }
}
