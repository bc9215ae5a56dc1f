//! All that the holder of a key is told of a game. No other file sends anything that depends on the position.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::config::PlayerKind;
use super::game_state::{GameState, MoveEntry};
use super::json;
use crate::engine::{Cell, Chair, Colour, Gesture, Outcome, Record, Scene, Seat, Spot};
use crate::pgn::Sheet;

/// A player or spectator, identified by a key.
pub struct Viewer<'a> {
    game: &'a GameState,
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

    fn seats(&self) -> impl Iterator<Item = usize> + use<'_, 'a> {
        (0..self.game.keys.len()).filter(|&seat| self.holds(seat))
    }

    /// The seat to act on a board, if it is one of the viewer's.
    pub fn actor(&self, board: usize) -> Option<usize> {
        self.game.actor(board).filter(|&seat| self.holds(seat) && self.outcome.is_none())
    }

    /// The seat that the viewer speaks for just now.
    pub fn seat(&self) -> Option<usize> {
        self.actor(0).or_else(|| self.seats().next())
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

    /// The length before the viewer's last action, unless taking that back would be unfair to anyone.
    pub fn undo_length(&self) -> Option<usize> {
        let is_alone = self.game.config.seats.iter().all(|seat| seat.who != PlayerKind::Friend);
        let [moves] = &self.game.moves[..] else { return None };
        moves
            .iter()
            .rposition(|entry| entry.seat.is_some_and(|seat| self.holds(seat)))
            .filter(|_| is_alone && !self.game.has_secrets)
    }

    pub fn may_resign(&self) -> bool {
        self.seat().is_some() && self.outcome.is_none() && (self.game.keys.len() == 2 || self.game.boards().len() == 2)
    }

    /// `at` steps back to after so many actions on the first board.
    pub fn view(&self, at: Option<usize>) -> Value {
        let is_invitation = self.game.config.invitations.iter().any(|key| key == self.key);
        json!({
            "game": self.game.settings.game.name,
            "figures": json::figures(self.game.boards()[0].layout()),
            "seats": (0..self.game.keys.len()).map(|seat| self.seat_json(seat)).collect::<Value>(),
            "boards": (0..self.game.boards().len()).map(|board| self.board(board, at.filter(|_| board == 0))).collect::<Value>(),
            "result": self.outcome.map(|outcome| json!({ "winners": self.winners(outcome), "reason": outcome.reason })),
            "seat": self.seat(),
            "invitation": is_invitation.then(|| json!({ "seat": self.invitation() })),
            "spectatorKey": self.game.config.spectator,
            "hasSecrets": self.game.has_secrets,
            "knowsAll": self.knows_all(),
            "mayUndo": self.undo_length().is_some(),
            "mayResign": self.may_resign(),
        })
    }

    fn winners(&self, outcome: Outcome) -> Vec<usize> {
        let side = |seat: usize| {
            if self.game.boards().len() == 2 { Seat::Side(Chair::all()[seat].team()) } else { self.game.seat(seat) }
        };
        (0..self.game.keys.len()).filter(|&seat| Some(side(seat)) == outcome.winner).collect()
    }

    fn name(&self, seat: usize) -> String {
        let seat_config = &self.game.config.seats[seat];
        if seat_config.who == PlayerKind::Motley {
            format!("motley, level {}", seat_config.level)
        } else {
            seat_config.name.clone()
        }
    }

    fn seat_json(&self, seat: usize) -> Value {
        let GameState { config, keys, .. } = self.game;
        let is_open = config.seats[seat].who == PlayerKind::Friend && keys[seat].is_none();
        let is_mover = self.game.boards().get(seat / 2).is_some_and(|board| board.side() == Colour::BOTH[seat % 2]);
        json!({
            "role": if let Seat::Side(colour) = self.game.seat(seat) { colour.to_string() } else { format!("Player {}", seat + 1) },
            "name": self.name(seat),
            "isMine": self.holds(seat),
            "isOpen": is_open,
            "invitation": (is_open && self.key == config.owner).then(|| &config.invitations[seat]),
            "milliseconds": self.game.time_left(seat).map(|left| left.as_millis() as u64),
            "isTicking": self.game.boards().len() == 2 && is_mover && self.game.are_clocks_running(),
        })
    }

    fn board(&self, board: usize, at: Option<usize>) -> Value {
        let now = &*self.game.boards()[board];
        let earlier = at.filter(|&at| at < now.length()).map(|at| now.earlier(at));
        let (record, told) = (earlier.as_deref().unwrap_or(now), self.told(now));
        let moves = self.game.moves[board].iter().zip(&told);
        let log = moves.map(|(entry, text)| json!({ "seat": entry.seat, "text": text, "label": if self.knows_all() { &entry.label } else { text } }));
        let offers = if earlier.is_none() && self.actor(board).is_some() && self.game.is_full() {
            now.offers()
        } else {
            Vec::new()
        };
        json!({
            "scene": self.scene(record).as_ref().map(json::scene),
            "fen": record.fen().ok().filter(|_| self.knows_all()),
            "length": record.length(),
            "actor": self.game.actor(board).filter(|_| self.outcome.is_none()),
            "actions": offers.iter().map(|offer| json::action(&offer.text)).collect::<Value>(),
            "log": log.collect::<Value>(),
            "marked": self.last_turn(record, &self.game.moves[board], &told),
        })
    }

    /// The squares that the last turn's actions name, where they changed something.
    fn last_turn(&self, record: &(dyn Record + 'static), moves: &[MoveEntry], told: &[String]) -> Vec<String> {
        let moves = &moves[..record.length()];
        let seat = moves.iter().rev().find_map(|entry| entry.seat);
        let start =
            moves.iter().rposition(|entry| entry.seat.is_some() && entry.seat != seat).map_or(0, |other| other + 1);
        let scenes = self.scene(&*record.earlier(start)).zip(self.scene(record));
        let has_changed = |spot: &Spot| scenes.as_ref().is_some_and(|(old, new)| spot.cell(old) != spot.cell(new));
        told[start..moves.len()]
            .iter()
            .flat_map(|text| Gesture::of(text).spots)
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
        if viewer.is_none() && !self.knows_all() && record.has_fog() {
            scene.rows.iter_mut().for_each(|row| row.fill(Cell { is_dark: true, ..Cell::default() }));
        }
        Some(scene)
    }

    pub fn pgn(&self) -> Result<String> {
        ensure!(self.knows_all(), "the moves are secret until the game is over");
        let GameState { settings, config, .. } = self.game;
        let sheet = |(board, record): (usize, &dyn Record)| {
            let names = [0, 1]
                .map(|seat| Some(self.name(2 * board + seat)).filter(|name| !name.is_empty()).unwrap_or("?".into()));
            Sheet {
                settings,
                event: "motley serve",
                round: "-".into(),
                players: [&names[0], &names[1]],
                tags: Vec::from_iter(config.seconds.map(|_| ("Board", (board + 1).to_string()))),
                fen: config.fen.as_deref(),
                actions: record.told(None).into_iter().map(|action| (action, String::new())).collect(),
                outcome: self.outcome.map(|outcome| if board == 1 { outcome.swapped() } else { outcome }),
            }
            .write()
        };
        self.game.boards().iter().map(Box::as_ref).enumerate().map(sheet).collect()
    }
}
