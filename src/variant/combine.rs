//! `A+B`: the game A with every change that B makes to chess.

use super::fault::{Fault, Place};
use super::key::Takes;
use super::spec::{Line, Spec};

pub fn combine(heading: Place, chess: &Spec, parts: &[&Spec]) -> Result<Spec, Fault> {
    let mut merged: Vec<Line> = Vec::new();
    for line in parts.iter().flat_map(|part| part.differences(chess)) {
        match merged.iter_mut().find(|earlier| earlier.key == line.key) {
            None => merged.push(line),
            Some(earlier) => earlier.value = merged_value(earlier, &line)?,
        }
    }
    Ok(Spec::new(heading, Some(chess), merged))
}

fn merged_value(one: &Line, other: &Line) -> Result<String, Fault> {
    let clash = || other.contradicts(one, "they change the same rule in different ways");
    match one.key.takes {
        _ if one.value == other.value => Ok(one.value.clone()),
        Takes::List(_) => {
            let mut items: Vec<&str> = one.value.split(',').chain(other.value.split(',')).map(str::trim).collect();
            items.sort_unstable();
            items.dedup();
            Ok(items.join(", "))
        }
        _ if one.key.name == "startFen" => merged_start(one.key.default, &one.value, &other.value).ok_or_else(clash),
        _ => Err(clash()),
    }
}

/// One game may change the board, another the hands, and a third the count of checks.
fn merged_start(chess: &str, one: &str, other: &str) -> Option<String> {
    let [chess, one, other] = [chess, one, other].map(start_parts);
    let merge = |part: usize| match (&one[part], &other[part]) {
        (ours, theirs) if *theirs == chess[part] || ours == theirs => Some(ours.as_str()),
        (ours, theirs) => (*ours == chess[part]).then_some(theirs.as_str()),
    };
    let hand = Some(merge(1)?).filter(|hand| !hand.is_empty()).map_or(String::new(), |hand| format!("[{hand}]"));
    let fields = [&(merge(0)?.to_string() + &hand), merge(2)?, merge(3)?, merge(4)?, merge(5)?];
    Some(fields.join(" ").split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The board, the hand, the next three fields, the check counters, the two clocks, and any words.
fn start_parts(fen: &str) -> [String; 6] {
    let (pieces, rest) = fen.split_once(' ').unwrap_or((fen, ""));
    let (board, hand) = pieces.split_once('[').unwrap_or((pieces, ""));
    let (words, rest): (Vec<&str>, Vec<&str>) = rest.split(' ').partition(|field| field.contains('='));
    let (checks, fields): (Vec<&str>, Vec<&str>) = rest.into_iter().partition(|field| field.contains('+'));
    let field = |index: usize| fields.get(index).copied().unwrap_or(["w", "-", "-", "0", "1"][index]);
    [
        board.into(),
        hand.replace([']', '-'], ""),
        [0, 1, 2].map(field).join(" "),
        checks.join(" "),
        [3, 4].map(field).join(" "),
        words.join(" "),
    ]
}
