//! A rule as a player reads it: in a sentence, and as a diagram.

use anyhow::Result;

use super::rule::Rule;
use crate::board::{Colour, Grid, Narrow, SquareSet};
use crate::variant::CHESSMEN;

const MOVES: [(&str, &str); 15] = [
    ("W", "one square straight"),
    ("F", "one square diagonally"),
    ("D", "by a leap of two squares straight"),
    ("A", "by a leap of two squares diagonally"),
    ("H", "by a leap of three squares straight"),
    ("G", "by a leap of three squares diagonally"),
    ("N", "like a knight"),
    ("C", "by a leap of three squares and one aside"),
    ("Z", "by a leap of three squares and two aside"),
    ("I", "by a leap of four squares and one aside"),
    ("K", "like a king"),
    ("R", "like a rook"),
    ("B", "like a bishop"),
    ("Q", "like a queen"),
    ("U", "by a leap to any square"),
];

/// The prefixes of a move that have words.
const MANNERS: [(char, &str); 5] = [
    ('f', ", forwards only"),
    ('b', ", backwards only"),
    ('s', ", sideways only"),
    ('m', ", but not capture so"),
    ('c', ", but only to capture"),
];

pub struct RuleWords {
    /// Of the kind that gains moves.
    pub letter: char,
    pub sentence: String,
    /// The added moves from the middle of an empty board, as a [`crate::game::Figure`] has them.
    pub steps: Vec<(i32, i32)>,
    pub captures: Vec<(i32, i32)>,
}

/// Describes a rule such as `N+B`, without declaring it.
pub fn describe_rule(text: &str) -> Result<RuleWords> {
    let rule = Rule::read(text)?;
    let anywhere = Rule::read(text.split('@').next().unwrap_or(text))?.movement;
    let middle = Grid::CHESS.square(3, 3);
    let leaps = |targets: Narrow| targets.into_iter().map(|to| Grid::CHESS.vector(middle, to)).collect();
    Ok(RuleWords {
        letter: CHESSMEN[rule.kind.index()].letter,
        sentence: rule.sentence(),
        steps: leaps(anywhere.steps(Colour::White, middle, Narrow::EMPTY)),
        captures: leaps(anywhere.attacks(Colour::White, middle, Narrow::EMPTY)),
    })
}

impl Rule {
    /// As in "knights may also move like a bishop".
    pub fn sentence(&self) -> String {
        let kind = CHESSMEN[self.kind.index()].name;
        let (sign, rest) = self.text[1..].split_at(1);
        if sign == "=" {
            return format!("{kind}s may promote from rank {rest} on");
        }
        let (moves, condition) = rest.split_once('@').unwrap_or((rest, ""));
        let origin = match condition {
            "" => String::new(),
            "dark" | "light" => format!(" on {condition} squares"),
            rank if rank.parse::<u8>().is_ok() => format!(" on their rank {rank}"),
            file => format!(" on the {file}-file"),
        };
        let how = single_move(moves).unwrap_or_else(|| format!("as {moves} in Betza's notation"));
        format!("{kind}s{origin} may also move {how}")
    }
}

/// None for several moves, and for one that only the notation can say.
fn single_move(betza: &str) -> Option<String> {
    let (prefix, atom) = betza.split_at(betza.bytes().take_while(u8::is_ascii_lowercase).count());
    let (_, name) = MOVES.iter().find(|(known, _)| *known == atom)?;
    // Two of a sort add up, and do not narrow each other.
    let is_plain = prefix.matches(['f', 'b', 's']).count() < 2 && prefix.matches(['m', 'c']).count() < 2;
    let manners: Vec<&str> =
        MANNERS.iter().filter(|(sign, _)| prefix.contains(*sign)).map(|&(_, words)| words).collect();
    (is_plain && manners.len() == prefix.len()).then(|| format!("{name}{}", manners.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_put_in_words() {
        for (text, sentence) in [
            ("N+B", "knights may also move like a bishop"),
            ("P+fcW", "pawns may also move one square straight, forwards only, but only to capture"),
            ("B+W@5", "bishops on their rank 5 may also move one square straight"),
            ("P=6", "pawns may promote from rank 6 on"),
            ("N+mR2", "knights may also move as mR2 in Betza's notation"),
            ("N+fbW", "knights may also move as fbW in Betza's notation"),
        ] {
            assert_eq!(describe_rule(text).unwrap().sentence, sentence);
        }
        let words = describe_rule("P+fcW@a").unwrap();
        assert_eq!((words.steps, words.captures), (vec![], vec![(0, 1)]));
    }
}
