//! The part of a game that has been expanded, in sequence form.
//!
//! A node is a state. An information set holds the nodes that their actor cannot tell apart, and has one sequence for
//! each action. A player's strategy is the chance that it plays its part of each sequence.

use std::collections::HashMap;
use std::ops::Range;

use super::{Branch, Choice, Expansion, Player};
use crate::board::hash::state_key;
use crate::game::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Child {
    Open,
    /// The game ends here, or a thread is expanding it.
    Closed,
    Node(u32),
}

pub struct Edge {
    pub action: Action,
    /// Below a node of chance, its probability.
    pub chance: f32,
    pub child: Child,
}

pub struct Node {
    /// None for chance.
    pub infoset: Option<u32>,
    /// Each player's last sequence on the way here.
    pub sequences: [u32; 2],
    /// How likely chance is to play its part of the way.
    pub chance: f32,
    pub edges: Range<usize>,
    /// Hashes all that each player has observed.
    histories: [u64; 2],
}

pub struct Infoset {
    pub player: Player,
    /// The player's sequence before these.
    pub parent: usize,
    pub sequences: Range<usize>,
    /// What trembling adds to the probability of each action. Empty for a steady hand.
    pub trembles: Vec<f32>,
    /// The share of the choices that is the player's own.
    pub freedom: f32,
    /// How likely the others are to lead here, summed in the course of an iteration.
    pub mass: f32,
    pub nodes: u32,
    pub visits: u32,
}

/// One array for each property, so that the loops over an information set's actions are vectorised.
#[derive(Default)]
pub struct Sequences {
    pub regrets: Vec<f32>,
    /// The probability of the action in its information set.
    pub policy: Vec<f32>,
    /// The same times that of all the player's earlier actions.
    pub reach: Vec<f32>,
    /// The weighted sum of the reach over all iterations, without any trembling at the last action.
    pub total: Vec<f32>,
    /// Counterfactual values, summed in the course of an iteration.
    pub utilities: Vec<f32>,
    /// The expected result for the player, when the information set was last reached.
    pub worth: Vec<f32>,
    pub visits: Vec<f32>,
}

/// A state that is to be expanded.
pub struct Leaf {
    pub root: usize,
    pub path: Vec<Action>,
    /// The node and the edge that lead to it.
    pub parent: Option<(usize, usize)>,
}

impl Leaf {
    pub fn root(root: usize) -> Leaf {
        Leaf { root, path: Vec::new(), parent: None }
    }
}

pub struct Tree {
    /// Each root's node, and the sum of the weights up to its own.
    pub roots: Vec<(u32, f32)>,
    weights: Vec<f32>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// For each edge, our result if play ends there, times any chance of its own. Zero once it leads to a node.
    pub values: Vec<f32>,
    /// How many edges can still be expanded.
    pub open: usize,
    /// A parent comes before its children.
    pub infosets: Vec<Infoset>,
    pub by_history: HashMap<u64, u32>,
    pub sequences: Sequences,
    /// The information set of the wanted decision, with its actions.
    pub decision: Option<(usize, Vec<Action>)>,
    /// See [`super::ExtensiveForm::open_values`], and what the tree lacks of them.
    pub open_values: Vec<f32>,
    pub corrections: Vec<f32>,
    /// The weighted sum of its actions' worth over all iterations.
    pub total_worth: Vec<f32>,
    pub total_weight: f32,
    pub iterations: u32,
}

impl Player {
    /// Turns our result into this player's.
    pub fn sign(self) -> f32 {
        if self == Player::Us { 1.0 } else { -1.0 }
    }
}

impl Sequences {
    fn push(&mut self, policy: f32, reach: f32, worth: f32) {
        self.policy.push(policy);
        self.reach.push(reach);
        self.worth.push(worth);
        for sums in [&mut self.regrets, &mut self.total, &mut self.utilities, &mut self.visits] {
            sums.push(0.0);
        }
    }
}

/// What tells one information set from all others.
pub fn infoset_key(player: Player, history: u64, branches: &[Branch]) -> u64 {
    branches.iter().fold(state_key((history, player as u64)), |key, branch| state_key((key, branch.action)))
}

/// A player's history after an observation, which may follow an action of its own.
pub fn extended(history: u64, own: Option<Action>, observation: u64) -> u64 {
    state_key((history, own, observation))
}

impl Tree {
    pub fn new(weights: Vec<f32>, open_values: Vec<f32>) -> Tree {
        let mut sum = 0.0;
        let mut roots = Vec::new();
        for weight in &weights {
            sum += weight;
            roots.push((0, sum));
        }
        // The first two sequences are the players' empty ones.
        let mut sequences = Sequences::default();
        sequences.push(1.0, 1.0, 0.0);
        sequences.push(1.0, 1.0, 0.0);
        Tree {
            roots,
            weights,
            nodes: Vec::new(),
            edges: Vec::new(),
            values: Vec::new(),
            open: 0,
            infosets: Vec::new(),
            by_history: HashMap::new(),
            sequences,
            decision: None,
            open_values,
            corrections: Vec::new(),
            total_worth: Vec::new(),
            total_weight: 0.0,
            iterations: 0,
        }
    }

