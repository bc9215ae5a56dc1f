//! Secret rules in words: inputs that are not listed, FENs, pictures and refusals.

use anyhow::{Context, Result, ensure};

use super::super::RULE_WORDS;
use super::super::rule::RuleId;
use super::{Knowledge, NO, Novelties, SecretRules, UNSEEN_RULE, YES};
use crate::board::Colour;
use crate::game::{Action, Form, Game, Scene};
use crate::mechanics::{Step, Text};
use crate::position::{Attempt, Instance, Position, Words};
use crate::variant::CHESSMEN;

impl SecretRules {
    /// A person's own rules and guesses, and whatever a rule that is not shown turns out to allow.
    pub(super) fn read_input<I: Instance>(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        let [own, other] = self.knowledge(position);
        if self.tried(position).is_some() {
            let verdict = [NO, YES].into_iter().find(|&verdict| Step::spell(self, position, verdict) == text);
            return Ok(verdict.filter(|_| !matches!(other, Knowledge::Known(_))));
        }
        let is_first_use = self.awaits_first_use(position);
        match text.split_once(':') {
            _ if !position.has_legal_move() => Ok(None),
            Some(("rule", rule)) => self.read_rule(position, rule).map(Some),
            Some(("try", guess)) if !is_first_use => self.read_try(position, guess),
            None if matches!(own, Knowledge::Unseen | Knowledge::Suspected(..)) => {
                let is_ordinary = position.legal_move_list().iter().any(|&legal| position.spell_move(legal) == text);
                let action = Novelties::of(position).read(text)?.filter(|_| !is_ordinary);
                let may_open = |&action: &Action| !is_first_use || !position.gives_mate(action);
                Ok(action.filter(|&action| own.kinds().contains(position.mover(action).kind)).filter(may_open))
            }
            _ => Ok(None),
        }
    }

    fn read_rule<I: Instance>(&self, position: &Position<I>, text: &str) -> Result<Action> {
        let is_free = self.knowledge(position)[0] == Knowledge::Unwritten;
        ensure!(is_free, "{} has written a rule already, and may not alter it", position.side);
        if text == "?" {
            return Ok(UNSEEN_RULE);
        }
        let id = RuleId::read(text)?;
        let limits = "the rule must allow a new move that leaves the king safe, captures no king and gives no mate";
        ensure!(Novelties::of(position).can_open(id.rule()), limits);
        Ok(id.action())
    }

    fn read_try<I: Instance>(&self, position: &Position<I>, text: &str) -> Result<Option<Action>> {
        let (us, [own, other]) = (position.side, self.knowledge(position));
        ensure!(other != Knowledge::Unwritten, "{} has written no rule to guess at", !us);
        ensure!(!position.is_checked(us), "a side in check may not guess");
        let novelties = Novelties::of(position);
        let Some(action) = novelties.read(text)? else { return Ok(None) };
        let is_ordinary = position.legal_move_list().iter().any(|&legal| position.spell_move(legal) == text);
        let is_own = matches!(own, Knowledge::Known(_)) && novelties.find(own, action).is_some();
        ensure!(!is_ordinary && !is_own, "that move is open to {us} without a guess");
        Ok(Some(action.tagged(self.tag)))
    }

    pub(super) fn explain<I: Instance>(&self, position: &Position<I>, attempt: &Attempt) -> Option<String> {
        let is_verdict = attempt.text.starts_with("verdict:");
        Some(match self.tried(position) {
            Some(_) if is_verdict => "the rule gives another verdict".into(),
            Some(_) => "the try must first get its verdict: verdict:yes or verdict:no".into(),
            None if is_verdict => "nothing has been tried".into(),
            None if self.awaits_first_use(position) => {
                "the move must be one that only the new rule allows, and may not give mate".into()
            }
            None if position
                .action_list()
                .iter()
                .any(|&action| position.spell_move(action) == format!("try:{}", attempt.text)) =>
            {
                format!("that move can only be a guess, as in try:{}", attempt.text)
            }
            None => return None,
        })
    }
}

impl<I: Instance> Text<I> for SecretRules {
    fn read_words(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        for side in Colour::BOTH {
            let read = |text: String| RuleId::read(&text).with_context(|| format!("the rule '{text}' is refused"));
            let id = words.take_text(RULE_WORDS[side]).map(read).transpose()?;
            position.set(self.rules[side], id.map_or(Knowledge::Unwritten, Knowledge::Known));
        }
        if words.take_flag("due", "cheat")? {
            ensure!(self.knowledge(position)[0] != Knowledge::Unwritten, "'due=cheat' needs the mover's rule");
            position.set(self.pending, Some(UNSEEN_RULE));
        }
        Ok(())
    }

    fn finish_reading(&self, position: &mut Position<I>, words: &mut Words) -> Result<()> {
        let is_first_use = self.awaits_first_use(position);
        ensure!(!is_first_use || position.count_actions() > 0, "'due=cheat' needs a move that only the rule allows");
        if let Some(text) = words.take_text("try") {
            let tried = self.read_input(position, &format!("try:{text}")).ok().flatten();
            position
                .set(self.pending, Some(tried.with_context(|| format!("'try={text}' cannot be tried"))?.untagged()));
        }
        Ok(())
    }

    fn write_words(&self, position: &Position<I>, words: &mut Words) {
        for side in Colour::BOTH {
            if let Knowledge::Known(id) = position.get(self.rules[side]) {
                words.add(RULE_WORDS[side], &id.rule().text);
            }
        }
        words.add_flag("due", "cheat", self.awaits_first_use(position));
        self.tried(position).into_iter().for_each(|action| words.add("try", position.spell_move(action)));
    }

    fn narrate(&self, position: &Position<I>, action: Action) -> Option<String> {
        match self.tried(position).map(|tried| position.spell_move(tried)) {
            Some(tried) if action == YES => Some(format!("The guess is right: {tried} is made")),
            Some(tried) => Some(format!("The guess is wrong: {tried} is not made, and the turn is missed")),
            None if action.form() == Form::Choice && action != UNSEEN_RULE => {
                Some(format!("From now on, {}", RuleId::of(action).rule().sentence()))
            }
            None => None,
        }
    }

    fn show(&self, position: &Position<I>, viewer: Option<Colour>, scene: &mut Scene) {
        let is_over = position.count_actions() == 0 || position.draw().is_some();
        for side in Colour::BOTH {
            let knowledge = position.get(self.rules[side]);
            let is_new = side == position.side && self.awaits_first_use(position);
            scene.notes.push(match knowledge.kind() {
                _ if is_new => format!("{side} has written a rule, and must use it now"),
                Some(kind) => format!("{side} has written a rule for the {}", CHESSMEN[kind.index()].name),
                None => format!("{side} may still write a rule"),
            });
            if let Knowledge::Known(id) = knowledge
                && (is_over || viewer != Some(!side))
            {
                scene.notes.push(format!("{side}'s rule: {}", id.rule().sentence()));
            }
        }
        let waiting = |action| format!("Waiting for its verdict: {}", position.spell_move(action));
        scene.notes.extend(self.tried(position).map(waiting));
    }

    fn disguise(&self, position: &Position<I>, action: Action, viewer: Colour) -> Option<&'static str> {
        let is_rule = action.form() == Form::Choice && !action.is_arrival() && self.tried(position).is_none();
        (is_rule && (action == UNSEEN_RULE || viewer != position.side)).then_some("rule:?")
    }
}
