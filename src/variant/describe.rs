//! Puts games and keys into words: a game's rules page, its source, and the reference of all keys.

use std::fmt::Write;

use super::compile::Host;
use super::entry::{Entry, Setup};
use super::key::{FORMER_NAMES, Key, Takes};
use super::pieces::{CHESSMEN, CUSTOM_PIECES, FAIRY_PIECES, PieceType};
use super::read_rules::Outline;
use super::spec::Line;
use crate::game::{Searchable, Solved};

/// The keys that the page shows as a table or a start, or that are no rules for a player.
const SHOWN_APART: [&str; 5] = ["startFen", "pieceNames", "pieceSynonyms", "pieceValueMg", "pieceValueEg"];

/// How the actions are written that each of these keys brings.
const SPELLINGS: [(&str, &str); 10] = [
    ("promotionPieceTypes", "A pawn's promotion adds the new letter, as in `e7e8q`."),
    ("promotedPieceType", "Turning a piece over adds `+`, and a FEN shows such a piece as `+P`."),
    ("pieceDemotion", "Turning it back adds `-`."),
    ("pieceDrops", "A drop is written `P@e4`."),
    ("dropPromoted", "With its other side up, that is `+P@e4`."),
    (
        "seirawanGating",
        "A piece that enters adds its letter, as in `g1f3h`; on the rook's square in castling, `h1e1h`.",
    ),
    ("pass", "A pass is a move of the king, or else of the first piece, to its own square."),
    ("passOnStalemate", "A pass is a move of the king, or else of the first piece, to its own square."),
    (
        "wallingRule",
        "The wall follows after a comma, from the move's last square, as in `e2e4,e4d5`. A FEN shows it as `*`.",
    ),
    (
        "countingRule",
        "During a count, a FEN has its limit in place of the en passant square, and its progress in place of the clock.",
    ),
];

/// A page in Markdown, made from the keys in which a game differs from chess.
pub fn page(game: &Entry) -> String {
    let spec = &game.spec;
    let mut page = format!("# {}\n\n{}\n", game.name, plain(game.summary()));
    if let Some(inventor) = spec.changed("inventor") {
        write!(page, "\nInventor: {}.\n", plain(&inventor.value)).ok();
    }
    let Some(outline) = Outline::read(spec, [None; 2]).ok().filter(|_| !game.is_boardless()) else { return page };
    let pieces = &outline.reader.pieces;
    page += "\n## Rules\n\nAll is as in [chess](chess.md), but for this.\n\n";
    for line in spec.differences(&Entry::chess().spec) {
        if line.key.takes != Takes::Piece && !SHOWN_APART.contains(&line.key.name) {
            writeln!(page, "- {}", line.key.sentence.replace("{}", &in_words(&line, pieces))).ok();
        }
        for step in Key::steps().filter(|step| line.key.name == "turn" && outline.script.contains(&step.name)) {
            writeln!(page, "  - `{}`: {}", step.name, step.sentence).ok();
        }
    }
    if outline.rules.royalty == super::Royalty::None && spec.changed("royalty").is_none() {
        page += "- No piece is royal, so there is no check.\n";
    }
    page += "- The game starts as shown below.\n";
    page += "\n## Pieces\n\nThe moves are in [Betza's notation](../betza.md).\n\n| letter | piece | moves |\n|---|---|---|\n";
    for piece in pieces {
        let moves = if piece.betza.is_empty() { "none".into() } else { format!("`{}`", piece.betza) };
        writeln!(page, "| {} | {} | {moves} |", piece.letter, plain(piece.name.as_deref().unwrap_or_default())).ok();
    }
    write!(
        page,
        "\n## Start\n\n    {}\n\n## Notation\n\nA move is its two squares, as in `e2e4`.",
        game.open(&Setup::default(), StartFen)
    )
    .ok();
    let spellings = SPELLINGS.iter().filter(|(key, _)| spec.changed(key).is_some());
    spellings.fold(page, |page, (_, sentence)| page + " " + sentence) + "\n"
}

struct StartFen;

impl Host for StartFen {
    type Output = String;

    fn open<G: Searchable>(self, start: G) -> String {
        start.fen()
    }

