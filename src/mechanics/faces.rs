//! How dice and cards name pieces: by the chessman in whose place each starts, or else one face for each kind.

use crate::board::{Kind, Kinds};
use crate::position::Instance;
use crate::variant::{Builder, CHESSMEN, Chessman};

pub struct Faces {
    /// From the face that shows 1: the kinds that it names, and its name.
    faces: Vec<(Kinds, String)>,
}

impl Faces {
    pub fn of<I: Instance>(game: &Builder<I>) -> Faces {
        let are_chessmen = game.pieces.iter().all(|piece| piece.place.is_some());
        let by_place = |(chessman, place): (&Chessman, u8)| {
            (game.kinds_where(|piece| piece.place == Some(Kind(place))), chessman.name.into())
        };
        let faces = match are_chessmen {
            true => CHESSMEN.iter().zip(0..).map(by_place).collect(),
            false => game.all_kinds().iter().map(|kind| (Kinds::of(kind), game.pieces[kind.index()].title())).collect(),
        };
        Faces { faces }
    }

    /// From 1.
    pub fn all(&self) -> std::ops::RangeInclusive<usize> {
        1..=self.faces.len()
    }

    #[inline]
    pub fn kinds(&self, face: usize) -> Kinds {
        self.faces[face - 1].0
    }

    pub fn name(&self, face: usize) -> &str {
        &self.faces[face - 1].1
    }
}
