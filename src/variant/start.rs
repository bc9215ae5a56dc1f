//! What a game's start says about its rules: who has a king, where castling begins, and whose place a piece takes.

use rand::prelude::*;

use super::fault::Fault;
use super::reader::Reader;
use super::rules::Symmetry;
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kind, Kinds, PAWN, Piece, QUEEN, ROOK, Region, Square, SquareSet};
use crate::position::{Placed, WALL, read_placement};

const CHESS_RANK: [Kind; 8] = [ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK];

pub struct Start {
    pub fen: String,
    /// Lowest square first. A letter that names no piece is left for the FEN's reader to refuse.
    pieces: Vec<(Square, Piece)>,
    /// The kinds that either side has in hand.
    pub held: Kinds,
    pub has_walls: bool,
}

impl Start {
    pub fn read(reader: &Reader, fen: String) -> Result<Start, Fault> {
        let field = fen.split(' ').next().unwrap_or_default();
        let placement = read_placement(&reader.grid, field, reader.flag("pieceDrops") || reader.flag("seirawanGating"))
            .map_err(|why| {
                let line = reader.line_or_default("startFen");
                match reader.changed("maxRank").or(reader.changed("maxFile")) {
                    Some(size) => line.contradicts(size, &why.to_string()),
                    None => line.fault(&line.value, why.to_string()),
                }
            })?;
        let held = placement.hand.chars().map(|letter| reader.named(letter)).fold(Kinds::NONE, Kinds::and);
        let has_walls = placement.letters.iter().any(|placed| placed.letter == WALL);
        let piece = |Placed { square, letter, .. }| {
            let kind = reader.kinds_where(|piece| piece.letter == letter.to_ascii_uppercase()).iter().next()?;
            Some((square, kind.of(Colour::of_case(letter))))
        };
        let pieces = placement.letters.into_iter().filter_map(piece).collect();
        Ok(Start { fen, pieces, held, has_walls })
    }

    pub fn squares(&self, colour: Colour, kinds: Kinds) -> Region {
        let pieces = self.pieces.iter().filter(|(_, piece)| piece.colour == colour && kinds.contains(piece.kind));
        pieces.map(|&(square, _)| square).collect()
    }

    /// Whether it gives any side a right to castle.
    pub fn has_castling_rights(&self) -> bool {
        self.fen.split(' ').nth(2).is_some_and(|field| field.contains(char::is_alphabetic))
    }

    /// The chessman in whose place a kind starts, if it starts in the place of just one.
    pub fn place(&self, reader: &Reader, kind: Kind) -> Option<Kind> {
        let grid = &reader.grid;
        let place = |&(square, piece): &(Square, Piece)| match grid.relative_rank(piece.colour, square) {
            0 if grid.files == 8 => Some(CHESS_RANK[grid.file(square) as usize]),
            1 if grid.files == 8 => Some(PAWN),
            _ => None,
        };
        let mut places = self.pieces.iter().filter(|(_, piece)| piece.kind == kind).map(place);
        let first = places.next()??;
        places.all(|place| place == Some(first)).then_some(first)
    }

    pub fn symmetry(&self, reader: &Reader) -> Symmetry {
        let grid = &reader.grid;
        let [white, black] = Colour::BOTH.map(|colour| self.squares(colour, reader.all_kinds()));
        let flipped = reader.mirrored(white)[Colour::Black];
        let across = |squares: Region| squares.into_iter().map(|square| grid.across(square)).collect::<Region>();
        match black {
            _ if black == flipped => Symmetry::Ranks,
            _ if black == across(flipped) => Symmetry::Both,
            _ if black == across(white) => Symmetry::Files,
            _ => Symmetry::Ranks,
        }
    }

    /// Whether both first ranks are full and alike, with one king and a rook at each end, so that [`shuffled`] can deal them.
    pub fn can_be_shuffled(&self, reader: &Reader, kings: Kinds) -> bool {
        let grid = &reader.grid;
        let ends = grid.file_set::<Region>(0) | grid.file_set(grid.files - 1);
        let is_dealt = |colour| {
            let first_rank: Region = grid.first_rank(colour);
            self.squares(colour, reader.all_kinds()) & first_rank == first_rank
                && (self.squares(colour, kings) & first_rank & !ends).count() == 1
        };
        let king_files = Colour::BOTH.map(|colour| self.squares(colour, kings).first().map(|king| grid.file(king)));
        let has_marks = self.fen.split(' ').next().is_some_and(|board| board.contains(['~', '+']));
        grid.files >= 8
            && grid.ranks > 1
            && Colour::BOTH.into_iter().all(is_dealt)
            && king_files[0] == king_files[1]
            && !has_marks
    }
}

/// A start with its first ranks dealt anew: the bishops on both shades, and the king between the rooks.
pub fn shuffled(fen: &str, king: char, rng: &mut StdRng) -> String {
    let (board, rest) = fen.split_at(fen.find(['[', ' ']).unwrap_or(fen.len()));
    let width = board.find('/').unwrap_or_default();
    let (black, white) = (&board[..width], &board[board.len() - width..]);
    // On eight files the bishops are where chess has them, whatever takes their places.
    let is_bishop = |file: usize| if width == 8 { CHESS_RANK[file] == BISHOP } else { white.as_bytes()[file] == b'B' };
    let mut files: Vec<usize> = (0..width).collect();
    loop {
        files.shuffle(rng);
        let king = files.iter().position(|&file| char::from(white.as_bytes()[file]) == king).unwrap_or(1);
        let rooks_before_king = files[..king].iter().filter(|&&file| file == 0 || file == width - 1).count();
        let bishops_on = |shade| files.iter().skip(shade).step_by(2).filter(|&&file| is_bishop(file)).count();
        if bishops_on(0).abs_diff(bishops_on(1)) <= 1 && rooks_before_king == 1 {
            break;
        }
    }
    let deal = |rank: &str| files.iter().map(|&file| char::from(rank.as_bytes()[file])).collect::<String>();
    let (hand, fields) = rest.split_once(' ').unwrap_or((rest, ""));
    // Files name the rooks of the usual start, and wings those of any.
    let last_file = char::from(b'a' + width as u8 - 1);
    let wing = |letter: char| match letter.to_ascii_lowercase() {
        'a' => Colour::of_case(letter).case('q'),
        file if file == last_file => Colour::of_case(letter).case('k'),
        _ => letter,
    };
    let wings =
        |(index, field): (usize, &str)| if index == 1 { field.chars().map(wing).collect() } else { field.into() };
    let fields: Vec<String> = fields.split(' ').enumerate().map(wings).collect();
    format!("{}{}{}{hand} {}", deal(black), &board[width..board.len() - width], deal(white), fields.join(" "))
}
