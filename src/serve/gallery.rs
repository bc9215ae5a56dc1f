//! What the page knows of each game before it is played.

use pulldown_cmark::{Alignment, Event, Options, Parser, Tag};
use rand::prelude::*;
use serde_json::{Value, json};

use super::json;
use crate::engine::{Control, Entry, Settings};

pub fn games() -> Value {
    Entry::all().into_iter().map(describe).collect()
}

pub fn describe(game: &'static Entry) -> Value {
    let (settings, mut rules) = (Settings::from(game), String::new());
    let start = settings.open();
    let start = start.restarted(settings.drawn_start(&mut StdRng::seed_from_u64(0)).as_deref()).unwrap_or(start);
    let page = game.page().split_once('\n').unwrap_or_default();
    // Aligned columns would need inline styles, which the page forbids.
    let unaligned = |event| match event {
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![Alignment::None; columns.len()])),
        other => other,
    };
    pulldown_cmark::html::push_html(&mut rules, Parser::new_ext(page.1, Options::ENABLE_TABLES).map(unaligned));
    json!({
        "name": game.name,
        "title": page.0.trim_start_matches("# ").trim_end(),
        "summary": game.summary(),
        "rules": rules,
        "scene": start.scene(start.has_fog().then(|| start.side())).ok().as_ref().map(json::scene),
        "figures": json::figures(start.layout()),
        "opening": start.offers().last().map(|offer| &offer.text),
        "options": options(settings),
        "hasPartners": start.layout().is_some_and(|layout| layout.partnership.is_some()),
    })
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
