//! The rules that can be declared: a catalogue, and any that a person writes in Betza's notation.

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use super::CHEAT_WORTH;
use crate::board::betza::{self, Dialect};
use crate::board::{Colour, Grid, KING, Kind, Movement, Narrow, PAWN, Recipe, Region, Square, SquareSet};
use crate::game::Action;
use crate::position::{Instance, Packed, Position};
use crate::variant::CHESSMEN;

const GRID: Grid = Grid::CHESS;

pub struct Rule {
    pub text: String,
    pub kind: Kind,
    pub movement: Movement<Narrow>,
    /// Where each colour's pawns may promote early.
    pub promotion_zone: [Narrow; 2],
    /// What it adds to the worth of each piece of its kind.
    pub worth: i32,
}

impl Rule {
    /// Reads `N+B`, `N+R@f`, `B+W@5`, `R+F@dark` or `P=6`.
    pub fn read(text: &str) -> Result<Rule> {
        let (letter, rest) = text.split_at_checked(1).unwrap_or_default();
        let kind = CHESSMEN.iter().position(|chessman| letter.starts_with(chessman.letter));
        let kind =
            Kind(kind.context("a rule starts with one of the letters PNBRQK, as in N+B, and adds no pieces")? as u8);
        match (rest.split_at_checked(1).unwrap_or_default(), kind) {
            (("+", moves), _) => Rule::adding_moves(text, kind, moves),
            (("=", digit @ ("2" | "3" | "4" | "5" | "6" | "7")), PAWN) => {
                let first = digit.parse::<i32>()? - 1;
                let zone = |side| GRID.region(|square| GRID.relative_rank(side, square) >= first).narrow();
                let movement = Movement::new(&Recipe::everywhere(GRID, Vec::new()));
                Ok(Rule {
                    text: text.into(),
                    kind,
                    movement,
                    promotion_zone: Colour::BOTH.map(zone),
                    worth: 30 * (7 - first),
                })
            }
            (("=", digit), PAWN) if digit.starts_with(|sign: char| sign.is_ascii_digit()) => {
                bail!("a pawn may be let promote on a rank from 2 to 7")
            }
            (("-" | "=", _), _) => bail!("no rule may take a move away"),
            _ => bail!("a rule adds a Betza move to a kind, as in N+B"),
        }
    }

    fn adding_moves(text: &str, kind: Kind, moves: &str) -> Result<Rule> {
        let (moves, condition) =
            moves.split_once('@').map_or((moves, None), |(moves, condition)| (moves, Some(condition)));
        let zones = condition.map_or(Ok([GRID.area(); 2]), departures)?;
        ensure!(!moves.contains(['x', ',']), "no rule may capture two pieces");
        let routes = betza::parse(moves, Dialect::Player)?;
        let escapes_anything = moves.contains('U') || routes.iter().any(|route| route.leg.range > 2);
        let limit = "no rule may make mate impossible, as U or a ride of more than two steps for the king would";
        ensure!(kind != KING || !escapes_anything, limit);
        let added = Recipe::within(GRID, routes, zones);
        let mut both = Recipe::everywhere(GRID, betza::parse(CHESSMEN[kind.index()].betza, Dialect::Player)?);
        let usual_worth = Movement::<Narrow>::shared(&both).worth;
        both.groups.extend(added.groups.clone());
        let worth = (Movement::<Narrow>::new(&both).worth - usual_worth).min(2000);
        Ok(Rule { text: text.into(), kind, movement: Movement::new(&added), promotion_zone: [Narrow::EMPTY; 2], worth })
    }

    /// Where the added moves lead. They never capture a king.
    #[inline(always)]
    pub fn targets<I: Instance>(&self, position: &Position<I>, colour: Colour, from: Square) -> I::Set {
        let victims = position.board.side(!colour) & !position.kings();
        let occupied = position.board.occupied().narrow();
        SquareSet::widen(self.movement.targets(colour, from, occupied, !occupied, victims.narrow()))
    }

    /// The pieces that attack a square by the added moves.
    #[inline(always)]
    pub fn attackers<I: Instance>(
        &self,
        position: &Position<I>,
        target: Square,
        by: Colour,
        occupied: I::Set,
    ) -> I::Set {
        SquareSet::widen(self.movement.attackers(
            by,
            position.board.pieces(by, self.kind).narrow(),
            target,
            occupied.narrow(),
        ))
    }

    /// The squares whose pieces might, by moving, let the added moves attack a king.
    #[inline(always)]
    pub fn king_blockers<I: Instance>(&self, position: &Position<I>, king: Square, by: Colour) -> I::Set {
        let pieces = position.board.pieces(by, self.kind).narrow();
        SquareSet::widen(self.movement.blockers(by, pieces, king, position.board.occupied().narrow()))
    }

