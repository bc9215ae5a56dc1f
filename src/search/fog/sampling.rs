//! Perfect information Monte Carlo (PIMC): each action is scored by alpha-beta in a sample of the worlds, ever deeper for
//! ever fewer actions and worlds. It sees tactics well, and cannot value a look or a bluff.

use std::sync::{Mutex, PoisonError};

use rand::prelude::*;

use super::belief::Belief;
use super::impressions::{Impression, Impressions};
use super::sample::sample;
use crate::game::{Action, Fog};
use crate::search::cfr::{self, Choice};
use crate::search::score::{self, Score};
use crate::search::searcher::{IsLate, Searcher};
use crate::search::threads::Crew;

/// An impression is formed for each so many nodes of work, in at most so many worlds.
const WORK_PER_IMPRESSION: usize = 2;
const MOST_GLANCED: usize = 20_000;
/// On a large board they are slower, and end when this share of the time is gone.
const LAST_IMPRESSION: f32 = 0.6;
/// The first depth has a search for each so many nodes of work, and so fewer worlds where there are many actions.
const WORK_PER_SEARCH: usize = 45;
/// It has at least the first number of worlds, however late it is, and at most the second.
const FIRST_WORLDS: [usize; 2] = [4, 400];
/// Depth is not worth having in fewer worlds than this.
const FEWEST_WORLDS: usize = 12;
/// An action that falls so far short of the best, in expected result, is searched no deeper.
const HOPELESS: f32 = 0.15;
/// So many lots are drawn to find how often each action wins one.
const LOTS: usize = 32;

/// An action, and what is known of its expected result.
pub struct Candidate {
    pub action: Action,
    /// The chance that it leads to a sudden end, and what those worlds add to its value.
    ends: f32,
    sudden: f32,
    /// Its mean value in the other worlds.
    rest: f32,
    /// What is left of its value for the risk of a repetition.
    novelty: f32,
    /// Its last value in each world of the first sample.
    values: Vec<Option<f32>>,
}

impl Candidate {
    pub fn value(&self) -> f32 {
        self.sudden + (1.0 - self.ends) * self.rest * self.novelty
    }

    /// Adds to its value in the worlds without a sudden end.
    pub fn adjust(&mut self, change: f32) {
        self.rest = (self.rest + change).clamp(-1.0, 1.0);
    }

    fn add(&mut self, impression: Impression, share: f32) {
        match impression {
            Impression::SuddenEnd(value) => (self.ends, self.sudden) = (self.ends + share, self.sudden + share * value),
            Impression::Estimate(value) => self.rest += share * value,
        }
    }

    /// Turns the sums over worlds with this total share into means.
    fn average(&mut self, total: f32) {
        self.rest = (self.rest / (total - self.ends).max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0);
        self.ends /= total;
        self.sudden /= total;
    }
}

pub fn put_best_first(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.value().total_cmp(&a.value()));
}

pub struct Sampling<G> {
    worlds: Vec<G>,
    /// The places and weights of those that are still searched.
    searched: Vec<(usize, f32)>,
    /// The best first.
    pub candidates: Vec<Candidate>,
    pub depth: i32,
}

impl<G: Fog> Sampling<G> {
    /// Each action comes with its [`Candidate::novelty`]. Without any `work`, one guessed world is taken for the truth.
    pub fn new(
        belief: &Belief<G>,
        actions: &[(Action, f32)],
        work: usize,
        searcher: &mut Searcher,
        rng: &mut StdRng,
    ) -> Self {
        let many = belief.sample((work / (WORK_PER_IMPRESSION * actions.len())).clamp(1, MOST_GLANCED), rng);
        let affordable = (work / (WORK_PER_SEARCH * actions.len())).clamp(FIRST_WORLDS[0], FIRST_WORLDS[1]);
        let few = if work == 0 { many.clone() } else { belief.sample(affordable, rng) };
        let worlds: Vec<G> = few.iter().map(|&(index, _)| belief.world(index).state).collect();
        let usual = worlds.iter().map(|world| searcher.evaluate(world)).sum::<Score>() / worlds.len() as Score;
        let mut impressions = Impressions::around(usual);
        let mut candidates = Vec::new();
        for &(action, novelty) in actions {
            let values = worlds.iter().map(|world| impressions.of(world, action).estimate()).collect();
            candidates.push(Candidate { action, ends: 0.0, sudden: 0.0, rest: 0.0, novelty, values });
        }
        let mut total = 0.0;
        for (index, share) in many {
            let world = belief.world(index).state;
            candidates.iter_mut().for_each(|candidate| candidate.add(impressions.of(&world, candidate.action), share));
            total += share;
            if searcher.has_used(LAST_IMPRESSION) {
                break;
            }
        }
        candidates.iter_mut().for_each(|candidate| candidate.average(total));
        put_best_first(&mut candidates);
        Sampling { worlds, searched: few.iter().map(|&(_, share)| share).enumerate().collect(), candidates, depth: 0 }
    }

