//! Studies a game for a visitor: one at a time, on one thread, and only for as long as the visitor waits.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use serde_json::json;
use tokio::sync::Semaphore;

use super::api::{ApiError, Reply};
use super::bots::in_background;
use super::inventions;
use super::store::GameStore;
use crate::engine::Signals;
use crate::study;

/// A short study and a long one take as long as so many searches. By default both end before a proxy's usual minute.
const SEARCHES: [u32; 2] = [15, 50];

static SLOT: Semaphore = Semaphore::const_new(1);

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct StudyRequest {
    game: String,
    rules: Option<String>,
    is_long: bool,
}

/// Is dropped with a request whose visitor has left.
struct StopOnDrop(Arc<Signals>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop.store(true, Relaxed);
    }
}

pub async fn run(State(store): State<Arc<GameStore>>, Json(request): Json<StudyRequest>) -> Reply {
    let game = tokio::task::block_in_place(|| inventions::find(&request.game, request.rules.as_deref()))?;
    // A study that has just been left needs a moment to stop.
    let Ok(permit) = tokio::time::timeout(std::time::Duration::from_secs(2), SLOT.acquire()).await else {
        return Err(ApiError(StatusCode::TOO_MANY_REQUESTS, "another study is running: try again in a minute".into()));
    };
    let (time, visitor) = (store.limits.think * SEARCHES[usize::from(request.is_long)], StopOnDrop(Arc::default()));
    let signals = Arc::clone(&visitor.0);
    let report = in_background(move || (study::on_one_thread(game, time, &signals), permit).0).await?;
    Ok(Json(json!({ "page": study::page(std::slice::from_ref(&report)), "report": report })))
}
