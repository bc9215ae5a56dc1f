//! The results of a study, as `--json` prints them. Shares run from 0 to 1, and each distinct game counts once.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use anyhow::Result;
use serde::Serialize;

use super::self_play::{Played, Trial};
use super::start::Analysis;
use super::{Study, findings, worth};
use crate::engine::{Colour, Figure, Look};
use crate::statistics::{self, ELO, Estimate};

const FORMAT: u32 = 1;
const LENGTH_BINS: usize = 20;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    format: u32,
    pub game: String,
    /// The game with its options, and the fingerprint of a file's rules.
    pub rules: String,
    pub fen: String,
    pub seed: u64,
    /// Of all threads together.
    pub seconds: f64,
    pub games_played: usize,
    pub distinct_games: usize,
    /// The gist, in sentences.
    pub findings: Vec<String>,
    /// The main games.
    pub balance: Level,
    /// From random play up, the main games among them.
    pub levels: Vec<Level>,
    pub doubling: Doubling,
    /// The name of the piece in which the others' worth is measured.
    pub unit: Option<String>,
    pub pieces: Vec<Piece>,
    /// The share of the games in which each special action was played, of those that were ever legal.
    pub specials: BTreeMap<String, Estimate>,
    /// Pieces and special actions that no engine played, and endings that only random play reached.
    pub unused: Vec<String>,
    pub start: Analysis,
}

/// The games between equals of one strength.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    /// 0 for random play.
    pub nodes: u64,
    pub games: usize,
    pub white_score: Option<Estimate>,
    pub white_wins: Option<Estimate>,
    pub draws: Option<Estimate>,
    pub black_wins: Option<Estimate>,
    /// In actions.
    pub length: Option<Estimate>,
    /// The legal actions that a player has to choose from.
    pub branching: Option<Estimate>,
    pub endings: BTreeMap<String, Estimate>,
    /// How many games had up to `bin_width` actions, how many up to twice that, and so on.
    pub lengths: Vec<usize>,
    pub bin_width: usize,
}

