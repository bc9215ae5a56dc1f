//! The names under which XBoard is told of games. It takes any that holds one of its own for that game.

use crate::engine::Entry;

/// Breaks such a name. No game's name can hold it.
const BREAK: char = '~';
const ANYWHERE: &str = "wildcastle nocastle fischerandom bughouse crazyhouse losers suicide giveaway twokings kriegspiel atomic 3check shatranj frc 960";
/// Unless a letter follows.
const AT_THE_START: &str = "shogi chu courier gothic capablanca knightmate fairy cylinder falcon caparandom berolina janus super \
    great twilight makruk seirawan grand spartan xiangqi asean lion elven unknown dark checkers go multi alien reversi amazons \
    tenjiku dai dada maka tai kyoku normal";

pub fn of(game: &Entry) -> String {
    game.name_in_xboard().map_or_else(|| disguised(game.name), Into::into)
}

/// The game's own name again.
pub fn plain(name: &str) -> String {
    name.replace(BREAK, "")
}

fn disguised(name: &str) -> String {
    let is_mistaken = |at: usize| {
        let rest = &name[at..];
        let is_whole = |word| rest.strip_prefix(word).is_some_and(|tail: &str| !tail.starts_with(char::is_alphabetic));
        let is_wild = ["w", "wild"]
            .iter()
            .any(|word| rest.strip_prefix(word).is_some_and(|tail| tail.starts_with(char::is_numeric)));
        is_wild
            || ANYWHERE.split(' ').any(|word| rest.starts_with(word))
            || at == 0 && AT_THE_START.split_whitespace().any(is_whole)
    };
    name.char_indices().flat_map(|(at, letter)| [Some(letter), is_mistaken(at).then_some(BREAK)]).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_would_be_mistaken_is_broken() {
        for (name, told) in [("3check+crazyhouse", "3~check+c~razyhouse"), ("super-x", "s~uper-x"), ("new2", "new~2")] {
            assert_eq!((disguised(name).as_str(), plain(told).as_str()), (told, name));
        }
        assert!(["chess", "actress", "darkness"].iter().all(|name| !of(Entry::find(name).unwrap()).contains(BREAK)));
    }
}
