//! Each side has a flat piece that steps like a king and can carry the piece on top of it.
//!
//! A carrier is on the board as a piece only while it is alone on its square.

use anyhow::{Result, ensure};

use super::{Effect, ExtraMoves, Judge, Reach, Terms, Text};
use crate::board::{Colour, KING, Kind, Kinds, Piece, Square, SquareSet};
use crate::game::{Action, Feature, Form, Scene, Sink, Stakes, Visitor, Wanted};
use crate::position::{Attempt, Cell, Instance, MoveList, Position, Words};
use crate::variant::{Aspect, Builder, DeadMaterial, Fault, Key, Takes};

pub const KEYS: &[Key] = &[Key::new(
    "carrierType",
    Takes::Kinds,
    "-",
    "The {} is flat, and starts beneath its king. It steps alone (t:), or moves with the piece on top of it (both:) by that piece's move or its own.",
)];

struct Carrier {
    kind: Kind,
    tag: usize,
    /// Where each side's is, alone or not.
    squares: [Cell<Option<Square>>; 2],
}

pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
    if !game.uses("carrierType") {
        return Ok(());
    }
    let kinds = game.kinds("carrierType")?;
    let Some(kind) = kinds.iter().next() else { return Ok(()) };
    let piece = &game.pieces[kind.index()];
    if kinds.iter().count() > 1 || !piece.moves_as(KING) || game.variant.roles.king == Some(kind) {
        let reason = "the carrier is one kind of piece that steps like a king everywhere, and is not the king";
        let culprit = ["movementZones", "cells"].into_iter().find(|key| game.changed(key).is_some());
        return Err(
            culprit.map_or_else(|| game.contradiction_with(piece, reason), |key| game.contradiction(key, reason))
        );
    }
    let rules = &game.variant.rules;
    let promotes_to_it = rules.promotion.choices.iter().any(|choices| choices.as_slice().contains(&kind));
    if promotes_to_it
        || rules.promotion.all_promoters().and(rules.castling.rooks).contains(kind)
        || game.variant.roles.pawn == Some(kind)
    {
        return Err(game.contradiction("promotionPieceTypes", "a carrier takes no part in promotion or castling"));
    }
    if let Some(key) =
        ["selfCapture", "harmlessTypes", "immuneTypes"].into_iter().find(|key| game.changed(key).is_some())
    {
        return Err(game.contradiction(key, "a carrier and its load capture, and are captured, as one"));
    }
    let carrier = Carrier { kind, tag: game.next_tag(), squares: [game.cell(), game.cell()] };
    let carrier = game.keep(carrier);
    game.add_moves(carrier);
    game.add_reach(carrier);
    game.add_effect(carrier);
    game.claim(Aspect::PawnsOnFirstRank);
    game.exclude(
        &[Aspect::Hands, Aspect::ExtraMoves, Aspect::Reach, Aspect::Effect],
        "that rule knows of one piece on a square",
    );
    game.exclude(&[Aspect::Walls], "a carrier knows of no closed squares");
    game.exclude(&[Aspect::Fog], "a view shows one piece on a square");
    game.variant.texts.push(carrier);
    game.variant.judges.push(carrier);
    game.variant.legend.push(format!("A piece marked _ stands on its {}", game.pieces[kind.index()].title()));
    game.limit_dead_material(DeadMaterial::Never);
    Ok(())
}

impl Carrier {
    #[inline]
    fn square_of<I: Instance>(&self, position: &Position<I>, colour: Colour) -> I::Set {
        position.get(self.squares[colour]).map_or(SquareSet::EMPTY, SquareSet::of)
    }

    /// The squares on which a carrier lies beneath a piece.
    fn covered<I: Instance>(&self, position: &Position<I>) -> I::Set {
        (self.square_of(position, Colour::White) | self.square_of(position, Colour::Black))
            & !position.board.all(self.kind)
    }

    /// The kings of the sides that show no lone carrier.
    fn covered_by_default<I: Instance>(&self, position: &Position<I>) -> I::Set {
        let hidden = Colour::BOTH.into_iter().filter(|&colour| position.board.pieces(colour, self.kind).is_empty());
        hidden.filter_map(|colour| position.king(colour)).collect()
    }
}

impl<I: Instance> Reach<I> for Carrier {
    fn moved_kinds(&self, position: &Position<I>) -> Kinds {
        if position.board.all(self.kind).is_empty() { Kinds::NONE } else { position.roles().kinds().collect() }
    }

    /// A piece may end on its own lone carrier, whose own steps are extra moves.
    fn targets(&self, position: &Position<I>, piece: Piece, from: Square, targets: I::Set) -> I::Set {
        let alone = position.board.pieces(piece.colour, self.kind);
        match piece.kind == self.kind {
            true => SquareSet::EMPTY,
            false if alone.is_empty() => targets,
            false => {
                targets
                    | alone & position.variant.movement(piece.kind).steps(piece.colour, from, position.board.occupied())
            }
        }
    }

    fn attackers(&self, position: &Position<I>, target: Square, by: Colour, _: I::Set, attackers: I::Set) -> I::Set {
        attackers | self.square_of(position, by) & position.neighbours(target)
    }
}

