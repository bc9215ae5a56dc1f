//! Gives each feature a place in one table of weights, and a name that outlasts that place.

use crate::board::{Colour, Kind, Piece, Square};
use crate::game::{Attack, COUNTS, Feature, Motif, Sign, URGENCIES};

pub const MOBILITIES: usize = 64;
const PASSED_STEPS: usize = 7;
const GOALS: usize = 8;
const MENACES: usize = 4;
/// The kinds or counts that a sign of an attack tells apart.
const DEGREES: usize = 16;
const SIGNS: [(Sign, &str); 8] = [
    (Sign::Attacker, "besieger"),
    (Sign::Check, "check"),
    (Sign::SafeCheck, "safe-check"),
    (Sign::DropCheck, "drop-check"),
    (Sign::WeakSquares, "weak-squares"),
    (Sign::Flights, "flights"),
    (Sign::Exposure, "exposure"),
    (Sign::Pressure, "pressure"),
];
const MOTIF_CASES: usize = 256;
const MOTIFS: [(Motif, &str); 28] = [
    (Motif::PawnThreat, "pawn-threat"),
    (Motif::KnightThreat, "knight-threat"),
    (Motif::QueenThreat, "queen-threat"),
    (Motif::Pin, "pin"),
    (Motif::PinnedPawn, "pinned-pawn"),
    (Motif::Discovery, "discovery"),
    (Motif::LooseOfficer, "loose-officer"),
    (Motif::LoosePawn, "loose-pawn"),
    (Motif::Fork, "fork"),
    (Motif::Phalanx, "phalanx"),
    (Motif::Wedge, "wedge"),
    (Motif::WeakPawn, "weak-pawn"),
    (Motif::Ram, "ram"),
    (Motif::Outpost, "outpost"),
    (Motif::Sheltered, "sheltered"),
    (Motif::OppositeBishops, "opposite-bishops"),
    (Motif::PasserAndKing, "passer-and-king"),
    (Motif::PasserAndEnemyKing, "passer-and-enemy-king"),
    (Motif::PasserFile, "passer-file"),
    (Motif::ConnectedPasser, "connected-passer"),
    (Motif::UnstoppablePasser, "unstoppable-passer"),
    (Motif::RookBehindPasser, "rook-behind-passer"),
    (Motif::Pawns, "pawns"),
    (Motif::Army, "army"),
    (Motif::Approach, "approach"),
    (Motif::Assault, "assault"),
    (Motif::Escape, "escape"),
    (Motif::Lure, "lure"),
];
const SINGLES: [(Feature, &str); 11] = [
    (Feature::Escort, "escort"),
    (Feature::DoubledPawn, "doubled-pawn"),
    (Feature::IsolatedPawn, "isolated-pawn"),
    (Feature::ConnectedPawn, "connected-pawn"),
    (Feature::BishopPair, "bishop-pair"),
    (Feature::OpenFile, "open-file"),
    (Feature::Threat, "threat"),
    (Feature::Shelter, "shelter"),
    (Feature::KingAttack, "king-attack"),
    (Feature::Cornering, "cornering"),
    (Feature::Tempo, "tempo"),
];

/// Room for every `u8`, so that a look-up needs no bounds check, and more, so that rows fall in different cache sets.
const SQUARES: usize = 256 + 40;
/// The pieces on their squares come before all other features.
pub const PLACINGS: usize = Piece::LIMIT * SQUARES;
const IN_HAND: usize = PLACINGS;
const MOBILITY: usize = IN_HAND + Kind::LIMIT;
const PASSED: usize = MOBILITY + Kind::LIMIT * MOBILITIES;
const FREE: usize = PASSED + PASSED_STEPS;
const ATTACK: usize = FREE + PASSED_STEPS;
const KING_SAFETY: usize = ATTACK + 4 * Kind::LIMIT * Kind::LIMIT;
const GOAL: usize = KING_SAFETY + MENACES * SIGNS.len() * DEGREES;
const SINGLE: usize = GOAL + GOALS;
const MOTIF: usize = SINGLE + SINGLES.len();
/// The counts come after all other features.
pub const COUNT: usize = MOTIF + MOTIFS.len() * MOTIF_CASES;
pub const TERMS: usize = COUNT + URGENCIES * COUNTS;

