//! The rules that a game can pick from, one to a file. `docs/adding-a-mechanic.md` says how to write one.

mod advancing;
mod bikjang;
mod bishop_drops;
mod blast;
mod cards;
mod carrier;
mod castling_rights;
mod chasing;
mod cheats;
mod check_counting;
mod check_runs;
mod checkless;
mod coin;
mod colour_swap;
mod connect;
mod dice;
mod double_leap;
mod doubled_drops;
mod drop_mates;
mod drops;
mod enclosing_drops;
mod enemy_moves;
mod exile;
mod extinction;
mod faces;
mod flag;
mod flips;
mod fog;
mod fog_inputs;
mod fog_odds;
mod fog_terms;
mod fog_traces;
mod fog_view;
mod forbidden_check;
mod forward_only;
mod gates;
mod honour_count;
mod immobility;
mod jump_captures;
mod last_rank_race;
mod longest_move;
mod makpong;
mod material_counting;
mod meddle;
mod metamorphosis;
mod move_repetition;
mod must_capture;
mod must_drop;
mod must_mate;
mod outlaw;
mod pack;
mod passing;
mod pawn_drop_mate;
mod perpetual_check;
mod petrify;
mod piece_promotion;
mod pseudo_royals;
mod relay;
mod roles;
mod royal_types;
mod selfmate;
mod series;
mod shatar_mate;
mod shots;
mod sittuyin_promotion;
mod tempo_race;
mod truce;
mod turncoats;
mod victim_blast;
mod walls;

pub use cheats::describe_rule;
pub use roles::{
    DropRule, Effect, Ending, ExtraMoves, Filter, Inventory, Judge, PseudoRoyals, Reach, Step, Terms, Text, Tracker,
};

use crate::position::Instance;
use crate::variant::{Builder, Fault, Key, Needs};

/// What a game hides from its players, which decides how it is searched.
#[derive(Clone, Copy)]
pub enum Secrets {
    None,
    Fog,
    Series(series::CardSeries),
    Rules(cheats::SecretRules),
}

impl Secrets {
    /// Whether one side knows anything that the other does not.
    pub fn exist(&self) -> bool {
        match self {
            Secrets::None => false,
            Secrets::Series(series) => series.is_stacked,
            Secrets::Fog | Secrets::Rules(_) => true,
        }
    }
}

/// Whether an instance can have a mechanic, which is otherwise not compiled for it. The first key tells.
const fn fits<I: Instance>(keys: &[Key]) -> bool {
    match keys.first() {
        None | Some(Key { needs: Needs::Fide, .. }) => true,
        Some(Key { needs: Needs::Chessmen, .. }) => !I::FIDE,
        Some(Key { needs: Needs::General, .. }) => !I::CHESSMEN,
    }
}

macro_rules! mechanics {
    ($($module:ident: $title:literal,)*) => {
        pub const KEYS: &[(&str, &[Key])] = &[$(($title, $module::KEYS)),*];

        /// Lets each mechanic that the game's keys switch on add its parts.
        pub fn install<I: Instance>(game: &mut Builder<I>) -> Result<(), Fault> {
            $(if const { fits::<I>($module::KEYS) } {
                $module::install(game)?;
            })*
            Ok(())
        }
    };
}

// Filters run in this order: first those that forbid a move, then those that choose among the moves that are left.
mechanics! {
    drops: "Hands and drops",
    doubled_drops: "No doubled drops",
    bishop_drops: "Bishops on both shades",
    enclosing_drops: "Drops that depend on other pieces",
    piece_promotion: "Promotion as in shogi",
    sittuyin_promotion: "Promotion as in sittuyin",
    immobility: "No dead pieces",
    gates: "Gating and first leaps",
    castling_rights: "More on castling",
    check_counting: "Counted checks",
    extinction: "Extinction",
    flag: "Reaching a region",
    last_rank_race: "Reaching the last rank",
    connect: "Rows and chains",
    pawn_drop_mate: "No mate by a dropped pawn",
    shatar_mate: "Mates in shatar",
    honour_count: "Counts in the ending",
    perpetual_check: "Perpetual check",
    chasing: "Perpetual chase",
    move_repetition: "Going back and forth",
    selfmate: "Selfmate",
    tempo_race: "Running out of moves",
    blast: "Explosions",
    petrify: "Turning to stone",
    victim_blast: "Bombs",
    flips: "Winning pieces over",
    turncoats: "Changing sides by moving",
    metamorphosis: "Changing kind by moving",
    relay: "Borrowed moves",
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
    pseudo_royals: "More royal pieces",
    royal_types: "Several kings",
    advancing: "Pieces that must advance",
    makpong: "A king that stands its ground",
    bikjang: "Facing kings",
    truce: "A truce",
    check_runs: "Runs of checks",
    forbidden_check: "No checking",
    checkless: "Only checks that mate",
    drop_mates: "No mate by a drop",
    coin: "The coin",
    colour_swap: "Changing colours",
    cards: "Cards",
    meddle: "Meddling",
    must_capture: "Compulsory captures",
    must_drop: "Compulsory drops",
    must_mate: "Compulsory mates",
    longest_move: "Longest moves",
    series: "Series against a stack of cards",
    passing: "Passing",
    dice: "Dice",
    walls: "Walls",
    material_counting: "Deciding by material",
}
