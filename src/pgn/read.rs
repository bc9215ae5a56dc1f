//! Gathers the tokens of PGN text into games, keeping their tags, main lines and remarks.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::Game;
use super::tokens::{Token, Tokens};
use crate::engine::Entry;

const MOST_TAGS: usize = 1000;

/// Refuses the whole text for a fault in any game.
pub fn read(text: &str) -> Result<Vec<Game>> {
    let games = games(text);
    ensure!(!games.is_empty(), "it holds no game");
    games.iter().try_for_each(Game::check)?;
    Ok(games)
}

/// A game that is not sound PGN is among these, and tells its fault when it is replayed.
pub fn games(text: &str) -> Vec<Game> {
    let (mut games, mut has_movetext) = (Vec::<Game>::new(), false);
    // Remarks wait for the next token, which shows the game that they belong to.
    let mut remarks = Vec::new();
    for (token, line, span) in Tokens::new(text) {
        if let Token::Remark = token {
            remarks.push(span);
            continue;
        }
        let is_over = |game: &Game| match &token {
            _ if game.has_result => true,
            Token::Tag(name, _) => {
                // A tag comes twice in a sloppy game too, but not as its first or after an empty line.
                let is_apart = || text[game.span.end..span.start].matches('\n').count() > 1;
                let is_first = || game.tags[0].0.eq_ignore_ascii_case(name);
                has_movetext || game.tag(name).is_some() && (is_first() || is_apart())
            }
            Token::BadTag => has_movetext,
            // A bare list of openings has neither tags nor results.
            Token::FirstNumber => game.tags.is_empty() && has_movetext,
            _ => false,
        };
        if games.last().is_none_or(is_over) {
            games.last_mut().into_iter().for_each(|game| game.take_remarks(&mut remarks));
            games.push(Game { line, span: span.clone(), ..Game::default() });
            has_movetext = false;
        }
        let game = games.last_mut().expect("there is one now");
        has_movetext |= !matches!(token, Token::Tag(..) | Token::BadTag);
        game.span.end = span.end;
        game.take_remarks(&mut remarks);
        if let Err(fault) = game.add(token, line) {
            game.fault.get_or_insert_with(|| format!("line {line}: {fault}"));
        }
    }
    games.last_mut().into_iter().for_each(|game| game.take_remarks(&mut remarks));
    games
}

impl Game {
    fn take_remarks(&mut self, spans: &mut Vec<Range<usize>>) {
        self.remarks.extend(spans.drain(..).map(|span| (self.action_count, span)));
    }

    fn add(&mut self, token: Token, line: usize) -> Result<(), String> {
        match token {
            Token::Tag(..) if self.tags.len() == MOST_TAGS => {
                return Err(format!("a game may have at most {MOST_TAGS} tags"));
            }
            Token::Tag(name, value) => {
                let shapes_game = ["FEN", "Variant"].iter().any(|known| known.eq_ignore_ascii_case(name));
                if shapes_game && self.tag(name).is_some_and(|earlier| earlier != value) {
                    return Err(format!("the game has two different {name} tags"));
                }
                if name.eq_ignore_ascii_case("Variant") {
                    self.commas = Entry::find(&value).map(Entry::commas).unwrap_or_default();
                }
                self.tags.push((name.into(), value));
            }
            Token::Move(text) => {
                self.action_count += self.commas.split(text).len();
                self.moves.push((line, text.into()));
            }
            Token::Result => self.has_result = true,
            Token::FirstNumber | Token::Remark => {}
            Token::BadTag => return Err("a tag must look like [Name \"value\"]".into()),
            Token::Fault(fault) => return Err(fault),
        }
        Ok(())
    }
}
