//! Rules that add movement to a kind in mid-game: declared by a player, written in secret, or drawn as a card.

mod declared;
mod drawn;
mod rule;
mod scout;
mod secret;
mod words;

pub use secret::SecretRules;
pub use words::describe_rule;

use crate::board::{Piece, Square, SquareSet};
use crate::game::{Action, Visitor};
use crate::position::{Instance, Position};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key};

const RULE_WORDS: [&str; 2] = ["white-rule", "black-rule"];
/// A cheat can nearly always win a piece, so it is kept until it wins more than a rook.
const CHEAT_WORTH: i32 = 650;

pub const KEYS: &[Key] = &[
    Key::step(
        "cheat",
        "The mover makes a move. Once a game it may first declare a rule that adds moves to one kind, for both sides and for good, and must then make a move that only this rule allows and that gives no mate.",
    ),
    Key::step(
        "secret",
        "The mover makes a move. Once a game it may first write a secret rule that adds moves to one of its kinds, and must use it at once. Its opponent may try such a move too, and misses the turn if the rule does not allow it. Check and mate go by the ordinary moves.",
    ),
    Key::step(
        "draw",
        "Chance turns over one of the 58 rules that a cheat can declare, which the mover may use for this move. Check and mate go by the ordinary moves.",
    ),
];

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !KEYS.iter().any(|step| game.uses_step(step.name)) {
        return Ok(());
    }
    game.exclude(
        &[Aspect::FairyPieces, Aspect::FairyRules],
        "the rules that can be made up speak of the board and men of chess",
    );
    game.exclude(&[Aspect::Reach, Aspect::Effect], "they change how pieces move or capture in different ways");
    game.exclude(&[Aspect::Fog], "where a new move leads is not seen");
    game.limit_dead_material(DeadMaterial::Never);
    if !I::CHESSMEN {
        // It has just been excluded, and the rest need not be compiled for other boards.
        return Ok(());
    }
    if game.uses_step("cheat") {
        declared::install(game)
    } else if game.uses_step("secret") {
        secret::install(game)
    } else {
        drawn::install(game)
    }
}

/// The squares that a piece reaches by a double step, en passant or castling. An added move to one is that usual move.
fn special_targets<I: Instance>(position: &Position<I>, piece: Piece, from: Square) -> I::Set {
    let here = I::Set::of(from);
    let mut squares = position.double_step_ends(piece.colour, position.pawns(piece.colour) & here) & position.vacant();
    if position.is_pawn(piece.kind) {
        position.en_passant_captures(here, &mut Visitor(|action: Action| squares |= SquareSet::of(action.to())));
    } else if position.is_king(piece.kind) && position.castling.any() {
        position
            .castlings(&mut Visitor(|action: Action| squares |= SquareSet::of(position.castled(from, action.to()).0)));
    }
    squares
}

/// A piece's targets, with those that rules add.
#[inline]
fn with_added<'a, I: Instance>(
    position: &Position<I>,
    rules: impl Iterator<Item = &'a rule::Rule>,
    (piece, from): (Piece, Square),
    usual: I::Set,
) -> I::Set {
    let own = rules.filter(|rule| rule.kind == piece.kind);
    let added = own.fold(I::Set::EMPTY, |added, rule| added | rule.targets(position, piece.colour, from));
    if added.is_empty() { usual } else { usual | added & !special_targets(position, piece, from) }
}
