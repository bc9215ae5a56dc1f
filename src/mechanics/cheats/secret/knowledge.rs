//! What a state holds of one side's rule: the rule itself, or only what the opponent has learnt about it.

use std::iter::successors;

use super::super::rule::{Rule, RuleId};
use crate::board::{Kind, Kinds};
use crate::position::Packed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    Unwritten,
    Known(RuleId),
    /// Written, and not yet used.
    Unseen,
    /// A bit for each of the kind's rules that fits all that was seen. A person's own rule may leave none.
    Suspected(Kind, u16),
}

impl Knowledge {
    /// All that the first use of a rule is sure to give away.
    pub fn of_kind(kind: Kind) -> Knowledge {
        Knowledge::Suspected(kind, (1 << RuleId::guessable_for(kind).count()) - 1)
    }

    /// The kind that the rule is for, if it has been written and that is known.
    #[inline]
    pub fn kind(self) -> Option<Kind> {
        match self {
            Knowledge::Known(id) => Some(id.rule().kind),
            Knowledge::Suspected(kind, _) => Some(kind),
            Knowledge::Unwritten | Knowledge::Unseen => None,
        }
    }

    /// The kinds that it might be for.
    pub fn kinds(self) -> Kinds {
        if self == Knowledge::Unseen { (0..6).map(Kind).collect() } else { self.kind().into_iter().collect() }
    }

    #[inline]
    pub fn rules(self, kind: Kind) -> impl Iterator<Item = &'static Rule> {
        self.candidates(kind).map(RuleId::rule)
    }

    /// The rules that it might be, if it is for this kind.
    #[inline]
    pub fn candidates(self, kind: Kind) -> impl Iterator<Item = RuleId> {
        let (known, bits) = match if self == Knowledge::Unseen { Knowledge::of_kind(kind) } else { self } {
            Knowledge::Known(id) if id.rule().kind == kind => (Some(id), 0),
            Knowledge::Suspected(its, bits) if its == kind => (None, bits),
            _ => (None, 0),
        };
        let places = successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1))).take_while(|&bits| bits != 0);
        let suspects = places.filter_map(move |bits| RuleId::guessable_for(kind).nth(bits.trailing_zeros() as usize));
        known.into_iter().chain(suspects)
    }

    /// After a piece of this kind has shown something of the rule, which the rules that fit would have shown too.
    pub fn narrowed(self, kind: Kind, fits: impl Fn(&Rule) -> bool) -> Knowledge {
        let fitting = || {
            let places = RuleId::guessable_for(kind).enumerate().filter(|(_, id)| fits(id.rule()));
            places.map(|(place, _)| 1 << place).sum::<u16>()
        };
        match self {
            Knowledge::Unseen => Knowledge::Suspected(kind, fitting()),
            Knowledge::Suspected(its, bits) if its == kind => Knowledge::Suspected(kind, bits & fitting()),
            _ => self,
        }
    }
}

impl Packed for Knowledge {
    #[inline(always)]
    fn pack(self) -> u32 {
        match self {
            Knowledge::Unwritten => 0,
            Knowledge::Known(id) => 1 << 24 | Some(id).pack(),
            Knowledge::Unseen => 2 << 24,
            Knowledge::Suspected(kind, bits) => 3 << 24 | u32::from(kind.0) << 16 | u32::from(bits),
        }
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        match bits >> 24 {
            0 | 1 => Option::unpack(bits & 0xffff).map_or(Knowledge::Unwritten, Knowledge::Known),
            2 => Knowledge::Unseen,
            _ => Knowledge::Suspected(Kind((bits >> 16) as u8), bits as u16),
        }
    }
}
