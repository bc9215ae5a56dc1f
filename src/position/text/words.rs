//! What a FEN holds beyond its usual fields: check counters and `key=value` words.

use std::fmt::Display;

use anyhow::{Context, Result, bail, ensure};

use crate::board::{Grid, Square, SquareSet};

const LONGEST_FEN: usize = 4000;

/// A game takes out the words that it knows. Any that are left make the FEN an error.
#[derive(Debug, Default)]
pub struct Words {
    /// `3+2`, the checks still needed, or `+0+1`, the checks given.
    pub checks: Option<String>,
    /// The limit of a count and how far it has come, which stand in place of the en passant square and the clock.
    pub count: Option<[u16; 2]>,
    pairs: Vec<(String, String)>,
}

impl Words {
    /// Separates the words from the usual fields, which it returns.
    pub fn split(fen: &str) -> Result<(Vec<&str>, Words)> {
        ensure!(fen.len() <= LONGEST_FEN, "a FEN may have at most {LONGEST_FEN} letters");
        let (mut fields, mut words) = (Vec::new(), Words::default());
        for field in fen.split_whitespace() {
            if let Some((key, value)) = field.split_once('=') {
                ensure!(words.pairs.iter().all(|(known, _)| known != key), "'{key}=' occurs twice");
                words.add(key, value);
            } else if field.contains('+') && !fields.is_empty() {
                ensure!(words.checks.replace(field.into()).is_none(), "'{field}' is a second check counter");
            } else {
                fields.push(field);
            }
        }
        Ok((fields, words))
    }

    pub fn finish(self) -> Result<()> {
        if let Some(checks) = self.checks {
            bail!("'{checks}' is a check counter, but this game counts no checks");
        }
        if let Some([limit, _]) = self.count {
            bail!("'{limit}' is no en passant square, and this game has no count that it could be the limit of");
        }
        self.pairs.first().map_or(Ok(()), |(key, value)| bail!("'{key}={value}' means nothing in this game"))
    }

    pub fn add(&mut self, key: &str, value: impl Display) {
        self.pairs.push((key.into(), value.to_string()));
    }

    /// Adds a word only if it applies.
    pub fn add_flag(&mut self, key: &str, value: &str, applies: bool) {
        if applies {
            self.add(key, value);
        }
    }

    /// Takes out a word that has only one value, and says whether it was there.
    pub fn take_flag(&mut self, key: &str, value: &str) -> Result<bool> {
        Ok(self.take_one_of(key, &[value])?.is_some())
    }

    /// Takes out a word only if it has this value, since another mechanic may know its other values.
    pub fn take_exactly(&mut self, key: &str, value: &str) -> bool {
        let index = self.pairs.iter().position(|(known, given)| known == key && given == value);
        index.map(|index| self.pairs.remove(index)).is_some()
    }

    /// Adds a list of squares, which is `-` when empty.
    pub fn add_squares(&mut self, key: &str, grid: &Grid, squares: impl SquareSet) {
        let names: Vec<String> = squares.into_iter().map(|square| grid.name(square)).collect();
        self.add(key, if names.is_empty() { "-".into() } else { names.join(",") });
    }

    /// Takes out a word and reads its value. `expected` completes the error "… must be".
    pub fn take<T>(&mut self, key: &str, expected: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(value) = self.take_text(key) else { return Ok(None) };
        read(&value).map(Some).with_context(|| format!("the value in '{key}={value}' must be {expected}"))
    }

    pub fn take_text(&mut self, key: &str) -> Option<String> {
        let index = self.pairs.iter().position(|(known, _)| known == key)?;
        Some(self.pairs.remove(index).1)
    }

    /// Takes out a word whose value is one of a few, and returns the index of that one.
    pub fn take_one_of(&mut self, key: &str, values: &[&str]) -> Result<Option<usize>> {
        self.take(key, &values.join(" or "), |text| values.iter().position(|&value| value == text))
    }

    /// Takes out a list of squares, all of which must be among `allowed`.
    pub fn take_squares<B: SquareSet>(
        &mut self,
        key: &str,
        expected: &str,
        grid: &Grid,
        allowed: B,
    ) -> Result<Option<B>> {
        let square = |name: &str| grid.parse_square(name).filter(|&square: &Square| allowed.contains(square));
        self.take(
            key,
            expected,
            |text| if text == "-" { Some(B::EMPTY) } else { text.split(',').map(square).collect() },
        )
    }

    pub fn pairs(&self) -> impl Iterator<Item = String> {
        self.pairs.iter().map(|(key, value)| format!("{key}={value}"))
    }
}
