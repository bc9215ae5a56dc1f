//! `motley train`, and the weights that it writes.

use std::path::PathBuf;

use crate::harness::{Engine, assert_has, command, failure, games, scratch_file};

pub fn folder(name: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::remove_dir_all(&path).ok();
    path.to_str().unwrap().into()
}

pub fn weights(folder: &str, game: &str) -> String {
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}.weights"));
    read(game).or_else(|_| read("candidate")).unwrap()
}

#[test]
fn shards_and_a_torn_file_give_the_weights_of_one_whole_run() {
    let (whole, parts) = (folder("whole"), folder("parts"));
    let train = |folder: &str, flags: &str| {
        command(&format!("train 3check --games 24 --nodes 60 --gate-games 2 --dir {folder} {flags}"))
    };
    train(&whole, "--threads 2");
    train(&parts, "--shard 3/3");
    train(&parts, "--shard 1/3");
    let torn = std::fs::read_to_string(format!("{parts}/1-of-3.games")).unwrap();
    std::fs::write(format!("{parts}/1-of-3.games"), &torn[..torn.len() - 40]).unwrap();
    train(&parts, "--shard 1/3");
    assert_eq!(std::fs::read_to_string(format!("{parts}/1-of-3.games")).unwrap(), torn);
    train(&parts, "--threads 1");
    assert_eq!(weights(&whole, "3check"), weights(&parts, "3check"));
    assert_has(&failure(&["train", "3check", "--dir", &whole, "--nodes", "61"]), "give the same flags");
    for other_players in [&["--from-guesses"][..], &["--option", "Skill Level=3"]] {
        let flags = [&["train", "3check", "--dir", &whole, "--nodes", "60"], other_players].concat();
        assert_has(&failure(&flags), "give the same flags and weights");
    }
}

#[test]
fn more_rounds_and_other_threads_give_the_network_of_one_whole_run() {
    let (whole, parts) = (folder("rounds-whole"), folder("rounds-parts"));
    let flags = "horde --games 6 --nodes 20 --network 2 --width 192 --gate-games 0";
    let train = |folder: &str, more: &str| command(&format!("train {flags} --dir {folder} {more}"));
    assert_eq!(train(&whole, "--rounds 3 --threads 1").matches("Fitted").count(), 3);
    train(&parts, "--rounds 2 --threads 2");
    let early = weights(&parts, "horde");
    assert_eq!(train(&parts, "--rounds 3 --threads 3").matches("Fitted").count(), 2);
    assert!(weights(&whole, "horde") == weights(&parts, "horde") && weights(&whole, "horde") != early);
    assert_eq!(early.lines().find(|line| line.starts_with("network/bias")).unwrap().split(' ').count(), 1 + 192);
    assert_has(&failure(&["train", "horde", "--rounds", "3", "--dir", &whole]), "give the same flags");
}

/// With no passes, a network stays as it started.
#[test]
fn a_network_starts_from_the_nearest_or_from_that_of_a_file() {
    let train = |game: &str, flags: &str| {
        let folder = folder("transfer");
        command(&format!("train {game} --games 4 --nodes 20 --network 0 --gate-games 0 --dir {folder} {flags}"));
        weights(&folder, game)
    };
    let bias = |weights: &str| weights.lines().find(|line| line.starts_with("network/bias")).unwrap().to_owned();
    let chess = bias(include_str!("../../assets/weights/chess.weights"));
    assert_eq!(bias(&train("csaduel", "--seed 1")), chess);
    assert_ne!(bias(&train("csaduel", "--from-guesses")), chess);
    let kindred = train("csaduel", "--network-from assets/weights/horde.weights");
    assert_eq!(bias(&kindred), bias(include_str!("../../assets/weights/horde.weights")));
    let refusal = failure(&["train", "xiangqi", "--network", "--network-from", "assets/weights/chess.weights"]);
    assert_has(&refusal, "holds no network for the board of xiangqi");
}

