//! The gist of a report in a few sentences. Each claims only what its interval bears out.

use super::report::{Level, Report};
use super::start::Proof;
use crate::statistics::Estimate;

/// A score that is surely this near to a half is called balanced.
const NEAR: f64 = 0.08;
const FEWEST_GAMES: usize = 15;

pub fn of(report: &Report) -> Vec<String> {
    let Level { games, white_score, draws, endings, .. } = &report.balance;
    let mut findings = Vec::from_iter(report.start.verdict.as_ref().map(verdict));
    let is_telling = |score: &Estimate| *games >= FEWEST_GAMES || !(score.low..=score.high).contains(&0.5);
    findings.extend(white_score.filter(is_telling).map(balance));
    if *games < FEWEST_GAMES {
        findings.push(format!("Too few distinct games between equals to say more: {games}."));
        return findings;
    }
    findings.extend(trend(&report.levels));
    findings.extend(draws.map(|draws| match draws {
        Estimate { low: 0.5.., .. } => format!("Drawish: {} of the games are drawn.", percent(draws)),
        Estimate { high: ..0.35, .. } => format!("Decisive: only {} of the games are drawn.", percent(draws)),
        _ => format!("{} of the games are drawn.", percent(draws)),
    }));
    let cut = endings.get("length").filter(|share| share.value >= 0.05);
    findings.extend(
        cut.map(|&share| format!("{} of the games were too long to finish, and count as draws.", percent(share))),
    );
    findings.extend(report.doubling.score.map(|score| match score.low > 0.5 {
        true => format!("Skill matters: with twice the thought, a player scores {}.", percent(score)),
        false => format!("No gain from skill is shown: with twice the thought, a player scores {}.", percent(score)),
    }));
    if !report.unused.is_empty() {
        findings.push(format!("Never seen in the engine's play: {}.", report.unused.join(", ")));
    }
    findings
}

fn percent(share: Estimate) -> String {
    format!("{:.0}% ({:.0} to {:.0})", 100.0 * share.value, 100.0 * share.low, 100.0 * share.high)
}

fn verdict(proof: &Proof) -> String {
    match proof.winner.as_ref().zip(proof.moves) {
        Some((winner, moves)) => {
            let source = if proof.is_exhaustive { "Solved:" } else { "The search finds that" };
            format!("{source} {winner} wins by force, by move {moves}: {}", proof.line.join(" "))
        }
        None => "Solved: with best play the game is a draw.".into(),
    }
}

fn balance(score: Estimate) -> String {
    let judgement = match score {
        Estimate { low, high, .. } if low > 0.5 - NEAR && high < 0.5 + NEAR => {
            if (low..=high).contains(&0.5) {
                "Balanced"
            } else {
                "Nearly balanced"
            }
        }
        Estimate { low, .. } if low > 0.5 => "White is favoured",
        Estimate { high, .. } if high < 0.5 => "Black is favoured",
        _ => "Neither side is shown to be favoured",
    };
    format!("{judgement}: White scores {}.", percent(score))
}

fn trend(levels: &[Level]) -> Option<String> {
    let [_, weakest, .., strongest] = levels else { return None };
    let (weak, strong) = (weakest.white_score?, strongest.white_score?);
    let change = strong.minus(weak);
    let gainer = if change.low > 0.0 { "White" } else { Some("Black").filter(|_| change.high < 0.0)? };
    Some(format!("Stronger play helps {gainer}: White's score goes from {} to {}.", percent(weak), percent(strong)))
}
