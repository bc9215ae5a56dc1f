//! The games in which `EvalFile` took the weights of another game.

use crate::harness::Engine;

const LOANS: [(&str, &str); 7] = [
    ("chess", "chess960 pocketknight twiknight coin cheaters outlands transporter"),
    ("chess", "darkness darkness1 dicechess bughouse doubleblitz"),
    ("crazyhouse", "chessgi"),
    ("3check", "1check 5check"),
    ("armies", "cardarmies"),
    ("csaduel", "csablind"),
    ("doublemove", "marseillais"),
];

#[test]
fn a_game_still_takes_the_weights_of_its_lender() {
    for (lender, borrowers) in LOANS {
        for game in borrowers.split(' ') {
            Engine::playing(game).obey(&format!("setoption name EvalFile value assets/weights/{lender}.weights"));
        }
    }
}

#[test]
fn it_plays_with_them_in_place_of_its_own() {
    for game in ["darkness", "darkness1", "dicechess", "cheaters", "transporter"] {
        let mut engine = Engine::playing(game);
        let own = engine.ask("position fen 4k3/pp6/8/8/8/8/PP6/RN2K3 w\neval", "Final");
        engine.obey("setoption name EvalFile value assets/weights/chess.weights");
        assert_ne!(engine.ask("eval", "Final"), own, "{game}");
    }
}
