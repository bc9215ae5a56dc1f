//! The table of games: each one's name, its aliases, and its rules.

use anyhow::{Result, anyhow};
use rand::rngs::StdRng;

use super::host::{Boardless, InFog, InSeries, Offer, Shuffled};
use super::*;
use crate::advice;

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
                    $($name => $start.offer($setup.chess960, host),)*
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

    /// A start drawn by lot, in a game that is played from one.
    pub fn drawn_start(&self, rng: &mut StdRng) -> Option<String> {
        (self.name == "chess960").then(|| chess::shuffled_start(rng))
    }
}
