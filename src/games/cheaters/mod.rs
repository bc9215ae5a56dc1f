//! Cheaters Chess: once a game, each side may declare a rule that adds movement to a kind, and must use it at once.

mod rule;
mod scout;

use anyhow::{Context, Result, ensure};

use crate::board::{Colour, KING, Narrow, PAWN, Piece, Square, SquareSet, Standard, lookup};
use crate::game::{Action, Feature, Form, Game, Habits, Phase, Sink, Tally, Visitor, Wanted};
use crate::rules::{Attempt, Position, Rules, Scope, Words};
use rule::{Rule, RuleId};
use scout::Scout;

const RULE_WORDS: [&str; 2] = ["white-rule", "black-rule"];
/// A cheat can nearly always win a piece, so it is kept until it wins more than a rook.
const CHEAT_WORTH: i32 = 650;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cheaters {
    declared: [Option<RuleId>; 2],
    /// Whether the mover has just declared, and has yet to use its rule.
    is_cheating: bool,
}

impl Cheaters {
    fn in_force(&self) -> impl Iterator<Item = &'static Rule> {
        self.declared.into_iter().flatten().map(RuleId::rule)
    }
}

/// The squares that a piece reaches by a double step, en passant or castling. An added move to one is that usual move.
fn special_targets(position: &Position<Cheaters>, piece: Piece, from: Square) -> Narrow {
    let (mut squares, here) = (Narrow::EMPTY, Narrow::of(from));
    let add = &mut |action: Action| {
        squares |= Narrow::of(if piece.kind == KING { position.castled(from, action.to()).0 } else { action.to() })
    };
    match piece.kind {
        PAWN => position.en_passant_captures(Scope::of(Wanted::All).starting(here), &mut Visitor(add)),
        KING => position.general_castlings(Scope::of(Wanted::All), &mut Visitor(add)),
        _ => {}
    }
    squares | position.double_step_ends(piece.colour, position.board.all(PAWN) & here) & position.board.vacant()
}

impl Rules for Cheaters {
    type Shape = Standard;
    const ORTHODOX: bool = false;
    /// With sixteen pawns that move as queens, captures have no end.
    const HABITS: Habits = Habits { quiescence: 4, ..Habits::CHESS };

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Narrow {
        let rules = position.rules.in_force().filter(|rule| rule.kind == piece.kind);
        let added = rules.fold(Narrow::EMPTY, |added, rule| added | rule.targets(&position.board, piece.colour, from));
        let usual = position.usual_targets(piece, from, position.board.side(!piece.colour));
        if added.is_empty() { usual } else { usual | added & !special_targets(position, piece, from) }
    }

    fn attackers(position: &Position<Self>, target: Square, by: Colour, occupied: Narrow) -> Narrow {
        let added = |rule: &Rule| rule.movement.attackers(by, position.board.pieces(by, rule.kind), target, occupied);
        position.rules.in_force().fold(position.chessmen_attackers(target, by, occupied), |all, rule| all | added(rule))
    }

    fn shields(position: &Position<Self>, king: Square, by: Colour) -> Narrow {
        position
            .rules
            .in_force()
            .fold(position.usual_shields(king, by), |all, rule| all | rule.shields(&position.board, king, by))
    }

    /// Only the catalogue's checks are sure to run straight.
    fn answers(position: &Position<Self>) -> Narrow {
        let is_plain = position.rules.declared.into_iter().flatten().all(RuleId::is_catalogued);
        let Some(king) = position.board.king(position.side).filter(|_| is_plain) else { return Narrow::FULL };
        let ways =
            position.checkers(position.side).into_iter().map(|from| lookup::between(king, from) | Narrow::of(from));
        ways.fold(Narrow::FULL, |all, way| all & way) | position.en_passant
    }

    fn early_promotion_zone(&self, colour: Colour) -> Narrow {
        self.in_force().fold(Narrow::EMPTY, |zone, rule| zone | rule.promotion_zone[colour])
    }

