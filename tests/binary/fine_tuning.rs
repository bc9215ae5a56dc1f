//! `motley train --branch` and `--leaves`, which set out from the games of an earlier run.

use std::collections::BTreeSet;

use crate::harness::{Engine, assert_has, command, failure, words};
use crate::training::{folder, weights};

/// A folder with a game of 3check, whose scores are all `score` until Black takes the bishop.
fn trunk(name: &str, score: i32) -> String {
    let folder = folder(name);
    let moves = ["e2e4 e7e5", "f1c4", "b8c6", "c4f7"].join(&format!(";{score} "));
    std::fs::create_dir_all(&folder).unwrap();
    let text = format!("motley-games 1 3check nodes=1 seed=1\n0|0||{moves};-400 e8f7;500 d1h5;-600\n");
    std::fs::write(format!("{folder}/1-of-1.games"), text).unwrap();
    folder
}

#[test]
fn a_branch_starts_where_its_trunk_was_still_close() {
    let (close, folder) = (trunk("close-trunk", 30), folder("branches"));
    let train = format!("train 3check --games 12 --nodes 20 --gate-games 0 --dir {folder}");
    assert_has(&command(&format!("{train} --branch {close}")), "Fitted");
    let games = std::fs::read_to_string(format!("{folder}/1-of-1.games")).unwrap();
    let fields = |nth| games.lines().skip(1).map(move |line| line.split('|').nth(nth).unwrap());
    assert_eq!(
        Vec::from_iter(BTreeSet::from_iter(fields(2))),
        [
            "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR b KQkq - 3+3 1 2",
            "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 3+3 0 2",
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 3+3 0 1",
        ]
    );
    assert!(fields(3).flat_map(|actions| actions.split(' ')).all(|action| action.contains(';')), "{games}");
    let refusal = |flags: &str| failure(&words(&format!("{train} {flags}")));
    assert_has(&refusal("--seed 1"), "give the same flags");
    assert_has(&refusal(&format!("--branch {}", trunk("other-trunk", 31))), "give the same flags");
    assert_has(&refusal(&format!("--branch {}", trunk("lopsided-trunk", 300))), "has a score near even");
    assert_has(&failure(&["train", "chess", "--branch", &close]), "and the game is chess");
}

#[test]
fn games_with_dice_cards_and_fog_branch_too_but_have_no_leaves() {
    for game in ["dicechess", "csaduel", "darkness"] {
        let [trunks, branches, leaves] = ["any-trunks", "any-branches", "no-leaves"].map(folder);
        let train = format!("train {game} --games 2 --nodes 20 --gate-games 0");
        command(&format!("{train} --shard 1/1 --dir {trunks}"));
        assert_has(&command(&format!("{train} --branch {trunks} --dir {branches}")), "Fitted");
        let refusal = failure(&words(&format!("{train} --shard 1/1 --leaves {trunks} --network --dir {leaves}")));
        assert_has(&refusal, "a game with secrets or dice has no use for --leaves");
        assert!(!std::path::Path::new(&leaves).exists());
    }
}

/// The FEN, action and score of each leaf in a file.
fn leaves_in(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.starts_with("motley-leaves 1 "), "{text}");
    let leaves = text.lines().skip(1).flat_map(|line| line.split_terminator('|').skip(1));
    leaves.map(|leaf| leaf.split(';').map(String::from).collect()).collect()
}

#[test]
fn leaves_are_distinct_and_do_not_depend_on_the_shards() {
    let (close, whole, parts) = (folder("leafy-trunks"), folder("leaves"), folder("leaves-in-parts"));
    command(&format!("train 3check --games 4 --nodes 20 --shard 1/1 --dir {close}"));
    let train = format!("train 3check --games 2 --nodes 20 --network 1 --keep-linear --gate-games 0 --leaves {close}");
    command(&format!("{train} --dir {whole} --policy 1"));
    command(&format!("{train} --dir {parts} --shard 2/2"));
    command(&format!("{train} --dir {parts} --policy 1"));
    assert!(weights(&whole, "3check") == weights(&parts, "3check"));

    let leaves = leaves_in(&format!("{whole}/1-of-1.games"));
    assert!(leaves.len() > 50 && BTreeSet::from_iter(&leaves).len() == leaves.len(), "{leaves:?}");
    let mut engine = Engine::playing("3check");
    for leaf in &leaves {
        engine.obey(&format!("position fen {}", leaf[0]));
        assert!(engine.actions().contains(&leaf[1]), "{leaf:?}");
    }
    let branches = format!("train 3check --games 2 --nodes 20 --branch {close} --dir {whole}");
    assert_has(&failure(&words(&branches)), "give the same flags");
    assert_has(&failure(&words(&format!("train 3check --branch {whole}"))), "has a score near even");
}

#[test]
fn a_network_learns_the_score_of_a_leaf_even_if_its_best_action_is_a_capture() {
    let fen = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 3+3 4 4";
    let trained = |leaf: &str| {
        let (leaves, fitted) = (folder("written-leaves"), folder("taught-by-leaves"));
        let line = format!("{fen};{leaf}|").repeat(3000);
        std::fs::create_dir_all(&leaves).unwrap();
        let text = format!("motley-leaves 1 3check nodes=1 seed=1\n0|{line}\n1|{line}\n2|\n");
        std::fs::write(format!("{leaves}/1-of-1.games"), text).unwrap();
        let flags = "--games 8 --nodes 20 --network 2 --keep-linear --gate-games 0";
        (format!("train 3check {flags} --also {leaves} --dir {fitted}"), format!("{fitted}/3check.weights"))
    };
    let [low, high] = ["c4f7;-400", "c4f7;400"].map(|leaf| {
        let (train, weights) = trained(leaf);
        command(&train);
        let mut engine = Engine::at("3check", fen);
        engine.obey(&format!("setoption name EvalFile value {weights}"));
        words(&engine.ask("eval", "Final"))[2].parse::<f32>().unwrap()
    });
    assert!(low + 1.0 < high, "{low} {high}");
    assert_has(&failure(&words(&trained("c4f7;high").0)), "line 2 is no list of leaves");
}
