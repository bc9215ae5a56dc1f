//! Actress: a 12×12 game of bent riders, with a bank of pieces to bring on.

use std::hash::Hash;
use std::sync::LazyLock;

use anyhow::Result;

use crate::board::{Army, Grid, Kind, PAWN, Piece, QUEEN, Shape, Square, SquareSet};
use crate::game::{Action, Form, Game, Outcome, Sink, Wanted};
use crate::rules::{Attempt, DoubleStep, Hands, Position, Rules, Scope, Set, Words};

type Large = Grid<12, 12, 14, 3>;

/// Each kind's letter, moves, worth in pawns by the inventor's count, and name.
const KINDS: [(char, &str, i32, &str); 14] = [
    ('P', "mfsWcfWcfF", 1, "pawn"),
    ('C', "t[WF]", 3, "carriage"),
    ('M', "t[AB]", 3, "mammoth"),
    ('S', "R", 5, "ship"),
    ('A', "Qt[WF]t[WN]", 14, "beginner actress"),
    ('K', "K", 0, "king"),
    ('O', "RFpR", 8, "cannon"),
    ('F', "Wt[FR]", 8, "fortress"),
    ('T', "BI", 4, "tiger"),
    ('H', "t[ZAA]", 4, "hippo"),
    ('Z', "Z", 2, "zebra"),
    ('W', "CH", 3, "warrior"),
    ('B', "RNF", 9, "bull"),
    ('R', "BNW", 8, "rhino"),
];
const ACTRESS: Kind = QUEEN;
/// The cannon, ship, mammoth, carriage and warrior.
const PROMOTIONS: [Kind; 5] = [Kind(6), Kind(3), Kind(2), Kind(1), Kind(11)];
const TRUCE_ENDS_AT_MOVE: u32 = 10;
const MOST_CHECKS: u8 = 15;

static ARMY: LazyLock<Army<Large>> =
    LazyLock::new(|| Army::from_betza(KINDS.map(|(letter, betza, ..)| (letter, betza))));

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Actress {
    /// While it lasts, actresses cannot capture each other.
    truce: bool,
    /// Each side's checking moves in a row.
    checks: [u8; 2],
}

impl Rules for Actress {
    type Shape = Large;
    const START: &str =
        "swmcbakrcmws/12/pppppppppppp/12/12/12/12/12/12/PPPPPPPPPPPP/12/SWMCBAKRCMWS[FHTZZfhtzz] w KQkq - 0 1";
    const ORTHODOX: bool = false;
    const DOUBLE_STEP: DoubleStep = DoubleStep::Anywhere;
    const HANDS: Hands = Hands::Stocked;

    fn army(&self) -> &'static Army<Large> {
        &ARMY
    }

    fn name(kind: Kind) -> Option<&'static str> {
        Some(KINDS[kind.index()].3)
    }

    fn promotions(&self) -> &'static [Kind] {
        &PROMOTIONS
    }

    fn drop_zone(piece: Piece) -> Set<Self> {
        Large::rank_set(piece.colour, 0)
    }

    fn targets(position: &Position<Self>, piece: Piece, from: Square) -> Set<Self> {
        let spared =
            if position.rules.truce && piece.kind == ACTRESS { position.board.all(ACTRESS) } else { SquareSet::EMPTY };
        position.usual_targets(piece, from, position.board.side(!piece.colour) & !spared)
    }

    fn castled(&self, _: Kind, king: Square, ship: Square) -> (Square, Square) {
        (ship, king)
    }

    fn may_castle(position: &Position<Self>, _: Square, ship: Square) -> bool {
        !position.is_attacked(ship, !position.side)
    }

    fn is_progress(_: &Position<Self>, piece: Piece, action: Action) -> bool {
        action.form() == Form::Drop || piece.kind == PAWN && Large::rank(action.from()) != Large::rank(action.to())
    }

    fn actions(position: &Position<Self>, wanted: Wanted, sink: &mut impl Sink) {
        if position.rules.checks[position.side] < MOST_CHECKS {
            position.moves(Scope::of(wanted), sink);
        } else {
            position.moves_where(Scope::of(wanted), sink, |action| !position.gives_check(action));
        }
    }

    fn play(position: &mut Position<Self>, action: Action) {
        let us = position.side;
        let actress_captures = position.mover(action).kind == ACTRESS && position.board.side(!us).contains(action.to());
        Self::make(position, action);
        let checks = position.is_checked(!us);
        position.end_turn();
        position.rules.checks[us] = if checks { position.rules.checks[us] + 1 } else { 0 };
        position.rules.truce &= !checks && !actress_captures && position.move_number < TRUCE_ENDS_AT_MOVE;
    }

    fn stuck(position: &Position<Self>) -> Outcome {
        position.mate_or_lost_stalemate()
    }

    /// A side that checked all the way loses. If both or neither did, the side to move started it.
    fn repeated(position: &Position<Self>, turns: usize) -> Outcome {
        let always_checked = |colour| usize::from(position.rules.checks[colour]) >= turns / 2;
        let us = position.side();
        Outcome::win(if always_checked(!us) && !always_checked(us) { us } else { !us }, "repetition")
    }

    fn identity(&self) -> impl Hash {
        self.truce
    }

    fn read_words(position: &mut Position<Self>, words: &mut Words) -> Result<()> {
        let is_broken = words.take_one_of("truce", &["on", "off"])? == Some(1);
        position.rules.truce = !is_broken && position.move_number < TRUCE_ENDS_AT_MOVE;
        let run = |text: &str| text.parse().ok().filter(|&run| run <= MOST_CHECKS);
        let runs = |text: &str| text.split_once(',').and_then(|(white, black)| Some([run(white)?, run(black)?]));
        position.rules.checks = words.take("checks", "two counts up to 15, as in 2,0", runs)?.unwrap_or_default();
        Ok(())
    }

    fn write_words(position: &Position<Self>, words: &mut Words) {
        let Actress { truce, checks: [white, black] } = position.rules;
        words.add_flag("truce", "off", !truce && position.move_number < TRUCE_ENDS_AT_MOVE);
        words.add_flag("checks", &format!("{white},{black}"), white + black > 0);
    }

    fn objection(position: &Position<Self>, attempt: &Attempt) -> Option<String> {
        if attempt.board_move.is_some() {
            return Some(format!("after {MOST_CHECKS} checks in a row the next move may not check"));
        }
        let is_duel =
            position.ours(ACTRESS).contains(attempt.from?) && position.board.all(ACTRESS).contains(attempt.to?);
        (position.rules.truce && is_duel).then(|| "the actresses cannot capture each other yet".into())
    }

    fn notes(position: &Position<Self>) -> Vec<String> {
        let Actress { truce, checks: [white, black] } = position.rules;
        let truce = format!("The actresses {} capture each other", if truce { "cannot yet" } else { "may" });
        vec![truce, format!("Checks in a row: White {white}, Black {black}")]
    }

    fn worth(&self, kind: Kind) -> i32 {
        100 * KINDS[kind.index()].2
    }
}
