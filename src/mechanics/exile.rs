//! A piece may leave the board from its last rank, and come back anywhere within a few turns.

use anyhow::{Context, Result, ensure};

use super::{ExtraMoves, Judge, Terms, Text, Tracker};
use crate::board::{Colour, Kind, SquareSet};
use crate::game::{Action, Feature, Form, Game, Scene, Sink, Stakes, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "returnWithin",
    Takes::Number(0, 8),
    "0",
    "Up to two pieces a side, no pawn or king, may be off the board, having left from their last rank as a move. Within {} turns each may return to an empty square or onto an enemy of its kind.",
)];

/// A kind that is away, and the turns that it has left. In the turn on which it leaves, it has one more than the game allows.
type Absentee = (Kind, u8);

struct Exile {
    turns: u8,
    tag: usize,
    /// For each side, the kind and turns of the older absentee and of the younger. No turns means none.
    away: [Cell<[u8; 4]>; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("returnWithin") || game.number("returnWithin") == 0 {
        return Ok(());
    }
    let exile =
        Exile { turns: game.number("returnWithin") as u8, tag: game.next_tag(), away: [game.cell(), game.cell()] };
    let exile = game.keep(exile);
    game.add_moves(exile);
    game.exclude(&[Aspect::Hands], "a return and a drop are written alike");
    game.exclude(&[Aspect::Fog], "where a piece may return is not seen");
    game.variant.trackers.push(exile);
    game.variant.texts.push(exile);
    game.variant.judges.push(exile);
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl Exile {
    /// The older first.
    #[inline]
    fn absentees<I: Instance>(&self, position: &Position<I>, side: Colour) -> impl Iterator<Item = Absentee> + use<I> {
        let [older, older_turns, younger, younger_turns] = position.get(self.away[side]);
        [(Kind(older), older_turns), (Kind(younger), younger_turns)].into_iter().filter(|&(_, turns)| turns > 0)
    }

    fn store<I: Instance>(&self, position: &mut Position<I>, side: Colour, absentees: impl Iterator<Item = Absentee>) {
        let mut bytes = [0; 4];
        for (slot, (kind, turns)) in bytes.chunks_mut(2).zip(absentees.filter(|&(_, turns)| turns > 0)) {
            slot.copy_from_slice(&[kind.0, turns]);
        }
        position.set(self.away[side], bytes);
    }

    fn has_room<I: Instance>(&self, position: &Position<I>, side: Colour) -> bool {
        self.absentees(position, side).count() < 2
    }

    fn may_leave<I: Instance>(position: &Position<I>, kind: Kind) -> bool {
        !position.is_pawn(kind) && !position.is_king(kind) && !position.rules().promotion.all_promoters().contains(kind)
    }

    fn add_returns<I: Instance>(&self, position: &Position<I>, kind: Kind, wanted: Wanted, list: &mut MoveList) {
        let back = Action::drop(kind).tagged(self.tag);
        let victims = position.board.pieces(!position.side, kind) & position.prey(kind.of(position.side));
        let mut empty = if wanted == Wanted::All { position.vacant() } else { SquareSet::EMPTY };
        if empty.any() && position.suspects() == SquareSet::FULL {
            empty = empty.retain(|to| position.is_safe(back.ending(to)));
        }
        list.spread(back, empty | victims.retain(|to| position.is_safe(back.ending(to))));
    }
}

impl<I: Instance> ExtraMoves<I> for Exile {
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let us = position.side;
        let mut last = None;
        for (kind, turns) in self.absentees(position, us) {
            if turns <= self.turns && last.replace(kind) != Some(kind) {
                self.add_returns(position, kind, wanted, list);
            }
        }
        if wanted == Wanted::All && self.has_room(position, us) {
            for from in position.board.side(us) & position.grid().last_rank(us) {
                let exit = Action::of(Form::Special).tagged(self.tag).starting(from).ending(from);
                if Self::may_leave(position, position.board.occupant(from).kind) && position.is_safe(exit) {
                    list.one(exit);
                }
            }
        }
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        let us = position.side;
        let away = self.absentees(position, us);
        position.count_move();
        if action.form() == Form::Special {
            let leaver = position.lift(action.from()).kind;
            self.store(position, us, away.chain([(leaver, self.turns + 1)]));
        } else {
            position.capture(action.to());
            position.board.put(action.kind().of(us), action.to());
            let mut returning = Some(action.kind());
            self.store(position, us, away.filter(|&(kind, _)| returning.take_if(|wanted| *wanted == kind).is_none()));
        }
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        match action.form() {
            Form::Special => format!("out:{}", position.grid().name(action.from())),
            _ => position.spell_board_move(action),
        }
    }

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        position.board_move_stakes(action)
    }
}

