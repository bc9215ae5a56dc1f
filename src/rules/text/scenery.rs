//! Describes a position and its pieces to the front ends.

use crate::board::{CHESSMEN, Colour, KING, Kind, PAWN, Shape, Square, SquareSet};
use crate::game::{Cell, Figure, Layout, Look, Scene};
use crate::rules::{Hands, Position, Rules, Set, dice};

impl<R: Rules> Position<R> {
    /// The squares, a rank at a time from White's side.
    pub(super) fn rows() -> impl DoubleEndedIterator<Item = impl Iterator<Item = Square>> {
        (0..R::Shape::RANKS).map(|rank| (0..R::Shape::FILES).map(move |file| R::Shape::square(file, rank)))
    }

    #[cold]
    pub(super) fn describe(&self, viewer: Option<Colour>) -> Scene {
        let seen = viewer.map_or(R::Shape::AREA, |viewer| R::sight(self, viewer));
        let checked = Colour::BOTH.map(|side| self.board.king(side).filter(|_| self.is_checked(side)));
        let cell = |square| match seen.contains(square) {
            true => Cell {
                piece: self.board.piece_at(square).map(|piece| self.army().letter(piece)),
                mark: R::mark(self, square).or(self.promoted.contains(square).then_some('~')),
                is_dark: false,
                is_checked: checked.contains(&Some(square)),
            },
            false => Cell { is_dark: true, ..Cell::default() },
        };
        Scene {
            rows: Self::rows().map(|row| row.map(cell).collect()).collect(),
            hands: (R::HANDS != Hands::None).then(|| Colour::BOTH.map(|colour| self.hand_text(colour))),
            cards: self.rules.cards(),
            stack: self.rules.stack(),
            standings: Vec::new(),
            legend: self.rules.legend(),
            notes: R::notes(self),
            turn: format!("{}'s turn{}", self.side, if checked[self.side].is_some() { ", in check" } else { "" }),
        }
    }

    #[cold]
    pub(super) fn lay_out(&self) -> Layout {
        let is_used = |&kind: &Kind| self.army().piece(self.army()[kind].letter) == Some(kind.of(Colour::White));
        let kinds = R::Shape::kinds().filter(|&kind| kind != KING).filter(is_used).chain([KING]);
        let mut taken: Vec<Look> =
            R::Shape::kinds().filter_map(|kind| self.chessman(kind)).map(|kind| Look::CHESSMEN[kind.index()]).collect();
        Layout {
            files: R::Shape::FILES,
            ranks: R::Shape::RANKS,
            figures: kinds.map(|kind| self.figure(kind, &mut taken)).collect(),
            has_hands: R::HANDS != Hands::None,
            refills_hands: R::HANDS == Hands::Refilled,
            is_shuffled: self.chess960,
            partnership: self.rules.partnership(),
        }
    }

    /// The chessman that a kind is, or stands for.
    fn chessman(&self, kind: Kind) -> Option<Kind> {
        let (figure, place) = (&self.army()[kind], R::place(kind));
        let (letter, betza) = *CHESSMEN.get(place.index())?;
        (kind == PAWN || figure.letter == letter && figure.betza.is_none_or(|own| own == betza)).then_some(place)
    }

    fn figure(&self, kind: Kind, taken: &mut Vec<Look>) -> Figure {
        let (figure, chessman) = (&self.army()[kind], self.chessman(kind));
        let middle = R::Shape::square((R::Shape::FILES - 1) / 2, (R::Shape::RANKS - 1) / 2);
        let leaps = |targets: Set<R>| targets.into_iter().map(|to| R::Shape::vector(middle, to)).collect::<Vec<_>>();
        let captures = leaps(figure.movement.attacks(Colour::White, middle, SquareSet::EMPTY));
        let betza = figure.betza.filter(|_| chessman.is_none());
        let hops = betza.is_some_and(|betza| betza.contains('p'));
        let look = chessman.map_or_else(|| Look::fitting(&captures, hops, taken), |kind| Look::CHESSMEN[kind.index()]);
        taken.push(look);
        Figure {
            letter: figure.letter,
            name: R::name(kind).or(chessman.map(|kind| dice::KIND_NAMES[kind.index()])),
            betza,
            look,
            steps: leaps(figure.movement.steps(Colour::White, middle, SquareSet::EMPTY)),
            captures,
        }
    }
}
