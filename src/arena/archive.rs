//! The games of earlier runs, and which of them belong to a match.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::config::Match;
use super::saved_game::{self, GameText, SavedGame};
use super::terms::Terms;
use crate::text_file;

#[derive(Default)]
pub struct Archive(Vec<GameText>);

impl Archive {
    pub(super) fn of(bytes: &[u8]) -> Archive {
        Archive(saved_game::find_all(bytes))
    }

    /// Adds the games of a file that is only read.
    pub fn merge(&mut self, path: &Path) -> Result<()> {
        let text = text_file::read(path).with_context(|| format!("cannot read '{}'", path.display()))?;
        let games = saved_game::find_all(saved_game::whole_games(text.as_bytes()));
        ensure!(!games.is_empty(), "'{}' holds no game of a match or a tournament", path.display());
        self.0.extend(games);
        Ok(())
    }

    fn candidates(&self, contest: &Match, has_seed: bool) -> Vec<&GameText> {
        self.0.iter().filter(|game| !has_seed || game.seed() == Some(contest.seed)).collect()
    }

    /// Whether the last match of these players was begun by version 0.1.0, which wrote no `Conditions`.
    pub fn is_of_first_release(&self, contest: &Match, has_seed: bool) -> bool {
        let (mut games, players) = (self.candidates(contest, has_seed), Terms::of(contest).players);
        games.retain(|game| game.tag("Terms") == Some(&players));
        let last_seed = games.last().and_then(|game| game.seed());
        games.iter().any(|game| game.seed() == last_seed && game.tag("Conditions").is_none())
    }

    /// Each match's saved games, in the order in which they ended.
    /// Unless `has_seed`, the matches take the seed of the last games on the same terms.
    pub fn resume(&self, contests: &mut [Match], has_seed: bool) -> Result<Vec<Vec<SavedGame>>> {
        let terms: Vec<Terms> = contests.iter().map(Terms::of).collect();
        let candidates = self.candidates(&contests[0], has_seed);
        // In a tournament, some pairings may have yet to play.
        let seed = terms.iter().map(|terms| terms.find_seed(&candidates)).reduce(Result::or).transpose()?.flatten();
        let games_of = |(contest, terms): (&mut Match, &Terms)| {
            contest.seed = seed.unwrap_or(contest.seed);
            let (mut saved, mut numbers) = (self.games_of(contest, terms)?, HashSet::new());
            saved.retain(|game| game.result.number < contest.games && numbers.insert(game.result.number));
            Ok(saved)
        };
        contests.iter_mut().zip(&terms).map(games_of).collect()
    }

    pub(super) fn games_of(&self, contest: &Match, terms: &Terms) -> Result<Vec<SavedGame>> {
        let ours = self.0.iter().filter(|game| game.seed() == Some(contest.seed) && terms.admit(game));
        ours.map(|game| game.replay(&contest.settings)).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
