//! The options, as both protocols and the command line set them.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rand::rngs::StdRng;

use super::game_files::{self, VARIANT_PATH};
use super::{embedded, models};
use crate::advice;
use crate::eval::nnue::Network;
use crate::letitdice::MOST_PLAYERS;
use crate::search::{Skill, Style};
use crate::variant::{Entry, Setup};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub game: &'static Entry,
    pub setup: Setup,
    pub hash_megabytes: usize,
    pub style: Style,
    /// Zero draws a new one for each game.
    pub seed: u64,
}

impl From<&'static Entry> for Settings {
    fn from(game: &'static Entry) -> Settings {
        Settings { game, setup: Setup::default(), hash_megabytes: 16, style: Style::default(), seed: 0 }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::from(Entry::all()[0])
    }
}

/// The values that an option takes, and its default.
#[derive(Clone, Debug)]
pub enum Control {
    Check(bool),
    Spin {
        default: i64,
        min: i64,
        max: i64,
    },
    Combo {
        default: &'static str,
        choices: Vec<&'static str>,
    },
    /// A file's path, or nothing.
    File,
}

pub struct Setting {
    pub name: &'static str,
    pub control: Control,
    /// Takes a check as 0 or 1, and a combo as the index of the choice.
    store: fn(&mut Settings, i64),
}

/// The two names of the option that chooses the game.
pub const GAME_OPTIONS: [&str; 2] = ["UCI_Variant", "variant"];

pub const EVAL_FILE: &str = "EvalFile";

impl Settings {
    /// Every option but the choice of game.
    pub fn catalogue() -> Vec<Setting> {
        let Settings { hash_megabytes, style, setup, .. } = Settings::default();
        let spin =
            |name, default, min, max, store| Setting { name, control: Control::Spin { default, min, max }, store };
        let check = |name, store| Setting { name, control: Control::Check(false), store };
        let army = |name, side: usize, store| Setting {
            name,
            control: Control::Combo { default: usual_armies()[side], choices: army_names() },
            store,
        };
        vec![
            check("UCI_Chess960", |settings, on| settings.setup.chess960 = on == 1),
            spin("Hash", hash_megabytes as i64, 1, 1 << 20, |settings, size| settings.hash_megabytes = size as usize),
            spin("Threads", 1, 1, 256, |settings, count| settings.style.threads = count as usize),
            spin("MultiPV", 1, 1, 500, |settings, count| settings.style.lines = count as usize),
            // It only tells a GUI that it may send `go ponder`.
            check("Ponder", |_, _| {}),
            spin("Move Overhead", style.overhead.as_millis() as i64, 0, 5000, |settings, time| {
                settings.style.overhead = Duration::from_millis(time as u64);
            }),
            spin("Skill Level", Skill::FULL.0.into(), 0, Skill::FULL.0.into(), |settings, level| {
                settings.style.skill = Skill(level as u8);
            }),
            spin("Seed", 0, 0, i32::MAX.into(), |settings, seed| settings.seed = seed as u64),
            army("WhiteArmy", 0, |settings, army| settings.choose_army(0, army)),
            army("BlackArmy", 1, |settings, army| settings.choose_army(1, army)),
            spin("Players", setup.players.into(), 2, MOST_PLAYERS.into(), |settings, count| {
                settings.setup.players = count as u8
            }),
            check("Naive", |settings, on| settings.style.is_naive = on == 1),
            Setting {
                name: "Solver",
                control: Control::Check(true),
                store: |settings, on| settings.style.uses_solver = on == 1,
            },
            Setting { name: EVAL_FILE, control: Control::File, store: |_, _| {} },
            Setting { name: VARIANT_PATH, control: Control::File, store: |_, _| {} },
        ]
    }

    /// The default is no choice, so that a GUI which sends every option leaves each game its own.
    fn choose_army(&mut self, side: usize, index: i64) {
        let name = army_names().get(index as usize).copied();
        let default = self.game.default_armies().unwrap_or_else(usual_armies)[side];
        self.setup.armies[side] = name.filter(|&name| name != default || name != usual_armies()[side]);
    }

    /// A start drawn by lot, in a game that is played from one.
    pub fn drawn_start(&self, rng: &mut StdRng) -> Option<String> {
        self.game.drawn_start(&self.open().fen().ok()?, rng)
    }

    /// The options that can change a game's start.
    pub fn shaping_options() -> [&'static str; 4] {
        ["UCI_Chess960", "WhiteArmy", "BlackArmy", "Players"]
    }

    /// Those of them that are not at their defaults, with their values.
    pub fn shaping(&self) -> Vec<(&'static str, String)> {
        let values = |Setup { chess960, armies, players }: Setup| {
            let [white, black] = armies.map(|army| army.unwrap_or_default().to_string());
            [chess960.to_string(), white, black, players.to_string()]
        };
        let all = Settings::shaping_options().into_iter().zip(values(self.setup)).zip(values(Setup::default()));
        all.filter(|((_, value), default)| value != default).map(|(option, _)| option).collect()
    }