#[test]
fn a_policy_is_fitted_in_fog_and_else_stays_as_it_was() {
    let policy = |weights: &str| weights.lines().filter(|line| line.starts_with("policy/")).collect::<String>();
    let built_in = policy(include_str!("../../assets/weights/darkness.weights"));
    let folder = folder("policy");
    let train =
        |flags: &str| command(&format!("train darkness --games 40 --nodes 200 --gate-games 0 --dir {folder} {flags}"));
    train("--threads 2");
    assert!(!built_in.is_empty() && policy(&weights(&folder, "darkness")) == built_in);
    let report = train("--policy 10 --threads 2");
    let words = report.lines().find(|line| line.starts_with("The policy's loss")).unwrap().split([' ', ',']);
    let losses: Vec<f32> = words.filter_map(|word| word.parse().ok()).collect();
    assert!(losses[0] < losses[1] - 0.3, "{report}");
    let fitted = weights(&folder, "darkness");
    train("--policy 10 --threads 1");
    assert!(weights(&folder, "darkness") == fitted && policy(&fitted) != built_in);
    let mut engine = Engine::playing("darkness");
    engine.obey(&format!("setoption name EvalFile value {folder}/darkness.weights\nposition startpos moves e2e4 d7d5"));
    assert_eq!(engine.best("nodes 3000").len(), 4);
    assert_has(&failure(&["train", "shogi", "--policy", "--dir", &folder]), "shogi has no fog");
}

#[test]
fn with_the_moves_of_chess_a_policy_is_fitted_that_orders_the_search() {
    let folder = folder("ordering");
    let search_after = |flags: &str| {
        command(&format!("train chess --games 16 --nodes 50 --gate-games 0 --dir {folder} {flags}"));
        let mut engine = Engine::playing("chess");
        engine.obey(&format!("setoption name EvalFile value {folder}/chess.weights\nposition startpos"));
        engine.send("go depth 7");
        let lines = engine.until("bestmove").concat();
        (weights(&folder, "chess"), lines.rsplit(" nodes ").next().unwrap().split(' ').next().unwrap().to_string())
    };
    let ((plain, plain_nodes), (advised, advised_nodes)) = (search_after("--threads 1"), search_after("--policy 10"));
    let linear = |weights: &str| Vec::from_iter(weights.lines().filter(|line| line.starts_with("piece/"))).concat();
    assert!(advised.starts_with("motley-weights 7\n") && advised.contains("\nordering/input/"));
    assert!(linear(&plain) == linear(&advised) && !plain.contains("ordering/") && !advised.contains("policy/"));
    assert_ne!(plain_nodes, advised_nodes);
}

#[test]
fn lambda_changes_the_fit_to_the_same_games() {
    let folder = folder("lambda");
    let fit = |flags: &str| {
        command(&format!("train racingkings --games 8 --nodes 50 --gate-games 0 --dir {folder} {flags}"));
        weights(&folder, "racingkings")
    };
    let usual = fit("--threads 1");
    assert!(usual == fit("--lambda 0.85") && usual != fit("--lambda 0"));
    for share in ["1.5", "nan", "0,5"] {
        assert_has(&failure(&["train", "chess", "--lambda", share]), "a number from 0 to 1");
    }
}

#[test]
fn a_network_can_be_fitted_while_the_linear_weights_stay() {
    let folder = folder("fine-tuning");
    let built_in = include_str!("../../assets/weights/racingkings.weights");
    let changes = |flags: &str| {
        command(&format!("train racingkings --games 30 --nodes 50 --network 4 --gate-games 0 --dir {folder} {flags}"));
        let fitted = weights(&folder, "racingkings");
        let lines = |weights: &str, start| String::from_iter(weights.lines().filter(|line| line.starts_with(start)));
        ["piece/", "network/input/"].map(|start| lines(&fitted, start) != lines(built_in, start))
    };
    assert_eq!(changes("--keep-linear"), [false, true]);
    assert_eq!(changes("--threads 1"), [true, true]);
}

