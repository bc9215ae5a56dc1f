//! How a game's start is handed to code that is generic over games.

use crate::game::{Fog, Searchable, Series, Solved};
use crate::rules::{Foggy, Position, Rules};

/// Code that works with any game, in each of the ways that games are played.
pub trait Host: Sized {
    type Output;

    fn open<G: Searchable>(self, start: G) -> Self::Output;
    fn solved<G: Solved>(self, start: G) -> Self::Output;

    fn fog<G: Fog>(self, start: G) -> Self::Output {
        self.open(start)
    }

    fn series<G: Series>(self, start: G) -> Self::Output {
        self.open(start)
    }
}

/// What the table can hold.
pub trait Offer {
    fn offer<H: Host>(self, chess960: bool, host: H) -> H::Output;
}

impl<R: Rules> Offer for R {
    fn offer<H: Host>(self, chess960: bool, host: H) -> H::Output {
        host.open(Position::start(self, chess960))
    }
}

/// A game that castles as Chess960 does, whatever the options say.
pub struct Shuffled<R>(pub R);

impl<R: Rules> Offer for Shuffled<R> {
    fn offer<H: Host>(self, _: bool, host: H) -> H::Output {
        host.open(Position::start(self.0, true))
    }
}

pub struct InFog<R>(pub R);

impl<R: Foggy> Offer for InFog<R> {
    fn offer<H: Host>(self, chess960: bool, host: H) -> H::Output {
        host.fog(Position::start(self.0, chess960))
    }
}

pub struct InSeries<R>(pub R);

impl<R: Rules> Offer for InSeries<R>
where
    Position<R>: Series,
{
    fn offer<H: Host>(self, chess960: bool, host: H) -> H::Output {
        host.series(Position::start(self.0, chess960))
    }
}

pub struct Boardless<G>(pub G);

impl<G: Solved> Offer for Boardless<G> {
    fn offer<H: Host>(self, _: bool, host: H) -> H::Output {
        host.solved(self.0)
    }
}