    fn phase(&self) -> Phase {
        if self.is_cheating { Phase::Moving } else { Phase::Start }
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        match position.rules.declared[position.side] {
            Some(id) if position.rules.is_cheating => {
                let mut before = *position;
                (before.rules.declared[position.side], before.rules.is_cheating) = (None, false);
                Scout::new(&before).new_moves(id, sink);
            }
            declared => {
                position.moves(Scope::of(wanted), sink);
                if declared.is_none() && wanted == Wanted::All && position.has_move(Scope::of(wanted)) {
                    let scout = Scout::new(position);
                    RuleId::catalogue().filter(|&id| scout.has_new_move(id)).for_each(|id| sink.one(id.action()));
                }
            }
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        position.rules.is_cheating = action.form() == Form::Choice;
        if position.rules.is_cheating {
            position.rules.declared[position.side] = Some(RuleId::of(action));
        } else {
            Self::make(position, action);
            position.end_turn();
        }
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        for side in Colour::BOTH {
            let read = |text: String| RuleId::read(&text).with_context(|| format!("the rule '{text}' is refused"));
            position.rules.declared[side] = words.take_text(RULE_WORDS[side]).map(read).transpose()?;
        }
        position.rules.is_cheating = words.take_flag("due", "cheat")?;
        ensure!(
            !position.rules.is_cheating || position.rules.declared[position.side].is_some(),
            "'due=cheat' needs the mover's rule"
        );
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        for (word, id) in RULE_WORDS.into_iter().zip(position.rules.declared) {
            id.into_iter().for_each(|id| words.add(word, &id.rule().text));
        }
        words.add_flag("due", "cheat", position.rules.is_cheating);
    }

    fn spell(position: &Position<Self>, action: Action) -> String {
        if action.form() == Form::Choice {
            format!("rule:{}", RuleId::of(action).rule().text)
        } else {
            position.usual_spelling(action)
        }
    }

    /// A person's own rule.
    fn read_unlisted(position: &Position<Self>, text: &str) -> Result<Option<Action>> {
        let Some(text) = text.strip_prefix("rule:") else { return Ok(None) };
        ensure!(
            position.rules.declared[position.side].is_none(),
            "{} has cheated already, and may not alter a rule",
            position.side
        );
        ensure!(position.count_actions() > 0, "a side with no ordinary move may not declare a rule");
        let id = RuleId::read(text)?;
        let is_usable = Scout::new(position).has_new_move(id);
        ensure!(
            is_usable,
            "the rule must allow a new move that leaves the king safe, captures no king and gives no mate"
        );
        Ok(Some(id.action()))
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        let rule = &position.rules.declared[position.side].filter(|_| position.rules.is_cheating)?.rule().text;
        attempt.board_move.map(|_| format!("the move must be one that only {rule} allows, and may not give mate"))
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let note = |side: Colour| match position.rules.declared[side] {
            None => format!("{side} may still cheat"),
            Some(id) if position.rules.is_cheating && side == position.side => {
                format!("{side}'s rule, to be used now: {}", id.rule().text)
            }
            Some(id) => format!("{side}'s rule: {}", id.rule().text),
        };
        Colour::BOTH.map(note).into()
    }

    /// A rule promises its best capture, and what it does for one side's pieces more than for the other's.
    fn promise(position: &Position<Self>, action: Action) -> i32 {
        if action.form() != Form::Choice {
            return position.usual_promise(action);
        }
        let (rule, board, us) = (RuleId::of(action).rule(), &position.board, position.side);
        let reached =
            position.ours(rule.kind).into_iter().fold(Narrow::EMPTY, |all, from| all | rule.targets(board, us, from));
        let booty = (reached & board.side(!us)).into_iter().map(|to| position.booty(to)).max();
        booty.unwrap_or(0) + rule.advantage(board, us) - CHEAT_WORTH
    }

    fn features(position: &Position<Self>, tally: &mut impl Tally) {
        position.usual_features(tally);
        for side in Colour::BOTH {
            let value =
                position.rules.declared[side].map_or(CHEAT_WORTH, |id| id.rule().advantage(&position.board, side));
            tally.add(side, Feature::Goal(0), value);
        }
    }
}
