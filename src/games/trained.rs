//! The weights that `motley train` made, and the games that play with each. `docs/weights.md` has the commands.

pub struct Trained {
    pub text: &'static str,
    pub games: &'static [&'static str],
}

/// A file is named after the game that it was trained in, and the games after that one borrow it.
macro_rules! trained {
    ($($name:literal $(| $kin:literal)*,)*) => {
        pub const TRAINED: &[Trained] = &[$(Trained {
            text: include_str!(concat!("../../assets/weights/", $name, ".weights")),
            games: &[$name $(, $kin)*],
        }),*];
    };
}

trained! {
    "chess" | "chess960" | "pocketknight" | "twiknight" | "coin" | "cheaters" | "outlands" | "transporter"
        | "darkness" | "darkness1" | "dicechess" | "bughouse" | "doubleblitz",
    "crazyhouse" | "chessgi",
    "3check" | "1check" | "5check",
    "actress",
    "antichess",
    "armies" | "cardarmies",
    "atomic",
    "binary",
    "bishoprace",
    "bomb",
    "bounce",
    "cardchess",
    "csaduel" | "csablind",
    "diagonal",
    "doublemove" | "marseillais",
    "draughts",
    "floridan",
    "fools",
    "gradual",
    "horde",
    "key111",
    "kingofthehill",
    "maximum",
    "racingkings",
    "superchess",
    "twodice",
}
