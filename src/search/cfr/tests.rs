//! On games that are small enough to expand whole, the best response to the solver's strategy gains ever less.

use std::collections::HashMap;

use super::tree::{extended, infoset_key};
use super::*;
use crate::board::Colour;
use crate::game::{Cards, Fog, Searchable, Solved, World};
use crate::search::fog::subgame::{Root, Subgame};
use crate::search::series::duel::Duel;
use crate::search::series::plan::Plan;
use crate::search::{Limits, Memory, Request, Signals, Style, threads};
use crate::variant::{Entry, Host, Setup, load_apart};

enum State {
    Over(f32),
    Chance(Vec<(f32, State)>),
    /// With the key of its information set.
    Decision(Player, u64, Vec<State>),
}

fn whole(
    game: &dyn ExtensiveForm,
    path: &[Action],
    before: [(u64, Option<Action>); 2],
    searcher: &mut Searcher,
) -> State {
    let Expansion { actor, observations, branches, .. } = game.expand(0, path, searcher).unwrap();
    let histories = [0, 1].map(|player| extended(before[player].0, before[player].1, observations[player]));
    let children = branches.iter().map(|branch| {
        let own = |player: Player| (histories[player as usize], (actor == Some(player)).then_some(branch.action));
        match branch.is_final {
            true => State::Over(branch.value),
            false => whole(game, &[path, &[branch.action]].concat(), [Player::Us, Player::Them].map(own), searcher),
        }
    });
    let total: f32 = branches.iter().map(|branch| branch.weight).sum();
    match actor {
        Some(actor) => {
            State::Decision(actor, infoset_key(actor, histories[actor as usize], &branches), children.collect())
        }
        None => State::Chance(branches.iter().map(|branch| branch.weight / total).zip(children).collect()),
    }
}

/// What a player gets from these states, each with its probability, by the best response to the tree's strategy.
fn best_response(player: Player, mut states: Vec<(f32, &State)>, tree: &Tree) -> f32 {
    let mut sum = 0.0;
    let mut infosets: HashMap<u64, Vec<(f32, &[State])>> = HashMap::new();
    while let Some((reach, state)) = states.pop() {
        match state {
            _ if reach == 0.0 => {}
            State::Over(value) => sum += reach * player.sign() * value,
            State::Chance(children) => states.extend(children.iter().map(|(chance, child)| (reach * chance, child))),
            State::Decision(actor, key, children) if *actor == player => {
                infosets.entry(*key).or_default().push((reach, children));
            }
            State::Decision(_, key, children) => {
                let even = || vec![1.0 / children.len() as f32; children.len()];
                let policy = tree.by_history.get(key).map_or_else(even, |&infoset| tree.average(infoset as usize));
                states.extend(policy.iter().map(|probability| reach * probability).zip(children));
            }
        }
    }
    for nodes in infosets.values() {
        let after = |action: usize| nodes.iter().map(|&(reach, children)| (reach, &children[action])).collect();
        sum += (0..nodes[0].1.len()).map(|action| best_response(player, after(action), tree)).fold(f32::MIN, f32::max);
    }
    sum
}

/// After each number of steps, the least and the most that we get against a best response.
/// The game's value lies between them, and their difference is the exploitability.
fn bounds(start: &impl Searchable, game: &dyn ExtensiveForm, steps: &[u64], threads: usize) -> Vec<(f32, f32)> {
    let style = Style { threads, ..Style::default() };
    let request = Request { limits: Limits::NONE, style, signals: &Signals::default(), seed: 1 };
    threads::together(start, &request, &mut Memory::new(1).unwrap(), |crew| {
        let root = whole(game, &[], [(0, None); 2], crew.leader());
        let solver = Solver::new(game, crew.leader(), 1).unwrap();
        let measure = |&most: &u64| {
            solver.run(crew, &|_, steps| steps < most);
            let best = |player| best_response(player, vec![(1.0, &root)], &solver.lock().tree);
            (-best(Player::Them), best(Player::Us))
        };
        steps.iter().map(measure).collect()
    })
}

fn assert_converges(bounds: &[(f32, f32)]) {
    let gaps: Vec<f32> = bounds.iter().map(|(least, most)| most - least).collect();
    assert!(gaps.is_sorted_by(|earlier, later| earlier > later), "{bounds:?}");
    assert!(gaps[0] > 0.1 && gaps[gaps.len() - 1] < 0.01, "{bounds:?}");
}

struct Measure;

impl Host for Measure {
    type Output = Vec<(f32, f32)>;

