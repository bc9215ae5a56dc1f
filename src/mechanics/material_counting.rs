//! What would be a draw or a stalemate is decided by counting the pieces, or goes to one side by right.

use std::cmp::Ordering;

use super::Ending;
use crate::board::{Colour, Kinds, SquareSet};
use crate::game::Outcome;
use crate::position::{Instance, Position};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[
    Key::new(
        "materialCounting",
        Takes::OneOf(&["none", "janggi", "unweighted", "whitedrawodds", "blackdrawodds"]),
        "none",
        "What would be a draw goes to the side with more points (janggi), with more pieces (unweighted), or that has draw odds. Here: {}.",
    ),
    Key::when_true("adjudicateFullBoard", "The game ends when the board is full."),
    Key::when_true(
        "stalematePieceCount",
        "That result of having no move befalls the side with fewer pieces, and with as many it is a draw.",
    ),
];

/// By the pieces' keys. Black has one and a half more, for moving second.
const JANGGI_POINTS: [(&str, i32); 6] =
    [("rook", 13), ("janggiCannon", 7), ("horse", 5), ("janggiElephant", 3), ("wazir", 3), ("soldier", 2)];

/// The draws that stay draws.
const FINAL: [&str; 5] = ["count", "extinction", "all-captured", "dead-heat", "niol"];

/// A score for White: so much for each piece of some kinds, and a head start.
struct Score {
    points: Vec<(Kinds, i32)>,
    head_start: i32,
}

struct Counting {
    score: Option<Score>,
    ends_on_full_board: bool,
    counts_at_stalemate: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !KEYS.iter().any(|key| game.uses(key.name)) {
        return Ok(());
    }
    let score = |points: &[(Kinds, i32)], head_start| Some(Score { points: points.into(), head_start });
    let counting = game.keep(Counting {
        score: match game.value("materialCounting") {
            "janggi" => score(&JANGGI_POINTS.map(|(key, points)| (game.keyed(key), 2 * points)), -3),
            "unweighted" => score(&[(game.all_kinds(), 1)], 0),
            "whitedrawodds" => score(&[], 1),
            "blackdrawodds" => score(&[], -1),
            _ => None,
        },
        ends_on_full_board: game.flag("adjudicateFullBoard"),
        counts_at_stalemate: game.flag("stalematePieceCount"),
    });
    game.variant.endings.push(counting);
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

fn ahead(lead_of_white: i32) -> Option<Colour> {
    match lead_of_white.cmp(&0) {
        Ordering::Greater => Some(Colour::White),
        Ordering::Less => Some(Colour::Black),
        Ordering::Equal => None,
    }
}

fn lead<I: Instance>(position: &Position<I>, pieces: I::Set) -> i32 {
    Colour::BOTH.into_iter().map(|side| side.sign() * (pieces & position.board.side(side)).count() as i32).sum()
}

impl<I: Instance> Ending<I> for Counting {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        (self.ends_on_full_board && position.vacant().is_empty()).then_some(Outcome::draw("full-board"))
    }

    fn overrule(&self, position: &Position<I>, mut outcome: Outcome) -> Outcome {
        if self.counts_at_stalemate && ["stalemate", "no-move"].contains(&outcome.reason) {
            let behind = ahead(-lead(position, SquareSet::FULL));
            outcome = behind.map_or(Outcome::draw("stalemate"), |side| {
                position.variant.values.stalemate.for_side(side, "stalemate")
            });
        }
        let Some(score) = self.score.as_ref().filter(|_| outcome.winner.is_none() && !FINAL.contains(&outcome.reason))
        else {
            return outcome;
        };
        let points = score.points.iter().map(|&(kinds, points)| points * lead(position, position.board.any_of(kinds)));
        ahead(score.head_start + points.sum::<i32>()).map_or(outcome, |winner| Outcome::win(winner, outcome.reason))
    }
}
