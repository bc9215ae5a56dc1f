//! The moves that rules would add to the ordinary ones. Only ordinary moves can endanger a king.

use anyhow::{Context, Result, ensure};

use super::super::rule::Rule;
use super::super::special_targets;
use super::knowledge::Knowledge;
use crate::board::{Kind, PAWN, Square, SquareSet};
use crate::game::{Action, Form, Sink, Visitor, Wanted};
use crate::position::{Instance, Position, Scope};

pub struct Novelties<'a, I: Instance> {
    position: &'a Position<I>,
    /// The pieces whose moves might leave the king in check.
    suspects: I::Set,
}

impl<'a, I: Instance> Novelties<'a, I> {
    pub fn of(position: &'a Position<I>) -> Self {
        Novelties { position, suspects: position.suspects() }
    }

    /// Where a piece can go without any rule, check aside.
    #[inline]
    pub fn ordinary(&self, from: Square) -> I::Set {
        let (position, piece) = (self.position, self.position.board.occupant(from));
        position.table_targets(piece, from, position.board.side(!piece.colour)) | special_targets(position, piece, from)
    }

    /// Where each rule that fits the knowledge takes a piece, and where at least one does.
    #[inline]
    pub fn sure_and_possible(&self, knowledge: Knowledge, from: Square) -> (I::Set, I::Set) {
        let rules = knowledge.rules(self.position.board.occupant(from).kind);
        let (sure, possible) = rules
            .map(|rule| rule.targets(self.position, self.position.side, from))
            .fold((I::Set::FULL, I::Set::EMPTY), |(sure, possible), some| (sure & some, possible | some));
        (sure & possible, possible)
    }

    /// The moves of a piece to those of some squares that it has no ordinary move to, if they leave the king safe.
    #[inline]
    pub fn hand_out(&self, from: Square, mut targets: I::Set, wanted: Wanted, sink: &mut impl Sink) {
        let (position, piece) = (self.position, self.position.board.occupant(from));
        if wanted == Wanted::Noisy {
            let promoting = if piece.kind == PAWN { position.promotion_zone(piece.colour) } else { SquareSet::EMPTY };
            targets &= position.board.side(!piece.colour) | promoting;
        }
        if targets.any() {
            targets &= !self.ordinary(from);
            if self.suspects.contains(from) {
                targets = targets.retain(|to| position.is_safe(Action::step(from).ending(to)));
            }
            position.hand_out(piece, from, targets, wanted, sink);
        }
    }

    /// All that the mover's rule may add.
    pub fn under(&self, knowledge: Knowledge, wanted: Wanted, sink: &mut dyn FnMut(Action)) {
        for from in self.position.board.any_of(knowledge.kinds()) & self.position.board.side(self.position.side) {
            self.hand_out(from, self.sure_and_possible(knowledge, from).1, wanted, &mut Visitor(&mut *sink));
        }
        if let Knowledge::Known(id) = knowledge {
            self.early_promotions(id.rule(), sink);
        }
    }

    fn early_promotions(&self, rule: &Rule, sink: &mut dyn FnMut(Action)) {
        let position = self.position;
        let zone = rule.promotion_zone[position.side];
        if zone.is_empty() {
            return;
        }
        let moves = position.board_move_list(Scope::of(Wanted::All).starting(position.ours(PAWN)));
        for action in moves.into_iter().filter(|action| !action.promotes() && zone.contains(action.to())) {
            for &kind in position.promotions(position.side, true) {
                sink(match action.form() {
                    Form::EnPassant => action.promoting_in_passing(kind),
                    _ => Action::promotion(kind).starting(action.from()).ending(action.to()),
                });
            }
        }
    }

    /// Whether a rule adds a move that gives no mate, as its first use must.
    pub fn can_open(&self, rule: &Rule) -> bool {
        let position = self.position;
        let mut is_found = false;
        for from in position.ours(rule.kind) {
            let mut test = Visitor(|action| is_found = is_found || !position.gives_mate(action));
            self.hand_out(from, rule.targets(position, position.side, from), Wanted::All, &mut test);
            if is_found {
                return true;
            }
        }
        self.early_promotions(rule, &mut |action| is_found = is_found || !position.gives_mate(action));
        is_found
    }

    /// The move of this spelling that the knowledge may allow.
    pub fn find(&self, knowledge: Knowledge, wanted: Action) -> Option<Action> {
        let spelling = |action: Action| (action.from(), action.to(), action.promotes().then(|| action.kind()));
        let mut found = None;
        self.under(knowledge, Wanted::All, &mut |action| {
            found = found.or((spelling(action) == spelling(wanted)).then_some(action));
        });
        found
    }

    /// A move that some rule of a person's own might add. None if the text is no move at all.
    pub fn read(&self, text: &str) -> Result<Option<Action>> {
        let (position, us) = (self.position, self.position.side);
        let Some((from, rest)) = position.grid().split_square(text) else { return Ok(None) };
        let Some((to, suffix)) = position.grid().split_square(rest) else { return Ok(None) };
        let name = |square| position.grid().name(square);
        ensure!(position.board.side(us).contains(from), "{us} has no piece on {}", name(from));
        ensure!(!(position.board.side(us) | position.kings()).contains(to), "no rule may capture on {}", name(to));
        let is_pawn = position.board.occupant(from).kind == PAWN;
        let action = if suffix.is_empty() && !(is_pawn && position.promotion_zone(us).contains(to)) {
            Action::step(from)
        } else {
            ensure!(is_pawn, "'{suffix}' does not belong after that move");
            let is_named =
                |kind: &&Kind| suffix.eq_ignore_ascii_case(&position.variant.letter(kind.of(us)).to_string());
            let kind = position.promotions(us, true).iter().find(is_named);
            Action::promotion(*kind.context("a promotion ends in the letter of the new piece")?).starting(from)
        };
        ensure!(position.is_safe(action.ending(to)), "{us}'s king would be in check");
        Ok(Some(action.ending(to)))
    }
}
