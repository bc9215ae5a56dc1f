//! A pack of cards that name chessmen: the fifteen pairs of different kinds and a wild card, two of each.

use std::fmt;

use crate::board::{Colour, Kind};
use crate::position::Packed;
use crate::variant::CHESSMEN;

/// Some of the six chessmen, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Suits(u8);

impl Suits {
    pub const NONE: Suits = Suits(0);

    pub fn all() -> impl Iterator<Item = Kind> {
        (0..6).map(Kind)
    }

    pub fn of(kind: Kind) -> Suits {
        Suits(1 << kind.0)
    }

    pub fn read(text: &str) -> Option<Suits> {
        let kind = |letter| Suits::all().find(|kind| CHESSMEN[kind.index()].letter == letter);
        text.chars().map(kind).collect::<Option<Suits>>().filter(|&kinds| kinds != Suits::NONE)
    }
}

impl FromIterator<Kind> for Suits {
    fn from_iter<I: IntoIterator<Item = Kind>>(kinds: I) -> Suits {
        Suits(kinds.into_iter().fold(0, |bits, kind| bits | Suits::of(kind).0))
    }
}

impl fmt::Display for Suits {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Suits::all()
            .filter(|kind| self.0 >> kind.0 & 1 == 1)
            .try_for_each(|kind| write!(f, "{}", CHESSMEN[kind.index()].letter))
    }
}

/// A place in the pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card(pub usize);

const WILD: Card = Card(15);
/// The kinds that each card names.
const FACES: [u8; 16] = {
    let (mut faces, mut card, mut pair) = ([0b11_1111; 16], 0, 0);
    while card < WILD.0 {
        if pair / 6 < pair % 6 {
            faces[card] = 1 << (pair / 6) | 1 << (pair % 6);
            card += 1;
        }
        pair += 1;
    }
    faces
};
/// For any kinds, the counters of a [`Hand`] whose cards name one of them.
const NAMING: [u32; 64] = {
    let (mut masks, mut index) = ([0; 64], 0);
    while index < 64 * 16 {
        if FACES[index % 16] as usize & (index / 16) != 0 {
            masks[index / 16] |= 3 << (2 * (index % 16));
        }
        index += 1;
    }
    masks
};

impl Card {
    fn all() -> impl Iterator<Item = Card> {
        (0..FACES.len()).map(Card)
    }

    pub fn read(text: &str) -> Option<Card> {
        Card::all().find(|card| card.to_string() == text)
    }

    pub fn names(self, kinds: Suits) -> bool {
        FACES[self.0] & kinds.0 != 0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == WILD { f.write_str("WILD") } else { Suits(FACES[self.0]).fmt(f) }
    }
}

/// A counter of two bits for each card. The default is one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand(u32);

const ONES: u32 = 0x5555_5555;

impl Default for Hand {
    fn default() -> Hand {
        Hand(ONES)
    }
}

impl Hand {
    fn copies(self, card: Card) -> u32 {
        self.0 >> (2 * card.0) & 3
    }

    /// How many cards name one of these kinds.
    #[inline]
    pub fn count(self, kinds: Suits) -> u32 {
        let counters = self.0 & NAMING[usize::from(kinds.0) % 64];
        counters.count_ones() + (counters & !ONES).count_ones()
    }

    /// The different cards that name one of these kinds.
    #[inline]
    pub fn naming(self, kinds: Suits) -> impl Iterator<Item = Card> {
        let held = (self.0 | self.0 >> 1) & ONES & NAMING[usize::from(kinds.0) % 64];
        let rests = std::iter::successors(Some(held), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(|rest| Card(rest.trailing_zeros() as usize / 2))
    }

    /// Moves a card from one side's hand to the other's.
    pub fn pass(hands: &mut [Hand; 2], from: Colour, card: Card) {
        hands[from].0 -= 1 << (2 * card.0);
        hands[!from].0 += 1 << (2 * card.0);
    }

    pub fn fit_the_pack([white, black]: [Hand; 2]) -> bool {
        Card::all().all(|card| white.copies(card) + black.copies(card) <= 2)
    }

    pub fn read(text: &str) -> Option<Hand> {
        text.split(',').filter(|&name| name != "-").try_fold(Hand(0), |hand, name| {
            Card::read(name).filter(|&card| hand.copies(card) < 3).map(|card| Hand(hand.0 + (1 << (2 * card.0))))
        })
    }

    pub fn text(self, separator: &str) -> String {
        let names: Vec<String> =
            Card::all().flat_map(|card| vec![card.to_string(); self.copies(card) as usize]).collect();
        if names.is_empty() { "-".into() } else { names.join(separator) }
    }
}

impl Packed for Suits {
    fn pack(self) -> u32 {
        self.0.into()
    }

    fn unpack(bits: u32) -> Suits {
        Suits(bits as u8)
    }
}

impl Packed for Hand {
    fn pack(self) -> u32 {
        self.0
    }

    fn unpack(bits: u32) -> Hand {
        Hand(bits)
    }
}
