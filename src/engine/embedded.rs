//! The weights that `make EVALFILE=FILE` builds in. They replace the usual ones in the game that they are for.

use std::sync::LazyLock;

use anyhow::{Result, bail};

use crate::eval::Model;
use crate::text_file;

#[cfg(feature = "evalfile")]
const FILE: Option<&[u8]> = Some(include_bytes!(env!("EVALFILE")));
#[cfg(not(feature = "evalfile"))]
const FILE: Option<&[u8]> = None;

static MODEL: LazyLock<Option<Result<Model>>> =
    LazyLock::new(|| FILE.map(|bytes| Model::read(&text_file::decode(bytes)?)));

pub fn check() -> Result<()> {
    match &*MODEL {
        Some(Err(fault)) => bail!("the EVALFILE of this build is refused: {fault:#}"),
        _ => Ok(()),
    }
}

pub fn model() -> Option<&'static Model> {
    MODEL.as_ref()?.as_ref().ok()
}
