//! Capture the flag: bringing a piece to a region wins.

use super::{Ending, Judge, Terms};
use crate::board::{Colour, Kinds, Region, Square, SquareSet};
use crate::game::{Feature, Outcome, Wanted};
use crate::position::{Instance, Position, Scope};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes};

const REASONS: &[&str] = &["flag", "hill", "race"];

pub const KEYS: &[Key] = &[
    Key::new("flagPiece", Takes::Kinds, "*", "Only {} can win by reaching the goal."),
    Key::new("flagRegion", Takes::Squares, "-", "Reaching {} wins."),
    Key::new("flagRegionWhite", Takes::Squares, "-", "White wins by reaching {}."),
    Key::new("flagRegionBlack", Takes::Squares, "-", "Black wins by reaching {}."),
    Key::when_true("flagMove", "When White has arrived, Black may still draw by arriving at once."),
    Key::new("flagReason", Takes::OneOf(REASONS), "flag", "Such a win is called {}."),
];

/// What the nearest piece is worth, by the king's steps that it has left.
const NEARNESS: [i32; 9] = [900, 400, 140, 0, -60, -110, -150, -180, -200];

struct Flag {
    kinds: Kinds,
    goals: [Region; 2],
    allows_reply: bool,
    reason: &'static str,
    /// By colour and square, the king's steps to the goal.
    distances: [Vec<u8>; 2],
    /// Nobody can check, so that pieces serve only to bar a king's way.
    is_pure_race: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !["flagRegion", "flagRegionWhite", "flagRegionBlack"].iter().any(|key| game.uses(key)) {
        return Ok(());
    }
    let shared = game.region("flagRegion")?;
    let goals = game.regions("flagRegion")?.map(|own| if own.any() { own } else { shared });
    let distances = goals.map(|goal| {
        let distance = |from| goal.into_iter().map(|to| game.grid.distance(from, to) as u8).min().unwrap_or(u8::MAX);
        (0..I::Set::CAPACITY as u8).map(Square).map(distance).collect()
    });
    let flag = game.keep(Flag {
        kinds: if game.changed("flagPiece").is_some() { game.kinds("flagPiece")? } else { game.all_kinds() },
        goals,
        allows_reply: game.flag("flagMove"),
        reason: REASONS.iter().find(|&&reason| reason == game.value("flagReason")).unwrap_or(&REASONS[0]),
        distances,
        is_pure_race: !game.flag("checking"),
    });
    game.variant.endings.push(flag);
    game.variant.judges.push(flag);
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.sharpen();
    if flag.is_pure_race {
        game.variant.params.null_move = false;
        game.variant.traits.has_material = false;
    }
    Ok(())
}

impl Flag {
    fn runners<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.board.any_of(self.kinds) & position.board.side(colour)
    }

    fn black_may_follow<I: Instance>(&self, position: &Position<I>) -> bool {
        if position.side == Colour::White {
            return position.has_just_moved() || position.moves_made > 0;
        }
        let moves = position.board_move_list(Scope::of(Wanted::All).starting(self.runners(position, Colour::Black)));
        moves.iter().any(|action| self.goals[Colour::Black].contains(action.to()))
    }
}

impl<I: Instance> Ending<I> for Flag {
    fn outcome(&self, position: &Position<I>) -> Option<Outcome> {
        let runners = position.board.any_of(self.kinds);
        let has_arrived =
            |side| (runners & position.board.side(side)).intersects(SquareSet::from_region(&self.goals[side]));
        match [has_arrived(Colour::White), has_arrived(Colour::Black)] {
            [false, false] => None,
            [true, true] => Some(Outcome::draw("dead-heat")),
            [false, true] => Some(Outcome::win(Colour::Black, self.reason)),
            [true, false] if self.allows_reply && self.black_may_follow(position) => None,
            [true, false] => Some(Outcome::win(Colour::White, self.reason)),
        }
    }
}

impl<I: Instance> Judge<I> for Flag {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH.into_iter().filter(|&side| self.goals[side].any()) {
            let steps = self.runners(position, side).into_iter().map(|from| self.distances[side][from.index()]).min();
            let steps = usize::from(steps.unwrap_or(u8::MAX)).min(NEARNESS.len() - 1);
            let progress = (position.grid().ranks - 1 - steps as i32).max(0);
            let value = match self.is_pure_race {
                true => position.officers_worth(side) * 2 / 3 + progress * (90 + 15 * progress),
                false => NEARNESS[steps],
            };
            terms.push((side, Feature::Goal(0), value));
        }
    }
}
