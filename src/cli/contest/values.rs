//! Reads the values of a match's flags, in the forms that cutechess-cli and fastchess take.

use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::arena::TimeControl;
use crate::cli::options::{read_seconds, seconds};
use crate::engine::Clock;

/// The `NAME=VALUE` words after one flag.
#[derive(Clone, Copy)]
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

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.words.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The first choice is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let text = self.value(name).unwrap_or(choices[0].0);
        let Some(&(_, chosen)) = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)) else {
            let words: Vec<&str> = choices.iter().map(|&(word, _)| word).collect();
            bail!("'{text}' is no {name} for --{}: use {}", self.flag, words.join(", "));
        };
        Ok(chosen)
    }

    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        default: T,
        range: std::ops::RangeInclusive<T>,
    ) -> Result<T> {
        let Some(text) = self.value(name) else { return Ok(default) };
        text.parse().ok().filter(|number| range.contains(number)).with_context(|| {
            format!("'{text}' is no {name} for --{}: use {} to {}", self.flag, range.start(), range.end())
        })
    }
}

/// The value of `tc`: a clock, or none for `inf`.
#[derive(Clone, Copy)]
pub struct Tc(pub Option<Clock>);

/// `MOVES/TIME+INCREMENT`, of which only the time is needed. No moves, or 0, means the whole game.
pub fn read_tc(text: &str) -> Result<Tc> {
    if text == "inf" {
        return Ok(Tc(None));
    }
    let (moves, rest) = text.split_once('/').unwrap_or(("0", text));
    let (time, increment) = rest.split_once('+').unwrap_or((rest, "0"));
    let read = || {
        let moves_to_go = Some(moves.parse().ok()?).filter(|&moves| moves > 0);
        Some(Clock { remaining: read_seconds(time).ok()?, increment: seconds(increment)?, moves_to_go })
    };
    Ok(Tc(Some(read().context("expected a time control, as in 60, 5:00, 10+0.1, 40/60 or inf")?)))
}

/// One player's own limits, such as `tc=10+0.1` or `nodes=5000`.
pub fn read_limits(limits: &[(String, String)]) -> Result<TimeControl> {
    let mut control = TimeControl::default();
    for (name, value) in limits {
        let refusal = || format!("'{value}' is no count for {name}");
        let count = || value.parse().map(NonZeroU32::get).ok().with_context(refusal);
        match name.as_str() {
            "tc" => {
                control.clock = read_tc(value)?.0;
                control.is_infinite = control.clock.is_none();
            }
            "st" => {
                control.limits.move_time = Some(read_seconds(value)?);
                control.is_move_time_strict = true;
            }
            "movetime" => control.limits.move_time = Some(Duration::from_millis(count()?.into())),
            "nodes" => control.limits.nodes = Some(value.parse().map(NonZeroU64::get).ok().with_context(refusal)?),
            "depth" => control.limits.depth = Some(count()?),
            _ => bail!("'{name}' is no limit: use tc, st, movetime, nodes or depth"),
        }
    }
    Ok(control)
}
