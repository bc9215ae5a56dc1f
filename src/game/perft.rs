//! Counts the lines of play of a given length.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Action, Counter, Game, Wanted};
use crate::cpu::at_full_speed;
use crate::pool;

/// Deeper than any count could finish, unless nearly every move is forced, and shallow enough for the stack.
pub const MAX_DEPTH: u32 = 255;
const STACK_SIZE: usize = 2 << 20;
/// More actions than this go to the threads in batches. Handing over each of a thousand takes longer than a shallow count.
const MOST_BATCHES: usize = 64;

/// Counts the lines that begin with each action, and reports them in order. Returns the sum, unless it is stopped.
pub fn divide<G: Game>(
    game: &G,
    depth: u32,
    threads: usize,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Action, u64),
) -> Option<u64> {
    let Some(depth) = depth.checked_sub(1) else { return Some(1) };
    let count_after =
        |action, stack: &mut _| Some(count(&game.after(action), depth, stack, stop)).filter(|_| !stop.load(Relaxed));
    share_out(&game.action_list(), threads, &count_after, report)
}

/// Counts the lines after an action, with a stack to work in, unless it is stopped.
type CountAfter<'a> = dyn Fn(Action, &mut Vec<Action>) -> Option<u64> + Sync + 'a;

fn share_out(
    actions: &[Action],
    threads: usize,
    count_after: &CountAfter,
    report: &mut dyn FnMut(Action, u64),
) -> Option<u64> {
    let mut counts = vec![None; actions.len()];
    let mut reported = 0;
    let batch_size = actions.len().div_ceil(MOST_BATCHES).max(1);
    let work = |stack: &mut _, (number, batch): (usize, &[Action])| {
        Ok((number * batch_size, batch.iter().map(|&action| count_after(action, stack)).collect()))
    };
    let collect = |(start, batch): (usize, Vec<Option<u64>>)| {
        counts[start..][..batch.len()].copy_from_slice(&batch);
        while let Some(&Some(lines)) = counts.get(reported) {
            report(actions[reported], lines);
            reported += 1;
        }
        Ok(!batch.contains(&None))
    };
    pool::run(threads.min(actions.len()), STACK_SIZE, actions.chunks(batch_size).enumerate(), work, collect)
        .expect("the system grants the threads");
    counts.into_iter().sum()
}

/// The last actions are only counted, never played. `stack` holds the lists of all levels, so nothing is allocated.
fn count<G: Game>(game: &G, depth: u32, stack: &mut Vec<Action>, stop: &AtomicBool) -> u64 {
    match depth {
        0 => return 1,
        1 => return game.count_actions(),
        _ if stop.load(Relaxed) => return 0,
        _ => {}
    }
    let start = stack.len();
    game.list_actions(Wanted::All, stack);
    let lines = match depth {
        2 => count_replies(game, &stack[start..]),
        _ => (start..stack.len()).map(|index| count(&game.after(stack[index]), depth - 1, stack, stop)).sum(),
    };
    stack.truncate(start);
    lines
}

/// Nearly all the time goes here. With playing and counting in one function, what counting does not read is not written.
#[inline(never)]
fn count_replies<G: Game>(game: &G, actions: &[Action]) -> u64 {
    at_full_speed!({
        let mut counter = Counter(0);
        for &action in actions {
            let mut next = *game;
            next.play_from(game, action);
            next.actions(Wanted::All, &mut counter);
        }
        counter.0
    })
}
