//! The keys of the rules that every board game has. Each mechanic lists its own.

use super::key::{Key, Takes};
use crate::board::Grid;

const VALUE: Takes = Takes::OneOf(&["win", "loss", "draw"]);
const RANK: Takes = Takes::Number(1, Grid::MOST_RANKS as _);
const TEXT: Takes = Takes::Form("any text");
const WORTH: Takes = Takes::Map("letters with numbers, as in p:150 n:800");
pub const CHESS_START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub const GROUPS: &[(&str, &[Key])] = &[
    ("About the game", LABELS),
    ("Board", BOARD),
    ("Pieces", PIECES),
    ("Different armies", ARMIES),
    ("Pawns", PAWNS),
    ("Castling", CASTLING),
    ("The turn", TURN),
    ("Results", RESULTS),
];

const LABELS: &[Key] = &[
    Key::new("description", TEXT, "", "One sentence for lists of games.").label(),
    Key::new("inventor", TEXT, "", "Whom the game's page credits.").label(),
    Key::new("family", TEXT, "", "The heading under which lists show it.").label(),
    Key::new("aliases", Takes::Form("names, with spaces between"), "", "Further names of the game.").label(),
    Key::new(
        "weights",
        Takes::Form("a built-in game, or none"),
        "",
        "The game whose trained weights it plays with: {}.",
    )
    .label(),
    Key::new("takesWeights", Takes::Form("a built-in game"), "", "EvalFile also takes weights for {}.").label(),
    Key::new("xboardName", Takes::Form("a name"), "", "XBoard has the game built in, as {}.").label(),
    Key::new("xboardRank", Takes::Number(1, 999), "999", "Its place in XBoard's dialog, which shows 22 games.").label(),
    Key::when_false("pgnInSan", "Its PGN has the spellings of UCI, and not SAN.").label(),
    Key::new("boardless", Takes::OneOf(&["-", "letitdice"]), "-", "It has no board, and is {}.").label(),
    Key::new("variantTemplate", TEXT, "", "Ignored: XBoard is told the pieces from their moves.").label(),
    Key::new("pieceToCharTable", TEXT, "", "Ignored, for the same reason.").label(),
    Key::new("pocketSize", TEXT, "", "Ignored, for the same reason.").label(),
];

const BOARD: &[Key] = &[
    Key::new("maxFile", Takes::File, "8", "The last file is {}."),
    Key::new("maxRank", RANK, "8", "The board has {} ranks."),
    Key::new("startFen", Takes::Form("a FEN"), CHESS_START, "The game starts from {}."),
    Key::when_true("shuffledStart", "The first ranks are shuffled by lot, as in Chess960."),
];

const PIECES: &[Key] = &[
    Key::new("king", Takes::Piece, "-", "The king is {}."),
    Key::new("pieceNames", Takes::List("letters with names, as in c:carriage, m:mammoth"), "", "Names: {}."),
    Key::new(
        "pieceSynonyms",
        Takes::Form("a piece with a second letter, as in n:h b:e"),
        "",
        "A FEN may also write {}.",
    ),
    Key::new("pieceValueMg", WORTH, "", "In the middle game, where a rook is 1276, the engine counts {}."),
    Key::new("pieceValueEg", WORTH, "", "In the ending, where a rook is 1380, the engine counts {}."),
    Key::new(
        "royalty",
        Takes::OneOf(&["check", "capture", "none"]),
        "check",
        "There is no check. With capture, taking the king wins; with none, it is a piece like any other. Here: {}.",
    ),
    Key::new(
        "movementZones",
        Takes::List("pieces, Betza moves and White's squares, as in p:N:*5, *-p:R:a* h*"),
        "",
        "On some squares, counted from its own side, a piece has other moves in place of its own: {}.",
    ),
    Key::new("reflectingTypes", Takes::Kinds, "-", "The diagonal slides of {} reflect off the edge."),
    Key::new("harmlessTypes", Takes::Kinds, "-", "These pieces never capture: {}."),
    Key::new("immuneTypes", Takes::Kinds, "-", "These pieces cannot be captured: {}."),
    Key::new("mutuallyImmuneTypes", Takes::Kinds, "-", "These pieces cannot capture their own kind: {}."),
    Key::new("soldierPromotionRank", RANK, "1", "A soldier steps sideways only from rank {} on."),
    Key::new(
        "diagonalLines",
        Takes::Squares,
        "-",
        "Among {}, a wazir, rook, soldier or janggi cannon also goes along the diagonals, and so does a king that moves as a wazir.",
    ),
    Key::new(
        "cells",
        Takes::OneOf(&["none", "aligned", "displaced", "slipped"]),
        "none",
        "Every move must leave its cell of 2×2. The cells start in the corner (aligned), a file and a rank further (displaced), or a file further (slipped). Here: {}.",
    ),
    Key::when_true("flyingGeneral", "The kings may not face each other along an open file or rank.").general(),
    Key::when_true("selfCapture", "A piece may capture one of its own colour."),
];

const ARMIES: &[Key] = &[
    Key::new(
        "armies",
        Takes::Form(
            "names, each with the pieces in the places of n, b, r and q, and commas between: fide n:N b:B r:R q:Q, …",
        ),
        "",
        "Each side brings one of these armies: {}.",
    ),
    Key::new(
        "whiteArmy",
        Takes::Form("an army's name"),
        "",
        "White's army is {}, unless the option WhiteArmy names another.",
    ),
    Key::new(
        "blackArmy",
        Takes::Form("an army's name"),
        "",
        "Black's army is {}, unless the option BlackArmy names another.",
    ),
];

