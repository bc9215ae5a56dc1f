//! Play against another engine, to which XBoard passes on nothing but moves.

use anyhow::{Context, Result};

use super::picture::Step;
use super::relay::{Relay, true_picture};
use super::script::{self, Script};
use crate::engine::Engine;

/// Each legal action with its script, which takes in what chance does next.
fn scripts(engine: &mut Engine, relay: &Relay) -> Vec<(String, Option<Script>)> {
    let length = engine.record().length();
    let side = engine.record().acting_side();
    let mut now = relay.picture.clone().unwrap_or_else(|| true_picture(engine.record()));
    now.leap = now.leap.filter(|_| relay.side_to_move == side);
    let offers = engine.record().offers();
    let mut foresee = |action: String| {
        let target = play_out(engine, &action).ok().map(|()| true_picture(engine.record()));
        engine.record_mut().truncate(length);
        Some((action, target?))
    };
    let actions: Vec<_> = offers.into_iter().filter_map(|offer| foresee(offer.text)).collect();
    let scripts = script::for_each(&now, side, &actions);
    actions.into_iter().map(|(action, _)| action).zip(scripts).collect()
}

fn play_out(engine: &mut Engine, action: &str) -> Result<()> {
    engine.record_mut().act(action).map(|()| engine.follow_fate())
}

/// Plays an action of ours, and lines up its steps.
pub fn send(engine: &mut Engine, relay: &mut Relay, action: &str) -> Result<()> {
    let script = scripts(engine, relay).into_iter().find(|(offer, _)| offer == action).and_then(|(_, script)| script);
    relay.script = script.with_context(|| format!("XBoard cannot show '{action}' to another engine"))?.into();
    play_out(engine, action)
}

/// Plays the action whose script starts with this step, and says whether there is one.
pub fn receive(engine: &mut Engine, relay: &mut Relay, step: &Step) -> bool {
    let starts_so =
        |(action, script): (String, Option<Script>)| Some((action, script.filter(|script| script[0].1 == *step)?));
    let Some((action, script)) = scripts(engine, relay).into_iter().find_map(starts_so) else { return false };
    relay.script = script.into_iter().skip(1).collect();
    play_out(engine, &action).is_ok()
}