    /// Returns the new node.
    pub fn insert(&mut self, leaf: &Leaf, expansion: Expansion) -> usize {
        let index = self.nodes.len();
        let mut node = self.node_at(leaf, &expansion);
        match leaf.parent {
            Some((_, edge)) => {
                self.edges[edge].child = Child::Node(index as u32);
                self.values[edge] = 0.0;
                self.open -= 1;
            }
            None => self.roots[leaf.root].0 = index as u32,
        }
        let weights: f32 = expansion.branches.iter().map(|branch| branch.weight).sum();
        for branch in &expansion.branches {
            let chance = if expansion.actor.is_none() { branch.weight / weights } else { 1.0 };
            let child = if branch.is_final { Child::Closed } else { Child::Open };
            self.edges.push(Edge { action: branch.action, chance, child });
            self.values.push(chance * branch.value);
            self.open += usize::from(!branch.is_final);
        }
        node.edges.end = self.edges.len();
        node.infoset = expansion.actor.map(|player| self.join_infoset(player, &node, &expansion));
        self.nodes.push(node);
        index
    }

    /// A node that still lacks its edges and its information set.
    fn node_at(&self, leaf: &Leaf, &Expansion { observations, .. }: &Expansion) -> Node {
        let mut own_actions = [None; 2];
        let (mut sequences, chance, histories) = match leaf.parent.map(|(node, edge)| (&self.nodes[node], edge)) {
            Some((parent, edge)) => (parent.sequences, parent.chance * self.edges[edge].chance, parent.histories),
            None => ([0, 1], self.weights[leaf.root], [0; 2]),
        };
        if let Some((parent, edge)) = leaf.parent
            && let Some(infoset) = self.nodes[parent].infoset
        {
            let infoset = &self.infosets[infoset as usize];
            sequences[infoset.player as usize] =
                (infoset.sequences.start + edge - self.nodes[parent].edges.start) as u32;
            own_actions[infoset.player as usize] = Some(self.edges[edge].action);
        }
        let histories = [0, 1].map(|player| extended(histories[player], own_actions[player], observations[player]));
        Node { infoset: None, sequences, chance, edges: self.edges.len()..0, histories }
    }

    fn join_infoset(&mut self, player: Player, node: &Node, expansion: &Expansion) -> u32 {
        let key = infoset_key(player, node.histories[player as usize], &expansion.branches);
        let index = *self.by_history.entry(key).or_insert(self.infosets.len() as u32);
        if index as usize == self.infosets.len() {
            self.add_infoset(player, node.sequences[player as usize] as usize, expansion);
        }
        self.infosets[index as usize].nodes += 1;
        index
    }

    /// It starts with the action that looks best. An even start would spoil the values above it for many iterations.
    fn add_infoset(&mut self, player: Player, parent: usize, Expansion { tremble, branches, .. }: &Expansion) {
        let weights: f32 = branches.iter().map(|branch| branch.weight).sum();
        let trembling = branches.iter().filter(|_| *tremble > 0.0);
        let trembles: Vec<f32> = trembling.map(|branch| tremble * branch.weight / weights).collect();
        let worth = |index: usize| player.sign() * branches[index].value;
        let best = (0..branches.len()).rev().max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
        let first = self.sequences.policy.len();
        for index in 0..branches.len() {
            let policy = f32::from(Some(index) == best);
            let played = (1.0 - tremble) * policy + trembles.get(index).unwrap_or(&0.0);
            self.sequences.push(policy, self.sequences.reach[parent] * played, worth(index));
        }
        if player == Player::Us && self.decision.is_none() {
            self.decision = Some((self.infosets.len(), branches.iter().map(|branch| branch.action).collect()));
            self.total_worth = vec![0.0; branches.len()];
        }
        let sequences = first..first + branches.len();
        let freedom = 1.0 - tremble;
        self.infosets.push(Infoset { player, parent, sequences, trembles, freedom, mass: 0.0, nodes: 0, visits: 0 });
    }

    /// Whether a node is one of the wanted decision's.
    pub fn is_wanted(&self, node: usize) -> bool {
        self.decision.as_ref().is_some_and(|&(infoset, _)| self.nodes[node].infoset == Some(infoset as u32))
    }

    /// The children that can be expanded, of the node that a leaf has become.
    pub fn open_leaves(&self, leaf: &Leaf, node: usize) -> Vec<Leaf> {
        let open = self.nodes[node].edges.clone().rev().filter(|&edge| self.edges[edge].child == Child::Open);
        let path = |edge: usize| [&leaf.path[..], &[self.edges[edge].action]].concat();
        open.map(|edge| Leaf { root: leaf.root, path: path(edge), parent: Some((node, edge)) }).collect()
    }

    /// The average strategy in an information set.
    pub fn average(&self, infoset: usize) -> Vec<f32> {
        let sequences = self.infosets[infoset].sequences.clone();
        let totals = &self.sequences.total[sequences.clone()];
        match totals.iter().sum::<f32>() {
            0.0 => self.sequences.policy[sequences].to_vec(),
            sum => totals.iter().map(|total| total / sum).collect(),
        }
    }

    pub fn decision(&self) -> Vec<Choice> {
        let Some((infoset, actions)) = &self.decision else { return Vec::new() };
        let values = self.total_worth.iter().map(|total| total / self.total_weight.max(f32::MIN_POSITIVE));
        let choices = actions.iter().zip(self.average(*infoset)).zip(values);
        choices.map(|((&action, probability), value)| Choice { action, probability, value }).collect()
    }
}
