//! The evaluation of the engine's position, term by term.

use anyhow::{Context, Result, bail};

use super::Engine;
use crate::eval::{Breakdown, Model};
use crate::game::{Searchable, Solved};
use crate::variant::Host;

struct Assessor<'a> {
    fen: &'a str,
    model: Option<&'static Model>,
}

impl Host for Assessor<'_> {
    type Output = Result<Breakdown>;

    fn open<G: Searchable>(self, start: G) -> Result<Breakdown> {
        Ok(Breakdown::of(&start.read_fen(self.fen)?, self.model))
    }

    fn solved<G: Solved>(self, _: G) -> Result<Breakdown> {
        bail!("this game is solved, and has no evaluation: 'go' gives its odds")
    }
}

impl Engine {
    pub fn breakdown(&self) -> Result<Breakdown> {
        let fen = self.record.fen().context("it needs the true position")?;
        self.settings.game.open(&self.settings.setup, Assessor { fen: &fen, model: self.settings.style_in_use().model })
    }
}
