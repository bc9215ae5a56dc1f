//! Describes a position on a chessboard and its quiet moves to the policy that orders them.

mod camp;

use super::{Instance, Position};
use crate::board::{BISHOP, Grid, KING, KNIGHT, Kind, Narrow, PAWN, QUEEN, ROOK, Square, SquareSet, lookup};
use crate::game::{ACTION_INPUTS, Action, PolicyInput, PolicyInputs, bits};
use camp::{CHESSMEN, Camp, attacks};

const GRID: Grid = Grid::CHESS;

/// An input is one of these, with a kind of piece and a detail. Stored policies go by their order.
#[derive(Clone, Copy)]
enum Family {
    Own = 1,
    Enemy,
    Count,
    Peril,
    Prey,
    CheckAtHand,
    /// This and the rest describe a move.
    Origin,
    Destination,
    Safety,
    Flight,
    Approach,
    Escort,
    Threat,
    NextCheck,
    Defence,
    Scope,
}

#[inline(always)]
fn input(family: Family, kind: Kind, detail: usize) -> PolicyInput {
    PolicyInput::new(family as usize, kind, detail)
}

/// What the inputs of one position's moves share.
struct Outlook {
    ours: Camp,
    theirs: Camp,
    occupied: Narrow,
    endangered: Narrow,
    menace: Menace,
}

/// The checks that the enemy threatens.
#[derive(Default)]
struct Menace {
    checkers: Narrow,
    posts: Narrow,
    /// The squares on the way to the posts, and from there on to our king.
    approaches: Narrow,
    lanes: Narrow,
}

/// A move, with what its piece attacks before it and after.
#[derive(Clone, Copy)]
struct Quiet {
    kind: Kind,
    from: Square,
    to: Square,
    before: Narrow,
    after: Narrow,
}

impl<I: Instance> Position<I> {
    /// Without both kings it describes no move.
    #[inline(never)]
    pub(super) fn list_quiet_inputs(&self, quiets: &[Action], inputs: &mut PolicyInputs) {
        inputs.state.clear();
        inputs.actions.clear();
        let (Some(ours), Some(theirs)) = (Camp::of(self, self.side), Camp::of(self, !self.side)) else { return };
        let (occupied, endangered) = (ours.all | theirs.all, ours.endangered_by(&theirs));
        let outlook = Outlook { menace: Menace::of(&theirs, ours.king, occupied), ours, theirs, occupied, endangered };
        outlook.describe_state(&mut inputs.state);
        for action in quiets {
            let (from, to) = (action.from(), action.to());
            let kind = self.board.occupant(from).kind;
            let before = attacks(kind, self.side, from, occupied);
            let after = attacks(kind, self.side, to, occupied.without(from));
            inputs.actions.push(outlook.describe(Quiet { kind, from, to, before, after }));
        }
    }
}

impl Menace {
    #[inline(always)]
    fn of(enemy: &Camp, king: Square, occupied: Narrow) -> Menace {
        let mut menace = Menace::default();
        for kind in CHESSMEN.into_iter().filter(|&kind| enemy.checks(kind).any()) {
            for from in enemy.men(kind) {
                for post in attacks(kind, enemy.colour, from, occupied) & enemy.checks(kind) {
                    menace.checkers |= Narrow::of(from);
                    menace.posts |= Narrow::of(post);
                    menace.approaches |= lookup::between(from, post);
                    menace.lanes |= Narrow::of(post) | lookup::between(post, king);
                }
            }
        }
        menace
    }
}

impl Outlook {
    /// A square as the mover sees it.
    #[inline(always)]
    fn own(&self, square: Square) -> Square {
        GRID.relative_square(self.ours.colour, square)
    }

    /// Where a square is as seen from a king, on whichever wing.
    #[inline(always)]
    fn bearing(&self, king: Square, square: Square) -> usize {
        let (files, ranks) = GRID.vector(self.own(king), self.own(square));
        (8 * (ranks + 7) + files.abs()) as usize
    }

    #[inline(always)]
    fn describe_state(&self, state: &mut Vec<PolicyInput>) {
        let Outlook { ours, theirs, .. } = self;
        let in_check = usize::from(theirs.attacked.contains(ours.king));
        state.push(input(Family::Count, PAWN, 9 * in_check + 3 * ours.further_checks + theirs.further_checks));
        let prey = theirs.endangered_by(ours);
        for kind in CHESSMEN {
            state.extend(ours.men(kind).into_iter().map(|at| input(Family::Own, kind, self.own(at).index())));
            state.extend(theirs.men(kind).into_iter().map(|at| input(Family::Enemy, kind, self.own(at).index())));
            state.extend(ours.men(kind).intersects(self.endangered).then(|| input(Family::Peril, kind, 0)));
            state.extend(theirs.men(kind).intersects(prey).then(|| input(Family::Prey, kind, 0)));
            for (is_theirs, camp, other) in [(false, ours, theirs), (true, theirs, ours)] {
                if camp.checks(kind).any() {
                    let is_safe =
                        camp.checks(kind).intersects(!other.attacked | camp.attacked_twice & !other.guarded());
                    state.push(input(Family::CheckAtHand, kind, 4 * camp.further_checks + bits([is_safe, is_theirs])));
                }
            }
        }
    }

