//! All that the holder of a key is told of a game. No other file sends anything that depends on the position.

use serde_json::{Value, json};

use super::captions::{Caption, MoveEntry, captions, start_of_last_turn};
use super::config::PlayerKind;
use super::game_state::GameState;
use super::{json, proposals};
use crate::engine::{Cell, Chair, Colour, Gesture, Outcome, Record, Scene, Seat, Spot};

/// A player or spectator, identified by a key.
pub struct Viewer<'a> {
    pub game: &'a GameState,
    key: &'a str,
    pub outcome: Option<Outcome>,
}

impl<'a> Viewer<'a> {
    pub fn new(game: &'a GameState, key: &'a str) -> Viewer<'a> {
        Viewer { game, key, outcome: game.outcome() }
    }

    pub fn holds(&self, seat: usize) -> bool {
        self.game.keys.get(seat).is_some_and(|key| key.as_deref() == Some(self.key))
    }

    pub fn seats(&self) -> Vec<usize> {
        (0..self.game.keys.len()).filter(|&seat| self.holds(seat)).collect()
    }

    /// The seat to act on a board, if the viewer is to act for it.
    pub fn actor(&self, board: usize) -> Option<usize> {
        self.game.actor(board).filter(|&seat| self.holds(seat) && !self.game.is_motleys(seat) && self.outcome.is_none())
    }

    /// The seat that the viewer speaks for just now.
    pub fn seat(&self) -> Option<usize> {
        self.actor(0).or_else(|| self.seats().first().copied())
    }

    /// The free seat that the key invites to.
    pub fn invitation(&self) -> Option<usize> {
        let seat = self.game.config.invitations.iter().position(|key| key == self.key)?;
        (self.game.config.seats[seat].who == PlayerKind::Friend && self.game.keys[seat].is_none()).then_some(seat)
    }

    /// Secrets are kept until the end, unless motley has every seat.
    pub fn knows_all(&self) -> bool {
        !self.game.has_secrets
            || self.outcome.is_some()
            || self.game.config.seats.iter().all(|seat| seat.who == PlayerKind::Motley)
    }

    /// The length before the viewer's last turn, in a game in which one can be taken back.
    pub fn last_turn(&self) -> Option<usize> {
        let [moves] = &self.game.moves[..] else { return None };
        start_of_last_turn(moves, &|seat| self.holds(seat)).filter(|_| !self.game.has_secrets)
    }

    /// The same, if nobody has to be asked.
    pub fn undo_length(&self) -> Option<usize> {
        self.last_turn().filter(|_| !self.game.has_friends())
    }

    pub fn may_remove(&self) -> bool {
        self.key == self.game.config.owner && self.game.keys.iter().flatten().all(|key| key == self.key)
    }

    pub fn may_resign(&self) -> bool {
        self.seat().is_some() && self.outcome.is_none() && (self.game.keys.len() == 2 || self.game.boards().len() == 2)
    }

    /// `at` is a board, and a number of actions to step back to on it.
    pub fn view(&self, at: Option<(usize, usize)>) -> Value {
        let GameState { config, settings, pending, .. } = self.game;
        let is_invitation = config.invitations.iter().any(|key| key == self.key);
        let board = |board| self.board(board, at.filter(|&(wanted, _)| wanted == board).map(|(_, length)| length));
        let result = |outcome: Outcome| json!({ "winners": self.winners(outcome), "reason": outcome.reason, "phrase": outcome.phrase() });
        json!({
            "game": settings.game.name,
            "rules": config.rules,
            "options": config.options,
            "start": config.fen.as_ref().filter(|_| self.knows_all()),
            "figures": json::figures(self.game.boards()[0].layout().as_ref()),
            "seats": (0..self.game.keys.len()).map(|seat| self.seat_json(seat)).collect::<Value>(),
            "boards": (0..self.game.boards().len()).map(board).collect::<Value>(),
            "result": self.outcome.map(result),
            "seat": self.seat(),
            "invitation": is_invitation.then(|| json!({ "seat": self.invitation() })),
            "spectatorKey": config.spectator,
            "hasSecrets": self.game.has_secrets,
            "knowsAll": self.knows_all(),
            "assistance": config.assistance,
            "mayUndo": self.undo_length().is_some(),
            "mayResign": self.may_resign(),
            "mayRemove": self.may_remove(),
            "mayPropose": proposals::open_to(self),
            "proposal": pending.as_ref().map(|pending| json!({ "what": pending.what, "seats": pending.seats })),
            "rematch": self.game.rematch.get(self.key),
        })
    }

    fn winners(&self, outcome: Outcome) -> Vec<usize> {
        let side = |seat: usize| {
            if self.game.boards().len() == 2 { Seat::Side(Chair::all()[seat].team()) } else { self.game.seat(seat) }
        };
        (0..self.game.keys.len()).filter(|&seat| Some(side(seat)) == outcome.winner).collect()
    }

    fn seat_json(&self, seat: usize) -> Value {
        let GameState { config, keys, .. } = self.game;
        let is_open = config.seats[seat].who == PlayerKind::Friend && keys[seat].is_none();
        let is_mover = self.game.boards().get(seat / 2).is_some_and(|board| board.side() == Colour::BOTH[seat % 2]);
        json!({
            "role": self.game.seat(seat).title(),
            "name": self.game.name(seat),
            "who": config.seats[seat].who,
            "level": self.game.is_motleys(seat).then(|| config.seats[seat].level),
            "isMine": self.holds(seat),
            "isOpen": is_open && !self.game.is_motleys(seat),
            "invitation": (is_open && self.key == config.owner).then(|| &config.invitations[seat]),
            "milliseconds": self.game.time_left(seat).map(|left| left.as_millis() as u64),
            "isTicking": self.game.boards().len() == 2 && is_mover && self.game.are_clocks_running(),
        })
    }

    fn board(&self, board: usize, at: Option<usize>) -> Value {
        let now = &*self.game.boards()[board];
        let earlier = at.filter(|&at| at < now.length()).map(|at| now.earlier(at));
        let (record, told) = (earlier.as_deref().unwrap_or(now), self.told(now));
        let moves = &self.game.moves[board];
        let log = moves.iter().zip(&told).zip(captions(now, moves));
        let is_on_move = earlier.is_none() && self.actor(board).is_some() && self.game.is_full();
        let actions = if is_on_move || self.game.is_analysis { record.actions() } else { Vec::new() };
        let scene = self.scene(record);
        let offer = |action: &String| Some(json::offer(action, scene.as_ref()?, record.side()));
        let actor = if self.game.is_analysis { MoveEntry::before(record, board).seat } else { self.game.actor(board) };
        json!({
            "scene": scene.as_ref().map(|scene| json::scene(scene, record.layout().as_ref())),
            "fen": record.fen().ok().filter(|_| self.knows_all()),
            "length": record.length(),
            "actor": actor.filter(|_| self.outcome.is_none() || self.game.is_analysis),
            "side": record.side() as usize,
            "actions": actions.iter().filter_map(offer).collect::<Value>(),
            "log": log.map(|((entry, text), caption)| self.entry(entry, text, caption)).collect::<Value>(),
            "firstMove": self.game.config.fen.as_deref().map_or(1, move_number),
            "marked": self.marked(record, moves, &told),
        })
    }

    /// SAN tells of captures and checks, so under secrets only what chance does in the open gets more than its spelling.
    fn entry(&self, entry: &MoveEntry, text: &str, Caption { label, story }: &Caption) -> Value {
        let story = story.as_ref().filter(|_| self.knows_all() || entry.is_chance);
        json!({
            "seat": entry.seat,
            "side": entry.side as usize,
            "text": text,
            "label": if self.knows_all() { label } else { text },
            "story": story.map(|(owner, sentence)| json!({ "seat": owner.number(), "sentence": sentence })),
        })
    }

    /// The squares that the last turn's actions name, where they changed something.
    fn marked(&self, record: &(dyn Record + 'static), moves: &[MoveEntry], told: &[String]) -> Vec<String> {
        let moves = &moves[..record.length()];
        let seat = moves.iter().rev().find_map(|entry| entry.seat);
        let start =
            moves.iter().rposition(|entry| entry.seat.is_some() && entry.seat != seat).map_or(0, |other| other + 1);
        let scenes = self.scene(&*record.earlier(start)).zip(self.scene(record));
        let has_changed = |spot: &Spot| scenes.as_ref().is_some_and(|(old, new)| spot.cell(old) != spot.cell(new));
        told[start..moves.len()]
            .iter()
            .map(|text| Gesture::of(text))
            .flat_map(|Gesture { spots, wall, .. }| spots.into_iter().chain(wall))
            .filter(has_changed)
            .map(|spot| spot.to_string())
            .collect()
    }

    /// One word for each action. A spectator gets only what both sides are told.
    fn told(&self, record: &(dyn Record + 'static)) -> Vec<String> {
        let told = |side| record.log(side).into_iter();
        match self.seat() {
            _ if self.knows_all() => told(None).collect(),
            Some(seat) => told(Some(self.game.seat(seat).colour())).collect(),
            None => told(Some(Colour::White))
                .zip(told(Some(Colour::Black)))
                .map(|(one, other)| if one.contains('?') { one } else { other })
                .collect(),
        }
    }

    fn scene(&self, record: &(dyn Record + 'static)) -> Option<Scene> {
        let viewer = self.seat().map(|seat| self.game.seat(seat).colour());
        let mut scene = record.scene(viewer.filter(|_| !self.knows_all())).ok()?;
        if viewer.is_some() || self.knows_all() {
            return Some(scene);
        }
        let views = [record.scene(Some(Colour::White)).ok()?, record.scene(Some(Colour::Black)).ok()?];
        scene.notes.retain(|note| views.iter().all(|view| view.notes.contains(note)));
        if record.has_fog() {
            scene.hands.iter_mut().flatten().for_each(String::clear);
            scene.rows.iter_mut().for_each(|row| row.fill(Cell { is_dark: true, ..Cell::default() }));
        }
        Some(scene)
    }
}

/// The second of a FEN's counters.
fn move_number(fen: &str) -> u64 {
    fen.split_whitespace()
        .skip(2)
        .filter_map(|field| field.parse().ok().filter(|_| !field.contains('+')))
        .nth(1)
        .unwrap_or(1)
}
