//! Reads a FEN, in any dialect that GUIs write, and refuses what the rules could not go on from.

use anyhow::{Context, Result, bail, ensure};

use super::Words;
use crate::board::{Colour, KING, PAWN, Piece, ROOK, Shape, Square, SquareSet};
use crate::game::Phase;
use crate::rules::{DoubleStep, Hands, King, Position, Rules, Set};

impl<R: Rules> Position<R> {
    /// No more pieces than this, so that a hand's count always fits a byte.
    pub const MOST_MEN: u32 = u8::MAX as u32;

    #[cold]
    pub(super) fn filled_from(mut self, fen: &str) -> Result<Self> {
        let (fields, mut words) = Words::split(fen)?;
        let field = |index: usize, default| fields.get(index).copied().unwrap_or(default);
        if let Some(extra) = fields.get(6) {
            bail!("'{extra}' comes after the six fields of a FEN");
        }
        self.read_pieces(fields.first().context("the FEN is empty")?)?;
        self.check_pieces()?;
        self.side = match *fields.get(1).context("the FEN does not say whose move it is: add w or b")? {
            "w" => Colour::White,
            "b" => Colour::Black,
            other => bail!("'{other}' is no side to move: use w or b"),
        };
        for letter in field(2, "-").chars().filter(|&letter| letter != '-') {
            self.read_castling_right(letter).with_context(|| format!("the castling right '{letter}' is impossible"))?;
        }
        let (clock, number) = (field(4, "0"), field(5, "1"));
        self.clock = clock.parse().ok().with_context(|| format!("'{clock}' is no count of moves since a capture"))?;
        self.move_number = number.parse::<u32>().ok().with_context(|| format!("'{number}' is no move number"))?.max(1);
        R::read_words(&mut self, &mut words)?;
        let second = words.take_text("ep");
        for name in [field(3, "-")].into_iter().chain(second.as_deref()).filter(|&name| name != "-") {
            self.read_en_passant(name).with_context(|| format!("the en passant square '{name}' is impossible"))?;
        }
        words.finish()?;
        self.check_turn()?;
        if self.rules.phase() != Phase::Closing {
            self.forget_idle_en_passant();
        }
        Ok(self)
    }

    fn read_pieces(&mut self, field: &str) -> Result<()> {
        let ranks = R::Shape::RANKS as usize;
        let (board, hand) = match field.split_once('[') {
            Some((board, hand)) => (board, hand.strip_suffix(']').with_context(|| format!("'[{hand}' lacks its ']'"))?),
            None if R::HANDS != Hands::None && field.matches('/').count() == ranks => {
                field.rsplit_once('/').unwrap_or_default()
            }
            None => (field, ""),
        };
        let rows: Vec<&str> = board.split('/').collect();
        ensure!(rows.len() == ranks, "'{board}' has {} ranks, but this board has {ranks}", rows.len());
        for (rank, row) in rows.into_iter().rev().enumerate() {
            self.read_rank(rank as i32, row)?;
        }
        for letter in hand.chars().filter(|&letter| letter != '-') {
            ensure!(R::HANDS != Hands::None, "'[{hand}]' is a hand, but this game has none");
            self.add_to_hand(self.read_piece(letter)?)?;
        }
        Ok(())
    }

    fn read_rank(&mut self, rank: i32, row: &str) -> Result<()> {
        let misfit = || format!("the rank '{row}' does not have {} squares", R::Shape::FILES);
        let (mut rest, mut file) = (row, 0);
        while let Some(letter) = rest.chars().next() {
            ensure!(file < R::Shape::FILES, misfit());
            if letter.is_ascii_digit() {
                let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
                file += i32::from(digits.parse::<u8>().ok().with_context(misfit)?);
                rest = tail;
                continue;
            }
            let (piece, square) = (self.read_piece(letter)?, R::Shape::square(file, rank));
            self.board.put(piece, square);
            (rest, file) = (&rest[1..], file + 1);
            if let Some(tail) = rest.strip_prefix('~') {
                ensure!(![PAWN, KING].contains(&piece.kind), "'{letter}~' cannot be a promoted piece");
                self.promoted |= if R::MARKS_PROMOTED { SquareSet::of(square) } else { SquareSet::EMPTY };
                rest = tail;
            }
        }
        ensure!(file == R::Shape::FILES, misfit());
        Ok(())
    }