    #[inline(always)]
    fn describe(&self, quiet @ Quiet { kind, from, to, before, after }: Quiet) -> [PolicyInput; ACTION_INPUTS] {
        let Outlook { ours, theirs, .. } = self;
        let defence = if kind == KING { self.refuge(quiet) } else { self.defence(quiet) };
        [
            input(Family::Origin, kind, self.own(from).index()),
            input(Family::Destination, kind, self.own(to).index()),
            input(Family::Safety, kind, 80 * ours.further_checks + self.safety(quiet)),
            input(Family::Flight, kind, self.flight(quiet)),
            input(Family::Approach, kind, self.bearing(theirs.king, to)),
            input(Family::Escort, kind, self.bearing(ours.king, to)),
            input(Family::Threat, kind, self.threat(quiet)),
            input(Family::NextCheck, kind, 72 * ours.further_checks + self.next_check(quiet)),
            input(Family::Defence, kind, 64 * theirs.further_checks + defence),
            input(Family::Scope, kind, 16 * (before & !ours.all).count_to(15) + (after & !ours.all).count_to(15)),
        ]
    }

    /// Who attacks the destination and who backs it, and whether the move gives check.
    #[inline(always)]
    fn safety(&self, Quiet { kind, to, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, .. } = self;
        let backed = if kind == PAWN { ours.attacked } else { ours.attacked_twice };
        let flags = [backed, theirs.attacked_twice, ours.attacks_of(PAWN), ours.posts(kind)];
        16 * theirs.cheapness(to) + bits(flags.map(|squares| squares.contains(to)))
    }

    /// The same for the origin, with the lines to either king that open, and whether the move saves another piece.
    #[inline(always)]
    fn flight(&self, Quiet { from, before, after, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, .. } = self;
        let flags = [ours.attacked, self.endangered, theirs.posts(QUEEN), ours.posts(QUEEN)];
        let saves = (after & !before).intersects(self.endangered);
        32 * theirs.cheapness(from) + 2 * bits(flags.map(|squares| squares.contains(from))) + usize::from(saves)
    }

    /// What it newly attacks, and how much of the enemy king's ring.
    #[inline(always)]
    fn threat(&self, Quiet { before, after, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, .. } = self;
        let targets = [
            theirs.men(QUEEN),
            theirs.men(ROOK),
            theirs.men(KNIGHT) | theirs.men(BISHOP),
            theirs.all & !theirs.attacked,
            theirs.all & ours.posts(QUEEN),
            theirs.men(PAWN) & !theirs.attacks_of(PAWN) & ours.attacked,
        ];
        let hits = (after & lookup::king(theirs.king)).count_to(3);
        64 * hits + bits(targets.map(|targets| targets.intersects(after & !before)))
    }

    /// The checks that it threatens, safe and not. Whether it had one before, and whether one captures, or is backed.
    #[inline(always)]
    fn next_check(&self, Quiet { kind, before, after, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, .. } = self;
        let posts = ours.posts(kind) & !ours.all;
        let flags = [before, after & theirs.all, after & ours.attacked & !before].map(|reach| reach.intersects(posts));
        let checks = after & posts;
        9 * bits(flags) + 3 * (checks & theirs.attacked).count_to(2) + (checks & !theirs.attacked).count_to(2)
    }

    /// How it hinders the enemy's checks, and whether it gives up a guard.
    #[inline(always)]
    fn defence(&self, Quiet { to, before, after, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, menace, .. } = self;
        bits([
            (after & !before).intersects(menace.posts),
            menace.lanes.contains(to),
            menace.approaches.contains(to),
            after.intersects(menace.checkers),
            theirs.posts(QUEEN).contains(to),
            (before & !after).intersects(menace.posts | lookup::king(ours.king) & theirs.attacked),
        ])
    }

    /// How open the king's new square is, and which checks await it there.
    #[inline(always)]
    fn refuge(&self, Quiet { from, to, after, .. }: Quiet) -> usize {
        let Outlook { ours, theirs, .. } = self;
        let [diagonals, lines] = [BISHOP, ROOK].map(|kind| attacks(kind, ours.colour, to, self.occupied.without(from)));
        let checks = |kind, posts: Narrow| posts & theirs.attacks_of(kind) & !theirs.all;
        let by_queen = checks(QUEEN, diagonals | lines);
        let by_others = checks(KNIGHT, lookup::knight(to)) | checks(BISHOP, diagonals) | checks(ROOK, lines);
        let guarded = ours.guarded() | after & !theirs.attacked_twice;
        let flags = [by_queen.any(), by_others.any(), (by_queen | by_others).intersects(!guarded)];
        8 * ((diagonals | lines) & !ours.all).count_to(14).div_ceil(2) + bits(flags)
    }
}
