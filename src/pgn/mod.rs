//! Games in PGN: in SAN where other programs know the game, and in our own spellings where they do not.

mod movetext;
mod read;
#[cfg(test)]
mod tests;
mod tokens;
mod write;

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

pub use movetext::Movetext;
pub use read::{games, read};
pub use write::{Sheet, tag_lines};

use crate::engine::{Commas, Entry, Record, Settings};
use crate::epd;

/// The tag that holds the version of our additions to the format.
/// For a game from a file, the fingerprint of its rules.
const RULES_TAG: &str = "VariantRules";
const VERSION_TAG: &str = "Motley";
const VERSION: u32 = 1;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

/// A game as a file holds it.
#[derive(Debug, Default)]
pub struct Game {
    /// Where it starts.
    pub line: usize,
    /// Its place in the text, from its first token to its last.
    pub span: Range<usize>,
    tags: Vec<(String, String)>,
    /// The main line, each move with the line of the file that it is on.
    moves: Vec<(usize, String)>,
    /// The places of its comments, glyphs and variations, each after so many actions.
    remarks: Vec<(usize, Range<usize>)>,
    action_count: usize,
    /// As the game that its tag names has them.
    pub commas: Commas,
    /// Whether a result closes its moves, as it does unless the text was cut short.
    pub has_result: bool,
    /// The first thing in it that is not PGN.
    fault: Option<String>,
}

/// A game that has been played through.
pub struct Replay {
    pub fen: Option<String>,
    pub record: Box<dyn Record>,
}

impl Game {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// The main line's actions, as they are written.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        self.moves.iter().flat_map(|(_, turn)| self.commas.split(turn))
    }

    /// The comments, glyphs and variations after so many actions. `text` is the file's, here and below.
    pub fn remarks<'a>(&self, text: &'a str, actions: usize) -> impl Iterator<Item = &'a str> {
        self.remarks.iter().filter(move |(after, _)| *after == actions).map(|(_, span)| &text[span.clone()])
    }

    /// All of it, with the remarks before and after it.
    pub fn source<'a>(&self, text: &'a str) -> &'a str {
        let spans = self.remarks.iter().map(|(_, span)| span);
        &text[spans.fold(self.span.clone(), |all, span| all.start.min(span.start)..all.end.max(span.end))]
    }

    /// As the export format spells it: the one that closes its moves, or else its tag's.
    pub fn result(&self, text: &str) -> &'static str {
        let written =
            if self.has_result { text[self.span.clone()].trim_end() } else { self.tag("Result").unwrap_or("*") };
        match written.replace('–', "-") {
            written if written.ends_with("1-0") => "1-0",
            written if written.ends_with("0-1") => "0-1",
            written if written.ends_with(['2', '½', '\u{fffd}']) => "1/2-1/2",
            _ => "*",
        }
    }

    /// How a person would find it: by its number and line, and its players if it names them.
    pub fn title(&self, number: usize) -> String {
        let players = ["White", "Black"].map(|side| self.tag(side).filter(|name| !["", "?"].contains(name)));
        match players {
            [Some(white), Some(black)] => format!("game {number} at line {} ({white} - {black})", self.line),
            _ => format!("game {number} at line {}", self.line),
        }
    }

    fn check(&self) -> Result<()> {
        match &self.fault {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }

    /// `settings` with the game and the options that the tags name.
    pub fn settings(&self, mut settings: Settings) -> Result<Settings> {
        let version = self.tag(VERSION_TAG).map_or(Some(VERSION), |version| version.parse().ok());
        ensure!(version.is_some_and(|version| version <= VERSION), "line {}: the game needs a later motley", self.line);
        let mut read = || {
            let name = self.tag("Variant").map(|name| name.replace(' ', "").to_lowercase());
            if let Some(name) = name.filter(|name| !["", "fromposition"].contains(&name.as_str())) {
                let fingerprint = self.tag(RULES_TAG).map(|fingerprint| format!("@{fingerprint}"));
                settings.game = Entry::find_saved(&(name + &fingerprint.unwrap_or_default()))?;
            }
            let options = Settings::shaping_options().into_iter().filter_map(|name| Some((name, self.tag(name)?)));
            options.into_iter().try_fold(settings, |settings, (name, value)| settings.with(name, value))
        };
        read().with_context(|| format!("line {}", self.line))
    }

    /// Plays at most so many actions. A null move ends the line, with a warning.
    pub fn replay(&self, settings: &Settings, most: usize) -> Result<Replay> {
        self.check()?;
        // Some programs copy a line of EPD into the tag.
        let fen = self.tag("FEN").and_then(|fen| epd::fens(fen).next()).map(|(fen, _)| fen);
        let mut record = settings
            .open()
            .restarted(fen.as_deref())
            .with_context(|| format!("line {}: the FEN is refused", self.line))?;
        let fen = fen.map(|_| record.fen()).transpose()?;
        let commas = record.commas();
        let actions =
            self.moves.iter().flat_map(|(line, turn)| commas.split(turn).into_iter().map(move |text| (line, text)));
        for (line, text) in actions.take(most) {
            if NULL_MOVES.contains(&text) {
                log::warn!("line {line}: the game is cut at the null move '{text}'");
                break;
            }
            let spelling = record
                .interpret(text)
                // The mark of a novelty may stand right after its move, where it looks like a promotion.
                .or_else(|reason| text.strip_suffix('N').and_then(|text| record.interpret(text).ok()).ok_or(reason))
                .with_context(|| format!("line {line}: '{text}' is not legal in {}", settings.game.name))?;
            record.act(&spelling)?;
        }
        record
            .fen()
            .ok()
            .with_context(|| format!("line {}: the game hides a move, and must hold the true ones", self.line))?;
        Ok(Replay { fen, record })
    }
}
