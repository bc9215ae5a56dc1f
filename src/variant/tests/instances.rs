//! Each fast instance plays as the general one does.

use rand::prelude::*;

use crate::game::{Game, Searchable, Solved, Wanted};
use crate::variant::compile::Compiled;
use crate::variant::read_rules::Outline;
use crate::variant::{Entry, Host, load_apart};

/// Writes down all that the rules say along a few random games.
struct Transcript;

impl Host for Transcript {
    type Output = Vec<String>;

    fn open<G: Searchable>(self, start: G) -> Vec<String> {
        let mut lines = Vec::new();
        for seed in 0..12 {
            let mut state = start;
            let rng = &mut StdRng::seed_from_u64(seed);
            for _ in 0..200 {
                let [all, noisy] = [Wanted::All, Wanted::Noisy].map(|wanted| spellings(&state, wanted));
                lines.push(format!("{} {all:?} {noisy:?} {:?} {:?}", state.fen(), state.goal(), state.draw()));
                let Some(text) = all.choose(rng) else { break };
                state.play(state.read_action(text).unwrap());
            }
        }
        lines
    }

    fn solved<G: Solved>(self, _: G) -> Vec<String> {
        unreachable!("only games with a board are compiled")
    }
}

fn spellings(state: &impl Game, wanted: Wanted) -> Vec<String> {
    let mut actions = Vec::new();
    state.list_actions(wanted, &mut actions);
    let mut texts: Vec<String> = actions.into_iter().map(|action| state.spell(action)).collect();
    texts.sort();
    texts
}

#[test]
fn the_fast_instances_agree_with_the_general_one() {
    let mut compared = 0;
    for game in Entry::built_in().iter().filter(|game| !game.is_boardless()) {
        let fast = Compiled::new(&game.spec, [None; 2]).unwrap();
        let is_fast = matches!(fast, Compiled::Chess(_) | Compiled::ChessWithHands(_) | Compiled::Chessmen(_));
        // The rules that a cheat can make up exist for the chessmen's instance alone.
        if let Some(general) = Compiled::general(Outline::read(&game.spec, [None; 2]).unwrap()).ok().filter(|_| is_fast)
        {
            let [fast, general] = [fast, general].map(|compiled| compiled.open(false, Transcript));
            fast.iter().zip(&general).for_each(|(fast, general)| assert_eq!(fast, general, "{}", game.name));
            compared += 1;
        }
    }
    assert!(compared >= 35, "{compared}");
}

#[test]
fn a_file_that_amounts_to_chess_gets_the_instance_and_the_weights_of_chess() {
    let text = "[mine]\npawn = p\nknight = n\nbishop = b\nrook = r\nqueen = q\nking = k\npromotionPieceTypes = nbrq\ncastling = TRUE\n
        [spelt:mine]\npromotionPieceTypes = qrbn\nknight = n:N\n[zh:mine]\npieceDrops = true\ncapturesToHand = true\nnMoveRuleDrops = false";
    let [mine, spelt, with_hands] = load_apart(text).games[..] else { panic!("three games load") };
    let compiled = |game: &Entry| Compiled::new(&game.spec, [None; 2]).unwrap();
    assert!(matches!([mine, spelt].map(compiled), [Compiled::Chess(_), Compiled::Chess(_)]));
    assert!(matches!(compiled(with_hands), Compiled::ChessWithHands(_)));
    assert_eq!([mine, with_hands].map(Entry::weights), [Some("chess"), Some("crazyhouse")]);
}
