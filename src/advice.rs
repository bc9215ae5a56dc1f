//! Finds the name that someone may have meant.

/// No name is longer, and comparing takes time and memory for each letter.
const LONGEST: usize = 40;

/// How many slips of the finger lie between two texts, letter case aside.
pub fn slips(name: &str, typed: &str) -> usize {
    let lower = |text: &str| text.chars().take(LONGEST).collect::<String>().to_lowercase();
    strsim::damerau_levenshtein(&lower(name), &lower(typed))
}

/// The name that is most like what was typed, if it is near enough to have been meant. The first wins a tie.
///
/// A name is near if at most one letter in three has slipped, or if it is what was typed with more after it.
pub fn nearest<T: AsRef<str>>(typed: &str, names: impl IntoIterator<Item = T>) -> Option<T> {
    let length = typed.chars().count();
    let distance = |name: &str| {
        let slips = slips(name, typed);
        let is_begun = length >= 4 && name.to_lowercase().starts_with(&typed.to_lowercase());
        (slips <= length.max(name.chars().count()).min(9) / 3 || is_begun).then_some(slips)
    };
    let near = names.into_iter().filter_map(|name| Some((distance(name.as_ref())?, name)));
    near.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_near_name_is_suggested() {
        let names = ["binary", "actress", "kingofthehill", "help", "quit", "a4"];
        for (typed, meant) in [("actres", "actress"), ("HLEP", "help"), ("king", "kingofthehill"), ("A4", "a4")] {
            assert_eq!(nearest(typed, names), Some(meant));
        }
        for typed in ["giveaway", "draw", "Q", "a5", ""] {
            assert_eq!(nearest(typed, names), None, "{typed}");
        }
    }
}
