//! The routes that the page calls. `docs/browser.md` lists them.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::bots::{self, SearchJob};
use super::config::{self, GameConfig, NewGameRequest};
use super::event_log::Event;
use super::json;
use super::store::{GameStore, LiveGame, SaveError, StoredGame};
use super::view::Viewer;
use crate::engine::{Entry, Prospect, Report};

/// How long a request waits for the game to change.
const LONG_POLL_TIMEOUT: Duration = Duration::from_secs(25);
const ANALYSIS_LINES: u8 = 3;

type Reply<T = Json<Value>> = Result<T, ApiError>;

struct ApiError(StatusCode, String);

impl From<anyhow::Error> for ApiError {
    fn from(error: anyhow::Error) -> ApiError {
        ApiError(
            if error.is::<SaveError>() { StatusCode::INSUFFICIENT_STORAGE } else { StatusCode::BAD_REQUEST },
            format!("{error:#}"),
        )
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.0, self.1).into_response()
    }
}

pub fn routes(store: Arc<GameStore>) -> Router {
    static GAMES: LazyLock<Value> = LazyLock::new(super::gallery::games);
    Router::new()
        .route("/api/games", get(async || Json(&*GAMES)))
        .route("/api/games/{name}", get(describe))
        .route("/api/tables", post(create))
        .route("/api/tables/{key}", get(show))
        .route("/api/tables/{key}/pgn", get(export))
        .route("/api/tables/{key}/act", post(act))
        .route("/api/tables/{key}/undo", post(undo))
        .route("/api/tables/{key}/resign", post(resign))
        .route("/api/tables/{key}/join", post(join))
        .route("/api/tables/{key}/hint", post(hint))
        .route("/api/tables/{key}/analysis", post(analyse))
        .with_state(store)
}

/// Works on a game with its lock held, and then lets motley act if it is to.
fn with_game<T>(
    store: &Arc<GameStore>,
    key: &str,
    work: impl FnOnce(&Arc<LiveGame>, &mut StoredGame) -> Result<T>,
) -> Reply<T> {
    let live = store.find(key).ok_or_else(|| ApiError(StatusCode::NOT_FOUND, "no game has that link".into()))?;
    tokio::task::block_in_place(|| {
        let state = &mut live.state();
        state.last_visit = Instant::now();
        let result = live.apply_due_events(state).and_then(|()| work(&live, state));
        bots::start_searches(store, &live, state);
        Ok(result?)
    })
}

fn view(live: &LiveGame, state: &StoredGame, key: &str, at: Option<usize>) -> Json<Value> {
    let mut view = Viewer::new(&state.game, key).view(at);
    view["version"] = json!(*live.version.borrow());
    Json(view)
}

/// Commits the event that a viewer asks for, and shows the result.
fn change(store: &Arc<GameStore>, key: &str, event: impl FnOnce(&StoredGame, Viewer) -> Result<Event>) -> Reply {
    with_game(store, key, |live, state| {
        live.commit(state, &event(state, Viewer::new(&state.game, key))?)?;
        Ok(view(live, state, key, None))
    })
}

/// Also a combination, which the list of games does not hold.
async fn describe(Path(name): Path<String>) -> Reply {
    Ok(Json(tokio::task::block_in_place(|| Entry::find(&name).map(super::gallery::describe))?))
}

async fn create(State(store): State<Arc<GameStore>>, Json(request): Json<NewGameRequest>) -> Reply {
    if store.is_full() {
        let advice =
            format!("the server holds its limit of {} games: delete some, or raise --max-games", store.limits.games);
        return Err(ApiError(StatusCode::TOO_MANY_REQUESTS, advice));
    }
    tokio::task::block_in_place(|| {
        let config = GameConfig::from_request(request)?;
        let key = config.owner.clone();
        store.create(config)?;
        Ok(Json(json!({ "key": key })))
    })
}

#[derive(Deserialize)]
struct ViewQuery {
    /// Waits until the version is no longer this.
    after: Option<u64>,
    at: Option<usize>,
}

