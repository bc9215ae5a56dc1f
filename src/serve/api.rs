//! The routes that the page calls. `docs/browser.md` lists them.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use axum::extract::{Path, Query, State as Shared};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bots::{self, Job};
use super::charter::{self, Charter, Wish};
use super::diary::Event;
use super::hall::{Hall, Room, State, Unsaved};
use super::shapes;
use super::view::Visitor;
use crate::engine::{Prospect, Report};

/// How long a request for news is held.
const PATIENCE: Duration = Duration::from_secs(25);
const LINES: u8 = 3;

type Reply<T = Json<Value>> = Result<T, Refusal>;

struct Refusal(StatusCode, String);

impl From<anyhow::Error> for Refusal {
    fn from(fault: anyhow::Error) -> Refusal {
        Refusal(
            if fault.is::<Unsaved>() { StatusCode::INSUFFICIENT_STORAGE } else { StatusCode::BAD_REQUEST },
            format!("{fault:#}"),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

pub fn routes(hall: Arc<Hall>) -> Router {
    static GAMES: LazyLock<Value> = LazyLock::new(super::gallery::games);
    Router::new()
        .route("/api/games", get(async || Json(&*GAMES)))
        .route("/api/tables", post(create))
        .route("/api/tables/{key}", get(look))
        .route("/api/tables/{key}/pgn", get(export))
        .route("/api/tables/{key}/act", post(act))
        .route("/api/tables/{key}/undo", post(undo))
        .route("/api/tables/{key}/resign", post(resign))
        .route("/api/tables/{key}/join", post(join))
        .route("/api/tables/{key}/hint", post(hint))
        .route("/api/tables/{key}/analysis", post(analyse))
        .with_state(hall)
}

/// Works on a table with its lock held, and then lets motley act if it is to.
fn visit<T>(hall: &Arc<Hall>, key: &str, work: impl FnOnce(&Arc<Room>, &mut State) -> Result<T>) -> Reply<T> {
    let room = hall.room(key).ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "no game has that link".into()))?;
    tokio::task::block_in_place(|| {
        let state = &mut room.state();
        state.last_visit = Instant::now();
        let result = room.settle(state).and_then(|()| work(&room, state));
        bots::stir(hall, &room, state);
        Ok(result?)
    })
}

fn view(room: &Room, state: &State, key: &str, at: Option<usize>) -> Json<Value> {
    let mut view = Visitor::new(&state.table, key).view(at);
    view["version"] = json!(*room.version.borrow());
    Json(view)
}

/// Commits the event that a visitor asks for, and shows the result.
fn change(hall: &Arc<Hall>, key: &str, event: impl FnOnce(&State, Visitor) -> Result<Event>) -> Reply {
    visit(hall, key, |room, state| {
        room.commit(state, &event(state, Visitor::new(&state.table, key))?)?;
        Ok(view(room, state, key, None))
    })
}

async fn create(Shared(hall): Shared<Arc<Hall>>, Json(wish): Json<Wish>) -> Reply {
    if hall.is_full() {
        let advice =
            format!("the server holds its limit of {} games: delete some, or raise --max-games", hall.limits.games);
        return Err(Refusal(StatusCode::TOO_MANY_REQUESTS, advice));
    }
    tokio::task::block_in_place(|| {
        let charter = Charter::grant(wish)?;
        let key = charter.owner.clone();
        hall.create(charter)?;
        Ok(Json(json!({ "key": key })))
    })
}

#[derive(Deserialize)]
struct Look {
    /// Waits until the version is no longer this.
    after: Option<u64>,
    at: Option<usize>,
}

async fn look(
    Shared(hall): Shared<Arc<Hall>>,
    Path(key): Path<String>,
    Query(Look { after, at }): Query<Look>,
) -> Reply {
    if let Some(known) = after {
        let (mut versions, patience) = visit(&hall, &key, |room, State { table, .. }| {
            let clocks = (0..4).filter(|_| table.is_ticking()).filter_map(|seat| table.time_left(seat));
            Ok((room.version.subscribe(), clocks.fold(PATIENCE, Duration::min).max(PATIENCE / 250)))
        })?;
        tokio::time::timeout(patience, versions.wait_for(|&version| version != known)).await.ok();
    }
    visit(&hall, &key, |room, state| Ok(view(room, state, &key, at)))
}

async fn export(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>) -> Reply<String> {
    visit(&hall, &key, |_, state| Visitor::new(&state.table, &key).pgn())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Order {
    board: usize,
    action: String,
    name: String,
    at: Option<usize>,
}

async fn act(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>, Json(order): Json<Order>) -> Reply {
    change(&hall, &key, |state, visitor| {
        ensure!(visitor.outcome.is_none(), "the game is over");
        visitor.actor(order.board).context("it is not your turn")?;
        ensure!(state.table.is_full(), "the game starts when everyone has joined");
        ensure!(order.action.len() <= 100, "an action has at most 100 letters");
        state.table.propose(order.board, Some(order.action.trim()))
    })
}

async fn undo(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>, _: Json<Order>) -> Reply {
    change(&hall, &key, |_, visitor| {
        visitor.undo_length().map(Event::Undo).context("there is nothing that you may take back")
    })
}

async fn resign(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>, _: Json<Order>) -> Reply {
    change(&hall, &key, |_, visitor| {
        visitor.seat().filter(|_| visitor.may_resign()).map(Event::Resign).context("you cannot resign")
    })
}

/// An invitation is spent on a new key, which whoever sent it does not know.
async fn join(
    Shared(hall): Shared<Arc<Hall>>,
    Path(invitation): Path<String>,
    Json(Order { name, .. }): Json<Order>,
) -> Reply {
    visit(&hall, &invitation, |room, state| {
        let (seat, key) =
            (Visitor::new(&state.table, &invitation).invitation().context("that seat is taken")?, charter::new_key());
        charter::check_name(&name)?;
        room.commit(state, &Event::Join { seat, name, key: key.clone() })?;
        hall.add_key(key.clone(), room);
        Ok(Json(json!({ "key": key })))
    })
}

async fn think(hall: &Hall, job: Job) -> Reply<(Vec<String>, Vec<Report>)> {
    let busy = |_| Refusal(StatusCode::TOO_MANY_REQUESTS, "motley is busy: try again in a moment".into());
    let permit = Arc::clone(&hall.thinkers).try_acquire_owned().map_err(busy)?;
    // The search keeps its place even if the visitor leaves.
    let (verdict, lines) =
        tokio::spawn(async move { (job.run().await, permit).0 }).await.map_err(anyhow::Error::from)??;
    Ok((verdict.actions, lines))
}

async fn hint(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>, Json(order): Json<Order>) -> Reply {
    let job = visit(&hall, &key, |_, State { table, .. }| {
        Visitor::new(table, &key).actor(order.board).context("it is not your turn")?;
        Ok(Job::new(table, order.board, None, hall.limits.think))
    })?;
    Ok(Json(think(&hall, job).await?.0.iter().map(|action| shapes::action(action)).collect()))
}

async fn analyse(Shared(hall): Shared<Arc<Hall>>, Path(key): Path<String>, Json(order): Json<Order>) -> Reply {
    let (job, side) = visit(&hall, &key, |_, State { table, .. }| {
        ensure!(!table.has_secrets, "a game with secrets has no analysis");
        let record =
            table.boards().get(order.board).context("there is no such board")?.earlier(order.at.unwrap_or(usize::MAX));
        Ok((
            Job::new(table, order.board, order.at, hall.limits.think / 2).with("MultiPV", LINES)?,
            record.acting_side(),
        ))
    })?;
    let line = |report: Report| {
        let score = match (report.chance, report.prospect) {
            (Some(chance), _) => format!("{:.1}%", 100.0 * chance),
            (_, Some(Prospect::Centipawns(score))) => format!("{:+.2}", f64::from(score * side.sign()) / 100.0),
            (_, Some(Prospect::Mate(moves))) => format!("#{}", moves * side.sign()),
            _ => String::new(),
        };
        json!({ "score": score, "depth": report.depth, "turns": report.turns })
    };
    Ok(Json(think(&hall, job).await?.1.into_iter().map(line).collect()))
}
