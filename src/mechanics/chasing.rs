//! Xiangqi's ban on chasing one piece for ever, by the rules of the Asian Xiangqi Federation.

use super::Ending;
use crate::board::{Colour, Kinds, Region, Square, SquareSet, lines};
use crate::game::{Action, Outcome};
use crate::position::{Instance, Past, Position};
use crate::variant::{Builder, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "chasingRule",
    Takes::OneOf(&["none", "axf"]),
    "none",
    "By the rules of {}, at a repetition a side loses if it alone has threatened to win one piece with every move, and only ten checks count towards the draw for lack of progress.",
)
.general()];

const COUNTED_CHECKS: u16 = 10;

struct Chasing {
    rooks: Kinds,
    cannons: Kinds,
    horses: Kinds,
    /// The elephants and advisers.
    guards: Kinds,
    soldiers: Kinds,
    /// By colour, where a soldier has not yet crossed the river.
    home_halves: [Region; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("chasingRule") {
        return Ok(());
    }
    let river = game.number("soldierPromotionRank") as i32 - 1;
    let chasing = game.keep(Chasing {
        rooks: game.keyed("rook"),
        cannons: game.keyed("cannon"),
        horses: game.keyed("horse"),
        guards: game.keyed("elephant").and(game.keyed("fers")),
        soldiers: game.keyed("soldier"),
        home_halves: game.mirrored(game.grid.region(|square| game.grid.rank(square) < river)),
    });
    game.variant.endings.push(chasing);
    game.variant.judges_cycles = true;
    Ok(())
}

/// The pieces of either side whose leaving would put this one's king in check.
fn shields<I: Instance>(position: &Position<I>, colour: Colour) -> I::Set {
    let Some(king) = position.king(colour) else { return SquareSet::EMPTY };
    let mut shields = I::Set::EMPTY;
    for from in position.possible_attackers(king, !colour) {
        position.variant.movement(position.board.occupant(from).kind).ways(!colour, from, king, |way, hops| {
            let pieces = way & position.board.occupied();
            shields |= if pieces.count() == 1 + u32::from(hops) { pieces } else { SquareSet::EMPTY };
        });
    }
    shields
}

fn attacks_from<I: Instance>(position: &Position<I>, from: Square) -> I::Set {
    position.attacks(position.board.occupant(from), from, position.board.occupied())
}

/// One move, as it bears on the pieces of the side that must answer it.
struct Chase<'a, I: Instance> {
    rules: &'a Chasing,
    before: &'a Position<I>,
    now: &'a Position<I>,
    /// The pieces that can be chased at all.
    quarry: I::Set,
    /// The pieces that cannot take back.
    pinned: I::Set,
}

impl<'a, I: Instance> Chase<'a, I> {
    fn new(rules: &'a Chasing, before: &'a Position<I>, now: &'a Position<I>) -> Self {
        let hunted = now.board.side(now.side);
        let exempt =
            now.kings() | now.board.any_of(rules.soldiers) & SquareSet::from_region(&rules.home_halves[now.side]);
        let file =
            now.king(!now.side).map_or(I::Set::EMPTY, |king| now.grid().file_set(now.grid().file(king))) & hunted;
        let parts_kings = !now.kings_may_face() && file.intersects(now.kings()) && file.count() == 2;
        let pinned = shields(now, now.side) | if parts_kings { file & !now.kings() } else { SquareSet::EMPTY };
        Chase { rules, before, now, quarry: hunted & !exempt, pinned }
    }

    /// The pieces that the move newly threatens to win.
    fn chased(&self, action: Action) -> I::Set {
        let now = self.now;
        let hunters = now.board.side(!now.side) & !now.kings() & !now.board.any_of(self.rules.soldiers);
        let mut chased = self.unguarded_by_pins();
        for from in hunters {
            let attacks = attacks_from(now, from);
            let piece = now.board.occupant(from);
            let old = match from == action.to() {
                // A piece that slides along its line of attack makes no new threat there.
                true if self.rules.rooks.and(self.rules.cannons).contains(piece.kind) => {
                    lines::rook(action.from(), I::Set::EMPTY) & lines::rook(from, I::Set::EMPTY)
                }
                true => SquareSet::EMPTY,
                false => now.attacks(piece, from, self.before.board.occupied()),
            };
            chased |= self.winnable(from, attacks & !old & self.quarry);
        }
        chased
    }