    fn fog<G: Fog>(self, start: G) -> Self::Output {
        let roots = vec![Root::possible(World::known(start), 1.0)];
        let actions = start.action_list();
        let game = Subgame {
            viewer: Colour::White,
            roots,
            actions,
            open_values: Vec::new(),
            stretch: 1.0,
            promise: None,
            doubt: 0.0,
        };
        bounds(&start, &game, &[30, 3000, 100_000], 1)
    }

    /// Any game lends its searcher to the cards, which need none.
    fn open<G: Searchable>(self, start: G) -> Self::Output {
        let plan = Plan { tries: vec![(Action(1), Plan::end(1.0)), (Action(2), Plan::end(0.5))], rest: 0.0 };
        let duel = Duel { plan: &plan, cards: Cards { red: 1, black: 2 }, mover: Player::Us, shuffled: 0.0 };
        bounds(&start, &duel, &[0, 40, 3000], 2)
    }

    fn solved<G: Solved>(self, _: G) -> Self::Output {
        Vec::new()
    }
}

/// King and rook hunt a king for five moves. Both sides have to guess, so the value is neither a win nor a draw.
#[test]
fn exploitability_falls_toward_zero_in_fog_on_a_tiny_board() {
    let text = "[tiny:darkness]\nmaxFile = d\nmaxRank = 4\ncastling = false\ndoubleStep = false\npawn = -\n\
        nMoveRule = 3\nstartFen = 3k/4/4/KR2 w - - 1 1";
    let bounds = load_apart(text).games[0].open(&Setup::default(), Measure);
    assert_converges(&bounds);
    assert!((0.1..0.95).contains(&bounds[2].0), "{bounds:?}");
}

/// The stacker hides one red card among three, and the mover has a try that is worth 1 and one that is worth ½.
/// The mover can meet the red card with each a third of the time, and an even stacker leaves it no more: the value is ½.
#[test]
fn exploitability_falls_toward_zero_against_a_short_stack() {
    let bounds = Entry::find("chess").unwrap().open(&Setup::default(), Measure);
    assert_converges(&bounds);
    assert!((bounds[2].0 - 0.5).abs() < 0.01, "{bounds:?}");
}

/// Our first action is worth 0 whatever the answer. The second loses ¼ to the best answer, and wins ½ otherwise.
struct Trap {
    /// How often the modelled opponent finds that answer.
    wariness: f32,
}

impl ExtensiveForm for Trap {
    fn roots(&self) -> Vec<f32> {
        vec![1.0]
    }

    fn expand(&self, _: usize, path: &[Action], _: &mut Searcher) -> Option<Expansion> {
        let (actor, values, tremble) = match path {
            [] => (Player::Us, [0.0; 2], 0.0),
            [Action(0)] => (Player::Them, [0.0; 2], 1.0),
            _ => (Player::Them, [-0.25, 0.5], 1.0),
        };
        let branch = |index: usize| Branch {
            action: Action(index as u32),
            value: values[index],
            is_final: !path.is_empty(),
            weight: [self.wariness, 1.0 - self.wariness][index],
        };
        let observations = [0, path.last().map_or(0, |action| action.0.into())];
        Some(Expansion { actor: Some(actor), observations, tremble, branches: vec![branch(0), branch(1)] })
    }

    fn cost_of_expansion(&self) -> usize {
        1
    }

    fn open_values(&self) -> Vec<f32> {
        vec![0.0, -0.25]
    }
}

impl Host for Trap {
    type Output = Option<Choice>;

    fn open<G: Searchable>(self, start: G) -> Option<Choice> {
        let request = Request { limits: Limits::NONE, style: Style::default(), signals: &Signals::default(), seed: 1 };
        threads::together(&start, &request, &mut Memory::new(1).unwrap(), |crew| {
            let solver = Solver::new(&self, crew.leader(), 1)?;
            solver.run(crew, &|_, steps| steps < 50);
            solver.strategy().first().copied()
        })
    }

    fn solved<G: Solved>(self, _: G) -> Option<Choice> {
        None
    }
}

#[test]
fn a_trap_is_set_only_for_an_opponent_that_is_likely_to_miss_it() {
    let best = |wariness| Entry::chess().open(&Setup::default(), Trap { wariness }).unwrap();
    assert!(best(0.5).action == Action(1) && (best(0.5).value - 0.125).abs() < 1e-3, "{:?}", best(0.5));
    assert_eq!(best(0.9).action, Action(0));
}
