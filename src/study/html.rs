//! One report, or two side by side, as a page that needs no other file and runs no script.

use super::report::Report;
use super::sections::{self, Cell, Row, Scale, Section};

const STYLE: &str = include_str!("page.css");
/// In pixels.
const ROW_HEIGHT: usize = 30;
const BAR_HEIGHT: f64 = 110.0;

pub fn page(reports: &[Report]) -> String {
    let title = reports.iter().map(|report| escaped(&report.game)).collect::<Vec<_>>().join(" and ");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>A study of {title}</title>\n<style>\n{STYLE}</style>\n<h1>A study of {title}</h1>\n"
    );
    for (index, report) in reports.iter().enumerate() {
        let findings: String = report.findings.iter().map(|finding| format!("<li>{}</li>", escaped(finding))).collect();
        let (game, basis) = (escaped(&report.game), sections::basis(report));
        page += &format!("<p><b class=\"report{index}\">{game}</b>: {basis}.</p>\n<ul>{findings}</ul>\n");
    }
    page += "<p class=\"note\">Brackets and bars are 95% intervals.</p>\n";
    page.extend(sections::of(reports).iter().map(|section| table(section, reports)));
    page + &histogram(reports) + "</html>\n"
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The range of a section's plots, if its measures share a scale.
struct Axis {
    scale: Scale,
    low: f64,
    high: f64,
}

impl Axis {
    fn of(section: &Section) -> Option<Axis> {
        let mut axis = None::<Axis>;
        for cell in section.rows.iter().flat_map(|row| &row.cells).flatten() {
            let Cell::Measured(estimate, scale) = *cell else { continue };
            let axis = axis.get_or_insert(Axis { scale, low: 0.0, high: 1.0 });
            (axis.low, axis.high) = (axis.low.min(estimate.low.floor()), axis.high.max(estimate.high.ceil()));
            if axis.scale != scale {
                return None;
            }
        }
        axis
    }

    fn place(&self, value: f64) -> String {
        format!("{:.1}%", 100.0 * (value - self.low) / (self.high - self.low))
    }

    fn ticks(&self) -> [f64; 3] {
        [self.low, if self.low < 0.0 { 0.0 } else { self.high / 2.0 }, self.high]
    }

    fn labels(&self) -> String {
        let label = |(tick, anchor): (f64, &str)| {
            let number = self.scale.number(tick).trim_end_matches(".0").to_string() + self.scale.sign();
            format!("<text x=\"{}\" y=\"14\" text-anchor=\"{anchor}\">{number}</text>", self.place(tick))
        };
        format!(
            "<svg height=\"18\">{}</svg>",
            self.ticks().into_iter().zip(["start", "middle", "end"]).map(label).collect::<String>()
        )
    }

    fn plot(&self, row: &Row) -> String {
        let grid = |tick| format!("<line class=\"grid\" x1=\"{0}\" x2=\"{0}\" y2=\"100%\"/>", self.place(tick));
        let mut marks = self.ticks().map(grid).concat();
        for (index, cell) in row.cells.iter().enumerate() {
            let Some(Cell::Measured(estimate, _)) = cell else { continue };
            let [low, value, high] = [estimate.low, estimate.value, estimate.high].map(|value| self.place(value));
            let y = ROW_HEIGHT * (index + 1) / (row.cells.len() + 1);
            marks += &format!(
                "<g class=\"report{index}\"><line class=\"interval\" x1=\"{low}\" x2=\"{high}\" y1=\"{y}\" y2=\"{y}\"/>\
                 <circle cx=\"{value}\" cy=\"{y}\" r=\"3\"/></g>"
            );
        }
        format!("<svg height=\"{ROW_HEIGHT}\" aria-hidden=\"true\">{marks}</svg>")
    }
}

fn table(section: &Section, reports: &[Report]) -> String {
    let (axis, has_change) = (Axis::of(section), section.rows.iter().any(|row| row.change().is_some()));
    let data =
        |cell: &Option<Cell>| format!("<td>{}</td>", escaped(&cell.as_ref().map(Cell::text).unwrap_or_default()));
    let plotted = |plot: String| format!("<td class=\"plot\">{plot}</td>");
    let name = |(index, report): (usize, &Report)| {
        format!(
            "<th class=\"report{index}\">{}</th>",
            if reports.len() > 1 { escaped(&report.game) } else { String::new() }
        )
    };
    let mut head: String = reports.iter().enumerate().map(name).collect();
    head.extend(has_change.then_some("<th>change</th>"));
    head.extend(axis.as_ref().map(|axis| plotted(axis.labels())));
    let row = |row: &Row| {
        let mut cells: String = row.cells.iter().chain(has_change.then_some(&row.change())).map(data).collect();
        cells.extend(axis.as_ref().map(|axis| plotted(axis.plot(row))));
        format!("<tr><th>{}</th>{cells}</tr>\n", escaped(&row.label))
    };
    let head = if reports.len() > 1 || axis.is_some() {
        format!("<thead><tr><td></td>{head}</tr></thead>")
    } else {
        String::new()
    };
    let (title, rows) = (escaped(&section.title), section.rows.iter().map(row).collect::<String>());
    format!("<section><h2>{title}</h2>\n<table>{head}\n<tbody>{rows}</tbody></table></section>\n")
}

/// The reports share one axis of actions.
fn histogram(reports: &[Report]) -> String {
    let longest =
        reports.iter().map(|report| report.balance.lengths.len() * report.balance.bin_width).max().unwrap_or(0);
    let mut html = String::from("<section><h2>Games by their length</h2>\n");
    for (index, Report { balance, game, .. }) in reports.iter().enumerate() {
        let most = balance.lengths.iter().copied().max().unwrap_or(0).max(1);
        let width = 100.0 * balance.bin_width as f64 / longest.max(1) as f64;
        let bar = |(bin, &games): (usize, &usize)| {
            let (height, first) = (BAR_HEIGHT * games as f64 / most as f64, bin * balance.bin_width + 1);
            format!(
                "<rect x=\"{:.2}%\" y=\"{:.1}\" width=\"{:.2}%\" height=\"{height:.1}\"><title>{games} games of {first} to {} actions</title></rect>",
                bin as f64 * width,
                BAR_HEIGHT - height,
                0.9 * width,
                first + balance.bin_width - 1
            )
        };
        let (bars, y) = (balance.lengths.iter().enumerate().map(bar).collect::<String>(), BAR_HEIGHT + 16.0);
        html += &format!(
            "<svg class=\"report{index}\" height=\"{}\" role=\"img\" aria-label=\"The lengths of the games of {}\">{bars}\
             <text y=\"{y}\">0</text><text x=\"50%\" y=\"{y}\" text-anchor=\"middle\">{}</text>\
             <text x=\"100%\" y=\"{y}\" text-anchor=\"end\">{longest} actions</text></svg>\n",
            y + 14.0,
            escaped(game),
            longest / 2
        );
    }
    html + "</section>\n"
}
