//! Loads users' files of games.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::text_file;
use crate::variant::{self, Loaded};

pub const VARIANT_PATH: &str = "VariantPath";

static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Adds a file's games to those that can be named. Only a file that cannot be read is an error here.
pub fn load_games(path: &Path) -> Result<Loaded> {
    let text = text_file::read(path).with_context(|| format!("cannot load the games of '{}'", path.display()))?;
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    let whole = std::path::absolute(path)?;
    files.retain(|known| *known != whole);
    files.push(whole);
    Ok(variant::load(&path.display().to_string(), &text))
}

/// For another program that is to know the same games.
pub fn loaded_files() -> Vec<PathBuf> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// For the option, whose value may list several files as PATH does.
pub fn load_games_of_option(value: &str) -> Result<Loaded> {
    let mut all = Loaded::default();
    let is_one = Path::new(value).exists();
    let paths = if is_one { vec![value.into()] } else { std::env::split_paths(value).collect::<Vec<_>>() };
    for path in paths.into_iter().filter(|path| !["", "<empty>"].map(Path::new).contains(&path.as_path())) {
        let Loaded { games, faults, notes } = load_games(&path)?;
        all.games.extend(games);
        all.faults.extend(faults);
        all.notes.extend(notes);
    }
    Ok(all)
}
