//! The commands that both protocols share, for dice, cards and looking at the game.

use anyhow::{Context, Result, bail, ensure};

use super::split_command;
use crate::engine::{Actor, Colour, Commas, Engine, Record};

const HELP: &str = include_str!("help.txt");

pub enum Reply {
    Nothing,
    Text(String),
    /// The action that chance took, which the person at the board must learn.
    Drawn(String),
}

pub const COMMANDS: [&str; 10] = ["d", "eval", "status", "actions", "act", "undo", "dice", "cards", "view", "help"];

pub fn is_command(command: &str) -> bool {
    COMMANDS.contains(&command)
}

pub fn obey(engine: &mut Engine, line: &str) -> Result<Reply> {
    let (command, rest) = split_command(line);
    let record = engine.record_mut();
    Ok(match (command, rest) {
        ("d", "") => Reply::Text(
            record.scene(None)?.to_string() + &record.fen().map_or(String::new(), |fen| format!("\nFen: {fen}")),
        ),
        ("eval", "") => Reply::Text(engine.breakdown().context("'eval' is refused")?.to_string()),
        ("status", "") => Reply::Text(format!("status {}", record.status())),
        ("actions", "") => Reply::Text(list_actions(record)),
        ("help", _) => Reply::Text(HELP.into()),
        ("act", _) => {
            ensure!(!rest.is_empty(), "'act' needs the actions to play");
            record.act_all_as_typed(&record.commas().split(rest)).map(|()| Reply::Nothing)?
        }
        ("undo", "") => {
            record.truncate(record.length().checked_sub(1).context("'undo' has no action to take back")?);
            Reply::Nothing
        }
        ("dice", "roll") => {
            ensure!(offers_any(record, "dice:"), "'dice roll' is out of turn: no die is to be thrown now");
            Reply::Drawn(engine.leave_to_chance()?)
        }
        ("dice", _) => {
            let throw = read_throw(rest)?;
            ensure!(offers_any(record, "dice:"), "'{line}' is out of turn: no die is to be thrown now");
            record.act_all(&[throw]).map(|()| Reply::Nothing)?
        }
        ("cards", _) => cards(engine, rest)?,
        ("view", _) => {
            let side = Colour::BOTH.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(rest));
            let side = side.with_context(|| format!("'{line}' must be 'view white' or 'view black'"))?;
            let scene = record.scene(Some(side)).with_context(|| format!("'{line}' cannot be shown"))?;
            ensure!(!scene.rows.is_empty(), "'{line}' cannot be shown: this game has no board");
            Reply::Text(format!("view {}", scene.view()))
        }
        _ => bail!("'{rest}' does not belong after '{command}'"),
    })
}

fn cards(engine: &mut Engine, words: &str) -> Result<Reply> {
    let record = engine.record_mut();
    let action = match split_command(words) {
        ("hand", "") => {
            let [white, black] = record
                .scene(None)?
                .cards
                .context("'cards hand' means nothing in this game, where nobody holds cards")?;
            return Ok(Reply::Text(format!("cards white {white}\ncards black {black}")));
        }
        ("pay", card) if !card.is_empty() => {
            // A card's letters may be typed in any order.
            let typed = format!("card:{}", card.to_ascii_uppercase());
            record.actions().into_iter().find(|action| sorted(action) == sorted(&typed)).unwrap_or(typed)
        }
        ("stack", order) if !order.is_empty() => format!("stack:{}", order.replace(' ', "").to_ascii_uppercase()),
        ("reveal", "") => {
            let is_due = record.actor() == Some(Actor::Chance) && offers_any(record, "card:");
            ensure!(is_due, "'cards reveal' is out of turn: no card is to be turned now");
            return engine.leave_to_chance().map(Reply::Drawn);
        }
        ("reveal", colour) => format!("card:{}", colour.to_ascii_uppercase()),
        _ => bail!("'cards {words}' must be 'cards hand', 'cards pay PN', 'cards stack RRBBRB' or 'cards reveal'"),
    };
    record.act_all(&[action]).map(|()| Reply::Nothing)
}

fn sorted(text: &str) -> Vec<char> {
    let mut letters: Vec<char> = text.chars().collect();
    letters.sort_unstable();
    letters
}

fn offers_any(record: &dyn Record, prefix: &str) -> bool {
    record.offers().iter().any(|offer| offer.text.starts_with(prefix))
}

fn list_actions(record: &dyn Record) -> String {
    let offers = record.offers();
    let is_chance = record.actor() == Some(Actor::Chance);
    let total: u32 = offers.iter().map(|offer| offer.weight).sum();
    let words = offers.into_iter().map(|offer| match is_chance {
        true => format!(" {} {:.6}", offer.text, f64::from(offer.weight) / f64::from(total)),
        false => format!(" {}", offer.text),
    });
    format!("actions{}", words.collect::<String>())
}

/// The action for faces given in any order.
fn read_throw(faces: &str) -> Result<String> {
    let mut words = Commas::Part.split(faces);
    ensure!(!words.is_empty(), "'dice' needs the faces thrown, or 'roll'");
    if let Some(odd) = words.iter().find(|word| !word.bytes().all(|face| (b'1'..=b'6').contains(&face))) {
        bail!("'{odd}' is no face of a die: use 1 to 6");
    }
    words = words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect();
    words.sort_unstable();
    Ok(format!("dice:{}", words.concat()))
}
