//! Describes a game's board and pieces to the front ends.

use crate::board::{Colour, Kind, Square, SquareSet};
use crate::game::{Figure, Layout, Look, Tradition};
use crate::position::{Instance, Position};

const PALACE_SQUARES: usize = 9;

impl<I: Instance> Position<I> {
    #[cold]
    pub(super) fn lay_out(&self) -> Layout {
        let kinds = self.roles().kinds().filter(|&kind| !self.is_king(kind)).chain(self.roles().king);
        let mut taken: Vec<Look> = self.roles().kinds().filter_map(|kind| self.own_look(kind)).collect();
        let palaces = self.palaces();
        let tradition = self.tradition(!palaces.is_empty());
        Layout {
            files: self.grid().files,
            ranks: self.grid().ranks,
            figures: kinds.map(|kind| self.figure(kind, tradition, &mut taken)).collect(),
            tradition,
            has_river: !palaces.is_empty() && self.roles().kinds().any(|kind| self.stops_at_river(kind)),
            palaces,
            cells: self.variant.pieces.iter().find_map(|piece| piece.recipe.cells),
            has_hands: self.has_hands(),
            refills_hands: self.variant.hands.take_captures,
            turns_back: self.variant.turning.demotes,
            harmless_king: self
                .roles()
                .king
                .filter(|_| self.variant.is_bare_king_harmless)
                .map(|king| self.variant.piece_type(king).letter),
            is_shuffled: self.chess960,
            partnership: self.variant.hands.partnership,
        }
    }

    /// Where a kind's moves may end.
    fn home(&self, kind: Kind, colour: Colour) -> Vec<Square> {
        let own = self.variant.piece_type(kind).recipe.groups.first();
        own.map_or(self.grid().area(), |group| group.to[colour]).into_iter().collect()
    }

    /// The middle of each block of three by three that a king may not leave.
    fn palaces(&self) -> Vec<(i32, i32)> {
        let middle = |home: Vec<Square>| {
            let middle = *home.get(PALACE_SQUARES / 2).filter(|_| home.len() == PALACE_SQUARES)?;
            let is_block = home.iter().all(|&square| self.grid().distance(middle, square) <= 1);
            is_block.then(|| (self.grid().file(middle), self.grid().rank(middle)))
        };
        let homes = self.roles().king.into_iter().flat_map(|king| Colour::BOTH.map(|colour| self.home(king, colour)));
        homes.filter_map(middle).filter(|_| self.grid().ranks > 3).collect()
    }

    fn stops_at_river(&self, kind: Kind) -> bool {
        let furthest = self.home(kind, Colour::White).into_iter().map(|square| self.grid().rank(square)).max();
        furthest.is_some_and(|rank| 2 * (rank + 1) == self.grid().ranks)
    }

    fn tradition(&self, has_palaces: bool) -> Tradition {
        let pieces = &self.variant.pieces;
        let has_named = |name| pieces.iter().any(|piece| piece.name.as_deref() == Some(name));
        let is_shogi_pawn =
            |kind: Kind| pieces[kind.index()].betza == "fW" && self.variant.turning.into[kind.index()].is_some();
        match () {
            () if has_palaces && pieces.iter().any(|piece| piece.recipe.shuns_own_kind) => Tradition::Janggi,
            () if has_palaces => Tradition::Xiangqi,
            () if self.roles().kinds().any(is_shogi_pawn) => Tradition::Shogi,
            () if has_named("khon") => Tradition::Makruk,
            () if pieces.len() == 1 && (has_named("stone") || pieces[0].betza.is_empty()) => Tradition::Stones,
            () => Tradition::Western,
        }
    }

    fn own_look(&self, kind: Kind) -> Option<Look> {
        let piece = self.variant.piece_type(kind);
        let named =
            || Look::named(piece.name.as_ref()?).filter(|&look| look != Look::King || self.roles().king.is_none());
        let chessman = piece.chessman.map(|chessman| Look::CHESSMEN[chessman.index()]);
        chessman.or(self.is_king(kind).then_some(Look::King)).or_else(named)
    }

    /// The middle of the board, or for a piece that may not go everywhere the square from which it reaches most.
    fn showcase(&self, kind: Kind) -> Square {
        let middle = self.grid().square((self.grid().files - 1) / 2, (self.grid().ranks - 1) / 2);
        let home = self.home(kind, Colour::White);
        let reach = |&from: &Square| self.variant.movement(kind).reach(Colour::White, from, SquareSet::EMPTY).count();
        let is_confined = home.len() < (self.grid().files * self.grid().ranks) as usize;
        home.into_iter().filter(|_| is_confined).max_by_key(reach).unwrap_or(middle)
    }

    fn figure(&self, kind: Kind, tradition: Tradition, taken: &mut Vec<Look>) -> Figure {
        let (piece, movement, from) = (self.variant.piece_type(kind), self.variant.movement(kind), self.showcase(kind));
        let leaps = |targets: I::Set| targets.into_iter().map(|to| self.grid().vector(from, to)).collect::<Vec<_>>();
        let captures = leaps(movement.attacks(Colour::White, from, SquareSet::EMPTY));
        let hops_at_all = piece.betza.contains(['p', 'g']);
        let steps = leaps(movement.steps(Colour::White, from, SquareSet::EMPTY));
        let telling = if captures.is_empty() { &steps } else { &captures };
        let look = self.own_look(kind).unwrap_or_else(|| Look::fitting(telling, hops_at_all, taken));
        taken.push(look);
        let lines = (-1..=1).flat_map(|files| (-1..=1).map(move |ranks| (2 * files, 2 * ranks)));
        let screens = lines.filter(|&leap| leap != (0, 0)).filter_map(|leap| self.grid().offset(from, leap)).collect();
        let is_beyond =
            |&(x, y): &(i32, i32)| hops_at_all && x.abs().max(y.abs()) > 2 && (x * y == 0 || x.abs() == y.abs());
        let beyond = |targets| leaps(targets).into_iter().filter(is_beyond).collect::<Vec<_>>();
        let back = self.variant.turning.into[kind.index()].map(|other| self.variant.piece_type(other));
        Figure {
            letter: piece.letter,
            name: piece.name.as_deref(),
            betza: piece.chessman.is_none().then_some(&piece.betza),
            look,
            glyphs: tradition.glyphs(&piece.title()),
            turns_into: back.map(|back| back.letter),
            turned_glyph: back.and_then(|back| tradition.turned_glyph(&piece.title(), &back.title())),
            steps,
            captures,
            hops: beyond(movement.reach(Colour::White, from, screens)),
            hops_only_to_capture: beyond(movement.steps(Colour::White, from, screens)).is_empty(),
        }
    }
}
