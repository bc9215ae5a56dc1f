//! The belief against plain enumeration, the subgame's twins, and what is quickly made of a world.

use std::collections::HashSet;

use super::forecast::Forecast;
use super::foresight::Response;
use super::impressions::{Impression, Impressions};
use super::*;
use crate::board::Colour;
use crate::engine::Settings;
use crate::eval::Evaluator;
use crate::game::{Glimpse, Searchable, Solved, World};
use crate::search::{Limits, Signals, Style};
use crate::variant::{Entry, Host, Setup};

fn glimpse<G: Fog>(state: &G, action: Action, viewer: Colour) -> Glimpse<G> {
    Glimpse {
        known: state.disguise(action, viewer).is_none().then_some(action),
        view: state.after(action).look(viewer),
    }
}

fn with_crew<G: Fog>(start: &G, work: impl FnOnce(&mut Crew)) {
    let request = Request { limits: Limits::NONE, style: Style::default(), signals: &Signals::default(), seed: 1 };
    threads::together(start, &request, &mut Memory::new(1).unwrap(), work);
}

/// Follows a random game, move by move, for as long as few worlds fit.
fn enumerate<G: Fog>(start: G, crew: &mut Crew) {
    let rng = &mut StdRng::seed_from_u64(2);
    let mut sightings = Sightings { viewer: Colour::White, start, glimpses: Vec::new() };
    let (mut truth, mut worlds, mut trail) = (start, vec![start], None);
    while worlds.len() < 300 && sightings.glimpses.len() < 40 {
        let Some(&action) = truth.action_list().choose(rng) else { break };
        let seen = glimpse(&truth, action, Colour::White);
        truth.play(action);
        let mut keys = HashSet::new();
        let mut heirs = Vec::new();
        for world in &worlds {
            let fitting = world.action_list().into_iter().filter(|&other| glimpse(world, other, Colour::White) == seen);
            heirs.extend(fitting.map(|other| world.after(other)).filter(|heir| keys.insert(heir.key())));
        }
        worlds = heirs;
        sightings.glimpses.push(seen);
        trail = Trail::follow(trail, &sightings, 1 << 20, crew, rng);
        let belief = &trail.as_ref().unwrap().belief;
        assert!(belief.is_complete() && keys.contains(&truth.key()));
        assert_eq!((0..belief.count()).map(|index| belief.world(index).state.key()).collect::<HashSet<_>>(), keys);
    }
    assert!(sightings.glimpses.len() >= 4);
}

/// White has drawn one of two moves that Black cannot see, and Black has answered unseen.
fn find_twins<G: Fog>(start: G, crew: &mut Crew) {
    let rng = &mut StdRng::seed_from_u64(1);
    let mut sightings = Sightings { viewer: Colour::White, start, glimpses: Vec::new() };
    let mut trail = Trail::follow(None, &sightings, 1 << 20, crew, rng).unwrap();
    let mix = ["a2a3", "h2h3"].map(|text| start.read_action(text).unwrap());
    trail.decide(mix.map(|action| Choice { action, probability: 0.5, value: 0.0 }).into(), Answers::new());
    let next = start.after(mix[0]);
    let reply = next.read_action("g8f6").unwrap();
    sightings.glimpses = vec![glimpse(&start, mix[0], Colour::White), glimpse(&next, reply, Colour::White)];
    let trail = Trail::follow(Some(trail), &sightings, 1 << 20, crew, rng).unwrap();
    let actions = [(trail.belief.witness().action_list()[0], 1.0)];
    let sampling = Sampling::new(&trail.belief, &actions, 0, crew.leader(), rng);
    let roots = Subgame::new(&trail, &sampling.candidates, 100, rng).roots;
    let worlds: Vec<G> = roots.iter().map(|root| root.world.state).collect();
    assert!(worlds.contains(&next.after(reply)) && worlds.contains(&start.after(mix[1]).after(reply)));
    // After e6 or d6 a bishop of Black's would see the difference.
    let seen = ["e7e6", "e7e5", "d7d6", "d7d5"].map(|text| start.after(mix[1]).after(next.read_action(text).unwrap()));
    assert!(!seen.iter().any(|world| worlds.contains(world)));
}

/// The queen goes where a pawn takes it, takes a guarded rook, or leaves its king open.
fn form_impressions<G: Fog>(start: G) {
    let world = start.read_fen("4k3/4r1p1/8/3p4/8/8/4Q3/4K3 w - - 0 1").unwrap();
    let of = |text| Impressions::around(0).of(&world, world.read_action(text).unwrap());
    let [lost, traded] = ["e2e4", "e2e7"].map(|text| of(text).estimate().unwrap());
    assert!(lost < traded - 0.1 && traded < -0.3, "{lost} {traded}");
    assert!(matches!(of("e2d2"), Impression::SuddenEnd(..-0.9)));
}

