//! Reports as tables, side by side, for the text and the page to show.

use super::report::{Level, Report};
use super::start::Line;
use crate::statistics::Estimate;

const SHOWN_TURNS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Percent,
    Whole,
    Tenths,
}

impl Scale {
    pub fn number(self, value: f64) -> String {
        let (value, decimals) = match self {
            Scale::Percent => (100.0 * value, 1),
            Scale::Whole => (value, 0),
            Scale::Tenths => (value, 1),
        };
        // Adding zero makes a negative zero plain.
        let power = f64::from(10_u8.pow(decimals));
        format!("{:.*}", decimals as usize, (value * power).round() / power + 0.0)
    }

    pub fn sign(self) -> &'static str {
        if self == Scale::Percent { "%" } else { "" }
    }
}

#[derive(Clone)]
pub enum Cell {
    Measured(Estimate, Scale),
    Text(String),
}

impl Cell {
    pub fn text(&self) -> String {
        match self {
            Cell::Text(text) => text.clone(),
            Cell::Measured(Estimate { value, low, high }, scale) if low == high => scale.number(*value) + scale.sign(),
            Cell::Measured(Estimate { value, low, high }, scale) => {
                format!("{}{} ({} to {})", scale.number(*value), scale.sign(), scale.number(*low), scale.number(*high))
            }
        }
    }
}

pub struct Row {
    pub label: String,
    /// One for each report.
    pub cells: Vec<Option<Cell>>,
}

impl Row {
    /// From the first of two reports to the second.
    pub fn change(&self) -> Option<Cell> {
        let [Some(Cell::Measured(old, scale)), Some(Cell::Measured(new, _))] = self.cells[..] else { return None };
        Some(Cell::Measured(new.minus(old), scale))
    }
}

pub struct Section {
    pub title: String,
    pub rows: Vec<Row>,
}

type Entries = Vec<(String, Option<Cell>)>;

pub fn of(reports: &[Report]) -> Vec<Section> {
    let unit = reports[0].unit.as_ref().filter(|_| reports.iter().all(|report| report.unit == reports[0].unit));
    let worth =
        unit.map_or("Worth of each piece, in Elo".into(), |unit| format!("Worth of each piece, with the {unit} as 1"));
    let worths = |report: &Report| {
        let cell = |piece: &super::report::Piece| {
            if unit.is_some() { measured(piece.worth, Scale::Tenths) } else { measured(piece.elo, Scale::Whole) }
        };
        report.pieces.iter().map(|piece| (piece.name.clone(), cell(piece))).collect()
    };
    let section =
        |title: &str, entries: &dyn Fn(&Report) -> Entries| merged(title, reports.iter().map(entries).collect());
    let sections = [
        section(&format!("Results at {} nodes a move", reports[0].balance.nodes), &|report| results(&report.balance)),
        section("Size", &|report| size(&report.balance)),
        section("Endings", &|report| shares(report.balance.endings.iter())),
        section("White's score as both sides get stronger", &|report| by_level(report, |level| level.white_score)),
        section("Draws as both sides get stronger", &|report| by_level(report, |level| level.draws)),
        section("Twice the nodes", &|Report { doubling, .. }| {
            vec![("score".into(), percent(doubling.score)), ("Elo".into(), measured(doubling.elo, Scale::Whole))]
        }),
        section(&worth, &worths),
        section("Share of the moves", &|report| {
            report.pieces.iter().map(|piece| (piece.name.clone(), percent(piece.moves))).collect()
        }),
        section("Games with each special action", &|report| shares(report.specials.iter())),
        section("The start, scored in pawns for White", &start),
    ];
    sections.into_iter().filter(|section| !section.rows.is_empty()).collect()
}

/// Rows of one label share a line.
fn merged(title: &str, columns: Vec<Entries>) -> Section {
    let (mut rows, count) = (Vec::<Row>::new(), columns.len());
    for (column, entries) in columns.into_iter().enumerate() {
        for (label, cell) in entries.into_iter().filter(|(_, cell)| cell.is_some()) {
            let place =
                rows.iter().position(|row| row.label == label && row.cells[column].is_none()).unwrap_or_else(|| {
                    rows.push(Row { label, cells: vec![None; count] });
                    rows.len() - 1
                });
            rows[place].cells[column] = cell;
        }
    }
    Section { title: title.into(), rows }
}

fn measured(estimate: Option<Estimate>, scale: Scale) -> Option<Cell> {
    estimate.map(|estimate| Cell::Measured(estimate, scale))
}

fn percent(share: Option<Estimate>) -> Option<Cell> {
    measured(share, Scale::Percent)
}

fn results(level: &Level) -> Entries {
    let shares = [
        ("White's score", level.white_score),
        ("White wins", level.white_wins),
        ("draws", level.draws),
        ("Black wins", level.black_wins),
    ];
    let games = ("distinct games".into(), Some(Cell::Text(level.games.to_string())));
    shares.into_iter().map(|(label, share)| (label.into(), percent(share))).chain([games]).collect()
}

fn size(level: &Level) -> Entries {
    vec![
        ("actions in a game".into(), measured(level.length, Scale::Whole)),
        ("legal actions".into(), measured(level.branching, Scale::Tenths)),
    ]
}

/// The greatest first.
fn shares<'a>(all: impl Iterator<Item = (&'a String, &'a Estimate)>) -> Entries {
    let mut all: Vec<_> = all.collect();
    all.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    all.into_iter().map(|(name, &share)| (name.clone(), percent(Some(share)))).collect()
}

fn by_level(report: &Report, share: fn(&Level) -> Option<Estimate>) -> Entries {
    let label = |nodes| if nodes == 0 { "random play".into() } else { format!("{nodes} nodes") };
    report.levels.iter().map(|level| (label(level.nodes), percent(share(level)))).collect()
}

fn start(Report { start, .. }: &Report) -> Entries {
    let describe = |line: &Line| {
        let score = line.mate.map(|moves| format!("#{moves}")).or(line.pawns.map(|pawns| format!("{pawns:+.2}")));
        format!("{} {}", score.unwrap_or_default(), line.turns[..line.turns.len().min(SHOWN_TURNS)].join(" "))
    };
    let unproven = start.no_win_within.filter(|_| start.verdict.is_none());
    let mut entries = vec![
        ("best line".to_string(), start.best_line.as_ref().map(describe)),
        ("its depth".into(), start.best_line.as_ref().map(|line| line.depth.to_string())),
        ("forced win".into(), unproven.map(|turns| format!("none within {turns} turns"))),
    ];
    entries.extend(
        start.first_moves.iter().zip(1..).map(|(line, rank)| (format!("first move {rank}"), Some(describe(line)))),
    );
    entries.into_iter().map(|(label, text)| (label, text.map(Cell::Text))).collect()
}

/// How much work a report rests on.
pub fn basis(report: &Report) -> String {
    format!(
        "{} games, {} of them distinct, in {:.0} s of all threads together",
        report.games_played, report.distinct_games, report.seconds
    )
}
