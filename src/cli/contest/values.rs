//! Reads the values of a match's flags, in the forms that cutechess-cli and fastchess take.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::arena::Pace;
use crate::engine::Clock;

/// The `NAME=VALUE` words after one flag.
pub struct Words<'a> {
    flag: &'a str,
    words: &'a [(String, String)],
}

impl<'a> Words<'a> {
    /// None if the flag was not given.
    pub fn of(flag: &'a str, words: &'a Option<Vec<(String, String)>>, names: &[&str]) -> Result<Option<Words<'a>>> {
        if let Some((name, _)) = words.iter().flatten().find(|(name, _)| !names.contains(&name.as_str())) {
            bail!("--{flag} has no '{name}': use {}", names.join(", "));
        }
        Ok(words.as_ref().map(|words| Words { flag, words }))
    }

    pub fn number<T: FromStr + PartialOrd>(
        &self,
        name: &str,
        default: T,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<T> {
        let Some((_, text)) = self.words.iter().rfind(|(known, _)| known == name) else { return Ok(default) };
        text.parse()
            .ok()
            .filter(|number| range.contains(number))
            .with_context(|| format!("'{text}' is no {name} for --{}", self.flag))
    }
}

fn seconds(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let total = 60.0 * f64::from(minutes.parse::<u16>().ok()?) + seconds.parse::<f64>().ok()?;
    Duration::try_from_secs_f64(total).ok().filter(|_| total < 1e9)
}

pub fn read_seconds(text: &str) -> Result<Duration> {
    seconds(text).filter(|time| !time.is_zero()).context("expected seconds, as in 0.1")
}

pub fn read_clock(text: &str) -> Result<Clock> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    let read =
        || Some(Clock { remaining: read_seconds(base).ok()?, increment: seconds(increment)?, moves_to_go: None });
    read().context("expected a time for the game, as in 60, 5:00 or 10+0.1")
}

/// One player's own limits, such as `tc=10+0.1` or `nodes=5000`.
pub fn read_pace(limits: &[(String, String)]) -> Result<Pace> {
    let mut pace = Pace::default();
    for (name, value) in limits {
        let count = || {
            value
                .parse::<u32>()
                .ok()
                .filter(|&count| count > 0)
                .with_context(|| format!("'{value}' is no count for {name}"))
        };
        match name.as_str() {
            "tc" => pace.clock = Some(read_clock(value)?),
            "st" => pace.limits.move_time = Some(read_seconds(value)?),
            "movetime" => pace.limits.move_time = Some(Duration::from_millis(count()?.into())),
            "nodes" => pace.limits.nodes = Some(count()?.into()),
            _ => {
                ensure!(name == "depth", "'{name}' is no limit: use tc, st, movetime, nodes or depth");
                pace.limits.depth = Some(count()?);
            }
        }
    }
    Ok(pace)
}
