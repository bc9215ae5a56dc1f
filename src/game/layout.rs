//! What a front end needs to set up a game that it does not know.

use super::Tradition;

#[derive(Clone, Debug)]
pub struct Layout {
    pub files: i32,
    pub ranks: i32,
    /// The king's is the last.
    pub figures: Vec<Figure>,
    pub tradition: Tradition,
    /// The file and rank of the middle of each.
    pub palaces: Vec<(i32, i32)>,
    pub has_river: bool,
    /// Where every move must leave its cell of 2×2: the files and ranks by which the cells are shifted.
    pub cells: Option<(i32, i32)>,
    pub has_hands: bool,
    /// Whether captures go to the captor's hand.
    pub refills_hands: bool,
    /// Whether a move can turn a promoted piece back.
    pub turns_back: bool,
    /// The king's letter, if a side that has nothing else can never win.
    pub harmless_king: Option<char>,
    /// Whether castling is spelt as in Chess960.
    pub is_shuffled: bool,
    pub partnership: Option<Partnership>,
}

/// How two boards of a game are played by two teams, each passing its captures to the other board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partnership {
    /// A mate that no piece could block ends the match.
    UntilMate,
    /// A mated player's clock just runs on.
    UntilFlag,
}

/// One kind of piece.
#[derive(Clone, Debug)]
pub struct Figure {
    pub letter: char,
    pub name: Option<&'static str>,
    /// None for a chessman, and for moves that the notation cannot say.
    pub betza: Option<&'static str>,
    pub look: Look,
    /// The characters on White's and Black's, in a tradition that writes on its pieces.
    pub glyphs: Option<[char; 2]>,
    /// The letter of the kind on its other side.
    pub turns_into: Option<char>,
    /// The character there, if it is not that kind's own.
    pub turned_glyph: Option<char>,
    /// Where White's could step and capture from the middle of an empty board, or of its part of that, in files and ranks.
    pub steps: Vec<(i32, i32)>,
    pub captures: Vec<(i32, i32)>,
    /// Where it could go beyond pieces that stand two squares away along its lines.
    pub hops: Vec<(i32, i32)>,
    pub hops_only_to_capture: bool,
}

/// A picture for a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    Amazon,
    Archbishop,
    Chancellor,
    CrownedBishop,
    CrownedRook,
    Cannon,
    Elephant,
    Falcon,
    Unicorn,
    Zebra,
    Guard,
    Tower,
    Minister,
}

impl Look {
    pub const CHESSMEN: [Look; 6] = [Look::Pawn, Look::Knight, Look::Bishop, Look::Rook, Look::Queen, Look::King];

    /// The picture of a piece that is called after one.
    pub fn named(name: &str) -> Option<Look> {
        Some(match name {
            "pawn" | "soldier" => Look::Pawn,
            "knight" | "horse" => Look::Knight,
            "king" | "commoner" => Look::King,
            "fers" | "met" => Look::Minister,
            "cannon" => Look::Cannon,
            "elephant" | "alfil" | "mammoth" => Look::Elephant,
            "falcon" | "hawk" => Look::Falcon,
            "unicorn" => Look::Unicorn,
            "zebra" => Look::Zebra,
            "guard" | "warrior" => Look::Guard,
            "tower" | "fortress" => Look::Tower,
            _ => return None,
        })
    }

    /// The picture that says most about a piece's captures, of those not yet taken.
    pub fn fitting(captures: &[(i32, i32)], hops: bool, taken: &[Look]) -> Look {
        use Look::*;
        let has = |leaps: &[(i32, i32)]| leaps.iter().all(|leap| captures.contains(leap));
        let fitting: &[Look] = match (has(&[(0, 1), (0, 2), (0, 3)]), has(&[(1, 1), (2, 2), (3, 3)]), has(&[(1, 2)])) {
            _ if hops => &[Cannon],
            (true, true, true) => &[Amazon, Queen],
            (true, true, false) => &[Queen, Amazon],
            (true, _, true) => &[Chancellor, CrownedRook],
            (_, true, true) => &[Archbishop, CrownedBishop],
            (true, ..) if has(&[(1, 1)]) => &[CrownedRook, Tower],
            (true, ..) => &[Rook, Tower, CrownedRook],
            (_, true, _) => &[CrownedBishop, Bishop],
            _ if has(&[(1, 2), (1, 4)]) => &[Tower, Falcon],
            (.., true) => &[Unicorn, Zebra, Knight],
            _ if has(&[(2, 2)]) => &[Elephant, Minister],
            _ if has(&[(2, 3)]) => &[Zebra, Falcon],
            _ if has(&[(0, 3)]) => &[Falcon, Minister],
            _ => &[Guard, Tower],
        };
        let others = [Minister, Guard, Tower, Falcon, Unicorn, Zebra, Elephant, CrownedBishop, CrownedRook, Knight];
        fitting.iter().chain(&others).copied().find(|look| !taken.contains(look)).unwrap_or(Guard)
    }
}
