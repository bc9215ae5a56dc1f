//! Each move is paid for with a card that names the moved kind, and the card goes to the opponent.

use anyhow::{Result, ensure};

use super::faces::Faces;
use super::pack::{Card, Hand, Suits};
use super::{Filter, Inventory, Judge, Step, Terms, Text, Tracker};
use crate::board::{Colour, KING, Kind, Kinds, SquareSet};
use crate::game::{Action, Feature, Phase, Scene, Sink, Wanted, gauges};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Builder, CHESSMEN, DeadMaterial, Fault, Key};

pub const KEYS: &[Key] = &[Key::step(
    "pay",
    "The mover hands the opponent a card that names the moved kind; a move that cannot be paid for is illegal. Each side starts with the 15 pairs of kinds and a wild card. A king in check may also pay by a checking piece, and if it cannot pay it is mated.",
)];

const HAND_WORDS: [&str; 2] = ["white-cards", "black-cards"];

struct Cards {
    /// For each kind, the chessman by which cards name it.
    places: [Kind; Kind::LIMIT],
    /// For each chessman, the kinds that it stands for.
    kinds: [Kinds; 6],
    hands: [Cell<Hand>; 2],
    /// After a move, the chessmen that the card paid for it may name.
    due: Cell<Suits>,
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses_step("pay") {
        return Ok(());
    }
    game.require_script(
        |script| script.windows(2).any(|pair| pair == ["move", "pay"]),
        "a card is paid straight after its move",
    )?;
    let faces = Faces::of(game);
    if let Some(piece) = game.pieces.iter().find(|piece| piece.place.is_none()) {
        return Err(game.contradiction_with(piece, "cards name only pieces that start in the place of one chessman"));
    }
    let places = std::array::from_fn(|index| game.pieces.get(index).and_then(|piece| piece.place).unwrap_or(KING));
    let kinds = std::array::from_fn(|index| faces.kinds(index + 1));
    let cards = Cards { places, kinds, hands: [game.cell(), game.cell()], due: game.cell() };
    let cards = game.keep(cards);
    game.add_step("pay", cards);
    game.add_filter(cards);
    game.variant.trackers.push(cards);
    game.variant.texts.push(cards);
    game.variant.judges.push(cards);
    game.variant.inventory = Some(cards);
    game.variant.params.breadth = game.variant.params.breadth.max(1);
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl Cards {
    #[inline]
    fn place(&self, kind: Kind) -> Kind {
        self.places[kind.index() % Kind::LIMIT]
    }

    /// The chessmen that would pay for a move of this kind. A king in check can also pay by its checkers.
    #[inline]
    fn payers<I: Instance>(&self, position: &Position<I>, kind: Kind) -> Suits {
        let checkers = if position.is_king(kind) { position.checkers(position.side) } else { SquareSet::EMPTY };
        checkers
            .into_iter()
            .map(|from| position.board.occupant(from).kind)
            .chain([kind])
            .map(|kind| self.place(kind))
            .collect()
    }

    /// What a hand is worth to a side: running short for a kind that it has is what hurts, and most for the king.
    fn ease<I: Instance>(&self, position: &Position<I>, side: Colour, hand: Hand) -> i32 {
        const WANT: [i32; 6] = [220, 90, 45, 22, 8, 0];
        let want = |chessman| {
            WANT[(hand.count(Suits::of(chessman)) as usize).min(WANT.len() - 1)] * if chessman == KING { 2 } else { 1 }
        };
        let pieces = |chessman: Kind| {
            if I::CHESSMEN { position.board.all(chessman) } else { position.board.any_of(self.kinds[chessman.index()]) }
        };
        -Suits::all().filter(|&chessman| pieces(chessman).intersects(position.board.side(side))).map(want).sum::<i32>()
    }

    /// Both hands after the mover has paid a card.
    fn paid<I: Instance>(&self, position: &Position<I>, action: Action) -> [Hand; 2] {
        let mut hands = self.hands.map(|hand| position.get(hand));
        Hand::pass(&mut hands, position.side, Card(action.detail()));
        hands
    }
}

impl<I: Instance> Filter<I> for Cards {
    fn apply(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        let hand = position.get(self.hands[position.side]);
        let unnamed = Suits::all().filter(|&chessman| hand.count(Suits::of(chessman)) == 0);
        let mut unpaid = unnamed.map(|chessman| self.kinds[chessman.index()]).fold(Kinds::NONE, Kinds::and);
        if let Some(king) = position.roles().king.filter(|&king| unpaid.contains(king)) {
            if hand.count(self.payers(position, king)) > 0 {
                unpaid = unpaid.without(Kinds::of(king));
            } else if position.is_checked(position.side) {
                return list.clear();
            }
        }
        if !unpaid.is_empty() {
            list.retain(|action| !unpaid.contains(position.mover(action).kind));
        }
    }

