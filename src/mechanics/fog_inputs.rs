//! Describes a position in fog and its moves to a policy network, mostly by what the mover sees and remembers.

use super::fog::{is_plain, reach};
use super::fog_traces::{Cover, Traces};
use crate::board::{Kind, Piece, Square, SquareSet};
use crate::game::{ACTION_INPUTS, Action, Form, Game, PolicyInput, PolicyInputs, Searchable, bits};
use crate::position::{Instance, Position};

/// An input is one of these, with a kind of piece and a detail. Stored policies go by their order.
#[derive(Clone, Copy)]
enum Family {
    Own = 1,
    /// This and the next four are the enemy's pieces, by their [`Cover`].
    Enemy,
    Arrival = 7,
    Held,
    Checker,
    Peril,
    Origin,
    Destination,
    Victim,
    Safety,
    Flight,
    Threat,
    Sequel,
    KingSafety,
    Scope,
    Manner,
}

fn input(family: Family, kind: Kind, detail: usize) -> PolicyInput {
    PolicyInput::new(family as usize, kind, detail)
}

/// What the inputs of one position's moves share.
struct Outlook<'a, I: Instance> {
    position: &'a Position<I>,
    traces: &'a Traces<I>,
    /// The position without the enemy pieces that have strayed out of sight, but for the king.
    known: Position<I>,
    seen: I::Set,
    /// What the mover's pieces reach, and what the enemy's do.
    guarded: I::Set,
    watched: I::Set,
    /// The mover's pieces that could be won, each with the cover of the attacker that is easiest to know of.
    perils: Vec<(Square, Cover)>,
    endangered: I::Set,
    /// The squares from which some piece could take the mover's king.
    approaches: I::Set,
    checker: Option<Cover>,
}

impl<'a, I: Instance> Outlook<'a, I> {
    fn of(position: &'a Position<I>, traces: &'a Traces<I>, state: &mut Vec<PolicyInput>) -> Self {
        let us = position.side;
        let mut known = *position;
        for square in position.board.side(!us) & traces.strays() & !position.kings() {
            known.board.take(square);
        }
        let guarded = reach(position, us);
        let approaches = position.king(us).map_or(I::Set::EMPTY, |king| {
            let from_king = |kind: Kind| position.attacks(kind.of(us), king, position.board.occupied());
            position.variant.traits.officers.iter().fold(I::Set::EMPTY, |squares, kind| squares | from_king(kind))
        });
        let mut outlook = Outlook {
            position,
            traces,
            known,
            seen: guarded | position.board.side(us),
            guarded,
            watched: reach(position, !us),
            perils: Vec::new(),
            endangered: I::Set::EMPTY,
            approaches,
            checker: None,
        };
        outlook.find_perils(state);
        outlook
    }

    fn cover(&self, square: Square) -> Cover {
        self.traces.cover(square, self.seen)
    }

    fn kind_on(&self, square: Square) -> Kind {
        self.position.board.occupant(square).kind
    }

    fn own(&self, square: Square) -> usize {
        self.position.own_square(self.position.side, square).index()
    }

    /// The attacker of a piece of the mover's that would win something and is easiest to know of.
    fn raider(&self, position: &Position<I>, target: Square, is_guarded: bool) -> Option<(Cover, Square)> {
        let attackers = position.attackers(target, !self.position.side, position.board.occupied());
        let worth = |square| position.see_value(position.board.occupant(square).kind);
        let raiders = attackers.into_iter().filter(|&from| !is_guarded || worth(from) + 50 < worth(target));
        raiders.map(|from| (self.cover(from), from)).min()
    }

    fn find_perils(&mut self, state: &mut Vec<PolicyInput>) {
        let position = self.position;
        for target in position.board.side(position.side) & self.watched {
            let kind = self.kind_on(target);
            let is_king = position.is_king(kind);
            let Some((cover, from)) = self.raider(position, target, !is_king && self.guarded.contains(target)) else {
                continue;
            };
            if is_king {
                self.checker = Some(cover);
                state.push(input(Family::Checker, self.kind_on(from), cover as usize));
            } else {
                self.endangered |= I::Set::of(target);
                state.push(input(Family::Peril, kind, cover as usize));
            }
            self.perils.push((target, cover));
        }
    }

    fn describe_pieces(&self, state: &mut Vec<PolicyInput>) {
        let position = self.position;
        let us = position.side;
        state.extend(position.board.side(us).into_iter().map(|at| input(Family::Own, self.kind_on(at), self.own(at))));
        for at in position.board.side(!us) {
            state.push(PolicyInput::new(
                Family::Enemy as usize + self.cover(at) as usize,
                self.kind_on(at),
                self.own(at),
            ));
        }
        let arrival = self.traces.last[!us].map(Action::to).filter(|&at| position.board.side(!us).contains(at));
        state.extend(arrival.map(|at| input(Family::Arrival, self.kind_on(at), self.cover(at) as usize)));
        for kind in position.roles().kinds().filter(|_| position.has_hands()) {
            for side in [us, !us].into_iter().filter(|&side| position.in_hand(kind.of(side)) > 0) {
                state.push(input(Family::Held, kind, usize::from(side != us)));
            }
        }
    }

