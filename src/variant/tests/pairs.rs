//! Every pair of built-in games is refused with both rules named, or plays.

use super::playouts::{Playouts, for_each};
use crate::variant::Entry;
use crate::variant::catalogue::Catalogue;

/// Every game is tried with these, whose mechanics reach furthest into the others.
const FAR_REACHING: [&str; 4] = ["dicechess", "darkness", "doublemove", "crazyhouse"];

/// Of the other pairs, one in so many is tried. `MOTLEY_PAIRS=1 cargo test pairs` tries them all.
fn pairs() -> impl Iterator<Item = [&'static Entry; 2]> + Send {
    let thinning = std::env::var("MOTLEY_PAIRS").map_or(7, |every| every.parse().unwrap());
    let games = Entry::built_in();
    let all = (0..games.len()).flat_map(move |one| (0..one).map(move |other| [&games[one], &games[other]]));
    let is_tried = move |(index, pair): &(usize, [&Entry; 2])| {
        index % thinning == 0 || pair.iter().any(|game| FAR_REACHING.contains(&game.name))
    };
    all.enumerate().filter(is_tried).map(|(_, pair)| pair)
}

fn find([one, other]: [&Entry; 2]) -> anyhow::Result<&'static Entry> {
    Catalogue::default().find(&format!("{}+{}", one.name, other.name))
}

#[test]
fn each_pair_that_combines_passes_the_playouts() {
    let games: Vec<_> = pairs().filter_map(|pair| find(pair).ok()).map(|game| (game.name.into(), game)).collect();
    assert!(games.len() >= 600, "{}", games.len());
    for_each(games, |game| Playouts { games: 2, actions: 160 }.run(game));
}

#[test]
fn each_refusal_names_a_rule_of_each_game() {
    let mut vague = Vec::new();
    for pair in pairs().filter(|pair| pair.iter().all(|game| !game.is_boardless())) {
        let Err(refusal) = find(pair).map_err(|refusal| refusal.to_string()) else { continue };
        let is_named = |game: &&Entry| {
            let changes = game.spec.differences(&Entry::chess().spec);
            changes.iter().any(|line| refusal.contains(&format!("'{} = ", line.key.name)))
        };
        vague.extend((!pair.iter().all(is_named)).then_some(refusal));
    }
    assert!(vague.is_empty(), "{}", vague.join("\n"));
}

#[test]
fn order_and_chess_make_no_difference() {
    let game = |name| Entry::find(name).unwrap();
    assert_eq!(game("3check+gun+crazyhouse"), game("Drops + 3check+GUN"));
    assert_eq!(game("bomb+chess"), game("bomb"));
    assert_eq!(game("capablanca+crazyhouse").spec.fingerprint(), game("capahouse").spec.fingerprint());
    assert_eq!(game("cards+armies").spec.fingerprint(), game("cardarmies").spec.fingerprint());
}
