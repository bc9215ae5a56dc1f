//! The lines that the engine sends to XBoard.

use crate::engine::{Bound, Control, Entry, Outcome, Prospect, Record, Report, Settings};
use crate::protocol::identity;
use crate::xboard_names;

/// Options for which XBoard has commands of its own.
const BUILT_IN_OPTIONS: [&str; 4] = ["Hash", "Threads", "Ponder", "UCI_Chess960"];
/// For what a person cannot enter on the board: a field to type an action in, and a button that repeats the question.
pub const ACTION_OPTION: &str = "Action";
pub const ASK_OPTION: &str = "Ask";
pub const LEGEND_OPTION: &str = "Legend";
/// Not announced, since it is only for `motley xboard --fen`.
pub const START_OPTION: &str = "Start FEN";
pub const MOVE_TIME_OPTION: &str = "Move Time";
pub const LONGEST_MOVE_TIME: u64 = 3_600_000;
/// XBoard shows a score of this plus N as mate in N.
const MATE_SCORE: i32 = 100_000;

pub fn features(favourites: &[&'static Entry]) -> Vec<String> {
    let games: Vec<String> = Entry::in_xboard_order(favourites).map(xboard_names::of).collect();
    let fixed = [
        format!("done=0 myname=\"{}\"", identity()),
        "ping=1 setboard=1 playother=1 usermove=1 time=1 draw=1 analyze=1 memory=1 smp=1 debug=1 reuse=1".into(),
        "sigint=0 colors=0 san=0 nps=0 highlight=1 exclude=1".into(),
        format!("variants=\"{}\"", games.join(",")),
    ];
    let settings = Settings::catalogue().into_iter().filter(|setting| !BUILT_IN_OPTIONS.contains(&setting.name));
    let options = settings.map(|setting| format!("option=\"{} {}\"", setting.name, control(setting.control)));
    let entries = [
        format!("option=\"{ACTION_OPTION} -string \""),
        format!("option=\"{ASK_OPTION} -button\""),
        format!("option=\"{LEGEND_OPTION} -check 0\""),
        format!("option=\"{MOVE_TIME_OPTION} -spin 0 0 {LONGEST_MOVE_TIME}\""),
    ];
    fixed
        .into_iter()
        .chain(entries)
        .chain(options)
        .chain(["done=1".into()])
        .map(|feature| format!("feature {feature}"))
        .collect()
}

fn control(control: Control) -> String {
    match control {
        Control::File => "-file ".into(),
        Control::Check(default) => format!("-check {}", u8::from(default)),
        Control::Spin { default, min, max } => format!("-spin {default} {min} {max}"),
        Control::Combo { default, choices } => {
            let starred =
                choices.into_iter().map(|choice| format!("{}{choice}", if choice == default { "*" } else { "" }));
            format!("-combo {}", starred.collect::<Vec<_>>().join(" /// "))
        }
    }
}

pub fn thinking(report: &Report) -> String {
    let score = match report.prospect {
        None => 0,
        Some(Prospect::Centipawns(score)) => score,
        Some(Prospect::Mate(moves)) => moves.signum() * MATE_SCORE + moves,
    };
    let centiseconds = report.effort.time.as_millis() / 10;
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => "!",
        Bound::Upper => "?",
    };
    format!(
        "{} {score} {centiseconds} {} {}{bound}",
        report.depth,
        report.effort.nodes,
        report.odds().unwrap_or_else(|| report.turns.join(" "))
    )
}

pub fn progress(report: &Report) -> String {
    format!("stat01: {} {} {} 0 0", report.effort.time.as_millis() / 10, report.effort.nodes, report.depth)
}

pub fn claim(outcome: Outcome) -> String {
    let verb = outcome.winner.map_or("Draw".into(), |winner| format!("{} wins", winner.colour()));
    format!("{} {{{verb} by {}}}", outcome.points(), outcome.reason)
}

/// Tells of the last action, which chance has drawn.
pub fn drawn(record: &(dyn Record + 'static)) -> String {
    let news = record.news(record.length().saturating_sub(1), None).pop();
    format!("telluser {}", news.map(|news| news.story.clone().unwrap_or_else(|| news.wording())).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_is_marked_at_the_end_of_the_line() {
        for (bound, line) in [(Bound::Exact, "e2e4"), (Bound::Lower, "e2e4!"), (Bound::Upper, "e2e4?")] {
            let report = Report { bound, turns: vec!["e2e4".into()], ..Report::bare(9, Default::default()) };
            assert_eq!(thinking(&report), format!("9 0 0 0 {line}"));
        }
    }
}
