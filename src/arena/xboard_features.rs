//! What an engine that speaks XBoard's protocol says about itself.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::process::{Dialogue, START_TIMEOUT};

/// An engine that sends no `done` in this time is of the protocol's first version.
const FIRST_WAIT: Duration = Duration::from_secs(2);
const MOST_FEATURES: usize = 1000;

#[derive(Default)]
pub struct Features {
    values: HashMap<String, String>,
    options: Vec<String>,
}

impl Features {
    pub fn negotiate(dialogue: &Dialogue) -> Result<Features> {
        dialogue.send("xboard\nprotover 2");
        let (start, mut features, mut count) = (Instant::now(), Features::default(), 0);
        while !features.is_on("done") {
            let is_asked_to_wait = features.values.contains_key("done");
            let Some(line) = dialogue.line_before(start + if is_asked_to_wait { START_TIMEOUT } else { FIRST_WAIT })?
            else {
                ensure!(!is_asked_to_wait, "it did not send 'done=1' in time");
                break;
            };
            // A prompt may stand before it.
            for (name, value) in line.split_once("feature ").map(|(_, rest)| pairs(rest)).unwrap_or_default() {
                count += 1;
                ensure!(count <= MOST_FEATURES, "it sends more than {MOST_FEATURES} features");
                dialogue.send(&format!("{} {name}", if name == "san" { "rejected" } else { "accepted" }));
                match name {
                    "option" => features.options.push(value.split(" -").next().unwrap_or(value).into()),
                    _ => _ = features.values.insert(name.into(), value.into()),
                }
            }
        }
        Ok(features)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "1")
    }

    pub fn is_off(&self, name: &str) -> bool {
        self.values.get(name).is_some_and(|value| value == "0")
    }

    /// The engine's own spelling of a game that it lists. Hyphens do not count.
    pub fn variant(&self, name: &str) -> Option<&str> {
        let listed = self.values.get("variants").map_or("normal", String::as_str);
        listed
            .split(',')
            .map(str::trim)
            .find(|known| known.replace('-', "").eq_ignore_ascii_case(&name.replace('-', "")))
    }

    /// The command that sets an option. `Hash` and `Threads` have commands of their own.
    pub fn setting(&self, name: &str, value: &str) -> Option<String> {
        let own = self.options.iter().find(|known| known.eq_ignore_ascii_case(name));
        match name.to_lowercase().as_str() {
            "hash" if self.is_on("memory") => Some(format!("memory {value}")),
            "threads" if self.is_on("smp") => Some(format!("cores {value}")),
            _ => own.map(|name| format!("option {name}={value}")),
        }
    }
}

/// Splits `a=1 b="two words"`.
fn pairs(mut text: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    while let Some((name, rest)) = text.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        pairs.push((name.trim(), value));
        text = rest;
    }
    pairs
}
