//! The moves that `exclude` has taken out of the search of the present position.

use anyhow::Result;

use crate::engine::Record;

#[derive(Default)]
pub struct Exclusions(Vec<String>);

impl Exclusions {
    /// Obeys `exclude` or `include`, of one action or of `all`.
    pub fn change(&mut self, record: &(dyn Record + 'static), excludes: bool, text: &str) -> Result<()> {
        let named = if text == "all" { record.actions() } else { vec![record.respell(text)?] };
        self.0.retain(|action| !named.contains(action));
        if excludes {
            self.0.extend(named);
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The actions to search, where none stands for all. The protocol lets an engine wait until some are left.
    pub fn allowed(&self, record: &(dyn Record + 'static)) -> Vec<String> {
        if self.0.is_empty() {
            return Vec::new();
        }
        record.actions().into_iter().filter(|action| !self.0.contains(action)).collect()
    }
}
