//! The rules that can be declared: a catalogue, and any that a person writes in Betza's notation.

use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, bail, ensure};

use crate::board::{
    Army, Board, CHESSMEN, Colour, KING, Kind, Movement, Narrow, PAWN, Shape, Square, SquareSet, Standard, betza,
};
use crate::game::Action;

pub struct Rule {
    pub text: String,
    pub kind: Kind,
    pub movement: Movement<Standard>,
    /// Where each colour's pawns may promote early.
    pub promotion_zone: [Narrow; 2],
    /// What it adds to the worth of each piece of its kind.
    worth: i32,
}

impl Rule {
    /// Reads `N+B`, `N+R@f`, `B+W@5` or `P=6`.
    fn read(text: &str) -> Result<Rule> {
        let (letter, rest) = text.split_at_checked(1).unwrap_or_default();
        let kind = Standard::kinds().find(|kind| letter.starts_with(CHESSMEN[kind.index()].0));
        let kind = kind.context("a rule starts with one of the letters PNBRQK, as in N+B, and adds no pieces")?;
        let mut rule =
            Rule { text: text.into(), kind, movement: Movement::none(), promotion_zone: [Narrow::EMPTY; 2], worth: 0 };
        match (rest.split_at_checked(1).unwrap_or_default(), kind) {
            (("+", moves), _) => rule.add_moves(moves)?,
            (("=", digit @ ("5" | "6" | "7")), PAWN) => {
                let first = digit.parse::<i32>()? - 1;
                rule.promotion_zone =
                    Colour::BOTH.map(|side| Standard::AREA.retain(|square| Standard::own_rank(side, square) >= first));
                rule.worth = 30 * (7 - first);
            }
            (("=", digit), PAWN) if digit.starts_with(|sign: char| sign.is_ascii_digit()) => {
                bail!("a pawn may be let promote on rank 5, 6 or 7")
            }
            (("-" | "=", _), _) => bail!("no rule may take a move away"),
            _ => bail!("a rule adds a Betza move to a kind, as in N+B"),
        }
        Ok(rule)
    }

    fn add_moves(&mut self, text: &str) -> Result<()> {
        let (moves, condition) =
            text.split_once('@').map_or((text, None), |(moves, line)| (moves, Some(line.as_bytes())));
        let (file, rank) = match condition {
            None => (None, None),
            Some(&[file @ b'a'..=b'h']) => (Some(i32::from(file - b'a')), None),
            Some(&[rank @ b'1'..=b'8']) => (None, Some(i32::from(rank - b'1'))),
            Some(_) => bail!("after '@' comes one file or one rank, as in N+R@f or B+W@5"),
        };
        ensure!(!moves.contains(['x', ',']), "no rule may capture two pieces");
        let routes = betza::parse(moves)?;
        let rides = routes.iter().any(|route| route.leg.range > 1);
        ensure!(self.kind != KING || !rides, "no rule may make mate impossible, as a riding move for the king would");
        let zone =
            |at_file, at_rank| file.is_none_or(|file| file == at_file) && rank.is_none_or(|rank| rank == at_rank);
        self.movement = Movement::none().and_routes(&routes, zone);
        let usual = &Army::<Standard>::chess()[self.kind].movement;
        self.worth = usual.clone().and_routes(&routes, zone).appraise() - usual.appraise();
        Ok(())
    }

    /// Where the added moves lead. They never capture a king.
    #[inline]
    pub fn targets(&self, board: &Board<Standard>, colour: Colour, from: Square) -> Narrow {
        self.movement.targets(colour, from, board.occupied(), board.side(!colour) & !board.all(KING))
    }

    /// The squares whose pieces might, by moving, let the added moves attack a king.
    #[inline]
    pub fn shields(&self, board: &Board<Standard>, king: Square, by: Colour) -> Narrow {
        self.movement.shields(by, board.pieces(by, self.kind), king, board.occupied())
    }

    /// How much more it gives to one side than to the other.
    pub fn advantage(&self, board: &Board<Standard>, side: Colour) -> i32 {
        self.worth * (board.pieces(side, self.kind).count() as i32 - board.pieces(!side, self.kind).count() as i32)
    }
}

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

    #[inline]
    pub fn rule(self) -> &'static Rule {
        let index = usize::from(self.0);
        CATALOGUE
            .get(index)
            .unwrap_or_else(|| OWN_RULES[index - CATALOGUE.len()].get().expect("an id comes from reading its rule"))
    }
}
