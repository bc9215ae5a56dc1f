//! The rules that a game can pick from, one to a file. `docs/adding-a-mechanic.md` says how to write one.

mod blast;
mod cards;
mod carrier;
mod cheats;
mod check_counting;
mod check_runs;
mod coin;
mod colour_swap;
mod dice;
mod double_leap;
mod drop_mates;
mod drops;
mod enemy_moves;
mod exile;
mod extinction;
mod faces;
mod flag;
mod fog;
mod fog_view;
mod forbidden_check;
mod forward_only;
mod jump_captures;
mod last_rank_race;
mod longest_move;
mod meddle;
mod must_capture;
mod must_mate;
mod outlaw;
mod pack;
mod roles;
mod selfmate;
mod series;
mod shots;
mod tempo_race;
mod truce;
mod victim_blast;

pub use cheats::describe_rule;
pub use roles::{Effect, Ending, ExtraMoves, Filter, Judge, Reach, Step, Terms, Text, Tracker};

use crate::position::Instance;
use crate::variant::{Builder, Fault, Key};

/// What a game hides from its players, which decides how it is searched.
#[derive(Clone, Copy)]
pub enum Secrets {
    None,
    Fog,
    Series(series::CardSeries),
}

/// Whether the fast instances can have a mechanic, which is otherwise not compiled for them.
const fn is_fast(keys: &[Key]) -> bool {
    keys.is_empty() || keys[0].is_fast
}

macro_rules! mechanics {
    ($($module:ident: $title:literal,)*) => {
        pub const KEYS: &[(&str, &[Key])] = &[$(($title, $module::KEYS)),*];

        /// Lets each mechanic that the game's keys switch on add its parts.
        pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
            $(if const { !I::FIDE || is_fast($module::KEYS) } {
                $module::install(game)?;
            })*
            Ok(())
        }
    };
}

// Filters run in this order: first those that forbid a move, then those that choose among the moves that are left.
mechanics! {
    drops: "Hands and drops",
    check_counting: "Counted checks",
    flag: "Reaching a region",
    last_rank_race: "Reaching the last rank",
    extinction: "Extinction",
    selfmate: "Selfmate",
    tempo_race: "Running out of moves",
    blast: "Explosions",
    victim_blast: "Bombs",
    jump_captures: "Captures by jumping",
    forward_only: "Pieces that cannot turn back",
    carrier: "A piece that carries others",
    shots: "Shots",
    double_leap: "A double move, once a game",
    exile: "Leaving the board",
    enemy_moves: "Moving the opponent's pieces",
    outlaw: "Breaking the rules",
    cheats: "Rules that are made up in play",
    fog: "Fog",
    truce: "A truce",
    check_runs: "Runs of checks",
    forbidden_check: "No checking",
    drop_mates: "No mate by a drop",
    coin: "The coin",
    colour_swap: "Changing colours",
    cards: "Cards",
    meddle: "Meddling",
    must_capture: "Compulsory captures",
    must_mate: "Compulsory mates",
    longest_move: "Longest moves",
    series: "Series against a stack of cards",
    dice: "Dice",
}
