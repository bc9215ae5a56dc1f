//! The parts that a mechanic can play. A variant has a short list of each, and most lists are empty.

use anyhow::Result;
use arrayvec::ArrayVec;

use crate::board::{Colour, Kinds, Piece, Square, SquareSet};
use crate::game::{Action, Feature, Outcome, Phase, Scene, Stakes, Wanted};
use crate::position::{Attempt, Instance, MoveList, Past, Position, Words};

/// A step of a turn other than the plain move: a throw, a payment, a declaration.
pub trait Step<I: Instance>: Sync {
    /// A step that is not due is skipped. The first of a script is always due.
    fn is_due(&self, _: &Position<I>) -> bool {
        true
    }

    fn phase(&self, position: &Position<I>) -> Phase;

    fn is_chance(&self, _: &Position<I>) -> bool {
        false
    }

    /// Who acts, unless chance does.
    fn actor(&self, position: &Position<I>) -> Colour {
        position.side
    }

    fn actions(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList);

    /// All its actions but any that are slow to list and seldom right. There is one if there is any at all.
    fn usual_actions(&self, position: &Position<I>, list: &mut MoveList) {
        self.actions(position, Wanted::All, list);
    }

    /// For a step that can be played in fog: the actions that are legal for some placing of the pieces.
    fn conceivable_actions(&self, _: &Position<I>) -> Vec<Action> {
        Vec::new()
    }

    /// How likely one of chance's actions is, relative to the others.
    fn weight(&self, _: &Position<I>, _: Action) -> u32 {
        1
    }

    /// Plays an action, and goes on with the turn.
    fn play(&self, position: &mut Position<I>, action: Action);

    fn spell(&self, position: &Position<I>, action: Action) -> String;

    /// Reads an input that is accepted although [`Step::actions`] does not list it.
    fn read_unlisted(&self, _: &Position<I>, _text: &str) -> Result<Option<Action>> {
        Ok(None)
    }

    /// Why an attempt is not what this step takes.
    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String>;

    /// See [`Searchable::promise`](crate::game::Searchable::promise). None for an action that is judged like any other.
    fn promise(&self, _: &Position<I>, _: Action) -> Option<i32> {
        None
    }
}

/// Changes where pieces go, attack or capture. Each method is handed what holds without it.
pub trait Reach<I: Instance>: Sync {
    /// Whether it changes nothing in this position.
    fn is_idle(&self, _: &Position<I>) -> bool {
        false
    }

    /// The kinds whose targets it may change in this position.
    fn moved_kinds(&self, position: &Position<I>) -> Kinds;

    fn targets(&self, _: &Position<I>, _: Piece, _from: Square, targets: I::Set) -> I::Set {
        targets
    }

    fn attackers(&self, _: &Position<I>, _target: Square, _by: Colour, _occupied: I::Set, attackers: I::Set) -> I::Set {
        attackers
    }

    fn king_blockers(&self, _: &Position<I>, _king: Square, _by: Colour, blockers: I::Set) -> I::Set {
        blockers
    }

    /// See [`Position::evasion_squares`].
    fn evasion_squares(&self, _: &Position<I>) -> I::Set {
        SquareSet::FULL
    }

    /// The square on which a move captures, if that is not where it ends.
    fn victim(&self, _: &Position<I>, _from: Square, _to: Square) -> Option<Square> {
        None
    }

    /// Where else a pawn may promote.
    fn promotion_zone(&self, _: &Position<I>, _: Colour) -> I::Set {
        SquareSet::EMPTY
    }
}

/// Adds moves. Those that carry the mechanic's tag come back to it to be made, spelt and judged.
pub trait ExtraMoves<I: Instance>: Sync {
    /// Each must leave the mover's king safe.
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList);

    /// How many it adds to so many others.
    fn count(&self, position: &Position<I>, _others: u64) -> u64 {
        MoveList::count(&mut |list| self.add(position, Wanted::All, list))
    }

    /// How many its own and the board's moves are together, if that is quicker to say than each.
    fn count_with_board_moves(&self, _: &Position<I>) -> Option<u64> {
        None
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        position.make_board_move(action);
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        position.spell_board_move(action)
    }

    /// The pieces that it captures.
    fn victims(&self, position: &Position<I>, action: Action) -> I::Set {
        position.board.side(!position.side) & SquareSet::of(action.to())
    }

    /// Whether its moves win and risk just what a board move of their form does, so that it need not be asked.
    fn has_plain_stakes(&self) -> bool {
        false
    }

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        if self.has_plain_stakes() {
            return position.board_move_stakes(action);
        }
        Stakes { gain: position.capture_values(self.victims(position, action)), risk: 0 }
    }
}

/// Narrows where a piece may be dropped.
pub trait DropRule<I: Instance>: Sync {
    fn squares(&self, position: &Position<I>, piece: Piece, squares: I::Set) -> I::Set;
}

/// Pieces other than the king that may not be left under attack.
pub trait PseudoRoyals<I: Instance>: Sync {
    fn in_check(&self, position: &Position<I>, colour: Colour) -> I::Set;

