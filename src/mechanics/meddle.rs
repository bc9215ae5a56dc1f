//! A turn is a move of your own, and then a move of an enemy piece.

use anyhow::{Result, ensure};

use super::{Filter, Step, Text, Tracker};
use crate::board::{Colour, Square, SquareSet};
use crate::game::{Action, Form, Game, Phase, Scene, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[Key::step(
    "meddle",
    "The mover also moves an enemy piece, if there is a move that is legal for its owner and leaves the mover's king safe. No move may take back one of the opponent's last turn.",
)];

/// The moves of one turn, by their squares alone.
type Trail = [Cell<Option<Action>>; 2];

struct Meddle {
    last_turn: Trail,
    this_turn: Trail,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("meddle") {
        return Ok(());
    }
    game.require_whole_turn(&["move", "meddle"])?;
    let meddle = Meddle { last_turn: [game.cell(), game.cell()], this_turn: [game.cell(), game.cell()] };
    let meddle = game.keep(meddle);
    game.add_step("meddle", meddle);
    game.add_filter(meddle);
    game.exclude(&[Aspect::Fog], "the opponent's pieces are not seen");
    game.variant.trackers.push(meddle);
    game.variant.texts.push(meddle);
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.params.forgo_exchanges_and_null_move(4);
    Ok(())
}

/// The position with the opponent to move, and en passant open against the move just made.
fn as_owner<I: Instance>(position: &Position<I>) -> Position<I> {
    let mut owner = *position;
    owner.side = !position.side;
    owner
}

/// Where a piece goes from and to. Castling is the king's move.
fn path<I: Instance>(position: &Position<I>, action: Action) -> Option<Action> {
    let to = if action.form() == Form::Castle { position.castled(action.from(), action.to()).0 } else { action.to() };
    (action.has_origin() && to != action.from()).then(|| Action::step(action.from()).ending(to))
}

fn write_trail<I: Instance>(position: &Position<I>, trail: Trail) -> String {
    let moves = trail.into_iter().filter_map(|cell| position.get(cell));
    moves.map(|action| position.spell_board_move(action)).collect::<Vec<_>>().join(",")
}

fn read_trail<I: Instance>(
    position: &mut Position<I>,
    words: &mut Words,
    key: &str,
    trail: &[Cell<Option<Action>>],
) -> Result<()> {
    let read_move = |text: &str| {
        let (from, rest) = position.grid().split_square(text)?;
        Some(Action::step(from).ending(position.grid().parse_square(rest).filter(|&to: &Square| to != from)?))
    };
    let read = |text: &str| {
        text.split(',').map(read_move).collect::<Option<Vec<_>>>().filter(|moves| moves.len() <= trail.len())
    };
    let moves = words.take(key, &format!("up to {} moves such as e2e4", trail.len()), read)?.unwrap_or_default();
    trail.iter().zip(moves).for_each(|(&cell, action)| position.set(cell, Some(action)));
    Ok(())
}

impl Meddle {
    fn enemy_moves<I: Instance>(position: &Position<I>, list: &mut MoveList) {
        let owner = as_owner(position);
        owner.legal_moves(Wanted::All, list);
        list.retain(|action| !owner.gives_check(action));
    }
}

impl<I: Instance> Filter<I> for Meddle {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        for last in self.last_turn.into_iter().filter_map(|cell| position.get(cell)) {
            let back = Action::step(last.to()).ending(last.from());
            list.retain(|action| action.from() != back.from() || path(position, action) != Some(back));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "no move may take back one of the opponent's last turn".into()
    }
}

impl<I: Instance> Tracker<I> for Meddle {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        let free = self.this_turn[usize::from(position.get(self.this_turn[0]).is_some())];
        position.set(free, path(before, action));
    }

    fn after_turn(&self, position: &mut Position<I>) {
        for (last, this) in self.last_turn.into_iter().zip(self.this_turn) {
            position.set(last, position.get(this));
            position.set(this, None);
        }
    }
}

impl<I: Instance> Step<I> for Meddle {
    fn is_due(&self, position: &Position<I>) -> bool {
        let owner = as_owner(position);
        owner.legal_move_list().into_iter().any(|action| !owner.gives_check(action))
    }

    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Moving
    }

    fn actions(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        if wanted == Wanted::All {
            Self::enemy_moves(position, list);
        }
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        *position = as_owner(position);
        position.play_move(action);
        position.side = !position.side;
        // A pawn that has just made a double step belongs to the side that moves next.
        position.en_passant = SquareSet::EMPTY;
        position.finish_step();
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        as_owner(position).spell_move(action)
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let owner = as_owner(position);
        let named = owner.moves_passing(0).into_iter().find(|&action| owner.spell_move(action) == attempt.text);
        Some(match named {
            Some(action) => owner
                .objection_of_filter(action)
                .unwrap_or_else(|| format!("{}'s king would be in check", position.side)),
            None => format!("{} must now make a legal move for {}", position.side, owner.side),
        })
    }

    /// The best thing to do with an enemy piece is to put it where it can be taken.
    fn promise(&self, position: &Position<I>, action: Action) -> Option<i32> {
        let worth = position.variant.worth(position.mover(action).kind);
        Some(if position.is_attacked(action.to(), position.side) { worth / 2 } else { 0 })
    }
}

impl<I: Instance> Text<I> for Meddle {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        read_trail(position, words, "last", &self.last_turn)?;
        if words.take_flag("due", "meddle")? {
            position.go_to_step(self);
            read_trail(position, words, "first", &self.this_turn[..1])?;
        }
        Ok(())
    }

    fn finish_reading(&self, position: &mut Position<I>, _: &mut Words) -> Result<()> {
        let is_over = position.goal().is_some();
        ensure!(
            !position.is_at_step(self) || is_over || self.is_due(position),
            "'due=meddle' needs a move that can be made for the opponent"
        );
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        for (key, trail) in [("last", self.last_turn), ("first", self.this_turn)] {
            let moves = write_trail(position, trail);
            words.add_flag(key, &moves, !moves.is_empty());
        }
        words.add_flag("due", "meddle", position.is_at_step(self));
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        let last = write_trail(position, self.last_turn);
        scene.notes.extend((!last.is_empty()).then(|| format!("Not to be taken back: {last}")));
        scene.notes.extend(
            position.is_at_step(self).then(|| format!("{} moves a piece of {}'s", position.side, !position.side)),
        );
    }
}
