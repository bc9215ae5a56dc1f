//! What one line of a file of self-play holds: a game, or the leaves of a search.

use std::fmt;

use crate::engine::Prospect;

/// A proven win, as a score.
pub const MATE_SCORE: i32 = 30_000;

pub enum Played {
    Game(SelfPlayGame),
    Leaves(Vec<Leaf>),
}

impl Played {
    pub fn read_game(text: &str) -> Option<Played> {
        let [result, fen, words] = text.split('|').collect::<Vec<_>>()[..] else { return None };
        let result = result.parse().ok().filter(|share| [0.0, 0.5, 1.0].contains(share))?;
        words.split_whitespace().try_for_each(|word| read_word(word).map(drop))?;
        Some(Played::Game(SelfPlayGame { result, fen: (!fen.is_empty()).then(|| fen.into()), words: words.into() }))
    }

    pub fn read_leaves(text: &str) -> Option<Played> {
        let read = |leaf: &str| {
            let [score, action, fen] = leaf.rsplitn(3, ';').collect::<Vec<_>>()[..] else { return None };
            Some(Leaf { fen: fen.into(), action: action.into(), score: score.parse().ok()? })
        };
        text.split_terminator('|').map(read).collect::<Option<_>>().map(Played::Leaves)
    }

    pub fn game(&self) -> Option<&SelfPlayGame> {
        if let Played::Game(game) = self { Some(game) } else { None }
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Played::Game(game) => game.fmt(f),
            Played::Leaves(leaves) => {
                leaves.iter().try_for_each(|Leaf { fen, action, score }| write!(f, "{fen};{action};{score}|"))
            }
        }
    }
}

/// A quiet position that a search evaluated, with the best action and the mover's score by a search of its own.
pub struct Leaf {
    pub fen: String,
    pub action: String,
    pub score: i32,
}

pub struct SelfPlayGame {
    /// White's share of the points.
    pub result: f32,
    pub fen: Option<String>,
    /// As they stand in the file, which takes a tenth of the room.
    words: String,
}

/// An action, with any score that its player saw, in centipawns.
type Scored<'a> = (&'a str, Option<i32>);

fn read_word(word: &str) -> Option<Scored<'_>> {
    match word.split_once(';') {
        Some((action, score)) => Some((action, Some(score.parse().ok()?))),
        None => Some((word, None)),
    }
}

pub fn as_score(prospect: Prospect) -> i32 {
    match prospect {
        Prospect::Centipawns(score) => score,
        Prospect::Mate(moves) => moves.signum() * MATE_SCORE,
    }
}

impl SelfPlayGame {
    pub fn new(result: f32, fen: Option<String>, actions: &[(String, Option<i32>)]) -> SelfPlayGame {
        let words =
            actions.iter().map(|(action, score)| score.map_or(action.clone(), |score| format!("{action};{score}")));
        SelfPlayGame { result, fen, words: words.collect::<Vec<_>>().join(" ") }
    }

    pub fn actions(&self) -> impl Iterator<Item = Scored<'_>> {
        self.words.split_whitespace().filter_map(read_word)
    }
}

impl fmt::Display for SelfPlayGame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}|{}|{}", self.result, self.fen.as_deref().unwrap_or_default(), self.words)
    }
}
