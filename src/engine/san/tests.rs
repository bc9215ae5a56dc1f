use crate::engine::{Entry, Settings};

#[test]
fn an_illegal_move_gets_its_reason() {
    let pinned = "4r2k/8/8/8/1b6/8/3NN2P/R3K2R w Q - 0 1";
    for (game, fen, text, reason) in [
        ("chess", pinned, "Qd4", "White has no queen"),
        ("chess", pinned, "Nac3", "White has no knight on the a-file"),
        ("chess", pinned, "e4", "White has no pawn on the e-file"),
        ("chess", pinned, "Nd5", "no knight can move to d5"),
        ("chess", pinned, "Nf3", "king would be in check"),
        ("chess", pinned, "Rh2", "White has a piece on h2 already"),
        ("chess", pinned, "Rh8", "the piece on h1 cannot move to h8"),
        ("chess", pinned, "h5", "the piece on h2 cannot move to h5"),
        ("chess", pinned, "Ra9", "the board has no square a9"),
        ("chess", pinned, "Sf3", "'S' is no piece"),
        ("chess", pinned, "O-O", "no right to castle on that side"),
        ("chess", "4r2k/8/8/8/8/8/8/R3K3 w Q - 0 1", "0-0-0", "out of check"),
        ("chess960", "3r3k/8/8/8/8/8/8/R3K3 w A - 0 1", "O-O-O", "attacked square"),
        ("chess", "7k/P7/8/8/8/8/8/K7 w - - 0 1", "a8", "promotion"),
        ("crazyhouse", "7k/8/8/8/8/8/8/K7[N] w - - 0 1", "@e4", "no P in hand"),
    ] {
        let record = Settings::from(Entry::find(game).unwrap()).open().restarted(Some(fen)).unwrap();
        let found = format!("{:#}", record.interpret(text).unwrap_err());
        assert!(found.contains(reason), "{text}: {found}");
    }
}

const SILVER: &str = "k8/9/3+P5/4S4/9/9/9/9/8K[P] w - - 0 1";
const GATES: &str = "4k3/8/8/8/8/5p2/8/4K1NR[H] w KEG - 0 1";
const CASTLE_GATES: &str = "4k3/8/8/8/8/8/8/4K2R[H] w KE - 0 1";

#[test]
fn turned_pieces_gates_passes_and_walls_are_written_and_read() {
    for (game, fen, action, name) in [
        ("shogi", Some(SILVER), "e6e7", "Se7"),
        ("shogi", Some(SILVER), "e6e7+", "Se7=+S"),
        ("shogi", Some(SILVER), "d7e7", "+Pe7"),
        ("shogi", Some(SILVER), "P@a2", "P@a2"),
        ("kyotoshogi", None, "e1e2+", "e2=+P"),
        ("kyotoshogi", Some("2k2/5/5/5/+P1K2[S] w - - 0 1"), "a1a3-", "+Pa3=P"),
        ("kyotoshogi", Some("2k2/5/5/5/+P1K2[S] w - - 0 1"), "+S@e1", "+S@e1"),
        ("seirawan", Some(GATES), "g1f3h", "Nxf3/H"),
        ("seirawan", Some(CASTLE_GATES), "e1g1h", "O-O/He1"),
        ("seirawan", Some(CASTLE_GATES), "h1e1h", "O-O/Hh1"),
        ("janggi", None, "e2e2", "pass"),
        ("duck", None, "g1f3,f3d5", "Nf3,d5"),
    ] {
        let mut record = Settings::from(Entry::find(game).unwrap()).open().restarted(fen).unwrap();
        assert_eq!(record.interpret(name).unwrap(), action);
        assert_eq!(record.interpret(&format!("{action}!?")).unwrap(), action);
        assert_eq!(record.act_in_san(action).unwrap(), name);
    }
}

#[test]
fn a_plus_promotes_unless_it_is_a_check() {
    let read = |fen, text| {
        Settings::from(Entry::find("shogi").unwrap()).open().restarted(Some(fen)).unwrap().interpret(text).unwrap()
    };
    assert_eq!(read(SILVER, "Se7+"), "e6e7+");
    assert_eq!(read(SILVER, "P*a2"), "P@a2");
    assert_eq!(read("9/4k4/9/4S4/9/9/9/9/8K[] w - - 0 1", "Se7+"), "e6e7");
}
