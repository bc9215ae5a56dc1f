//! Finds the trained weights for a game: those of a file, or those built in.

use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, ensure};

use crate::eval::Model;
use crate::games::{TRAINED, Trained};
use crate::text_file;

fn read(path: &Path) -> Result<Model> {
    Model::read(&text_file::read(path)?)
}

/// A model is kept for good, so that settings can stay plain data. A GUI may load it for every game, so only once.
fn keep(model: Model) -> &'static Model {
    static KEPT: Mutex<Vec<&Model>> = Mutex::new(Vec::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    kept.iter().copied().find(|&old| *old == model).unwrap_or_else(|| {
        let model = &*Box::leak(Box::new(model));
        kept.push(model);
        model
    })
}

pub fn load(path: &str, game: &str) -> Result<&'static Model> {
    let fitting = read(Path::new(path)).and_then(|model| {
        let is_lent = |trained: &Trained| trained.games[0] == model.game && trained.games.contains(&game);
        ensure!(
            model.game == game || TRAINED.iter().any(is_lent),
            "its weights are for {}, and the game is {game}",
            model.game
        );
        Ok(keep(Model { game: game.into(), ..model }))
    });
    fitting.with_context(|| format!("the EvalFile '{path}' is refused"))
}

pub fn borrow(path: &Path, game: String) -> Result<&'static Model> {
    Ok(keep(Model { game, ..read(path).with_context(|| format!("cannot start from '{}'", path.display()))? }))
}

/// A model that lists no feature, and so leaves each to its guess.
pub fn untrained(game: String) -> &'static Model {
    keep(Model { game, weights: Vec::new(), network: None })
}

/// Each file is read when it is first wanted.
pub fn built_in(game: &str) -> Option<&'static Model> {
    static MODELS: [OnceLock<Model>; TRAINED.len()] = [const { OnceLock::new() }; _];
    let (trained, model) = TRAINED.iter().zip(&MODELS).find(|(trained, _)| trained.games.contains(&game))?;
    Some(model.get_or_init(|| Model::read(trained.text).expect("built-in weights are whole")))
}
