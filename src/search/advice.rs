//! What a policy network says of a node's quiet moves: how surprising each would be as the best.
//!
//! The histories know a move by its squares and by the moves before it. The policy sees what it threatens and parries.

use crate::eval::nnue::policy::Policy;
use crate::game::{Action, PolicyInputs, Searchable};

/// Nearer the horizon, advice would take more time than it saves.
pub const ADVICE_DEPTH: i32 = 3; // ± 1
/// A move that is so surprising is reduced as it would be without advice.
const USUAL_SURPRISE: i32 = 185; // ± 50
/// A greater one counts as this.
const GREATEST_SURPRISE: i32 = 830; // ± 150
/// Late move pruning spares a move that is less surprising.
const LIKELY: i32 = 305; // ± 50
/// The points of history that a unit of surprise takes off, for the order of moves and for their reductions.
const WEIGHT_IN_ORDER: i32 = 43; // ± 15
const WEIGHT_IN_REDUCTION: i32 = 80; // ± 15

/// The logarithm of the odds against a move, in parts of which [`BIT`](crate::eval::nnue::policy::BIT) double them.
#[derive(Clone, Copy)]
pub struct Surprise(i16);

impl Surprise {
    #[inline]
    pub fn rank(self) -> i32 {
        -WEIGHT_IN_ORDER * i32::from(self.0)
    }

    #[inline]
    pub fn as_history(self) -> i32 {
        WEIGHT_IN_REDUCTION * (USUAL_SURPRISE - i32::from(self.0))
    }

    #[inline]
    pub fn is_small(self) -> bool {
        i32::from(self.0) < LIKELY
    }
}

/// For one position.
pub struct Advice {
    /// Kept, since a node is often searched twice running.
    key: u64,
    by_squares: [Surprise; 64 * 64],
}

impl Advice {
    #[inline]
    pub fn on(&self, quiet: Action) -> Surprise {
        self.by_squares[place(quiet)]
    }
}

#[inline]
fn place(action: Action) -> usize {
    action.from().index() % 64 * 64 + action.to().index() % 64
}

#[derive(Default)]
pub struct Advisor {
    /// For each node on the path.
    by_ply: Vec<Advice>,
    quiets: Vec<Action>,
    inputs: PolicyInputs,
    surprises: Vec<i32>,
}

impl Advisor {
    /// `actions` are all of the position's.
    #[inline(never)]
    pub fn consult<G: Searchable>(&mut self, policy: &Policy, game: &G, actions: &[Action], ply: usize) {
        self.by_ply.resize_with(self.by_ply.len().max(ply + 1), || Advice { key: 0, by_squares: [Surprise(0); _] });
        let (advice, key) = (&mut self.by_ply[ply], game.key());
        if std::mem::replace(&mut advice.key, key) == key {
            return;
        }
        self.quiets.clear();
        self.quiets.extend(actions.iter().filter(|&&action| game.stakes(action).gain <= 0));
        game.describe_quiets(&self.quiets, &mut self.inputs);
        policy.surprises(&self.inputs, &mut self.surprises);
        for (&quiet, &surprise) in self.quiets.iter().zip(&self.surprises) {
            advice.by_squares[place(quiet)] = Surprise(surprise.min(GREATEST_SURPRISE) as i16);
        }
    }

    #[inline]
    pub fn advice(&self, ply: usize) -> &Advice {
        &self.by_ply[ply]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Settings;
    use crate::game::Solved;
    use crate::variant::{Entry, Host, Setup};

    /// Each position's quiet moves with their surprises, the likeliest first. One advisor sees them all at one ply.
    struct Ranking<'a>(&'a [&'a str]);

    impl Host for Ranking<'_> {
        type Output = Vec<Vec<(i16, String)>>;

        fn open<G: Searchable>(self, start: G) -> Self::Output {
            let settings = Settings { game: Entry::find("3check").unwrap(), ..Settings::default() };
            let policy = settings.style_in_use().model.unwrap().ordering.as_ref().unwrap();
            let mut advisor = Advisor::default();
            let rank = |fen: &&str| {
                let game = start.read_fen(fen).unwrap();
                advisor.consult(policy, &game, &game.action_list(), 3);
                let with_surprise = |&quiet: &Action| (advisor.advice(3).on(quiet).0, game.spell(quiet));
                let mut quiets = Vec::from_iter(advisor.quiets.iter().map(with_surprise));
                quiets.sort();
                quiets
            };
            self.0.iter().map(rank).collect()
        }

        fn solved<G: Solved>(self, _: G) -> Self::Output {
            unreachable!()
        }
    }

    fn rankings(fens: &[&str]) -> Vec<Vec<(i16, String)>> {
        Entry::find("3check").unwrap().open(&Setup::default(), Ranking(fens))
    }

    #[test]
    fn the_likeliest_move_parries_a_last_check_or_saves_a_queen() {
        let rankings = rankings(&[
            "rnbqkbnr/ppp1pppp/8/3p4/8/4P3/PPPP1PPP/RNBQKBNR b KQkq - 1+3",
            "rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq - 3+3",
        ]);
        assert!(["c7c6", "a7a6", "b8c6", "c8d7", "b8d7", "d8d7"].contains(&&*rankings[0][0].1), "{rankings:?}");
        assert!(rankings[1][..3].iter().all(|(_, text)| text.starts_with("d5")), "{rankings:?}");
    }

    #[test]
    fn black_gets_the_advice_that_white_would_in_its_place() {
        let rankings = rankings(&[
            "r1bqk2r/pp1p1ppp/2n1pn2/2b3N1/2B1P3/2N5/PP3PPP/R1BQK2R w KQkq - 2+3",
            "r1bqk2r/pp3ppp/2n5/2b1p3/2B3n1/2N1PN2/PP1P1PPP/R1BQK2R b KQkq - 3+2",
        ]);
        let [white, black] = [0, 1].map(|side| Vec::from_iter(rankings[side].iter().map(|&(surprise, _)| surprise)));
        assert!(white == black && white[0] + 100 < white[20], "{rankings:?}");
    }
}
