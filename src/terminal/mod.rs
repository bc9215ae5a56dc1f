//! A game in the terminal.

mod drawing;
mod saving;
mod terms;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use rand::prelude::*;
use rustyline::DefaultEditor;

pub use terms::Terms;

use crate::engine::{Actor, Colour, Engine, Gesture, Limits, Outcome, split_actions};
use crate::{advice, shell};
use saving::Save;

const HELP: &str = "\
Type a move, as Nf3 or g1f3, or any other action. The word before a colon may be left out.
  actions   list what you can play
  hint      ask what motley would play
  undo      take back your last action
  board     show the board again
  rules     show the rules
  resign    give up
  quit      leave; the game is saved after every action";
/// With no more actions than this, the prompt lists them.
const FEW: usize = 6;

struct Session<'a> {
    terms: Terms,
    engine: Engine,
    save: Save,
    out: &'a mut dyn Write,
    /// The length of the record when the board was last shown.
    shown: Option<usize>,
    /// The length before each of the person's actions.
    decisions: Vec<usize>,
    resigned: Option<Outcome>,
}

pub fn play(mut terms: Terms, pgn: Option<PathBuf>, out: &mut dyn Write) -> Result<()> {
    let (save, actions) = match pgn {
        Some(path) => {
            Save::resume(&path, &mut terms).with_context(|| format!("cannot go on from '{}'", path.display()))?
        }
        None => (Save::fresh(terms.settings.game.name), Vec::new()),
    };
    if actions.is_empty() && terms.fen.is_none() {
        terms.fen = terms.settings.game.drawn_start(&mut StdRng::seed_from_u64(rand::random()));
    }
    let mut engine = Engine::new(terms.settings)?;
    engine.set_position(terms.fen.as_deref(), &[""; 0]).context("the FEN is refused")?;
    let game = terms.settings.game;
    writeln!(out, "{}: {}\nType 'help' for the commands, or 'rules'.", game.name, game.summary())?;
    let mut session = Session { terms, engine, save, out, shown: None, decisions: Vec::new(), resigned: None };
    actions.iter().try_for_each(|action| session.act(action))?;
    session.run()?;
    if session.engine.record().length() > 0 {
        let path = shell::quote(&session.save.path.to_string_lossy());
        let advice = if session.outcome().is_some() {
            format!("in {path}")
        } else {
            format!("for: motley play {} --pgn {path}", game.name)
        };
        writeln!(session.out, "The game is saved {advice}")?;
    }
    Ok(())
}

