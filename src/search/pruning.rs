//! Pruning and reductions: which actions get a shallower search, or none.

use super::history::QuietCounters;
use super::node::{Node, NodeInfo};
use super::score::Score;
use crate::game::{Action, Form, Searchable};

/// For each ply of depth, the points of history below zero at which a quiet action is pruned.
const BAD_HISTORY: i32 = 6000; // ± 1500
/// What a quiet move may lose in an exchange, for each square of its reduced depth. With sudden wins it is twice that.
const BEARABLE_LOSS: i32 = 25; // ± 10
/// What a capture or check may lose, for each ply, in hundredths of the game's margin.
const BEARABLE_SACRIFICE: i32 = 200; // ± 60
/// Above this depth, no action is pruned for its exchange or its history.
const PRUNING_DEPTH: i32 = 8; // ± 2
/// Above this depth, no evaluation is bad or good enough to spare a search.
const FUTILITY_DEPTH: i32 = 5; // ± 1
/// What futility pruning adds to the game's margin for each ply, and what its reverse adds once.
const FUTILITY_SLACK: i32 = 5; // ± 25
const REVERSE_SLACK: i32 = 35; // ± 25
/// What each step of [sharpness](Searchable::sharpness) adds to that margin.
const MARGIN_PER_SHARPNESS: i32 = 40; // ± 10
/// The actions that late move pruning lets through, besides the square of the depth.
const LEAST_TRIES: i32 = 4; // ± 2
/// In 256ths of a ply: the least reduction. So many points of history take one off.
const LEAST_REDUCTION: i32 = 210; // ± 100
const HISTORY_PER_REDUCTION: i32 = 42; // ± 12
/// In 256ths of a ply. In a sharp state few moves are playable, and the extended ones take the time.
const REDUCTION_PER_SHARPNESS: i32 = 85; // ± 40
/// The hundredths of a ply that are added when the depth and the place in the order are both two.
const REDUCTION_GROWTH: i32 = 23; // ± 6
/// In plies. A sacrifice comes last at the root, and a deep search would be slow to look into it.
const GREATEST_ROOT_REDUCTION: i32 = 2; // ± 1

/// An action about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub action: Action,
    /// How many came before it.
    pub index: i32,
    pub slot: usize,
    /// Its histories, if it is quiet.
    pub quiet: Option<QuietCounters>,
    pub gives_check: bool,
    pub history: i32,
}

/// Whether so many actions have failed that the plain quiet ones left are not worth a look.
#[inline]
pub fn late_move_pruning(node: Node, info: &NodeInfo, tried: i32, patience: i32) -> bool {
    3 * tried * if info.is_improving { 1 } else { 2 } > (LEAST_TRIES + node.depth * node.depth) * patience
}

/// Pruning near the horizon by static exchange evaluation (SEE), futility and history.
#[inline]
pub fn prunes_action<G: Searchable>(game: &G, node: Node, info: &NodeInfo, tried: Candidate) -> bool {
    if !game.params().futility || node.depth > PRUNING_DEPTH || tried.action.form() == Form::Choice {
        return false;
    }
    if tried.quiet.is_none() || tried.gives_check {
        return !tried.gives_check && is_futile_capture(game, node, info, tried)
            || !game.see_ge(tried.action, -BEARABLE_SACRIFICE * game.params().margin * node.depth / 100);
    }
    let depth = reduced_depth(node, tried.index);
    let bearable_loss = BEARABLE_LOSS * if game.params().has_sudden_wins { 2 } else { 1 };
    futility_pruning(game, node, info, tried.index, game.promise(tried.action).max(0))
        || !info.in_check && tried.history < -BAD_HISTORY * node.depth
        || !game.see_ge(tried.action, -bearable_loss * depth * depth)
}

/// Whether a quiet action so late in the order, and with so much promise, cannot be expected to reach alpha.
#[inline]
pub fn futility_pruning<G: Searchable>(game: &G, node: Node, info: &NodeInfo, index: i32, promise: i32) -> bool {
    let optimistic =
        info.static_eval + (margin_per_ply(game) + FUTILITY_SLACK) * (reduced_depth(node, index) + 1) + promise;
    game.params().futility && node.depth <= FUTILITY_DEPTH && !info.in_check && optimistic <= node.alpha
}

/// The same for a capture, even if nothing takes back.
#[inline]
fn is_futile_capture<G: Searchable>(game: &G, node: Node, info: &NodeInfo, tried: Candidate) -> bool {
    let margins = 2 + 3 * reduced_depth(node, tried.index) / 2;
    let optimistic = info.static_eval + game.stakes(tried.action).gain * 5 / 4 + margins * game.params().margin;
    node.depth <= FUTILITY_DEPTH && !info.in_check && optimistic <= node.alpha
}

/// Reverse futility pruning: so far above beta that no quiet reply will bring it back.
#[inline]
pub fn reverse_futility<G: Searchable>(game: &G, node: Node, info: &NodeInfo, surplus: Score) -> Option<Score> {
    let margin = margin_per_ply(game) * (node.depth - i32::from(info.is_improving)) + REVERSE_SLACK;
    (game.params().pruning && node.depth <= FUTILITY_DEPTH && surplus >= margin).then_some(node.beta + surplus / 2)
}

#[inline]
fn margin_per_ply<G: Searchable>(game: &G) -> i32 {
    game.params().margin + MARGIN_PER_SHARPNESS * game.sharpness()
}

#[inline]
fn reduced_depth(node: Node, index: i32) -> i32 {
    (node.depth - 1 - base_reduction(node.depth, index) / 256).max(0)
}

/// Late move reductions (LMR): the plies to take off the first search of the action that led from `game` to `next`.
#[inline]
pub fn late_move_reduction<G: Searchable>([game, next]: [&G; 2], node: Node, info: &NodeInfo, tried: Candidate) -> i32 {
    if node.depth < 2 || tried.index < 1 + i32::from(node.is_pv()) {
        return 0;
    }
    let is_capture_expected = || info.tt_move().is_some_and(|action| game.stakes(action).gain > 0);
    let is_too_slow = game.params().has_sudden_wins && tried.quiet.is_some() && is_capture_expected();
    let more = [node.is_cut, node.is_cut && info.tt_move().is_none(), !info.is_improving, is_too_slow].map(i32::from);
    let is_urgent_evasion = info.in_check && next.params().has_sudden_wins;
    let fewer = [node.is_pv(), tried.gives_check, tried.quiet.is_none(), is_urgent_evasion].map(i32::from);
    let plies = more.iter().sum::<i32>() - fewer.iter().sum::<i32>();
    let parts = REDUCTION_PER_SHARPNESS * next.sharpness() - tried.history / HISTORY_PER_REDUCTION;
    let reduction = (base_reduction(node.depth, tried.index) + 256 * plies + parts) / 256;
    let compels = next.params().has_compulsion && !info.in_check && next.is_forced();
    (if node.ply == 0 { reduction.min(GREATEST_ROOT_REDUCTION) } else { reduction }) - i32::from(compels)
}

/// In 256ths of a ply. It grows with the logarithms of the depth and of the action's place in the order.
#[inline]
fn base_reduction(depth: i32, index: i32) -> i32 {
    // A float's top bits are its binary logarithm in sixteenths, near enough.
    let logarithm = |number: i32| ((number as f32).to_bits() as i32 >> 19) - (127 << 4);
    LEAST_REDUCTION + logarithm(depth) * logarithm(index + 1) * REDUCTION_GROWTH / 100
}