    /// Searches one action deeper, keeping at least `finalists` of those that have any hope, until `is_late`.
    pub fn deepen(&mut self, finalists: Finalists, crew: &mut Crew, is_late: IsLate, rng: &mut StdRng) {
        narrow(&mut self.candidates, finalists, self.depth);
        if self.depth > 1 {
            let weights: Vec<f32> = self.searched.iter().map(|&(_, weight)| weight).collect();
            let kept = sample(&weights, (weights.len() * 2 / 3).max(FEWEST_WORLDS), rng);
            self.searched = kept.into_iter().map(|(place, weight)| (self.searched[place].0, weight)).collect();
        }
        self.depth += 1;
        let count = self.candidates.len();
        let found = Mutex::new(vec![None; count * self.searched.len()]);
        crew.share_out(count * self.searched.len(), &|job, searcher| {
            let is_needed = self.depth == 1 && job / count < FIRST_WORLDS[0];
            if searcher.is_aborted || !is_needed && is_late(searcher) {
                return;
            }
            let (world, candidate) = (self.searched[job / count].0, &self.candidates[job % count]);
            let value = searcher.value_in(&self.worlds[world], candidate.action, self.depth, candidate.values[world]);
            found.lock().unwrap_or_else(PoisonError::into_inner)[job] = (!searcher.is_aborted).then_some(value);
        });
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        take_in(&mut self.candidates, &self.searched, &found, self.depth == 1);
    }
}

/// How many actions stay: so many with any hope, and so many in any case.
#[derive(Clone, Copy)]
pub struct Finalists {
    pub hopeful: usize,
    pub shown: usize,
}

fn narrow(candidates: &mut Vec<Candidate>, Finalists { hopeful, shown }: Finalists, depth: i32) {
    let bar = candidates[0].value() - if depth > 2 { HOPELESS } else { 2.0 * HOPELESS };
    let with_hope = candidates.iter().take_while(|candidate| candidate.value() >= bar).count().max(2);
    let room = if depth == 0 { candidates.len() } else { candidates.len() / 2 };
    candidates.truncate(room.max(hopeful).min(with_hope).max(shown));
}

/// Adds to each mean how much the values have changed in the worlds that were searched, as in multilevel Monte Carlo.
/// So the worlds that are searched no more still count. A depth that was cut short counts if half of it is done.
/// `found` holds, by world and candidate, any search's result, which is none at a sudden end.
fn take_in(candidates: &mut [Candidate], worlds: &[(usize, f32)], found: &[Option<Option<f32>>], is_first: bool) {
    let rows = worlds.iter().zip(found.chunks(candidates.len()));
    let rows: Vec<_> = rows.filter(|(_, row)| row.iter().all(Option::is_some)).collect();
    if is_first || 2 * rows.len() > worlds.len() {
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let (mut change, mut total) = (0.0, 0.0);
            for &(&(world, weight), row) in &rows {
                let Some(value) = row[index].flatten() else { continue };
                change += weight * (value - candidate.values[world].replace(value).unwrap_or(candidate.rest));
                total += weight;
            }
            candidate.adjust(change / total.max(f32::MIN_POSITIVE));
        }
    }
    put_best_first(candidates);
}

/// How often each candidate comes first when up to `blur` hundredths of a pawn are added to each score.
pub fn by_lot(candidates: &[Candidate], blur: Score, rng: &mut StdRng) -> Vec<Choice> {
    let choice = |tried: &Candidate| Choice { action: tried.action, probability: 0.0, value: tried.value() };
    let mut choices: Vec<Choice> = candidates.iter().map(choice).collect();
    let best = score::of_expectation(choices[0].value.into());
    let scores = choices.iter().map(|choice| score::of_expectation(choice.value.into()));
    let scores: Vec<Score> = scores.take_while(|&score| score + blur >= best).collect();
    for _ in 0..LOTS {
        let winner = (0..scores.len()).rev().max_by_key(|&index| scores[index] + rng.random_range(0..=blur));
        choices[winner.unwrap_or(0)].probability += 1.0 / LOTS as f32;
    }
    cfr::rank(&mut choices);
    choices
}
