//! A solution as problemists lay it out. The side that begins has the move numbers, whatever its colour.

use std::fmt::{self, Formatter};

use super::variations::{Attack, Defence, Named};
use super::{Findings, Solved};

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Findings { keys, tries, lines } = &self.findings;
        writeln!(f, "{}, {} to move: {}", self.stipulation, self.side, self.fen)?;
        for key in keys {
            let shortness = if key.moves < self.moves { format!(" (short: in {})", key.moves) } else { String::new() };
            writeln!(f, "\n1. {}!{}{shortness}", key.play.turn.san, threats(&key.play, 1))?;
            write_defences(f, &key.play, 1)?;
        }
        if !tries.is_empty() {
            writeln!(f, "\nTries:")?;
        }
        tries.iter().try_for_each(|tried| writeln!(f, "1. {}? but 1... {}!", tried.turn.san, tried.refutation.san))?;
        if !lines.is_empty() {
            writeln!(f)?;
        }
        lines.iter().try_for_each(|line| writeln!(f, "{}", help(line, self.stipulation.ends_with(".5"))))?;
        match (keys.len(), self.is_complete) {
            (_, false) => writeln!(f, "\nThe time ran out, so there may be more.")?,
            (0, _) if lines.is_empty() => writeln!(f, "\nEvery line was searched, and there is no solution.")?,
            (count @ 2.., _) => writeln!(f, "\nCooked: there are {count} keys.")?,
            _ => writeln!(f)?,
        }
        self.solutions.iter().try_for_each(|solution| writeln!(f, "Solution: {solution}"))
    }
}

fn listed<'a>(turns: impl IntoIterator<Item = &'a Named>) -> String {
    turns.into_iter().map(|turn| turn.san.as_str()).collect::<Vec<_>>().join(" / ")
}

fn threats(attack: &Attack, number: usize) -> String {
    match attack.is_zugzwang {
        true => " zugzwang".into(),
        false if attack.threats.is_empty() => String::new(),
        false => format!(" threat {}. {}", number + 1, listed(&attack.threats)),
    }
}

/// Defences that meet the same play share their lines.
fn write_defences(f: &mut Formatter, attack: &Attack, number: usize) -> fmt::Result {
    let mut groups: Vec<(String, Vec<&Named>)> = Vec::new();
    for defence in &attack.defences {
        let play = Answers(defence, number + 1).to_string();
        match groups.iter_mut().find(|(known, _)| *known == play) {
            Some((_, turns)) => turns.push(&defence.turn),
            None => groups.push((play, vec![&defence.turn])),
        }
    }
    groups
        .into_iter()
        .try_for_each(|(play, turns)| write!(f, "{}{number}... {}{play}", "    ".repeat(number), listed(turns)))
}

/// All that follows a defence, from the move of this number.
struct Answers<'a>(&'a Defence, usize);

impl fmt::Display for Answers<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Answers(defence, number) = *self;
        let Some((first, others)) = defence.answers.split_first() else { return writeln!(f) };
        write!(f, "  {number}. {}", first.turn.san)?;
        if !others.is_empty() {
            write!(f, " (dual: {})", listed(others.iter().map(|other| &other.turn)))?;
        }
        writeln!(f, "{}", threats(first, number))?;
        write_defences(f, first, number)
    }
}

/// With half a move more, the mating side begins.
fn help(line: &[Named], has_half: bool) -> String {
    let word = |(turn, place): (&Named, usize)| match place {
        1 if has_half => format!("1... {}", turn.san),
        _ if place % 2 == 0 => format!("{}. {}", place / 2 + 1, turn.san),
        _ => turn.san.clone(),
    };
    line.iter().zip(usize::from(has_half)..).map(word).collect::<Vec<_>>().join(" ")
}
