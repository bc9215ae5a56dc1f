//! The table of games: each one's name, its aliases, and its rules.

use anyhow::{Result, anyhow};
use rand::rngs::StdRng;

use super::*;
use crate::advice;
use crate::game::{Fog, Searchable, Series, Solved};
use crate::rules::{Foggy, Position, Rules};

/// Makes [`GAMES`] and [`Entry::open`]. A game's page is `docs/games/NAME.md`.
macro_rules! games {
    ($setup:ident; $($name:literal $(| $alias:literal)* => $start:expr,)*) => {
        pub static GAMES: &[Entry] = &[$(Entry {
            name: $name,
            aliases: &[$($alias),*],
            page: include_str!(concat!("../../docs/games/", $name, ".md")),
        }),*];

        impl Entry {
            /// Hands the game's start to code that is generic over games.
            pub fn open<H: Host>(&self, $setup: &Setup, host: H) -> H::Output {
                match self.name {
                    $($name => $start.offer($setup, host),)*
                    _ => unreachable!("every entry comes from the table"),
                }
            }
        }
    };
}

games! { setup;
    "chess" | "standard" | "normal" => chess::Chess,
    "chess960" | "fischerandom" | "fischerrandom" | "frc" => Shuffled(chess::Chess),
    "crazyhouse" | "zh" => crazyhouse::Crazyhouse,
    "chessgi" => chessgi::Chessgi,
    "bughouse" => bughouse::Bughouse::default(),
    "doubleblitz" => bughouse::Bughouse::DOUBLE_BLITZ,
    "pocketknight" | "extraknight" => pocketknight::PocketKnight,
    "3check" | "threecheck" | "three-check" => checks::Checks::to_win(3),
    "1check" | "onecheck" => checks::Checks::to_win(1),
    "5check" | "fivecheck" => checks::Checks::to_win(5),
    "doublemove" => doublemove::DoubleMove::default(),
    "marseillais" => doublemove::DoubleMove::marseillais(),
    "maximum" => maximum::Maximum::default(),
    "twiknight" => twiknight::Twiknight::default(),
    "bishoprace" => bishoprace::BishopRace,
    "bounce" => bounce::Bounce,
    "selfmate" | "misere" => selfmate::Selfmate::default(),
    "reflex" => selfmate::Selfmate::REFLEX,
    "draughts" => draughts::Draughts,
    "superchess" => superchess::Superchess,
    "gradual" => gradual::Gradual,
    "diagonal" => diagonal::Diagonal,
    "transporter" => transporter::Transporter::default(),
    "coin" => coin::Coin::default(),
    "bomb" => bomb::Bomb,
    "dicechess" => dicechess::DiceChess::default(),
    "twodice" => twodice::TwoDice::default(),
    "darkness" | "fog" | "fogofwar" => InFog(darkness::Darkness::<true>),
    "darkness1" => InFog(darkness::Darkness::<false>),
    "csaduel" => InSeries(csa::Csa::duel()),
    "csablind" => InSeries(csa::Csa::default()),
    "fools" => fools::Fools,
    "key111" => key111::Key111,
    "letitdice" => Boardless(letitdice::LetItDice::new(setup.players)),
    "cardchess" => cardchess::CardChess::over(chess::Chess),
    "armies" | "cwda" => setup.armies,
    "cardarmies" => cardchess::CardChess::over(setup.armies),
    "actress" => actress::Actress::default(),
    "cheaters" => cheaters::Cheaters::default(),
    "outlands" => outlands::Outlands::default(),
    "floridan" => floridan::Floridan,
    "binary" => binary::Binary::default(),
    "atomic" => atomic::Atomic,
    "antichess" => antichess::Antichess,
    "kingofthehill" | "koth" => kingofthehill::KingOfTheHill,
    "racingkings" => racingkings::RacingKings,
    "horde" => horde::Horde,
}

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

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The rules as a player reads them, in Markdown.
    pub page: &'static str,
}

/// The options that shape a game's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub chess960: bool,
    pub armies: armies::Armies,
    pub players: u8,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { chess960: false, armies: armies::Armies::default(), players: 2 }
    }
}

/// Code that works with any game, in each of the ways that games are played.
pub trait Host: Sized {
    type Output;

    fn open<G: Searchable>(self, start: G) -> Self::Output;
    fn solved<G: Solved>(self, start: G) -> Self::Output;

    fn fog<G: Fog>(self, start: G) -> Self::Output {
        self.open(start)
    }

    fn series<G: Series>(self, start: G) -> Self::Output {
        self.open(start)
    }
}

/// What the table can hold.
trait Offer {
    fn offer<H: Host>(self, setup: &Setup, host: H) -> H::Output;
}

impl<R: Rules> Offer for R {
    fn offer<H: Host>(self, setup: &Setup, host: H) -> H::Output {
        host.open(Position::start(self, setup.chess960))
    }
}

/// A game that castles as Chess960 does, whatever the options say.
struct Shuffled<R>(R);

impl<R: Rules> Offer for Shuffled<R> {
    fn offer<H: Host>(self, _: &Setup, host: H) -> H::Output {
        host.open(Position::start(self.0, true))
    }
}

struct InFog<R>(R);

impl<R: Foggy> Offer for InFog<R> {
    fn offer<H: Host>(self, setup: &Setup, host: H) -> H::Output {
        host.fog(Position::start(self.0, setup.chess960))
    }
}

struct InSeries<R>(R);

impl<R: Rules> Offer for InSeries<R>
where
    Position<R>: Series,
{
    fn offer<H: Host>(self, setup: &Setup, host: H) -> H::Output {
        host.series(Position::start(self.0, setup.chess960))
    }
}

struct Boardless<G>(G);

impl<G: Solved> Offer for Boardless<G> {
    fn offer<H: Host>(self, _: &Setup, host: H) -> H::Output {
        host.solved(self.0)
    }
}

impl Entry {
    /// The game with this name or alias, in any letter case.
    pub fn find(name: &str) -> Result<&'static Entry> {
        let names =
            || GAMES.iter().flat_map(|entry| entry.aliases.iter().chain([&entry.name]).map(move |&name| (name, entry)));
        let (nearest, entry) = names().min_by_key(|(known, _)| advice::slips(known, name)).expect("there are games");
        let refusal = || anyhow!("there is no game '{name}': try '{}', or see 'motley games'", entry.name);
        nearest.eq_ignore_ascii_case(name).then_some(entry).ok_or_else(refusal)
    }

    /// The sentence that opens the game's page.
    pub fn summary(&self) -> &'static str {
        self.page.lines().nth(2).unwrap_or_default()
    }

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

    /// A start drawn by lot, in a game that is played from one.
    pub fn drawn_start(&self, rng: &mut StdRng) -> Option<String> {
        (self.name == "chess960").then(|| chess::shuffled_start(rng))
    }
}
