//! `motley train`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};

use super::options::{GameOptions, read_shard};

use crate::arena::Opening;
use crate::engine::{EVAL_FILE, Model, Settings};
use crate::eval::nnue::{LANES, Network};
use crate::train::{Design, Fitted, Gate, Growth, TrainingRun, Trunks, USUAL_LAMBDA};

#[derive(Args)]
pub struct Arguments {
    /// The game to learn
    game: String,
    /// Where the games and the weights go [default: train-GAME]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// The number of games of self-play
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u32).range(2..=10_000_000))]
    games: u32,
    /// So many rounds of that many games, each played with the weights that the last has fitted
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000), conflicts_with = "shard")]
    rounds: u16,
    /// About so many nodes a move
    #[arg(long, default_value_t = 1500, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// Start the games from this position
    #[arg(long)]
    fen: Option<String>,
    /// Start each game where one of this earlier run's was about to be decided
    #[arg(long, value_name = "DIR")]
    branch: Option<PathBuf>,
    /// Play no games, but search as many positions of this earlier run's, and learn from the leaves and its games
    #[arg(long, value_name = "DIR", requires = "network", conflicts_with = "branch")]
    leaves: Option<PathBuf>,
    /// Fixes the games and the fitting
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Learn from the games of an earlier run as well; may be repeated
    #[arg(long, value_name = "DIR")]
    also: Vec<PathBuf>,
    /// Start from the weights in this file, which may be those of a kindred game
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Start from the weights that are guessed from how the pieces move, and not from the built-in ones
    #[arg(long, conflicts_with = "from")]
    from_guesses: bool,
    /// The share of a position's target that comes from the rest of its game, and not from its own search
    #[arg(long, value_name = "SHARE", default_value_t = USUAL_LAMBDA, value_parser = read_share)]
    lambda: f32,
    /// Fit a network too, in so many passes over the positions
    #[arg(long, value_name = "PASSES", num_args = 0..=1, default_missing_value = "8", value_parser = value_parser!(u16).range(0..=1000))]
    network: Option<u16>,
    /// Start the network from the one in this file, which may be that of a kindred game
    #[arg(long, value_name = "FILE", requires = "network")]
    network_from: Option<PathBuf>,
    /// Leave the linear weights as they are, to fine-tune a network that was fitted beside them
    #[arg(long, requires = "network")]
    keep_linear: bool,
    /// The sums that the network keeps for each side [default: as in the one that it starts from, or 128]
    #[arg(long, requires = "network", value_parser = PossibleValuesParser::new(["64", "128", "192", "256"]).try_map(|width| width.parse::<usize>()))]
    width: Option<usize>,
    /// Have the network take the place of the hand-crafted features, and not add to them [default: as the one that it starts from]
    #[arg(long, requires = "network")]
    alone: bool,
    /// Fit a policy too, in so many passes over the positions; it orders quiet moves, or in fog foresees unseen ones
    #[arg(long, value_name = "PASSES", num_args = 0..=1, default_missing_value = "4", value_parser = value_parser!(u16).range(1..=1000))]
    policy: Option<u16>,
    /// Play only part I of N of the games, and fit nothing
    #[arg(long, value_name = "I/N", value_parser = read_shard)]
    shard: Option<(u64, u64)>,
    /// The number of games played at once, and of threads that fit [default: one for each core, or one with --shard]
    #[arg(long, value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most games in which new weights must prove better than the present ones, and a network than the linear
    /// weights; 0 accepts them unplayed
    #[arg(long, value_name = "N", default_value_t = 1000)]
    gate_games: u32,
    #[command(flatten)]
    options: GameOptions,
}

fn read_share(text: &str) -> Result<f32> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).context("it must be a number from 0 to 1")
}

