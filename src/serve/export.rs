//! Writes a served game in PGN.

use anyhow::Result;

use super::game_state::GameState;
use super::import::KEPT_TAGS;
use crate::engine::{Colour, Outcome, Record};
use crate::pgn::Sheet;

/// One game for each board.
pub fn pgn(game: &GameState) -> Result<String> {
    let GameState { settings, config, .. } = game;
    let is_as_imported = !config.tags.is_empty() && game.boards()[0].told(None) == config.actions;
    let imported = |name: &'static str| Some((name, config.tags.get(name).filter(|_| is_as_imported)?.clone()));
    let outcome = game.outcome().or_else(|| recorded(&imported("Result")?.1));
    let sheet = |(board, record): (usize, &dyn Record)| {
        let names = [0, 1].map(|seat| game.name(2 * board + seat));
        let kept = KEPT_TAGS.into_iter().filter(|&name| name != "Result").filter_map(imported);
        Sheet {
            settings,
            event: "motley serve",
            round: "-".into(),
            players: [&names[0], &names[1]],
            tags: kept.chain(config.seconds.map(|_| ("Board", (board + 1).to_string()))).collect(),
            fen: config.fen.as_deref(),
            actions: record.told(None).into_iter().map(|action| (action, String::new())).collect(),
            outcome: outcome.map(|outcome| if board == 1 { outcome.swapped() } else { outcome }),
        }
        .write()
    };
    game.boards().iter().map(Box::as_ref).enumerate().map(sheet).collect()
}

/// A result that the moves do not show, such as a resignation.
fn recorded(result: &str) -> Option<Outcome> {
    let all = Colour::BOTH.map(|side| Outcome::win(side, "recorded")).into_iter().chain([Outcome::draw("recorded")]);
    all.into_iter().find(|outcome| outcome.points() == result)
}
