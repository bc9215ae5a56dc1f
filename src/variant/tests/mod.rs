//! Tests of all games at once: the built-in ones, their pairs, and games that are made up at random.

mod faults;
mod hints;
mod instances;
mod pairs;
mod playouts;
mod random_specs;

use super::{Entry, key_reference, load_apart};

#[test]
fn every_built_in_game_is_valid() {
    for game in Entry::built_in() {
        game.validate().unwrap_or_else(|fault| panic!("{}", fault.report()));
    }
}

#[test]
fn every_source_loads_under_another_name_as_the_same_rules() {
    for game in Entry::built_in().iter().chain([Entry::find("3check+gun+crazyhouse").unwrap()]) {
        let source = game.source();
        let renamed = format!("[copy{}", &source[source.find([':', ']']).unwrap()..]);
        let [copy] = load_apart(&renamed).games[..] else { panic!("{renamed}") };
        assert_eq!(copy.spec.fingerprint(), game.spec.fingerprint(), "{renamed}");
        assert_eq!(copy.weights(), game.weights(), "{renamed}");
        assert_eq!(copy.takes_weights_of("chess"), game.takes_weights_of("chess"), "{renamed}");
    }
}

#[test]
fn a_built_in_game_is_described_by_its_page_s_first_sentence() {
    for game in Entry::built_in() {
        assert_eq!(game.page().lines().nth(2), Some(game.summary()), "{}", game.name);
    }
}

#[test]
fn the_reference_is_the_one_that_the_keys_make() {
    assert!(key_reference() == include_str!("../../../docs/keys.md"), "run: motley games --keys > docs/keys.md");
}
