//! Reads Ralph Betza's notation for moves. `docs/betza.md` lists what is understood.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

use super::octants;

/// Files to the right and ranks forward, as the mover sees them.
pub type Leap = (i32, i32);

/// The range of a rider, longer than any board.
pub const UNLIMITED: usize = 99;

const LONGEST: usize = 100;

/// One leap, repeated up to `range` times over empty squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leg {
    pub leap: Leap,
    pub range: usize,
}

/// How a route treats the first piece in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hop {
    /// It stops there.
    None,
    /// It starts only beyond that piece, as a cannon's capture does.
    Beyond,
    /// It ends just behind that piece, as a grasshopper does.
    Behind,
}

/// One way to go in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// A bent move leaps here first, and goes on if the square is empty.
    pub bend: Option<Leap>,
    pub leg: Leg,
    pub steps: bool,
    pub captures: bool,
    pub hop: Hop,
    /// A piece on the way of its leap blocks it.
    pub is_lame: bool,
    /// It is open only from where pawns have their double step.
    pub is_initial: bool,
}

impl Route {
    /// The same, if no other piece had a say.
    pub fn unhindered(self) -> Route {
        Route { hop: Hop::None, is_lame: false, ..self }
    }
}

/// The two ways to read prefixes of direction. They differ only in rare pairs, such as `rbF`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Of the rules that players make up in a game: only `f` or `b` starts a pair.
    Player,
    /// Of files of games, as Fairy-Stockfish reads them.
    File,
}

