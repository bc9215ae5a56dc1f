//! A board of which each side sees only what [`Rules::sight`] says.

use anyhow::{Result, bail, ensure};
use rand::prelude::*;

use super::{Position, Rules};
use crate::board::{BISHOP, Board, Colour, KING, Narrow, PAWN, Piece, Shape, Square, SquareSet, Standard};
use crate::game::{Action, Fog, Form, Game, Glimpse};

/// Rules under which the opponent's moves are unseen.
pub trait Foggy: Rules<Shape = Standard> {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    viewer: Colour,
    seen: Narrow,
    /// The pieces on the squares that are seen.
    board: Board<Standard>,
}

impl View {
    /// The seen squares on which a board shows something else.
    #[inline]
    fn differences(&self, board: &Board<Standard>) -> Narrow {
        let by_kind = Standard::kinds().map(|kind| self.board.all(kind) ^ board.all(kind));
        self.seen & by_kind.fold(self.board.side(Colour::White) ^ board.side(Colour::White), |all, some| all | some)
    }
}

impl<R: Foggy> Fog for Position<R> {
    type View = View;

    fn look(&self, viewer: Colour) -> View {
        let (seen, mut board) = (R::sight(self, viewer), self.board);
        for square in board.occupied() & !seen {
            board.take(square);
        }
        View { viewer, seen, board }
    }

    fn read_view(&self, viewer: Colour, text: &str) -> Result<View> {
        let (mut shown, mut seen) = (Self::empty(self.rules, self.chess960), Narrow::EMPTY);
        let rows: Vec<&str> = text.split('/').collect();
        ensure!(rows.len() == Standard::RANKS as usize, "a view has {} ranks", Standard::RANKS);
        for (rank, row) in (0..).zip(rows.into_iter().rev()) {
            let repeat = |sign: char| std::iter::repeat_n(sign, sign.to_digit(10).unwrap_or(1) as usize);
            let signs: Vec<char> = row.chars().flat_map(repeat).collect();
            ensure!(signs.len() == Standard::FILES as usize, "the rank '{row}' does not have 8 squares");
            for (file, sign) in (0..).zip(signs).filter(|&(_, sign)| sign != '?') {
                seen |= Narrow::of(Standard::square(file, rank));
                if !sign.is_ascii_digit() {
                    shown.board.put(self.read_piece(sign)?, Standard::square(file, rank));
                }
            }
        }
        if let Some(square) = (R::sight(&shown, viewer) ^ seen).first() {
            let verb = if seen.contains(square) { "would not see" } else { "would see" };
            bail!("{viewer}'s pieces {verb} {}", Standard::name(square));
        }
        Ok(View { viewer, seen, board: shown.board })
    }

    #[inline]
    fn fits(&self, view: &View) -> bool {
        self.board.side(view.viewer) == view.board.side(view.viewer) && view.differences(&self.board).is_empty()
    }

    fn may_lead_to(&self, Glimpse { own, view }: &Glimpse<Self>) -> bool {
        let (us, seen_before) = (view.viewer, R::sight(self, view.viewer));
        let board = own.map_or(self.board, |action| self.after(action).board);
        let (changed, lost) = (view.differences(&board) & seen_before, board.side(us) & !view.board.side(us));
        let are_ours_still = (view.differences(&board) & view.board.side(us)).is_empty();
        if own.is_some() {
            return are_ours_still && (changed | lost).is_empty();
        }
        let arrivals = changed & view.board.side(!us) | lost;
        let departures = changed & view.board.vacant();
        let may_be_castling = (changed | lost) & !Standard::last_rank(us) == Narrow::EMPTY && lost.is_empty();
        let most = 1 + u32::from(may_be_castling);
        are_ours_still && !lost.intersects(departures) && arrivals.count() <= most && departures.count() <= most
    }

    fn mended(&self, view: &View, rng: &mut StdRng) -> Option<Self> {
        let (mut world, them) = (*self, !view.viewer);
        let (wrong, lost) = (view.differences(&self.board), self.board.side(!them) & !view.board.side(!them));
        if wrong.intersects(view.board.side(!them)) {
            return None;
        }
        for square in lost {
            world.capture(square);
        }
        let misplaced = wrong & world.board.side(them);
        let mut loose: Vec<(Piece, Square)> = misplaced.into_iter().map(|from| (world.lift(from), from)).collect();
        // Whatever took a piece of ours stands on its square, seen or not.
        for to in (wrong & view.board.side(them)).into_iter().chain(lost & !view.seen) {
            let shown = view.board.piece_at(to);
            let hidden =
                (world.board.side(them) & !view.seen).into_iter().map(|from| (world.board.occupant(from), from));
            let spare = loose.iter().map(|&spare| (spare, 0)).chain(hidden.map(|hidden| (hidden, 3)));
            let costed = spare.filter_map(|((piece, from), cost)| {
                Some((cost + journey(piece, from, shown.unwrap_or(piece), to)? + rng.random_range(0..4), from))
            });
            let (_, from) = costed.min()?;
            let piece = match loose.iter().position(|&(_, square)| square == from) {
                Some(index) => loose.swap_remove(index).0,
                None => world.lift(from),
            };
            world.board.put(shown.unwrap_or(piece), to);
        }
        for (piece, from) in loose {
            let hideouts = (world.board.vacant() & !view.seen).into_iter();
            let (_, to) = hideouts
                .filter_map(|to| Some((journey(piece, from, piece, to)? + rng.random_range(0..6), to)))
                .min()?;
            world.board.put(piece, to);
        }
        Some(world)
    }

    fn notices(&self, action: Action) -> bool {
        action.form() == Form::Castle || R::sight(self, self.side).contains(action.to())
    }
}

/// How far-fetched it is that a piece believed to be on one square is really another on another, if it can be at all.
fn journey(piece: Piece, from: Square, becomes: Piece, to: Square) -> Option<i32> {
    let (files, rank) = (Standard::vector(from, to).0.abs(), Standard::own_rank(piece.colour, to));
    let oddness = match (piece.kind, becomes.kind) {
        (PAWN, PAWN) if !(1..7).contains(&rank) => return None,
        (PAWN, PAWN) => 6 * files,
        (BISHOP, BISHOP) => 20 * i32::from(Narrow::DARK.contains(from) != Narrow::DARK.contains(to)),
        (old, new) if old == new => 0,
        (KING, _) | (_, KING) => return None,
        (PAWN, _) => 40 - 2 * Standard::own_rank(piece.colour, from),
        // It was believed to have promoted, or to have chosen another piece.
        _ => 60,
    };
    Some(oddness + Standard::distance(from, to))
}
