//! History gravity: the update that keeps a counter bounded and lets old results fade.

const CEILING: i32 = 8192;

/// The nearer a counter is to the ceiling, the less it moves that way.
pub fn apply_gravity(counter: &mut i16, bonus: i32) {
    *counter += (bonus - i32::from(*counter) * bonus.abs() / CEILING) as i16;
}
