//! The lines that wait for a job to end.

use std::collections::VecDeque;

/// What a waiting line means for the jobs ahead of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    None,
    /// It needs the engine, so a search that would never end must end.
    Displace,
    /// Any job must give its answer now.
    Stop,
    /// Any search must end, though a count may finish.
    Abandon,
    /// A pondering search must heed the clock from now on.
    PonderHit,
}

#[derive(Default)]
pub struct Inbox {
    lines: VecDeque<(String, Urgency)>,
    counts: [usize; 5],
    /// No more lines will come.
    pub has_ended: bool,
    /// The input ended some time ago.
    pub is_overdue: bool,
}

impl Inbox {
    pub fn push(&mut self, line: String, urgency: Urgency) {
        self.counts[urgency as usize] += 1;
        self.lines.push_back((line, urgency));
    }

    pub fn pop_if(&mut self, is_ready: impl FnOnce(&str) -> bool) -> Option<String> {
        self.lines.front().filter(|(line, _)| is_ready(line))?;
        let (line, urgency) = self.lines.pop_front()?;
        self.counts[urgency as usize] -= 1;
        Some(line)
    }

    pub fn has(&self, urgency: Urgency) -> bool {
        self.counts[urgency as usize] > 0
    }
}
