//! Outlands, from the audience of Cheaters Chess: a piece may leave from its eighth rank, and come back anywhere.

use anyhow::{Context, Result, ensure};

use crate::board::{Colour, KING, Kind, Narrow, PAWN, Shape, SquareSet, Standard};
use crate::game::{Action, Feature, Form, Sink, Tally, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

const TURNS_TO_RETURN: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outlands {
    /// For each side, the kind of the piece that has one, two and three of that side's turns left to return in.
    away: [[Option<Kind>; TURNS_TO_RETURN as usize]; 2],
}

impl Outlands {
    /// A side's pieces in the outlands with their turns left, the older first.
    fn pieces(&self, side: Colour) -> impl Iterator<Item = (Kind, u8)> {
        self.away[side].into_iter().zip(1..).filter_map(|(kind, turns)| Some((kind?, turns)))
    }

    fn has_room(&self, side: Colour) -> bool {
        self.pieces(side).count() < 2
    }
}

fn returns(position: &Position<Outlands>, kind: Kind, wanted: Wanted, sink: &mut impl Sink) {
    let empty = if wanted == Wanted::All { position.board.vacant() } else { Narrow::EMPTY };
    let mut squares = empty | position.board.pieces(!position.side, kind);
    if position.is_checked(position.side) {
        squares = squares.retain(|to| position.is_safe(Action::drop(kind).ending(to)));
    }
    sink.spread(Action::drop(kind), squares);
}

impl Rules for Outlands {
    type Shape = Standard;

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        position.moves(Scope::of(wanted), sink);
        let (us, mut last) = (position.side, None);
        for (kind, _) in position.rules.pieces(us).filter(|&(kind, _)| last.replace(kind) != Some(kind)) {
            returns(position, kind, wanted, sink);
        }
        let leavers = position.board.side(us) & Standard::last_rank(us) & !position.board.all(KING);
        if leavers.any() && wanted == Wanted::All && position.rules.has_room(us) {
            let exits = leavers.into_iter().map(|from| Action::of(Form::Special).starting(from).ending(from));
            exits.filter(|&exit| position.is_safe(exit)).for_each(|exit| sink.one(exit));
        }
    }

    fn make(position: &mut Position<Self>, action: Action) {
        let (us, mut leaver) = (position.side, None);
        match action.form() {
            Form::Special => {
                position.count_move();
                leaver = Some(position.lift(action.from()).kind);
            }
            Form::Drop => {
                position.count_move();
                position.capture(action.to());
                position.board.put(action.kind().of(us), action.to());
                position.rules.away[us].iter_mut().find_map(|slot| slot.take_if(|&mut kind| kind == action.kind()));
            }
            _ => position.usual_make(action),
        }
        let [_lost, older, younger] = position.rules.away[us];
        position.rules.away[us] = [older, younger, leaver];
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        for entry in words.take_text("out").iter().flat_map(|text| text.split(',')) {
            let read = || {
                let (letter, turns) = entry.split_at_checked(1)?;
                let piece =
                    position.army().piece(letter.parse().ok()?).filter(|piece| ![PAWN, KING].contains(&piece.kind))?;
                Some((piece, ["1", "2", "3"].iter().position(|&known| known == turns)?))
            };
            let (piece, slot) = read()
                .with_context(|| format!("'{entry}' in 'out=' must be an officer and its turns left, as in R3"))?;
            let fits = position.rules.has_room(piece.colour)
                && position.rules.away[piece.colour][slot].replace(piece.kind).is_none();
            ensure!(fits, "'{entry}' in 'out=' is one too many: a side has two at most, which left on different turns");
        }
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        let entries = |side| {
            position
                .rules
                .pieces(side)
                .map(move |(kind, turns)| format!("{}{turns}", position.army().letter(kind.of(side))))
        };
        let text = Colour::BOTH.into_iter().flat_map(entries).collect::<Vec<_>>().join(",");
        words.add_flag("out", &text, !text.is_empty());
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if action.form() == Form::Special {
            format!("out:{}", Standard::name(action.from()))
        } else {
            position.usual_spelling(action)
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let us = position.side;
        if attempt.text.starts_with("out:") {
            return Some(match position.rules.has_room(us) {
                true => "only a piece on its eighth rank may leave, not the king, and not so that the king is in check"
                    .into(),
                false => format!("{us} has two pieces in the outlands already"),
            });
        }
        let (letter, _) = attempt.text.split_once('@')?;
        Some(match position.rules.pieces(us).any(|(kind, _)| letter.starts_with(position.army()[kind].letter)) {
            true => "a piece returns to an empty square or onto an enemy of its own kind, and must leave its king safe"
                .into(),
            false => format!("{us} has no {letter} in the outlands"),
        })
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let note = |side, (kind, turns): (Kind, u8)| {
            format!("In the outlands: {side}'s {}, turns left to return: {turns}", position.army()[kind].letter)
        };
        Colour::BOTH
            .into_iter()
            .flat_map(|side| position.rules.pieces(side).map(move |piece| note(side, piece)))
            .collect()
    }

    /// A piece in the outlands threatens to take any enemy of its kind for nothing.
    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            for (kind, _) in position.rules.pieces(side) {
                tally.add(side, Feature::InHand(kind), 1);
                tally.add(side, Feature::Threat, 2 * position.board.pieces(!side, kind).count() as i32);
            }
        }
    }
}
