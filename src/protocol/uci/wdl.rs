//! The chances of a win, a draw and a loss, in thousandths.

use crate::engine::Prospect;

pub const DRAW: [u32; 3] = [0, 1000, 0];

/// The lead that wins half of the games, and the lead that multiplies the odds of a win by e.
/// Both are fitted to self-play in chess by `scripts/fit_wdl.py`.
const HALF_WON: f64 = 140.0;
const SPREAD: f64 = 95.0;

pub fn of_prospect(prospect: Prospect) -> [u32; 3] {
    let wins = |score: i32| thousandths(1.0 / (1.0 + ((HALF_WON - f64::from(score)) / SPREAD).exp()));
    match prospect {
        Prospect::Centipawns(score) => [wins(score), 1000 - wins(score) - wins(-score), wins(-score)],
        Prospect::Mate(1..) => [1000, 0, 0],
        Prospect::Mate(_) => [0, 0, 1000],
    }
}

/// From the exact chance of winning a game without draws.
pub fn of_chance(chance: f64) -> [u32; 3] {
    [thousandths(chance), 0, 1000 - thousandths(chance)]
}

fn thousandths(share: f64) -> u32 {
    (1000.0 * share.clamp(0.0, 1.0)).round() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_greater_lead_wins_no_less_often_and_the_sides_agree() {
        for score in -32_000..32_000 {
            let [wins, draws, losses] = of_prospect(Prospect::Centipawns(score));
            assert_eq!(of_prospect(Prospect::Centipawns(-score)), [losses, draws, wins]);
            assert!(of_prospect(Prospect::Centipawns(score + 1))[0] >= wins);
        }
    }
}
