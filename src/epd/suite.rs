//! Reads perft suites, in both of the usual formats.

use anyhow::{Context, Result, ensure};

use super::record::{Record, first_word};
use crate::engine::MAX_PERFT_DEPTH;

pub struct Case {
    pub line: usize,
    pub fen: String,
    /// Each depth with its count.
    pub counts: Vec<(u32, u64)>,
}

pub fn read(text: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (index, line) in text.lines().enumerate() {
        read_line(&mut cases, index + 1, line.trim()).with_context(|| format!("line {}", index + 1))?;
    }
    ensure!(!cases.is_empty(), "it holds no position");
    match cases.iter().find(|case| case.counts.is_empty()) {
        Some(case) => Err(anyhow::anyhow!("line {}: the position has no count, such as ';D1 20'", case.line)),
        None => Ok(cases),
    }
}

fn read_line(cases: &mut Vec<Case>, line: usize, text: &str) -> Result<()> {
    let (word, rest) = first_word(text);
    match word.to_ascii_lowercase().as_str() {
        "id" => {}
        "epd" => cases.push(read_case(line, rest)?),
        "perft" => {
            let count = read_count(rest.split([';', '#']).next().unwrap_or_default())?;
            cases.last_mut().context("'perft' comes before any 'epd'")?.counts.push(count);
        }
        _ => cases.extend(Some(read_case(line, text)?).filter(|case| !case.fen.is_empty() || !case.counts.is_empty())),
    }
    Ok(())
}

fn read_case(line: usize, text: &str) -> Result<Case> {
    let (record, mut counts) = (Record::read(text), Vec::new());
    for (opcode, operands) in &record.operations {
        let name = opcode.trim_end_matches(|sign: char| sign.is_ascii_digit());
        match name.to_ascii_lowercase().as_str() {
            "" | "d" | "perft" => counts.push(read_count(&format!("{} {operands}", &opcode[name.len()..]))?),
            // The standard's only opcodes with a digit are c0 to c9 and v0 to v9, so any other is a mistyped count.
            other => ensure!(
                name == *opcode || ["c", "v"].contains(&other),
                "'{opcode} {operands}' is not a depth and a count"
            ),
        }
    }
    Ok(Case { line, fen: record.fen(), counts })
}

fn read_count(text: &str) -> Result<(u32, u64)> {
    let (depth, count) = first_word(text);
    let depth = depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH);
    depth.zip(count.parse().ok()).with_context(|| format!("'{}' is not a depth and a count", text.trim()))
}

#[cfg(test)]
mod tests {
    use super::read;

    #[test]
    fn counts_are_operations_like_any_other() {
        for text in [
            "B w - - D1 20; D2 400;",
            "B w - - ;D1 20 ;d2 400 # a note",
            "B w - - 0 1; 1 20; 2 400",
            "B w - - id \"a; D3 1\"; bm e4; c0 \"x\"; perft 1 20; perft 2 400;",
            "# a note\nid a\nepd B w - - bm e4;\nperft 1 20;\nPERFT 2 400 # a note",
        ] {
            let cases = read(text).unwrap();
            assert_eq!((cases.len(), cases[0].fen.trim_end_matches(" 0 1")), (1, "B w - -"), "{text}");
            assert_eq!(cases[0].counts, [(1, 20), (2, 400)], "{text}");
        }
    }

    #[test]
    fn a_mistyped_count_is_refused() {
        for count in ["E2 400", "D2", "D2 400 D3 8902", "D256 1", "D2 4,000"] {
            let fault = read(&format!("\nB w - - D1 20; {count}")).err().unwrap();
            assert!(format!("{fault:#}").starts_with("line 2: '"), "{count}");
        }
    }
}
