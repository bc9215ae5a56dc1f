//! The terms in which a game describes a state and its actions to a policy network.

use crate::board::Kind;

/// So many inputs describe an action.
pub const ACTION_INPUTS: usize = 10;
const FAMILIES: usize = 32;
const DETAILS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PolicyInput(pub u32);

impl PolicyInput {
    pub const NONE: PolicyInput = PolicyInput(0);
    /// No input's number is so great.
    pub const LIMIT: usize = Kind::LIMIT * FAMILIES * DETAILS;

    #[inline(always)]
    pub fn new(family: usize, kind: Kind, detail: usize) -> PolicyInput {
        debug_assert!(family < FAMILIES && detail < DETAILS);
        PolicyInput(((kind.index() * FAMILIES + family) * DETAILS + detail) as u32)
    }
}

/// Flags as a detail. The first is the lowest bit.
#[inline(always)]
pub fn bits<const N: usize>(flags: [bool; N]) -> usize {
    flags.iter().rev().fold(0, |bits, &flag| 2 * bits + usize::from(flag))
}

#[derive(Clone, Default)]
pub struct PolicyInputs {
    pub state: Vec<PolicyInput>,
    pub actions: Vec<[PolicyInput; ACTION_INPUTS]>,
}
