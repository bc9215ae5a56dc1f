//! What other programs know of each game, and so how it is presented to them.

use super::table::{Entry, GAMES};

const BUILT_INTO_XBOARD: [&str; 6] = ["normal", "fischerandom", "crazyhouse", "bughouse", "3check", "atomic"];
/// XBoard's dialog has room for 22 games besides its own.
const BEST_IN_XBOARD: [&str; 22] = [
    "darkness",
    "actress",
    "armies",
    "cheaters",
    "csaduel",
    "dicechess",
    "marseillais",
    "bomb",
    "cardchess",
    "coin",
    "key111",
    "bounce",
    "draughts",
    "superchess",
    "gradual",
    "diagonal",
    "bishoprace",
    "twiknight",
    "selfmate",
    "chessgi",
    "pocketknight",
    "twodice",
];
const WIDELY_KNOWN: [&str; 12] = [
    "chess",
    "chess960",
    "crazyhouse",
    "chessgi",
    "pocketknight",
    "3check",
    "5check",
    "atomic",
    "antichess",
    "kingofthehill",
    "racingkings",
    "horde",
];

impl Entry {
    /// Every game's name, and the aliases by which Cute Chess tells what an engine can play.
    pub fn uci_names() -> impl Iterator<Item = &'static str> {
        GAMES.iter().map(|entry| entry.name).chain(["standard"])
    }

    pub fn xboard_name(&self) -> &'static str {
        self.aliases.iter().find(|alias| BUILT_INTO_XBOARD.contains(alias)).unwrap_or(&self.name)
    }

    /// Every game once: XBoard's own, the favourites, then those that are best to play by hand, then the rest.
    pub fn in_xboard_order(favourites: &[&'static Entry]) -> impl Iterator<Item = &'static Entry> {
        let place = |game: &Entry| {
            let names = favourites.iter().map(|game| game.name).chain(BEST_IN_XBOARD);
            names.take_while(|&name| name != game.name).count()
        };
        let mut games: Vec<&Entry> = GAMES.iter().collect();
        games.sort_by_key(|game| (!game.is_built_into_xboard()).then(|| place(game)));
        games.into_iter()
    }

    pub fn is_built_into_xboard(&self) -> bool {
        BUILT_INTO_XBOARD.contains(&self.xboard_name())
    }

    /// Whether other programs read the game's PGN, and so expect SAN.
    pub fn is_widely_known(&self) -> bool {
        WIDELY_KNOWN.contains(&self.name)
    }
}
