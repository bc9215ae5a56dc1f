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
