//! The standing of a match, from the first player's side.

use std::fmt;

use super::Played;

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

impl Score {
    pub fn add(&mut self, played: &Played) {
        *match played.outcome.winner {
            Some(winner) if winner.colour() == played.first_plays => &mut self.wins,
            Some(_) => &mut self.losses,
            None => &mut self.draws,
        } += 1;
    }
}

impl fmt::Display for Score {
    /// With the difference in Elo and its 95% error, once neither player has all the points.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Score { wins, losses, draws } = *self;
        let games = (wins + losses + draws).max(1) as f64;
        let share = (wins as f64 + draws as f64 / 2.0) / games;
        write!(f, "Score: {wins}-{losses}-{draws} ({:.1}%)", 100.0 * share)?;
        if 0.0 < share && share < 1.0 {
            let deviation = (((wins as f64 + draws as f64 / 4.0) / games - share * share) / games).sqrt();
            let slope = 400.0 / std::f64::consts::LN_10 / (share * (1.0 - share));
            write!(f, " Elo {:+.0} +/- {:.0}", 400.0 * (share / (1.0 - share)).log10(), 1.96 * deviation * slope)?;
        }
        Ok(())
    }
}
