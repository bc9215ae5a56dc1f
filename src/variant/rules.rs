//! The rules that every board game has, as plain data. Those of chess are constants, for the fast instances.

use crate::board::{BISHOP, Bitboard, Colour, Grid, KING, KNIGHT, Kind, Kinds, PAWN, QUEEN, ROOK, Region, SquareSet};
use crate::game::{Outcome, Partnership};

/// The board, and which kind plays which part on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roles {
    pub grid: Grid,
    /// How many there are.
    pub kinds: u8,
    /// The kind that has the double step and takes en passant, and that a promoted piece is captured as.
    pub pawn: Option<Kind>,
    /// The kind that castles and, as far as [`Rules::royalty`] says, is royal.
    pub king: Option<Kind>,
}

impl Roles {
    pub const CHESS: Roles = Roles { grid: Grid::CHESS, kinds: 6, pawn: Some(PAWN), king: Some(KING) };

    #[inline(always)]
    pub fn kinds(&self) -> impl DoubleEndedIterator<Item = Kind> + use<> {
        (0..self.kinds).map(Kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Royalty {
    /// The king may not be left in check.
    Check,
    /// There is no check, and losing the king loses the game.
    Capture,
    /// The king is a piece like any other.
    None,
}

/// Arrays are by [`Colour`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub royalty: Royalty,
    /// Whether a side starts with a king.
    pub has_king: [bool; 2],
    /// Whether the kings may stand on one file or rank with nothing between them.
    pub kings_may_face: bool,
    pub captures: Captures,
    pub promotion: Promotion,
    pub double_step_zone: [Region; 2],
    /// The squares on which a side may capture en passant.
    pub en_passant_zone: [Region; 2],
    /// The kinds other than the pawn that capture en passant.
    pub en_passant_takers: [Kinds; 2],
    pub castling: Castling,
    pub n_move_rule: NMoveRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Captures {
    pub harmless: Kinds,
    pub immune: Kinds,
    /// These cannot capture their own kind.
    pub mutually_immune: Kinds,
    pub takes_own: bool,
}

impl Captures {
    /// Whether a kind may capture all of the opponent's pieces, and no others.
    pub fn is_usual_for(&self, kind: Kind) -> bool {
        self.immune.is_empty() && !self.takes_own && !self.harmless.and(self.mutually_immune).contains(kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promotion {
    pub promoters: [Kinds; 2],
    /// The best first.
    pub choices: [KindList; 2],
    pub zone: [Region; 2],
    pub forced_zone: [Region; 2],
    pub changes_colour: bool,
    /// By kind, the most that a promotion may give a side. 0 is no limit.
    pub limits: [u8; Kind::LIMIT],
}

impl Promotion {
    /// Both sides' kinds that promote.
    pub const fn all_promoters(&self) -> Kinds {
        self.promoters[0].and(self.promoters[1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling {
    /// None in a game without castling.
    pub rooks: Kinds,
    /// From 0 at each side's own end.
    pub rank: i32,
    /// Where the king ends up, on the queen's side and on the king's.
    pub king_files: [i32; 2],
    pub swaps: bool,
    pub through_check: bool,
    /// The rooks that must stay on their shade of square.
    pub colourbound: Kinds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NMoveRule {
    /// In moves of either side.
    pub limit: u16,
    /// The kinds whose moves restart the count.
    pub kinds: [Kinds; 2],
    /// Whether even their moves that could be taken back do.
    pub counts_reversible: bool,
}

const fn chess_rank(rank: u32) -> Region {
    Bitboard([0xff << (8 * (rank - 1)), 0, 0, 0])
}

impl Rules {
    pub const FIDE: Rules = Rules {
        royalty: Royalty::Check,
        has_king: [true; 2],
        kings_may_face: true,
        captures: Captures {
            harmless: Kinds::NONE,
            immune: Kinds::NONE,
            mutually_immune: Kinds::NONE,
            takes_own: false,
        },
        promotion: Promotion {
            promoters: [Kinds::of(PAWN); 2],
            choices: [KindList::new(&[QUEEN, ROOK, BISHOP, KNIGHT]); 2],
            zone: [chess_rank(8), chess_rank(1)],
            forced_zone: [chess_rank(8), chess_rank(1)],
            changes_colour: false,
            limits: [0; Kind::LIMIT],
        },
        double_step_zone: [chess_rank(2), chess_rank(7)],
        en_passant_zone: [Bitboard([!0, 0, 0, 0]); 2],
        en_passant_takers: [Kinds::NONE; 2],
        castling: Castling {
            rooks: Kinds::of(ROOK),
            rank: 0,
            king_files: [2, 6],
            swaps: false,
            through_check: false,
            colourbound: Kinds::NONE,
        },
        n_move_rule: NMoveRule { limit: 100, kinds: [Kinds::of(PAWN); 2], counts_reversible: false },
    };

    /// Whether a generator that is made for chess gives this side's moves, if its pieces are the chessmen.
    pub fn moves_as_in_chess(&self, colour: Colour) -> bool {
        let fide = &Rules::FIDE;
        (self.has_king[colour] || self.royalty != Royalty::Check)
            && self.captures == fide.captures
            && Promotion { choices: fide.promotion.choices, ..self.promotion } == fide.promotion
            && self.double_step_zone[colour] == fide.double_step_zone[colour]
            && (self.castling == fide.castling || self.castling.rooks.is_empty())
    }
}

/// Kinds in an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KindList([Kind; Kind::LIMIT], usize);

impl KindList {
    pub const fn new(kinds: &[Kind]) -> KindList {
        let mut list = [Kind(0); Kind::LIMIT];
        list.split_at_mut(kinds.len()).0.copy_from_slice(kinds);
        KindList(list, kinds.len())
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Kind] {
        &self.0[..self.1]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Hands {
    pub exist: bool,
    /// Whether a captured piece joins its captor's hand.
    pub take_captures: bool,
    /// For a game that is one board of two.
    pub partnership: Option<Partnership>,
    /// Whether a piece in hand may be dropped. If not, it enters in some other way.
    pub allow_drops: bool,
    /// Whether each side has as many as it likes of every kind.
    pub are_endless: bool,
    /// Whether a side's king may be in hand.
    pub hold_kings: bool,
    /// Whether every drop restarts the count of moves to a draw.
    pub drops_are_progress: bool,
    /// Whether a promoted piece goes to the hand as what it was.
    pub demotes_captures: bool,
    /// What each side's promoted pieces are captured as.
    pub pawns: [Option<Kind>; 2],
}

/// A result, for the side that it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win,
    Loss,
    Draw,
}

impl Value {
    pub fn for_side(self, side: Colour, reason: &'static str) -> Outcome {
        match self {
            Value::Win => Outcome::win(side, reason),
            Value::Loss => Outcome::win(!side, reason),
            Value::Draw => Outcome::draw(reason),
        }
    }
}

/// The results for the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Values {
    pub checkmate: Value,
    pub stalemate: Value,
    pub repetition: Value,
    /// Whether the result of a repetition is White's, whoever is to move.
    pub is_repetition_absolute: bool,
    /// So many occurrences of a position end the game, if any do.
    pub occurrences: Option<usize>,
}

/// The material that is proved never to win. Each rule that makes a win easier lowers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DeadMaterial {
    Never,
    BareKings,
    /// Also a lone knight, or only bishops on squares of one shade.
    Fide,
}

/// What turns White's start into Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Ranks,
    Files,
    Both,
}

/// What the evaluation needs to know of a game.
#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub worth: [i32; Kind::LIMIT],
    pub symmetry: Symmetry,
    /// Every kind but the pawn and the king.
    pub officers: Kinds,
    pub rooks: Kinds,
    pub queens: Kinds,
    /// How much an attack on the king counts, in percent of what it does in chess.
    pub king_danger: i32,
    /// How promising a quiet move looks for attacking the king.
    pub check_promise: i32,
    /// Whether a piece is worth about what its moves suggest.
    pub has_material: bool,
    /// Whether the features of chess say anything at all.
    pub is_positional: bool,
    /// Whether pawns promote on the whole last rank.
    pub pawns_march: bool,
    /// Whether pawns step and capture as in chess.
    pub has_plain_pawns: bool,
    /// Whether the board and the six kinds are those of chess.
    pub has_chessmen: bool,
}

impl Traits {
    pub fn pawns_promote_on_last_rank(rules: &Rules, grid: &Grid) -> bool {
        Colour::BOTH
            .into_iter()
            .all(|colour| (grid.last_rank::<Region>(colour) & !rules.promotion.zone[colour]).is_empty())
    }
}
