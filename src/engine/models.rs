//! Finds the trained weights for a game: those of a file, or those built in.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, File, include_dir};

use super::loans;
use crate::eval::Model;
use crate::eval::nnue::Network;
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
        let is_lent = game == entry.id() && entry.takes_weights_of(&model.game);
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
        model.policy = None;
        model.ordering = None;
    }
    Ok(keep(Model { game, ..model }))
}

/// A model that lists no feature, and so leaves each to its guess.
pub fn untrained(game: String) -> &'static Model {
    keep(Model { game, ..Model::default() })
}

fn file_of(name: &str) -> Option<&'static File<'static>> {
    TRAINED.get_file(format!("{name}.weights"))
}

/// A file is read when it is first wanted, and once however many games borrow from it.
fn trained(name: &str) -> Option<&'static Model> {
    static READ: Mutex<Vec<(&Path, &Model)>> = Mutex::new(Vec::new());
    let file = file_of(name)?;
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    Some(read.iter().find(|&&(path, _)| path == file.path()).map(|&(_, model)| model).unwrap_or_else(|| {
        let model = file.contents_utf8().and_then(|text| Model::read(text).ok()).expect("built-in weights are whole");
        let model = keep(model);
        read.push((file.path(), model));
        model
    }))
}

/// Its own weights, those that it names, or a loan from the nearest game that has some.
fn own_or_borrowed(entry: &Entry) -> Option<&'static Model> {
    if entry.weights() == Some(NO_WEIGHTS) {
        return None;
    }
    entry.weights().and_then(trained).or_else(|| {
        let lenders = || Entry::built_in().iter().filter(|game| file_of(game.name).is_some());
        let lender = entry.nearest(lenders())?;
        let loan = loans::loan_for_play(entry, lender, trained(lender.name)?)?;
        // The nearest game may have no fog, as crazyhouse has none.
        let teacher = entry.nearest(lenders().filter(|game| game.has_fog()));
        let policy = teacher.and_then(|teacher| loans::policy(entry, teacher, trained(teacher.name)?));
        Some(keep(Model { policy, ..loan }))
    })
}

/// The built-in network that training does best to start from, in a game that plays without one.
pub fn nearest_network(entry: &Entry) -> Option<&'static Network> {
    let has_network = |game: &&Entry| trained(game.name).is_some_and(|model| model.network.is_some());
    let lender = entry.nearest(Entry::built_in().iter().filter(has_network))?;
    keep(loans::loan(entry, lender, trained(lender.name)?)?).network.as_ref()
}

/// Each is made when it is first wanted. None fits a game whose options, which are in its title, change its pieces.
pub fn built_in(entry: &'static Entry, title: &str) -> Option<&'static Model> {
    static MADE: Mutex<Vec<(&Entry, Option<&Model>)>> = Mutex::new(Vec::new());
    if title != entry.id() {
        return None;
    }
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.iter().find(|&&(known, _)| known == entry).map(|&(_, model)| model).unwrap_or_else(|| {
        let model = own_or_borrowed(entry);
        made.push((entry, model));
        model
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_policy_is_lent_only_to_games_that_are_played_as_its_own_is() {
        let has_policy =
            |name: &&str| own_or_borrowed(Entry::find(name).unwrap()).is_some_and(|model| model.policy.is_some());
        assert!(["darkness", "darkness1", "fog+drops"].iter().all(has_policy));
        assert!(!["chess", "fog+doublemove", "fog+kingofthehill", "fog+capablanca"].iter().any(has_policy));
    }
}