/// Black sees a queen for the taking.
fn forecast<G: Fog>(start: G, crew: &mut Crew) {
    let world = World::known(start.read_fen("rnbqkbnr/ppp2ppp/8/3pp3/4Q3/8/PPPP1PPP/RNB1KBNR b KQkq - 0 4").unwrap());
    let actions = world.state.action_list();
    let capture = actions.iter().position(|&action| world.state.spell(action) == "d5e4").unwrap();
    let trained = Evaluator::new(&start, Settings { game: darkness(), ..Settings::default() }.style_in_use().model);
    assert!(trained.policy.is_some() && crew.leader().evaluator.policy.is_none());
    for evaluator in [&trained, &crew.leader().evaluator] {
        let probabilities = Forecast::of(&world, &actions, evaluator).probabilities;
        assert!(probabilities[capture] > 0.8 && (probabilities.iter().sum::<f32>() - 1.0).abs() < 1e-4);
    }
}

/// A knight attacks Black's queen, from a square that the pawn on f4 does not see or from one that it does.
fn foresee_losses<G: Fog>(start: G, crew: &mut Crew) {
    let [unseen, seen] = ["8/PPPPPPNP", "5N2/PPPPPP1P"].map(|ranks| {
        let state = start.read_fen(&format!("4k3/ppppp1pp/8/8/5p1q/{ranks}/3QK3 b - - 0 1")).unwrap();
        Response::in_world(&World::known(state), crew.leader()).unwrap().loss()
    });
    assert!(unseen > 0.05 && unseen > 1.5 * seen, "{unseen} {seen}");
}

/// After a2a3 White cannot see either knight move, but has found that the one to h6 is the worse.
fn weigh_by_regrets<G: Fog>(start: G, crew: &mut Crew) {
    let rng = &mut StdRng::seed_from_u64(1);
    let action = start.read_action("a2a3").unwrap();
    let next = start.after(action);
    let replies = ["g8f6", "g8h6"].map(|text| next.read_action(text).unwrap());
    let [plain, informed] = [false, true].map(|remembers| {
        let mut sightings = Sightings { viewer: Colour::White, start, glimpses: Vec::new() };
        let mut trail = Trail::follow(None, &sightings, 1 << 20, crew, rng).unwrap();
        let mut sampling = Sampling::new(&trail.belief, &[(action, 1.0)], 0, crew.leader(), rng);
        let foresight = Foresight { belief: &trail.belief, work: 0, corrects: false };
        let answers = foresight.judge(&mut sampling.candidates, crew, &|_| false, rng);
        let answers = if remembers { answers } else { Answers::new() };
        trail.decide(vec![Choice { action, probability: 1.0, value: 0.0 }], answers);
        sightings.glimpses = vec![glimpse(&start, action, Colour::White), glimpse(&next, replies[0], Colour::White)];
        let belief = Trail::follow(Some(trail), &sightings, 1 << 20, crew, rng).unwrap().belief;
        let worlds = belief.sample(usize::MAX, rng);
        let share =
            |reply| worlds.iter().find(|&&(index, _)| belief.world(index).state == next.after(reply)).unwrap().1;
        share(replies[0]) / share(replies[1])
    });
    assert!(plain > 1.0 && informed > plain, "{plain} {informed}");
}

fn darkness() -> &'static Entry {
    Entry::find("darkness").unwrap()
}

enum Trial {
    Enumerate,
    FindTwins,
    FormImpressions,
    Forecast,
    ForeseeLosses,
    WeighByRegrets,
}

impl Host for Trial {
    type Output = ();

    fn fog<G: Fog>(self, start: G) {
        with_crew(&start, |crew| match self {
            Trial::Enumerate => enumerate(start, crew),
            Trial::FindTwins => find_twins(start, crew),
            Trial::FormImpressions => form_impressions(start),
            Trial::Forecast => forecast(start, crew),
            Trial::ForeseeLosses => foresee_losses(start, crew),
            Trial::WeighByRegrets => weigh_by_regrets(start, crew),
        });
    }

    fn open<G: Searchable>(self, _: G) {
        panic!("the game has no fog");
    }

    fn solved<G: Solved>(self, _: G) {
        panic!("the game has no fog");
    }
}

#[test]
fn a_belief_holds_exactly_the_worlds_that_fit() {
    for game in ["darkness", "fog+drops", "fog+dice", "fog+capablanca", "fog+doublemove"] {
        Entry::find(game).unwrap().open(&Setup::default(), Trial::Enumerate);
    }
}

#[test]
fn a_subgame_holds_the_worlds_that_only_the_opponent_thinks_possible() {
    darkness().open(&Setup::default(), Trial::FindTwins);
}

#[test]
fn an_impression_counts_what_is_won_and_what_is_left_to_be_won() {
    darkness().open(&Setup::default(), Trial::FormImpressions);
}

#[test]
fn a_plain_win_is_foreseen_with_a_policy_and_without() {
    darkness().open(&Setup::default(), Trial::Forecast);
}

#[test]
fn a_side_is_foreseen_to_lose_more_by_a_threat_that_it_does_not_see() {
    darkness().open(&Setup::default(), Trial::ForeseeLosses);
}

#[test]
fn an_unseen_move_that_was_found_to_be_poor_is_thought_less_likely() {
    darkness().open(&Setup::default(), Trial::WeighByRegrets);
}
