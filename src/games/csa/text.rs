//! A series in words: for FENs, pictures and refusals.

use anyhow::{Context, Result, ensure};

use super::{Csa, PACK, RED, UNSEEN_STACK, awaits_stack};
use crate::board::{Colour, Shape, Standard};
use crate::game::{Action, Cards, Form, Game, Notation};
use crate::rules::two_moves::{read_skipped, write_skipped};
use crate::rules::{Attempt, Position, Words};

fn stack_text(cards: Cards, order: Option<u8>) -> String {
    let order = order.unwrap_or((1 << cards.red) - 1);
    (0..cards.count()).map(|place| if order >> place & 1 == 1 { 'R' } else { 'B' }).collect()
}

fn read_stack(text: &str) -> Option<(Cards, u8)> {
    let count = |colour| u8::try_from(text.matches(colour).count()).ok();
    let cards = Cards {
        red: count('R').filter(|&red| red <= PACK.red)?,
        black: count('B').filter(|&black| black <= PACK.black)?,
    };
    Some((cards, cards.orders().find(|&order| !text.is_empty() && stack_text(cards, Some(order)) == text)?))
}

/// A barred move may have no piece to make it any more, so it is read by its squares alone.
fn read_barred(position: &Position<Csa>, text: &str) -> Option<Action> {
    let (from, rest) = Standard::split_square(text)?;
    let (to, letter) = Standard::split_square(rest)?;
    let promotion = || Some(Action::promotion(position.army().piece(letter.parse().ok()?)?.kind));
    Some(if letter.is_empty() { Action::of(Form::Step) } else { promotion()? }.starting(from).ending(to))
}

fn barred_text(position: &Position<Csa>) -> String {
    position.rules.barred.iter().flatten().map(|&action| position.usual_spelling(action)).collect::<Vec<_>>().join(",")
}

/// The cards are listed from the top in `stack=`, and in no order in `cards=`.
fn cards_key(rules: Csa) -> &'static str {
    if rules.is_stacked { "stack" } else { "cards" }
}

pub fn read_words(position: &mut Position<Csa>, words: &mut Words) -> Result<()> {
    let mut rules = Csa { is_stacked: position.rules.is_stacked, ..Csa::default() };
    if let Some((cards, order)) = words.take(cards_key(rules), "up to three each of R and B", read_stack)? {
        ensure!(!Colour::BOTH.iter().any(|&side| position.is_checked(side)), "a check leaves no cards to play");
        (rules.cards, rules.order) = (cards, rules.is_stacked.then_some(order));
        let read = |text: &str| text.split(',').map(|text| read_barred(position, text)).collect::<Option<Vec<_>>>();
        let barred = words.take("barred", "moves such as e2e4,g1f3", read)?.unwrap_or_default();
        ensure!(
            barred.len() == usize::from(PACK.black - cards.black),
            "'barred=' needs a move for each black card gone"
        );
        rules.barred = std::array::from_fn(|index| barred.get(index).copied());
    }
    rules.skipped = read_skipped(position, words)?;
    position.rules = rules;
    ensure!(
        position.count_actions() > 0 || !super::can_move(position),
        "every move is barred, so the series would have ended"
    );
    if let Some(text) = words.take_text("try") {
        // The en passant square is read after the words, and is checked then.
        let mut mover = *position;
        mover.en_passant = Standard::parse_square(&words.en_passant).into_iter().collect();
        mover.en_passant &= position.skippable(!position.side);
        super::shuffle_if_due(&mut mover);
        let tried = mover.read_action(&text).ok().filter(|_| mover.rules.cards.count() > 0);
        position.rules =
            Csa { tried: Some(tried.with_context(|| format!("'try={text}' cannot be tried"))?), ..mover.rules };
    }
    Ok(())
}

pub fn write_words(position: &Position<Csa>, words: &mut Words) {
    let Csa { cards, order, tried, barred, skipped, is_stacked } = position.rules;
    words.add_flag(
        cards_key(position.rules),
        &stack_text(cards, order),
        cards.count() > 0 && (is_stacked || cards != PACK),
    );
    words.add_flag("barred", &barred_text(position), barred[0].is_some());
    write_skipped(skipped, words);
    tried.into_iter().for_each(|action| words.add("try", position.usual_spelling(action)));
}

pub fn spell(position: &Position<Csa>, action: Action) -> String {
    match action.form() {
        _ if position.is_chance() => if action == RED { "card:R" } else { "card:B" }.into(),
        _ if action == UNSEEN_STACK => "stack:?".into(),
        Form::Choice => format!("stack:{}", stack_text(PACK, Some(action.detail() as u8))),
        _ => position.usual_spelling(action),
    }
}

pub fn objection(position: &Position<Csa>, attempt: &Attempt) -> Option<String> {
    Some(match position.rules.tried {
        Some(_) if !["card:R", "card:B"].contains(&attempt.text) => {
            "a card must be turned first: card:R or card:B".into()
        }
        Some(_) if position.rules.order.is_some() => "the top card of the stack is of the other colour".into(),
        Some(_) => "no card of that colour is left".into(),
        None if awaits_stack(position) => {
            format!("{} must first stack three red and three black cards, as in stack:RRBBRB", !position.side)
        }
        None if attempt.text.contains(':') => "a move must be named first".into(),
        None => attempt.board_move.map(|_| "a black card has barred that move for this series".into())?,
    })
}

pub fn notes(position: &Position<Csa>) -> Vec<String> {
    let Csa { cards, tried, barred, .. } = position.rules;
    let mut notes = match cards.count() {
        0 if awaits_stack(position) => vec![format!("{} is to stack the cards", !position.side)],
        0 => vec!["The check is answered without cards".into()],
        _ => Vec::new(),
    };
    notes.extend(barred[0].map(|_| format!("Barred: {}", barred_text(position))));
    notes.extend(tried.map(|action| format!("Waiting for its card: {}", position.usual_spelling(action))));
    notes
}
