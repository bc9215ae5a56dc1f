//! What must hold in every game of the table, along seeded random play.

use std::collections::HashSet;

use rand::prelude::*;

use super::{GAMES, Host, Setup};
use crate::game::{Game, Searchable, Solved, Wanted};

const PLAYOUTS: u64 = 12;
const LONGEST_PLAYOUT: usize = 160;

#[derive(Clone, Copy)]
enum Property {
    FenRoundTrip,
    ActionRoundTrip,
    GeneratorsAgree,
    DamagedFen,
}

impl Host for Property {
    type Output = ();

    fn open<G: Searchable>(self, start: G) {
        self.check(start);
    }

    fn solved<G: Solved>(self, start: G) {
        self.check(start);
    }
}

impl Property {
    fn check<G: Game>(self, start: G) {
        for seed in 0..PLAYOUTS {
            let (mut state, mut rng) = (start, StdRng::seed_from_u64(seed));
            for _ in 0..LONGEST_PLAYOUT {
                match self {
                    Property::FenRoundTrip => fen_round_trip(&start, &state),
                    Property::ActionRoundTrip => action_round_trip(&state),
                    Property::GeneratorsAgree => generators_agree(&state),
                    Property::DamagedFen => damaged_fen(&start, &state, &mut rng),
                }
                let Some(&action) = state.action_list().choose(&mut rng) else { break };
                state.play(action);
            }
        }
    }
}

/// A state read from a FEN has its hash made afresh, so this also tests the hash that is kept move by move.
fn fen_round_trip<G: Game>(start: &G, state: &G) {
    let fen = state.fen();
    let read = start.read_fen(&fen).unwrap_or_else(|fault| panic!("{fen}: {fault:#}"));
    assert_eq!((read, read.key()), (*state, state.key()), "{fen}");
}

fn action_round_trip<G: Game>(state: &G) {
    let mut spellings = HashSet::new();
    for action in state.action_list() {
        let text = state.spell(action);
        assert_eq!(state.read_action(&text).ok(), Some(action), "{text} in {}", state.fen());
        assert!(spellings.insert(text.clone()), "{text} occurs twice in {}", state.fen());
    }
}

fn generators_agree<G: Game>(state: &G) {
    let (all, mut noisy) = (state.action_list(), Vec::new());
    state.list_actions(Wanted::Noisy, &mut noisy);
    assert_eq!(state.count_actions(), all.len() as u64, "{}", state.fen());
    assert!(noisy.iter().all(|action| all.contains(action)), "{}", state.fen());
}

/// A FEN with a sign changed is refused, or else is a state like any other.
fn damaged_fen<G: Game>(start: &G, state: &G, rng: &mut StdRng) {
    let mut signs: Vec<char> = state.fen().chars().collect();
    let (here, there) = (rng.random_range(0..signs.len()), rng.random_range(0..signs.len()));
    match rng.random_range(0..4) {
        0 => signs.swap(here, there),
        1 => signs[here] = signs[there],
        2 => drop(signs.remove(here)),
        _ => signs[here] = "KkPpQwb0123456789~-é".chars().choose(rng).unwrap(),
    }
    if let Ok(odd) = start.read_fen(&String::from_iter(signs)) {
        fen_round_trip(start, &odd);
        assert!(odd.read_action("a1b9z").is_err() && !odd.scene(None).to_string().is_empty());
        for action in odd.action_list() {
            generators_agree(&odd.after(action));
        }
    }
}

fn check_every_game(property: Property) {
    for game in GAMES {
        println!("{}", game.name);
        game.open(&Setup::default(), property);
    }
}

#[test]
fn every_state_survives_its_fen_with_its_hash() {
    check_every_game(Property::FenRoundTrip);
}

#[test]
fn every_action_has_one_spelling_that_reads_back() {
    check_every_game(Property::ActionRoundTrip);
}

#[test]
fn counting_and_listing_actions_agree() {
    check_every_game(Property::GeneratorsAgree);
}

#[test]
fn a_damaged_fen_is_refused_or_playable() {
    check_every_game(Property::DamagedFen);
}
