//! A throw of two or three dice.

use std::fmt;

use crate::game::Action;

/// Up to three dice, as the digits of a number in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw(u16);

impl Throw {
    /// Every different throw of so many dice.
    pub fn all(dice: usize) -> impl Iterator<Item = Throw> {
        const ALL: [u16; 6 + 21 + 56] = {
            let (mut all, mut count, mut digits) = ([0; 83], 0, 1);
            while count < all.len() {
                let (first, second, third) = (digits / 100, digits / 10 % 10, digits % 10);
                if first <= second && second <= third && third <= 6 && third > 0 {
                    all[count] = digits;
                    count += 1;
                }
                digits += 1;
            }
            all
        };
        ALL[[0, 6, 27][dice - 1]..[6, 27, 83][dice - 1]].iter().map(|&digits| Throw(digits))
    }

    pub fn read(dice: usize, text: &str) -> Option<Throw> {
        Throw::all(dice).find(|throw| throw.to_string() == text)
    }

    pub fn of(action: Action) -> Throw {
        Throw(action.detail() as u16)
    }

    pub fn action(self) -> Action {
        Action::choice(self.0.into())
    }

    /// As an action is written.
    pub fn spelling(self) -> String {
        format!("dice:{self}")
    }

    /// From 1 to 6, in rising order.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        [self.0 / 100, self.0 / 10 % 10, self.0 % 10].into_iter().filter(|&face| face > 0).map(|face| face as u8)
    }

    pub fn different_faces(self) -> u32 {
        self.faces().fold(0_u8, |shown, face| shown | 1 << face).count_ones()
    }

    /// In how many orders the dice can fall this way.
    pub fn ways(self) -> u32 {
        match (self.faces().count(), self.different_faces()) {
            (_, 1) => 1,
            (2, _) => 2,
            (_, different) => 3 * (different - 1),
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
