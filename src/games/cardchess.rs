//! Card Chess: each move is paid for with a card that names the moved kind, and the card goes to the opponent.
//!
//! It is played with the pieces of another game, `Base`: chess, or different armies.

use anyhow::{Result, ensure};

use crate::board::{Army, Colour, KING, Kind, Shape, Square, SquareSet};
use crate::game::{Action, Feature, Game, Habits, Outcome, Phase, Sink, Tally, Wanted};
use crate::rules::cards::{Card, Hand, Kinds};
use crate::rules::{Attempt, Position, Rules, Scope, Set, Words, dice};

const HAND_WORDS: [&str; 2] = ["white-cards", "black-cards"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CardChess<Base> {
    base: Base,
    hands: [Hand; 2],
    /// After a move, the kinds that the card paid for it may name.
    due: Kinds,
}

impl<Base: Rules> CardChess<Base> {
    pub fn over(base: Base) -> Self {
        CardChess { base, ..Self::default() }
    }

    /// The kinds that would pay for a move by the piece on a square. A king in check can also pay by its checkers.
    fn payers(position: &Position<Self>, from: Square) -> Kinds {
        let place = |square| Base::place(position.board.occupant(square).kind);
        let checkers = if place(from) == KING { position.checkers(position.side) } else { SquareSet::EMPTY };
        checkers.into_iter().chain([from]).map(place).collect()
    }

    /// The pieces whose moves can be paid for: none at all, if the king is in check and is not among them.
    fn movable(position: &Position<Self>) -> Set<Self> {
        let hand = position.rules.hands[position.side];
        let kinds = Base::Shape::kinds().filter(|&kind| hand.count(Kinds::of(Base::place(kind))) > 0);
        let named = kinds.fold(Set::<Self>::EMPTY, |pieces, kind| pieces | position.ours(kind));
        match (position.ours(KING) & !named).first() {
            Some(king) if hand.count(Self::payers(position, king)) > 0 => named | position.ours(KING),
            Some(_) if position.is_checked(position.side) => SquareSet::EMPTY,
            _ => named,
        }
    }

    /// What a side's cards are worth: running short for a kind that it has is what hurts, and most for the king.
    fn ease(position: &Position<Self>, side: Colour) -> i32 {
        const WANT: [i32; 6] = [220, 90, 45, 22, 8, 0];
        let want = |kind| WANT[(position.rules.hands[side].count(Kinds::of(kind)) as usize).min(WANT.len() - 1)];
        let present = Kinds::all().filter(|&kind| (position.in_place_of(kind) & position.board.side(side)).any());
        -present.map(|kind| want(kind) * if kind == KING { 2 } else { 1 }).sum::<i32>()
    }
}

impl<Base: Rules> Rules for CardChess<Base> {
    type Shape = Base::Shape;
    const ORTHODOX: bool = Base::ORTHODOX;
    const HABITS: Habits = Habits { breadth: 1, ..Habits::CHESS };

    fn start(&self) -> String {
        self.base.start()
    }

    fn army(&self) -> &'static Army<Base::Shape> {
        self.base.army()
    }

    fn place(kind: Kind) -> Kind {
        Base::place(kind)
    }

    fn promotions(&self) -> &'static [Kind] {
        self.base.promotions()
    }

    fn castled(&self, corner: Kind, king: Square, rook: Square) -> (Square, Square) {
        self.base.castled(corner, king, rook)
    }

    fn legend(&self) -> Vec<String> {
        self.base.legend()
    }

    fn phase(&self) -> Phase {
        if self.due == Kinds::NONE { Phase::Start } else { Phase::Closing }
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        match position.rules.due {
            Kinds::NONE => position.moves(Scope::of(wanted).starting(Self::movable(position)), sink),
            due => {
                position.rules.hands[position.side].naming(due).for_each(|Card(card)| sink.one(Action::choice(card)))
            }
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        if std::mem::take(&mut position.rules.due) == Kinds::NONE {
            position.rules.due = Self::payers(position, action.from());
            Self::make(position, action);
        } else {
            Hand::pass(&mut position.rules.hands, position.side, Card(action.detail()));
            position.end_turn();
        }
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        position.mate_or_lost_stalemate()
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        for side in Colour::BOTH {
            position.rules.hands[side] =
                words.take(HAND_WORDS[side], "cards such as PN,PN,WILD, or -", Hand::read)?.unwrap_or_default();
        }
        ensure!(
            Hand::fit_the_pack(position.rules.hands),
            "there are only two of each card, and a hand left out is a full one"
        );
        let due = words.take("due", "letters from PNBRQK", Kinds::read)?;
        ensure!(
            due.is_none_or(|due| position.rules.hands[position.side].count(due) > 0),
            "no card in hand can pay what 'due=' asks"
        );
        position.rules.due = due.unwrap_or_default();
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        for side in Colour::BOTH.into_iter().filter(|&side| position.rules.hands[side] != Hand::default()) {
            words.add(HAND_WORDS[side], position.rules.hands[side].text(","));
        }
        words.add_flag("due", &position.rules.due.to_string(), position.rules.due != Kinds::NONE);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if position.rules.due == Kinds::NONE {
            position.usual_spelling(action)
        } else {
            format!("card:{}", Card(action.detail()))
        }
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let due = position.rules.due;
        Some(match (due, attempt.text.strip_prefix("card:").map(Card::read)) {
            (Kinds::NONE, Some(_)) => "a card is paid after the move".into(),
            (Kinds::NONE, None) => format!(
                "no card names a {}",
                dice::KIND_NAMES[Base::place(position.mover(attempt.board_move?).kind).index()]
            ),
            (_, None) => "the move must be paid for first, as in card:PN".into(),
            (_, Some(None)) => "a card is WILD, or two different letters in the order PNBRQK".into(),
            (_, Some(Some(card))) if card.names(due) => format!("{} does not hold that card", position.side),
            (_, Some(Some(_))) => format!("the card must name one of {due}"),
        })
    }

    fn cards(&self) -> Option<[String; 2]> {
        Some(self.hands.map(|hand| hand.text(" ")))
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let due = position.rules.due;
        (due != Kinds::NONE).then(|| format!("A card that names one of {due} is due")).into_iter().collect()
    }

    fn promise(position: &Position<Self>, action: Action) -> i32 {
        if position.rules.due == Kinds::NONE {
            return position.usual_promise(action);
        }
        let (paid, us) = (position.after(action), position.side);
        8 * (Self::ease(&paid, us) - Self::ease(&paid, !us))
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            tally.add(side, Feature::Goal(0), Self::ease(position, side));
        }
    }
}
