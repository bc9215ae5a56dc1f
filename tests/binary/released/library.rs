//! Every public item of the library, with its signature, and the names that games go by.

use std::fmt::Debug;
use std::process::ExitCode;
use std::time::Duration;

use motley::{Error, Game, Limit};

/// The games' own names are in `positions.txt`.
const ALIASES: &[(&str, &str)] = &[
    ("standard", "chess"),
    ("normal", "chess"),
    ("fischerandom", "chess960"),
    ("fischerrandom", "chess960"),
    ("frc", "chess960"),
    ("zh", "crazyhouse"),
    ("extraknight", "pocketknight"),
    ("threecheck", "3check"),
    ("three-check", "3check"),
    ("onecheck", "1check"),
    ("fivecheck", "5check"),
    ("misere", "selfmate"),
    ("fog", "darkness"),
    ("fogofwar", "darkness"),
    ("cwda", "armies"),
    ("koth", "kingofthehill"),
];

fn is_error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_plain_data<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
fn is_shareable<T: Send + Sync + 'static>() {}

#[test]
fn every_released_item_keeps_its_signature_and_meaning() -> Result<(), Error> {
    is_error::<Error>();
    is_plain_data::<Limit>();
    is_shareable::<Game>();

    let mut game: Game = Game::new("3check")?;
    let () = game.set_option("Seed", "1")?;
    let () = game.set_position("7k/8/6K1/8/8/8/8/R7 w - - 3+3 0 1")?;
    assert!(game.set_position("nonsense").is_err() && game.play("a1b2").is_err());
    let actor: Option<String> = game.actor();
    assert_eq!(actor.as_deref(), Some("white"));
    let actions: Vec<String> = game.actions();
    let count: u64 = game.perft(1_u32)?;
    assert_eq!((actions.len(), count), (20, 20));
    for limit in [Limit::Time(Duration::from_millis(20)), Limit::Nodes(500_u64), Limit::Depth(2_u32)] {
        let choice: Vec<String> = game.search(limit);
        assert!(choice.len() == 1 && actions.contains(&choice[0]), "{choice:?}");
    }

    let () = game.play("a1a8")?;
    let result: Option<(String, &'static str)> = game.result();
    assert_eq!(result, Some(("1-0".into(), "checkmate")));
    let position: Option<String> = game.position();
    assert_eq!(position.as_deref(), Some("R6k/8/6K1/8/8/8/8/8 b - - 2+3 1 1"));
    assert_eq!([game.undo(), game.undo()], [true, false]);

    assert_eq!(motley::run(["motley", "perft", "chess", "0"]), ExitCode::SUCCESS);
    assert_eq!(motley::run(vec![String::from("motley"), "games".into(), "nonesuch".into()]), ExitCode::FAILURE);
    Ok(())
}

#[test]
fn every_released_alias_names_the_same_game() {
    let page = |name| crate::harness::output(&["games", name]);
    for (alias, name) in ALIASES {
        assert_eq!(page(alias), page(name), "{alias}");
    }
}