    fn solved<G: Solved>(self, start: G) -> String {
        start.fen()
    }
}

/// A value as it reads in a sentence.
fn in_words(line: &Line, pieces: &[PieceType]) -> String {
    let name = |letter: char| {
        let piece = pieces.iter().find(|piece| piece.letter.eq_ignore_ascii_case(&letter));
        piece.map_or_else(|| letter.to_uppercase().to_string(), PieceType::title)
    };
    let squares = |word: &str| match (word.strip_prefix('*'), word.strip_suffix('*')) {
        (Some("" | "*"), _) => "every square".into(),
        (Some(rank), _) => format!("rank {rank}"),
        (_, Some(file)) => format!("the {file}-file"),
        _ => word.to_string(),
    };
    plain(&match (line.key.takes, line.value.as_str()) {
        (Takes::Kinds, "-") => "no piece".into(),
        (Takes::Kinds, "*") => "all pieces".into(),
        (Takes::Kinds, letters) if !letters.contains('*') => {
            letters.chars().filter(char::is_ascii_alphabetic).map(name).collect::<Vec<_>>().join(", ")
        }
        (Takes::Squares, "-") => "no square".into(),
        (Takes::Squares, words) => words.split(' ').map(squares).collect::<Vec<_>>().join(", "),
        (_, value) => return format!("`{}`", value.replace('`', "'")),
    })
}

/// A user's text, with nothing in it that Markdown would take for a link, a tag or a style.
fn plain(text: &str) -> String {
    text.chars()
        .flat_map(|letter| "\\`*_[]<>|#&".contains(letter).then_some('\\').into_iter().chain([letter]))
        .collect()
}

/// A section with what a game changes in chess. It leaves out the names that belong to the game itself.
pub fn source(game: &Entry) -> String {
    let chess = Entry::chess();
    let name = game.name.replace('+', "-");
    let is_root = game == chess || game.is_boardless() || game.name == chess.name;
    let mut text = if is_root { format!("[{name}]\n") } else { format!("[{name}:{}]\n", chess.name) };
    let labels = ["description", "inventor", "weights", "takesWeights", "boardless"];
    let labels = labels.into_iter().filter_map(|key| game.spec.changed(key));
    let rules = if is_root { game.spec.rules().cloned().collect() } else { game.spec.differences(&chess.spec) };
    for line in labels.chain(&rules) {
        writeln!(text, "{line}").ok();
    }
    text
}

/// The page that lists every key.
pub fn key_reference() -> String {
    let mut page = String::from(include_str!("key_reference.md"));
    let cell = |text: &str| text.replace('*', "\\*");
    for (title, keys) in Key::groups() {
        write!(page, "\n## {title}\n\n| key | takes | default | off its default, it says |\n|---|---|---|---|\n").ok();
        for key in keys {
            let default = if key.default.is_empty() { String::new() } else { format!("`{}`", key.default) };
            let sentence = key.sentence.replace("{}", "…");
            let sides = if key.is_sided { " ±" } else { "" };
            writeln!(page, "| `{}`{sides} | {} | {default} | {sentence} |", key.name, cell(&key.takes.describe())).ok();
        }
    }
    page += "\n## Keys that define a piece\n\nEach takes a letter, perhaps with other moves as in `knight = n:NN`, or `-` for none.\n";
    page += "\n| key | moves |\n|---|---|\n";
    for (name, betza) in CHESSMEN.iter().map(|man| (man.name, man.betza)).chain(FAIRY_PIECES.iter().copied()) {
        writeln!(page, "| `{name}` | {} |", if betza.is_empty() { "none" } else { betza }).ok();
    }
    writeln!(page, "| `customPiece1` to `customPiece{CUSTOM_PIECES}` | as given, as in `a:BN` |").ok();
    page += "\nEach also has keys such as `mobilityRegionWhiteKing` and `mobilityRegionBlackCustomPiece1`, which take the only squares\nthat the piece may move to or be dropped on.\n";
    page += "\n## Former names\n\n| name | now |\n|---|---|\n";
    FORMER_NAMES.iter().fold(page, |page, (former, name)| format!("{page}| `{former}` | `{name}` |\n"))
}
