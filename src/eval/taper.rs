//! A weight that differs between the middle game and the ending.

/// Weights are in sixteenths of a hundredth of a pawn.
pub const UNIT: i32 = 16;

/// A weight in the middle game and in the ending, in [`UNIT`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Taper(pub i32, pub i32);

impl Taper {
    /// In hundredths of a pawn. `middle` is the middle game's share, in 256ths.
    #[inline(always)]
    pub fn blend(self, middle: i32) -> i32 {
        ((i64::from(self.0) * i64::from(middle) + i64::from(self.1) * i64::from(256 - middle)) / i64::from(256 * UNIT))
            as i32
    }
}

/// A [`Taper`] in one word, so that one multiplication serves both halves.
#[derive(Clone, Copy, Default)]
pub struct Packed(i64);

impl Packed {
    #[inline(always)]
    pub fn add(&mut self, weight: Packed, times: i32) {
        self.0 = self.0.wrapping_add(weight.0.wrapping_mul(times.into()));
    }
}

impl From<Taper> for Packed {
    fn from(Taper(middle, end): Taper) -> Packed {
        Packed(i64::from(middle) + (i64::from(end) << 32))
    }
}

impl From<Packed> for Taper {
    #[inline(always)]
    fn from(Packed(both): Packed) -> Taper {
        Taper(both as i32, (both.wrapping_add(1 << 31) >> 32) as i32)
    }
}
