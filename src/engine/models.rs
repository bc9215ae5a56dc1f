//! Finds the trained weights for a game: those of a file, or those built in.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

use super::{Settings, loans};
use crate::eval::Model;
use crate::game::Feature;
use crate::text_file;
use crate::variant::{Entry, NO_WEIGHTS};

/// A file for each game that was trained. `docs/weights.md` has the commands.
static TRAINED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/weights");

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

/// `game` is the title of `entry` with its options.
pub fn load(path: &str, entry: &Entry, game: &str) -> Result<&'static Model> {
    let fitting = read(Path::new(path)).and_then(|model| {
        let is_lent = game == entry.id() && entry.weights() == Some(&model.game);
        // Version 0.1.0 played in fog with the weights of the plain game, and took files of them.
        let plain = Settings::default().game;
        let is_lent = is_lent || entry.has_fog() && entry.has_board_of(plain) && model.game == plain.name;
        ensure!(model.game == game || is_lent, "its weights are for {}, and the game is {game}", model.game);
        Ok(keep(Model { game: game.into(), ..model }))
    });
    fitting.with_context(|| format!("the EvalFile '{path}' is refused"))
}

/// What was learnt about the squares of another board is left out.
pub fn borrow(path: &Path, entry: &Entry, game: String) -> Result<&'static Model> {
    let mut model = read(path).with_context(|| format!("cannot start from '{}'", path.display()))?;
    if Entry::find(&model.game).is_ok_and(|lender| !lender.has_board_of(entry)) {
        model.weights.retain(|(feature, _)| !matches!(feature, Feature::Piece(..)));
        model.network = None;
    }
    Ok(keep(Model { game, ..model }))
}

/// A model that lists no feature, and so leaves each to its guess.
pub fn untrained(game: String) -> &'static Model {
    keep(Model { game, weights: Vec::new(), network: None })
}

fn file_of(name: &str) -> Option<&'static str> {
    TRAINED.get_file(format!("{name}.weights"))?.contents_utf8()
}

fn trained(name: &str) -> Option<Model> {
    file_of(name).map(|text| Model::read(text).expect("built-in weights are whole"))
}

/// Its own weights, those that it names, or a loan from the nearest game that has some.
fn own_or_borrowed(entry: &Entry) -> Option<Model> {
    if let Some(name) = entry.weights().filter(|&name| name == NO_WEIGHTS || file_of(name).is_some()) {
        return trained(name);
    }
    let lender = entry.nearest(Entry::built_in().iter().filter(|game| file_of(game.name).is_some()))?;
    loans::loan(entry, lender, &trained(lender.name)?)
}

/// Each is made when it is first wanted. None fits a game whose options, which are in its title, change its pieces.
pub fn built_in(entry: &'static Entry, title: &str) -> Option<&'static Model> {
    static MADE: Mutex<Vec<(&Entry, Option<&Model>)>> = Mutex::new(Vec::new());
    if title != entry.id() {
        return None;
    }
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.iter().find(|&&(known, _)| known == entry).map(|&(_, model)| model).unwrap_or_else(|| {
        let model = own_or_borrowed(entry).map(keep);
        made.push((entry, model));
        model
    })
}
