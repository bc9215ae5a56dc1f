//! Ties the tree to a deeper search that sees everything.
//!
//! The tree is shallow, and misjudges tactics. It misjudges them alike if it is searched by minimax as if nothing were
//! hidden. So what minimax lacks of the deeper search's values is added to the decision's, as a control variate.

use super::Player;
use super::tree::{Child, Node, Tree};

impl Tree {
    pub fn anchor(&mut self) {
        let mut minimax = vec![0.0; self.nodes.len()];
        let mut sums = vec![0.0; self.open_values.len()];
        let mut mass = 0.0;
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let value = match node.infoset.map(|infoset| self.infosets[infoset as usize].player) {
                Some(Player::Us) => self.open_values_at(node, &minimax).fold(-1.0, f32::max),
                Some(Player::Them) => self.open_values_at(node, &minimax).fold(1.0, f32::min),
                None => self.open_values_at(node, &minimax).sum(),
            };
            minimax[index] = value;
            if self.is_wanted(index) {
                sums.iter_mut()
                    .zip(self.open_values_at(node, &minimax))
                    .for_each(|(sum, value)| *sum += node.chance * value);
                mass += node.chance;
            }
        }
        self.corrections = self.open_values.iter().zip(sums).map(|(deep, sum)| deep - sum / mass).collect();
    }

    fn open_values_at(&self, node: &Node, minimax: &[f32]) -> impl Iterator<Item = f32> {
        let edges = self.edges[node.edges.clone()].iter().zip(&self.values[node.edges.clone()]);
        edges.map(
            |(edge, &value)| {
                if let Child::Node(child) = edge.child { edge.chance * minimax[child as usize] } else { value }
            },
        )
    }
}
