//! The counts that last: of pawns, files and outposts.

use super::Outlook;
use super::lanes::Lanes;
use crate::board::{BISHOP, KNIGHT, ROOK};

impl Outlook {
    #[inline(always)]
    pub(super) fn list_structure(&self, count: &mut impl FnMut(Lanes, u8)) {
        let &Outlook { ref ours, ref theirs, pushes, .. } = self;
        let (pawns, fronts, files) = (ours.pawns, ours.pawns.span(1), ours.pawns.whole_files());
        let (their_fronts, their_files) = (fronts.swapped(), files.swapped());

        let passers = pawns & !(their_fronts | their_fronts.beside());
        let free = passers & !(theirs.men | theirs.attacked).span(-1);
        let [fifth, sixth, seventh] = [Lanes::ranks(5, 7), Lanes::ranks(6, 7), Lanes::ranks(7, 7)];

        let (unopposed, chained) = (pawns & !their_files, pawns & ours.by_pawns);
        let (isolated, doubled, abreast) = (pawns & !files.beside(), pawns & fronts, pawns & pawns.beside());
        let backward = unopposed & (theirs.by_pawns & !fronts.beside()).ahead(-1);
        let (rammed, beset) = (pawns & theirs.pawns.ahead(-1), pawns & !chained & theirs.attacked);

        let wing = ours.king | ours.king.beside();
        let their_wing = wing.swapped().whole_files() & Lanes::ranks(1, 1);
        let [near_shield, far_shield] = [pawns & wing.ahead(1), pawns & wing.ahead(2)];

        let (minors, rooks) = (ours.officers.of(KNIGHT) | ours.officers.of(BISHOP), ours.officers.of(ROOK));
        let outposts = minors & ours.by_pawns & !their_fronts.beside() & Lanes::ranks(4, 6);
        let sheltered = minors & (pawns | theirs.pawns).ahead(-1);
        count(Lanes::packed([passers, passers & fifth, passers & sixth, passers & seventh]), 3);
        count(Lanes::packed([free & fifth, free & sixth, chained & fifth, backward]), 2);
        count(Lanes::packed([isolated, doubled, rammed, beset]), 4);
        count(Lanes::packed([chained, abreast, unopposed, pushes & !theirs.by_pawns]), 6);
        count(Lanes::packed([near_shield, far_shield, their_wing & !files, their_wing & !their_files]), 3);
        count(Lanes::packed([outposts, sheltered, rooks & !files, rooks & !files & !their_files]), 2);
    }
}
