//! Reads the words of `go`, as far as they can be read.

use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};

use crate::advice;
use crate::engine::{Clock, Limits, Record};

const KEYWORDS: [&str; 12] = [
    "searchmoves",
    "ponder",
    "infinite",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
];
/// For a malformed `go` in which no limit could be read.
const FALLBACK_TIME: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Order {
    pub limits: Limits,
    pub only: Vec<String>,
    pub is_infinite: bool,
    pub is_pondering: bool,
    /// The first thing that was wrong with it.
    pub fault: Option<Error>,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

impl Order {
    pub fn read(text: &str, record: &(dyn Record + 'static)) -> Order {
        let mut order = Order::default();
        let words = text.split_whitespace().collect::<Vec<_>>();
        for clause in words.chunk_by(|_, next| !KEYWORDS.contains(next)) {
            let fault = order.read_clause(clause[0], &clause[1..], record).err();
            order.fault = order.fault.or(fault);
        }
        // With only the opponent's clock to go by, that one is better than none.
        let side = record.acting_side();
        if let Some(remaining) = order.times[side].or(order.times[!side]) {
            order.limits.clock =
                Some(Clock { remaining, increment: order.increments[side], moves_to_go: order.moves_to_go });
        }
        if order.is_infinite {
            order.limits.clock = None;
            order.limits.move_time = None;
        } else if order.limits == Limits::NONE && order.fault.is_some() {
            order.limits.move_time = Some(FALLBACK_TIME);
        }
        order
    }

    fn read_clause(&mut self, keyword: &str, values: &[&str], record: &dyn Record) -> Result<()> {
        let mut values = values.iter();
        let mut number = |least: i128| {
            let word = values.next().with_context(|| format!("'{keyword}' needs a number"))?;
            let number = word.parse::<i128>().ok().filter(|&number| number >= least);
            number
                .map(|number| number.clamp(0, 1 << 48) as u64)
                .with_context(|| format!("'{word}' is no value for '{keyword}'"))
        };
        let small = |number: u64| Some(number.min(1 << 20) as u32);
        // A GUI sends a clock below zero when a flag has fallen but has not been called.
        let any = i128::MIN;
        match keyword {
            "searchmoves" => return self.read_search_moves(values.as_slice(), record),
            "ponder" => self.is_pondering = true,
            "infinite" => self.is_infinite = true,
            "wtime" | "btime" => {
                self.times[usize::from(keyword == "btime")] = Some(Duration::from_millis(number(any)?))
            }
            "winc" | "binc" => self.increments[usize::from(keyword == "binc")] = Duration::from_millis(number(any)?),
            "movetime" => self.limits.move_time = Some(Duration::from_millis(number(any)?)),
            "movestogo" => self.moves_to_go = small(number(0)?).filter(|&moves| moves > 0),
            "depth" => self.limits.depth = small(number(0)?),
            "nodes" => self.limits.nodes = Some(number(0)?),
            "mate" => self.limits.mate = small(number(1)?),
            _ => return Err(unknown(keyword)),
        }
        values.next().map_or(Ok(()), |extra| Err(unknown(extra)))
    }

    fn read_search_moves(&mut self, turns: &[&str], record: &dyn Record) -> Result<()> {
        let mut result = Ok(());
        for first in turns.iter().filter_map(|turn| record.commas().split(turn).into_iter().next()) {
            let spelling = record.respell(first).with_context(|| format!("'{first}' in 'searchmoves' is not legal"));
            result = result.and(spelling.map(|spelling| self.only.push(spelling)));
        }
        result
    }
}

fn unknown(word: &str) -> Error {
    let hint = advice::nearest(word, KEYWORDS).map(|near| format!(": try '{near}'"));
    anyhow!("'{word}' means nothing in 'go'{}", hint.unwrap_or_default())
}
