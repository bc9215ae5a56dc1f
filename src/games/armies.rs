//! Ralph Betza's Chess with Different Armies: each side brings one of four armies, which are meant to be of equal strength.

use std::sync::OnceLock;

use crate::board::{Army, CHESSMEN, Grid, KING, Kind, PAWN, Shape, Square};
use crate::game::Outcome;
use crate::rules::{Position, Rules};

/// The pawn, White's four officers, the king, and Black's four.
type Ten = Grid<8, 8, 10>;

pub const NAMES: [&str; 4] = ["fide", "clobberers", "nutters", "rookies"];
/// Each army's pieces in the places of knight, bishop, rook and queen.
const OFFICERS: [[(char, &str); 4]; 4] = [
    [('N', "N"), ('B', "B"), ('R', "R"), ('Q', "Q")],
    [('W', "WA"), ('F', "FAD"), ('D', "BD"), ('A', "BN")],
    [('I', "FvN"), ('U', "fhNbsWbF"), ('T', "fsRbWbF"), ('L', "KfsRfhN")],
    [('O', "WD"), ('H', "HFD"), ('S', "R4"), ('C', "RN")],
];
/// The one piece in a corner that is bound to a shade, which it must keep in castling.
const SHADE_BOUND: char = 'D';
const PROMOTIONS: [Kind; 8] = [Kind(4), Kind(9), Kind(3), Kind(8), Kind(2), Kind(7), Kind(1), Kind(6)];

/// White's and Black's, as indices of [`NAMES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Armies(pub [u8; 2]);

impl Default for Armies {
    fn default() -> Armies {
        Armies([0, 1])
    }
}

impl Armies {
    fn officers(self) -> [[(char, &'static str); 4]; 2] {
        self.0.map(|army| OFFICERS[usize::from(army)])
    }
}

impl Rules for Armies {
    type Shape = Ten;
    const ORTHODOX: bool = false;

    fn start(&self) -> String {
        let [white, black] = self.officers().map(|[(n, _), (b, _), (r, _), (q, _)]| format!("{r}{n}{b}{q}K{b}{n}{r}"));
        format!("{}/pppppppp/8/8/8/8/PPPPPPPP/{white} w KQkq - 0 1", black.to_lowercase())
    }

    fn army(&self) -> &'static Army<Ten> {
        static PAIRINGS: [OnceLock<Army<Ten>>; 16] = [const { OnceLock::new() }; 16];
        PAIRINGS[usize::from(4 * self.0[0] + self.0[1]) % 16].get_or_init(|| {
            let [white, black] = self.officers();
            Army::from_betza([&[CHESSMEN[PAWN.index()]][..], &white, &[CHESSMEN[KING.index()]], &black].concat())
        })
    }

    fn place(kind: Kind) -> Kind {
        if kind > KING { Kind(kind.0 - KING.0) } else { kind }
    }

    /// With one army on both sides, a letter names the first kind that has it, and the last four go unused.
    fn promotions(&self) -> &'static [Kind] {
        if self.0[0] == self.0[1] { &[Kind(4), Kind(3), Kind(2), Kind(1)] } else { &PROMOTIONS }
    }

    fn castled(&self, corner: Kind, king: Square, rook: Square) -> (Square, Square) {
        let on_file = |file| Ten::square(file, Ten::rank(king));
        match rook < king && self.army()[corner].letter == SHADE_BOUND {
            true => (on_file(1), on_file(2)),
            false => Position::<Self>::usual_castled(king, rook),
        }
    }

    fn draw(position: &Position<Self>) -> Option<Outcome> {
        position.fifty_moves_or_bare_kings()
    }

    fn legend(&self) -> Vec<String> {
        let moves =
            |army: u8| OFFICERS[usize::from(army)].map(|(letter, betza)| format!("{letter} moves {betza}")).join(", ");
        let line = |(side, army)| format!("{side}'s army is {}: {}", NAMES[usize::from(army)], moves(army));
        ["White", "Black"].into_iter().zip(self.0).map(line).collect()
    }
}
