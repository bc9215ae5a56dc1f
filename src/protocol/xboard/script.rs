//! Works out, from the difference between two pictures, the steps that take XBoard from one to the other.
//!
//! Two engines work out the same scripts, so the first step of one is enough to tell the other which action was played.

use super::picture::{EMPTY, Picture, Step, colour_of};
use crate::engine::{Colour, Gesture, Spot};

/// No action changes more squares than this.
const MOST_STEPS: usize = 32;

/// Each step with the side that must send it.
pub type Script = Vec<(Colour, Step)>;

/// A script for each action, given with the picture that it leads to. None where XBoard cannot get there.
pub fn for_each(now: &Picture, side: Colour, actions: &[(String, Picture)]) -> Vec<Option<Script>> {
    let mut taken = Vec::new();
    let mut signals = signals(now, side);
    let mut script = |(action, target): &(String, Picture)| {
        let natural = natural_step(now, target, side, action).filter(|step| !taken.contains(step));
        let first = natural.or_else(|| signals.next())?;
        taken.push(first.clone());
        let mut script = vec![(side, first.clone())];
        mend(now.after(&first, side)?, target, side, &mut script).map(|()| script)
    };
    actions.iter().map(&mut script).collect()
}

/// The move that a person would make for an action, if it leaves nothing to be taken back.
pub fn natural_step(now: &Picture, target: &Picture, side: Colour, action: &str) -> Option<Step> {
    let gesture = Gesture::of(action);
    if let (Some(letter), &[to]) = (gesture.drop, &gesture.spots[..]) {
        return (now[to] == EMPTY && target[to] != EMPTY).then_some(Step::Drop(letter, to));
    }
    let (from, to) = gesture.journey().filter(|&(from, to)| {
        colour_of(now[from]) == Some(side) && target[from] == EMPTY && colour_of(target[to]) == Some(side)
    })?;
    let victims = now.spots().filter(|&spot| colour_of(now[spot]) == Some(!side) && target[spot] == EMPTY);
    let mut steps = [None].into_iter().chain(victims.map(Some)).map(|via| journey(now, from, via, to, target[to]));
    let whole = steps.find(|step| now.after(step, side).as_ref() == Some(target));
    whole.or_else(|| Some(journey(now, from, None, to, target[to])).filter(|step| is_plain(now, step, side)))
}

fn journey(now: &Picture, from: Spot, via: Option<Spot>, to: Spot, sign: char) -> Step {
    let becomes = (sign != now[from] || now.promotes(sign, to)).then(|| sign.to_ascii_lowercase());
    Step::Move { from, via, to, becomes }
}

fn is_plain(now: &Picture, step: &Step, side: Colour) -> bool {
    now.after(step, side) == Some(now.plainly_after(step, side))
}

fn carriers(now: &Picture, side: Colour) -> impl Iterator<Item = Spot> {
    now.spots().filter(move |&spot| colour_of(now[spot]) == Some(side) && !now.promotes(now[spot], spot))
}

/// Steps that change nothing: a piece goes to an empty square and back. They name the actions that are no moves.
fn signals(now: &Picture, side: Colour) -> impl Iterator<Item = Step> {
    let vacancies = now.spots().filter(|&spot| now[spot] == EMPTY);
    carriers(now, side).flat_map(move |from| {
        vacancies.clone().map(move |via| Step::Move { from, via: Some(via), to: from, becomes: None })
    })
}

fn mend(mut now: Picture, target: &Picture, mover: Colour, script: &mut Script) -> Option<()> {
    while now != *target {
        let (side, step) = next_repair(&now, target, mover).filter(|_| script.len() < MOST_STEPS)?;
        // Between two steps of one side, the other passes.
        now.leap = now.leap.filter(|_| script.last().is_some_and(|&(last, _)| last != side));
        now = now.after(&step, side)?;
        script.push((side, step));
    }
    Some(())
}

/// Brings a piece to where it is missing, or else removes one that is too many.
fn next_repair(now: &Picture, target: &Picture, mover: Colour) -> Option<(Colour, Step)> {
    let mut surplus = now.spots().filter(|&spot| now[spot] != target[spot] && now[spot] != EMPTY);
    let wanting = now.spots().filter(|&spot| now[spot] != target[spot] && target[spot] != EMPTY);
    let Some(to) = wanting.min_by_key(|&spot| colour_of(now[spot]) == colour_of(target[spot])) else {
        let victim = surplus.next()?;
        let from = carriers(now, mover).find(|&spot| now[spot] == target[spot])?;
        return Some((mover, Step::Move { from, via: Some(victim), to: from, becomes: None }));
    };
    let sign = target[to];
    let side = colour_of(target[to])?;
    let from = surplus.filter(|&spot| colour_of(now[spot]) == Some(side)).min_by_key(|&spot| now[spot] != sign)?;
    // Where XBoard would castle or take en passant, the piece goes round by a square on another rank.
    let is_detour = |&spot: &Spot| {
        now[spot] == EMPTY && target[spot] == EMPTY && spot.rank != to.rank && spot.rank.abs_diff(to.rank) < 3
    };
    let mut detours: Vec<Spot> = now.spots().filter(is_detour).collect();
    detours.sort_by_key(|spot| spot.file.abs_diff(to.file));
    let mut steps = [journey(now, from, None, to, sign)]
        .into_iter()
        .chain(detours.into_iter().map(|spot| journey(now, from, None, spot, now[from])));
    steps.find(|step| is_plain(now, step, side)).map(|step| (side, step))
}
