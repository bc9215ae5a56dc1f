//! What has been played, in words, for the front ends that have only text.

use super::gesture::Gesture;
use super::record::{Actor, Record};
use crate::board::Colour;

/// How an action with a word before its colon is listed. `{}` is what follows the colon.
const WORDINGS: [(&str, &str); 11] = [
    ("both", "{} with both pieces"),
    ("card", "the card {}"),
    ("coin", "the coin on {}"),
    ("dice", "a throw of {}"),
    ("out", "{} leaves the board"),
    ("rule", "the rule {}"),
    ("shoot", "the shot {}"),
    ("stack", "a new stack"),
    ("t", "{} with the lower piece"),
    ("try", "the guess {}"),
    ("verdict", "the verdict {}"),
];

pub struct News {
    /// As the viewer is told of it.
    pub action: String,
    pub is_chance: bool,
    /// Whose action or luck it was, and what it did.
    pub story: Option<String>,
}

impl News {
    pub fn wording(&self) -> String {
        let worded = |(kind, detail): (&str, &str)| match (kind, detail) {
            ("card", "R") => Some("a red card".into()),
            ("card", "B") => Some("a black card".into()),
            ("rule", "?") => Some("a secret rule".into()),
            _ => WORDINGS.iter().find(|(known, _)| *known == kind).map(|(_, words)| words.replace("{}", detail)),
        };
        if let Gesture { wall: Some(wall), .. } = Gesture::of(&self.action) {
            return format!("{} closing {wall}", self.action.split(',').next().unwrap_or_default());
        } else if Gesture::of(&self.action).is_pass() {
            return "a pass".into();
        }
        self.action.split_once(':').and_then(worded).unwrap_or_else(|| self.action.replace('?', "an unseen move"))
    }
}

impl dyn Record {
    /// The actions after the first `length`, in a record that has a FEN.
    pub fn news(&self, length: usize, viewer: Option<Colour>) -> Vec<News> {
        let (mut replay, is_open) = (self.earlier(length), viewer.is_none() || !self.has_secrets());
        let tell = |(true_action, action): (String, String)| {
            let is_chance = replay.actor() == Some(Actor::Chance);
            let story = replay.narrate(&true_action).filter(|_| is_open || is_chance);
            replay.act(&true_action).ok();
            News { action, is_chance, story: story.map(|(seat, sentence)| format!("{}: {sentence}", seat.title())) }
        };
        self.told(None).into_iter().zip(self.log(viewer)).skip(length).map(tell).collect()
    }
}
