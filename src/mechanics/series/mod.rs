//! A turn is six tries against three red and three black cards. Red lets the move be made, and black bars it.

mod outlook;
mod text;

use anyhow::Result;

use super::{Filter, Secrets, Step};
use crate::board::Colour;
use crate::game::{Action, Cards, Form, Game, Phase, Series, Sink, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[
    Key::step(
        "series",
        "The opponent secretly stacks three red and three black cards. Six times the mover names a move and a card is turned: red makes it, and black bars it for the series. A check ends the series, and is answered without cards.",
    ),
    Key::when_true("shuffledSeries", "The cards of a series are shuffled, not stacked."),
];

const PACK: Cards = Cards { red: 3, black: 3 };
const RED: Action = Action::choice(1);
const BLACK: Action = Action::choice(0);
/// A stack that was set but not shown. The others are choices of their order.
const UNSEEN_STACK: Action = Action::choice(1 << PACK.count());

#[derive(Clone, Copy)]
pub struct CardSeries {
    pub(super) is_stacked: bool,
    /// The red and black cards left. There are none before the stack is set, or for the answer to a check.
    cards: Cell<[u8; 4]>,
    /// As in [`Cards::orders`], if it is known.
    order: Cell<Option<u16>>,
    /// The move that waits for its card.
    tried: Cell<Option<Action>>,
    /// The moves that met a black card, as [`spelt`] gives them.
    barred: [Cell<Option<Action>>; PACK.black as usize],
    /// How many filters come before the one that bars moves.
    earlier_filters: usize,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("series") {
        return if game.uses("shuffledSeries") {
            Err(game.contradiction("turn", "no step of the turn is series"))
        } else {
            Ok(())
        };
    }
    game.require_whole_turn(&["series"])?;
    let series = CardSeries {
        is_stacked: !game.flag("shuffledSeries"),
        cards: game.cell(),
        order: game.cell(),
        tried: game.cell(),
        barred: [game.cell(), game.cell(), game.cell()],
        earlier_filters: game.variant.filters.len(),
    };
    game.variant.secrets = Secrets::Series(series);
    let series = game.keep(series);
    game.add_step("series", series);
    game.add_filter(series);
    game.exclude(&[Aspect::ExtraMoves], "a black card bars only plain moves and drops");
    game.exclude(&[Aspect::Fog], "the engine deals with one sort of secret at a time");
    game.variant.texts.push(series);
    game.variant.judges.push(series);
    game.variant.inventory = Some(series);
    game.limit_dead_material(DeadMaterial::BareKings);
    game.variant.params.forgo_pruning(0);
    game.raise_king_danger(150);
    Ok(())
}

/// Whatever kind comes up.
const TURNING_OVER: Action = Action::of(Form::Promotion).turning_over();

/// What is left of a move in its spelling.
#[inline]
fn spelt<I: Instance>(position: &Position<I>, action: Action) -> Action {
    match action.form() {
        Form::Drop => action,
        _ if action.turns_over() => TURNING_OVER.starting(action.from()).ending(action.to()),
        _ if action.promotes() => Action::promotion(action.kind()).starting(action.from()).ending(action.to()),
        _ => Action::step(action.from()).ending(position.written_target(action)),
    }
}

impl CardSeries {
    #[inline]
    fn cards<I: Instance>(&self, position: &Position<I>) -> Cards {
        let [red, black, ..] = position.get(self.cards);
        Cards { red, black }
    }

    fn set_cards<I: Instance>(&self, position: &mut Position<I>, cards: Cards) {
        position.set(self.cards, [cards.red, cards.black, 0, 0]);
    }

    fn awaits_stack<I: Instance>(&self, position: &Position<I>) -> bool {
        self.cards(position).count() == 0 && !position.is_checked(position.side)
    }

    /// Whether there is a legal move, barred or not.
    fn can_move<I: Instance>(&self, position: &Position<I>) -> bool {
        if self.earlier_filters == 0 {
            position.has_unfiltered_move()
        } else {
            !position.moves_passing(self.earlier_filters).is_empty()
        }
    }

    fn are_all_barred<I: Instance>(&self, position: &Position<I>) -> bool {
        position.get(self.barred[0]).is_some() && !position.has_legal_move() && self.can_move(position)
    }

    fn turn_card<I: Instance>(&self, position: &mut Position<I>, tried: Action, is_red: bool) {
        let mut cards = self.cards(position);
        position.set(self.tried, None);
        position.set(self.order, position.get(self.order).map(|order| order >> 1));
        if is_red {
            cards.red -= 1;
            make(position, tried);
        } else {
            position.set(self.barred[usize::from(PACK.black - cards.black)], Some(spelt(position, tried)));
            cards.black -= 1;
        }
        self.set_cards(position, cards);
        if cards.count() == 0 || position.is_checked(!position.side) || self.are_all_barred(position) {
            self.end_turn(position);
        }
    }

    /// En passant is open against the last move that was really made, which may be a turn ago.
    fn end_turn<I: Instance>(&self, position: &mut Position<I>) {
        let unanswered = std::mem::replace(&mut position.en_passant, position.skipped);
        self.set_cards(position, Cards::default());
        position.set(self.order, None);
        self.barred.into_iter().for_each(|cell| position.set(cell, None));
        position.end_turn();
        position.skipped = unanswered;
        self.shuffle_if_due(position);
    }

    fn shuffle_if_due<I: Instance>(&self, position: &mut Position<I>) {
        if !self.is_stacked && self.awaits_stack(position) {
            self.set_cards(position, PACK);
        }
    }
}

fn make<I: Instance>(position: &mut Position<I>, action: Action) {
    position.play_move(action);
    position.skipped = std::mem::take(&mut position.en_passant);
}

impl<I: Instance> Filter<I> for CardSeries {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let barred = self.barred.map(|cell| position.get(cell));
        if barred[0].is_some() {
            list.retain(|action| !barred.contains(&Some(spelt(position, action))));
        }
    }

    fn reason(&self, _: &Position<I>, _: Action) -> String {
        "a black card has barred that move for this series".into()
    }
}

