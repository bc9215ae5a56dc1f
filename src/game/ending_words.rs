//! Who won and how, in a player's words.

use super::{Outcome, Seat};

/// Each completes "White won" or "Drawn".
const PHRASES: &[(&str, &str)] = &[
    ("agreement", "by agreement"),
    ("all-captured", "since one side has no piece left"),
    ("bikjang", "since the generals were left facing each other"),
    ("bishop", "by bringing a bishop to the far rank"),
    ("both-kings", "since both kings fell at once"),
    ("both-mated", "since a player of each team is checkmated"),
    ("cannot-castle", "since the other side can no longer castle"),
    ("castled", "by castling"),
    ("chase", "since the other side chased a piece without end"),
    ("checks", "by giving the last check needed"),
    ("connected", "by completing a row"),
    ("count", "by the counting rule"),
    ("dead-heat", "since both sides reached the goal"),
    ("explosion", "by blowing up the king"),
    ("extinction", "since one side has lost all the pieces that count"),
    ("fifty-moves", "since too many moves passed without a capture or other progress"),
    ("flag", "by reaching the goal"),
    ("full-board", "on a full board"),
    ("hill", "by bringing the king to the centre"),
    ("king-capture", "since a king was captured"),
    ("knight-mate", "since a knight may not give mate"),
    ("last-rank", "by reaching the far rank"),
    ("length", "since the game reached the greatest length allowed"),
    ("material", "since neither side has enough left to win"),
    ("nine", "by reaching nine points"),
    ("no-move", "since the other side has no move left"),
    ("niol", "since the mate followed no check by a strong piece"),
    ("passes", "after both sides passed"),
    ("pawn-drop-mate", "since a dropped pawn may not give mate"),
    ("race", "by winning the race to the goal"),
    ("recorded", "as its PGN says"),
    ("selfmate", "by being checkmated"),
    ("time", "on time"),
];

impl Outcome {
    /// As in "White won by checkmate".
    pub fn sentence(self) -> String {
        format!("{} {}", self.winner.map_or("Drawn".into(), |winner| winner.title() + " won"), self.phrase())
    }

    /// As in "by checkmate".
    pub fn phrase(self) -> String {
        let known = PHRASES.iter().find(|(reason, _)| *reason == self.reason);
        known.map_or_else(|| format!("by {}", self.reason.replace('-', " ")), |&(_, phrase)| phrase.into())
    }
}

impl Seat {
    /// As in "White" or "Player 3".
    pub fn title(self) -> String {
        if let Seat::Side(colour) = self { colour.to_string() } else { format!("Player {}", self.number() + 1) }
    }
}
