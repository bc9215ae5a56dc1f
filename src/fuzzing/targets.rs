//! What is done with each kind of input, and what must hold for any that is accepted.

use std::sync::atomic::AtomicBool;

use crate::board::{Grid, Movement, Narrow, Recipe, betza};
use crate::engine::{Colour, Engine, Limits, Settings};
use crate::eval::{Model, checksum};
use crate::{arena, epd, pgn, protocol, serve, text_file, train, variant};

/// Lines with these would take memory or read files, as they are meant to.
const COSTLY: [&str; 6] = ["variantpath", "hash", "memory", "threads", "cores", "evalfile"];

fn converse(settings: Settings, greeting: &str, script: &[u8]) {
    let is_cheap =
        |line: &&[u8]| !COSTLY.iter().any(|word| String::from_utf8_lossy(line).to_lowercase().contains(word));
    let lines = script.split_inclusive(|&byte| byte == b'\n').filter(is_cheap).flatten().copied();
    protocol::rehearse(engine(settings), &greeting.bytes().chain(lines).collect::<Vec<u8>>());
}

fn engine(settings: Settings) -> Engine {
    Engine::new(settings).expect("there is memory")
}

pub fn uci(settings: Settings, script: &[u8]) {
    converse(settings, "isready\n", script);
}

pub fn xboard(settings: Settings, script: &[u8]) {
    converse(settings, &format!("xboard\nnew\nvariant {}\n", settings.game.name), script);
}

/// A state can be shown, counted and searched, and the search's answer is legal.
fn exercise(engine: &mut Engine) {
    let record = engine.record();
    record.status();
    for viewer in [None, Some(Colour::White), Some(Colour::Black)] {
        record.scene(viewer).map(|scene| scene.to_string()).ok();
        record.told(viewer);
    }
    if let Ok(fen) = record.fen() {
        let again = record.restarted(Some(&fen)).unwrap_or_else(|fault| panic!("'{fen}' is refused: {fault:#}"));
        assert_eq!(again.fen().ok().as_ref(), Some(&fen));
        let count = record.perft(1, 1, &AtomicBool::new(false), &mut |_, _| {});
        assert_eq!(count, Some(record.actions().len() as u64), "{fen}");
    }
    if record.lack().is_some() {
        return;
    }
    let limits = Limits { nodes: Some(150), move_time: Some(std::time::Duration::from_millis(30)), ..Limits::NONE };
    let chosen = engine.task(limits, Vec::new()).finish().actions;
    engine.record_mut().act_all(&chosen).expect("the search chooses legal actions");
}

pub fn fen(settings: Settings, text: &[u8]) {
    let mut engine = engine(settings);
    if engine.set_position(Some(&String::from_utf8_lossy(text)), &[""; 0]).is_ok() {
        exercise(&mut engine);
        exercise(&mut engine);
    }
}

/// The first line is a FEN, if it is one.
pub fn actions(settings: Settings, text: &[u8]) {
    let (mut engine, text) = (engine(settings), String::from_utf8_lossy(text));
    if let Some(fen) = text.lines().next().filter(|fen| engine.record().restarted(Some(fen)).is_ok()) {
        engine.set_position(Some(fen), &[""; 0]).expect("it was accepted before");
    }
    for word in engine.record().commas().split(&text) {
        let record = engine.record_mut();
        let spelling = record.interpret(word).unwrap_or(word.into());
        record.act_in_san(&spelling).ok();
    }
    exercise(&mut engine);
    let record = engine.record_mut();
    record.truncate(record.length() / 2);
}

pub fn betza(_: Settings, text: &[u8]) {
    if let Ok(routes) = betza::parse(&String::from_utf8_lossy(text), betza::Dialect::File) {
        assert!(Movement::<Narrow>::new(&Recipe::everywhere(Grid::new(4, 4), routes)).worth >= 0);
    }
}

/// Each game that a file is allowed to define can be played, and its source is that game again.
pub fn variants(settings: Settings, bytes: &[u8]) {
    let Ok(text) = text_file::decode(bytes) else { return };
    let loaded = variant::load_apart(&text);
    assert!(loaded.faults.iter().all(|fault| fault.report().starts_with("games.ini:")));
    for &game in loaded.games.iter().take(3) {
        assert!(game.page().starts_with('#'));
        let again = variant::load_apart(&game.source());
        assert_eq!(again.games.first().map(|twin| twin.fingerprint()), Some(game.fingerprint()), "{}", game.source());
        let mut engine = engine(Settings { game, ..settings });
        (0..3).for_each(|_| exercise(&mut engine));
    }
}

pub fn epd(settings: Settings, bytes: &[u8]) {
    let Ok(text) = text_file::decode(bytes) else { return };
    let fens = epd::suite::read(&text).unwrap_or_default().into_iter().map(|case| case.fen);
    for fen in fens.chain(epd::fens(&text).map(|(fen, _)| fen)) {
        settings.open().restarted(Some(&fen)).ok();
    }
}

/// A game that is read can be written, and is then read the same.
pub fn pgn(settings: Settings, bytes: &[u8]) {
    let replay = |game: &pgn::Game| {
        let settings = game.settings(settings)?;
        anyhow::Ok((settings, game.replay(&settings, usize::MAX)?))
    };
    let games = text_file::decode(bytes).and_then(|text| pgn::read(&text)).unwrap_or_default();
    for (settings, pgn::Replay { fen, record }) in games.iter().flat_map(replay) {
        let actions = record.told(None).into_iter().map(|action| (action, String::new())).collect();
        let (players, fen, tags) = (["a", "b"], fen.as_deref(), Vec::new());
        let sheet = pgn::Sheet {
            settings: &settings,
            event: "",
            round: "1".into(),
            players,
            tags,
            fen,
            actions,
            outcome: None,
        };
        let text = sheet.write().expect("a game that was read can be written");
        let (_, again) = replay(&pgn::read(&text).expect("our PGN is whole")[0]).expect("our PGN is legal");
        assert_eq!(again.record.told(None), record.told(None), "{text}");
    }
}

/// A game of the server's, a match to be resumed, and self-play.
pub fn saved(settings: Settings, bytes: &[u8]) {
    serve::reopen(bytes).ok();
    arena::reopen(&settings, bytes);
    train::learn_from(&settings, &String::from_utf8_lossy(bytes)).ok();
}

/// The checksum is made to fit, or nothing would get past it.
pub fn weights(settings: Settings, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    Model::read(&text).ok();
    if let Ok(model) = Model::read(&format!("{text}\nchecksum {}", checksum(&text))) {
        assert_eq!(Model::read(&model.to_string()).expect("our weights are whole").weights, model.weights);
        let model = Box::into_raw(Box::new(Model { game: settings.title(), ..model }));
        let mut settings = settings;
        // SAFETY: the pointer comes from a box, and the engine that borrows it is gone before it is freed.
        unsafe {
            settings.style.model = Some(&*model);
            exercise(&mut engine(settings));
            drop(Box::from_raw(model));
        }
    }
}
