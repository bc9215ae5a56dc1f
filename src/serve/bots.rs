//! Motley at the table: as a player, and for hints and analysis. It is told no more than the seat that it thinks for.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::charter::Who;
use super::hall::{Hall, Room, State};
use super::table::{Play, Table};
use crate::engine::{Chair, Clock, Engine, Limits, Report, STACK_SIZE, SearchResult, Settings, Signals};

/// With nobody looking for this long, motley waits.
const ABANDONED: Duration = Duration::from_secs(60);
/// An action takes at least this long, so that a person can follow.
const PAUSE: Duration = Duration::from_millis(500);
const HASH_MEGABYTES: usize = 8;

/// A search that owns all it needs, and so runs without the table.
pub struct Job {
    settings: Settings,
    fen: Option<String>,
    actions: Vec<String>,
    limits: Limits,
}

impl Job {
    /// For the side that is to act after so many actions, or now.
    pub fn new(table: &Table, board: usize, length: Option<usize>, time: Duration) -> Job {
        let record = table.boards()[board].earlier(length.unwrap_or(usize::MAX));
        let clock = table
            .actor(board)
            .and_then(|seat| table.time_left(seat))
            .map(|remaining| Clock { remaining, ..Clock::default() });
        Job {
            settings: Settings { hash_megabytes: HASH_MEGABYTES, ..table.settings },
            fen: table.charter.fen.clone(),
            actions: record.told(Some(record.acting_side())),
            limits: Limits { move_time: Some(time), clock, ..Limits::NONE },
        }
    }

    pub fn with(self, option: &str, value: u8) -> Result<Job> {
        Ok(Job { settings: self.settings.with(option, &value.to_string())?, ..self })
    }

    /// Returns the verdict, and the last report on each line.
    pub async fn run(self) -> Result<(SearchResult, Vec<Report>)> {
        let (sender, answer) = tokio::sync::oneshot::channel();
        std::thread::Builder::new().stack_size(STACK_SIZE).spawn(move || sender.send(self.think()).ok())?;
        answer.await?
    }

    fn think(self) -> Result<(SearchResult, Vec<Report>)> {
        #[cfg(target_os = "linux")]
        // SAFETY: this takes no pointer. On Linux it lowers the priority of this thread alone, so replies come first.
        unsafe {
            libc::nice(10);
        }
        let (mut engine, mut lines) = (Engine::new(self.settings)?, Vec::new());
        engine.set_position(self.fen.as_deref(), &self.actions)?;
        let verdict = engine.task(self.limits, Vec::new()).run(&Signals::default(), &mut |report| {
            lines.truncate(report.rank - 1);
            lines.push(report);
        });
        Ok((verdict, lines))
    }
}

/// The level of motley's seat, if it should act on this board now.
fn level_to_act(state: &State, board: usize) -> Option<u8> {
    let (table, seat) = (&state.table, state.table.actor(board)?);
    let sits = matches!(&table.play, Play::Double(partners) if partners.wins_by_sitting(Chair::all()[seat]));
    let is_wanted = table.outcome().is_none() && table.is_full() && state.last_visit.elapsed() < ABANDONED && !sits;
    Some(&table.charter.seats[seat]).filter(|seat| seat.who == Who::Motley && is_wanted).map(|seat| seat.level)
}

/// Sets motley to work on each board where it is to act.
pub fn stir(hall: &Arc<Hall>, room: &Arc<Room>, state: &mut State) {
    for board in 0..state.table.boards().len() {
        if level_to_act(state, board).is_some() && !std::mem::replace(&mut state.is_thinking[board], true) {
            let (hall, room) = (Arc::clone(hall), Arc::clone(room));
            tokio::spawn(async move {
                if let Err(fault) = take_turn(&hall, &room, board).await {
                    log::warn!("motley could not act: {fault:#}");
                    tokio::time::sleep(10 * PAUSE).await;
                }
                tokio::task::spawn_blocking(move || {
                    let state = &mut room.state();
                    state.is_thinking[board] = false;
                    stir(&hall, &room, state);
                });
            });
        }
    }
}

async fn take_turn(hall: &Hall, room: &Room, board: usize) -> Result<()> {
    let (permit, start) = (hall.thinkers.acquire().await?, Instant::now());
    let prepare = |state: &State| {
        Some((
            level_to_act(state, board)?,
            Job::new(&state.table, board, None, hall.limits.think),
            state.table.epochs[board],
        ))
    };
    let Some((level, job, mut epoch)) = tokio::task::block_in_place(|| prepare(&room.state())) else { return Ok(()) };
    let pause = job.limits.clock.map_or(PAUSE, |clock| clock.remaining / 100).min(PAUSE).min(hall.limits.think);
    let (verdict, _) = job.with("Skill Level", level)?.run().await?;
    drop(permit);
    for (action, count) in verdict.actions.iter().zip(1..) {
        tokio::time::sleep((count * pause).saturating_sub(start.elapsed())).await;
        let commit = |state: &mut State| {
            room.settle(state)?;
            // The game may have been taken back or ended in the meantime.
            if state.table.epochs[board] == epoch && level_to_act(state, board).is_some() {
                room.commit(state, &state.table.propose(board, Some(action))?)?;
                epoch = state.table.epochs[board];
            }
            anyhow::Ok(())
        };
        tokio::task::block_in_place(|| { commit }(&mut room.state()))?;
    }
    Ok(())
}
