//! All that the holder of a key is told of a game. No other file sends anything that depends on the position.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::charter::Who;
use super::shapes;
use super::table::{Note, Table};
use crate::engine::{Cell, Chair, Colour, Gesture, Outcome, Record, Scene, Seat, Spot};
use crate::pgn::Sheet;

/// Someone at a table, by the key that they hold.
pub struct Visitor<'a> {
    table: &'a Table,
    key: &'a str,
    pub outcome: Option<Outcome>,
}

impl<'a> Visitor<'a> {
    pub fn new(table: &'a Table, key: &'a str) -> Visitor<'a> {
        Visitor { table, key, outcome: table.outcome() }
    }

    pub fn holds(&self, seat: usize) -> bool {
        self.table.keys.get(seat).is_some_and(|key| key.as_deref() == Some(self.key))
    }

    fn seats(&self) -> impl Iterator<Item = usize> + use<'_, 'a> {
        (0..self.table.keys.len()).filter(|&seat| self.holds(seat))
    }

    /// The seat to act on a board, if it is one of the visitor's.
    pub fn actor(&self, board: usize) -> Option<usize> {
        self.table.actor(board).filter(|&seat| self.holds(seat) && self.outcome.is_none())
    }

    /// The seat that the visitor speaks for just now.
    pub fn seat(&self) -> Option<usize> {
        self.actor(0).or_else(|| self.seats().next())
    }

    /// The free seat that the key invites to.
    pub fn invitation(&self) -> Option<usize> {
        let seat = self.table.charter.invitations.iter().position(|key| key == self.key)?;
        (self.table.charter.seats[seat].who == Who::Friend && self.table.keys[seat].is_none()).then_some(seat)
    }

    /// Secrets are kept until the end, unless motley has every seat.
    pub fn knows_all(&self) -> bool {
        !self.table.has_secrets
            || self.outcome.is_some()
            || self.table.charter.seats.iter().all(|seat| seat.who == Who::Motley)
    }

    /// The length before the visitor's last action, unless taking that back would be unfair to anyone.
    pub fn undo_length(&self) -> Option<usize> {
        let is_alone = self.table.charter.seats.iter().all(|seat| seat.who != Who::Friend);
        let [notes] = &self.table.notes[..] else { return None };
        notes
            .iter()
            .rposition(|note| note.seat.is_some_and(|seat| self.holds(seat)))
            .filter(|_| is_alone && !self.table.has_secrets)
    }

    pub fn may_resign(&self) -> bool {
        self.seat().is_some()
            && self.outcome.is_none()
            && (self.table.keys.len() == 2 || self.table.boards().len() == 2)
    }

    /// `at` steps back to after so many actions on the first board.
    pub fn view(&self, at: Option<usize>) -> Value {
        let is_invitation = self.table.charter.invitations.iter().any(|key| key == self.key);
        json!({
            "game": self.table.charter.game,
            "figures": shapes::figures(self.table.boards()[0].layout()),
            "seats": (0..self.table.keys.len()).map(|seat| self.sitter(seat)).collect::<Value>(),
            "boards": (0..self.table.boards().len()).map(|board| self.board(board, at.filter(|_| board == 0))).collect::<Value>(),
            "result": self.outcome.map(|outcome| json!({ "winners": self.winners(outcome), "reason": outcome.reason })),
            "seat": self.seat(),
            "invitation": is_invitation.then(|| json!({ "seat": self.invitation() })),
            "spectatorKey": self.table.charter.spectator,
        "hasSecrets": self.table.has_secrets,
            "knowsAll": self.knows_all(),
            "mayUndo": self.undo_length().is_some(),
            "mayResign": self.may_resign(),
        })
    }

    fn winners(&self, outcome: Outcome) -> Vec<usize> {
        let side = |seat: usize| {
            if self.table.boards().len() == 2 { Seat::Side(Chair::all()[seat].team()) } else { self.table.seat(seat) }
        };
        (0..self.table.keys.len()).filter(|&seat| Some(side(seat)) == outcome.winner).collect()
    }

    fn name(&self, seat: usize) -> String {
        let sitter = &self.table.charter.seats[seat];
        if sitter.who == Who::Motley { format!("motley, level {}", sitter.level) } else { sitter.name.clone() }
    }

    fn sitter(&self, seat: usize) -> Value {
        let Table { charter, keys, .. } = self.table;
        let is_open = charter.seats[seat].who == Who::Friend && keys[seat].is_none();
        let is_mover = self.table.boards().get(seat / 2).is_some_and(|board| board.side() == Colour::BOTH[seat % 2]);
        json!({
            "role": if let Seat::Side(colour) = self.table.seat(seat) { colour.to_string() } else { format!("Player {}", seat + 1) },
            "name": self.name(seat),
            "isMine": self.holds(seat),
            "isOpen": is_open,
            "invitation": (is_open && self.key == charter.owner).then(|| &charter.invitations[seat]),
            "milliseconds": self.table.time_left(seat).map(|left| left.as_millis() as u64),
            "isTicking": self.table.boards().len() == 2 && is_mover && self.table.is_ticking(),
        })
    }

    fn board(&self, board: usize, at: Option<usize>) -> Value {
        let now = &*self.table.boards()[board];
        let earlier = at.filter(|&at| at < now.length()).map(|at| now.earlier(at));
        let (record, told) = (earlier.as_deref().unwrap_or(now), self.told(now));
        let notes = self.table.notes[board].iter().zip(&told);
        let log = notes.map(|(note, text)| json!({ "seat": note.seat, "text": text, "label": if self.knows_all() { &note.label } else { text } }));
        let offers = if earlier.is_none() && self.actor(board).is_some() && self.table.is_full() {
            now.offers()
        } else {
            Vec::new()
        };
        json!({
            "scene": self.scene(record).as_ref().map(shapes::scene),
            "fen": record.fen().ok().filter(|_| self.knows_all()),
            "length": record.length(),
            "actor": self.table.actor(board).filter(|_| self.outcome.is_none()),
            "actions": offers.iter().map(|offer| shapes::action(&offer.text)).collect::<Value>(),
            "log": log.collect::<Value>(),
            "marked": self.last_turn(record, &self.table.notes[board], &told),
        })
    }

    /// The squares that the last turn's actions name, where they changed something.
    fn last_turn(&self, record: &(dyn Record + 'static), notes: &[Note], told: &[String]) -> Vec<String> {
        let notes = &notes[..record.length()];
        let seat = notes.iter().rev().find_map(|note| note.seat);
        let start =
            notes.iter().rposition(|note| note.seat.is_some() && note.seat != seat).map_or(0, |other| other + 1);
        let scenes = self.scene(&*record.earlier(start)).zip(self.scene(record));
        let has_changed = |spot: &Spot| scenes.as_ref().is_some_and(|(old, new)| spot.cell(old) != spot.cell(new));
        told[start..notes.len()]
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
            Some(seat) => told(Some(self.table.seat(seat).colour())).collect(),
            None => told(Some(Colour::White))
                .zip(told(Some(Colour::Black)))
                .map(|(one, other)| if one.contains('?') { one } else { other })
                .collect(),
        }
    }

    fn scene(&self, record: &(dyn Record + 'static)) -> Option<Scene> {
        let viewer = self.seat().map(|seat| self.table.seat(seat).colour());
        let mut scene = record.scene(viewer.filter(|_| !self.knows_all())).ok()?;
        if viewer.is_none() && !self.knows_all() && record.has_fog() {
            scene.rows.iter_mut().for_each(|row| row.fill(Cell { is_dark: true, ..Cell::default() }));
        }
        Some(scene)
    }

    pub fn pgn(&self) -> Result<String> {
        ensure!(self.knows_all(), "the moves are secret until the game is over");
        let Table { settings, charter, .. } = self.table;
        let sheet = |(board, record): (usize, &dyn Record)| {
            let names = [0, 1]
                .map(|seat| Some(self.name(2 * board + seat)).filter(|name| !name.is_empty()).unwrap_or("?".into()));
            Sheet {
                settings,
                event: "motley serve",
                round: "-".into(),
                players: [&names[0], &names[1]],
                tags: Vec::from_iter(charter.seconds.map(|_| ("Board", (board + 1).to_string()))),
                fen: charter.fen.as_deref(),
                actions: record.told(None).into_iter().map(|action| (action, String::new())).collect(),
                outcome: self.outcome.map(|outcome| if board == 1 { outcome.swapped() } else { outcome }),
            }
            .write()
        };
        self.table.boards().iter().map(Box::as_ref).enumerate().map(sheet).collect()
    }
}
