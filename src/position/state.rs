//! The cells in which mechanics keep their state, so that a position need not know which a game has.

use std::marker::PhantomData;

use super::{Instance, Position};
use crate::board::hash::state_key;
use crate::board::{Kinds, Square};
use crate::game::Action;

pub const MOST_CELLS: usize = 12;

/// A value that fits a cell. A cell starts as zero, which is false, none or nothing.
pub trait Packed: Copy {
    fn pack(self) -> u32;
    fn unpack(bits: u32) -> Self;
}

/// The place of one value in every position of a game.
#[derive(Clone, Copy, Debug)]
pub struct Cell<T>(usize, PhantomData<T>);

impl<T: Packed> Cell<T> {
    pub fn at(index: usize) -> Cell<T> {
        Cell(index, PhantomData)
    }
}

impl<I: Instance> Position<I> {
    #[inline(always)]
    pub fn get<T: Packed>(&self, cell: Cell<T>) -> T {
        T::unpack(self.cells.as_ref()[cell.0])
    }

    #[inline(always)]
    pub fn set<T: Packed>(&mut self, cell: Cell<T>, value: T) {
        self.cells.as_mut()[cell.0] = value.pack();
    }

    /// Hashes how far the turn has come, and the cells that must recur for a repetition.
    #[inline]
    pub(super) fn own_state_key(&self) -> u64 {
        let cycle = (self.move_number % self.variant.move_number_period) as u8;
        let progress = u32::from_le_bytes([self.step, self.moves_made, self.moves_this_turn(), cycle]);
        state_key((progress, self.skipped, &self.cells.as_ref()[..self.variant.repeating_cells]))
    }
}

macro_rules! packed {
    ($($type:ty: |$value:ident| $pack:expr, |$bits:ident| $unpack:expr;)*) => {$(
        impl Packed for $type {
            #[inline(always)]
            fn pack(self) -> u32 {
                let $value = self;
                $pack
            }

            #[inline(always)]
            fn unpack($bits: u32) -> Self {
                $unpack
            }
        }
    )*};
}

packed! {
    u32: |value| value, |bits| bits;
    bool: |value| value.into(), |bits| bits != 0;
    [u8; 4]: |value| u32::from_le_bytes(value), |bits| bits.to_le_bytes();
    Kinds: |value| value.0, |bits| Kinds(bits);
    [u16; 2]: |value| u32::from(value[0]) | u32::from(value[1]) << 16, |bits| [bits as u16, (bits >> 16) as u16];
    Option<u16>: |value| value.map_or(0, |value| u32::from(value) + 1), |bits| bits.checked_sub(1).map(|bits| bits as u16);
    Option<Square>: |value| value.map_or(0, |value| u32::from(value.0) + 1), |bits| bits.checked_sub(1).map(|bits| Square(bits as u8));
    Option<Action>: |value| value.map_or(0, |value| value.0), |bits| (bits != 0).then_some(Action(bits));
}
