//! A tally of good and bad news, in which the old fades.

const CEILING: i32 = 8192;

/// The nearer a counter is to the ceiling, the less it moves that way.
pub fn pull(counter: &mut i16, bonus: i32) {
    *counter += (bonus - i32::from(*counter) * bonus.abs() / CEILING) as i16;
}
