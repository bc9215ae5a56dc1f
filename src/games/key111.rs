//! Key 111, by Vadrya Pokshtya: on 6×6, pieces move only to capture, anything may take either colour, and no move loses.

use std::sync::LazyLock;

use crate::board::{Army, Colour, Grid, KING, Kind, Movement, Narrow, PAWN, Piece, Shape, Square, SquareSet};
use crate::game::{Action, Feature, Game, Habits, Outcome, Stakes, Tally};
use crate::rules::{Attempt, DoubleStep, King, Position, Rules};

type Small = Grid<6, 6, 6>;

static ARMY: LazyLock<Army<Small>> = LazyLock::new(|| {
    Army::chessmen_with(|kind, betza| Movement::of(&if kind == PAWN { betza.into() } else { format!("c{betza}") }))
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key111;

impl Rules for Key111 {
    type Shape = Small;
    const START: &str = "rnqkbr/pppppp/6/6/PPPPPP/RNQKBR w - - 0 1";
    const KING: King = King::Ordinary;
    const ORTHODOX: bool = false;
    const CASTLING: bool = false;
    const DOUBLE_STEP: DoubleStep = DoubleStep::Never;
    const EN_PASSANT: bool = false;
    const HABITS: Habits = Habits::NONE;
    const HAS_MATERIAL: bool = false;

    fn army(&self) -> &'static Army<Small> {
        &ARMY
    }

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        position.usual_targets(piece, from, position.board.occupied())
    }

    fn promotions(&self) -> &'static [Kind] {
        &[KING]
    }

    fn promoted(pawn: Colour, kind: Kind) -> Piece {
        kind.of(!pawn)
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        Outcome::win(!position.side, "no-move")
    }

    fn draw(_: &Position<Self>) -> Option<Outcome> {
        None
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let is_officer = position.board.piece_at(attempt.from?)?.kind != PAWN;
        (is_officer && position.board.vacant().contains(attempt.to?))
            .then(|| "only pawns move without capturing".into())
    }

    fn stakes(_: &Position<Self>, _: Action) -> Stakes {
        Stakes::default()
    }

    /// The game is a race to keep moves in reserve: the pawns' free steps, and pieces with something to take.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let (mut pawns, mut steps) = (position.board.pieces(side, PAWN), 0);
            while pawns.any() {
                pawns = Small::ahead(side, pawns) & position.board.vacant();
                steps += pawns.count();
            }
            let officers = (position.board.side(side) & !position.board.all(PAWN)).count();

            let reserve = 30 * steps + 40 * position.board.pieces(side, PAWN).count() + 120 * officers;
            tally.add(
                side,
                Feature::Goal(0),
                reserve as i32 + 15 * position.for_side(side).count_actions().min(12) as i32,
            );
        }
    }
}
