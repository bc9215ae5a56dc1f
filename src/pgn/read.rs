//! Splits PGN text into games, keeping their tags and main lines.

use anyhow::{Context, Result, bail, ensure};

use super::Game;

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "1/2", "*"];

const MOST_TAGS: usize = 1000;
const DEEPEST: usize = 1000;

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

pub fn read(text: &str) -> Result<Vec<Game>> {
    let (mut reader, mut games) = (Reader { rest: text, line: 1 }, Vec::<Game>::new());
    while let Some(first) = reader.next_sign() {
        let line = reader.line;
        match first {
            ';' | '%' => drop(reader.take_while(|sign| sign != '\n')),
            '{' => reader.skip_comment()?,
            '(' => reader.skip_variation()?,
            ')' | '}' | ']' => bail!("line {line}: '{first}' closes nothing"),
            '[' => {
                let tag =
                    reader.tag().with_context(|| format!("line {line}: a tag must look like [Name \"value\"]"))?;
                let is_over = |game: &Game| !game.moves.is_empty() || game.tag(&tag.0).is_some();
                let tags = &mut current(&mut games, line, is_over).tags;
                ensure!(tags.len() < MOST_TAGS, "line {line}: a game may have at most {MOST_TAGS} tags");
                tags.push(tag);
            }
            _ => {
                let word = reader.take_while(|sign| !sign.is_whitespace() && !"{}()[];".contains(sign));
                if RESULTS.contains(&word) {
                    current(&mut games, line, |_| false).has_result = true;
                } else if let Some(text) = move_in(word) {
                    current(&mut games, line, |_| false).moves.push((line, text.into()));
                }
            }
        }
    }
    ensure!(!games.is_empty(), "it holds no game");
    Ok(games)
}

/// The game that is being read, or a new one if the last is over.
fn current(games: &mut Vec<Game>, line: usize, is_over: impl Fn(&Game) -> bool) -> &mut Game {
    if games.last().is_none_or(|game| game.has_result || is_over(game)) {
        games.push(Game { line, ..Game::default() });
    }
    games.last_mut().expect("there is one now")
}

/// A word without its move number, unless it is only that or an annotation.
fn move_in(word: &str) -> Option<&str> {
    let unnumbered = word.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let text = if unnumbered.starts_with(['.', '…']) { unnumbered.trim_start_matches(['.', '…']) } else { word };
    let text = text.split('$').next().unwrap_or_default();
    let is_move = text.contains(char::is_alphabetic) && text != "e.p."
        || text.starts_with("0-0")
        || super::NULL_MOVES.contains(&text);
    is_move.then_some(text)
}

impl<'a> Reader<'a> {
    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|sign| !test(sign)).unwrap_or(self.rest.len()));
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count());
        taken
    }

    fn next_sign(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest.chars().next()
    }

    fn skip(&mut self, sign: char) -> Option<()> {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest)
    }

    fn skip_comment(&mut self) -> Result<()> {
        let line = self.line;
        self.take_while(|sign| sign != '}');
        self.skip('}').with_context(|| format!("line {line}: the comment lacks its '}}'"))
    }

    fn skip_variation(&mut self) -> Result<()> {
        let (line, mut depth) = (self.line, 0_usize);
        loop {
            self.take_while(|sign| !"(){;[".contains(sign));
            match self.rest.chars().next() {
                Some('{') => self.skip_comment()?,
                Some(';') => drop(self.take_while(|sign| sign != '\n')),
                Some(sign @ ('(' | ')')) => {
                    self.skip(sign);
                    depth = if sign == '(' { depth + 1 } else { depth - 1 };
                }
                _ => bail!("line {line}: the variation lacks its ')'"),
            }
            ensure!(depth <= DEEPEST, "line {line}: variations may be nested at most {DEEPEST} deep");
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Real files have bare quotes inside a value, so it ends only at a quote before a bracket.
    fn tag(&mut self) -> Option<(String, String)> {
        self.skip('[')?;
        self.next_sign();
        let name = self.take_while(|sign| !sign.is_whitespace() && sign != '"');
        self.next_sign();
        self.skip('"')?;
        let (mut value, mut signs) = (String::new(), self.rest.chars());
        loop {
            match signs.next().filter(|&sign| sign != '\n')? {
                '\\' if signs.as_str().starts_with(['\\', '"']) => value.extend(signs.next()),
                '"' if signs.as_str().trim_start_matches([' ', '\t']).starts_with(']') => break,
                sign => value.push(sign),
            }
        }
        self.rest = signs.as_str().split_once(']')?.1;
        Some((name.into(), value))
    }
}
