//! A match's PGN file. Each game is on disk as it ends, and the file is all that is needed to resume.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::archive::Archive;
use super::config::{Match, PlayerConfig};
use super::finished_game::{FinishedGame, GameResult};
use super::saved_game::{self, EVENT, SavedGame};
use super::terms::Terms;
use super::time_control::clock_text;
use crate::append_log::AppendLog;
use crate::engine::{Chair, Colour};
use crate::pgn::Sheet;

pub struct PgnLog {
    path: PathBuf,
    output: Output,
    /// Of each match.
    terms: Vec<Terms>,
    /// The games that another process has added meanwhile, by the index of their match and their number.
    added_by_others: HashMap<(usize, u64), GameResult>,
}

enum Output {
    File(AppendLog),
    /// A pipe or a device, which can only be written.
    Stream(File),
}

impl PgnLog {
    /// Games will go after whatever the file holds. That is returned too, for a match that `resumes`.
    pub fn open(path: &Path, resumes: bool) -> Result<(PgnLog, Archive)> {
        ensure!(!resumes || !is_stream(path), "--resume needs a file, and '{}' is none", path.display());
        let open = || {
            if is_stream(path) {
                return Ok((Output::Stream(File::options().append(true).open(path)?), Vec::new()));
            }
            let mut log = AppendLog::new(path, true, saved_game::whole_games);
            let bytes = log.lock()?.unseen;
            ensure!(!bytes.contains(&0), "it is in UTF-16 or is not text, and games are added in UTF-8");
            Ok((Output::File(log), bytes))
        };
        let (output, bytes) = open().with_context(|| cannot_use(path))?;
        let log = PgnLog { path: path.into(), output, terms: Vec::new(), added_by_others: HashMap::new() };
        Ok((log, if resumes { Archive::of(&bytes) } else { Archive::default() }))
    }

    /// Names the matches whose games will be added.
    pub fn expect(&mut self, contests: &[Match]) {
        self.terms = contests.iter().map(Terms::of).collect();
    }

    /// Adds a game of one of them, unless another process has added that round. Returns the result that the file holds.
    pub fn add(&mut self, contests: &[Match], index: usize, game: &FinishedGame) -> Result<GameResult> {
        let (text, place) = (game_text(&contests[index], &self.terms[index], game)?, (index, game.number));
        // Without its type, a broken pipe here is not taken for the quiet end of our own output.
        self.write(contests, place, &text).map_err(|error| anyhow!("{}: {error:#}", cannot_use(&self.path)))?;
        Ok(self.added_by_others.get(&place).cloned().unwrap_or_else(|| game.result()))
    }

    fn write(&mut self, contests: &[Match], place: (usize, u64), text: &str) -> Result<()> {
        let locked = match &mut self.output {
            Output::Stream(stream) => return Ok(stream.write_all(text.as_bytes())?),
            Output::File(log) => log.lock()?,
        };
        let unseen = Archive::of(&locked.unseen);
        for (index, (contest, terms)) in contests.iter().zip(&self.terms).enumerate() {
            for SavedGame { result, .. } in unseen.games_of(contest, terms)? {
                self.added_by_others.entry((index, result.number)).or_insert(result);
            }
        }
        if self.added_by_others.contains_key(&place) {
            log::warn!("another process has saved game {} of this match, and its result counts", place.1 + 1);
            return Ok(());
        }
        let gap = match locked.tail() {
            [] | [.., b'\n', b'\n'] => "",
            [.., b'\n'] => "\n",
            _ => "\n\n",
        };
        Ok(locked.append(&format!("{gap}{text}"))?)
    }
}

fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use '{}' for the games", path.display())
}

fn game_text(contest: &Match, terms: &Terms, game: &FinishedGame) -> Result<String> {
    let mut text = String::new();
    // The first board goes last, so that the game counts only when all of it is there.
    for (board, actions) in game.boards.iter().enumerate().rev() {
        let sides =
            Colour::BOTH.map(|colour| &contest.players[Match::seat(game.number, Chair { board, colour }.team())]);
        let mut tags = time_control_tags(sides);
        tags.push(("PlyCount", game.result().actions.to_string()));
        tags.push(("Termination", termination(game.outcome.reason).into()));
        tags.extend(game.fault.clone().map(|fault| ("Fault", fault)));
        tags.push(("Seed", contest.seed.to_string()));
        tags.extend([("Terms", terms.players.clone()), ("Conditions", terms.conditions.clone())]);
        tags.extend(contest.has_two_boards.then(|| ("Board", (board + 1).to_string())));
        text += &Sheet {
            settings: &contest.settings,
            event: EVENT,
            round: (game.number + 1).to_string(),
            players: sides.map(|player| player.name.as_str()),
            tags,
            fen: game.fen.as_deref(),
            actions: actions.clone(),
            outcome: Some(if board == 1 { game.outcome.swapped() } else { game.outcome }),
        }
        .write()?;
    }
    Ok(text)
}

fn time_control_tags(sides: [&PlayerConfig; 2]) -> Vec<(&'static str, String)> {
    match sides.map(|player| player.time_control.clock.map_or("-".into(), clock_text)) {
        [white, black] if white == black => vec![("TimeControl", white)],
        [white, black] => vec![("WhiteTimeControl", white), ("BlackTimeControl", black)],
    }
}

fn termination(reason: &str) -> &'static str {
    match reason {
        "time" => "time forfeit",
        "failure" => "abandoned",
        "illegal-action" => "rules infraction",
        "adjudication" | "length" => "adjudication",
        _ => "normal",
    }
}
