//! The families of games whose players expect their own boards and pieces.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tradition {
    Western,
    Shogi,
    Xiangqi,
    Janggi,
    Makruk,
    /// Plain counters, all of one kind.
    Stones,
}

/// By the last word of a piece's name: its character for both sides, or White's and then Black's.
const SHOGI: &[(&str, &str)] = &[
    ("pawn", "歩"),
    ("lance", "香"),
    ("knight", "桂"),
    ("silver", "銀"),
    ("gold", "金"),
    ("bishop", "角"),
    ("rook", "飛"),
    ("horse", "馬"),
    ("dragon", "龍"),
    ("queen", "妃"),
    ("king", "玉王"),
    ("elephant", "象"),
    ("chick", "雛"),
    ("hen", "鶏"),
    ("giraffe", "麒"),
    ("lion", "獅"),
    ("swallow", "燕"),
    ("goose", "鴈"),
    ("falcon", "鷹"),
    ("eagle", "鵰"),
    ("crane", "鶴"),
    ("pheasant", "雉"),
    ("quail", "鶉"),
    ("phoenix", "鵬"),
];
/// A piece that has turned into a gold still shows what it was.
const GOLDS: &[(&str, &str)] = &[("pawn", "と"), ("lance", "杏"), ("knight", "圭"), ("silver", "全")];
const XIANGQI: &[(&str, &str)] = &[
    ("general", "帥將"),
    ("adviser", "仕士"),
    ("elephant", "相象"),
    ("horse", "傌馬"),
    ("chariot", "俥車"),
    ("cannon", "炮砲"),
    ("soldier", "兵卒"),
    ("banner", "旗"),
];
const JANGGI: &[(&str, &str)] = &[
    ("general", "楚漢"),
    ("adviser", "士"),
    ("elephant", "象"),
    ("horse", "馬"),
    ("chariot", "車"),
    ("cannon", "包"),
    ("soldier", "卒兵"),
];

fn look_up(table: &[(&str, &str)], name: &str) -> Option<[char; 2]> {
    let (_, glyphs) = table.iter().find(|(known, _)| name.rsplit(' ').next() == Some(known))?;
    Some([glyphs.chars().next()?, glyphs.chars().next_back()?])
}

impl Tradition {
    /// The characters on White's and Black's piece of this name.
    pub fn glyphs(self, name: &str) -> Option<[char; 2]> {
        match self {
            Tradition::Shogi => look_up(SHOGI, name),
            Tradition::Xiangqi => look_up(XIANGQI, name),
            Tradition::Janggi => look_up(JANGGI, name),
            _ => None,
        }
    }

    /// The character on the back of a piece, if that is not the usual one of what it turns into.
    pub fn turned_glyph(self, name: &str, becomes: &str) -> Option<char> {
        look_up(GOLDS, name).filter(|_| self == Tradition::Shogi && becomes == "gold").map(|[glyph, _]| glyph)
    }
}