fn bar(what: &'static str) -> Result<ProgressBar> {
    Ok(ProgressBar::new(0)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left")?)
        .with_message(what))
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let mut settings = arguments.options.settings(&arguments.game)?;
    if let Some(path) = &arguments.from {
        settings = settings.with_borrowed_weights(path)?;
    } else if arguments.from_guesses {
        settings = settings.untrained();
    }
    let folder = arguments.dir.clone().unwrap_or_else(|| format!("train-{}", settings.game.name).into());
    let first_network = match &arguments.network_from {
        Some(path) => Some(network_in(path, settings)?),
        None => arguments.network.and_then(|_| settings.nearest_network()),
    };
    let blocks =
        arguments.width.map(|width| width / LANES).or(first_network.map(|network| network.blocks)).unwrap_or(2);
    let trunks = match (&arguments.branch, &arguments.leaves) {
        (Some(folder), _) => Some(Trunks::read(folder, Growth::Branches, &settings)?),
        (_, Some(folder)) => Some(Trunks::read(folder, Growth::Leaves, &settings)?),
        _ => None,
    };
    let run = TrainingRun {
        settings,
        options: arguments.options.options.clone(),
        start: arguments.fen.as_ref().map(|fen| Opening::at(&settings, fen)).transpose()?,
        trunks: trunks.map(Arc::new),
        folder,
        games: arguments.games.into(),
        nodes: arguments.nodes.into(),
        seed: arguments.seed.into(),
        earlier: arguments.leaves.iter().chain(&arguments.also).cloned().collect(),
        lambda: arguments.lambda,
        keeps_linear: arguments.keep_linear,
        network: arguments.network.map(|passes| Design {
            blocks,
            stands_alone: arguments.alone || first_network.is_some_and(|network| network.stands_alone),
            passes: passes.into(),
        }),
        first_network,
        policy_passes: arguments.policy.map(usize::from),
    };
    let cores = if arguments.shard.is_some() { 1 } else { std::thread::available_parallelism().map_or(1, usize::from) };
    let threads = arguments.threads.map_or(cores, usize::from);
    if let Some((index, count)) = arguments.shard {
        play(&run, (index, count), threads)?;
        return Ok(writeln!(out, "Shard {index}/{count} is in {}", run.folder.display())?);
    }
    let mut round = run.clone();
    for number in 2..=arguments.rounds.into() {
        let folder = run.folder_of_round(number);
        let players = folder.join("players.weights");
        if !players.exists() {
            let model = play_and_fit(&round, threads, out)?;
            std::fs::create_dir_all(&folder).with_context(|| format!("cannot make '{}'", folder.display()))?;
            save(&model, &players)?;
        } else {
            // It has only to see that the round's games are those of these flags.
            play(&round, (1, 1), threads)?;
        }
        round = run.round(number, settings.with_borrowed_weights(&players)?);
    }
    let model = play_and_fit(&round, threads, out)?;
    let candidate = run.folder.join("candidate.weights");
    save(&model, &candidate)?;
    let gate = Gate { run: &run, games: arguments.gate_games.into(), concurrency: threads };
    if gate.games > 0 && !passes_gates(&gate, model, &candidate, out)? {
        return Ok(writeln!(out, "Not accepted: the weights stay in {}", candidate.display())?);
    }
    let path = run.folder.join(format!("{}.weights", settings.game.name));
    std::fs::rename(&candidate, &path)?;
    Ok(writeln!(out, "Accepted: set {EVAL_FILE} to {}", path.display())?)
}

fn network_in(path: &Path, settings: Settings) -> Result<&'static Network> {
    let network = settings.with_borrowed_weights(path)?.nearest_network();
    network.with_context(|| format!("'{}' holds no network for the board of {}", path.display(), settings.game.name))
}

fn play(run: &TrainingRun, shard: (u64, u64), threads: usize) -> Result<()> {
    let progress = bar("games of self-play")?;
    run.play(shard, threads, &progress)?;
    progress.finish_and_clear();
    Ok(())
}

fn play_and_fit(run: &TrainingRun, threads: usize, out: &mut dyn Write) -> Result<Model> {
    play(run, (1, 1), threads)?;
    let progress = bar("positions fitted")?;
    let Fitted { model, positions, losses, policy_losses } = run.fit(threads, &progress)?;
    progress.finish_and_clear();
    let losses: Vec<String> = losses.iter().map(|loss| format!("{loss:.4}")).collect();
    writeln!(out, "Fitted to {positions} positions: the loss on other games goes from {}", losses.join(" to "))?;
    if let Some([even, fitted]) = policy_losses {
        writeln!(out, "The policy's loss on their moves is {fitted:.3}, and that of even odds {even:.3}")?;
    }
    Ok(model)
}

/// A network that loses to the linear weights at equal time is taken out of the candidate's file.
fn passes_gates(gate: &Gate, model: Model, candidate: &Path, out: &mut dyn Write) -> Result<bool> {
    let mut has_network = model.network.is_some();
    if has_network && !model.stands_alone() {
        let linear = candidate.with_file_name("linear.weights");
        save(&Model { network: None, ..model }, &linear)?;
        let verdict = gate.play(candidate, Some(&linear), true, &bar("games against the linear weights")?)?;
        writeln!(out, "The network against the linear weights alone, in equal time. {verdict}")?;
        has_network = verdict.is_pass();
        if !has_network {
            std::fs::copy(&linear, candidate)?;
            writeln!(out, "The network is left out")?;
        }
    }
    let verdict = gate.play(candidate, None, has_network, &bar("games against the present weights")?)?;
    writeln!(out, "Against the present weights. {verdict}")?;
    Ok(verdict.is_pass())
}

/// The file is whole or not there, however the run ends.
fn save(model: &Model, path: &Path) -> Result<()> {
    let draft = path.with_extension("draft");
    let saved = std::fs::write(&draft, model.to_string()).and_then(|()| std::fs::rename(&draft, path));
    saved.with_context(|| format!("cannot write '{}'", path.display()))
}
