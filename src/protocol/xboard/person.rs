//! Play against a person, who moves pieces by hand and answers questions for everything else.

use anyhow::Result;

use super::notes;
use super::numbering::Numbering;
use super::own_clocks::{OwnClocks, Player};
use super::picture::Picture;
use super::relay::{Relay, true_picture};
use super::screen::Screen;
use super::script;
use super::timing::Timing;
use crate::engine::{Actor, Colour, Gesture, News, Record, Scene, Spot};
use crate::protocol::session::Session;

/// XBoard does not wrap a question, so it lists only as many choices as fit in this many letters.
const WIDTH: usize = 64;

#[derive(Default)]
pub struct Person {
    pub screen: Screen,
    /// The ways in which a move made by hand could be meant, until the person has chosen one.
    doubts: Vec<String>,
    /// The length of the record when the person last knew all of it.
    informed: usize,
    /// How many redraws XBoard has yet to answer with `result` and `force`.
    pub redraws: u32,
    /// As they were when the board was last compared.
    hands: Option<Option<[String; 2]>>,
    pub has_seen_redraw: bool,
    pub clocks: OwnClocks,
    /// Whether the next note is to hold all that XBoard does not: the whole game, and the names of the pieces.
    pub has_asked: bool,
    has_been_told_of_mirror: bool,
    has_been_told_to_pass: bool,
}

/// Whether an action can be entered with the mouse.
fn is_by_hand(action: &str) -> bool {
    let gesture = Gesture::of(action);
    gesture.drop.is_some() || gesture.journey().is_some() && !gesture.is_pass()
}

