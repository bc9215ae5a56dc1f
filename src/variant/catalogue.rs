//! Every game that can be named: the built-in ones, those of the files that were loaded, and their combinations.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow, bail, ensure};
use include_dir::{Dir, include_dir};

use super::combine::combine;
use super::entry::{Entry, Origin};
use super::fault::{Place, quoted};
use super::ini::{self, Section};
use super::spec::Spec;
use crate::advice;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/variants");
const MOST_PARTS: usize = 8;
/// Each stays compiled, and a server's visitors can ask for them.
const MOST_COMBINATIONS: usize = 4000;

#[derive(Default)]
pub(super) struct Catalogue {
    /// The games of users' files. One that is loaded again under the same name takes the older one's place.
    pub loaded: Vec<&'static Entry>,
    /// With their parts.
    combinations: Vec<(Vec<&'static Entry>, &'static Entry)>,
}

pub(super) fn catalogue() -> MutexGuard<'static, Catalogue> {
    static CATALOGUE: LazyLock<Mutex<Catalogue>> = LazyLock::new(Mutex::default);
    CATALOGUE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Entry {
    /// Chess comes first. They are compiled only when they are played; a test holds them all valid.
    pub fn built_in() -> &'static [Entry] {
        static BUILT_IN: LazyLock<Vec<Entry>> = LazyLock::new(|| {
            let mut files: Vec<_> = FILES.files().collect();
            files.sort_by_key(|file| file.path());
            let mut games: Vec<Entry> = Vec::new();
            for file in files {
                let name = format!("built-in {}", file.path().display());
                let (sections, _) =
                    ini::parse(&name, file.contents_utf8().unwrap_or_default()).expect("it is within the limits");
                // A family goes on until a section names another.
                let mut family = None;
                for Section { name, parent, heading, mut lines, faults, .. } in sections {
                    family = lines.extract_if(.., |line| line.key.name == "family").next().or(family);
                    lines.extend(family.clone());
                    assert!(faults.is_empty(), "{faults:?}");
                    let part =
                        |name: &str| &games.iter().find(|game| game.name == name).expect("a parent comes first").spec;
                    let parts: Vec<&Spec> = parent.iter().flat_map(|parent| parent.split('+')).map(part).collect();
                    let combined = (parts.len() > 1).then(|| combine(heading.clone(), &games[0].spec, &parts));
                    let combined = combined.transpose().expect("they combine");
                    let spec = Spec::new(heading, combined.as_ref().or(parts.first().copied()), lines);
                    games.push(Entry::new(&name, spec, Origin::BuiltIn));
                }
            }
            games
        });
        &BUILT_IN
    }

    /// The game that all others are told apart from.
    pub fn chess() -> &'static Entry {
        &Entry::built_in()[0]
    }

    /// The built-in games, and then those of files. One that replaces a built-in game takes its place.
    pub fn all() -> Vec<&'static Entry> {
        catalogue().games()
    }

    /// The game with this name, alias or [`Entry::id`], in any letter case, or a combination such as `A+B`.
    pub fn find(name: &str) -> Result<&'static Entry> {
        let (name, fingerprint) = name.split_once('@').map_or((name, None), |(name, mark)| (name, Some(mark)));
        let found = catalogue().find(name);
        let Some(fingerprint) = fingerprint else { return found };
        let advice = "load the file of games that it was made with, by --variants or VariantPath";
        let game = found.map_err(|_| anyhow!("{} is a game from a file: {advice}", quoted(name)))?;
        let is_same = game.spec.fingerprint().eq_ignore_ascii_case(fingerprint);
        ensure!(is_same, "the rules of {} have changed since this was saved: {advice}", quoted(name));
        Ok(game)
    }

    /// The name of two games' combination, or why there is none. Unlike [`Entry::find`], this takes none of the room for combinations.
    pub fn check_combination(&'static self, other: &'static Entry) -> Result<&'static str> {
        Catalogue { loaded: catalogue().loaded.clone(), ..Catalogue::default() }
            .find(&format!("{}+{}", self.name, other.name))
            .map(|game| game.name)
    }

    /// The game that a saved file names. A name without a fingerprint means the built-in game, even if a file replaces it.
    pub fn find_saved(id: &str) -> Result<&'static Entry> {
        let found = Entry::find(id);
        match &found {
            Ok(game) if game.is_from_file() && !id.contains('@') => Catalogue::default().find(id).or(found),
            _ => found,
        }
    }

    /// Every game's name, and the aliases by which Cute Chess tells what an engine can play.
    pub fn uci_names() -> impl Iterator<Item = &'static str> {
        Entry::all().into_iter().map(|entry| entry.name).chain(Entry::chess().aliases.first().copied())
    }

    /// Every game once: XBoard's own, the favourites, those of files, those that are best to play by hand, the rest.
    pub fn in_xboard_order(favourites: &[&'static Entry]) -> impl Iterator<Item = &'static Entry> + use<> {
        let mut games = Entry::all();
        games.extend(favourites.iter().filter(|game| game.name.contains('+')));
        games.sort_by_key(|game| {
            let place = favourites.iter().take_while(|favourite| favourite.name != game.name).count();
            (!game.is_built_into_xboard()).then(|| (place, game.is_built_in(), game.spec.number("xboardRank")))
        });
        games.into_iter()
    }
}

impl Catalogue {
    fn games(&self) -> Vec<&'static Entry> {
        let replaced =
            |game: &'static Entry| self.loaded.iter().copied().find(|own| own.name == game.name).unwrap_or(game);
        let is_new = |own: &&Entry| Entry::built_in().iter().all(|game| game.name != own.name);
        Entry::built_in().iter().map(replaced).chain(self.loaded.iter().copied().filter(is_new)).collect()
    }

    pub fn find(&mut self, name: &str) -> Result<&'static Entry> {
        ensure!(name.matches('+').count() < MOST_PARTS, "a combination may have at most {MOST_PARTS} parts");
        let mut parts: Vec<&Entry> = name.split('+').map(|part| self.named(part.trim())).collect::<Result<_>>()?;
        parts.sort_by_key(|part| part.name);
        parts.dedup();
        if parts.len() > 1 {
            parts.retain(|&part| part != Entry::chess());
        }
        if let [game] = parts[..] {
            return Ok(game);
        }
        if let Some(&(_, game)) = self.combinations.iter().find(|(known, _)| *known == parts) {
            return Ok(game);
        }
        let is_full = self.combinations.len() >= MOST_COMBINATIONS;
        ensure!(!is_full, "this engine has no room for another combination until it is started again");
        let names: Vec<&str> = parts.iter().map(|part| part.name).collect();
        let game = combination(&parts).map_err(|why| anyhow!("{} do not combine: {why}", names.join(" and ")))?;
        self.combinations.push((parts, game));
        Ok(game)
    }

    /// A name comes before an alias, and the aliases of a built-in game pass to one that replaces it.
    pub fn named(&self, name: &str) -> Result<&'static Entry> {
        let games = self.games();
        let owners =
            Entry::built_in().iter().zip(games.iter().copied()).chain(self.loaded.iter().map(|&game| (game, game)));
        let aliases = owners.flat_map(|(owner, game)| owner.aliases.iter().map(move |&alias| (alias, game)));
        let names: Vec<(&str, &Entry)> = games.iter().map(|&game| (game.name, game)).chain(aliases).collect();
        if let Some(&(_, game)) = names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            return Ok(game);
        }
        let nearest = advice::nearest(name, names.iter().map(|&(known, _)| known));
        match names.iter().find(|&&(known, _)| Some(known) == nearest) {
            Some((_, game)) => bail!("there is no game {}: try '{}', or see 'motley games'", quoted(name), game.name),
            None => bail!("there is no game {}: see 'motley games'", quoted(name)),
        }
    }
}

fn combination(parts: &[&'static Entry]) -> Result<&'static Entry> {
    if let Some(part) = parts.iter().find(|part| part.is_boardless()) {
        bail!("{} has no board, and the other's rules need one", part.name);
    }
    let names: Vec<&str> = parts.iter().map(|part| part.name).collect();
    let heading = Place { file: names.join("+").into(), number: 1, text: names.join("+").into() };
    let specs: Vec<&Spec> = parts.iter().map(|part| &part.spec).collect();
    let merged = combine(heading.clone(), &Entry::chess().spec, &specs).map_err(|fault| anyhow!(fault.message))?;
    let mut description = merged.line_or_default("description");
    description.value =
        parts.iter().map(|part| format!("{}: {}", part.name, part.summary())).collect::<Vec<_>>().join(" ");
    let origin = if parts.iter().any(|part| part.is_from_file()) { Origin::File } else { Origin::Combination };
    let game = Entry::new(&names.join("+"), Spec::new(heading, Some(&merged), vec![description]), origin);
    game.validate().map_err(|fault| anyhow!(fault.message))?;
    Ok(Box::leak(Box::new(game)))
}
