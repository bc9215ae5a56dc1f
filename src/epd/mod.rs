//! Files of positions, a line each: opening books, problems and perft suites.

mod record;
pub mod suite;

use record::Record;

/// The FEN of each line of a book, with the line's number.
pub fn fens(text: &str) -> impl Iterator<Item = (String, usize)> {
    text.lines().map(|line| Record::read(line).fen()).zip(1..).filter(|(fen, _)| !fen.is_empty())
}

pub struct ProblemLine {
    pub line: usize,
    pub fen: String,
    pub stipulation: Option<String>,
}

/// The standard's `dm 2`, ChestUCI's `bm #2`, or any stipulation after `stip`.
pub fn problems(text: &str) -> impl Iterator<Item = ProblemLine> {
    let read = |(text, line)| {
        let record = Record::read(text);
        let stated = record.operands("stip").or(record.operands("bm").filter(|operands| operands.starts_with('#')));
        let stated = stated.map(|text| text.trim_matches('"').into());
        let stipulation = stated.or_else(|| Some(format!("#{}", record.operands("dm")?)));
        ProblemLine { line, fen: record.fen(), stipulation }
    };
    text.lines().zip(1..).map(read).filter(|problem| !problem.fen.is_empty())
}
