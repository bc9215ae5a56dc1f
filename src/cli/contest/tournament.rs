//! `motley tournament`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::conditions::Conditions;
use crate::arena::{self, Archive, Crosstable, FinishedGame, Match, PgnLog, PlayerConfig, SavedGame, Shard};
use crate::cli::options::read_shard;
use crate::engine::Colour;

const JSON_FORMAT: u32 = 1;
const MOST_PLAYERS: usize = 64;
const LIMITS: [&str; 5] = ["tc", "st", "movetime", "nodes", "depth"];

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    conditions: Conditions,
    /// motley, random, the command of a UCI engine, or xboard:COMMAND; then any of name=, dir=, option.NAME=, tc=,
    /// st=, movetime=, nodes= and depth=
    #[arg(long, required = true, num_args = 1.., value_name = "SPEC", help_heading = "Players")]
    player: Vec<String>,
    /// The first player meets each of the others, who do not meet each other
    #[arg(long, help_heading = "Players")]
    gauntlet: bool,
    /// Play only part I of N of the games
    #[arg(long, value_name = "I/N", value_parser = read_shard, requires_all = ["seed", "pgnout"])]
    shard: Option<Shard>,
    /// Count the games of a shard's file as played; may be repeated
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let players = arguments.players()?;
    let hosts = if arguments.gauntlet { 1 } else { players.len() };
    let pairings: Vec<[usize; 2]> =
        (0..hosts).flat_map(|first| (first + 1..players.len()).map(move |second| [first, second])).collect();
    let pair = |pairing: &[usize; 2]| pairing.map(|player| players[player].clone());
    // All matches have one book, which must grow if any of them would otherwise repeat its games.
    let mut steadiest: Vec<&PlayerConfig> = players.iter().collect();
    steadiest.sort_by_key(|player| player.varies());
    let model = arguments.conditions.to_match([steadiest[0].clone(), steadiest[1].clone()])?;
    let mut contests: Vec<Match> =
        pairings.iter().map(|pairing| Match { players: pair(pairing), ..model.clone() }).collect();
    let (mut log, saved) = arguments.open(&mut contests)?;

    let mut table = Crosstable::new(players.iter().map(|player| player.name.clone()).collect(), &pairings);
    for (index, games) in saved.iter().enumerate() {
        games.iter().for_each(|game| table.add(index, game.result.clone()));
    }
    let (shard, total) = (arguments.shard.unwrap_or((1, 1)), model.games.saturating_mul(pairings.len() as u64));
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(total.div_ceil(shard.1)).with_style(style).with_position(table.games());
    if !arguments.json {
        writeln!(out, "Seed: {}", contests[0].seed)?;
    }
    arena::play_all(&contests, &saved.iter().map(Vec::as_slice).collect::<Vec<_>>(), shard, &mut |index, game| {
        table.add(index, log.as_mut().map_or_else(|| Ok(game.result()), |log| log.add(&contests, index, &game))?);
        if !arguments.json {
            bar.suspend(|| writeln!(out, "Game {}, {}", table.games(), describe(&contests[index], &game)))?;
        }
        bar.set_message(table.running_score());
        bar.inc(1);
        Ok(true)
    })?;
    bar.finish_and_clear();
    if arguments.json {
        let report = json!({
            "format": JSON_FORMAT, "game": model.settings.title(), "seed": contests[0].seed, "games": table.games(),
            "repeatedPairs": table.repeats(), "standings": table.standings(),
        });
        return Ok(writeln!(out, "{report:#}")?);
    }
    if table.repeats() > 0 {
        writeln!(out, "Repeated pairs, left out of Elo: {}", table.repeats())?;
    }
    Ok(write!(out, "\n{table}")?)
}

fn describe(contest: &Match, game: &FinishedGame) -> String {
    let [white, black] = Colour::BOTH.map(|side| &contest.players[Match::seat(game.number, side)].name);
    format!("{white} - {black}: {game}")
}

impl Arguments {
    /// The log for new games, and each match's earlier ones.
    fn open(&self, contests: &mut [Match]) -> Result<(Option<PgnLog>, Vec<Vec<SavedGame>>)> {
        let Conditions { pgnout, resume, seed, .. } = &self.conditions;
        let (mut log, mut archive) = match pgnout {
            Some(path) => PgnLog::open(path, *resume).map(|(log, archive)| (Some(log), archive))?,
            None => (None, Archive::default()),
        };
        self.merge.iter().try_for_each(|path| archive.merge(path))?;
        let saved = archive.resume(contests, seed.is_some())?;
        let others = archive.len() - saved.iter().map(Vec::len).sum::<usize>();
        if others > 0 {
            log::warn!(
                "{others} saved games are left out: they are copies, past --games, or of other players, flags or seeds"
            );
        }
        log.iter_mut().for_each(|log| log.expect(contests));
        Ok((log, saved))
    }

    fn players(&self) -> Result<Vec<PlayerConfig>> {
        let groups = self.player.chunk_by(|_, word| setting(word).is_some());
        let mut players: Vec<PlayerConfig> = groups.map(|words| self.read_player(words)).collect::<Result<_>>()?;
        ensure!((2..=MOST_PLAYERS).contains(&players.len()), "a tournament needs 2 to {MOST_PLAYERS} of --player");
        for index in 1..players.len() {
            let name = players[index].name.clone();
            let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name} #{number}")));
            let free = names.find(|name| players[..index].iter().all(|other| other.name != *name));
            players[index].name = free.expect("the numbers never end");
        }
        Ok(players)
    }

    fn read_player(&self, words: &[String]) -> Result<PlayerConfig> {
        let command = &words[0];
        ensure!(setting(command).is_none(), "--player needs its SPEC before '{command}'");
        let (mut name, mut folder, mut options, mut limits) = (None, None, Vec::new(), Vec::new());
        let mut title = vec![command.as_str()];
        for word in &words[1..] {
            match setting(word).expect("the words were grouped so") {
                ("name", value) => name = Some(value.into()),
                ("dir", value) => folder = Some(value.into()),
                (key, value) if LIMITS.contains(&key) => limits.push((key.into(), value.into())),
                (key, value) => {
                    let refusal =
                        || format!("--player has no '{key}': use name, dir, option.NAME, {}", LIMITS.join(", "));
                    options.push((key.strip_prefix("option.").with_context(refusal)?.into(), value.into()));
                }
            }
            title.push(word.strip_prefix("option.").unwrap_or(word));
        }
        let name = name.unwrap_or_else(|| title.join(" "));
        Ok(PlayerConfig { name, folder, options, ..self.conditions.player(command, &limits, None)? })
    }
}

/// None for the SPEC of another player, although a command may hold a `=` too.
fn setting(word: &str) -> Option<(&str, &str)> {
    word.split_once('=').filter(|(key, _)| key.starts_with("option.") || key.chars().all(char::is_alphabetic))
}
