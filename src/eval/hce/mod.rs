//! The hand-crafted features of a position on a board.

/// Runs a body for each kind but the pawn and the king. The chessmen's is unrolled, so that each knows its moves.
macro_rules! each_officer {
    ($position:expr, |$kind:ident| $body:expr) => {
        if I::CHESSMEN {
            each_officer!($kind, $body, 1 2 3 4);
        } else {
            for $kind in $position.variant.traits.officers.iter() {
                $body;
            }
        }
    };
    ($kind:ident, $body:expr, $($number:literal)*) => {$({
        let $kind = crate::board::Kind($number);
        $body;
    })*};
}

mod activity;
mod counts;
mod features;
mod king_safety;
mod motifs;
mod pawns;
mod survey;