    /// Whether a move leaves the mover's safe.
    fn allow(&self, position: &Position<I>, action: Action) -> bool;
}

/// Takes moves away.
pub trait Filter<I: Instance>: Sync {
    /// Whether it takes none away in this position. Then it is not applied, and moves are counted without a list.
    fn is_idle(&self, _: &Position<I>) -> bool {
        false
    }

    fn apply(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList);

    /// How many moves it leaves where no other filter has work to do, if it can tell without a list.
    fn count_unlisted(&self, _: &Position<I>) -> Option<u64> {
        None
    }

    /// How many moves it leaves.
    fn count(&self, position: &Position<I>, list: &mut MoveList) -> u64 {
        self.apply(position, Wanted::All, list);
        list.len() as u64
    }

    /// Why it has taken this one.
    fn reason(&self, position: &Position<I>, action: Action) -> String;
}

/// Changes the board as a part of every move, so that it decides whether the move is legal.
pub trait Effect<I: Instance>: Sync {
    fn before(&self, _: &mut Position<I>) {}

    fn after(&self, before: &Position<I>, position: &mut Position<I>, action: Action);
}

/// Keeps a mechanic's state up with the moves that are really played.
pub trait Tracker<I: Instance>: Sync {
    fn after_move(&self, _before: &Position<I>, _: &mut Position<I>, _: Action) {}

    /// The side to move is still the one whose turn ends.
    fn after_turn(&self, _: &mut Position<I>) {}
}

pub trait Ending<I: Instance>: Sync {
    /// The result, if the game is over whether or not there are moves.
    fn outcome(&self, _: &Position<I>) -> Option<Outcome> {
        None
    }

    /// The result in place of one that the game would otherwise end with.
    fn overrule(&self, _: &Position<I>, outcome: Outcome) -> Outcome {
        outcome
    }

    /// The reason for a draw that a player may claim.
    fn draw(&self, _: &Position<I>) -> Option<&'static str> {
        None
    }

    /// The result of a repetition whose first occurrence was so many turns ago, if it is not the game's usual one.
    fn repetition(&self, _: Past<I>, _turns: usize) -> Option<Outcome> {
        None
    }

    /// Any other result that a player may claim because of how the game has gone. The search does not see it.
    fn claim(&self, _: Past<I>) -> Option<Outcome> {
        None
    }

    /// How many of the moves that the clock has counted do not count towards its limit.
    fn uncounted_moves(&self, _: Past<I>) -> u16 {
        0
    }
}

/// Features with their owners and amounts. There is room for those of all mechanics at once.
pub type Terms = ArrayVec<(Colour, Feature, i32), 48>;

/// Tells the evaluation and the search what a mechanic is worth.
pub trait Judge<I: Instance>: Sync {
    fn terms(&self, _: &Position<I>, _: &mut Terms) {}

    /// Whether [`Judge::stakes`] needs to be asked.
    fn changes_stakes(&self) -> bool {
        false
    }

    fn stakes(&self, _: &Position<I>, _: Action, stakes: Stakes) -> Stakes {
        stakes
    }
}

/// Shows a network what a side holds that is no piece, such as cards.
pub trait Inventory<I: Instance>: Sync {
    /// Up to eight amounts, as [`gauges`](crate::game::gauges).
    fn of(&self, position: &Position<I>, owner: Colour) -> u64;
}

/// A mechanic's state in words: for FENs, pictures and refusals.
pub trait Text<I: Instance>: Sync {
    /// Takes its own words out of a FEN whose board, side and clocks are read.
    fn read_words(&self, _: &mut Position<I>, _: &mut Words) -> Result<()> {
        Ok(())
    }

    /// The same, once the whole position is read and has legal moves to go by.
    fn finish_reading(&self, _: &mut Position<I>, _: &mut Words) -> Result<()> {
        Ok(())
    }

    fn write_words(&self, _: &Position<I>, _: &mut Words) {}

    /// Takes its own letters out of a FEN's field of castling rights, before the others are read.
    fn read_rights(&self, _: &mut Position<I>, _letters: &mut String) -> Result<()> {
        Ok(())
    }

    /// Adds to that field, after one side's castling rights.
    fn write_rights(&self, _: &Position<I>, _: Colour, _letters: &mut String) {}

    /// Adds to the picture that a viewer, or else a referee, gets.
    fn show(&self, _: &Position<I>, _viewer: Option<Colour>, _: &mut Scene) {}

    /// See [`Notation::disguise`](crate::game::Notation::disguise).
    fn disguise(&self, _: &Position<I>, _: Action, _viewer: Colour) -> Option<&'static str> {
        None
    }

    /// What a legal action does that its spelling does not say, as a sentence.
    fn narrate(&self, _: &Position<I>, _: Action) -> Option<String> {
        None
    }

    /// The mechanic's rule that forbids an attempt.
    fn objection(&self, _: &Position<I>, _: &Attempt) -> Option<String> {
        None
    }
}
