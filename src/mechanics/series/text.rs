//! A series in words: for FENs, pictures and refusals.

use anyhow::{Context, Result, ensure};

use super::{CardSeries, PACK, RED, UNSEEN_STACK};
use crate::board::Colour;
use crate::game::{Action, Cards, Form, Game, Notation, Scene, Series};
use crate::mechanics::Text;
use crate::position::{Attempt, Instance, Position, Words};

fn stack_text(cards: Cards, order: Option<u16>) -> String {
    let order = order.unwrap_or((1 << cards.red) - 1);
    (0..cards.count()).map(|place| if order >> place & 1 == 1 { 'R' } else { 'B' }).collect()
}

fn read_stack(text: &str) -> Option<(Cards, u16)> {
    let count = |colour| u8::try_from(text.matches(colour).count()).ok();
    let cards = Cards {
        red: count('R').filter(|&red| red <= PACK.red)?,
        black: count('B').filter(|&black| black <= PACK.black)?,
    };
    let mut orders = cards.orders().map(u16::from);
    Some((cards, orders.find(|&order| !text.is_empty() && stack_text(cards, Some(order)) == text)?))
}

/// A barred move may have no piece to make it any more, so it is read by its squares alone.
fn read_barred<I: Instance>(position: &Position<I>, text: &str) -> Option<Action> {
    let kind = |letter: &str| Some(position.variant.read_piece(letter.parse().ok()?).ok()?.kind);
    if let Some((letter, square)) = text.split_once('@') {
        let turned = |letter| Some(Action::drop(kind(letter)?).turning_over());
        let drop = letter.strip_prefix('+').map_or_else(|| kind(letter).map(Action::drop), turned)?;
        return Some(drop.ending(position.grid().parse_square(square)?));
    }
    let (from, rest) = position.grid().split_square(text)?;
    let (to, suffix) = position.grid().split_square(rest).filter(|&(to, _)| to != from)?;
    let action = match suffix {
        "" => Action::of(Form::Step),
        "+" | "-" => super::TURNING_OVER,
        letter => Action::promotion(kind(letter)?),
    };
    Some(action.starting(from).ending(to))
}

impl CardSeries {
    fn barred_text<I: Instance>(&self, position: &Position<I>) -> String {
        let barred = self.barred.into_iter().filter_map(|cell| position.get(cell));
        barred.map(|action| position.spell_board_move(action)).collect::<Vec<_>>().join(",")
    }

    /// The cards are listed from the top in `stack=`, and in no order in `cards=`.
    fn cards_key(&self) -> &'static str {
        if self.is_stacked { "stack" } else { "cards" }
    }

    pub(super) fn spell_action<I: Instance>(&self, position: &Position<I>, action: Action) -> String {
        match action.form() {
            _ if position.is_chance() => if action == RED { "card:R" } else { "card:B" }.into(),
            _ if action == UNSEEN_STACK => "stack:?".into(),
            Form::Choice => format!("stack:{}", stack_text(PACK, Some(action.detail() as u16))),
            _ => position.spell_move(action),
        }
    }

    pub(super) fn explain<I: Instance>(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        Some(match position.get(self.tried) {
            Some(_) if !["card:R", "card:B"].contains(&attempt.text) => {
                "a card must be turned first: card:R or card:B".into()
            }
            Some(_) if position.get(self.order).is_some() => "the top card of the stack is of the other colour".into(),
            Some(_) => "no card of that colour is left".into(),
            None if self.awaits_stack(position) => {
                format!("{} must first stack three red and three black cards, as in stack:RRBBRB", !position.side)
            }
            None if attempt.text.contains(':') => "a move must be named first".into(),
            None => return None,
        })
    }
}

impl<I: Instance> Text<I> for CardSeries {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        if let Some((cards, order)) = words.take(self.cards_key(), "up to three each of R and B", read_stack)? {
            ensure!(!Colour::BOTH.iter().any(|&side| position.is_checked(side)), "a check leaves no cards to play");
            self.set_cards(position, cards);
            position.set(self.order, self.is_stacked.then_some(order));
            let read = |text: &str| text.split(',').map(|text| read_barred(position, text)).collect::<Option<Vec<_>>>();
            let barred = words.take("barred", "moves such as e2e4,g1f3", read)?.unwrap_or_default();
            ensure!(
                barred.len() == usize::from(PACK.black - cards.black),
                "'barred=' needs a move for each black card gone"
            );
            self.barred.into_iter().zip(barred).for_each(|(cell, action)| position.set(cell, Some(action)));
        }
        self.shuffle_if_due(position);
        position.read_skipped(words)
    }

    fn finish_reading(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        ensure!(!self.are_all_barred(position), "every move is barred, so the series would have ended");
        if let Some(text) = words.take_text("try") {
            let tried = position
                .read_action(&text)
                .ok()
                .filter(|action| position.cards_left().is_some() && !action.is_arrival());
            position.set(self.tried, Some(tried.with_context(|| format!("'try={text}' cannot be tried"))?));
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        let cards = self.cards(position);
        let are_told = cards.count() > 0 && (self.is_stacked || cards != PACK);
        words.add_flag(self.cards_key(), &stack_text(cards, position.get(self.order)), are_told);
        words.add_flag("barred", &self.barred_text(position), position.get(self.barred[0]).is_some());
        position.write_skipped(words);
        position.get(self.tried).into_iter().for_each(|action| words.add("try", position.spell_move(action)));
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        let tried = position.spell_move(position.get(self.tried)?);
        let fate = if action == RED {
            format!("A red card: {tried} is made")
        } else {
            format!("A black card: {tried} is barred")
        };
        Some(fate + if position.after(action).side == position.side { "" } else { ", and the series is over" })
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.stack = position.cards_left();
        match scene.stack {
            None if self.awaits_stack(position) => {
                scene.notes.push(format!("{} is to stack the cards", !position.side))
            }
            None => scene.notes.push("The check is answered without cards".into()),
            Some(_) => {}
        }
        scene.notes.extend(position.get(self.barred[0]).map(|_| format!("Barred: {}", self.barred_text(position))));
        scene.notes.extend(
            position.get(self.tried).map(|action| format!("Waiting for its card: {}", position.spell_move(action))),
        );
    }

    fn disguise(&self, position: &Position<I>, action: Action, viewer: Colour) -> Option<&'static str> {
        let is_hidden = self.awaits_stack(position) && viewer == position.side && !action.is_arrival();
        (action == UNSEEN_STACK || is_hidden).then_some("stack:?")
    }
}
