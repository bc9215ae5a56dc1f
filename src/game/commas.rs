//! Splits a list of actions, in which a comma may also join a move to its wall.

/// What commas do in a game's lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Commas {
    /// `e2e4,e4d5` is two actions.
    #[default]
    Part,
    /// It is one, since every move has its wall. Other actions, such as `dice:3`, still stand alone.
    JoinWalls,
}

impl Commas {
    /// Splits at spaces, and at the commas that part actions.
    pub fn split(self, list: &str) -> Vec<&str> {
        let mut actions = Vec::new();
        for mut rest in list.split_whitespace() {
            while !rest.is_empty() {
                let first = rest.split(',').next().unwrap_or_default();
                let has_wall = self == Commas::JoinWalls && !first.is_empty() && !first.contains(':');
                let end = rest.match_indices(',').nth(has_wall.into()).map_or(rest.len(), |(index, _)| index);
                actions.extend(Some(&rest[..end]).filter(|action| !action.is_empty()));
                rest = rest.get(end + 1..).unwrap_or_default();
            }
        }
        actions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_wall_stays_with_its_move() {
        let list = "dice:1,e2e4,e4d5 ,e7e5,e5a3,";
        assert_eq!(Commas::Part.split(list), ["dice:1", "e2e4", "e4d5", "e7e5", "e5a3"]);
        assert_eq!(Commas::JoinWalls.split(list), ["dice:1", "e2e4,e4d5", "e7e5,e5a3"]);
    }
}