/// The families of features that `eval` names.
fn terms(game: &str, options: &str) -> String {
    let mut engine = Engine::playing(game);
    engine.obey(options);
    engine.send("eval");
    engine.until("Final").join("\n")
}

#[test]
fn a_network_that_stands_alone_has_no_hand_crafted_features_beside_it() {
    let folder = folder("alone");
    command(&format!("train chess --games 4 --nodes 20 --network 1 --alone --gate-games 0 --dir {folder}"));
    let alone = terms("chess", &format!("setoption name EvalFile value {folder}/chess.weights"));
    assert!(alone.contains("network") && alone.contains("pieces on") && !alone.contains("mobility"), "{alone}");
    assert_has(&terms("chess", "ucinewgame"), "mobility");
    let fitted = weights(&folder, "chess");
    assert!(fitted.contains("cue/count/2/") && !fitted.contains("cue/motif/"));
}

#[test]
fn a_network_goes_on_standing_alone_without_the_flag() {
    let folder = folder("still-alone");
    command(&format!("train 3check --games 4 --nodes 20 --network 1 --gate-games 0 --dir {folder}"));
    let fitted = weights(&folder, "3check");
    assert!(fitted.contains("network/alone\n") && fitted.contains("cue/count/0/319 "));
}

#[test]
fn an_untrained_game_borrows_from_the_nearest_unless_it_says_not_to() {
    let games = "[near:crazyhouse]\nnMoveRule = 30\n[proud:near]\nweights = none\n[odd:near]\ncustomPiece1 = n:NW\n";
    let load = format!("setoption name VariantPath value {}", scratch_file("borrowers.ini", games));
    let terms_of = |game: &str| terms("chess", &format!("{load}\nsetoption name variant value {game}"));
    assert_eq!(terms_of("near"), terms_of("crazyhouse"));
    assert_has(&terms_of("crazyhouse+3check"), "network");
    let line = |game, term| terms_of(game).lines().find(|line| line.starts_with(term)).map(String::from);
    assert!(line("proud", "network").is_none() && line("odd", "network").is_none());
    assert!(line("odd", "attack on the king").is_some() && line("proud", "attack on the king").is_none());
    assert!(line("crazyhouse+bomb", "network").is_none() && line("crazyhouse+bomb", "attack on the king").is_some());
    assert!(line("knightmate", "attack on the king").is_none());
}

#[test]
fn the_gate_ends_as_soon_as_its_test_does() {
    let flags = "--from-guesses --games 150 --nodes 30 --gate-games 2000";
    let report = command(&format!("train racingkings {flags} --dir {}", folder("gate")));
    assert_has(&report, "H1 accepted\nAccepted");
}

#[test]
fn every_board_game_can_be_trained() {
    for game in games().into_iter().filter(|game| game != "letitdice") {
        let folder = folder(&format!("train-{game}"));
        // The opening is nearly the whole of such a game.
        let count = if ["tictactoe", "1check"].contains(&game.as_str()) { 64 } else { 4 };
        assert_has(
            &command(&format!("train {game} --games {count} --nodes 10 --network 1 --gate-games 2 --dir {folder}")),
            "Fitted to ",
        );
        let weights = weights(&folder, &game);
        // The network is left out if it loses its match.
        let marks = [("cue/count/", 8), ("ordering/", 7), ("motif/assault/", 7), ("network/", 6)];
        let format = marks.into_iter().find(|(mark, _)| weights.contains(mark)).map_or(5, |(_, format)| format);
        assert_has(&weights, &format!("motley-weights {format}\ngame {game}\n"));
    }
    assert_has(&failure(&["train", "letitdice", "--dir", &folder("solved")]), "nothing to learn");
}

