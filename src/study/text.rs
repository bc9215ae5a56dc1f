//! One report, or two side by side, as plain text.

use super::report::Report;
use super::sections::{self, Cell};

pub fn text(reports: &[Report]) -> String {
    let mut text = String::new();
    for report in reports {
        text += &format!("{}: {}\n", report.game, sections::basis(report));
        text.extend(report.findings.iter().map(|finding| format!("  {finding}\n")));
        text += "\n";
    }
    text += "In brackets are 95% intervals.\n";
    let sections = sections::of(reports);
    let label_width =
        sections.iter().flat_map(|section| &section.rows).map(|row| row.label.chars().count()).max().unwrap_or(0);
    for section in sections {
        let mut table: Vec<Vec<String>> = Vec::new();
        if reports.len() > 1 {
            let change = section.rows.iter().any(|row| row.change().is_some()).then(|| "change".into());
            table.push(
                [String::new()]
                    .into_iter()
                    .chain(reports.iter().map(|report| report.game.clone()))
                    .chain(change)
                    .collect(),
            );
        }
        for row in &section.rows {
            let cells = row.cells.iter().map(|cell| cell.as_ref().map_or("-".into(), Cell::text));
            table.push(
                [row.label.clone()].into_iter().chain(cells).chain(row.change().as_ref().map(Cell::text)).collect(),
            );
        }
        let width = |column: usize| {
            let least = if column == 0 { label_width } else { 21 };
            table.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).fold(least, usize::max)
        };
        text += &format!("\n{}\n", section.title);
        for row in &table {
            let cells: String =
                row.iter().enumerate().map(|(column, cell)| format!("  {cell:0$}", width(column))).collect();
            text = text + cells.trim_end() + "\n";
        }
    }
    text
}
