//! What must hold in every game, along seeded random play.

use std::collections::HashSet;

use rand::prelude::*;

use crate::engine::{Engine, Limits, STACK_SIZE, Settings};
use crate::game::{Game, Searchable, Solved, Wanted};
use crate::variant::{Entry, Host, Setup};

/// Plays so many games of at most so many actions, and checks every state on the way.
#[derive(Clone, Copy)]
pub struct Playouts {
    pub games: u64,
    pub actions: usize,
}

impl Host for Playouts {
    type Output = ();

    fn open<G: Searchable>(self, start: G) {
        self.check(start);
    }

    fn solved<G: Solved>(self, start: G) {
        self.check(start);
    }
}

impl Playouts {
    /// Also lets the engine play a few turns.
    pub fn run(self, game: &'static Entry) {
        game.open(&Setup::default(), self);
        let mut engine = Engine::new(Settings { game, hash_megabytes: 0, seed: 1, ..Settings::default() }).unwrap();
        for _ in 0..4 {
            let chosen = engine.task(Limits { nodes: Some(60), ..Limits::NONE }, Vec::new()).finish().actions;
            engine.record_mut().act_all(&chosen).unwrap();
        }
    }

    fn check<G: Game>(self, start: G) {
        for seed in 0..self.games {
            let mut state = start;
            let rng = &mut StdRng::seed_from_u64(seed);
            for _ in 0..self.actions {
                fen_round_trip(&start, &state);
                generators_agree(&state);
                if rng.random_ratio(1, 4) {
                    action_round_trip(&state, rng);
                    damaged_fen(&start, &state, rng);
                }
                let Some(&action) = state.action_list().choose(rng) else { break };
                state.play(action);
            }
        }
    }
}

/// Runs a test on a stack that a search fits, and names the game if it fails.
pub fn for_each<T: Send>(items: impl IntoIterator<Item = (String, T)> + Send, test: impl Fn(T) + Sync) {
    let mut failures = Vec::new();
    for (name, item) in items {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).name(name.replace('\n', " | "));
        if std::thread::scope(|scope| thread.spawn_scoped(scope, || test(item)).unwrap().join()).is_err() {
            failures.push(name);
        }
    }
    assert!(failures.is_empty(), "{failures:?}");
}

/// A state read from a FEN has its hash made afresh, so this also tests the hash that is kept move by move.
fn fen_round_trip<G: Game>(start: &G, state: &G) {
    let fen = state.fen();
    let read = start.read_fen(&fen).unwrap_or_else(|fault| panic!("{fen}: {fault:#}"));
    assert!(read == *state && read.key() == state.key(), "{fen} is read as {}", read.fen());
}

fn action_round_trip<G: Game>(state: &G, rng: &mut StdRng) {
    let actions = state.action_list();
    let mut spellings = HashSet::new();
    for &action in &actions {
        assert!(spellings.insert(state.spell(action)), "{} occurs twice in {}", state.spell(action), state.fen());
    }
    for &action in actions.sample(rng, 4) {
        let text = state.spell(action);
        assert_eq!(state.read_action(&text).ok(), Some(action), "{text} in {}", state.fen());
    }
}

fn generators_agree<G: Game>(state: &G) {
    let all = state.action_list();
    let mut noisy = Vec::new();
    state.list_actions(Wanted::Noisy, &mut noisy);
    assert_eq!(state.count_actions(), all.len() as u64, "{}", state.fen());
    assert!(noisy.iter().all(|action| all.contains(action)), "a noisy action is not legal in {}", state.fen());
}

/// A FEN with a sign changed is refused, or else is a state like any other.
fn damaged_fen<G: Game>(start: &G, state: &G, rng: &mut StdRng) {
    let mut signs: Vec<char> = state.fen().chars().collect();
    let [here, there] = [(); 2].map(|()| rng.random_range(0..signs.len()));
    match rng.random_range(0..4) {
        0 => signs.swap(here, there),
        1 => signs[here] = signs[there],
        2 => drop(signs.remove(here)),
        _ => signs[here] = "KkPpQwb0123456789~-é".chars().choose(rng).unwrap(),
    }
    if let Ok(odd) = start.read_fen(&String::from_iter(signs)) {
        fen_round_trip(start, &odd);
        assert!(odd.read_action("a1b9z").is_err() && !odd.scene(None).to_string().is_empty());
        odd.action_list().sample(rng, 6).for_each(|&action| generators_agree(&odd.after(action)));
    }
}

#[test]
fn every_built_in_game_passes() {
    let games = Entry::built_in().iter().map(|game| (game.name.into(), game));
    for_each(games, |game| Playouts { games: 10, actions: 200 }.run(game));
}
