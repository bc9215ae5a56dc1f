//! The moves of a game as they are written: numbered, in the game's notation, and wrapped.

use anyhow::Result;

use crate::engine::{Colour, Record, Settings};

/// The export format wants fewer than 80 characters on a line.
const WIDTH: usize = 79;

pub struct Movetext {
    record: Box<dyn Record>,
    uses_san: bool,
    words: Vec<String>,
    number: u64,
    last_side: Option<Colour>,
    follows_comment: bool,
}

impl Movetext {
    pub fn new(settings: &Settings, fen: Option<&str>) -> Result<Movetext> {
        let record = settings.open().restarted(fen)?;
        let number = record.fen()?.split(' ').filter_map(|field| field.parse::<u64>().ok()).nth(1).unwrap_or(1);
        let uses_san = settings.game.has_pgn_in_san();
        Ok(Movetext { record, uses_san, words: Vec::new(), number, last_side: None, follows_comment: false })
    }

    /// `sign` is written right after the action. Returns the action as it is written.
    pub fn play(&mut self, action: &str, sign: &str) -> Result<String> {
        let side = self.record.side();
        self.number = self.next_number();
        match (self.last_side.replace(side), side) {
            (None | Some(Colour::Black), Colour::White) => self.words.push(format!("{}.", self.number)),
            (None, Colour::Black) => self.words.push(format!("{}...", self.number)),
            (Some(Colour::White), Colour::Black) if self.follows_comment => {
                self.words.push(format!("{}...", self.number))
            }
            _ => {}
        }
        let name = if self.uses_san { self.in_san(action)? } else { action.into() };
        self.record.act(action)?;
        self.words.push(format!("{name}{sign}"));
        self.follows_comment = false;
        Ok(name)
    }

    /// Some rule of an invented game may make two moves look alike in SAN, and then the spelling is kept.
    fn in_san(&mut self, action: &str) -> Result<String> {
        let length = self.record.length();
        let san = self.record.act_in_san(action)?;
        self.record.truncate(length);
        Ok(if self.record.interpret(&san).is_ok_and(|read| read == action) { san } else { action.into() })
    }

    fn next_number(&self) -> u64 {
        self.number + u64::from(self.last_side == Some(Colour::Black) && self.record.side() == Colour::White)
    }

    /// An empty one is left out.
    pub fn comment(&mut self, comment: &str) {
        if !comment.is_empty() {
            self.copy(&format!("{{{}}}", comment.replace(|sign: char| sign == '}' || sign.is_control(), " ")));
        }
    }

    /// Adds a glyph, a comment or a variation as a file had it.
    pub fn copy(&mut self, remark: &str) {
        self.follows_comment |= !remark.starts_with('$');
        if let Some(rest_of_line) = remark.strip_prefix([';', '%']) {
            self.comment(rest_of_line.trim());
        } else if remark.len() <= WIDTH && !remark.contains('\n')
            || remark.starts_with('(') && remark.contains([';', '%']) && remark.contains('\n')
        {
            // Some readers take a line that starts with `[%clk` for a tag, and in a variation a line's end may close a comment.
            self.words.push(remark.into());
        } else {
            self.words.extend(remark.split_whitespace().map(String::from));
        }
    }

    /// An empty line from the present position, for [`Movetext::add_variation`] after the next action.
    pub fn branch(&self) -> Movetext {
        Movetext {
            record: self.record.duplicate(),
            words: Vec::new(),
            number: self.next_number(),
            last_side: None,
            ..*self
        }
    }

    pub fn add_variation(&mut self, variation: Movetext) {
        self.copy(&format!("({})", variation.words.join(" ")));
    }

    /// With the empty lines before and after it.
    pub fn finish(self, result: &str) -> String {
        let (mut text, mut column) = (String::new(), WIDTH);
        for word in self.words.iter().map(String::as_str).chain([result]) {
            let fits = column + 1 + word.len() <= WIDTH;
            column = word.len() + if fits { column + 1 } else { 0 };
            text = text + if fits { " " } else { "\n" } + word;
        }
        text + "\n\n"
    }
}