    /// Those of a piece's targets that are worth more than it, or that can neither take it first nor be avenged.
    fn winnable(&self, from: Square, targets: I::Set) -> I::Set {
        let Chase { now, rules, .. } = *self;
        let kind = now.board.occupant(from).kind;
        let stronger = match () {
            () if rules.horses.and(rules.cannons).contains(kind) => rules.rooks,
            () if rules.guards.contains(kind) => rules.rooks.and(rules.cannons).and(rules.horses),
            () => Kinds::NONE,
        };
        let may_be_hobbled = rules.horses.contains(kind)
            && (now.neighbours(from) & !now.grid().bordering(I::Set::of(from))).intersects(now.board.occupied());
        let offers_trade = |target| {
            now.board.occupant(target).kind == kind
                && if may_be_hobbled { attacks_from(now, target).contains(from) } else { !self.pinned.contains(target) }
        };
        let others = now.board.occupied().without(from);
        let is_guarded = |target| {
            let guards = now.attackers(target, now.side, others) & !self.pinned;
            let is_faced = now.king(!now.side).is_some_and(|king| lines::rook(king, others).contains(target));
            guards.intersects(if is_faced && !now.kings_may_face() { !now.kings() } else { SquareSet::FULL })
        };
        targets & now.board.any_of(stronger) | targets.retain(|target| !offers_trade(target) && !is_guarded(target))
    }

    /// The pieces whose guard the move has pinned, and those that a piece can now take with a discovered check.
    fn unguarded_by_pins(&self) -> I::Set {
        let now = self.now;
        let us = now.side;
        let Some(king) = now.king(us) else { return SquareSet::EMPTY };
        let is_attacked = |target| now.attackers(target, !us, now.board.occupied()).intersects(!shields(now, !us));
        let chased_by = |shield: Square| {
            let targets = attacks_from(now, shield) & now.board.side(us);
            if now.board.side(us).contains(shield) {
                return (targets & self.quarry).retain(is_attacked);
            }
            let others = now.board.occupied().without(shield).without(king);
            let king_takes_back =
                |to| attacks_from(now, king).contains(to) && now.attackers(to, !us, others).without(shield).is_empty();
            targets.retain(|target| !king_takes_back(target))
        };
        (shields(now, us) & !shields(self.before, us))
            .into_iter()
            .fold(I::Set::EMPTY, |all, shield| all | chased_by(shield))
    }
}

impl Chasing {
    /// Whether every move that was answered `last` turns ago, or two, four or more before that, chased the same piece.
    fn is_perpetual<I: Instance>(&self, past: Past<I>, last: usize, turns: usize) -> Option<bool> {
        let mut chased = I::Set::FULL;
        for ago in (last..=turns).step_by(2) {
            let Some(before) = past.ago(ago + 1) else { break };
            let now = past.ago(ago)?;
            if let Some(flight) =
                ago.checked_sub(1).filter(|_| ago > last).and_then(|ago| past.ago(ago)?.recent_move(0))
                && flight.has_origin()
                && chased.contains(flight.to())
            {
                chased = chased.without(flight.to()) | SquareSet::of(flight.from());
            }
            chased &= Chase::new(self, before, now).chased(now.recent_move(0)?);
            if chased.is_empty() {
                break;
            }
        }
        Some(chased.any() && chased != SquareSet::FULL)
    }
}

impl<I: Instance> Ending<I> for Chasing {
    fn repetition(&self, past: Past<I>, turns: usize) -> Option<Outcome> {
        let mover = past.now().side;
        match [self.is_perpetual(past, 0, turns)?, self.is_perpetual(past, 1, turns)?] {
            [true, false] => Some(Outcome::win(mover, "chase")),
            [false, true] => Some(Outcome::win(!mover, "chase")),
            _ => None,
        }
    }

    fn uncounted_moves(&self, past: Past<I>) -> u16 {
        let now = past.now();
        if now.clock < now.rules().n_move_rule.limit {
            return 0;
        }
        let checks = |last| (last..now.clock.into()).step_by(2).filter(|&ago| past.was_check(ago)).count() as u16;
        2 * checks(0).max(checks(1)).saturating_sub(COUNTED_CHECKS)
    }
}
