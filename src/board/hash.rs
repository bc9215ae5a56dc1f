//! Position keys: a Zobrist key for the pieces, kept move by move, and a quick hash for the rest.

use std::hash::{Hash, Hasher};

use super::{Piece, Square};

/// SplitMix64's finaliser: every input bit reaches every output bit.
pub const fn scramble(seed: u64) -> u64 {
    let mut x = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// Room for every `u8`, so that a look-up needs no bounds check, and more, so that rows fall in different cache sets.
const ROW: usize = 256 + 24;

static PIECE_KEYS: [[u64; ROW]; Piece::LIMIT] = {
    let mut keys = [[0; ROW]; Piece::LIMIT];
    let mut index = 0;
    while index < 256 * Piece::LIMIT {
        keys[index / 256][index % 256] = scramble(index as u64);
        index += 1;
    }
    keys
};

#[inline(always)]
pub fn piece_key(piece: Piece, square: Square) -> u64 {
    PIECE_KEYS[piece.index()][square.index()]
}

/// Hashes the few words of state beside the pieces. The same on every run, unlike the standard hasher.
#[inline(always)]
pub fn state_key(state: impl Hash) -> u64 {
    let mut hasher = Folder(0x243f_6a88_85a3_08d3);
    state.hash(&mut hasher);
    hasher.finish()
}

struct Folder(u64);

impl Hasher for Folder {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            let product = u128::from(self.0 ^ u64::from_le_bytes(word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = product as u64 ^ (product >> 64) as u64;
        }
    }

    /// Arrays announce their length this way. Ours are of fixed length, so it says nothing.
    #[inline(always)]
    fn write_usize(&mut self, _: usize) {}

    #[inline(always)]
    fn write_isize(&mut self, discriminant: isize) {
        self.write_i64(discriminant as i64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}
