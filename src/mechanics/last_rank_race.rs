//! The first piece of some kinds to reach its last rank wins.

use super::{Ending, Judge, Terms};
use crate::board::{Colour, Kinds, Region, SquareSet};
use crate::game::{Action, Feature, Outcome, Stakes};
use crate::position::{Instance, Position};
use crate::variant::{Builder, CHESSMEN, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] =
    &[Key::new("lastRankWins", Takes::Kinds, "-", "Bringing one of these to its last rank wins: {}.")];

struct LastRankRace {
    kinds: Kinds,
    reason: &'static str,
    /// Both shades, or the same squares twice if the racers are not bound to one.
    shades: [Region; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("lastRankWins") {
        return Ok(());
    }
    let kinds = game.kinds("lastRankWins")?;
    let mut racers = kinds.iter().map(|kind| &game.pieces[kind.index()]);
    let chessman =
        kinds.iter().next().and_then(|kind| game.pieces[kind.index()].chessman).filter(|_| kinds.iter().count() == 1);
    let is_bound = racers.all(|piece| piece.is_colourbound());
    let shades =
        [false, true].map(|is_dark| game.grid.region(|square| !is_bound || game.grid.is_dark(square) == is_dark));
    let reason = chessman.map_or("last-rank", |kind| CHESSMEN[kind.index()].name);
    let race = game.keep(LastRankRace { kinds, reason, shades });
    game.variant.racers = kinds;
    game.variant.endings.push(race);
    game.variant.judges.push(race);
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl LastRankRace {
    fn racers<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.board.any_of(self.kinds) & position.board.side(colour)
    }
}

impl<I: Instance> Ending<I> for LastRankRace {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let is_across = |&colour: &Colour| self.racers(position, colour).intersects(position.grid().last_rank(colour));
        Colour::BOTH.into_iter().find(is_across).map(|winner| Outcome::win(winner, self.reason))
    }
}

impl<I: Instance> Judge<I> for LastRankRace {
    /// A racer counts by how far it has come, and by the gaps in the enemy's last rank that are on its shade.
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        let grid = position.grid();
        for side in Colour::BOTH {
            let gaps = position.vacant() & grid.last_rank(side);
            let value = |from| {
                let shade = SquareSet::from_region(&self.shades[usize::from(grid.is_dark(from))]);
                let threats = position.targets(position.board.occupant(from), from, SquareSet::EMPTY) & gaps;
                18 * grid.relative_rank(side, from) + 45 * (gaps & shade).count() as i32 + 120 * threats.count() as i32
            };
            terms.push((side, Feature::Goal(0), self.racers(position, side).into_iter().map(value).sum()));
        }
    }

    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, position: &Position<I>, action: Action, stakes: Stakes) -> Stakes {
        let racer = position.mover(action);
        if !self.kinds.contains(racer.kind) || racer.colour != position.side {
            return stakes;
        }
        let arrives = position.grid().last_rank::<I::Set>(racer.colour).contains(action.to()) && !action.promotes();
        let is_immune = position.rules().captures.immune.contains(racer.kind);
        Stakes { gain: if arrives { Stakes::GAME } else { stakes.gain }, risk: if is_immune { 0 } else { stakes.risk } }
    }
}
