//! What a game's start says about its rules: who has a king, where castling begins, and whose place a piece takes.

use rand::prelude::*;

use super::fault::Fault;
use super::reader::Reader;
use super::rules::Symmetry;
use crate::board::{BISHOP, Colour, KING, KNIGHT, Kind, Kinds, PAWN, Piece, QUEEN, ROOK, Region, Square, SquareSet};
use crate::position::read_placement;

const CHESS_RANK: [Kind; 8] = [ROOK, KNIGHT, BISHOP, QUEEN, KING, BISHOP, KNIGHT, ROOK];

pub struct Start {
    pub fen: String,
    /// Lowest square first. A letter that names no piece is left for the FEN's reader to refuse.
    pieces: Vec<(Square, Piece)>,
}

impl Start {
    pub fn read(reader: &Reader, fen: String) -> Result<Start, Fault> {
        let field = fen.split(' ').next().unwrap_or_default();
        let placement = read_placement(&reader.grid, field, reader.flag("pieceDrops")).map_err(|why| {
            let line = reader.line_or_default("startFen");
            match reader.changed("maxRank").or(reader.changed("maxFile")) {
                Some(size) => line.contradicts(size, &why.to_string()),
                None => line.fault(&line.value, why.to_string()),
            }
        })?;
        let piece = |(square, letter, _): (Square, char, bool)| {
            let kind = reader.kinds_where(|piece| piece.letter == letter.to_ascii_uppercase()).iter().next()?;
            Some((square, kind.of(Colour::of_case(letter))))
        };
        let pieces = placement.letters.into_iter().filter_map(piece).collect();
        Ok(Start { fen, pieces })
    }

    pub fn squares(&self, colour: Colour, kinds: Kinds) -> Region {
        let pieces = self.pieces.iter().filter(|(_, piece)| piece.colour == colour && kinds.contains(piece.kind));
        pieces.map(|&(square, _)| square).collect()
    }

    /// Each king's square on its first rank, and those of the outermost rooks beside it.
    pub fn castling_homes(&self, reader: &Reader, kings: Kinds, rooks: Kinds) -> Region {
        let homes = |colour| {
            let first_rank: Region = reader.grid.first_rank(colour);
            let king = (self.squares(colour, kings) & first_rank).first();
            let rooks = self.squares(colour, rooks) & first_rank;
            let on_file = |file| reader.grid.relative_square(colour, reader.grid.square(file, 0));
            // A start without them still lets a FEN castle as in chess.
            let king = king.unwrap_or(on_file(reader.grid.files / 2));
            let left = rooks.first().filter(|&rook| rook < king).unwrap_or(on_file(0));
            let right = rooks.last().filter(|&rook| rook > king).unwrap_or(on_file(reader.grid.files - 1));
            [king, left, right]
        };
        Colour::BOTH.into_iter().flat_map(homes).collect()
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

    /// Whether both first ranks are full, with the king on the e-file of eight, so that [`shuffled`] can deal them.
    pub fn can_be_shuffled(&self, reader: &Reader, kings: Kinds) -> bool {
        let grid = &reader.grid;
        let is_dealt = |colour| {
            let first_rank: Region = grid.first_rank(colour);
            self.squares(colour, reader.all_kinds()) & first_rank == first_rank
                && self.squares(colour, kings) == first_rank & grid.file_set(4)
        };
        grid.files == 8 && grid.ranks > 1 && Colour::BOTH.into_iter().all(is_dealt) && !self.fen.contains('~')
    }
}

/// One of the 960 starts: bishops on both shades, and the king between the rooks.
pub fn shuffled(fen: &str, rng: &mut StdRng) -> String {
    let mut files: [usize; 8] = std::array::from_fn(|file| file);
    loop {
        files.shuffle(rng);
        let now_on = |kind| (0..8).filter(move |&file| CHESS_RANK[files[file]] == kind);
        let rooks_before_king = now_on(ROOK).filter(|&rook| now_on(KING).any(|king| rook < king)).count();
        if now_on(BISHOP).sum::<usize>() % 2 == 1 && rooks_before_king == 1 {
            break;
        }
    }
    let (board, rest) = fen.split_at(fen.find(['[', ' ']).unwrap_or(fen.len()));
    let deal = |rank: &str| files.iter().map(|&file| char::from(rank.as_bytes()[file])).collect::<String>();
    let (black, white) = (&board[..8], &board[board.len() - 8..]);
    let (hand, fields) = rest.split_once(' ').unwrap_or((rest, ""));
    // Files name the rooks of the usual start, and wings those of any.
    let wings = |(index, field): (usize, &str)| match index {
        1 => field.replace('H', "K").replace('A', "Q").replace('h', "k").replace('a', "q"),
        _ => field.into(),
    };
    let fields: Vec<String> = fields.split(' ').enumerate().map(wings).collect();
    format!("{}{}{}{hand} {}", deal(black), &board[8..board.len() - 8], deal(white), fields.join(" "))
}