/// The files under test leave most features to their guesses, so they are compared with one that leaves all.
fn untrained_floridan() -> Engine {
    let mut engine = Engine::playing("floridan");
    engine.obey("setoption name EvalFile value tests/binary/guesses.weights");
    engine
}

#[test]
fn a_file_of_weights_is_used_or_refused_by_name() {
    let text = include_str!("format-1.weights");
    let score = |engine: &mut Engine| {
        engine
            .ask("position fen 7k/8/8/8/8/8/P7/K7 w\ngo depth 1", "info")
            .split(' ')
            .nth(9)
            .unwrap()
            .parse::<i32>()
            .unwrap()
    };
    let mut engine = untrained_floridan();
    let usual = score(&mut engine);
    engine
        .obey(&format!("setoption name EvalFile value {}", scratch_file("good.weights", &text.replace('\n', "\r\n"))));
    assert!(score(&mut engine) < usual - 400);
    for (game, text, reason) in [
        ("chess", text.into(), "for floridan"),
        ("floridan", text.replace("8000", "8001"), "damaged"),
        ("floridan", text[..text.len() / 2].into(), "damaged"),
        ("floridan", text.replace("weights 1", "weights 9"), "a later motley"),
        ("floridan", "hello".into(), "no weights"),
    ] {
        let refusal = Engine::playing(game)
            .refusal(&format!("setoption name EvalFile value {}", scratch_file("bad.weights", &text)));
        assert!(refusal.contains("bad.weights") && refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_run_learns_from_earlier_ones_and_starts_from_a_kindred_game() {
    let (first, second) = (folder("first"), folder("second"));
    let positions = |report: String| report.split(' ').nth(2).unwrap().parse::<usize>().unwrap();
    let train = |flags: &str| positions(command(&format!("train chessgi --games 6 --nodes 20 --gate-games 0 {flags}")));
    let kin = "--from assets/weights/3check.weights";
    let alone = [train(&format!("--dir {first} --seed 2")), train(&format!("--dir {second} {kin}"))];
    assert_has(&weights(&second, "chessgi"), "\ngoal/1 ");
    assert_eq!(train(&format!("--dir {second} {kin} --also {first}")), alone[0] + alone[1]);
    assert_has(
        &failure(&["train", "bomb", "--games", "2", "--dir", &folder("third"), "--also", &first]),
        "the game is bomb",
    );
}

#[test]
fn a_run_from_the_guesses_owes_nothing_to_the_built_in_weights() {
    let train = |name: &str, flags: &str| {
        let folder = folder(name);
        command(&format!("train floridan --games 4 --nodes 20 --gate-games 0 --dir {folder} {flags}"));
        weights(&folder, "floridan")
    };
    let guessed = train("guessed", "--from-guesses");
    assert_eq!(guessed, train("unlisted", "--from tests/binary/guesses.weights"));
    assert_ne!(guessed, train("built-in", "--seed 1"));
}

/// The file's network likes the mover's pawn on a2, as seen from the side of its king, and its head 0 is for endings.
#[test]
fn a_network_is_read_and_heeded() {
    let mut engine = untrained_floridan();
    let mut score = |options: &str| {
        engine.obey(options);
        let info = engine.ask("position fen 7k/p7/8/8/8/8/P7/K7 b\ngo depth 1 searchmoves h8g8", "info");
        info.split(' ').nth(9).unwrap().parse::<i32>().unwrap()
    };
    let usual = score("ucinewgame");
    let file = scratch_file("network.weights", include_str!("format-2.weights"));
    assert_eq!(score(&format!("setoption name EvalFile value {file}")), usual - 200);
}

#[test]
fn a_full_board_without_the_pawns_of_chess_is_not_judged_as_an_ending() {
    for game in ["xiangqi", "berolina"] {
        assert!(!terms(game, "ucinewgame").contains("hard to win"), "{game}");
    }
    assert_has(&terms("chess", "position fen 4k1n1/8/8/8/8/8/8/R3K3 w"), "hard to win");
}
