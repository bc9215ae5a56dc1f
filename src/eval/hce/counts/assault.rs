//! The counts of the checks that are one, two or three moves away, and of what their king can do about them.

use super::Outlook;
use super::lanes::Lanes;

impl Outlook {
    #[inline(always)]
    pub(super) fn list_assault(&self, count: &mut impl FnMut(Lanes, u8)) {
        let &Outlook { ref ours, ref theirs, empty, moves, pushes, safe, fair, forays, .. } = self;
        let (ring, posts) = (theirs.by_king, self.posts & !ours.men);
        let checks = moves & posts;
        // Only the king could take these, and would be drawn out.
        let lures = checks & ring & !theirs.guarded;
        let approaches = posts.attacks(empty);
        let safe_approaches = (posts & safe).attacks(empty);
        let manoeuvres = moves & fair & !posts;
        let in_two_moves = moves.attacks(empty);
        let flights = ring & !theirs.men & !ours.attacked;

        let pawn_moves = pushes | ours.by_pawns & theirs.men;
        let pawn_posts = theirs.king.ahead(-1).beside();
        let pawn_checks = pawn_moves & pawn_posts;
        let backed_pawn_checks = pawn_checks & (ours.twice | ours.by_pawns) & !theirs.by_pawns;
        let pawn_approaches = pawn_moves & (pawn_posts & !ours.men).ahead(-1).beside();

        let havens = flights & !in_two_moves.union();
        let weak = ring & ours.attacked & !theirs.guarded;
        let intruders = ours.by_king & theirs.men & !theirs.attacked;
        let (any_check, any_safe_check) = (checks.union() | pawn_checks, (checks & safe).union());
        let any_approach = (manoeuvres & safe_approaches).union();
        count(checks, 2);
        count(checks & safe, 2);
        count(checks & fair & !safe, 1);
        count(checks & theirs.men, 2);
        count(checks & ours.twice, 1);
        count(checks & forays, 1);
        count(lures & !safe, 1);
        count(in_two_moves & lures.union() & !checks, 1);
        count(manoeuvres & approaches, 3);
        count(manoeuvres & safe_approaches, 2);
        count(manoeuvres & (posts & ring).attacks(empty), 2);
        count(in_two_moves & posts, 4);
        count(in_two_moves & approaches & safe & !ours.men, 4);
        count(moves & flights.attacks(empty | theirs.king), 2);
        count(posts.if_any(ours.officers), 12);
        count(ours.attacks & ring, 3);
        count(Lanes::packed([pawn_checks, backed_pawn_checks, pawn_approaches, ours.by_pawns & ring]), 2);
        count(Lanes::packed([flights, havens, weak, ring & ours.twice]), 3);
        count(Lanes::packed([ring & theirs.pawns, ring & theirs.officers.union(), ring & empty, intruders]), 5);
        count(Lanes::packed([any_check, any_safe_check, any_approach, any_check & ring & ours.twice]), 4);
    }
}
