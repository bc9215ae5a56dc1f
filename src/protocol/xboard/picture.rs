//! The board as XBoard shows it, and what XBoard makes of a move when it tests no legality.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::engine::{Cell, Colour, Gesture, Scene, Spot, board_text};

pub const EMPTY: char = '.';
/// XBoard paints this square black.
const BLOCKED: char = '*';
pub const PASS: &str = "@@@@";

/// One move in XBoard's sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Pass,
    Drop(char, Spot),
    Move {
        from: Spot,
        /// A square that is cleared on the way.
        via: Option<Spot>,
        to: Spot,
        becomes: Option<char>,
    },
    /// A move of a game that XBoard knows.
    Native(String),
}

impl Step {
    pub fn read(text: &str) -> Option<Step> {
        let (first, last) = text.split_once(',').map_or((None, text), |(first, last)| (Some(Gesture::of(first)), last));
        // XBoard garbles Black's trips to an empty square: the true move comes first, then that square, then junk.
        if let Some((from, to)) = first.as_ref().and_then(Gesture::journey).filter(|(from, to)| from == to) {
            return Some(Step::Move { from, via: Some(Spot::split(last)?.0), to, becomes: None });
        }
        let Gesture { is_special: false, drop, spots, promotion: becomes, .. } = Gesture::of(last) else { return None };
        match (first.as_ref().map(|leg| &leg.spots[..]), &spots[..]) {
            _ if [PASS, "--"].contains(&text) => Some(Step::Pass),
            (None, &[to]) => Some(Step::Drop(drop?.to_ascii_uppercase(), to)),
            (None, &[from, to]) => Some(Step::Move { from, via: None, to, becomes }),
            (Some(&[from, via]), &[again, to]) if via == again => {
                Some(Step::Move { from, via: Some(via), to, becomes })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Pass => f.write_str(PASS),
            Step::Drop(letter, to) => write!(f, "{letter}@{to}"),
            Step::Move { from, via, to, becomes } => {
                let via = via.map_or(String::new(), |via| format!("{via},{via}"));
                write!(f, "{from}{via}{to}{}", String::from_iter(*becomes))
            }
            Step::Native(text) => f.write_str(text),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// From White's side.
    rows: Vec<Vec<char>>,
    /// Where a pawn has just come from and gone, if that was two ranks or more.
    pub leap: Option<(Spot, Spot)>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Picture) -> bool {
        self.rows == other.rows
    }
}

impl Index<Spot> for Picture {
    type Output = char;

    fn index(&self, spot: Spot) -> &char {
        self.rows.get(spot.rank).and_then(|row| row.get(spot.file)).unwrap_or(&BLOCKED)
    }
}

impl IndexMut<Spot> for Picture {
    fn index_mut(&mut self, spot: Spot) -> &mut char {
        &mut self.rows[spot.rank][spot.file]
    }
}

pub fn colour_of(sign: char) -> Option<Colour> {
    sign.is_ascii_alphabetic().then(|| Colour::of_case(sign))
}

impl Picture {
    pub fn of_pieces(scene: &Scene) -> Picture {
        Picture::of(scene, |cell| cell.piece.unwrap_or(EMPTY))
    }

    /// Unseen squares, and empty ones with a mark, are blacked out.
    pub fn for_person(scene: &Scene) -> Picture {
        Picture::of(scene, |cell| {
            cell.piece.unwrap_or(if cell.is_dark || cell.mark.is_some() { BLOCKED } else { EMPTY })
        })
    }

    fn of(scene: &Scene, sign: fn(&Cell) -> char) -> Picture {
        Picture { rows: scene.rows.iter().map(|row| row.iter().map(sign).collect()).collect(), leap: None }
    }

    pub fn ranks(&self) -> usize {
        self.rows.len()
    }

    /// Whether all of a step's squares are on the board.
    pub fn holds(&self, step: &Step) -> bool {
        let is_inside = |spot: Spot| self.rows.get(spot.rank).is_some_and(|row| spot.file < row.len());
        match *step {
            Step::Drop(_, to) => is_inside(to),
            Step::Move { from, via, to, .. } => via.into_iter().chain([from, to]).all(is_inside),
            _ => true,
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone {
        self.rows.iter().enumerate().flat_map(|(rank, row)| (0..row.len()).map(move |file| Spot { file, rank }))
    }

    /// Like a FEN's first field, with another sign for each square.
    pub fn text(&self, sign: impl Fn(Spot) -> char) -> String {
        let sign = &sign;
        let rows = self.rows.iter().enumerate();
        let text = move |file, rank| Some(sign(Spot { file, rank })).filter(|&sign| sign != EMPTY).map(String::from);
        board_text(rows.map(|(rank, row)| (0..row.len()).map(move |file| text(file, rank))))
    }

    /// Whether a piece is a pawn that XBoard would promote there unless told not to.
    pub fn promotes(&self, sign: char, to: Spot) -> bool {
        sign == 'P' && to.rank + 1 == self.ranks() || sign == 'p' && to.rank == 0
    }

    /// What a step would do without XBoard's chess lore.
    pub fn plainly_after(&self, step: &Step, side: Colour) -> Picture {
        let mut next = Picture { leap: None, ..self.clone() };
        match *step {
            Step::Drop(letter, to) => next[to] = side.case(letter),
            Step::Move { from, via, to, becomes } => {
                next.leap =
                    (self[from].eq_ignore_ascii_case(&'P') && from.rank.abs_diff(to.rank) > 1).then_some((from, to));
                via.into_iter().chain([from]).for_each(|spot| next[spot] = EMPTY);
                next[to] = becomes.map_or(self[from], |letter| side.case(letter));
            }
            _ => {}
        }
        next
    }

    /// What XBoard shows after a step, if that is certain.
    pub fn after(&self, step: &Step, side: Colour) -> Option<Picture> {
        let mut next = self.plainly_after(step, side);
        let Step::Move { from, via, to, becomes } = *step else { return Some(next) };
        let kind = self[from].to_ascii_uppercase();
        let behind = Spot { rank: to.rank.wrapping_add_signed(-side.sign() as isize), ..to };
        let may_take_behind = kind == 'P'
            && from.file != to.file
            && self[to] == EMPTY
            && via != Some(behind)
            && colour_of(self[behind]).is_some();
        let is_advanced = (from.rank >= self.ranks() / 2) == (side == Colour::White);
        if from != to && colour_of(self[to]) == Some(side) || becomes.is_none() && self.promotes(self[from], to) {
            return None;
        } else if kind == 'K' && from.rank == to.rank && from.file.abs_diff(to.file) > 1 {
            let files: Vec<usize> = if to.file > from.file {
                (from.file + 1..self.rows[0].len()).collect()
            } else {
                (0..from.file).rev().collect()
            };
            let rook = files.into_iter().map(|file| Spot { file, ..from }).find(|&spot| self[spot] != EMPTY);
            let rook = rook.filter(|&rook| rook != to && (1..self.rows[0].len() - 1).contains(&from.file))?;
            next[Spot { file: if to.file > from.file { to.file - 1 } else { to.file + 1 }, ..to }] = self[rook];
            // In this order, so a piece that stands where the rook would land is lost.
            next[rook] = EMPTY;
        } else if may_take_behind && from.file.abs_diff(to.file) > 4 && is_advanced {
            // XBoard takes this for en passant round the edge of a cylinder.
            return None;
        } else if let Some((start, end)) = self.leap.filter(|_| may_take_behind) {
            let is_as_in_chess = self.ranks() == 8 && end == behind && start.file == end.file && from.rank == end.rank;
            next[is_as_in_chess.then_some(behind)?] = EMPTY;
        }
        Some(next)
    }
}