impl<I: Instance> Step<I> for CardSeries {
    fn phase(&self, position: &Position<I>) -> Phase {
        let cards = self.cards(position);
        let is_untouched = cards.count() == 0 || cards == PACK && !self.is_stacked && !self.is_chance(position);
        if is_untouched { Phase::Start } else { Phase::Moving }
    }

    fn is_chance(&self, position: &Position<I>) -> bool {
        position.get(self.tried).is_some()
    }

    fn actor(&self, position: &Position<I>) -> Colour {
        if self.awaits_stack(position) { !position.side } else { position.side }
    }

    fn actions(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        if self.is_chance(position) {
            [RED, BLACK].into_iter().filter(|&card| self.weight(position, card) > 0).for_each(|card| list.one(card));
        } else if !self.awaits_stack(position) {
            position.legal_moves(wanted, list);
        } else if self.can_move(position) {
            PACK.orders().for_each(|order| list.one(Position::<I>::stacking(order)));
        }
    }

    fn weight(&self, position: &Position<I>, card: Action) -> u32 {
        match position.get(self.order) {
            _ if !self.is_chance(position) => 1,
            Some(order) => u32::from((order & 1 == 1) == (card == RED)),
            None if card == RED => self.cards(position).red.into(),
            None => self.cards(position).black.into(),
        }
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        if let Some(tried) = position.get(self.tried) {
            self.turn_card(position, tried, action == RED);
        } else if action.form() == Form::Choice {
            self.set_cards(position, PACK);
            position.set(self.order, (action != UNSEEN_STACK).then_some(action.detail() as u16));
        } else if self.cards(position).count() > 0 {
            position.set(self.tried, Some(action));
        } else {
            make(position, action);
            self.end_turn(position);
        }
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        self.spell_action(position, action)
    }

    fn read_unlisted(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        Ok((text == "stack:?" && self.awaits_stack(position) && position.count_actions() > 0).then_some(UNSEEN_STACK))
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        self.explain(position, attempt)
    }
}

impl<I: Instance> Position<I> {
    fn series(&self) -> &CardSeries {
        match &self.variant.secrets {
            Secrets::Series(series) => series,
            _ => unreachable!("only a game of series is opened as one"),
        }
    }
}

impl<I: Instance> Series for Position<I> {
    fn veiled(&self) -> Self {
        let mut veiled = if self.series().awaits_stack(self) { self.after(UNSEEN_STACK) } else { *self };
        veiled.set(self.series().order, None);
        veiled
    }

    fn cards_left(&self) -> Option<Cards> {
        Some(self.series().cards(self)).filter(|cards| cards.count() > 0)
    }

    fn after_red(&self, action: Action) -> Self {
        let series = self.series();
        let mut next = self.after(action);
        if next.is_chance() {
            next.play(RED);
        }
        if next.side == self.side && series.cards(&next).red == 0 && series.can_move(&next) {
            series.end_turn(&mut next);
        }
        next.veiled()
    }

    fn is_stacked(&self) -> bool {
        self.series().is_stacked
    }

    fn stacking(order: u8) -> Action {
        Action::choice(order.into())
    }
}
