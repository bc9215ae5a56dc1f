//! Writes a game.

use std::time::SystemTime;

use anyhow::Result;

use super::{VERSION, VERSION_TAG};
use crate::engine::{Colour, Entry, Outcome, Record, Settings};

/// The export format wants fewer than 80 characters on a line.
const WIDTH: usize = 79;
/// These come first, and all other tags in ASCII order.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

/// A game to be written.
pub struct Sheet<'a> {
    pub settings: &'a Settings,
    pub event: &'a str,
    pub round: String,
    pub players: [&'a str; 2],
    /// Any more tags. One of the roster takes the place of the usual value.
    pub tags: Vec<(&'static str, String)>,
    pub fen: Option<&'a str>,
    /// Each with a comment, which may be empty.
    pub actions: Vec<(String, String)>,
    pub outcome: Option<Outcome>,
}

impl Sheet<'_> {
    pub fn write(&self) -> Result<String> {
        let mut record = self.settings.open().restarted(self.fen)?;
        let tags =
            self.all_tags(&*record).into_iter().map(|(name, value)| format!("[{name} \"{}\"]\n", quoted(&value)));
        let mut text: String = tags.collect();
        let mut column = WIDTH;
        for word in self.words(&mut *record)? {
            let fits = column + 1 + word.len() <= WIDTH;
            column = word.len() + if fits { column + 1 } else { 0 };
            text = text + if fits { " " } else { "\n" } + &word;
        }
        Ok(text + "\n\n")
    }

    fn result(&self) -> &'static str {
        self.outcome.map_or("*", Outcome::points)
    }

    fn all_tags(&self, start: &dyn Record) -> Vec<(&'static str, String)> {
        let [white, black] = self.players;
        let today = humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', ".");
        let roster = [self.event, "?", &today, &self.round, white, black, self.result()];
        let tag = |(name, usual): (&'static str, &str)| {
            let value = self.tags.iter().find(|(given, _)| *given == name).map_or(usual, |(_, value)| value);
            (name, String::from(if value.is_empty() { "?" } else { value }))
        };
        let mut tags: Vec<_> = ROSTER.into_iter().zip(roster).map(tag).collect();
        let game = self.settings.game;
        if game != Entry::chess() {
            tags.push(("Variant", game.name_in_xboard().filter(|_| !game.is_from_file()).unwrap_or(game.name).into()));
        }
        tags.extend(game.fingerprint().map(|fingerprint| (super::RULES_TAG, fingerprint)));
        tags.extend(self.settings.shaping());
        if let Ok(fen) = start.fen()
            && self.fen.is_some()
        {
            tags.extend([("SetUp", "1".into()), ("FEN", fen)]);
        }
        tags.extend(self.tags.iter().filter(|(name, _)| !ROSTER.contains(name)).cloned());
        tags.extend(self.outcome.map(|outcome| ("Ending", outcome.reason.into())));
        tags.push((VERSION_TAG, VERSION.to_string()));
        tags[ROSTER.len()..].sort_by_key(|&(name, _)| name);
        tags
    }

    fn words(&self, record: &mut (dyn Record + 'static)) -> Result<Vec<String>> {
        let fen = record.fen()?;
        let mut number = fen.split(' ').filter_map(|field| field.parse::<u64>().ok()).nth(1).unwrap_or(1);
        let (mut words, mut last_side, mut follows_comment) = (Vec::new(), None, false);
        for (action, comment) in &self.actions {
            let side = record.side();
            number += u64::from(last_side == Some(Colour::Black) && side == Colour::White);
            match (last_side.replace(side), side) {
                (None | Some(Colour::Black), Colour::White) => words.push(format!("{number}.")),
                (None, Colour::Black) => words.push(format!("{number}...")),
                (Some(Colour::White), Colour::Black) if follows_comment => words.push(format!("{number}...")),
                _ => {}
            }
            let uses_san = self.settings.game.is_widely_known();
            words.push(if uses_san {
                record.act_in_san(action)?
            } else {
                record.act(action).map(|()| action.clone())?
            });
            follows_comment = !comment.is_empty();
            if follows_comment {
                words.extend(comment_words(comment));
            }
        }
        words.push(self.result().into());
        Ok(words)
    }
}

/// A comment stays on one line if it can, since some readers take a line that starts with `[%clk` for a tag.
fn comment_words(comment: &str) -> Vec<String> {
    let text = format!("{{{}}}", comment.replace(|sign: char| sign == '}' || sign.is_control(), " "));
    if text.len() <= WIDTH { vec![text] } else { text.split_whitespace().map(String::from).collect() }
}

fn quoted(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}
