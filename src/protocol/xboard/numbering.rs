//! The protocol counts the ranks from 0 on a board that has exactly ten.

#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    first_rank: u32,
}

impl Numbering {
    pub fn of_ranks(ranks: usize) -> Numbering {
        Numbering { first_rank: u32::from(ranks != 10) }
    }

    /// Our text with the GUI's names for its squares.
    pub fn show(self, text: &str) -> String {
        renumber(text, 1, self.first_rank)
    }

    /// The GUI's text with our names for its squares.
    pub fn read(self, text: &str) -> String {
        renumber(text, self.first_rank, 1)
    }
}

fn renumber(text: &str, old_first: u32, new_first: u32) -> String {
    if old_first == new_first {
        return text.into();
    }
    let signs: Vec<char> = text.chars().collect();
    let mut renumbered = String::new();
    for run in signs.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter) {
        let follows_file = renumbered.ends_with(|sign: char| sign.is_ascii_lowercase());
        let rank = run.parse::<u32>().ok().and_then(|number| number.checked_sub(old_first));
        renumbered +=
            &rank.filter(|&rank| follows_file && rank < 10).map_or(run, |rank| (rank + new_first).to_string());
    }
    renumbered
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ten_ranks_count_from_zero() {
        for (ours, theirs) in [("a9a10q", "a8a9q"), ("N@j1", "N@j0"), ("3 -20 7 b2c3,c3d4", "3 -20 7 b1c2,c2d3")] {
            assert_eq!(Numbering::of_ranks(10).show(ours), theirs);
            assert_eq!(Numbering::of_ranks(10).read(theirs), ours);
            assert_eq!(Numbering::of_ranks(12).show(ours), ours);
        }
    }
}
