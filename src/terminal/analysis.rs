//! The best actions of the side that is to act, judged only by what that side knows.

use std::fmt::Write;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{Engine, Limits, Scene, Signals, Spot, Suspicion};

const LINES: usize = 4;
const TURNS_SHOWN: usize = 6;

pub fn analyse(engine: &mut Engine, time: Duration) -> Result<String> {
    let task = engine.task(Limits { move_time: Some(time), ..Limits::NONE }, Vec::new());
    let (result, reports) = task.ranking(LINES, &Signals::default());
    let mut text = String::new();
    for report in reports.iter().filter(|report| !report.turns.is_empty()) {
        let score = report.prospect.map_or(String::new(), |prospect| format!("{prospect:+}"));
        write!(text, "{score:>7}  {}", report.turns[..report.turns.len().min(TURNS_SHOWN)].join(" "))?;
        if let Some(probability) = report.probability {
            write!(text, ", played {:.0}% of the time", 100.0 * probability)?;
        }
        text.push('\n');
    }
    let suspicions = result.whereabouts.suspicions();
    if !suspicions.is_empty() {
        let record = engine.record();
        writeln!(text, "\nThe likeliest piece on each unseen square, with its chance in 100:")?;
        text += &chart(&record.scene(Some(record.acting_side()))?, &suspicions);
    }
    Ok(text)
}

fn chart(view: &Scene, suspicions: &[Suspicion]) -> String {
    let sign = |spot: Spot| match (spot.cell(view), suspicions.iter().find(|suspicion| suspicion.spot == spot)) {
        (_, Some(Suspicion { letter, chance, .. })) => format!("{letter}{:.0}", 100.0 * chance),
        (cell, _) if cell.is_dark => "?".into(),
        (cell, _) => cell.piece.unwrap_or('.').into(),
    };
    let files = view.rows.first().map_or(0, Vec::len);
    let mut text = String::new();
    for rank in (0..view.rows.len()).rev() {
        let cells: String = (0..files).map(|file| format!("{:5}", sign(Spot { file, rank }))).collect();
        text += &format!("{:>2}  {}\n", rank + 1, cells.trim_end());
    }
    text + &('a'..).take(files).map(|file| format!("{file:>5}")).collect::<String>() + "\n"
}
