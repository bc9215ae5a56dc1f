//! A conversation without a GUI, for fuzzing.

use std::sync::mpsc;

use super::session::{Event, Session};
use super::{Conversation, input};
use crate::engine::Engine;

/// Each job is stopped as soon as it starts, and has ended before the next line arrives.
pub fn rehearse(engine: Engine, script: &[u8]) {
    let (sender, news) = mpsc::channel();
    let mut conversation = Conversation::new(Session::new(engine, sender, Box::new(std::io::sink())), &[]);
    for event in input::events(script) {
        let mut next = Some(event);
        while let Some(event) = next.filter(|_| !conversation.session.is_closed) {
            conversation.handle(event);
            conversation.session.stop();
            next = conversation.session.is_busy().then(|| news.recv().unwrap_or(Event::EndOfInput));
        }
    }
    conversation.session.cancel();
}
