//! Capture the flag: bringing a piece to a region wins.

use super::{Ending, Judge, Terms};
use crate::board::{Colour, Kinds, Region, Square, SquareSet};
use crate::game::{Feature, Outcome, Wanted};
use crate::position::{Instance, Position, Scope};
use crate::variant::{Builder, DeadMaterial, Fault, Key, Takes};

const REASONS: &[&str] = &["flag", "hill", "race"];

pub const KEYS: &[Key] = &[
    Key::new("flagRegion", Takes::Squares, "-", "Reaching {} wins.").sided(),
    Key::new("flagPiece", Takes::Kinds, "*", "Only {} can win by reaching the goal.").sided(),
    Key::new("flagPieceCount", Takes::Number(1, 225), "1", "It takes {} pieces in the goal."),
    Key::when_true("flagPieceBlockedWin", "One is enough if the goal has no empty square."),
    Key::when_true("flagPieceSafe", "A piece that is attacked there wins only if it survives the reply."),
    Key::when_true(
        "flagMove",
        "The other side has one more move. In a race of kings only Black has, and draws by arriving too.",
    ),
    Key::new("flagReason", Takes::OneOf(REASONS), "flag", "Such a win is called {}."),
];

/// What the nearest piece is worth, by the king's steps that it has left.
const NEARNESS: [i32; 9] = [900, 400, 140, 0, -60, -110, -150, -180, -200];

struct Flag {
    kinds: [Kinds; 2],
    goals: [Region; 2],
    needed: u32,
    wins_if_blocked: bool,
    needs_safety: bool,
    is_race_of_kings: bool,
    allows_reply: bool,
    reason: &'static str,
    /// By colour and square, the king's steps to the goal.
    distances: [Vec<u8>; 2],
    /// Nobody can check, so that pieces serve only to bar a king's way.
    is_pure_race: bool,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_sided("flagRegion") {
        return Ok(());
    }
    let goals = game.regions_by_side("flagRegion")?;
    let kinds = game.kinds_by_side("flagPiece", game.all_kinds())?;
    let distances = goals.map(|goal| {
        let distance = |from| goal.into_iter().map(|to| game.grid.distance(from, to) as u8).min().unwrap_or(u8::MAX);
        (0..=u8::MAX).take(I::Set::CAPACITY).map(Square).map(distance).collect()
    });
    let flag = game.keep(Flag {
        kinds,
        goals,
        needed: game.number("flagPieceCount"),
        wins_if_blocked: game.flag("flagPieceBlockedWin"),
        needs_safety: game.flag("flagPieceSafe"),
        is_race_of_kings: kinds == [game.keyed("king"); 2],
        allows_reply: game.flag("flagMove"),
        reason: REASONS.iter().find(|&&reason| reason == game.value("flagReason")).unwrap_or(&REASONS[0]),
        distances,
        is_pure_race: !game.flag("checking"),
    });
    game.variant.endings.push(flag);
    game.variant.judges.push(flag);
    game.limit_dead_material(DeadMaterial::Never);
    game.variant.params.sharpen(130);
    game.variant.params.hasten(14);
    if flag.is_pure_race {
        game.variant.params.null_move = false;
        game.variant.traits.has_material = false;
    }
    Ok(())
}

impl Flag {
    fn runners<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.board.any_of(self.kinds[colour]) & position.board.side(colour)
    }

    /// The runners in the goal, if they are enough.
    #[inline(always)]
    fn arrivals<I: Instance>(&self, position: &Position<I>, colour: Colour) -> Option<I::Set> {
        let goal = I::Set::from_region(&self.goals[colour]);
        let arrivals = self.runners(position, colour) & goal;
        let are_enough =
            || arrivals.count() >= self.needed || self.wins_if_blocked && !goal.intersects(position.vacant());
        (arrivals.any() && are_enough()).then_some(arrivals)
    }

    /// Where a reply may still undo an arrival: the side that has survived one wins, or else the one that needs none.
    fn outcome_after_reply<I: Instance>(
        &self,
        position: &Position<I>,
        arrivals: [Option<I::Set>; 2],
    ) -> Option<Outcome> {
        let mover = position.latest_mover();
        let is_safe = |side: Colour| {
            let is_attacked = |runner| position.is_attacked(runner, !side);
            arrivals[side]
                .is_some_and(|runners| runners.count() != self.needed || !runners.into_iter().any(is_attacked))
        };
        let has_waited =
            mover != position.side && if self.allows_reply { arrivals[!mover].is_some() } else { is_safe(!mover) };
        match (has_waited, self.needs_safety && is_safe(mover)) {
            (true, true) if !self.allows_reply => Some(Outcome::draw("dead-heat")),
            (true, _) => Some(Outcome::win(!mover, self.reason)),
            (false, true) => Some(Outcome::win(mover, self.reason)),
            (false, false) => None,
        }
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
        let arrivals = [self.arrivals(position, Colour::White), self.arrivals(position, Colour::Black)];
        match arrivals.map(|runners| runners.is_some()) {
            [false, false] => None,
            _ if self.needs_safety || self.allows_reply && !self.is_race_of_kings => {
                self.outcome_after_reply(position, arrivals)
            }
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
