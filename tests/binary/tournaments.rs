//! `motley tournament`.

use serde_json::Value;

use crate::harness::{assert_has, command, failure, scratch_file, words};

const THREE: &str = "tournament 3check --player random --player motley depth=3 option.Hash=1 name=deep --player random \
                     --games 4 --seed 1";

fn standings(flags: &str) -> Value {
    serde_json::from_str::<Value>(&command(&format!("{flags} --json"))).unwrap()["standings"].take()
}

#[test]
fn the_strongest_leads_the_crosstable_and_like_players_are_told_apart() {
    let report = command(THREE);
    let table: Vec<Vec<&str>> = report.lines().rev().take(3).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!([&table[2][..2], &table[2][4..]].concat(), ["1", "deep", "8.0", "8", ".", "4-0-0", "4-0-0"]);
    assert_has(&report, "random - random #2: ");
    assert_eq!(command(&format!("{THREE} --gauntlet")).matches("\nGame ").count(), 8);
}

#[test]
fn shards_and_a_resumed_run_give_the_table_of_one_run() {
    let whole = standings(THREE);
    let [one, two] = [1, 2].map(|shard| {
        let path = scratch_file(&format!("shard-{shard}.pgn"), "");
        assert_eq!(command(&format!("{THREE} --shard {shard}/2 --pgnout {path}")).matches("\nGame ").count(), 6);
        path
    });
    let unseeded = THREE.replace(" --seed 1", "");
    assert!(!command(&format!("{unseeded} --merge {one} {two} {one}")).contains("\nGame "));
    assert_eq!(standings(&format!("{unseeded} --merge {one} {two}")), whole);
    assert_eq!(standings(&format!("{unseeded} --pgnout {one} --resume --threads 2")), whole);
    assert_eq!(std::fs::read_to_string(&one).unwrap().matches("[Event ").count(), 12);
    assert_has(&failure(&words(&format!("{THREE} --merge {one} --maxmoves 9"))), "give the same flags");
}

#[test]
fn a_wrong_player_is_refused() {
    assert_has(&failure(&words("tournament chess --player motley")), "2 to 64");
    assert_has(&failure(&words("tournament chess --player motley node=5 --player random")), "no 'node'");
}
