//! What a key is. The parser, the reference and the rules pages all read these same tables.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{keys, pieces, zones};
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
    /// Pairs such as `p:g`, with spaces between. A section's pairs are laid over those that it inherits.
    Map(&'static str),
    /// No key, but a word in the value of `turn`.
    Step,
}

/// The fastest instance that can follow a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    Fide,
    Chessmen,
    General,
}

const SIDES: [&str; 2] = ["White", "Black"];

/// Names that Fairy-Stockfish has given up, but still reads.
pub const FORMER_NAMES: [(&str, &str); 5] = [
    ("whiteFlag", "flagRegionWhite"),
    ("blackFlag", "flagRegionBlack"),
    ("whiteDropRegion", "dropRegionWhite"),
    ("blackDropRegion", "dropRegionBlack"),
    ("castlingRookPiece", "castlingRookPieces"),
];

/// Keys that set others too, besides their own for each side.
const SHORTHANDS: [(&str, &str); 6] = [
    ("pawnTypes", "promotionPawnTypes"),
    ("pawnTypes", "enPassantTypes"),
    ("pawnTypes", "nMoveRuleTypes"),
    ("promotionRank", "promotionRegion"),
    ("doubleStepRank", "doubleStepRegion"),
    ("doubleStepRankMin", "doubleStepRegion"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: &'static str,
    pub takes: Takes,
    pub default: &'static str,
    /// What it says when it is not at its default. `{}` stands for the value.
    pub sentence: &'static str,
    /// It says something about a game other than its rules, and is not inherited.
    pub is_label: bool,
    /// With `White` or `Black` after its name, it speaks of one side.
    pub is_sided: bool,
    pub needs: Needs,
}

impl Key {
    pub const fn new(name: &'static str, takes: Takes, default: &'static str, sentence: &'static str) -> Key {
        Key { name, takes, default, sentence, is_label: false, is_sided: false, needs: Needs::Chessmen }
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
        Key { needs: Needs::Fide, ..self }
    }

    pub const fn general(self) -> Key {
        Key { needs: Needs::General, ..self }
    }

    pub const fn sided(self) -> Key {
        Key { is_sided: true, ..self }
    }

    /// Itself, and then its form for each side. These have no default, since they fall back on the key for both.
    fn with_sides(self) -> impl Iterator<Item = Key> {
        let for_side = move |side| Key {
            name: format!("{}{side}", self.name).leak(),
            default: "",
            sentence: format!("For {side} only: {}", self.sentence).leak(),
            is_sided: false,
            ..self
        };
        [self].into_iter().chain(SIDES.into_iter().filter(move |_| self.is_sided).map(for_side))
    }

    /// Whether setting this key in a section sets aside the other, if that is inherited.
    pub fn overrides(&self, other: &Key) -> bool {
        let stem = SIDES.iter().find_map(|side| other.name.strip_suffix(side)).unwrap_or(other.name);
        [other.name, stem].contains(&self.name) || SHORTHANDS.contains(&(self.name, stem))
    }

    /// Every key and step, in groups with a title each.
    pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Key])> {
        keys::GROUPS.iter().chain(mechanics::KEYS).copied()
    }

    /// Every key, in the order in which a game's text is written.
    pub fn all() -> &'static [Key] {
        static ALL: LazyLock<Vec<Key>> = LazyLock::new(|| {
            // What these say is in the rules themselves, by which the instance is chosen too.
            let of_rules = keys::GROUPS.iter().flat_map(|(_, keys)| *keys);
            let of_rules = of_rules.map(|&key| if key.needs == Needs::Chessmen { key.fast() } else { key });
            let of_mechanics = mechanics::KEYS.iter().flat_map(|(_, keys)| *keys).copied();
            let mut all: Vec<Key> = of_rules.chain(of_mechanics).flat_map(Key::with_sides).collect();
            all.retain(|key| key.takes != Takes::Step);
            let after_pieces = all.iter().position(|key| key.takes == Takes::Piece).unwrap_or(0);
            all.splice(after_pieces..after_pieces, pieces::keys());
            all.extend(zones::keys());
            all
        });
        &ALL
    }

    pub fn steps() -> impl Iterator<Item = &'static Key> {
        Key::groups().flat_map(|(_, keys)| keys).filter(|key| key.takes == Takes::Step)
    }

    /// In any letter case.
    pub fn find(name: &str) -> Option<&'static Key> {
        static BY_NAME: LazyLock<HashMap<String, &Key>> = LazyLock::new(|| {
            let mut keys: HashMap<_, _> = Key::all().iter().map(|key| (key.name.to_lowercase(), key)).collect();
            keys.extend(FORMER_NAMES.map(|(former, name)| (former.to_lowercase(), keys[&name.to_lowercase()])));
            keys
        });
        BY_NAME.get(&name.to_lowercase()).copied()
    }

    pub fn nearest(name: &str) -> &'static str {
        Key::all().iter().map(|key| key.name).min_by_key(|known| advice::slips(known, name)).unwrap_or_default()
    }

    /// Orders keys as [`Key::all`] has them, for that is where they all lie.
    pub fn rank(&'static self) -> *const Key {
        self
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
            Takes::Flag | Takes::OneOf(_) | Takes::Kinds | Takes::Squares | Takes::File | Takes::Map(_) => {
                value.to_lowercase()
            }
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
            Takes::Form(form) | Takes::List(form) | Takes::Map(form) => form.into(),
            Takes::Step => "a word in turn".into(),
        }
    }
}
