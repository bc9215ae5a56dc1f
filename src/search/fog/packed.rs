//! Many worlds in little memory. They differ mostly in where the opponent's pieces stand, and share the rest.

use std::collections::HashMap;

use crate::board::Colour;
use crate::game::{Fog, World};

#[derive(Clone)]
pub struct PackedWorlds<G: Fog> {
    /// The side whose pieces are listed for each state.
    unseen: Colour,
    /// Each different state that is left without those pieces.
    rests: Vec<G>,
    by_key: HashMap<(u64, usize), u32>,
    /// For each world, its rest, the end of its pieces, and its traces.
    states: Vec<(u32, u32, G::Traces)>,
    pieces: Vec<u8>,
}

impl<G: Fog> PackedWorlds<G> {
    pub fn new(unseen: Colour) -> Self {
        PackedWorlds { unseen, rests: Vec::new(), by_key: HashMap::new(), states: Vec::new(), pieces: Vec::new() }
    }

    pub fn unseen(&self) -> Colour {
        self.unseen
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rests[..]) + size_of_val(&self.states[..]) + self.pieces.len()
    }

    pub fn push(&mut self, World { mut state, traces }: World<G>) {
        state.lift_pieces(self.unseen, &mut self.pieces);
        let place = self.by_key.entry((state.key(), state.reversible_turns())).or_insert(u32::MAX);
        if self.rests.get(*place as usize) != Some(&state) {
            *place = self.rests.len() as u32;
            self.rests.push(state);
        }
        self.states.push((*place, self.pieces.len() as u32, traces));
    }

    pub fn get(&self, index: usize) -> World<G> {
        let start = index.checked_sub(1).map_or(0, |before| self.states[before].1);
        let (rest, end, traces) = self.states[index];
        let mut state = self.rests[rest as usize];
        state.restore_pieces(self.unseen, &self.pieces[start as usize..end as usize]);
        World { state, traces }
    }
}