    /// To the mover: its best capture, and what it does for one side's pieces more than for the other's.
    pub fn promise<I: Instance>(&self, position: &Position<I>) -> i32 {
        let us = position.side;
        let reached = position
            .ours(self.kind)
            .into_iter()
            .fold(I::Set::EMPTY, |all, from| all | self.targets(position, us, from));
        let best = (reached & position.board.side(!us)).into_iter().map(|to| position.capture_value(to)).max();
        best.unwrap_or(0) + self.advantage(position, us) - CHEAT_WORTH
    }

    /// How much more it gives to one side than to the other.
    pub fn advantage<I: Instance>(&self, position: &Position<I>, side: Colour) -> i32 {
        let count = |colour| position.board.pieces(colour, self.kind).count() as i32;
        self.worth * (count(side) - count(!side))
    }
}

/// The squares from which White and Black may use a rule that is tied to a file, a rank or a shade.
fn departures(condition: &str) -> Result<[Region; 2]> {
    let fits = |colour, square| match condition.as_bytes() {
        b"dark" => Some(GRID.is_dark(square)),
        b"light" => Some(!GRID.is_dark(square)),
        &[file @ b'a'..=b'h'] => Some(GRID.file(square) == i32::from(file - b'a')),
        &[rank @ b'1'..=b'8'] => Some(GRID.relative_rank(colour, square) == i32::from(rank - b'1')),
        _ => None,
    };
    fits(Colour::White, Square(0)).context("after '@' comes a file, a rank, dark or light, as in N+R@f or B+W@5")?;
    Ok(Colour::BOTH.map(|colour| GRID.region(|square| fits(colour, square) == Some(true))))
}

/// The catalogue starts with so many rules that add one letter: ten for each kind in turn, and four for the king.
const GUESSABLE: u16 = 54;

static CATALOGUE: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let pairs = "PNBRQ".chars().flat_map(|kind| "WFDANCZRBQ".chars().map(move |moves| format!("{kind}+{moves}")));
    let others = ["K+A", "K+N", "K+C", "K+Z", "P+fcW", "P=5", "P=6", "P=7"].map(String::from);
    pairs.chain(others).map(|text| Rule::read(&text).expect("the catalogue's rules are valid")).collect()
});

/// People's own rules. They stay for good, so that a position needs only a number to refer to one.
static OWN_RULES: [OnceLock<Box<Rule>>; 8000] = [const { OnceLock::new() }; 8000];

/// A place in the catalogue, or beyond that among people's own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleId(u16);

impl RuleId {
    pub fn catalogue() -> impl Iterator<Item = RuleId> {
        (0..CATALOGUE.len() as u16).map(RuleId)
    }

    /// The rules that the engine writes in secret, and expects its opponent to.
    pub fn guessable() -> impl Iterator<Item = RuleId> {
        (0..GUESSABLE).map(RuleId)
    }

    #[inline]
    pub fn guessable_for(kind: Kind) -> impl Iterator<Item = RuleId> {
        let first = 10 * u16::from(kind.0);
        (first..GUESSABLE.min(first + 10)).map(RuleId)
    }

    pub fn read(text: &str) -> Result<RuleId> {
        static ADDING: Mutex<()> = Mutex::new(());
        let _alone = ADDING.lock().unwrap_or_else(PoisonError::into_inner);
        let known = || CATALOGUE.iter().chain(OWN_RULES.iter().map_while(|slot| slot.get().map(Box::as_ref)));
        let index = known().take_while(|rule| rule.text != text).count();
        if index == known().count() {
            let (rule, slot) = (Rule::read(text)?, OWN_RULES.get(index - CATALOGUE.len()));
            slot.context("this engine has no room for another rule until it is started again")?
                .get_or_init(|| rule.into());
        }
        Ok(RuleId(index as u16))
    }

    pub fn is_catalogued(self) -> bool {
        usize::from(self.0) < CATALOGUE.len()
    }

    pub fn of(declaration: Action) -> RuleId {
        RuleId(declaration.detail() as u16)
    }

    pub fn action(self) -> Action {
        Action::choice(self.0.into())
    }

    pub fn spelling(self) -> String {
        format!("rule:{}", self.rule().text)
    }

    #[inline(always)]
    pub fn rule(self) -> &'static Rule {
        let index = usize::from(self.0);
        CATALOGUE
            .get(index)
            .unwrap_or_else(|| OWN_RULES[index - CATALOGUE.len()].get().expect("an id comes from reading its rule"))
    }
}

impl Packed for Option<RuleId> {
    #[inline(always)]
    fn pack(self) -> u32 {
        self.map(|id| id.0).pack()
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        Option::<u16>::unpack(bits).map(RuleId)
    }
}
