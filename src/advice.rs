//! Finds the name that someone may have meant.

/// No name is longer, and comparing takes time and memory for each letter.
const LONGEST: usize = 40;

/// How many slips of the finger lie between two texts, letter case aside.
pub fn slips(name: &str, typed: &str) -> usize {
    let lower = |text: &str| text.chars().take(LONGEST).collect::<String>().to_lowercase();
    strsim::damerau_levenshtein(&lower(name), &lower(typed))
}
