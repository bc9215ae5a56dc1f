//! No file, however absurd its rules, makes the engine panic or hang.

use rand::prelude::*;

use super::playouts::{Playouts, for_each};
use crate::variant::{Entry, Key, Takes, load_apart};

const BETZA: [&str; 19] = [
    "gQ", "nZ", "fKifmnD", "W", "F", "NN", "mRcpR", "nN", "t[FR]", "fsW", "mfWcfF", "bR2", "cQ", "U", "DA", "mQcK",
    "fD", "pB", "K2",
];

fn pick<'a>(rng: &mut StdRng, options: &[&'a str]) -> &'a str {
    options.choose(rng).unwrap()
}

fn letters(rng: &mut StdRng) -> String {
    let count = rng.random_range(1..3);
    "pnbrqk".chars().sample(rng, count).into_iter().collect()
}

fn value(key: &Key, rng: &mut StdRng) -> Option<String> {
    Some(match key.takes {
        Takes::Flag => (key.default == "false").to_string(),
        Takes::Number(least, most) => rng.random_range(least..=most.min(4)).to_string(),
        Takes::OneOf(words) => pick(rng, words).into(),
        Takes::Piece if rng.random_ratio(1, 4) => "-".into(),
        Takes::Piece => format!("{}:{}", &letters(rng)[..1], pick(rng, &BETZA)),
        Takes::Kinds if rng.random_ratio(1, 5) => pick(rng, &["*", "-", "*-k"]).into(),
        Takes::Kinds => letters(rng),
        Takes::Squares => pick(rng, &["*", "-", "*1", "*3 *4", "*8", "a* h*", "d4 e5", "*5 *6 *7 *8", "*2"]).into(),
        Takes::File => pick(rng, &["a", "b", "d", "e", "f", "h"]).into(),
        Takes::Map(form) if form.starts_with("pairs") => format!("{}:{}", &letters(rng)[..1], &letters(rng)[..1]),
        Takes::Map(_) => format!("{}:1", letters(rng)),
        _ if key.name == "castlingWins" => pick(rng, &["q", "KQkq"]).into(),
        _ if key.name == "turn" => {
            let step = |rng: &mut StdRng| Key::steps().choose(rng).unwrap().name;
            let group =
                [Some(step(rng)), Some("move"), Some(step(rng))].map(|word| word.filter(|_| rng.random_ratio(3, 5)));
            (group.into_iter().flatten().collect::<Vec<_>>().join(" ") + " ").repeat(rng.random_range(1..4))
        }
        _ if key.name == "movementZones" => {
            format!("{}:{}:{}", letters(rng), pick(rng, &BETZA), pick(rng, &["*2", "e*", "*"]))
        }
        _ => return None,
    })
}

/// Any size, with any pieces anywhere, and mostly a king for each side.
fn board(rng: &mut StdRng) -> String {
    let files = rng.random_range(1..=15);
    let ranks = rng.random_range(1..=15);
    let mut cells: Vec<char> =
        (0..files * ranks).map(|_| "PNBRQpnbrq".chars().nth(rng.random_range(0..50)).unwrap_or('.')).collect();
    for king in ['K', 'k'].into_iter().filter(|_| files * ranks > 3) {
        *cells.choose_mut(rng).unwrap() = king;
    }
    let rows = cells.chunks(files).map(|row| row.iter().map(|&cell| (cell != '.').then(|| cell.to_string())));
    let fen = crate::game::board_text(rows);
    format!("maxFile = {files}\nmaxRank = {ranks}\nstartFen = {fen} w - - 0 1\ncastling = false\n")
}

fn random_section(seed: u64) -> String {
    let rng = &mut StdRng::seed_from_u64(seed);
    let mut text = format!("[random:{}]\n", Entry::built_in().choose(rng).unwrap().name);
    if rng.random_ratio(1, 3) {
        text += &board(rng);
    }
    // Of the many keys for pieces, the chessmen's stand for all.
    let is_fit = |key: &&Key| {
        !key.is_label
            && !key.name.starts_with("max")
            && (!key.name.starts_with("mobility") || key.name.ends_with("King"))
            && (key.takes != Takes::Piece || key.name.len() < 7)
    };
    let keys: Vec<&Key> = Key::all().iter().filter(is_fit).chain([Key::find("turn").unwrap(); 4]).collect();
    let count = rng.random_range(1..5);
    for key in keys.sample(rng, count) {
        text.extend(value(key, rng).map(|value| format!("{} = {value}\n", key.name)));
    }
    text
}

/// `MOTLEY_SPECS=100000 cargo test random_specs` tries more of them.
#[test]
fn a_random_spec_is_refused_or_plays() {
    let count = std::env::var("MOTLEY_SPECS").map_or(1500, |count| count.parse().unwrap());
    let texts = (0..count).map(random_section);
    let games: Vec<_> = texts.filter_map(|text| load_apart(&text).games.pop().map(|game| (text, game))).collect();
    assert!(games.len() as u64 > count / 4, "{}", games.len());
    for_each(games, |game| {
        assert!(game.page().contains("## Start"));
        Playouts { games: 2, actions: 120 }.run(game);
    });
}