/// How a player fares against one with half of its nodes.
#[derive(Serialize)]
pub struct Doubling {
    pub games: usize,
    pub score: Option<Estimate>,
    pub elo: Option<Estimate>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Piece {
    pub letter: char,
    pub name: String,
    /// In units.
    pub worth: Option<Estimate>,
    pub elo: Option<Estimate>,
    /// Its share of a game's moves.
    pub moves: Option<Estimate>,
}

impl Report {
    pub(super) fn of(study: &Study, analyses: Vec<Analysis>, mut games: Vec<Played>, seconds: f64) -> Result<Report> {
        let (games_played, mut seen) = (games.len(), HashSet::new());
        games.retain(|game| seen.insert((game.trial, game.fingerprint)));
        let all_but =
            |left_out: &[Trial]| games.iter().filter(|game| !left_out.contains(&game.trial)).collect::<Vec<_>>();
        let (searched, whole) = (all_but(&[Trial::Random]), all_but(&[Trial::Random, Trial::Odds]));
        let level = |trial: Trial| {
            Level::of(
                trial.nodes(study.nodes, Colour::White),
                &games.iter().filter(|game| game.trial == trial).collect::<Vec<_>>(),
            )
        };
        let start = study.start()?;
        let (mut figures, fen) = (start.layout().map(|layout| layout.figures).unwrap_or_default(), start.fen()?);
        // A game inherits the chessmen, whether or not it has any use for them.
        let board = fen.split(' ').next().unwrap_or_default().to_ascii_uppercase();
        let is_met = |letter| board.contains(letter) || games.iter().any(|game| game.tally.moves.contains_key(&letter));
        figures.retain(|figure| figure.betza.is_some() || is_met(figure.letter));
        let pawn = figures.iter().find(|figure| figure.look == Look::Pawn).map(|figure| figure.letter);
        let worths = worth::measure(&searched, pawn);
        let piece = |figure: &Figure| Piece {
            letter: figure.letter,
            name: name_of(figure),
            worth: worths.in_units.as_ref().and_then(|(_, worths)| worths.get(&figure.letter).copied()),
            elo: worths.elo.get(&figure.letter).copied(),
            moves: share_of_moves(&whole, figure.letter),
        };
        let pieces: Vec<Piece> = figures.iter().map(piece).collect();
        let unit = worths.in_units.as_ref().and_then(|(unit, _)| pieces.iter().find(|piece| piece.letter == *unit));
        let specials = specials(&games, &whole);
        let mut report = Report {
            format: FORMAT,
            game: study.settings.game.name.into(),
            rules: study.settings.title(),
            fen,
            seed: study.seed,
            seconds,
            games_played,
            distinct_games: games.iter().map(|game| game.fingerprint).collect::<HashSet<_>>().len(),
            findings: Vec::new(),
            balance: level(Trial::Even),
            levels: [Trial::Random, Trial::Weak, Trial::Even, Trial::Strong].map(level).into(),
            doubling: Doubling::of(&games),
            unit: unit.map(|piece| piece.name.clone()),
            unused: if whole.is_empty() { Vec::new() } else { unused(&pieces, &specials, &games, &whole) },
            pieces,
            specials,
            start: analyses.into_iter().fold(Analysis::default(), Analysis::or),
        };
        report.findings = findings::of(&report);
        Ok(report)
    }
}

fn name_of(figure: &Figure) -> String {
    let chessman =
        figure.betza.is_none().then(|| Look::CHESSMEN.iter().position(|&look| look == figure.look)).flatten();
    let usual = chessman.map(|index| ["pawn", "knight", "bishop", "rook", "queen", "king"][index]);
    figure.name.or(usual).map_or(figure.letter.into(), String::from)
}

fn share(games: &[&Played], holds: &dyn Fn(&Played) -> bool) -> Option<Estimate> {
    statistics::proportion(games.iter().filter(|game| holds(game)).count(), games.len())
}

fn mean(games: &[&Played], amount: &dyn Fn(&Played) -> f64) -> Option<Estimate> {
    statistics::mean(&games.iter().map(|game| amount(game)).collect::<Vec<_>>())
}

fn share_of_moves(games: &[&Played], letter: char) -> Option<Estimate> {
    mean(games, &|Played { tally, .. }| {
        f64::from(tally.moves.get(&letter).copied().unwrap_or(0)) / f64::from(tally.moves.values().sum::<u32>().max(1))
    })
}

fn specials(all: &[Played], whole: &[&Played]) -> BTreeMap<String, Estimate> {
    let names: BTreeSet<&String> = all.iter().flat_map(|game| game.tally.specials.keys()).collect();
    let played = |name: &String| share(whole, &|game| game.tally.specials.get(name).is_some_and(|&count| count > 0));
    names.into_iter().filter_map(|name| Some((name.clone(), played(name)?))).collect()
}

fn unused(pieces: &[Piece], specials: &BTreeMap<String, Estimate>, all: &[Played], whole: &[&Played]) -> Vec<String> {
    let idle = pieces.iter().filter(|piece| whole.iter().all(|game| !game.tally.moves.contains_key(&piece.letter)));
    let unplayed = specials.iter().filter(|(_, share)| share.value == 0.0).map(|(name, _)| name.clone());
    let mut endings: BTreeSet<&String> =
        all.iter().filter(|game| game.trial == Trial::Random).map(|game| &game.ending).collect();
    endings.retain(|&ending| ending != "length" && whole.iter().all(|game| game.ending != *ending));
    let endings = endings.into_iter().map(|ending| format!("the ending by {ending}"));
    idle.map(|piece| format!("the {}", piece.name)).chain(unplayed).chain(endings).collect()
}

impl Level {
    fn of(nodes: u64, games: &[&Played]) -> Level {
        let results = |result: f64| share(games, &|game| game.result == result);
        let ending = |name: &String| Some((name.clone(), share(games, &|game| game.ending == *name)?));
        let longest = games.iter().map(|game| game.actions).max().unwrap_or(0);
        let bin_width = longest.div_ceil(LENGTH_BINS).max(1);
        let mut lengths = vec![0; longest.div_ceil(bin_width)];
        games.iter().filter(|game| game.actions > 0).for_each(|game| lengths[(game.actions - 1) / bin_width] += 1);
        Level {
            nodes,
            games: games.len(),
            white_score: statistics::score(&games.iter().map(|game| game.result).collect::<Vec<_>>()),
            white_wins: results(1.0),
            draws: results(0.5),
            black_wins: results(0.0),
            length: mean(games, &|game| game.actions as f64),
            branching: mean(games, &|game| game.tally.choices as f64 / f64::from(game.tally.decisions.max(1))),
            endings: games
                .iter()
                .map(|game| &game.ending)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .filter_map(ending)
                .collect(),
            lengths,
            bin_width,
        }
    }
}

impl Doubling {
    /// Each colour counts alike, or else White's advantage would pass for skill.
    fn of(games: &[Played]) -> Doubling {
        let of = |trial| games.iter().filter(move |game| game.trial == trial).map(|game| game.result);
        let pairs = of(Trial::WhiteDoubled).zip(of(Trial::BlackDoubled));
        let results: Vec<f64> = pairs.flat_map(|(white, black)| [white, 1.0 - black]).collect();
        let score = statistics::score(&results);
        let elo = score
            .filter(|score| 0.0 < score.low && score.high < 1.0)
            .map(|score| score.map(|share| ELO * (share / (1.0 - share)).ln()));
        Doubling { games: results.len(), score, elo }
    }
}