const PAWNS: &[Key] = &[
    Key::new(
        "pawnTypes",
        Takes::Kinds,
        "",
        "In the pawn's place, these pieces promote, take en passant, and restart the count of moves to a draw: {}.",
    ),
    Key::new("promotionPawnTypes", Takes::Kinds, "", "These pieces promote as pawns do: {}.").sided(),
    Key::new("promotionPieceTypes", Takes::Kinds, "-", "A pawn promotes to {}.").sided(),
    Key::new(
        "promotionLimit",
        Takes::Map("letters with counts, as in q:1 r:2"),
        "",
        "No promotion may give a side more than {}.",
    )
    .general(),
    Key::new("promotionRegionWhite", Takes::Squares, "*8", "White promotes on {}."),
    Key::new("promotionRegionBlack", Takes::Squares, "*1", "Black promotes on {}."),
    Key::new("promotionRank", RANK, "", "Each side promotes from its rank {} on."),
    Key::when_false("mandatoryPawnPromotion", "A pawn may stay a pawn where it could promote."),
    Key::when_true("promotionChangesColour", "A promoted piece has the other colour."),
    Key::when_false("doubleStep", "Pawns have no double step."),
    Key::new("doubleStepRegionWhite", Takes::Squares, "*2", "White's pawns have their double step on {}."),
    Key::new("doubleStepRegionBlack", Takes::Squares, "*7", "Black's pawns have their double step on {}."),
    Key::new("doubleStepRankMin", RANK, "", "Pawns have their double step from their rank {} on."),
    Key::new("doubleStepRank", RANK, "", "Pawns have their double step up to their rank {}."),
    Key::new("tripleStepRegionWhite", Takes::Squares, "-", "White's pawns may go three squares from {}.").general(),
    Key::new("tripleStepRegionBlack", Takes::Squares, "-", "Black's pawns may go three squares from {}.").general(),
    Key::when_false("enPassant", "There is no en passant."),
    Key::new("enPassantRegion", Takes::Squares, "*", "Captures en passant end on {}.").sided(),
    Key::new("enPassantTypes", Takes::Kinds, "", "Besides the pawn, these pieces take en passant: {}.").sided(),
];

const CASTLING: &[Key] = &[
    Key::when_false("castling", "There is no castling."),
    Key::when_true("chess960", "Castling is written as in Chess960: the king takes its rook."),
    Key::new("castlingRank", RANK, "1", "Each side castles on its rank {}."),
    Key::new("castlingKingsideFile", Takes::File, "g", "Castling short takes the king to file {}."),
    Key::new("castlingQueensideFile", Takes::File, "c", "Castling long takes the king to file {}."),
    Key::new("castlingKingPiece", Takes::Kinds, "", "In a game without a king, {} castles in its place.").sided(),
    Key::new("castlingKingFile", Takes::File, "e", "Of several kings, the one on file {} castles."),
    Key::new("castlingRookPieces", Takes::Kinds, "", "In the rook's place, the king castles with {}.").sided(),
    Key::new("castlingRookKingsideFile", Takes::File, "l", "No rook beyond file {} castles short."),
    Key::new("castlingRookQueensideFile", Takes::File, "a", "No rook beyond file {} castles long."),
    Key::when_true("castlingSwaps", "In castling, the two pieces swap squares."),
    Key::when_true("castlingThroughCheck", "The king may castle out of check and across attacked squares."),
    Key::when_true(
        "castlingKeepsShade",
        "A piece that is bound to one shade keeps it in castling: both go a file further.",
    ),
];

const TURN: &[Key] = &[
    Key::new("turn", Takes::Form("steps with spaces between, as in roll move, or move move"), "move", "A turn is: {}."),
    Key::step("move", "The mover makes a move. Of several in a turn each must be legal, and a check ends the turn."),
    Key::new("firstTurnMoves", Takes::Number(0, 9), "0", "The number of moves in White's first turn is {}."),
];

const RESULTS: &[Key] = &[
    Key::new("checkmateValue", VALUE, "loss", "Being mated is a {}."),
    Key::new("stalemateValue", VALUE, "draw", "Having no move, and not being in check, is a {}."),
    Key::new(
        "nFoldRule",
        Takes::Number(0, 99),
        "3",
        "The game ends when a position has occurred {} times (0 is never).",
    ),
    Key::new("nFoldValue", VALUE, "draw", "That repetition is a {} for the side to move."),
    Key::when_true("nFoldValueAbsolute", "The result of a repetition is White's, whoever is to move."),
    Key::new(
        "nMoveRule",
        Takes::Number(0, 9999),
        "50",
        "The draw for lack of progress comes after {} moves each (0 is never).",
    ),
    Key::new(
        "nMoveRuleTypes",
        Takes::Kinds,
        "",
        "Besides captures and promotions, a move of {} restarts the count to that draw, unless it can be taken back.",
    )
    .sided(),
    Key::when_true(
        "nMoveRuleReversible",
        "Even a move that could be taken back restarts that count, but for a promoted piece's.",
    ),
];
