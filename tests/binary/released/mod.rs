//! What motley 0.1.0 offered and stored, which every later one must still honour.
//!
//! That release wrote the files in this folder, so they are never made again. A line in them changes only where its
//! result was wrong. Nothing here depends on the order of actions, on a search's choice, or on a message's wording.

mod commands;
mod library;
mod positions;
mod routes;
mod weights;

use std::path::{Path, PathBuf};

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/binary/released/files");

/// The lines of a transcript that are neither empty nor comments.
fn lines_of(transcript: &str) -> impl Iterator<Item = &str> {
    transcript.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// A scratch folder that holds the stored files and nothing else.
fn copy_of_files(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&folder).ok();
    copy_folder(Path::new(FILES), &folder);
    folder
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// Whether a text fits a pattern in which `*` stands for any text.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == text };
    let Some(rest) = text.strip_prefix(head) else { return false };
    (0..=rest.len()).any(|start| rest.get(start..).is_some_and(|rest| fits(tail, rest)))
}
