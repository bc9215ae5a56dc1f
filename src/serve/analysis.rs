//! The analysis board, which keeps nothing on the server, and the best lines of any position.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Reply;
use super::bots::SearchJob;
use super::captions::label;
use super::config::{GameConfig, MAX_ACTIONS, NewGameRequest};
use super::game_state::GameState;
use super::json;
use super::store::GameStore;
use super::view::Viewer;
use crate::engine::{Colour, Record, Report, Suspicion};

const LINES: u8 = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Depth {
    #[default]
    Lines,
    /// One line, in a fifth of the time, for a point of a graph.
    Glance,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PositionRequest {
    game: String,
    rules: Option<String>,
    options: BTreeMap<String, String>,
    /// A FEN, or a game in PGN.
    start: String,
    /// Played after the start, each as a person may type it.
    actions: Vec<String>,
    at: Option<usize>,
    depth: Depth,
}

impl PositionRequest {
    fn game(self) -> Result<GameState> {
        let PositionRequest { game, rules, options, start, actions, .. } = self;
        let mut config =
            GameConfig::from_request(NewGameRequest { game, rules, options, start, ..Default::default() })?;
        ensure!(config.actions.len() + actions.len() <= MAX_ACTIONS, "a game may have at most {MAX_ACTIONS} actions");
        let mut record = config.start()?;
        record.act_all(&config.actions)?;
        for text in &actions {
            super::game_state::play_typed(&mut *record, text, &|_| true)?;
        }
        config.actions = record.told(None);
        GameState::for_analysis(config, record.seats())
    }
}

pub async fn position(Json(request): Json<PositionRequest>) -> Reply {
    tokio::task::block_in_place(|| {
        let (at, start, game) = (request.at, request.start.clone(), request.game()?);
        let mut view = Viewer::new(&game, &game.config.owner).view(at.map(|at| (0, at)));
        view["tags"] = json!(game.config.tags);
        view["remarks"] = json!(super::import::remarks(start.trim(), game.config.actions.len()));
        view["pgn"] = json!(super::export::pgn(&game)?);
        Ok(Json(view))
    })
}

pub async fn lines(State(store): State<Arc<GameStore>>, Json(request): Json<PositionRequest>) -> Reply {
    let (at, depth) = (request.at, request.depth);
    tokio::task::block_in_place(|| Question::new(&store, &request.game()?, 0, at, depth))?.answer(&store).await
}

/// A position whose best lines are wanted.
pub struct Question {
    job: SearchJob,
    record: Box<dyn Record>,
}

impl Question {
    pub fn new(store: &GameStore, game: &GameState, board: usize, at: Option<usize>, depth: Depth) -> Result<Question> {
        let record = game.boards().get(board).context("there is no such board")?.earlier(at.unwrap_or(usize::MAX));
        let (share, lines) = if depth == Depth::Lines { (2, LINES) } else { (5, 1) };
        Ok(Question {
            job: SearchJob::new(game, board, at, store.limits.think / share).with("MultiPV", lines)?,
            record,
        })
    }

    pub async fn answer(self, store: &GameStore) -> Reply {
        let (result, reports) = self.job.run_if_free(store).await?;
        let mut lines: Vec<Value> = reports.iter().map(|report| line(&*self.record, report)).collect();
        if let Some(first) = lines.first_mut().filter(|_| self.record.has_fog()) {
            let described = |Suspicion { spot, letter, chance }| json!({ "square": spot.to_string(), "letter": letter, "chance": chance });
            first["unseen"] = result.whereabouts.suspicions().into_iter().map(described).collect();
        }
        Ok(Json(lines.into()))
    }
}

/// `expected` is White's share of the point, where there is a White.
fn line(record: &(dyn Record + 'static), report: &Report) -> Value {
    let prospect = report.prospect.map(|prospect| prospect.for_white(record.acting_side()));
    let (score, expected) = match (report.chance, prospect) {
        (Some(chance), _) => {
            let is_first = record.acting_side() == Colour::White;
            (
                format!("{:.1}%", 100.0 * chance),
                (record.seats() == 2).then_some(if is_first { chance } else { 1.0 - chance }),
            )
        }
        (_, Some(prospect)) => (format!("{prospect:+}"), Some(prospect.shown_chance())),
        _ => (String::new(), None),
    };
    let commas = record.commas();
    let is_secret = record.has_fog();
    let mut record = record.duplicate();
    let in_san = |turn: &String| {
        let labels = commas.split(turn).into_iter().map(|action| label(&mut *record, action).ok());
        labels.collect::<Option<Vec<_>>>().map(|labels| labels.join(", "))
    };
    // SAN would tell whether a move in fog captures or gives check.
    let san: Vec<String> =
        if is_secret { report.turns.clone() } else { report.turns.iter().map_while(in_san).collect() };
    let first: Value = report.turns.iter().take(1).flat_map(|turn| commas.split(turn)).map(json::action).collect();
    json!({ "score": score, "expected": expected, "probability": report.probability, "depth": report.depth, "turns": report.turns, "san": san, "first": first })
}
