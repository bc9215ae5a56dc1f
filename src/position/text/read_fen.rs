//! Reads a FEN, in any dialect that GUIs write, and refuses what the rules could not go on from.

use anyhow::{Context, Result, bail, ensure};

use super::Words;
use crate::board::{Colour, SquareSet};
use crate::game::{Game, Phase};
use crate::position::{Instance, Position};

impl<I: Instance> Position<I> {
    #[cold]
    pub(super) fn filled_from(mut self, fen: &str) -> Result<Self> {
        let (mut fields, mut words) = Words::split(fen)?;
        Self::complete(&mut fields, &mut words);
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
        let mut rights = field(2, "-").replace('-', "");
        self.variant.texts.iter().try_for_each(|text| text.read_rights(&mut self, &mut rights))?;
        for letter in rights.chars() {
            self.read_castling_right(letter).with_context(|| format!("the castling right '{letter}' is impossible"))?;
        }
        let clock = field(4, "0");
        self.clock = clock.parse().ok().with_context(|| format!("'{clock}' is no count of moves since a capture"))?;
        let number = field(5, "1");
        self.move_number = number.parse::<u32>().ok().with_context(|| format!("'{number}' is no move number"))?.max(1);
        self.read_moves_made(&mut words)?;
        self.variant.texts.iter().try_for_each(|text| text.read_words(&mut self, &mut words))?;
        let more = words.take_text("ep");
        for name in [field(3, "-")].into_iter().chain(more.iter().flat_map(|names| names.split(','))) {
            self.read_en_passant(name).with_context(|| format!("the en passant square '{name}' is impossible"))?;
        }
        self.check_turn()?;
        if !self.has_just_moved() {
            self.forget_idle_en_passant();
        }
        self.variant.texts.iter().try_for_each(|text| text.finish_reading(&mut self, &mut words))?;
        words.finish().map(|()| self)
    }

    /// Puts in the fields that games without castling or en passant leave out, and takes out those of a count.
    fn complete(fields: &mut Vec<&str>, words: &mut Words) {
        let number = |fields: &[&str], index: usize| fields.get(index).and_then(|field| field.parse::<u16>().ok());
        for index in [2, 3] {
            if fields.len() < 6 && number(fields, index).is_some() {
                fields.insert(index, "-");
            }
        }
        if let Some((limit, done)) = number(fields, 3).zip(number(fields, 4)) {
            words.count = Some([limit, done]);
            fields.splice(3..5, ["-", "0"]);
        }
    }

    /// `move=2` says that one move of the turn is done, and `skipped=` names the squares that its pawns skipped.
    fn read_moves_made(&mut self, words: &mut Words) -> Result<()> {
        if self.variant.turn.moves > 1 {
            let moves = self.variant.turn.moves;
            let read = |text: &str| text.parse().ok().filter(|number| (1..=moves).contains(number));
            self.moves_made = words.take("move", &format!("a number from 1 to {moves}"), read)?.unwrap_or(1) - 1;
            self.read_skipped(words)?;
            ensure!(
                self.skipped.count() <= self.moves_made.into(),
                "'skipped=' names at most one square for each move made"
            );
        }
        Ok(())
    }

    pub fn read_skipped(&mut self, words: &mut Words) -> Result<()> {
        // A later move of the turn may have moved that pawn on, or filled the square, before its own steps are done.
        let has_late_steps = self.variant.steps.len() > usize::from(self.variant.turn.move_step) + 1;
        let allowed =
            if has_late_steps || self.has_long_en_passant() { self.grid().area() } else { self.skippable(self.side) };
        let expected = "the square that a pawn of the mover has just skipped";
        self.skipped = words.take_squares("skipped", expected, self.grid(), allowed)?.unwrap_or_default();
        Ok(())
    }

    fn check_turn(&self) -> Result<()> {
        let mover = self.last_mover();
        if self.moves_made > 0 && !self.has_just_moved() {
            ensure!(!self.is_checked(!self.side), "'move={}' cannot follow a check", self.moves_made + 1);
        }
        let is_declaring = self.phase() == Phase::Moving && self.variant.turn.may_uncover_check;
        ensure!(
            is_declaring || self.variant.may_pass_in_check || !self.is_checked(mover),
            "{mover} is in check, but has just moved"
        );
        Ok(())
    }

    /// The side whose turn's moves are all made.
    fn last_mover(&self) -> Colour {
        if self.has_just_moved() { self.side } else { !self.side }
    }

    fn read_castling_right(&mut self, letter: char) -> Result<()> {
        let rule = &self.rules().castling;
        if rule.rooks.is_empty() {
            // Sites keep these letters when a position of chess is taken over into a game without castling.
            ensure!("KQkq".contains(letter), "this game has no castling");
            return Ok(());
        }
        let colour = Colour::of_case(letter);
        let king = self.castling_king(colour).with_context(|| format!("{colour}'s king has left its rank"))?;
        let home = self.board.side(colour) & self.castling_rank(colour);
        let rooks = home & self.board.any_of(rule.rooks) & !self.promoted;
        let queenside = rooks & SquareSet::below(king);
        let kingside = (rooks & !queenside).without(king);
        let homes = I::Set::from_region(&self.variant.castling_homes);
        let at_home = |wing: I::Set| (wing & homes).first().filter(|_| !self.chess960);
        let (rook, names_file) = match letter.to_ascii_lowercase() {
            'k' => (at_home(kingside).or(kingside.last()), false),
            'q' => (at_home(queenside).or(queenside.first()), false),
            file => ((queenside | kingside).into_iter().find(|&rook| self.grid().file_letter(rook) == file), true),
        };
        let rook = rook.context("there is no rook for it")?;
        let wing = if rook < king { queenside } else { kingside };
        ensure!(!self.castling.intersects(wing.without(rook)), "another rook has the right on that side");
        if !homes.contains(rook) || !homes.contains(king) {
            ensure!(self.chess960 || names_file, "the king or the rook has left its square, and UCI_Chess960 is off");
            self.chess960 = true;
        }
        self.castling |= SquareSet::of(rook);
        Ok(())
    }

    fn read_en_passant(&mut self, name: &str) -> Result<()> {
        if name == "-" {
            return Ok(());
        }
        if self.has_long_en_passant() {
            return self.read_crossed_squares(name);
        }
        let square = self.grid().parse_square(name).context("it is not on the board")?;
        // Some GUIs name the square after every double step, whether or not the game lets it be taken there.
        if self.rules().en_passant_zone[!self.last_mover()].contains(square) {
            ensure!(self.skippable(self.last_mover()).contains(square), "no pawn has just passed it");
            self.en_passant |= SquareSet::of(square);
        }
        Ok(())
    }

    /// Reads the squares of a long first move, as in `d3e4`.
    fn read_crossed_squares(&mut self, mut names: &str) -> Result<()> {
        while !names.is_empty() {
            let (square, rest) = self.grid().split_square(names).context("it is not on the board")?;
            self.en_passant |=
                I::Set::of(square) & SquareSet::from_region(&self.rules().en_passant_zone[!self.last_mover()]);
            names = rest;
        }
        Ok(())
    }
}
