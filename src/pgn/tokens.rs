//! The tokens of PGN's import format. A comment, a glyph or a whole variation is one token.

use std::ops::Range;

use super::NULL_MOVES;

const RESULTS: [&str; 9] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "1–0", "0–1", "½–½", "\u{fffd}-\u{fffd}"];
/// Words that annotators leave among the moves: en passant, a novelty, a diagram, an editor's remark.
const MARKS: [&str; 7] = ["e.p.", "e.p", "ep", "N", "TN", "D", "RR"];
const DEEPEST: usize = 1000;

pub enum Token<'a> {
    Tag(&'a str, String),
    BadTag,
    /// The `1.` of White's first move, at the start of a line.
    FirstNumber,
    Move(&'a str),
    Remark,
    Result,
    Fault(String),
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    line: usize,
}

impl<'a> Iterator for Tokens<'a> {
    /// With its line and its place in the text.
    type Item = (Token<'a>, usize, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let first = self.next_sign()?;
            let (line, start) = (self.line, self.offset());
            if let Some(token) = self.token(first).unwrap_or_else(|fault| Some(Token::Fault(fault))) {
                return Some((token, line, start..self.offset()));
            }
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Tokens<'a> {
        Tokens { text, rest: text, line: 1 }
    }

    /// Always takes something, so that reading goes on after a fault.
    fn token(&mut self, first: char) -> Result<Option<Token<'a>>, String> {
        match first {
            ';' | '%' => self.skip_line(),
            '{' => self.skip_comment()?,
            '(' => self.skip_variation()?,
            '<' => self.skip_reserved()?,
            ')' | '}' | ']' => {
                self.take(1);
                return Err(format!("'{first}' closes nothing"));
            }
            '$' => {
                self.take(1);
                self.take_while(|sign| sign.is_ascii_digit());
            }
            '*' => {
                self.take(1);
                return Ok(Some(Token::Result));
            }
            '[' => return Ok(Some(self.tag_or_bad_line())),
            _ => return Ok(self.word()),
        }
        Ok(Some(Token::Remark))
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let digits = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if self.rest[digits..].starts_with(['.', '…']) {
            let starts_line = self.text[..self.offset()].trim_end_matches([' ', '\t']).ends_with('\n');
            let is_first = self.take(digits) == "1" && self.take_while(|sign| ". \t…".contains(sign)).trim() == ".";
            self.take_while(|sign| ".…".contains(sign));
            return (starts_line && is_first).then_some(Token::FirstNumber);
        }
        let length = self.rest.find(|sign: char| sign.is_whitespace() || "{}()[];<*$".contains(sign));
        let length = length.unwrap_or(self.rest.len());
        // The brackets of e8(Q) hold no variation.
        let is_promotion = matches!(self.rest.as_bytes()[length..], [b'(', b'A'..=b'Z', b')', ..])
            && self.rest[..length].ends_with(['1', '8']);
        let word = self.take(length + if is_promotion { 3 } else { 0 });
        let is_move = word.contains(char::is_alphabetic) && !MARKS.contains(&word.trim_matches(['!', '?', '+', '#']))
            || word.replace('–', "-").starts_with("0-0")
            || NULL_MOVES.contains(&word);
        if RESULTS.contains(&word) { Some(Token::Result) } else { is_move.then_some(Token::Move(word)) }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|sign| !test(sign)).unwrap_or(self.rest.len()))
    }

    fn next_sign(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest.chars().next()
    }

    fn skip(&mut self, sign: char) -> Option<()> {
        self.rest.starts_with(sign).then(|| _ = self.take(sign.len_utf8()))
    }

    fn skip_line(&mut self) {
        self.take_while(|sign| sign != '\n');
    }

    /// Stops at the next game, which an open bracket would otherwise swallow.
    fn skip_past(&mut self, end: char) -> Option<()> {
        loop {
            self.take_while(|sign| sign != end && sign != '\n');
            if self.rest.starts_with("\n[Event \"") || self.skip('\n').is_none() {
                return self.skip(end);
            }
        }
    }

    fn skip_comment(&mut self) -> Result<(), String> {
        self.skip_past('}').ok_or("the comment lacks its '}'".into())
    }

    /// The standard reserves angle brackets, and some programs put remarks in them.
    fn skip_reserved(&mut self) -> Result<(), String> {
        self.skip_past('>').ok_or("the '<' lacks its '>'".into())
    }

    fn skip_variation(&mut self) -> Result<(), String> {
        let mut depth = 0_usize;
        loop {
            self.take_while(|sign| !"(){;[%".contains(sign));
            match self.rest.chars().next() {
                Some('{') => self.skip_comment()?,
                Some('%') if !self.text[..self.offset()].ends_with('\n') => _ = self.take(1),
                Some(';' | '%') => self.skip_line(),
                Some('(' | ')') => depth = if self.take(1) == "(" { depth + 1 } else { depth - 1 },
                _ => return Err("the variation lacks its ')'".into()),
            }
            match depth {
                0 => return Ok(()),
                1..=DEEPEST => {}
                _ => return Err(format!("variations may be nested at most {DEEPEST} deep")),
            }
        }
    }

    fn tag_or_bad_line(&mut self) -> Token<'a> {
        let start = (self.rest, self.line);
        self.tag().unwrap_or_else(|| {
            (self.rest, self.line) = start;
            self.skip_line();
            Token::BadTag
        })
    }

    /// Real files have bare quotes inside a value, so it ends only at a quote before a bracket.
    fn tag(&mut self) -> Option<Token<'a>> {
        self.skip('[')?;
        self.next_sign();
        let name = self.take_while(|sign| !sign.is_whitespace() && sign != '"');
        self.next_sign();
        self.skip('"')?;
        let (mut value, mut signs) = (String::new(), self.rest.chars());
        let closes = |rest: &str| rest.trim_start().starts_with(']');
        loop {
            match signs.next().filter(|&sign| sign != '\n')? {
                // A Windows folder ends in a backslash that escapes nothing.
                '\\' if signs.as_str().starts_with("\"]\n") => value.push('\\'),
                '\\' if signs.as_str().starts_with(['\\', '"']) => value.extend(signs.next()),
                '"' if closes(signs.as_str()) => break,
                sign => value.push(sign),
            }
        }
        self.rest = signs.as_str();
        self.next_sign();
        self.skip(']')?;
        Some(Token::Tag(name, value))
    }
}