#[inline(always)]
pub fn index(feature: Feature) -> usize {
    match feature {
        Feature::Piece(piece, square) => SQUARES * piece.index() + square.index(),
        Feature::InHand(kind) => IN_HAND + kind.index() % Kind::LIMIT,
        Feature::Mobility(kind, squares) => {
            MOBILITY + kind.index() % Kind::LIMIT * MOBILITIES + (squares as usize).min(MOBILITIES - 1)
        }
        Feature::PassedPawn(steps) => PASSED + (steps as usize).min(PASSED_STEPS - 1),
        Feature::FreePawn(steps) => FREE + (steps as usize).min(PASSED_STEPS - 1),
        Feature::Attack(attack) => {
            ATTACK
                + (attack.by.index() % Kind::LIMIT * Kind::LIMIT + attack.on.index() % Kind::LIMIT) * 4
                + attack.manner()
        }
        Feature::KingSafety(menace, sign, which) => {
            KING_SAFETY + (menace % MENACES * SIGNS.len() + sign as usize) * DEGREES + which.min(DEGREES - 1)
        }
        Feature::Goal(number) => GOAL + number.min(GOALS - 1),
        Feature::Motif(motif, case) => MOTIF + motif as usize * MOTIF_CASES + case % MOTIF_CASES,
        Feature::Count(urgency, place) => COUNT + urgency * COUNTS + place,
        Feature::Escort => SINGLE,
        Feature::DoubledPawn => SINGLE + 1,
        Feature::IsolatedPawn => SINGLE + 2,
        Feature::ConnectedPawn => SINGLE + 3,
        Feature::BishopPair => SINGLE + 4,
        Feature::OpenFile => SINGLE + 5,
        Feature::Threat => SINGLE + 6,
        Feature::Shelter => SINGLE + 7,
        Feature::KingAttack => SINGLE + 8,
        Feature::Cornering => SINGLE + 9,
        Feature::Tempo => SINGLE + 10,
    }
}

/// Every feature but Black's pieces on their squares, which share the weights of White's.
pub fn all() -> impl Iterator<Item = Feature> {
    let kinds = || (0..Kind::MOST as u8).map(Kind);
    let placed = kinds()
        .flat_map(|kind| (0..=u8::MAX).map(move |square| Feature::Piece(kind.of(Colour::White), Square(square))));
    let mobile = kinds().flat_map(|kind| (0..MOBILITIES as u32).map(move |squares| Feature::Mobility(kind, squares)));
    let pairs = kinds().flat_map(move |by| kinds().map(move |on| (by, on)));
    let attacks = pairs.flat_map(|(by, on)| {
        (0..4).map(move |manner| {
            Feature::Attack(Attack { by, on, is_guarded: manner & 1 != 0, is_imminent: manner & 2 != 0 })
        })
    });
    let signs = (0..MENACES).flat_map(|menace| SIGNS.map(|(sign, _)| (menace, sign)));
    let king_safety =
        signs.flat_map(|(menace, sign)| (0..DEGREES).map(move |which| Feature::KingSafety(menace, sign, which)));
    placed
        .chain(kinds().map(Feature::InHand))
        .chain(mobile)
        .chain(attacks)
        .chain(king_safety)
        .chain(positional())
        .chain(goals())
        .chain(motifs())
        .chain(counts())
}

/// The features of the position as a whole, which hold in any game that is like chess.
pub fn positional() -> impl Iterator<Item = Feature> {
    let passers = (0..PASSED_STEPS as i32).flat_map(|steps| [Feature::PassedPawn(steps), Feature::FreePawn(steps)]);
    passers.chain(SINGLES.map(|(feature, _)| feature))
}

pub fn goals() -> impl Iterator<Item = Feature> {
    (0..GOALS).map(Feature::Goal)
}

pub fn motifs() -> impl Iterator<Item = Feature> {
    MOTIFS.into_iter().flat_map(|(motif, _)| (0..MOTIF_CASES).map(move |case| Feature::Motif(motif, case)))
}

pub fn counts() -> impl Iterator<Item = Feature> {
    (0..URGENCIES).flat_map(|urgency| (0..COUNTS).map(move |place| Feature::Count(urgency, place)))
}

pub fn name(feature: Feature) -> String {
    match feature {
        Feature::Piece(piece, square) => format!("piece/{}/{}", piece.kind.0, square.0),
        Feature::InHand(kind) => format!("hand/{}", kind.0),
        Feature::Mobility(kind, squares) => format!("mobility/{}/{squares}", kind.0),
        Feature::PassedPawn(steps) => format!("passed-pawn/{steps}"),
        Feature::FreePawn(steps) => format!("free-pawn/{steps}"),
        Feature::Attack(attack) => format!("attack/{}/{}/{}", attack.by.0, attack.on.0, attack.manner()),
        Feature::KingSafety(menace, sign, which) => format!("siege/{menace}/{}/{which}", SIGNS[sign as usize].1),
        Feature::Goal(number) => format!("goal/{number}"),
        Feature::Motif(motif, case) => format!("motif/{}/{case}", MOTIFS[motif as usize].1),
        Feature::Count(urgency, place) => format!("count/{urgency}/{place}"),
        single => SINGLES[index(single) - SINGLE].1.into(),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_feature_has_a_place_and_a_name_of_its_own() {
        assert_eq!(all().map(index).filter(|&place| place < TERMS).collect::<HashSet<_>>().len(), all().count());
        assert_eq!(all().map(name).collect::<HashSet<_>>().len(), all().count());
    }
}
