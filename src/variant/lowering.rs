//! Lowers an outline into a variant's tables: before its mechanics are installed, and after.

use super::Variant;
use super::builder::{Aspect, Builder};
use super::fault::Fault;
use super::guesses::{dead_material, guess_traits};
use super::read_rules::Outline;
use super::rules::{DeadMaterial, Hands, Royalty, Rules, Value, Values};
use super::spec::Line;
use super::tables::{self, Turning};
use super::{Entry, Needs, Takes};
use crate::board::{Colour, Kind, Kinds, SquareSet};
use crate::game::{Commas, SearchParams, Stakes};
use crate::mechanics::Secrets;
use crate::position::Instance;

impl<'a, I: Instance> Builder<'a, I> {
    pub(super) fn new(outline: Outline<'a>) -> Result<Builder<'a, I>, Fault> {
        let kings = outline.kings();
        let traits = guess_traits(&outline);
        let dead_material = dead_material(&outline);
        let Outline { reader, roles, rules, start, script, turn, legend, .. } = outline;
        let tables = tables::piece_tables(&reader, &rules)?;
        let sources = tables::sources_by_square(&tables);
        let ring_sources = tables::ring_sources_by_square(&tables, roles.king);
        let value = |key| reader.result(key).unwrap_or(Value::Draw);
        let variant = Variant {
            roles,
            rules,
            pieces: reader.pieces.clone(),
            attack_tables: tables::AttackTables::new(&tables, &roles.grid),
            tables,
            sources,
            ring_sources,
            castling_homes: reader.castling_homes(&start, kings, &rules.castling)?,
            castling_ranks: Colour::BOTH.map(|colour| roles.grid.rank_set(colour, rules.castling.rank)),
            hands: Hands::default(),
            turning: Turning::default(),
            pawns_arise: false,
            has_walls: start.has_walls,
            marks_promoted: false,
            turn,
            values: Values {
                checkmate: value("checkmateValue"),
                stalemate: value("stalemateValue"),
                repetition: value("nFoldValue"),
                is_repetition_absolute: reader.flag("nFoldValueAbsolute"),
                occurrences: Some(reader.number("nFoldRule") as usize)
                    .filter(|&times| times > 0)
                    .map(|times| times.max(2)),
            },
            dead_material,
            is_bare_king_harmless: value("checkmateValue") == Value::Loss,
            king_loss: (rules.royalty == Royalty::Capture).then_some("king-capture"),
            racers: Kinds::NONE,
            steps: Vec::new(),
            reaches: Vec::new(),
            extra_moves: Vec::new(),
            drop_rules: Vec::new(),
            filters: Vec::new(),
            effects: Vec::new(),
            trackers: Vec::new(),
            endings: Vec::new(),
            judges: Vec::new(),
            texts: Vec::new(),
            pseudo_royals: None,
            inventory: None,
            commas: Commas::Part,
            secrets: Secrets::None,
            repeating_cells: 0,
            move_number_period: 1,
            captures_aside: false,
            filters_compare_moves: false,
            may_pass_in_check: false,
            judges_cycles: false,
            moves_as_in_chess: [false; 2],
            compounds: None,
            has_plain_moves: false,
            has_plain_attacks: false,
            has_plain_checks: false,
            needs_trials: false,
            has_plain_stakes: false,
            has_own_state: false,
            pawn_leaps_two: false,
            has_long_en_passant: false,
            params: SearchParams::CHESS,
            traits,
            see_values: [0; Kind::LIMIT],
            legend,
        };
        let cause = reader.line_or_default("turn");
        let (steps, claims, exclusions) = Default::default();
        Ok(Builder { reader, start, variant, script, steps, cause, claims, exclusions, passing_cells: 0 })
    }

    pub(super) fn claim_aspects_of_rules(&mut self) {
        let rules = self.variant.rules;
        let mut claim = |aspect, keys: &[&str]| {
            let changed = keys.iter().find_map(|key| self.reader.changed(key).cloned());
            self.claims.push((aspect, changed.unwrap_or_else(|| self.reader.line_or_default(keys[0]))));
        };
        match rules.royalty {
            Royalty::Check => claim(Aspect::Check, &["king"]),
            Royalty::Capture => claim(Aspect::NoCheck, &["royalty", "wallingRule"]),
            Royalty::None if self.reader.changed("royalty").is_some() => claim(Aspect::NoCheck, &["royalty"]),
            Royalty::None => claim(Aspect::NoCheck, &["king"]),
        }
        if self.start.has_walls {
            claim(Aspect::Walls, &["startFen"]);
        }
        if rules.has_king != [true; 2] {
            claim(Aspect::KinglessSide, &["startFen"]);
        }
        if !I::CHESSMEN {
            let changes = self.reader.differences(&Entry::chess().spec);
            let is_fairy = |line: &&Line| line.key.takes == Takes::Piece || line.key.needs == Needs::General;
            let other = changes.iter().find(is_fairy).map_or("pawn", |line| line.key.name);
            let keys = [
                "maxFile",
                "maxRank",
                "armies",
                "movementZones",
                "reflectingTypes",
                "cells",
                "startFen",
                "carrierType",
            ];
            let named = keys.into_iter().find(|key| self.reader.changed(key).is_some());
            claim(Aspect::FairyPieces, &[named.unwrap_or(other)]);
        }
        if (rules.captures, rules.promotion.zone, rules.promotion.forced_zone, rules.promotion.promoters)
            != (
                Rules::FIDE.captures,
                Rules::FIDE.promotion.zone,
                Rules::FIDE.promotion.forced_zone,
                Rules::FIDE.promotion.promoters,
            )
        {
            claim(
                Aspect::FairyRules,
                &[
                    "harmlessTypes",
                    "immuneTypes",
                    "mutuallyImmuneTypes",
                    "promotionRegionWhite",
                    "promotionRegionBlack",
                    "mandatoryPawnPromotion",
                    "pawnTypes",
                ],
            );
        }
        let stands_in_other_zone = |colour: Colour| {
            self.start.squares(colour, rules.promotion.all_promoters()).intersects(rules.promotion.zone[!colour])
        };
        let turns_back = rules.promotion.all_promoters().iter().any(|kind| {
            let mut routes = self.reader.pieces[kind.index()].recipe.all_routes();
            routes.any(|route| route.leg.leap.1 < 0 || route.bend.is_some_and(|bend| bend.1 < 0))
        });
        if Colour::BOTH.into_iter().any(stands_in_other_zone) || turns_back && rules.promotion.forced_zone[0].any() {
            claim(Aspect::PawnsOnFirstRank, &["startFen", "movementZones", "pawnTypes"]);
        }
    }

    /// Puts the steps in the script's order, with the plain move among them.
    pub(super) fn order_steps(&mut self) -> Result<(), Fault> {
        if !self.script.contains(&"move") && self.script.len() > 1 {
            return Err(self.line_or_default("turn").fault(self.value("turn"), "these steps need a move among them"));
        }
        let mut steps: Vec<_> = self.steps.iter().map(|&(place, step)| (place, Some(step))).collect();
        steps.extend(self.script.iter().position(|&word| word == "move").map(|place| (place, None)));
        let at = |place| steps.iter().filter(move |(own, _)| *own == place).map(|&(_, step)| step);
        self.variant.steps = (0..self.script.len()).flat_map(at).collect();
        let last = self.variant.steps.len().saturating_sub(1);
        self.variant.turn.move_step = self.variant.steps.iter().position(Option::is_none).unwrap_or(last) as u8;
        Ok(())
    }

    pub(super) fn derive_shortcuts(&mut self) {
        let variant = &mut self.variant;
        let Variant { rules, roles, turn, .. } = *variant;
        if turn.moves > 1 {
            // A piece can capture and run away in one turn, so trading blows on one square says nothing.
            variant.params.forgo_exchanges_and_null_move(4);
            variant.params.hasten(12);
        }
        let pawn_drops =
            |colour| roles.pawn.map_or(I::Set::EMPTY, |pawn| variant.tables[pawn.of(colour).index()].drop_zone);
        let drops_on_last_rank = |colour: Colour| pawn_drops(colour).intersects(roles.grid.last_rank(colour));
        variant.moves_as_in_chess = Colour::BOTH
            .map(|colour| rules.moves_as_in_chess(colour) && variant.racers.is_empty() && !drops_on_last_rank(colour));
        variant.is_bare_king_harmless &= variant.dead_material != DeadMaterial::Never;
        variant.has_plain_moves = variant.extra_moves.is_empty() && variant.filters.is_empty();
        variant.has_plain_attacks = variant.reaches.is_empty() && rules.captures.harmless.is_empty();
        variant.has_plain_checks = variant.has_plain_attacks && variant.effects.is_empty();
        variant.needs_trials |= variant.captures_aside
            || !variant.effects.is_empty()
            || variant.tables.iter().any(|table| table.movement.shuns_own_kind);
        variant.has_long_en_passant |=
            rules.en_passant_takers != [Kinds::NONE; 2] || variant.tables.iter().any(|table| table.initial.is_some());
        variant.tables.iter_mut().for_each(|table| table.find_special_squares(&roles.grid));
        variant.compounds = variant.find_compounds();
        variant.has_plain_stakes = variant.extra_moves.iter().all(|moves| moves.has_plain_stakes())
            && !variant.judges.iter().any(|judge| judge.changes_stakes());
        variant.has_own_state =
            variant.repeating_cells > 0 || variant.move_number_period > 1 || variant.steps.len() > 1 || turn.moves > 1;
        variant.pawn_leaps_two |= roles.pawn.is_some_and(|pawn| {
            let mut routes = variant.pieces[pawn.index()].recipe.all_routes();
            routes.any(|route| route.bend.is_some() || route.leg.leap.1 > 1 || route.leg.range > 1)
        });
        let is_royal = rules.royalty != Royalty::None;
        variant.traits.check_promise *= i32::from(is_royal) * variant.traits.king_danger / 2;
        variant.see_values = variant.traits.worth;
        if let Some(king) = roles.king.filter(|_| is_royal) {
            variant.see_values[king.index()] = Stakes::GAME;
        }
        let mut routes = variant.pieces.iter().flat_map(|piece| piece.recipe.all_routes()).peekable();
        if routes.peek().is_some() && routes.all(|route| !route.steps) {
            // Where every move is a capture, none is news.
            variant.params.forgo_exchanges_and_null_move(0);
            variant.params.hasten(8);
            variant.see_values = [0; Kind::LIMIT];
        }
    }
}
