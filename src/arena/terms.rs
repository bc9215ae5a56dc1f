//! What has to be the same, besides the seed, for two games to belong to one match.

use std::path::Path;

use anyhow::{Result, bail};

use super::adjudication::Threshold;
use super::config::{Match, PlayerConfig};
use super::saved_game::GameText;
use super::time_control::clock_text;
use crate::engine::EVAL_FILE;

pub struct Terms {
    /// The `Terms` tag: the game, and each player's name, options and limits.
    pub players: String,
    /// The `Conditions` tag: all else that shapes a game. Version 0.1.0 did not write it.
    pub conditions: String,
}

impl Terms {
    pub fn of(contest: &Match) -> Terms {
        let [first, second] = contest.players.each_ref().map(|player| describe_player(contest, player));
        let players = format!("{}: {first} against {second}", contest.settings.game.id());
        // A tag holds no control characters.
        Terms { players: players.replace(char::is_control, " "), conditions: conditions(contest) }
    }

    pub fn admit(&self, game: &GameText) -> bool {
        game.tag("Terms") == Some(&self.players) && game.tag("Conditions").is_none_or(|own| own == self.conditions)
    }

    /// The seed of the last match on these terms, among games that may be resumed. Fails if all are of other matches.
    pub fn find_seed(&self, games: &[&GameText]) -> Result<Option<u64>> {
        let same_players = || games.iter().rev().filter(|game| game.tag("Terms") == Some(&self.players));
        if let Some(game) = same_players().find(|game| game.tag("Conditions") == Some(&self.conditions)) {
            return Ok(game.seed());
        }
        let (theirs, ours) = match (same_players().next(), games.last()) {
            (_, None) => return Ok(None),
            (None, Some(other)) => (other.tag("Terms"), &self.players),
            (Some(game), _) if game.tag("Conditions").is_some() => (game.tag("Conditions"), &self.conditions),
            (Some(game), _) => {
                log::warn!("the saved games do not name their book and adjudication, so those are not checked");
                return Ok(game.seed());
            }
        };
        let theirs = theirs.unwrap_or_default();
        bail!("the match in the file was '{theirs}', and this is '{ours}': give the same flags, or another file")
    }
}

fn describe_player(contest: &Match, player: &PlayerConfig) -> String {
    let control = player.time_control;
    let mut words = vec![player.name.clone()];
    words.extend(contest.options.iter().chain(&player.options).map(|(name, value)| format!("{name}={value}")));
    words.extend(control.clock.map(|clock| format!("tc={}", clock_text(clock))));
    words.extend(control.limits.move_time.map(|time| format!("movetime={}", time.as_millis())));
    words.extend(control.limits.nodes.map(|nodes| format!("nodes={nodes}")));
    words.extend(control.limits.depth.map(|depth| format!("depth={depth}")));
    words.join(" ")
}

fn conditions(contest: &Match) -> String {
    let Match { openings, adjudication, .. } = contest;
    let mut words = Vec::new();
    if !openings.book.is_empty() {
        let lines = openings
            .book
            .iter()
            .map(|line| format!("{} {}\n", line.fen.as_deref().unwrap_or("startpos"), line.actions.join(" ")));
        words.push(format!("book={}", checksum(lines.collect::<String>())));
        words.push(format!("order={}", if openings.is_sequential { "sequential" } else { "random" }));
    }
    words.push(format!("random-plies={}{}", openings.random_actions, if openings.may_grow { "+" } else { "" }));
    let threshold = |Threshold { move_number, move_count, score }| format!("{move_number},{move_count},{score}");
    words.extend(adjudication.draw.map(|draw| format!("draw={}", threshold(draw))));
    words.extend(adjudication.resign.map(|resign| format!("resign={}", threshold(resign))));
    words.extend(adjudication.is_two_sided.then(|| "twosided".into()));
    words.extend(adjudication.max_moves.map(|moves| format!("maxmoves={moves}")));
    words.push(format!("max-actions={}", adjudication.max_actions));
    words.extend((!contest.time_margin.is_zero()).then(|| format!("timemargin={}", contest.time_margin.as_millis())));
    words.extend(contest.has_two_boards.then(|| "boards=2".into()));
    for (player, role) in contest.players.iter().zip(["first", "second"]) {
        words.extend(player_conditions(contest, player).into_iter().map(|word| format!("{role}-{word}")));
    }
    words.join(" ")
}

/// What a player's name and options do not show.
fn player_conditions(contest: &Match, player: &PlayerConfig) -> Vec<String> {
    let mut words = Vec::new();
    words.extend((player.command != player.name).then(|| format!("command={}", checksum(&player.command))));
    words.extend((player.partner != player.command).then(|| format!("partner={}", checksum(&player.partner))));
    words.extend(player.time_control.is_move_time_strict.then(|| "st".into()));
    words.extend(player.ponders.then(|| "ponder".into()));
    words.extend(player.folder.as_ref().map(|folder| format!("dir={}", checksum(folder.to_string_lossy().as_bytes()))));
    let eval_file =
        contest.options.iter().chain(&player.options).rfind(|(name, _)| name.eq_ignore_ascii_case(EVAL_FILE));
    // Another engine may look for the file elsewhere, so one that is not here is no error.
    let weights = eval_file
        .map(|(_, path)| player.folder.as_deref().unwrap_or(Path::new("")).join(path))
        .filter(|path| path.is_file());
    words.extend(weights.and_then(|path| std::fs::read(path).ok()).map(|bytes| format!("weights={}", checksum(bytes))));
    words
}

fn checksum(bytes: impl AsRef<[u8]>) -> String {
    format!("{:08x}", crc32fast::hash(bytes.as_ref()))
}