    fn describe(&self, action: Action) -> [PolicyInput; ACTION_INPUTS] {
        let position = self.position;
        if !is_plain(action) {
            let mut inputs = [PolicyInput::NONE; ACTION_INPUTS];
            inputs[0] = input(Family::Manner, Kind(0), Form::Special as usize);
            return inputs;
        }
        let us = position.side;
        let piece @ Piece { kind, .. } = position.mover(action);
        let to = action.to();
        let from = if action.has_origin() { I::Set::of(action.from()) } else { I::Set::EMPTY };
        let victim = position.board.side(!us).contains(to).then(|| self.kind_on(to));
        let attacks = position.attacks(piece, to, position.board.occupied() & !from);
        let peril = self.perils.iter().find(|&&(square, _)| from.contains(square));
        let flight = peril.map_or(0, |&(_, cover)| 1 + cover as usize);
        let stance = bits([from.intersects(self.guarded), from.intersects(self.watched)]);
        let news = (attacks & !self.seen).count_to(7);
        let ours = attacks & position.board.side(us) & !position.kings();
        let aid = bits([ours.intersects(self.endangered), ours.intersects(!self.guarded)]);
        let becomes = if action.form() == Form::Promotion { action.kind() } else { kind };
        let distance = from.first().map_or(0, |from| position.grid().distance(from, to).min(7) as usize);
        [
            from.first().map_or(PolicyInput::NONE, |from| input(Family::Origin, kind, self.own(from))),
            input(Family::Destination, kind, self.own(to)),
            victim.map_or(PolicyInput::NONE, |victim| input(Family::Victim, kind, victim.index())),
            input(Family::Safety, kind, self.safety(action, from, victim.is_some())),
            input(Family::Flight, kind, 4 * flight + stance),
            self.threat(kind, to, attacks),
            input(Family::Sequel, kind, self.sequel(action, from)),
            self.king_safety(action, kind, from),
            input(Family::Scope, kind, 4 * news + aid),
            input(Family::Manner, becomes, 8 * distance + action.form() as usize),
        ]
    }

    /// Whether a move is backed, how well its attacker is known, and whether it loses material in truth and by what is known.
    fn safety(&self, action: Action, from: I::Set, is_capture: bool) -> usize {
        let position = self.position;
        let (us, to) = (position.side, action.to());
        let is_backed = (position.attackers(to, us, position.board.occupied() & !from) & !from).any();
        let is_watched = self.watched.contains(to);
        if !is_watched && !from.intersects(self.watched) {
            return bits([is_capture, is_backed]);
        }
        let attackers = position.attackers(to, !us, position.board.occupied() & !from);
        let cover = attackers.into_iter().map(|at| 1 + self.cover(at) as usize).min().unwrap_or(0);
        let is_loss = cover > 0 && !position.see_ge(action, 0);
        let is_known_loss = cover > 0 && !self.known.see_ge(action, 0);
        16 * cover + bits([is_capture, is_backed, is_loss, is_known_loss])
    }

    /// The best that a piece could take from its new square.
    fn threat(&self, kind: Kind, to: Square, attacks: I::Set) -> PolicyInput {
        let position = self.position;
        let gain = |target: Square| match position.kings().contains(target) {
            true => i32::MAX,
            false => {
                position.capture_value(target) - position.see_value(kind) * i32::from(self.watched.contains(target))
            }
        };
        let best =
            (attacks & position.board.side(!position.side)).into_iter().map(|target| (gain(target), target)).max();
        best.map_or(PolicyInput::NONE, |(gain, target)| {
            let manner = bits([gain > 50, self.watched.contains(to)]);
            input(Family::Threat, self.kind_on(target), 4 * self.cover(target) as usize + manner)
        })
    }

    /// How a move bears on the last two.
    fn sequel(&self, action: Action, from: I::Set) -> usize {
        let us = self.position.side;
        let own = self.traces.last[us].filter(|last| from.contains(last.to()));
        bits([
            own.is_some(),
            own.is_some_and(|last| last.has_origin() && last.from() == action.to()),
            self.traces.last[!us].is_some_and(|last| last.to() == action.to()),
            from.intersects(self.traces.strays()),
        ])
    }

    fn king_safety(&self, action: Action, kind: Kind, from: I::Set) -> PolicyInput {
        let position = self.position;
        let is_king = position.is_king(kind);
        let opens = from.intersects(self.approaches);
        let may_expose = self.checker.is_some() || is_king || opens && from.intersects(self.watched);
        let next = may_expose.then(|| position.after(action));
        let left = next.and_then(|next| self.raider(&next, next.king(position.side)?, false));
        let covers =
            [self.checker, left.map(|(cover, _)| cover)].map(|cover| cover.map_or(0, |cover| 1 + cover as usize));
        let lines = bits([opens, self.approaches.contains(action.to())]);
        input(Family::KingSafety, Kind(is_king.into()), 4 * (6 * covers[0] + covers[1]) + lines)
    }
}

pub fn list<I: Instance>(position: &Position<I>, traces: &Traces<I>, actions: &[Action], inputs: &mut PolicyInputs) {
    inputs.state.clear();
    inputs.actions.clear();
    let outlook = Outlook::of(position, traces, &mut inputs.state);
    outlook.describe_pieces(&mut inputs.state);
    inputs.actions.extend(actions.iter().map(|&action| outlook.describe(action)));
}
