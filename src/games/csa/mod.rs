//! CSA: Duel, by Vadrya Pokshtya. A turn is six tries against three red and three black cards, which the opponent
//! stacks in secret. Red lets the move be made, and black bars it. In csablind the cards are shuffled.

mod text;

use anyhow::Result;

use crate::board::{Colour, Narrow, Standard};
use crate::game::{Action, Cards, Form, Game, Habits, Outcome, Phase, Series, Sink, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};

const PACK: Cards = Cards { red: 3, black: 3 };
const RED: Action = Action::choice(1);
const BLACK: Action = Action::choice(0);
/// A stack that was set but not shown. The others are choices of their order.
const UNSEEN_STACK: Action = Action::choice(1 << PACK.count());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Csa {
    is_stacked: bool,
    /// The cards left. There are none before the stack is set, or for the answer to a check.
    cards: Cards,
    /// As in [`Cards::orders`], if it is known.
    order: Option<u8>,
    /// The move that waits for its card.
    tried: Option<Action>,
    /// The moves that met a black card, as [`spelt`] gives them.
    barred: [Option<Action>; PACK.black as usize],
    /// The square that the last move made has skipped, while the turn is that side's own.
    skipped: Narrow,
}

impl Csa {
    pub fn duel() -> Csa {
        Csa { is_stacked: true, ..Csa::default() }
    }
}

/// What is left of a move in its spelling.
fn spelt(position: &Position<Csa>, action: Action) -> Action {
    match action.form() {
        Form::Promotion => action,
        Form::Castle if !position.chess960 => {
            Action::step(action.from()).ending(position.castled(action.from(), action.to()).0)
        }
        _ => Action::step(action.from()).ending(action.to()),
    }
}

fn awaits_stack(position: &Position<Csa>) -> bool {
    position.rules.cards.count() == 0 && !position.is_checked(position.side)
}

fn can_move(position: &Position<Csa>) -> bool {
    position.has_move(Scope::of(Wanted::All))
}

fn turn_card(position: &mut Position<Csa>, tried: Action, is_red: bool) {
    position.rules.order = position.rules.order.map(|order| order >> 1);
    if is_red {
        position.rules.cards.red -= 1;
        make(position, tried);
    } else {
        position.rules.barred[usize::from(PACK.black - position.rules.cards.black)] = Some(spelt(position, tried));
        position.rules.cards.black -= 1;
    }
    let are_all_barred = || position.rules.barred[0].is_some() && position.count_actions() == 0 && can_move(position);
    if position.rules.cards.count() == 0 || position.is_checked(!position.side) || are_all_barred() {
        end_turn(position);
    }
}

fn make(position: &mut Position<Csa>, action: Action) {
    position.usual_make(action);
    position.rules.skipped = std::mem::take(&mut position.en_passant);
}

fn end_turn(position: &mut Position<Csa>) {
    let skipped = std::mem::replace(&mut position.en_passant, position.rules.skipped);
    position.rules = Csa { is_stacked: position.rules.is_stacked, skipped, ..Csa::default() };
    position.end_turn();
    shuffle_if_due(position);
}

fn shuffle_if_due(position: &mut Position<Csa>) {
    if !position.rules.is_stacked && awaits_stack(position) {
        position.rules.cards = PACK;
    }
}

impl Rules for Csa {
    type Shape = Standard;
    const HABITS: Habits = Habits::NONE;
    const KING_DANGER: i32 = 150;

    fn phase(&self) -> Phase {
        let is_untouched = self.cards.count() == 0 || self.cards == PACK && !self.is_stacked && self.tried.is_none();
        if is_untouched { Phase::Start } else { Phase::Moving }
    }

    fn is_chance(&self) -> bool {
        self.tried.is_some()
    }

    fn actor(position: &Position<Self>) -> Colour {
        if awaits_stack(position) { !position.side } else { position.side }
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        let Csa { tried, barred, .. } = position.rules;
        if tried.is_some() {
            [RED, BLACK].into_iter().filter(|&card| Self::weight(position, card) > 0).for_each(|card| sink.one(card));
        } else if barred[0].is_some() {
            position.moves_where(Scope::of(wanted), sink, |action| !barred.contains(&Some(spelt(position, action))));
        } else if !awaits_stack(position) {
            position.moves(Scope::of(wanted), sink);
        } else if can_move(position) {
            PACK.orders().for_each(|order| sink.one(Position::<Csa>::stacking(order)));
        }
    }

    fn weight(position: &Position<Self>, card: Action) -> u32 {
        match position.rules {
            Csa { tried: None, .. } => 1,
            Csa { order: Some(order), .. } => u32::from((order & 1 == 1) == (card == RED)),
            Csa { cards, .. } => if card == RED { cards.red } else { cards.black }.into(),
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        if let Some(tried) = position.rules.tried.take() {
            turn_card(position, tried, action == RED);
        } else if action.form() == Form::Choice {
            position.rules.cards = PACK;
            position.rules.order = (action != UNSEEN_STACK).then_some(action.detail() as u8);
        } else if position.rules.cards.count() > 0 {
            position.rules.tried = Some(action);
        } else {
            make(position, action);
            end_turn(position);
        }
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn disguise(position: &Position<Self>, action: Action, viewer: Colour) -> Option<&'static str> {
        (action == UNSEEN_STACK || awaits_stack(position) && viewer == position.side).then_some("stack:?")
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        text::read_words(position, words).map(|()| shuffle_if_due(position))
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        text::write_words(position, words);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        text::spell(position, action)
    }

    fn read_unlisted(position: &Position<Self>, text: &str) -> Result<Option<Action>> {
        Ok((text == "stack:?" && awaits_stack(position) && can_move(position)).then_some(UNSEEN_STACK))
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        text::objection(position, attempt)
    }

    fn stack(&self) -> Option<Cards> {
        Some(self.cards).filter(|cards| cards.count() > 0)
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        text::notes(position)
    }
}

impl Series for Position<Csa> {
    fn veiled(&self) -> Self {
        let mut veiled = if awaits_stack(self) { self.after(UNSEEN_STACK) } else { *self };
        veiled.rules.order = None;
        veiled
    }

    fn cards_left(&self) -> Option<Cards> {
        self.rules.stack()
    }

    fn after_red(&self, action: Action) -> Self {
        let mut next = self.after(action);
        if next.is_chance() {
            next.play(RED);
        }
        if next.side == self.side && next.rules.cards.red == 0 && can_move(&next) {
            end_turn(&mut next);
        }
        next.veiled()
    }

    fn is_stacked(&self) -> bool {
        self.rules.is_stacked
    }

    fn stacking(order: u8) -> Action {
        Action::choice(order.into())
    }
}
