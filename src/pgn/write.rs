//! Writes a game.

use std::time::SystemTime;

use anyhow::Result;

use super::{Movetext, VERSION, VERSION_TAG};
use crate::engine::{Entry, Outcome, Record, Settings};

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
        let mut movetext = Movetext::new(self.settings, self.fen)?;
        for (action, comment) in &self.actions {
            movetext.play(action, "")?;
            movetext.comment(comment);
        }
        Ok(tag_lines(&self.all_tags(&*self.settings.open().restarted(self.fen)?)) + &movetext.finish(self.result()))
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
}

pub fn tag_lines(tags: &[(impl AsRef<str>, String)]) -> String {
    tags.iter().map(|(name, value)| format!("[{} \"{}\"]\n", name.as_ref(), quoted(value))).collect()
}

fn quoted(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}
