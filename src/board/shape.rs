//! Storage that fits a board, so that a small game copies few bytes.

use std::fmt::Debug;
use std::hash::Hash;

use super::{Kind, Square, SquareSet};

pub trait Shape: Copy + Debug + Eq + Send + Sync + 'static {
    type Set: SquareSet;
    type ByKind<T: Plain>: Plain + AsRef<[T]> + AsMut<[T]>;
    type Mailbox: Plain + AsRef<[[Kind; 64]]> + AsMut<[[Kind; 64]]>;

    const EMPTY_MAILBOX: Self::Mailbox;

    fn by_kind<T: Plain>(value: T) -> Self::ByKind<T>;

    #[inline(always)]
    fn read(mailbox: &Self::Mailbox, square: Square) -> Kind {
        mailbox.as_ref()[square.index() / 64 % (Self::Set::CAPACITY / 64)][square.index() % 64]
    }

    #[inline(always)]
    fn write(mailbox: &mut Self::Mailbox, square: Square, kind: Kind) {
        mailbox.as_mut()[square.index() / 64 % (Self::Set::CAPACITY / 64)][square.index() % 64] = kind;
    }
}

/// Plain data that a position can hold.
pub trait Plain: Copy + Debug + Eq + Hash + Send + Sync + 'static {}

impl<T: Copy + Debug + Eq + Hash + Send + Sync + 'static> Plain for T {}
