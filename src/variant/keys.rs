//! The keys of the rules that every board game has. Each mechanic lists its own.

use super::key::{Key, Takes};

const VALUE: Takes = Takes::OneOf(&["win", "loss", "draw"]);
const TEXT: Takes = Takes::Form("any text");
const WORTH: Takes = Takes::Form("letters with numbers, as in p:150 n:800");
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
    Key::new("aliases", Takes::Form("names, with spaces between"), "", "Further names of the game.").label(),
    Key::new("weights", Takes::Form("a built-in game"), "", "It is evaluated with the weights trained for {}.").label(),
    Key::new("xboardName", Takes::Form("a name"), "", "XBoard has the game built in, as {}.").label(),
    Key::new("xboardRank", Takes::Number(1, 999), "999", "Its place in XBoard's dialog, which shows 22 games.").label(),
    Key::when_true("standardPgn", "Other programs read its PGN, so that is written in SAN.").label(),
    Key::new("boardless", Takes::OneOf(&["-", "letitdice"]), "-", "It has no board, and is {}.").label(),
    Key::new("variantTemplate", TEXT, "", "Ignored: XBoard is told the pieces from their moves.").label(),
    Key::new("pieceToCharTable", TEXT, "", "Ignored, for the same reason.").label(),
    Key::new("pocketSize", TEXT, "", "Ignored, for the same reason.").label(),
];

const BOARD: &[Key] = &[
    Key::new("maxFile", Takes::File, "8", "The last file is {}."),
    Key::new("maxRank", Takes::Number(1, 12), "8", "The board has {} ranks."),
    Key::new("startFen", Takes::Form("a FEN"), CHESS_START, "The game starts from {}."),
    Key::when_true("shuffledStart", "The first ranks are shuffled by lot, as in Chess960."),
];

const PIECES: &[Key] = &[
    Key::new("king", Takes::Piece, "-", "The king is {}."),
    Key::new("pieceNames", Takes::List("letters with names, as in c:carriage, m:mammoth"), "", "Names: {}."),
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
    Key::new("pawnTypes", Takes::Kinds, "p", "These pieces promote, and restart the count of moves to a draw: {}."),
    Key::new("promotionPawnTypes", Takes::Kinds, "", "These pieces promote: {}."),
    Key::new("promotionPieceTypes", Takes::Kinds, "nbrq", "A pawn promotes to {}."),
    Key::new("promotionPieceTypesWhite", Takes::Kinds, "", "White's pawns promote to {}."),
    Key::new("promotionPieceTypesBlack", Takes::Kinds, "", "Black's pawns promote to {}."),
    Key::new("promotionRegionWhite", Takes::Squares, "*8", "White promotes on {}."),
    Key::new("promotionRegionBlack", Takes::Squares, "*1", "Black promotes on {}."),
    Key::when_false("mandatoryPawnPromotion", "A pawn may stay a pawn where it could promote."),
    Key::when_true("promotionChangesColour", "A promoted piece has the other colour."),
    Key::when_false("doubleStep", "Pawns have no double step."),
    Key::new("doubleStepRegionWhite", Takes::Squares, "*2", "White's pawns have their double step on {}."),
    Key::new("doubleStepRegionBlack", Takes::Squares, "*7", "Black's pawns have their double step on {}."),
    Key::when_false("enPassant", "There is no en passant."),
    Key::new("enPassantRegion", Takes::Squares, "*", "Captures en passant end on {}."),
];

const CASTLING: &[Key] = &[
    Key::when_false("castling", "There is no castling."),
    Key::when_true("chess960", "Castling is written as in Chess960: the king takes its rook."),
    Key::new("castlingKingsideFile", Takes::File, "g", "Castling short takes the king to file {}."),
    Key::new("castlingQueensideFile", Takes::File, "c", "Castling long takes the king to file {}."),
    Key::new("castlingKingPiece", Takes::Kinds, "k", "In a game without a king, {} castles in its place."),
    Key::new("castlingRookPieces", Takes::Kinds, "r", "The king castles with {}."),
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
    Key::new("nFoldValue", VALUE, "draw", "A threefold repetition is a {} for the side to move."),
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
        "Besides captures, moves of {} restart the count to that draw, unless they are promoted.",
    ),
    Key::when_true("nMoveRuleForwardOnly", "A move along a rank does not restart that count."),
    Key::when_true("nMoveRuleDrops", "Every drop restarts that count."),
];
