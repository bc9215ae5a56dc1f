//! What a side sees in fog, and how a position that it believes in is made to fit that.

use anyhow::{Result, bail};
use rand::prelude::*;

use super::fog::sight;
use super::fog_traces::Traces;
use crate::board::hash::state_key;
use crate::board::{Board, Colour, Kind, Piece, Square, SquareSet};
use crate::game::{Action, Fog, Form, Game, Glimpse, Notice, PolicyInputs};
use crate::position::{Instance, Placed, Position, read_placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View<I: Instance> {
    viewer: Colour,
    seen: I::Set,
    /// The pieces on the squares that are seen.
    board: Board<I>,
    /// The viewer's own hand, if it was told. Whether a captured piece was a promoted pawn shows only there.
    hand: Option<I::ByKind<u8>>,
}

impl<I: Instance> View<I> {
    /// The seen squares on which a position shows something else.
    #[inline]
    fn differences(&self, position: &Position<I>) -> I::Set {
        let board = &position.board;
        let by_kind = position.roles().kinds().map(|kind| self.board.all(kind) ^ board.all(kind));
        let by_colour = self.board.side(Colour::White) ^ board.side(Colour::White);
        self.seen & by_kind.fold(by_colour, |all, some| all | some)
    }
}

impl<I: Instance> Position<I> {
    /// Whether what a side sees can depend on a square that it does not see.
    fn has_indirect_sight(&self) -> bool {
        !I::CHESSMEN && self.roles().kinds().any(|kind| self.variant.movement(kind).is_indirect)
    }

    /// How far-fetched it is that a piece believed to be on one square is really another on another, if it can be at all.
    fn journey(&self, piece: Piece, from: Square, becomes: Piece, to: Square) -> Option<i32> {
        let grid = self.grid();
        let is_pawn = |piece: Piece| self.is_pawn(piece.kind);
        let oddness = match piece.kind == becomes.kind {
            true if is_pawn(piece)
                && !(1..grid.ranks - 1).contains(&grid.relative_rank(piece.colour, to))
                && self.variant.traits.pawns_march =>
            {
                return None;
            }
            true if is_pawn(piece) => 6 * grid.vector(from, to).0.abs(),
            true if grid.is_dark(from) != grid.is_dark(to) && self.variant.piece_type(piece.kind).is_colourbound() => {
                20
            }
            true => 0,
            false if self.is_king(piece.kind) || self.is_king(becomes.kind) => return None,
            false if is_pawn(piece) => 40 - 2 * grid.relative_rank(piece.colour, from),
            // It was believed to have promoted, or to have chosen another piece.
            false => 60,
        };
        Some(oddness + grid.distance(from, to))
    }

    /// Takes off the viewer's pieces that are gone. In a game with hands, the opponent now holds them.
    fn lose(&mut self, squares: I::Set, captor: Colour) {
        let side = std::mem::replace(&mut self.side, captor);
        squares.into_iter().for_each(|square| self.capture(square));
        self.side = side;
    }

    /// Puts a piece that is not where it was believed to be on an unseen square. Drops may have filled them all, and then
    /// it goes back to the hand, or for a king another does.
    fn hide(&mut self, piece: Piece, from: Square, view: &View<I>, rng: &mut StdRng) -> Option<()> {
        let cost = |to| Some((self.journey(piece, from, piece, to)? + rng.random_range(0..6), to));
        if let Some((_, to)) = (self.vacant() & !view.seen).into_iter().filter_map(cost).min() {
            self.board.put(piece, to);
            return Some(());
        }
        let mut spare = self.has_hands().then_some(piece)?;
        if self.is_king(piece.kind) {
            let to = (self.board.side(piece.colour) & !view.seen).first()?;
            spare = self.lift(to);
            self.board.put(piece, to);
        }
        *self.in_hand_mut(spare) += 1;
        Some(())
    }

    /// The last resort where a world has drifted far from the truth: a piece in hand, even of another kind than is shown.
    fn spare_in_hand(&mut self, owner: Colour, shown: Option<Piece>) -> Option<Piece> {
        let held = self.roles().kinds().map(|kind| kind.of(owner)).filter(|&piece| self.in_hand(piece) > 0).last()?;
        *self.in_hand_mut(held) -= 1;
        Some(shown.unwrap_or(held))
    }

    /// A piece of the opponent's to stand on `to`: one that is known to be elsewhere than believed, in hand, or unseen.
    fn spare_for(
        &mut self,
        to: Square,
        view: &View<I>,
        loose: &mut Vec<(Piece, Square)>,
        rng: &mut StdRng,
    ) -> Option<Piece> {
        let shown = view.board.piece_at(to);
        let hidden =
            (self.board.side(!view.viewer) & !view.seen).into_iter().map(|from| (self.board.occupant(from), from));
        let spare = loose.iter().map(|&spare| (spare, 0)).chain(hidden.map(|hidden| (hidden, 3)));
        let costed = spare.filter_map(|((piece, from), cost)| {
            Some((cost + self.journey(piece, from, shown.unwrap_or(piece), to)? + rng.random_range(0..4), from))
        });
        let cheapest = costed.min();
        if let Some(held) = shown.filter(|&piece| self.in_hand(piece) > 0 && cheapest.is_none_or(|(cost, _)| cost > 6))
        {
            *self.in_hand_mut(held) -= 1;
            return shown;
        }
        let Some((_, from)) = cheapest else { return self.spare_in_hand(!view.viewer, shown) };
        let piece = match loose.iter().position(|&(_, square)| square == from) {
            Some(index) => loose.swap_remove(index).0,
            None => self.lift(from),
        };
        Some(shown.unwrap_or(piece))
    }
}

impl<I: Instance> Fog for Position<I> {
    type View = View<I>;
    type Traces = Traces<I>;

    fn look(&self, viewer: Colour) -> View<I> {
        let seen = sight(self, viewer);
        let mut board = self.board;
        for square in board.occupied() & !seen {
            board.take(square);
        }
        View { viewer, seen, board, hand: self.has_hands().then(|| self.hand(viewer)) }
    }

    fn view_key(&self, viewer: Colour) -> u64 {
        let seen = sight(self, viewer);
        let key = state_key((seen, seen & self.board.side(viewer), self.hand(viewer)));
        self.roles().kinds().fold(key, |key, kind| state_key((key, seen & self.board.all(kind))))
    }

    fn read_view(&self, viewer: Colour, text: &str) -> Result<View<I>> {
        let mut shown = Self::empty(self.variant, self.chess960);
        shown.toggle_walls(self.walls());
        let mut seen: I::Set = self.grid().area();
        let placement = read_placement(self.grid(), text, false)?;
        for Placed { square, letter, .. } in placement.letters {
            match letter {
                '?' => seen = seen.without(square),
                _ => shown.board.put(self.variant.read_piece(letter)?, square),
            }
        }
        for letter in placement.hand.chars() {
            shown.add_to_hand(self.variant.read_piece(letter)?.kind.of(viewer))?;
        }
        if let Some(square) = (sight(&shown, viewer) ^ seen).first().filter(|_| !self.has_indirect_sight()) {
            let verb = if seen.contains(square) { "would not see" } else { "would see" };
            bail!("{viewer}'s pieces {verb} {}", self.grid().name(square));
        }
        Ok(View {
            viewer,
            seen,
            board: shown.board,
            hand: (self.has_hands() && text.contains('[')).then(|| shown.hand(viewer)),
        })
    }

    #[inline]
    fn fits(&self, view: &View<I>) -> bool {
        self.board.side(view.viewer) == view.board.side(view.viewer)
            && view.differences(self).is_empty()
            && view.hand.is_none_or(|hand| hand == self.hand(view.viewer))
            && (!self.has_indirect_sight() || sight(self, view.viewer) == view.seen)
    }

    fn may_lead_to(&self, Glimpse { known, view }: &Glimpse<Self>) -> bool {
        // Nothing short of trying moves tells what an effect or an extra move can change.
        if !self.variant.effects.is_empty()
            || !self.variant.extra_moves.is_empty()
            || self.rules().captures.takes_own
            || self.rules().promotion.changes_colour
        {
            return true;
        }
        let us = view.viewer;
        let next = known.map_or(*self, |action| self.after(action));
        let changed = view.differences(&next) & sight(self, us);
        let lost = next.board.side(us) & !view.board.side(us);
        let are_ours_still = (view.differences(&next) & view.board.side(us)).is_empty();
        if known.is_some() {
            return are_ours_still && (changed | lost).is_empty();
        }
        let arrivals = changed & view.board.side(!us) | lost;
        let departures = changed & !view.board.occupied();
        let may_be_castling = (changed & !self.grid().last_rank::<I::Set>(us)).is_empty() && lost.is_empty();
        let most = 1 + u32::from(may_be_castling);
        are_ours_still && !lost.intersects(departures) && arrivals.count() <= most && departures.count() <= most
    }

    fn mended(&self, view: &View<I>, rng: &mut StdRng) -> Option<Self> {
        let mut world = *self;
        let them = !view.viewer;
        let wrong = view.differences(self);
        if wrong.intersects(view.board.side(!them)) {
            return None;
        }
        let lost = self.board.side(!them) & !view.board.side(!them);
        world.lose(lost, them);
        let misplaced = wrong & world.board.side(them);
        let mut loose: Vec<(Piece, Square)> = misplaced.into_iter().map(|from| (world.lift(from), from)).collect();
        // Whatever took a piece of ours stands on its square, seen or not, unless it could do so from afar.
        let is_taken_in_place = self.variant.effects.is_empty() && self.variant.extra_moves.is_empty();
        let captors = if is_taken_in_place { lost & !view.seen } else { SquareSet::EMPTY };
        for to in (wrong & view.board.side(them)).into_iter().chain(captors) {
            let piece = world.spare_for(to, view, &mut loose, rng)?;
            world.board.put(piece, to);
        }
        for (piece, from) in loose {
            world.hide(piece, from, view, rng)?;
        }
        for kind in self.roles().kinds() {
            let held = world.in_hand_mut(kind.of(view.viewer));
            *held = view.hand.map_or(*held, |hand| hand.as_ref()[kind.index()]);
        }
        Some(world)
    }

    fn traces_after(&self, traces: Traces<I>, action: Action, next: &Self) -> Traces<I> {
        traces.after(self, action, next)
    }

    fn describe(&self, traces: &Traces<I>, actions: &[Action], inputs: &mut PolicyInputs) {
        super::fog_inputs::list(self, traces, actions, inputs);
    }

    fn odds(&self, actions: &[Action], placing: &dyn Fn(Piece, Square) -> i32, odds: &mut Vec<f32>) {
        super::fog_odds::list(self, actions, placing, odds);
    }

    fn lift_pieces(&mut self, side: Colour, bytes: &mut Vec<u8>) {
        for square in self.board.side(side) {
            bytes.extend([square.0, self.board.take(square).kind.0]);
        }
    }

    fn restore_pieces(&mut self, side: Colour, bytes: &[u8]) {
        for &[square, kind] in bytes.as_chunks().0 {
            self.board.put(Kind(kind).of(side), Square(square));
        }
    }

    fn has_other_goals(&self) -> bool {
        !self.variant.endings.is_empty()
    }

    fn open_actions(&self) -> Vec<Action> {
        self.current_step().map_or_else(Vec::new, |step| step.conceivable_actions(self))
    }

    fn decisions_in_turn(&self) -> u32 {
        let turn = self.variant.turn;
        u32::from(turn.moves) * (self.variant.steps.len() as u32 - u32::from(turn.move_step))
    }

    fn notices(&self, action: Action) -> Notice {
        let seen = sight(self, self.side);
        if action.form() == Form::Castle || seen.contains(action.to()) {
            Notice::Arrival
        } else if action.has_origin() && seen.contains(action.from()) {
            Notice::Absence
        } else {
            Notice::Nothing
        }
    }
}