    fn reason(&self, position: &Position<I>, action: Action) -> String {
        format!("no card names a {}", CHESSMEN[self.place(position.mover(action).kind).index()].name)
    }
}

impl<I: Instance> Tracker<I> for Cards {
    fn after_move(&self, before: &Position<I>, position: &mut Position<I>, action: Action) {
        position.set(self.due, self.payers(before, before.mover(action).kind));
    }

    fn after_turn(&self, position: &mut Position<I>) {
        position.set(self.due, Suits::NONE);
    }
}

impl<I: Instance> Step<I> for Cards {
    fn phase(&self, _: &Position<I>) -> Phase {
        Phase::Closing
    }

    fn actions(&self, position: &Position<I>, _: Wanted, list: &mut MoveList) {
        position
            .get(self.hands[position.side])
            .naming(position.get(self.due))
            .for_each(|Card(card)| list.one(Action::choice(card)));
    }

    fn conceivable_actions(&self, position: &Position<I>) -> Vec<Action> {
        position
            .get(self.hands[position.side])
            .naming(Suits::all().collect())
            .map(|Card(card)| Action::choice(card))
            .collect()
    }

    fn play(&self, position: &mut Position<I>, action: Action) {
        let hands = self.paid(position, action);
        Colour::BOTH.into_iter().for_each(|side| position.set(self.hands[side], hands[side]));
        position.set(self.due, Suits::NONE);
        position.finish_step();
    }

    fn spell(&self, _: &Position<I>, action: Action) -> String {
        format!("card:{}", Card(action.detail()))
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let due = position.get(self.due);
        Some(match attempt.text.strip_prefix("card:").map(Card::read) {
            None => "the move must be paid for first, as in card:PN".into(),
            Some(None) => "a card is WILD, or two different letters in the order PNBRQK".into(),
            Some(Some(card)) if card.names(due) => format!("{} does not hold that card", position.side),
            Some(Some(_)) => format!("the card must name one of {due}"),
        })
    }

    fn promise(&self, position: &Position<I>, action: Action) -> Option<i32> {
        let hands = self.paid(position, action);
        let us = position.side;
        Some(8 * (self.ease(position, us, hands[us]) - self.ease(position, !us, hands[!us])))
    }
}

impl<I: Instance> Text<I> for Cards {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let mut hands = [Hand::default(); 2];
        for side in Colour::BOTH {
            hands[side] =
                words.take(HAND_WORDS[side], "cards such as PN,PN,WILD, or -", Hand::read)?.unwrap_or_default();
            position.set(self.hands[side], hands[side]);
        }
        ensure!(Hand::fit_the_pack(hands), "there are only two of each card, and a hand left out is a full one");
        if let Some(due) = words.take("due", "letters from PNBRQK", Suits::read)? {
            ensure!(hands[position.side].count(due) > 0, "no card in hand can pay what 'due=' asks");
            position.set(self.due, due);
            position.go_to_step(self);
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        for side in Colour::BOTH {
            let hand = position.get(self.hands[side]);
            words.add_flag(HAND_WORDS[side], &hand.text(","), hand != Hand::default());
        }
        words.add_flag("due", &position.get(self.due).to_string(), position.is_at_step(self));
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        scene.cards = Some(self.hands.map(|hand| position.get(hand).text(" ")));
        if position.is_at_step(self) {
            let letters = position.get(self.due).to_string();
            let named =
                CHESSMEN.iter().filter(|chessman| letters.contains(chessman.letter)).map(|chessman| chessman.name);
            scene.notes.push(format!("A card that names the {} is due", named.collect::<Vec<_>>().join(" or the ")));
        }
    }

    fn objection(&self, _: &Position<I>, attempt: &Attempt) -> Option<String> {
        attempt.text.starts_with("card:").then(|| "a card is paid after the move".into())
    }
}

impl<I: Instance> Judge<I> for Cards {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for side in Colour::BOTH {
            terms.push((side, Feature::Goal(0), self.ease(position, side, position.get(self.hands[side]))));
        }
    }
}

/// The cards that name each chessman.
impl<I: Instance> Inventory<I> for Cards {
    fn of(&self, position: &Position<I>, owner: Colour) -> u64 {
        let hand = position.get(self.hands[owner]);
        gauges(Suits::all().map(|chessman| hand.count(Suits::of(chessman))))
    }
}
