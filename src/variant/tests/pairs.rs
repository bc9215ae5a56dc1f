//! Every pair of built-in games is refused with both rules named, or plays.

use super::playouts::{Playouts, for_each};
use crate::variant::Entry;

fn pairs() -> impl Iterator<Item = [&'static Entry; 2]> + Send {
    let games = Entry::built_in();
    (0..games.len()).flat_map(move |one| (0..one).map(move |other| [&games[one], &games[other]]))
}

fn find([one, other]: [&Entry; 2]) -> anyhow::Result<&'static Entry> {
    Entry::find(&format!("{}+{}", one.name, other.name))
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
    assert_eq!(game("cards+armies").spec.fingerprint(), game("cardarmies").spec.fingerprint());
}
