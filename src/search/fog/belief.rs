//! The positions that fit all that one side has seen: every one while they are few, and then a sample.

use rand::prelude::*;

use crate::game::{Action, Fog, Form, Glimpse};

/// Next to the worlds that got here by legal moves, a mended one counts for this much.
const MENDED: f64 = 0.05;
/// Mending is slow, and a few hundred worlds soon multiply.
const MOST_MENDED: usize = 256;

/// Gives each of a state's actions its odds of being played.
pub type Plausibility<'a, G> = dyn FnMut(&G, &[Action]) -> Vec<f64> + 'a;

#[derive(Clone)]
pub struct Belief<G> {
    /// Each with its probability. Never empty.
    worlds: Vec<(G, f64)>,
    /// Whether no position that fits has ever been left out.
    is_complete: bool,
}

/// A world that is not built until it is known to be kept.
#[derive(Clone, Copy)]
struct Heir {
    parent: u32,
    action: Action,
}

impl<G: Fog> Belief<G> {
    pub fn certain(state: G) -> Belief<G> {
        Belief { worlds: vec![(state, 1.0)], is_complete: true }
    }

    pub fn worlds(&self) -> &[(G, f64)] {
        &self.worlds
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Keeps at most so many worlds.
    pub fn narrow(&mut self, most: usize, rng: &mut StdRng) {
        self.is_complete &= self.worlds.len() <= most;
        self.worlds = thin(std::mem::take(&mut self.worlds), most, rng);
    }

    /// The belief after one more move, in at most so many worlds. None if nothing can fit.
    pub fn after(
        &self,
        glimpse: &Glimpse<G>,
        most: usize,
        odds: &mut Plausibility<G>,
        rng: &mut StdRng,
    ) -> Option<Self> {
        let heirs = self.heirs(glimpse, odds);
        let is_complete = self.is_complete && heirs.len() <= most;
        let build = |(Heir { parent, action }, share)| (self.worlds[parent as usize].0.after(action), share);
        let mut worlds: Vec<(G, f64)> = thin(heirs, most, rng).into_iter().map(build).collect();
        normalise(&mut worlds);
        let wanted = if self.is_complete { 0 } else { most.div_ceil(4).min(MOST_MENDED).saturating_sub(worlds.len()) };
        for _ in 0..wanted {
            worlds.extend(self.mended(glimpse, rng).map(|world| (world, MENDED / wanted as f64)));
        }
        normalise(&mut worlds);
        (!worlds.is_empty()).then_some(Belief { worlds, is_complete })
    }

    /// Each different position that fits, once.
    fn heirs(&self, glimpse: &Glimpse<G>, odds: &mut Plausibility<G>) -> Vec<(Heir, f64)> {
        let mut heirs: Vec<(u64, Heir, f64)> = Vec::new();
        for (parent, (world, share)) in (0..).zip(&self.worlds) {
            let mut actions = glimpse.known.map_or_else(|| world.action_list(), |known| vec![known]);
            // A throw or a card rules out the worlds in which it could not have come.
            actions.retain(|action| action.form() != Form::Choice || world.action_list().contains(action));
            let mut weights = None;
            for (index, &action) in actions.iter().enumerate() {
                let next = world.after(action);
                if next.fits(&glimpse.view) {
                    let chance = match glimpse.known {
                        Some(_) => 1.0,
                        None => weights.get_or_insert_with(|| as_shares(odds(world, &actions)))[index],
                    };
                    heirs.push((next.key(), Heir { parent, action }, share * chance));
                }
            }
        }
        heirs.sort_unstable_by_key(|&(key, heir, _)| (key, heir.parent));
        heirs.chunk_by(|a, b| a.0 == b.0).map(|alike| (alike[0].1, alike.iter().map(|heir| heir.2).sum())).collect()
    }

    /// A world that is made to fit by force, since the sample has lost most of those that fit by themselves.
    fn mended(&self, glimpse: &Glimpse<G>, rng: &mut StdRng) -> Option<G> {
        (0..64).find_map(|_| {
            let (world, _) = self.worlds.choose(rng)?;
            let action = glimpse.known.or_else(|| world.action_list().choose(rng).copied())?;
            world.after(action).mended(&glimpse.view, rng)
        })
    }
}

fn as_shares(odds: Vec<f64>) -> Vec<f64> {
    let total: f64 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

fn normalise<T>(items: &mut [(T, f64)]) {
    let total: f64 = items.iter().map(|(_, share)| share).sum();
    // No world becomes impossible just by being unlikely for a long time.
    items.iter_mut().for_each(|(_, share)| *share = (*share / total).max(1e-30));
}

/// A fair sample without repeats: items above some weight all stay, and lighter ones stay by lot and take that weight.
pub fn thin<T>(mut items: Vec<(T, f64)>, most: usize, rng: &mut StdRng) -> Vec<(T, f64)> {
    if items.len() <= most {
        return items;
    }
    let mut bar = f64::INFINITY;
    for _ in 0..8 {
        let light = items.iter().map(|&(_, weight)| weight).filter(|&weight| weight < bar);
        let (count, sum) = light.fold((0, 0.0), |(count, sum), weight| (count + 1, sum + weight));
        bar = sum / most.saturating_sub(items.len() - count).max(1) as f64;
    }
    let mut credit = rng.random_range(0.001..0.999);
    let mut kept = 0;
    items.retain_mut(|(_, weight)| {
        credit += (*weight / bar).min(1.0);
        let stays = credit >= 1.0 && kept < most;
        credit -= f64::from(stays);
        kept += usize::from(stays);
        *weight = weight.max(bar);
        stays
    });
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_the_heavy_and_the_total() {
        let items: Vec<(usize, f64)> = (0..1000).map(|item| (item, if item == 7 { 500.0 } else { 1.0 })).collect();
        let sample = thin(items, 10, &mut StdRng::seed_from_u64(1));
        assert!(sample.len() == 10 && sample.contains(&(7, 500.0)));
        assert!((sample.iter().map(|(_, weight)| weight).sum::<f64>() - 1499.0).abs() < 1e-6);
    }
}
