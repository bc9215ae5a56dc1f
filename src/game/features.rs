//! The terms in which a game describes a position to the evaluation.

use crate::board::{Colour, Kind, Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Piece(Piece, Square),
    InHand(Kind),
    /// So many safe squares are open to a piece of this kind.
    Mobility(Kind, u32),
    /// A pawn that no enemy pawn can stop, so many steps from promotion.
    PassedPawn(i32),
    /// The same, with a way ahead that is neither blocked nor attacked.
    FreePawn(i32),
    /// How much nearer its own king is to a passed pawn than the enemy's, weighted by the pawn's progress.
    Escort,
    DoubledPawn,
    IsolatedPawn,
    ConnectedPawn,
    BishopPair,
    /// A rook's file without a pawn of its own; twice without any.
    OpenFile,
    /// An enemy piece attacked by a cheaper one.
    Threat,
    Attack(Attack),
    /// A sign of an attack on the enemy king, by the attacker's menace (0 to 3), and by the sign's kind or count.
    KingSafety(usize, Sign, usize),
    /// A pawn in front of the king.
    Shelter,
    /// Pressure on the enemy king, in hundredths of a pawn with all pieces on the board.
    KingAttack,
    /// How near a lone enemy king is to being cornered.
    Cornering,
    Tempo,
    /// One of eight measures of the game's own, each in hundredths of a pawn by the game's guess.
    Goal(usize),
    /// It has no weight, and is only a cue for a network. The number, which is below 256, tells its cases apart.
    Motif(Motif, usize),
    /// One of the [`Counts`](super::Counts), by its urgency and place. It is only a cue too, and always the mover's.
    Count(usize, usize),
}

impl Feature {
    #[inline(always)]
    pub fn has_weight(self) -> bool {
        !matches!(self, Feature::Motif(..) | Feature::Count(..))
    }
}

/// An enemy piece under attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The first kind that attacks it, which is usually the cheapest.
    pub by: Kind,
    pub on: Kind,
    pub is_guarded: bool,
    /// Whether the attacker is to move.
    pub is_imminent: bool,
}

impl Attack {
    /// From 0 to 3.
    #[inline(always)]
    pub fn manner(self) -> usize {
        usize::from(self.is_guarded) + 2 * usize::from(self.is_imminent)
    }
}

/// The first four go by the attacker's kind, and the others by a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    /// A square next to the king is attacked.
    Attacker,
    Check,
    SafeCheck,
    DropCheck,
    /// Attacked squares that only the king guards.
    WeakSquares,
    /// Squares that the king can flee to.
    Flights,
    /// Pairs of squares from which it could be checked.
    Exposure,
    /// All signs together.
    Pressure,
}

/// A pattern of the chessmen that a network would take too many games to learn from their squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    /// A safe push would attack an officer. In this and the next eight, 1 is added if the attacker is to move.
    PawnThreat,
    /// A safe knight's move would attack a rook or queen (0), or a minor piece that is not guarded (2).
    KnightThreat,
    /// A bishop or rook could attack the queen from a square that no pawn guards.
    QueenThreat,
    /// An enemy officer is pinned to its king (0) or its queen (2).
    Pin,
    PinnedPawn,
    /// An officer's move would uncover an attack on the enemy king (0) or queen (2).
    Discovery,
    /// An enemy officer that is not guarded.
    LooseOfficer,
    LoosePawn,
    /// A safe knight's move would attack a rook or queen, and the king, another of those or a loose officer.
    Fork,
    /// Pawns side by side: on the fourth rank (0), or beyond it (1).
    Phalanx,
    /// A pawn that a pawn guards, on the fifth rank (0) or beyond it (1).
    Wedge,
    /// A pawn that is backward (0) or isolated (1), on a file that is open to the enemy.
    WeakPawn,
    /// A pawn that stands against an enemy pawn.
    Ram,
    /// A knight (0) or bishop (1) on the fourth to sixth rank that a pawn guards and none can drive away.
    Outpost,
    /// A knight or bishop right behind a pawn.
    Sheltered,
    /// Each side has one bishop, and they are on opposite shades. 1 if there is no other officer.
    OppositeBishops,
    /// A passed pawn: eight times its rank, and how far its king is from the square ahead of it.
    PasserAndKing,
    PasserAndEnemyKing,
    /// The same with its distance from the edge.
    PasserFile,
    /// By its rank: one that has a pawn beside it, or is guarded by one.
    ConnectedPasser,
    /// The enemy has only pawns, and its king is outside the pawn's square.
    UnstoppablePasser,
    /// A rook of its own (0) or of the enemy's (1) is behind it.
    RookBehindPasser,
    /// By their number.
    Pawns,
    /// By the numbers of knights, bishops and rooks, each up to two, and of queens, up to one.
    Army,
    /// Where checks are counted: an officer's safe move would threaten a check. By its kind, by such moves, and by those
    /// whose check would be safe too. This and the rest also go by the checks needed, and by who is to move.
    Approach,
    /// By how many kinds have an approach, an approach to a safe check, and a check.
    Assault,
    /// The enemy king faces a check. By how many kinds have one and a safe one, and by whether it can flee, and flee all checks.
    Escape,
    /// A check that the enemy king may take. By its kind, by how many others could check there, and by whether only the king can take.
    Lure,
}

impl Motif {
    pub fn is_of_assault(self) -> bool {
        matches!(self, Motif::Approach | Motif::Assault | Motif::Escape | Motif::Lure)
    }
}

/// Collects features.
pub trait Tally {
    /// `colour` has `amount` of a feature.
    fn add(&mut self, colour: Colour, feature: Feature, amount: i32);

    /// Only `percent` of an advantage of `colour` is real, since it is hard to turn into a win.
    fn discount(&mut self, colour: Colour, percent: i32);

    /// Which features it has a use for.
    fn detail(&self) -> Detail;
}

/// From the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Detail {
    /// The pieces, the tempo, the game's own measures and the cornering of a king. A network judges the rest.
    Pieces,
    /// Without attacks by kind and the single signs of king safety, which only training weighs.
    Guessable,
    /// All that can have a weight.
    Weighable,
    /// Those, and the motifs.
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Pawn,
    Officer,
    /// A king that the game cannot go on without.
    King,
    /// In a game so unlike chess that only training can tell what a piece is worth.
    Unknown,
}

/// The facts about one piece on one square. Shares run from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub piece: Piece,
    pub square: Square,
    /// The square that is to White's piece what `square` is to this one.
    pub own_square: Square,
    pub role: Role,
    pub is_pawn: bool,
    pub worth: i32,
    /// The squares it attacks on an empty board.
    pub reach: i32,
    /// The share of the way to the far side.
    pub advance: i32,
    /// How near the middle its file and its rank are.
    pub centrality: (i32, i32),
}
