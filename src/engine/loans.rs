//! The weights that a game borrows from the nearest trained one, for as long as it has none of its own.

use crate::board::{Kind, Kinds};
use crate::eval::Model;
use crate::eval::nnue::policy::Policy;
use crate::game::{Feature, Fog, Placing, Role, Searchable, Solved};
use crate::variant::{Entry, Host, Setup};

/// What two games are compared by.
#[derive(Default, PartialEq)]
struct Profile {
    placings: Vec<Placing>,
    has_exchanges: bool,
    /// In fog, whether a game is won by more than taking the king.
    has_other_goals: bool,
}

struct Surveyor;

impl Host for Surveyor {
    type Output = Profile;

    fn open<G: Searchable>(self, start: G) -> Profile {
        Profile { placings: start.survey(), has_exchanges: start.params().exchanges, has_other_goals: false }
    }

    fn fog<G: Fog>(self, start: G) -> Profile {
        Profile { has_other_goals: start.has_other_goals(), ..self.open(start) }
    }

    fn solved<G: Solved>(self, _: G) -> Profile {
        Profile::default()
    }
}

fn profile(game: &Entry) -> Profile {
    game.open(&Setup::default(), Surveyor)
}

fn kinds_in(feature: Feature) -> [Option<Kind>; 2] {
    match feature {
        Feature::Piece(piece, _) => [Some(piece.kind), None],
        Feature::InHand(kind) | Feature::Mobility(kind, _) => [Some(kind), None],
        Feature::Attack(attack) => [Some(attack.by), Some(attack.on)],
        _ => [None; 2],
    }
}

/// A chessman's worth is given in chess and appraised beside other pieces, so the two differ a little.
fn is_alike(ours: &Placing, theirs: &Placing) -> bool {
    *ours == Placing { worth: ours.worth, ..*theirs } && 12 * (ours.worth - theirs.worth).abs() <= theirs.worth
}

/// What holds for the borrower of a lender's weights: those of the pieces that are alike in both games, and any network
/// and ordering if all are. None if its king or most of its pieces are different, or the board is.
pub fn loan(borrower: &Entry, lender: &Entry, model: &Model) -> Option<Model> {
    let [ours, theirs] = [borrower, lender].map(|game| profile(game).placings);
    let kinds: Kinds = ours.iter().map(|placing| placing.piece.kind).collect();
    let moves_alike = |&kind: &Kind| {
        let [ours, theirs] =
            [&ours, &theirs].map(|survey| Vec::from_iter(survey.iter().filter(|placing| placing.piece.kind == kind)));
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(ours, theirs)| is_alike(ours, theirs))
    };
    let alike: Kinds = kinds.iter().filter(moves_alike).collect();
    let has_other_king = ours.iter().any(|placing| placing.role == Role::King && !alike.contains(placing.piece.kind));
    if has_other_king || 2 * alike.iter().count() <= kinds.iter().count() {
        return None;
    }
    let holds = |&(feature, _): &(Feature, _)| kinds_in(feature).into_iter().flatten().all(|kind| alike.contains(kind));
    let weights = model.weights.iter().copied().filter(holds).collect();
    let network = model.network.clone().filter(|_| alike == kinds && ours.len() == theirs.len());
    let ordering = model.ordering.clone().filter(|_| network.is_some());
    Some(Model { game: model.game.clone(), weights, network, policy: None, ordering })
}

/// The same for play. Where captures work differently, a network is only good to start training from.
pub fn loan_for_play(borrower: &Entry, lender: &Entry, model: &Model) -> Option<Model> {
    let mut loan = loan(borrower, lender, model)?;
    loan.network.take_if(|_| profile(borrower).has_exchanges != profile(lender).has_exchanges);
    Some(loan)
}

/// A policy holds where all pieces move alike, whatever they are worth. It foresees moves worse than a guess does where
/// captures work differently, or the game has other goals.
pub fn policy(borrower: &Entry, lender: &Entry, model: &Model) -> Option<Policy> {
    let [ours, theirs] = [borrower, lender].map(profile).map(|mut game| {
        game.placings.iter_mut().for_each(|placing| placing.worth = 0);
        game
    });
    model.policy.as_ref().filter(|_| ours == theirs).cloned()
}
