//! Positions whose solution needs a game's special rule. `tactics.epd` lists them.

use crate::harness::Engine;

#[test]
fn each_position_is_solved() {
    let mut misses = Vec::new();
    for line in include_str!("tactics.epd").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let [game, fen, wanted, _idea] = line.split(" ; ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let best = Engine::at(game, fen).best("nodes 60000");
        let (is_banned, turns) = wanted.strip_prefix("not ").map_or((false, wanted), |turns| (true, turns));
        if turns.split(' ').any(|turn| best.starts_with(turn)) == is_banned {
            misses.push(format!("{best} in {line}"));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}