impl<I: Instance> ExtraMoves<I> for Carrier {
    /// The moves of the carrier, and double steps onto it.
    fn add(&self, position: &Position<I>, wanted: Wanted, list: &mut MoveList) {
        let us = position.side;
        let Some(from) = position.get(self.squares[us]) else { return };
        let suspects = position.suspects();
        let allowed =
            !position.uncapturable() & if wanted == Wanted::All { SquareSet::FULL } else { position.board.side(!us) };
        let safe = &mut Visitor(|action: Action| {
            if !suspects.contains(action.from()) || position.is_safe(action) {
                list.one(action);
            }
        });
        safe.spread(Action::of(Form::Special).tagged(self.tag).starting(from), position.neighbours(from) & allowed);
        let upper = position.board.occupant(from);
        let here = I::Set::of(from);
        let double_step = 2 * us.sign() * I::Set::STRIDE;
        let allowed_steps = allowed & !position.forced_promotion_zone(us);
        if upper.kind == self.kind {
            let arrivals = position.double_step_ends(us, position.pawns(us)) & here & allowed_steps;
            return safe.parallel(Action::of(Form::DoubleStep), arrivals, double_step);
        }
        let carried = &mut Visitor(|action: Action| safe.one(action.tagged(self.tag)));
        let targets =
            position.targets(upper, from, position.prey(upper)) | position.neighbours(from) & !position.board.side(us);
        position.hand_out(upper, from, targets & allowed, wanted, carried);
        let arrivals =
            position.double_step_ends(us, position.pawns(us) & here) & position.vacant() & allowed_steps & !targets;
        carried.parallel(Action::of(Form::DoubleStep), arrivals, double_step);
    }

    fn make(&self, position: &mut Position<I>, action: Action) {
        if action.form() == Form::Special {
            position.count_move();
            if position.board.side(!position.side).contains(action.to()) {
                position.capture(action.to());
            }
        } else {
            position.make_board_move(action);
        }
        position.set(self.squares[position.side], Some(action.to()));
    }

    fn spell(&self, position: &Position<I>, action: Action) -> String {
        format!("{}:{}", if action.form() == Form::Special { "t" } else { "both" }, position.spell_board_move(action))
    }

    fn stakes(&self, position: &Position<I>, action: Action) -> Stakes {
        let load = position.board_move_stakes(action);
        let gain = if action.form() == Form::Special { position.capture_value(action.to()) } else { load.gain };
        Stakes { gain, risk: load.risk + position.see_value(self.kind) }
    }
}

impl<I: Instance> Effect<I> for Carrier {
    fn before(&self, position: &mut Position<I>) {
        if let Some(alone) = position.ours(self.kind).first() {
            position.board.take(alone);
        }
    }

    fn after(&self, _: &Position<I>, position: &mut Position<I>, _: Action) {
        let us = position.side;
        if !self.square_of(position, !us).intersects(position.board.side(!us)) {
            position.set(self.squares[!us], None);
        }
        if let Some(alone) = (self.square_of(position, us) & position.vacant()).first() {
            position.board.put(self.kind.of(us), alone);
        }
    }
}

impl<I: Instance> Text<I> for Carrier {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let alone = position.board.all(self.kind);
        let under = words.take_squares(
            "under",
            "squares that hold a piece",
            position.grid(),
            position.board.occupied() ^ alone,
        )?;
        let squares = alone | under.unwrap_or(self.covered_by_default(position));
        for side in Colour::BOTH {
            let own = squares & position.board.side(side);
            ensure!(own.count() < 2, "{side} has more than one {}", position.variant.piece_type(self.kind).title());
            position.set(self.squares[side], own.first());
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        if self.covered(position) != self.covered_by_default(position) {
            words.add_squares("under", position.grid(), self.covered(position));
        }
    }

    fn show(&self, position: &Position<I>, _: Option<Colour>, scene: &mut Scene) {
        self.covered(position).into_iter().for_each(|square| position.cell_in(scene, square).mark = Some('_'));
    }

    fn objection(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let from = attempt.from?;
        let name = position.variant.piece_type(self.kind).title();
        let prefix = attempt.text.split_once(':').map(|(prefix, _)| prefix);
        Some(match (prefix, position.ours(self.kind).contains(from)) {
            (Some("t" | "both"), _) if position.get(self.squares[position.side]) != Some(from) => {
                format!("{}'s {name} is not on {}", position.side, position.grid().name(from))
            }
            (None | Some("both"), true) => format!("a {name} alone moves by t:, as in t:e1e2"),
            (Some("t"), _) => format!("a {name} steps like a king, and may not leave its king in check"),
            (Some("both"), _) => {
                "the pair moves as the upper piece or by a king's step, and may not leave its king in check".into()
            }
            _ => return None,
        })
    }
}

impl<I: Instance> Judge<I> for Carrier {
    fn terms(&self, position: &Position<I>, terms: &mut Terms) {
        for square in self.covered(position) {
            let colour = position.board.occupant(square).colour;
            terms.push((colour, Feature::Piece(self.kind.of(colour), square), 1));
        }
    }

    fn changes_stakes(&self) -> bool {
        true
    }

    fn stakes(&self, position: &Position<I>, action: Action, stakes: Stakes) -> Stakes {
        if stakes.gain <= 0 {
            return Stakes { gain: 0, ..stakes };
        }
        let takes_both = (self.covered(position) & position.board.side(!position.side)).contains(action.to());
        Stakes { gain: stakes.gain + position.see_value(self.kind) * i32::from(takes_both), ..stakes }
    }
}
