//! A match's PGN file. Each game is on disk as it ends, and the file is all that is needed to go on.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::contest::{Contestant, Match};
use super::played::{Played, Summary};
use super::score::Score;
use crate::engine::{Chair, Clock, Colour};
use crate::pgn::{self, Sheet};

const EVENT: &str = "motley match";

pub struct Journal {
    file: File,
    games: Vec<pgn::Game>,
}

impl Journal {
    /// Games are added to the file. To resume, it is read first, and a game of ours that a kill tore is cut off.
    pub fn open(path: &Path, resumes: bool) -> Result<Journal> {
        let open = || {
            let (mut file, mut bytes) = (File::options().read(true).append(true).create(true).open(path)?, Vec::new());
            if !resumes {
                if file.metadata()?.len() > 0 {
                    file.write_all(b"\n")?;
                }
                return Ok(Journal { file, games: Vec::new() });
            }
            file.read_to_end(&mut bytes)?;
            let (games, whole) = Journal::read(&bytes)?;
            if whole < bytes.len() {
                log::warn!("the last game in '{}' was cut off, and will be played again", path.display());
                File::options().write(true).open(path)?.set_len(whole as u64)?;
            }
            file.write_all(if whole == 0 || bytes[..whole].ends_with(b"\n") { b"" } else { b"\n\n" })?;
            anyhow::Ok(Journal { file, games })
        };
        open().with_context(|| format!("cannot use '{}' for the games", path.display()))
    }

    /// The games of a file, and its length without a last game of ours that was torn.
    pub fn read(bytes: &[u8]) -> Result<(Vec<pgn::Game>, usize)> {
        let (start, read) = (format!("[Event \"{EVENT}\"]"), |part| pgn::read(&String::from_utf8_lossy(part)));
        let starts_ours = |&at: &usize| {
            bytes[at..].starts_with(start.as_bytes())
                || start.as_bytes().starts_with(&bytes[at..]) && bytes[..at].ends_with(b"\n\n")
        };
        let is_torn = |&at: &usize| !read(&bytes[at..]).is_ok_and(|games| games[0].has_result);
        let whole = (0..bytes.len()).rev().find(starts_ours).filter(is_torn).unwrap_or(bytes.len());
        Ok((if bytes[..whole].trim_ascii().is_empty() { Vec::new() } else { read(&bytes[..whole])? }, whole))
    }

    /// The seed of the last match in the file.
    pub fn seed(&self) -> Option<u64> {
        self.games.iter().rev().find_map(|game| game.tag("Seed")?.parse().ok())
    }

    /// The games of this match that the file holds.
    pub fn score(&self, contest: &Match) -> Result<Score> {
        let (mut score, terms, seed) = (Score::default(), terms(contest), contest.seed.to_string());
        let ours = self.games.iter().filter(|game| game.tag("Seed") == Some(&seed) && game.tag("Board") != Some("2"));
        let (alike, unlike): (Vec<_>, Vec<_>) = ours.partition(|game| game.tag("Terms") == Some(&terms));
        if let ([], [.., other]) = (&alike[..], &unlike[..]) {
            bail!(
                "the match in the file was '{}': give the same flags, or another file",
                other.tag("Terms").unwrap_or_default()
            );
        }
        for game in alike {
            let summary =
                summary(game).with_context(|| format!("the game at line {} lacks a tag of ours", game.line))?;
            if summary.number < contest.games && !score.has(summary.number) {
                score.add(summary);
            }
        }
        Ok(score)
    }

    pub fn write(&mut self, contest: &Match, played: &Played) -> Result<()> {
        let mut text = String::new();
        // The first board goes last, so that the game counts only when all of it is there.
        for (board, actions) in played.boards.iter().enumerate().rev() {
            let sides = Colour::BOTH
                .map(|colour| &contest.contestants[Match::seat(played.number, Chair { board, colour }.team())]);
            let mut tags = tags(contest, played, sides);
            tags.extend(contest.has_two_boards.then(|| ("Board", (board + 1).to_string())));
            text += &Sheet {
                settings: &contest.settings,
                event: EVENT,
                round: (played.number + 1).to_string(),
                players: sides.map(|contestant| contestant.name.as_str()),
                tags,
                fen: played.fen.as_deref(),
                actions: actions.clone(),
                outcome: Some(if board == 1 { played.outcome.swapped() } else { played.outcome }),
            }
            .write()?;
        }
        self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data()).context("cannot write the game")
    }
}

fn tags(contest: &Match, played: &Played, sides: [&Contestant; 2]) -> Vec<(&'static str, String)> {
    let clock = sides[0].pace.clock.filter(|_| sides[0].pace.clock == sides[1].pace.clock);

    let termination = match played.outcome.reason {
        "time" => "time forfeit",
        "failure" => "abandoned",
        "illegal-action" => "rules infraction",
        "adjudication" | "length" => "adjudication",
        _ => "normal",
    };
    let mut tags = vec![
        ("TimeControl", clock.map_or("-".into(), time_control)),
        ("PlyCount", played.summary().actions.to_string()),
        ("Termination", termination.into()),
    ];
    tags.extend(played.fault.clone().map(|fault| ("Fault", fault)));
    tags.extend([("Seed", contest.seed.to_string()), ("Terms", terms(contest))]);
    tags
}

fn time_control(clock: Clock) -> String {
    format!("{}+{}", clock.remaining.as_secs_f64(), clock.increment.as_secs_f64())
}

/// What has to be the same for two games to belong to one match, besides the seed.
fn terms(contest: &Match) -> String {
    let describe = |Contestant { name, options, pace, .. }: &Contestant| {
        let mut words = vec![name.clone()];
        words.extend(contest.options.iter().chain(options).map(|(name, value)| format!("{name}={value}")));
        words.extend(pace.clock.map(|clock| format!("tc={}", time_control(clock))));
        words.extend(pace.limits.move_time.map(|time| format!("movetime={}", time.as_millis())));
        words.extend(pace.limits.nodes.map(|nodes| format!("nodes={nodes}")));
        words.extend(pace.limits.depth.map(|depth| format!("depth={depth}")));
        words.join(" ")
    };
    format!(
        "{}: {} against {}",
        contest.settings.game.name,
        describe(&contest.contestants[0]),
        describe(&contest.contestants[1])
    )
}

fn summary(game: &pgn::Game) -> Option<Summary> {
    let results = [("1-0", Some(Colour::White)), ("0-1", Some(Colour::Black)), ("1/2-1/2", None)];
    Some(Summary {
        number: game.tag("Round")?.parse::<u64>().ok()?.checked_sub(1)?,
        winner: results.into_iter().find(|&(result, _)| game.tag("Result") == Some(result))?.1,
        reason: game.tag("Ending")?.into(),
        actions: game.tag("PlyCount")?.parse().ok()?,
    })
}