pub fn parse(text: &str, dialect: Dialect) -> Result<Vec<Route>> {
    ensure!(!text.is_empty(), "the Betza move is missing");
    ensure!(text.len() <= LONGEST, "a Betza move may have at most {LONGEST} letters");
    let mut rest = text;
    let mut routes = Vec::new();
    while !rest.is_empty() {
        let (prefix, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        rest = tail;
        let (prefix, legs) = match prefix.strip_suffix('t') {
            Some(prefix) => (prefix, read_bent(&mut rest)?),
            None => (prefix, read_atom(&mut rest)?.into_iter().map(|leg| (None, leg)).collect()),
        };
        let modes = if dialect == Dialect::File { "mcpngie" } else { "mcpng" };
        if let Some(odd) = prefix.chars().find(|&letter| !modes.contains(letter) && !"fblrsvh".contains(letter)) {
            bail!("'{odd}' is no Betza prefix: use f, b, l, r, s, v, h, m, c, p, g or n");
        }
        let is_straight = legs.iter().all(|&(bend, leg)| octants::is_straight(bend.unwrap_or(leg.leap)));
        let is_wanted = |&(bend, leg): &(Option<Leap>, Leg)| match dialect {
            Dialect::Player => heads(&prefix.replace(|letter| modes.contains(letter), ""), bend.unwrap_or(leg.leap)),
            Dialect::File => octants::allow(prefix, bend.unwrap_or(leg.leap), is_straight),
        };
        let before = routes.len();
        for (bend, leg) in legs.iter().copied().filter(is_wanted) {
            routes.push(route(prefix, bend, leg)?);
        }
        ensure!(routes.len() > before, "'{prefix}' leaves that move no direction");
    }
    let mut seen = HashSet::new();
    routes.retain(|&route| seen.insert(route));
    Ok(routes)
}

fn route(prefix: &str, bend: Option<Leap>, leg: Leg) -> Result<Route> {
    let has = |letter| prefix.contains(letter);
    let hop = match (has('g'), has('p')) {
        (true, _) => Hop::Behind,
        (_, true) => Hop::Beyond,
        _ => Hop::None,
    };
    ensure!(hop == Hop::None || leg.range > 1, "'p' and 'g' need a riding move to hop along");
    let is_long_leap = bend.is_none() && leg.range == 1 && leg.leap.0.abs().max(leg.leap.1.abs()) > 1;
    ensure!(!has('n') || is_long_leap, "'n' makes only a leap such as D, N or A lame");
    let is_initial = has('i');
    let steps = has('m') || !has('c');
    let captures = (has('c') || !has('m')) && !is_initial;
    Ok(Route { bend, leg, steps, captures, hop, is_lame: has('n'), is_initial })
}

/// The squares that a lame leap crosses: straight on, until what is left is diagonal.
pub fn lame_way((files, ranks): Leap) -> impl Iterator<Item = Leap> {
    let length = files.abs().max(ranks.abs());
    let along = move |whole: i32, step: i32| whole.signum() * (whole.abs() - (length - step)).max(0);
    (1..length).map(move |step| (along(files, step), along(ranks, step)))
}

/// Every leap on the largest board, but for its turns and reflections.
static EVERY_LEAP: LazyLock<Vec<Leap>> =
    LazyLock::new(|| (1..16).flat_map(|long| (0..=long).map(move |short| (long, short))).collect());

/// Reads a capital with its range, and returns a leg for each of its directions.
fn read_atom(rest: &mut &str) -> Result<Vec<Leg>> {
    let letter = rest.chars().next().context("a Betza move must end in a capital, such as N")?;
    let (leaps, mut range): (&[Leap], usize) = match letter {
        'W' => (&[(1, 0)], 1),
        'F' => (&[(1, 1)], 1),
        'D' => (&[(2, 0)], 1),
        'N' => (&[(2, 1)], 1),
        'A' => (&[(2, 2)], 1),
        'H' => (&[(3, 0)], 1),
        'C' | 'L' => (&[(3, 1)], 1),
        'Z' | 'J' => (&[(3, 2)], 1),
        'G' => (&[(3, 3)], 1),
        'I' => (&[(4, 1)], 1),
        'U' => (&EVERY_LEAP, 1),
        'K' => (&[(1, 0), (1, 1)], 1),
        'R' => (&[(1, 0)], UNLIMITED),
        'B' => (&[(1, 1)], UNLIMITED),
        'Q' => (&[(1, 0), (1, 1)], UNLIMITED),
        _ => bail!("'{letter}' is no Betza move: use one of W F D N A H C Z G I U K R B Q"),
    };
    *rest = &rest[1..];
    if let Some(tail) = rest.strip_prefix(letter) {
        (*rest, range) = (tail, UNLIMITED);
    }
    let (digits, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    if !digits.is_empty() {
        // XBoard writes a rider as range 0.
        range = digits.parse().ok().filter(|range| (1..UNLIMITED).contains(range)).unwrap_or(UNLIMITED);
        *rest = tail;
    }
    ensure!(letter != 'U' || range == 1, "'U' reaches every square in one leap, and cannot ride");
    let mut all: Vec<Leap> = leaps
        .iter()
        .flat_map(|&(a, b)| [(a, b), (b, a)])
        .flat_map(|(a, b)| [(a, b), (-a, b), (a, -b), (-a, -b)])
        .collect();
    all.sort_unstable();
    all.dedup();
    Ok(all.into_iter().map(|leap| Leg { leap, range }).collect())
}

/// Reads `[XY]`: the leap X, by itself or followed by Y in the directions that lead furthest outwards.
fn read_bent(rest: &mut &str) -> Result<Vec<(Option<Leap>, Leg)>> {
    const FORM: &str = "a bent move is one leap and one more move, such as t[FR]";
    *rest = rest.strip_prefix('[').context(FORM)?;
    ensure!(!rest.split(']').next().is_some_and(|inner| inner.contains('U')), FORM);
    let (firsts, seconds) = (read_atom(rest)?, read_atom(rest)?);
    *rest = rest.strip_prefix(']').context(FORM)?;
    let mut legs = Vec::new();
    for first in firsts {
        ensure!(first.range == 1, FORM);
        let outwards = |leg: &Leg| leg.leap.0 * first.leap.0 + leg.leap.1 * first.leap.1;
        let furthest = seconds.iter().map(outwards).max();
        legs.push((None, first));
        legs.extend(seconds.iter().filter(|leg| Some(outwards(leg)) == furthest).map(|&leg| (Some(first.leap), leg)));
    }
    Ok(legs)
}

/// Whether a leap goes in one of the directions that `headings` names.
fn heads(headings: &str, (files, ranks): Leap) -> bool {
    let towards = |letter: u8| match letter {
        b'f' => ranks > 0,
        b'b' => ranks < 0,
        b'l' => files < 0,
        b'r' => files > 0,
        b's' => files.abs() >= ranks.abs(),
        b'v' => ranks.abs() >= files.abs(),
        _ => true,
    };
    let mostly = |letter: u8| towards(letter) && towards(if b"fbv".contains(&letter) { b'v' } else { b's' });
    let is_straight = files == 0 || ranks == 0;
    let mut letters = headings.as_bytes();
    while let [first, rest @ ..] = letters {
        // Off the straight lines, a pair such as `fr` or `fs` narrows down; everywhere else letters add up.
        let narrows = |second: u8| second == b'h' || !is_straight && b"fb".contains(first) && b"lrs".contains(&second);
        let matches;
        (matches, letters) = match rest {
            [second, rest @ ..] if narrows(*second) => (towards(*first) && towards(*second), rest),
            _ => (*first != b'h' && mostly(*first), rest),
        };
        if matches {
            return true;
        }
    }
    headings.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leaps(text: &str) -> Vec<Leap> {
        parse(text, Dialect::File).unwrap().iter().map(|route| route.leg.leap).collect()
    }

    #[test]
    fn prefixes_choose_directions() {
        assert_eq!(leaps("fsR"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(leaps("bF"), [(-1, -1), (1, -1)]);
        assert_eq!(leaps("frF"), [(1, 1)]);
        assert_eq!(leaps("vN"), [(-1, -2), (-1, 2), (1, -2), (1, 2)]);
        assert_eq!(leaps("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(leaps("fN"), [(-1, 2), (1, 2)]);
        assert_eq!(leaps("fsN"), [(-2, 1), (2, 1)]);
    }

    #[test]
    fn a_file_and_a_player_read_a_pair_that_starts_sideways_differently() {
        assert_eq!(leaps("rbF"), [(1, -1)]);
        assert_eq!(parse("rbF", Dialect::Player).unwrap().len(), 3);
        assert_eq!(leaps("hrN"), [(-2, 1), (-1, -2), (1, 2), (2, -1)]);
    }

    #[test]
    fn a_lame_leap_goes_straight_first() {
        assert_eq!(lame_way((2, -3)).collect::<Vec<_>>(), [(0, -1), (1, -2)]);
        assert_eq!(lame_way((-2, 2)).collect::<Vec<_>>(), [(-1, 1)]);
    }

    #[test]
    fn numbers_cap_and_doubling_rides() {
        let range = |text| parse(text, Dialect::File).unwrap()[0].leg.range;
        assert_eq!([range("N"), range("R4"), range("NN"), range("N0")], [1, 4, UNLIMITED, UNLIMITED]);
    }

    #[test]
    fn a_bent_move_turns_outwards() {
        let routes = parse("t[WN]", Dialect::File).unwrap();
        let after_forward: Vec<_> = routes.iter().filter(|r| r.bend == Some((0, 1))).map(|r| r.leg.leap).collect();
        assert_eq!(after_forward, [(-1, 2), (1, 2)]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "X", "xN", "f", "4", "t[F", "t[RF]", "pN", "hN", "nR", "nW", "UU", "t[UU]", "Né"] {
            assert!(parse(text, Dialect::File).is_err(), "{text}");
        }
    }
}