/// Each move that another action of the same player would allow, after that action and a space.
fn moves_with_preludes(record: &mut (dyn Record + 'static)) -> Vec<String> {
    let length = record.length();
    let actor = record.actor();
    let mut all = Vec::new();
    for prelude in record.actions().into_iter().filter(|action| !is_by_hand(action)) {
        if record.act(&prelude).is_ok() && record.actor() == actor {
            all.extend(record.actions().into_iter().map(|action| format!("{prelude} {action}")));
        }
        record.truncate(length);
    }
    all
}

fn question(choices: &[String]) -> String {
    if let Some(wall) = wall_in_doubt(choices) {
        return format!("Which square do you close, as in {wall}?");
    }
    let prefix = choices[0]
        .split_inclusive(':')
        .next()
        .filter(|prefix| prefix.ends_with(':') && choices.iter().all(|choice| choice.starts_with(prefix)));
    let mut text = format!("Which {}", prefix.unwrap_or("one:"));
    for choice in choices {
        if text.len() > WIDTH {
            return text + " and so on";
        }
        text = text + " " + &first_of(choice)[prefix.map_or(0, str::len)..];
    }
    text
}

/// An example, if the choices are one move with different walls.
fn wall_in_doubt(choices: &[String]) -> Option<Spot> {
    let bare = |choice: &str| choice.split(',').next().map(String::from);
    Gesture::of(&choices[0]).wall.filter(|_| choices.iter().all(|choice| bare(choice) == bare(&choices[0])))
}

fn first_of(actions: &str) -> &str {
    actions.split(' ').next().unwrap_or(actions)
}

fn last_of(actions: &str) -> &str {
    actions.rsplit(' ').next().unwrap_or(actions)
}

/// Those that go the way of a move, and if any promote as it does, only those.
fn alike(mut actions: Vec<String>, moved: &Gesture) -> Vec<String> {
    let way = |gesture: &Gesture| (gesture.journey(), gesture.drop, gesture.spots.last().copied());
    actions.retain(|action| !moved.spots.is_empty() && way(&Gesture::of(last_of(action))) == way(moved));
    let promotes_alike = |action: &String| Gesture::of(last_of(action)).promotion == moved.promotion;
    if moved.promotion.is_some() && actions.iter().any(promotes_alike) {
        actions.retain(promotes_alike);
    }
    actions
}

impl Person {
    pub fn lift(&self, session: &mut Session, relay: &Relay, square: &str) {
        let (Some((from, "")), Some(picture)) =
            (Spot::split(&self.screen.text(&relay.numbering.read(square))), &relay.picture)
        else {
            return;
        };
        // A move may be entered ahead, while the engine is to act.
        if relay.needs_setup
            && session.engine.record().acting_side() == relay.side_to_move
            && session.engine.record().actor() != Some(Actor::Chance)
        {
            let later: Vec<String> =
                moves_with_preludes(session.engine.record_mut()).iter().map(|both| last_of(both).into()).collect();
            session.say(self.screen.highlight(picture, from, &session.engine.record().actions(), &later));
        }
    }

    /// Plays what a move made by hand means, or notes what it might. `text` is in the game's own terms.
    pub fn take_move(&mut self, record: &mut (dyn Record + 'static), text: &str) -> Result<()> {
        let moved = Gesture::of(text);
        self.doubts = alike(record.actions(), &moved);
        if self.doubts.len() < 2 {
            let action = self.doubts.pop().unwrap_or(text.into());
            if let Err(refusal) = record.act(&action) {
                self.doubts =
                    Some(alike(moves_with_preludes(record), &moved)).filter(|ways| !ways.is_empty()).ok_or(refusal)?;
            }
        }
        self.informed = record.length();
        Ok(())
    }

    /// Plays what a person has typed, which may lack the word before a colon, and the move that it was asked about.
    pub fn take_answer(&mut self, record: &mut (dyn Record + 'static), answer: &str) -> Result<()> {
        let answer = self.screen.text(answer.trim());
        let choices = self.choices(record);
        let is_named = |name: &str| name.eq_ignore_ascii_case(&answer);
        let closes = |choice: &str| {
            !self.doubts.is_empty() && Gesture::of(choice).wall.is_some_and(|wall| is_named(&wall.to_string()))
        };
        let named = choices.iter().find(|choice| is_named(first_of(choice)) || closes(choice));
        let chosen =
            named.or_else(|| choices.iter().find(|choice| first_of(choice).rsplit(':').next().is_some_and(is_named)));
        let moved = self
            .doubts
            .first()
            .and_then(|doubt| doubt.split_once(' '))
            .filter(|_| answer.contains(':') && !answer.contains(','));
        let actions =
            chosen.cloned().unwrap_or_else(|| moved.map_or(answer.clone(), |(_, moved)| format!("{answer} {moved}")));
        record.act_all(&record.commas().split(&actions))?;
        self.doubts = Vec::new();
        self.informed = record.length();
        Ok(())
    }

    /// Lines up the step for an action of ours that has just been played, or leaves it to a redraw.
    pub fn show(&mut self, session: &mut Session, relay: &mut Relay, action: &str, us: Colour) {
        let (record, Ok(scene)) = (session.engine.record(), session.engine.record().scene(Some(!us))) else { return };
        let target = Picture::for_person(&scene);
        let Some(mut now) = relay.picture.take().filter(|_| !record.has_fog()) else { return };
        now.leap = now.leap.filter(|_| relay.side_to_move == us);
        let step = script::natural_step(&now, &target, us, action)
            .filter(|step| now.after(step, us).as_ref() == Some(&target));
        relay.picture = (step.is_some() || now == target).then_some(now);
        relay.script.extend(step.map(|step| (us, step)));
    }

    pub fn ask_for_pass(&mut self, session: &mut Session) {
        if !std::mem::replace(&mut self.has_been_told_to_pass, true) {
            session.say("telluser I have more to play. Pass, by a click on my clock, until my turn is over.");
        }
    }

    /// Redraws the board if it differs from what the person should see, which at the end is everything.
    pub fn update(&mut self, session: &mut Session, relay: &mut Relay, person: Colour) {
        let record = session.engine.record();
        let (Ok(scene), Some(layout)) = (record.scene(record.actor().map(|_| person)), record.layout()) else { return };
        let target = Picture::for_person(&scene);
        // The start is no secret, and a redraw would take the first piece out of the person's hand.
        let is_start = record.length() == 0 && relay.picture == Some(true_picture(record));
        // XBoard would hold a captured piece with the side up that it had on the board.
        let has_other_hands =
            layout.turns_back && self.hands.replace(scene.hands.clone()).is_some_and(|old| old != scene.hands);
        let differs = has_other_hands || relay.picture.as_ref() != Some(&target);
        if !relay.is_native && !is_start && self.doubts.is_empty() && differs {
            self.screen.redraw(&scene, &layout, person).into_iter().for_each(|line| session.say(line));
            relay.restart(target, person);
            self.redraws += 1;
            self.has_seen_redraw = true;
        }
    }

    /// Says what has happened beside the board, and asks for what cannot be done on it. Returns whether a move is awaited.
    pub fn prompt(
        &mut self,
        session: &mut Session,
        numbering: Numbering,
        timing: &Timing,
        person: Colour,
        preamble: Option<String>,
    ) -> bool {
        let record = session.engine.record();
        let choices = self.choices(record);
        let news = record.news(self.informed, Some(person));
        let awaits_move = self.doubts.is_empty() && choices.iter().any(|choice| is_by_hand(choice));
        let is_unseen = |news: &News| {
            news.story.is_some()
                || !record.has_fog() && (self.redraws > 0 || !is_by_hand(&news.action) || news.action.contains(':'))
        };
        let is_news = news.iter().any(is_unseen);
        let has_flipped = self.screen.is_mirrored() && !std::mem::replace(&mut self.has_been_told_of_mirror, true);
        self.informed = record.length();
        self.clocks.start(Player::Person);
        if is_news || has_flipped || preamble.is_some() {
            let scene = Scene { legend: Vec::new(), ..record.scene(Some(person)).unwrap_or_default() };
            let mut lines = if is_news { notes::played(&news) } else { Vec::new() };
            lines.extend(preamble.into_iter().chain(Scene { hands: None, ..scene.clone() }.captions()));
            let [persons, engines] =
                [Player::Person, Player::Engine].map(|player| timing.left_after(self.clocks.used(player)));
            lines.extend(self.has_seen_redraw.then(|| notes::clocks(persons, engines)));
            if std::mem::take(&mut self.has_asked) {
                lines.extend(notes::move_list(record, person).into_iter().chain(notes::legend(record, &scene)));
            }
            let text = numbering.show(&self.screen.text(&lines.join(r"\n")));
            session.say(notes::note(&if has_flipped { format!(r"{}\n{text}", notes::FLIPPED) } else { text }));
        }
        if !awaits_move {
            session.say(format!("askuser answer {}", numbering.show(&self.screen.text(&question(&choices)))));
        }
        awaits_move
    }

    fn choices(&self, record: &(dyn Record + 'static)) -> Vec<String> {
        if self.doubts.is_empty() { record.actions() } else { self.doubts.clone() }
    }

    /// The one action that is left to the person, if it is no move, and so is not worth a question.
    pub fn forced_action(record: &(dyn Record + 'static)) -> Option<String> {
        <[String; 1]>::try_from(record.actions()).ok().map(|[only]| only).filter(|only| !is_by_hand(only))
    }

    pub fn forget_doubts(&mut self) {
        self.doubts.clear();
    }
}
