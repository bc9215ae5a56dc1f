//! Finds the trained weights for a game: those of `EvalFile`, or those built in.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};

use crate::eval::Model;
use crate::games::TRAINED;
use crate::text_file;

/// A model is small and is loaded seldom, so it is kept for good, and settings can stay plain data.
pub fn load(path: &str, game: &str) -> Result<&'static Model> {
    let read = || {
        let model = Model::read(&text_file::read(Path::new(path))?)?;
        ensure!(model.game == game, "its weights are for {}, and the game is {game}", model.game);
        Ok(&*Box::leak(Box::new(model)))
    };
    read().with_context(|| format!("the EvalFile '{path}' is refused"))
}

pub fn built_in(game: &str) -> Option<&'static Model> {
    static MODELS: LazyLock<Vec<Model>> =
        LazyLock::new(|| TRAINED.iter().map(|text| Model::read(text).expect("built-in weights are whole")).collect());
    MODELS.iter().find(|model| model.game == game)
}