impl<I: Instance> Tracker<I> for Exile {
    fn after_turn(&self, position: &mut Position<I>) {
        let aged = self.absentees(position, position.side).map(|(kind, turns)| (kind, turns - 1));
        self.store(position, position.side, aged);
    }
}

impl<I: Instance> Text<I> for Exile {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        for entry in words.take_text("out").iter().flat_map(|text| text.split(',')) {
            let read = || {
                let (letter, turns) = entry.split_at_checked(1)?;
                let piece = position.variant.read_piece(letter.parse().ok()?).ok()?;
                let has_steps = position.variant.steps.len() > 1 || position.variant.turn.moves > 1;
                let turns =
                    turns.parse().ok().filter(|turns| (1..=self.turns + u8::from(has_steps)).contains(turns))?;
                Self::may_leave(position, piece.kind).then_some((piece, turns))
            };
            let (piece, turns) = read()
                .with_context(|| format!("'{entry}' in 'out=' must be an officer and its turns left, as in R3"))?;
            ensure!(
                self.has_room(position, piece.colour),
                "'{entry}' in 'out=' is one too many: a side has two at most"
            );
            let mut away: Vec<Absentee> = self.absentees(position, piece.colour).chain([(piece.kind, turns)]).collect();
            if away.first().is_some_and(|&(_, older)| older > turns) {
                away.reverse();
            }
            self.store(position, piece.colour, away.into_iter());
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let entry = |side, (kind, turns): Absentee| format!("{}{turns}", position.variant.letter(kind.of(side)));
        let entries = |side| self.absentees(position, side).map(move |absentee| entry(side, absentee));
        let text = Colour::BOTH.into_iter().flat_map(entries).collect::<Vec<_>>().join(",");
        words.add_flag("out", &text, !text.is_empty());
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        let (us, after) = (position.side, position.after(action));
        let name = |kind| position.variant.piece_type(kind).title();
        let due = self.absentees(position, us).filter(|&(_, turns)| turns == 1 && after.side != us);
        let lost = due.filter(|&(kind, _)| action.form() != Form::Drop || action.kind() != kind);
        let mut news: Vec<String> =
            lost.map(|(kind, _)| format!("{us}'s {} has not returned in time, and is lost", name(kind))).collect();
        if self.absentees(&after, us).any(|(_, turns)| turns >= self.turns) && action.form() == Form::Special {
            let leaver = name(position.board.occupant(action.from()).kind);
            news.push(format!("{us}'s {leaver} leaves the board, and must return within {} turns", self.turns));
        }
        Some(news.join(". ")).filter(|news| !news.is_empty())
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        for side in Colour::BOTH {
            for (kind, turns) in self.absentees(position, side) {
                let piece = position.variant.piece_type(kind);
                scene.away.push(side.case(piece.letter));
                scene.notes.push(format!(
                    "In the outlands: {side}'s {}, turns left to return: {}",
                    piece.title(),
                    turns.min(self.turns)
                ));
            }
        }
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let us = position.side;
        if attempt.text.starts_with("out:") {
            return Some(match self.has_room(position, us) {
                true => {
                    "only a piece on its last rank may leave, not the king, and not so that the king is in check".into()
                }
                false => format!("{us} has two pieces in the outlands already"),
            });
        }
        let (letter, _) = attempt.text.split_once('@')?;
        Some(
            match self
                .absentees(position, us)
                .any(|(kind, _)| letter.starts_with(position.variant.piece_type(kind).letter))
            {
                true => {
                    "a piece returns to an empty square or onto an enemy of its own kind, and must leave its king safe"
                        .into()
                }
                false => format!("{us} has no {letter} in the outlands"),
            },
        )
    }
}

impl<I: Instance> Judge<I> for Exile {
    /// A piece that is away threatens to take any enemy of its kind for nothing.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            for (kind, _) in self.absentees(position, side) {
                terms.push((side, Feature::InHand(kind), 1));
                terms.push((side, Feature::Threat, 2 * position.board.pieces(!side, kind).count() as i32));
            }
        }
    }
}