    /// The game's name, with the options that change its pieces.
    pub fn title(&self) -> String {
        let fen = |settings: Settings| settings.open().fen().ok();
        let matters = |(name, value): &(&str, String)| {
            let plain = Settings::from(self.game);
            *name != "UCI_Chess960" && plain.with(name, value).is_ok_and(|changed| fen(changed) != fen(plain))
        };
        self.shaping()
            .into_iter()
            .filter(matters)
            .fold(self.game.id(), |title, (name, value)| format!("{title} {name}={value}"))
    }

    /// With the weights for this game, if `EvalFile` has them for another.
    pub fn style_in_use(&self) -> Style {
        let title = self.title();
        Style {
            model: self
                .style
                .model
                .into_iter()
                .chain(embedded::model())
                .find(|model| model.game == title)
                .or_else(|| models::built_in(self.game, &title)),
            ..self.style
        }
    }

    /// Tells the weights in use from any others.
    pub fn weights_checksum(&self) -> String {
        let weights = self.style_in_use().model.unwrap_or_else(|| models::untrained(self.title()));
        format!("{:08x}", crc32fast::hash(weights.to_string().as_bytes()))
    }

    /// The network that it plays with. If it has the built-in weights and they have none, that of the nearest game.
    pub fn nearest_network(&self) -> Option<&'static Network> {
        let own = self.style_in_use().model.and_then(|model| model.network.as_ref());
        let is_plain = self.style.model.is_none() && self.title() == self.game.id();
        own.or_else(|| is_plain.then(|| models::nearest_network(self.game)).flatten())
    }

    /// These settings with the weights of a file, whichever game they were trained in.
    pub fn with_borrowed_weights(mut self, path: &Path) -> Result<Settings> {
        self.style.model = Some(models::borrow(path, self.game, self.title())?);
        Ok(self)
    }

    /// These settings with the guessed weights in place of any trained ones.
    pub fn untrained(mut self) -> Settings {
        self.style.model = Some(models::untrained(self.title()));
        self
    }

    pub fn with_all(self, options: &[(String, String)]) -> Result<Settings> {
        options.iter().try_fold(self, |settings, (name, value)| settings.with(name, value))
    }

    /// These settings with one option changed. Names and values match in any letter case.
    pub fn with(mut self, name: &str, value: &str) -> Result<Settings> {
        if GAME_OPTIONS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            return Ok(Settings { game: Entry::find(value)?, ..self });
        }
        if name.eq_ignore_ascii_case(VARIANT_PATH) {
            if let Some(fault) = game_files::load_games_of_option(value)?.faults.first() {
                bail!("{fault}");
            }
            // A file that is loaded again may have changed the game in use.
            return Ok(Settings { game: Entry::find(self.game.name).unwrap_or(self.game), ..self });
        }
        if name.eq_ignore_ascii_case(EVAL_FILE) {
            let path = Some(value).filter(|&path| !["", "<empty>"].contains(&path));
            self.style.model = path.map(|path| models::load(path, self.game, &self.title())).transpose()?;
            return Ok(self);
        }
        let catalogue = Settings::catalogue();
        let Some(setting) = catalogue.iter().find(|setting| setting.name.eq_ignore_ascii_case(name)) else {
            let names = catalogue.iter().map(|setting| setting.name).chain(GAME_OPTIONS);
            let advice = advice::nearest(name, names).map(|nearest| format!(": try '{nearest}'"));
            bail!("there is no option '{name}'{}", advice.unwrap_or_default());
        };
        let refusal = || format!("'{value}' is no value for {}: use {}", setting.name, setting.control.range());
        (setting.store)(&mut self, setting.control.read(&value.to_lowercase()).with_context(refusal)?);
        Ok(self)
    }
}

/// The armies of every game that has any.
fn army_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for name in Entry::built_in().iter().chain(Entry::all()).flat_map(Entry::army_names) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The defaults that the options announce.
fn usual_armies() -> [&'static str; 2] {
    Entry::built_in().iter().find_map(Entry::default_armies).unwrap_or_default()
}

impl Control {
    pub fn read(&self, value: &str) -> Option<i64> {
        match self {
            Control::Check(_) => {
                ["false", "true", "0", "1"].iter().position(|&word| word == value).map(|at| at as i64 % 2)
            }
            Control::Spin { min, max, .. } => value.parse().ok().filter(|number| (*min..=*max).contains(number)),
            Control::Combo { choices, .. } => choices.iter().position(|&choice| choice == value).map(|at| at as i64),
            Control::File => None,
        }
    }

    fn range(&self) -> String {
        match self {
            Control::Check(_) => "true or false".into(),
            Control::Spin { min, max, .. } => format!("a whole number from {min} to {max}"),
            Control::Combo { choices, .. } => format!("one of {}", choices.join(", ")),
            Control::File => "a file".into(),
        }
    }
}
