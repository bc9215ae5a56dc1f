//! Reads Ralph Betza's notation for moves. `docs/betza.md` lists what is understood.

use std::collections::HashSet;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};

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

/// One way to go in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    /// A bent move leaps here first, and goes on if the square is empty.
    pub bend: Option<Leap>,
    pub leg: Leg,
    pub steps: bool,
    pub captures: bool,
    /// Starts only beyond the first piece in its way.
    pub hops: bool,
    /// The bend is only in the way, and is no move by itself.
    pub is_lame: bool,
}

pub fn parse(text: &str) -> Result<Vec<Route>> {
    ensure!(!text.is_empty(), "the Betza move is missing");
    ensure!(text.len() <= LONGEST, "a Betza move may have at most {LONGEST} letters");
    let (mut rest, mut routes) = (text, Vec::new());
    while !rest.is_empty() {
        let (prefix, tail) = rest.split_at(rest.bytes().take_while(u8::is_ascii_lowercase).count());
        rest = tail;
        let (prefix, legs) = match prefix.strip_suffix('t') {
            Some(prefix) => (prefix, read_bent(&mut rest)?),
            None => (prefix, read_atom(&mut rest)?.into_iter().map(|leg| (None, leg)).collect()),
        };
        let headings: String = prefix.chars().filter(|letter| !"mcpn".contains(*letter)).collect();
        if let Some(odd) = headings.chars().find(|letter| !"fblrsvh".contains(*letter)) {
            bail!("'{odd}' is no Betza prefix: use f, b, l, r, s, v, h, m, c, p or n");
        }
        let (moves_only, captures_only, hops) = (prefix.contains('m'), prefix.contains('c'), prefix.contains('p'));
        ensure!(!hops || legs.iter().all(|(_, leg)| leg.range > 1), "'p' needs a riding move to hop along");
        let (steps, captures) = (moves_only || !captures_only, captures_only || !moves_only);
        let before = routes.len();
        for (bend, leg) in legs.into_iter().filter(|(bend, leg)| heads(&headings, bend.unwrap_or(leg.leap))) {
            let route = Route { bend, leg, steps, captures, hops, is_lame: false };
            routes.push(if prefix.contains('n') { lamed(route)? } else { route });
        }
        ensure!(routes.len() > before, "'{prefix}' leaves that move no direction");
    }
    let mut seen = HashSet::new();
    routes.retain(|&route| seen.insert(route));
    Ok(routes)
}

/// A leap of two squares that a piece on the first square of its way blocks.
fn lamed(route: Route) -> Result<Route> {
    let (files, ranks) = route.leg.leap;
    let is_short_leap = route.bend.is_none() && route.leg.range == 1 && files.abs().max(ranks.abs()) == 2;
    ensure!(is_short_leap, "'n' makes only D, N or A lame");
    let bend = (files / 2, ranks / 2);
    Ok(Route {
        bend: Some(bend),
        leg: Leg { leap: (files - bend.0, ranks - bend.1), range: 1 },
        is_lame: true,
        ..route
    })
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
        parse(text).unwrap().iter().map(|route| route.leg.leap).collect()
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
    fn numbers_cap_and_doubling_rides() {
        let range = |text| parse(text).unwrap()[0].leg.range;
        assert_eq!([range("N"), range("R4"), range("NN"), range("N0")], [1, 4, UNLIMITED, UNLIMITED]);
    }

    #[test]
    fn a_bent_move_turns_outwards() {
        let routes = parse("t[WN]").unwrap();
        let after_forward: Vec<_> = routes.iter().filter(|r| r.bend == Some((0, 1))).map(|r| r.leg.leap).collect();
        assert_eq!(after_forward, [(-1, 2), (1, 2)]);
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "X", "xN", "f", "4", "t[F", "t[RF]", "pN", "hN", "nR", "nW", "UU", "t[UU]", "Né"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
