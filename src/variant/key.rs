//! What a key is. The parser, the reference and the rules pages all read these same tables.

use std::sync::LazyLock;

use super::{keys, pieces};
use crate::{advice, mechanics};

/// The sort of value that a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Flag,
    Number(u32, u32),
    OneOf(&'static [&'static str]),
    /// A piece's letter, and perhaps its moves.
    Piece,
    Kinds,
    Squares,
    /// A file of the board, by letter or number.
    File,
    /// Text of a form that is described here.
    Form(&'static str),
    /// The same, as a list with commas. The lists of combined games add up.
    List(&'static str),
    /// No key, but a word in the value of `turn`.
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    pub default: &'static str,
    /// What it says when it is not at its default. `{}` stands for the value.
    pub sentence: &'static str,
    /// It says something about a game other than its rules, and is not inherited.
    pub is_label: bool,
    /// A mechanic's key that the fast instances can follow.
    pub is_fast: bool,
}

impl Key {
    pub const fn new(name: &'static str, takes: Takes, default: &'static str, sentence: &'static str) -> Key {
        Key { name, takes, default, sentence, is_label: false, is_fast: false }
    }

    /// A rule that holds if the key is true.
    pub const fn when_true(name: &'static str, sentence: &'static str) -> Key {
        Key::new(name, Takes::Flag, "false", sentence)
    }

    pub const fn when_false(name: &'static str, sentence: &'static str) -> Key {
        Key::new(name, Takes::Flag, "true", sentence)
    }

    pub const fn step(word: &'static str, sentence: &'static str) -> Key {
        Key::new(word, Takes::Step, "", sentence)
    }

    pub const fn label(self) -> Key {
        Key { is_label: true, ..self }
    }

    pub const fn fast(self) -> Key {
        Key { is_fast: true, ..self }
    }

    /// Every key and step, in groups with a title each.
    pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Key])> {
        keys::GROUPS.iter().chain(mechanics::KEYS).copied()
    }

    /// Every key, in the order in which a game's text is written.
    pub fn all() -> &'static [&'static Key] {
        static ALL: LazyLock<Vec<&Key>> = LazyLock::new(|| {
            let mut all: Vec<&Key> = Key::groups().flat_map(|(_, keys)| keys).collect();
            all.retain(|key| key.takes != Takes::Step);
            let after_pieces = all.iter().position(|key| key.takes == Takes::Piece).unwrap_or(0);
            all.splice(after_pieces..after_pieces, pieces::keys());
            all
        });
        &ALL
    }

    pub fn steps() -> impl Iterator<Item = &'static Key> {
        Key::groups().flat_map(|(_, keys)| keys).filter(|key| key.takes == Takes::Step)
    }

    /// In any letter case.
    pub fn find(name: &str) -> Option<&'static Key> {
        Key::all().iter().copied().find(|key| key.name.eq_ignore_ascii_case(name))
    }

    pub fn nearest(name: &str) -> &'static str {
        Key::all().iter().map(|key| key.name).min_by_key(|known| advice::slips(known, name)).unwrap_or_default()
    }

    /// Its place in [`Key::all`].
    pub fn rank(&self) -> usize {
        Key::all().iter().take_while(|key| key.name != self.name).count()
    }

    /// A value in its one spelling, so that two that mean the same compare equal.
    pub fn normalise(&self, value: &str) -> String {
        let value = value
            .split(|sign: char| sign.is_whitespace() || sign.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ");
        match self.takes {
            Takes::Kinds | Takes::Squares if value.is_empty() => "-".into(),
            Takes::Flag | Takes::OneOf(_) | Takes::Kinds | Takes::Squares | Takes::File => value.to_lowercase(),
            _ => value,
        }
    }
}

impl Takes {
    /// Completes "it takes …".
    pub fn describe(self) -> String {
        match self {
            Takes::Flag => "true or false".into(),
            Takes::Number(least, most) => format!("a number from {least} to {most}"),
            Takes::OneOf(words) => format!("one of {}", words.join(", ")),
            Takes::Piece => "a letter, perhaps with Betza moves as in a:BN, or -".into(),
            Takes::Kinds => "letters of pieces, as in nbrq".into(),
            Takes::Squares => "squares, as in d4 e4 *8 a*".into(),
            Takes::File => "a file, as in g or 7".into(),
            Takes::Form(form) | Takes::List(form) => form.into(),
            Takes::Step => "a word in turn".into(),
        }
    }
}