impl Session<'_> {
    fn run(&mut self) -> Result<()> {
        let (mut editor, mut last_side) = (DefaultEditor::new()?, None);
        loop {
            self.play_others()?;
            let (record, side) = (self.engine.record(), self.engine.record().acting_side());
            let is_shared = self.terms.motley.is_none() && record.has_secrets() && std::io::stdin().is_terminal();
            if is_shared && self.outcome().is_none() && last_side.replace(side) == Some(!side) {
                console::Term::stdout().clear_screen()?;
                if editor.readline(&format!("Hand over to {side}, who presses Enter ")).is_err() {
                    return Ok(());
                }
            }
            self.show()?;
            if self.outcome().is_some() {
                return Ok(());
            }
            let Ok(line) = editor.readline(&format!("{}> ", self.engine.record().status()).replace("turn ", "")) else {
                return Ok(());
            };
            editor.add_history_entry(&line)?;
            match line.trim() {
                "quit" | "exit" => return Ok(()),
                line => self.obey(line).or_else(|fault| writeln!(self.out, "{fault:#}"))?,
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.or(self.engine.record().status().outcome())
    }

    /// Against motley the person has one seat, and motley all the others.
    fn is_motleys_turn(&self) -> bool {
        let Some(Actor::Seat(seat)) = self.engine.record().actor() else { return false };
        self.terms.motley.is_some_and(|motley| seat.number() != !motley as usize)
    }

    fn act(&mut self, action: &str) -> Result<()> {
        let (length, is_persons) = (
            self.engine.record().length(),
            !self.is_motleys_turn() && self.engine.record().actor() != Some(Actor::Chance),
        );
        self.engine.record_mut().act(action)?;
        self.decisions.extend(is_persons.then_some(length));
        Ok(())
    }

    /// Lets chance and motley act, and saves the game before and after each search.
    fn play_others(&mut self) -> Result<()> {
        loop {
            if self.engine.record().length() > 0 || self.save.path.exists() {
                self.save.write(&self.terms, self.engine.record(), self.outcome())?;
            }
            match self.engine.record().actor().filter(|_| self.outcome().is_none()) {
                Some(Actor::Chance) => drop(self.engine.leave_to_chance()?),
                Some(_) if self.is_motleys_turn() => self.think().iter().try_for_each(|action| self.act(action))?,
                _ => return Ok(()),
            }
        }
    }

    fn think(&mut self) -> Vec<String> {
        self.engine.task(Limits { move_time: Some(self.terms.time), ..Limits::NONE }, Vec::new()).finish().actions
    }

    /// Tells what has been played since the last time, and draws the board.
    fn show(&mut self) -> Result<()> {
        let (record, outcome) = (self.engine.record(), self.outcome());
        let Some(shown) = Some(self.shown.replace(record.length()))
            .filter(|&shown| shown != Some(record.length()) || outcome.is_some())
        else {
            return Ok(());
        };
        let person = self.terms.motley.map_or(record.acting_side(), |motley| !motley);
        let viewer = outcome.is_none().then_some(person);
        let told = record.log(viewer).into_iter();
        let news: Vec<String> = told.skip(shown.unwrap_or(self.decisions.last().copied().unwrap_or(0))).collect();
        let marked: Vec<_> = news.iter().flat_map(|action| Gesture::of(action).spots).collect();
        if !news.is_empty() {
            writeln!(self.out, "Played: {}", news.join(" "))?;
        }
        let bottom = if self.terms.motley.is_some() { person } else { Colour::White };
        writeln!(self.out, "\n{}", drawing::draw(&record.scene(viewer)?, record.layout().as_ref(), bottom, &marked))?;
        match (outcome, self.actions()) {
            (Some(outcome), _) => writeln!(self.out, "The game is over: {} ({})", outcome.result(), outcome.reason)?,
            (_, actions) if actions.len() <= FEW => writeln!(self.out, "You can play: {}", actions.join(" "))?,
            (_, actions) if actions.iter().all(|action| action.contains(':')) => {
                writeln!(self.out, "Next comes an action such as {}", actions[0])?
            }
            _ => {}
        }
        Ok(())
    }

    fn actions(&self) -> Vec<String> {
        self.engine.record().actions()
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        match line {
            "" => {}
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "rules" => write!(self.out, "{}", self.terms.settings.game.page)?,
            "actions" | "moves" => writeln!(self.out, "{}", self.actions().join(" "))?,
            "board" => self.shown = None,
            "hint" => {
                self.think().join(" ").lines().try_for_each(|hint| writeln!(self.out, "motley would play {hint}"))?
            }
            "undo" => {
                self.engine.record_mut().truncate(self.decisions.pop().context("You have nothing to take back")?);
                self.shown = Some(usize::MAX);
            }
            "resign" => {
                ensure!(self.engine.record().seats() == 2, "With more than two players, leave by 'quit'");
                let winner = self.engine.record().seat(!self.engine.record().acting_side() as usize);
                self.resigned = Some(Outcome { winner: Some(winner), reason: "resignation" });
            }
            _ => split_actions(line).into_iter().try_for_each(|text| self.enter(text))?,
        }
        Ok(())
    }

    fn enter(&mut self, text: &str) -> Result<()> {
        let (record, actions) = (self.engine.record(), self.actions());
        ensure!(
            !self.is_motleys_turn() && record.actor() != Some(Actor::Chance),
            "'{text}' comes after the end of your turn"
        );
        let abbreviated = actions
            .iter()
            .find(|action| action.split_once(':').is_some_and(|(_, rest)| rest.eq_ignore_ascii_case(text)));
        match (record.interpret(text), abbreviated) {
            (Ok(action), _) if record.is_playable(&action) => self.act(&action),
            (_, Some(action)) => self.act(action),
            (Ok(_), _) => bail!("'{text}' is not for a player to play"),
            (Err(reason), _) => {
                bail!("'{text}' is not legal: {reason:#}. Did you mean {}?", self.nearest(text, &actions))
            }
        }
    }

    /// The command or legal action that is most like a text, in either notation.
    fn nearest(&self, text: &str, actions: &[String]) -> String {
        let in_san = |action: &String| {
            Some(self.engine.record().duplicate().act_in_san(action).ok()?.trim_end_matches(['+', '#']).into())
        };
        let commands =
            HELP.lines().skip(1).filter_map(|line| line.split_whitespace().next()).chain(["help"]).map(String::from);
        let names = actions.iter().filter_map(in_san).chain(actions.iter().cloned()).chain(commands);
        names.min_by_key(|name: &String| advice::slips(name, text)).unwrap_or_default()
    }
}
