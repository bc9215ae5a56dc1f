//! Positions whose solution needs a game's special rule. `tactics.epd` lists them.

use crate::harness::Engine;

#[test]
fn each_position_is_solved() {
    let mut misses = Vec::new();
    for line in include_str!("tactics.epd").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [game, fen, wanted, _idea] = line.split(" ; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let mut engine = Engine::at(game, fen);
        let best = engine.best("nodes 60000");
        engine.obey(&format!("act {best}"));
        let has_won = engine.status().starts_with(if fen.contains(" w ") { "over 1-0" } else { "over 0-1" });
        let (is_banned, turns) = wanted.strip_prefix("not ").map_or((false, wanted), |turns| (true, turns));
        if turns.split(' ').any(|turn| best.starts_with(turn) || turn == "wins" && has_won) == is_banned {
            misses.push(format!("{best} in {line}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
