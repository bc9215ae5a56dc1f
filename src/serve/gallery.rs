//! What the page knows of each game before it is played.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;
use pulldown_cmark::{Alignment, Event, Options, Parser, Tag};
use rand::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::Reply;
use super::config::settings_of;
use super::inventions::{self, for_page};
use super::json;
use crate::engine::{Control, Entry, Fault, Settings, describe_rule, key_reference};

pub async fn all() -> impl IntoResponse {
    static GAMES: LazyLock<String> =
        LazyLock::new(|| Entry::all().into_iter().map(|game| describe(game.into())).collect::<Value>().to_string());
    ([(header::CONTENT_TYPE, "application/json")], tokio::task::block_in_place(|| GAMES.as_str()))
}

/// Also a combination, which the list of games does not hold.
pub async fn one(Path(name): Path<String>) -> Reply {
    tokio::task::block_in_place(|| Ok(Json(describe(inventions::find(&name, None)?.into()))))
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Choice {
    game: String,
    rules: Option<String>,
    options: BTreeMap<String, String>,
}

/// A game by its name or its text, under some options. A text with faults gets those in place of a game.
pub async fn chosen(Json(Choice { game, rules, options }): Json<Choice>) -> Reply {
    tokio::task::block_in_place(|| {
        let draft = rules.as_deref().map(inventions::draft).transpose()?;
        let listed = |faults: &[Fault]| -> Value {
            faults.iter().map(|fault| json!({ "line": fault.line(), "message": for_page(&fault.message) })).collect()
        };
        if let Some(draft) = draft.as_ref().filter(|draft| !draft.faults.is_empty()) {
            return Ok(Json(json!({ "faults": listed(&draft.faults) })));
        }
        let game = inventions::find(&game, rules.as_deref())?;
        let mut described = describe(settings_of(game, &options)?);
        described["source"] = rules.unwrap_or_else(|| game.source()).into();
        described["notes"] = listed(draft.as_ref().map_or(&[], |draft| &draft.notes));
        Ok(Json(described))
    })
}

/// The words and the diagram of each rule, such as `N+B`, that a cheat could declare.
pub async fn rule(Json(texts): Json<Vec<String>>) -> Reply {
    const MOST_RULES: usize = 100;
    let described = |text: &String| {
        let words = describe_rule(text)?;
        anyhow::Ok(
            json!({ "letter": words.letter, "sentence": words.sentence, "steps": words.steps, "captures": words.captures }),
        )
    };
    tokio::task::block_in_place(|| {
        let all = if texts.len() > MOST_RULES {
            Err(anyhow::anyhow!("ask for at most {MOST_RULES} rules"))
        } else {
            texts.iter().map(described).collect()
        };
        Ok(Json(all?))
    })
}

fn describe(settings: Settings) -> Value {
    let game = settings.game;
    let start = settings.open();
    let start = start.restarted(settings.drawn_start(&mut StdRng::seed_from_u64(0)).as_deref()).unwrap_or(start);
    let layout = start.layout();
    let page = game.page().split_once('\n').unwrap_or_default();
    json!({
        "name": game.name,
        "title": page.0.trim_start_matches("# ").trim_end(),
        "family": game.family(),
        "aliases": game.aliases,
        "summary": game.summary(),
        "rules": html(page.1),
        "scene": start.scene(start.has_fog().then(|| start.side())).ok().map(|scene| json::scene(&scene, layout.as_ref())),
        "figures": json::figures(layout.as_ref()),
        "opening": start.offers().last().map(|offer| &offer.text),
        "options": options(game.into()),
        "hasPartners": layout.is_some_and(|layout| layout.partnership.is_some()),
    })
}

/// What an inventor has to look up.
pub async fn reference() -> Json<Value> {
    Json(json!({ "keys": html(&key_reference()), "betza": html(include_str!("../../docs/betza.md")) }))
}

fn html(markdown: &str) -> String {
    let tamed = |event| match event {
        // A page may quote a visitor's text, which must stay text.
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        // Aligned columns would need inline styles, which the page forbids.
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        other => other,
    };
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown, Options::ENABLE_TABLES).map(tamed));
    html
}

/// The options that make a difference to this game's start.
fn options(settings: Settings) -> Vec<Value> {
    let start = |settings: Settings| settings.open().fen().ok();
    let shaping =
        Settings::catalogue().into_iter().filter(|setting| Settings::shaping_options().contains(&setting.name));
    let offered = shaping.filter_map(|setting| {
        let (default, values): (String, Vec<String>) = match setting.control {
            Control::Check(_) | Control::File => return None,
            Control::Spin { default, min, max } => {
                (default.to_string(), (min..=max).map(|value| value.to_string()).collect())
            }
            Control::Combo { default, choices } => (default.into(), choices.into_iter().map(Into::into).collect()),
        };
        let other = settings.with(setting.name, values.iter().find(|&value| *value != default)?).ok()?;
        let sets_seats = other.open().seats() != settings.open().seats();
        (start(other) != start(settings))
            .then(|| json!({ "name": setting.name, "default": default, "values": values, "setsSeats": sets_seats }))
    });
    offered.collect()
}