async fn show(
    State(store): State<Arc<GameStore>>,
    Path(key): Path<String>,
    Query(ViewQuery { after, at }): Query<ViewQuery>,
) -> Reply {
    if let Some(known) = after {
        let (mut versions, timeout) = with_game(&store, &key, |live, StoredGame { game, .. }| {
            let clocks = (0..4).filter(|_| game.are_clocks_running()).filter_map(|seat| game.time_left(seat));
            Ok((live.version.subscribe(), clocks.fold(LONG_POLL_TIMEOUT, Duration::min).max(LONG_POLL_TIMEOUT / 250)))
        })?;
        tokio::time::timeout(timeout, versions.wait_for(|&version| version != known)).await.ok();
    }
    with_game(&store, &key, |live, state| Ok(view(live, state, &key, at)))
}

async fn export(State(store): State<Arc<GameStore>>, Path(key): Path<String>) -> Reply<String> {
    with_game(&store, &key, |_, state| Viewer::new(&state.game, &key).pgn())
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ActionRequest {
    board: usize,
    action: String,
    name: String,
    at: Option<usize>,
}

async fn act(
    State(store): State<Arc<GameStore>>,
    Path(key): Path<String>,
    Json(request): Json<ActionRequest>,
) -> Reply {
    change(&store, &key, |state, viewer| {
        ensure!(viewer.outcome.is_none(), "the game is over");
        viewer.actor(request.board).context("it is not your turn")?;
        ensure!(state.game.is_full(), "the game starts when everyone has joined");
        ensure!(request.action.len() <= 100, "an action has at most 100 letters");
        state.game.propose(request.board, Some(request.action.trim()))
    })
}

async fn undo(State(store): State<Arc<GameStore>>, Path(key): Path<String>, _: Json<ActionRequest>) -> Reply {
    change(&store, &key, |_, viewer| {
        viewer.undo_length().map(Event::Undo).context("there is nothing that you may take back")
    })
}

async fn resign(State(store): State<Arc<GameStore>>, Path(key): Path<String>, _: Json<ActionRequest>) -> Reply {
    change(&store, &key, |_, viewer| {
        viewer.seat().filter(|_| viewer.may_resign()).map(Event::Resign).context("you cannot resign")
    })
}

/// An invitation is spent on a new key, which whoever sent it does not know.
async fn join(
    State(store): State<Arc<GameStore>>,
    Path(invitation): Path<String>,
    Json(ActionRequest { name, .. }): Json<ActionRequest>,
) -> Reply {
    with_game(&store, &invitation, |live, state| {
        let (seat, key) =
            (Viewer::new(&state.game, &invitation).invitation().context("that seat is taken")?, config::new_key());
        config::check_name(&name)?;
        live.commit(state, &Event::Join { seat, name, key: key.clone() })?;
        store.add_key(key.clone(), live);
        Ok(Json(json!({ "key": key })))
    })
}

async fn think(store: &GameStore, job: SearchJob) -> Reply<(Vec<String>, Vec<Report>)> {
    let busy = |_| ApiError(StatusCode::TOO_MANY_REQUESTS, "motley is busy: try again in a moment".into());
    let permit = Arc::clone(&store.search_slots).try_acquire_owned().map_err(busy)?;
    // The search keeps its place even if the viewer leaves.
    let (result, lines) =
        tokio::spawn(async move { (job.run().await, permit).0 }).await.map_err(anyhow::Error::from)??;
    Ok((result.actions, lines))
}

async fn hint(
    State(store): State<Arc<GameStore>>,
    Path(key): Path<String>,
    Json(request): Json<ActionRequest>,
) -> Reply {
    let job = with_game(&store, &key, |_, StoredGame { game, .. }| {
        Viewer::new(game, &key).actor(request.board).context("it is not your turn")?;
        Ok(SearchJob::new(game, request.board, None, store.limits.think))
    })?;
    Ok(Json(think(&store, job).await?.0.iter().map(|action| json::action(action)).collect()))
}

async fn analyse(
    State(store): State<Arc<GameStore>>,
    Path(key): Path<String>,
    Json(request): Json<ActionRequest>,
) -> Reply {
    let (job, side) = with_game(&store, &key, |_, StoredGame { game, .. }| {
        ensure!(!game.has_secrets, "a game with secrets has no analysis");
        let record = game
            .boards()
            .get(request.board)
            .context("there is no such board")?
            .earlier(request.at.unwrap_or(usize::MAX));
        Ok((
            SearchJob::new(game, request.board, request.at, store.limits.think / 2).with("MultiPV", ANALYSIS_LINES)?,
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
    Ok(Json(think(&store, job).await?.1.into_iter().map(line).collect()))
}