    pub fn read_piece(&self, letter: char) -> Result<Piece> {
        let letters = || R::Shape::kinds().map(|kind| self.army()[kind].letter).collect::<String>();
        self.army()
            .piece(letter)
            .with_context(|| format!("'{letter}' is no piece of this game, which has {}", letters()))
    }

    /// Adds a piece that comes from outside the game.
    pub fn add_to_hand(&mut self, piece: Piece) -> Result<()> {
        ensure!(piece.kind != KING, "a king ('{}') cannot be in hand", self.army().letter(piece));
        ensure!(self.men() < Self::MOST_MEN, "there cannot be more than {} pieces", Self::MOST_MEN);
        *self.in_hand_mut(piece) += 1;
        Ok(())
    }

    fn check_pieces(&self) -> Result<()> {
        for colour in Colour::BOTH {
            match (R::KING, self.board.pieces(colour, KING).count()) {
                (King::Royal, 0) if R::NEEDS_KING[colour] => bail!("{colour} has no king"),
                (King::Royal | King::Prize, kings @ 2..) => bail!("{colour} has {kings} kings"),
                _ => {}
            }
            if let Some(square) = (self.board.pieces(colour, PAWN) & R::promotion_zone(colour)).first() {
                bail!("the pawn on '{}' would have promoted", R::Shape::name(square));
            }
        }
        Ok(())
    }

    fn check_turn(&self) -> Result<()> {
        let mover = self.last_mover();
        let is_exposed = self.rules.phase() != Phase::Moving && self.is_checked(mover);
        ensure!(!is_exposed, "{mover} is in check, but has just moved");
        Ok(())
    }

    fn last_mover(&self) -> Colour {
        if self.rules.phase() == Phase::Closing { self.side } else { !self.side }
    }

    fn read_castling_right(&mut self, letter: char) -> Result<()> {
        ensure!(R::CASTLING, "this game has no castling");
        let colour = Colour::of_case(letter);
        let home = self.board.side(colour) & R::Shape::rank_set(colour, 0);
        let king =
            (home & self.board.all(KING)).first().with_context(|| format!("{colour}'s king has left its rank"))?;
        let rooks = home & self.in_place_of(ROOK) & !self.promoted;
        let (queenside, kingside) = (rooks & SquareSet::below(king), rooks & !Set::<R>::below(king));
        let (rook, names_file) = match letter.to_ascii_lowercase() {
            'k' => (kingside.last(), false),
            'q' => (queenside.first(), false),
            file => (rooks.into_iter().find(|&rook| R::Shape::file_letter(R::Shape::file(rook)) == file), true),
        };
        let rook = rook.context("there is no rook for it")?;
        let wing = if rook < king { queenside } else { kingside };
        ensure!(!self.castling.intersects(wing.without(rook)), "another rook has the right on that side");
        let is_corner = [0, R::Shape::FILES - 1].contains(&R::Shape::file(rook));
        if !is_corner || R::Shape::file(king) != R::Shape::FILES / 2 {
            ensure!(R::ORTHODOX, "the king or the rook has left its square");
            ensure!(self.chess960 || names_file, "the king or the rook has left its square, and UCI_Chess960 is off");
            self.chess960 = true;
        }
        self.castling |= SquareSet::of(rook);
        Ok(())
    }

    fn read_en_passant(&mut self, name: &str) -> Result<()> {
        let square = R::Shape::parse_square(name).context("it is not on the board")?;
        // Some GUIs name the square after every double step, whatever the game.
        if R::EN_PASSANT {
            ensure!(self.skippable(self.last_mover()).contains(square), "no pawn has just passed it");
            self.en_passant |= SquareSet::of(square);
        }
        Ok(())
    }

    /// The empty squares that a pawn of this colour could have just skipped.
    pub fn skippable(&self, colour: Colour) -> Set<R> {
        let behind_pawns = R::Shape::ahead(!colour, self.board.pieces(colour, PAWN)) & self.board.vacant();
        let is_fit = |square: Square| match R::DOUBLE_STEP {
            DoubleStep::Anywhere => R::Shape::own_rank(colour, square) > 0,
            _ => R::Shape::own_rank(colour, square) == 2,
        };
        behind_pawns.retain(is_fit)
    }
}
