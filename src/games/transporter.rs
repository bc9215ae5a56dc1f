//! Transporter, by Torben Osted: each side has a flat piece that steps like a king and can carry the piece on top of it.
//!
//! A transporter is on the board as a piece only while it is alone on its square.

use std::sync::LazyLock;

use anyhow::{Result, ensure};

use crate::board::{Army, CHESSMEN, Colour, Grid, KING, Kind, Narrow, PAWN, Piece, Shape, Square, SquareSet, lookup};
use crate::game::{Action, Feature, Form, Sink, Stakes, Tally, Visitor, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

type Seven = Grid<8, 8, 7>;

const TRANSPORTER: Kind = Kind(6);
/// Marks a move on which the transporter goes along. It lies above the kind of a promotion.
const BOTH: Action = Action::new(Form::Step, 1 << 8);

static ARMY: LazyLock<Army<Seven>> = LazyLock::new(|| Army::from_betza(CHESSMEN.into_iter().chain([('T', "K")])));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transporter {
    /// Where the transporters are, alone or not. Each has the colour of the piece that the board shows there.
    squares: Narrow,
}

fn is_carried(action: Action) -> bool {
    action.0 & BOTH.0 != 0
}

/// The squares on which a transporter lies beneath a piece.
fn covered(position: &Position<Transporter>) -> Narrow {
    position.rules.squares & !position.board.all(TRANSPORTER)
}

/// The kings of the sides that show no lone transporter.
fn covered_by_default(position: &Position<Transporter>) -> Narrow {
    position
        .board
        .all(KING)
        .retain(|king| position.board.pieces(position.board.occupant(king).colour, TRANSPORTER).is_empty())
}

/// The moves that the usual generator lacks: those of the transporter on `from`, and double steps onto it.
fn transporter_moves(position: &Position<Transporter>, from: Square, wanted: Wanted, sink: &mut impl Sink) {
    let (us, board, suspects) = (position.side, &position.board, position.suspects());
    let allowed = !board.pieces(!us, KING) & if wanted == Wanted::All { Narrow::FULL } else { board.side(!us) };
    let sink = &mut Visitor(|action: Action| {
        if !suspects.contains(action.from()) || position.is_safe(action) {
            sink.one(action);
        }
    });
    sink.spread(Action::of(Form::Special).starting(from), lookup::king(from) & allowed);
    let (upper, here, double_step) = (board.occupant(from), Narrow::of(from), 2 * Seven::forward(us));
    if upper.kind == TRANSPORTER {
        let arrivals = position.double_step_ends(us, position.ours(PAWN)) & here & allowed;
        return sink.parallel(Action::of(Form::DoubleStep), arrivals, double_step);
    }
    let sink = &mut Visitor(|action: Action| sink.one(Action(action.0 | BOTH.0)));
    let targets = Transporter::targets(position, upper, from) | lookup::king(from) & !board.side(us);
    position.hand_out(upper, from, targets & allowed, wanted, sink);
    let arrivals = position.double_step_ends(us, board.all(PAWN) & here) & board.vacant() & allowed;
    sink.parallel(Action::of(Form::DoubleStep), arrivals, double_step);
}

impl Rules for Transporter {
    type Shape = Seven;
    const ORTHODOX: bool = false;

    fn army(&self) -> &'static Army<Seven> {
        &ARMY
    }

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        let steps = ARMY[piece.kind].movement.steps(piece.colour, from, position.board.occupied());
        position.usual_targets(piece, from, position.board.side(!piece.colour)) | steps & position.ours(TRANSPORTER)
    }

    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        position.usual_attackers(target, by, occupied)
            | position.rules.squares & position.board.side(by) & lookup::king(target)
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves(Scope::of(wanted).starting(!position.board.all(TRANSPORTER)), sink);
        if let Some(from) = (position.rules.squares & position.board.side(position.side)).first() {
            transporter_moves(position, from, wanted, sink);
        }
    }

    fn make(position: &mut Position<Self>, action: Action) {
        let (us, to) = (position.side, action.to());
        // A refusal tries out a lone transporter's step in the plain spelling, to say what is wrong with it.
        let moves_alone = action.form() == Form::Special || position.ours(TRANSPORTER).contains(action.from());
        let mut ours = position.rules.squares & position.board.side(us);
        let theirs = position.rules.squares ^ ours;
        if let Some(alone) = position.ours(TRANSPORTER).first() {
            position.board.take(alone);
        }
        if !moves_alone {
            position.usual_make(action);
        } else {
            position.count_move();
            if position.board.side(!us).contains(to) {
                position.capture(to);
            }
        }
        if moves_alone || is_carried(action) {
            ours = Narrow::of(to);
        }
        position.rules.squares = ours | theirs & position.board.side(!us);
        if let Some(alone) = (ours & position.board.vacant()).first() {
            position.board.put(TRANSPORTER.of(us), alone);
        }
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let alone = position.board.all(TRANSPORTER);
        let under =
            words.take_squares::<Seven>("under", "squares that hold a piece", position.board.occupied() ^ alone)?;
        position.rules.squares = alone | under.unwrap_or(covered_by_default(position));
        for side in Colour::BOTH {
            ensure!(
                (position.rules.squares & position.board.side(side)).count() < 2,
                "{side} has more than one transporter"
            );
        }
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        if covered(position) != covered_by_default(position) {
            words.add_squares::<Seven>("under", covered(position));
        }
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        let prefix = if action.form() == Form::Special {
            "t:"
        } else if is_carried(action) {
            "both:"
        } else {
            ""
        };
        format!("{prefix}{}", position.usual_spelling(action))
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let (from, prefix) = (attempt.from?, attempt.text.split_once(':').map(|(prefix, _)| prefix));
        let is_ours = (position.rules.squares & position.board.side(position.side)).contains(from);
        Some(match (prefix, position.ours(TRANSPORTER).contains(from)) {
            (Some("t" | "both"), _) if !is_ours => {
                format!("{}'s transporter is not on {}", position.side, Seven::name(from))
            }
            (None | Some("both"), true) => "a transporter alone moves by t:, as in t:e1e2".into(),
            (Some("t"), _) => "a transporter steps like a king, and may not leave its king in check".into(),
            (Some("both"), _) => {
                "the pair moves as the upper piece or by a king's step, and may not leave its king in check".into()
            }
            _ => return None,
        })
    }

    fn mark(position: &Position<Self>, square: Square) -> Option<char> {
        covered(position).contains(square).then_some('_')
    }

    fn name(kind: Kind) -> Option<&'static str> {
        (kind == TRANSPORTER).then_some("transporter")
    }

    fn legend(&self) -> Vec<String> {
        vec!["A piece marked _ stands on its transporter".into()]
    }

    fn stakes(position: &Position<Self>, action: Action) -> Stakes {
        let (to, worth) = (action.to(), position.price(TRANSPORTER));
        let Stakes { gain, risk } = match action.form() {
            Form::Special => Stakes { gain: position.booty(to), risk: worth },
            _ => position.usual_stakes(action),
        };
        let takes_both = (covered(position) & position.board.side(!position.side)).contains(to);
        Stakes { gain: gain.max(0) + worth * i32::from(takes_both), risk: risk + worth * i32::from(is_carried(action)) }
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for square in covered(position) {
            let colour = position.board.occupant(square).colour;
            tally.add(colour, Feature::Piece(TRANSPORTER.of(colour), square), 1);
        }
    }
}
