//! Gating: a piece from the hand enters on the square that another leaves for the first time.

use super::Gates;
use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{Action, Counter, Form, Sink, Stakes, Wanted};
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

impl<I: Instance> ExtraMoves<I> for Gating {
    /// The piece that enters shields no king, so the move must be legal without it.
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let gates = self.gates.squares(position, position.side);
        if wanted == Wanted::All && gates.any() {
            let is_gated = |plain: &Action| plain.tag() == 0 && plain.has_origin() && gates.contains(plain.from());
            let moves: Vec<Action> = list.iter().copied().filter(is_gated).collect();
            self.add_to(position, gates, &moves, list);
        }
    }

    fn count(&self, position: &Position<I>, _: u64) -> u64 {
        let gates = self.gates.squares(position, position.side);
        let promoters = position.board.any_of(position.rules().promotion.all_promoters());
        let is_simple = !gates.intersects(promoters) && !position.variant.turning.exists();
        if gates.is_empty() {
            0
        } else if is_simple
            && !position.has_way_to_castle()
            && Gating::entrances(position, gates).all(|(_, open)| open == gates)
        {
            Gating::entrances(position, gates).count() as u64
                * position.count_board_moves(Scope::of(Wanted::All).starting(gates))
        } else {
            let mut counter = Counter(0);
            self.add_to(
                position,
                gates,
                &position.board_move_list(Scope::of(Wanted::All).starting(gates)),
                &mut counter,
            );
            counter.0
        }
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

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        position.board_move_stakes(bare(action))
    }
}
