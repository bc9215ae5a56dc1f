//! Reads perft suites, in both of the usual formats.

use anyhow::{Context, Result, ensure};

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
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    match (word.to_ascii_lowercase().as_str(), rest.trim_end_matches([';', ' '])) {
        ("" | "id", _) => {}
        _ if text.starts_with('#') => {}
        ("epd", fen) => cases.push(Case { line, fen: fen.trim().into(), counts: Vec::new() }),
        ("perft", count) => cases.last_mut().context("'perft' comes before any 'epd'")?.counts.push(read_count(count)?),
        _ => {
            let mut parts = text.split(';').map(str::trim);
            let fen = parts.next().unwrap_or_default().into();
            let counts = parts.filter(|part| !part.is_empty() && !part.to_ascii_lowercase().starts_with("id "));
            let counts =
                counts.map(|part| read_count(part.strip_prefix(['D', 'd']).unwrap_or(part))).collect::<Result<_>>()?;
            cases.push(Case { line, fen, counts });
        }
    }
    Ok(())
}

fn read_count(text: &str) -> Result<(u32, u64)> {
    let read = || {
        let (depth, count) = text.trim().split_once(char::is_whitespace)?;
        Some((depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH)?, count.trim().parse().ok()?))
    };
    read().with_context(|| format!("'{text}' is not a depth and a count"))
}
