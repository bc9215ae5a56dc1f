//! What a person is shown in XBoard: lit squares, redrawn boards, and notes.
//!
//! After a redraw XBoard always gives the person White. One who has Black then sees the game in a mirror, with the ranks
//! and the colours swapped, and all text goes through the same mirror.

use super::picture::{EMPTY, Picture, colour_of};
use super::setup;
use crate::engine::{Colour, Gesture, Layout, Scene, Spot};

#[derive(Clone, Copy, Debug, Default)]
pub struct Screen {
    /// The number of ranks, while the game is seen in the mirror.
    mirror: Option<usize>,
}

impl Screen {
    pub fn is_mirrored(self) -> bool {
        self.mirror.is_some()
    }

    /// Turns the game's squares and colours into the screen's, and back.
    pub fn text(self, text: &str) -> String {
        let Some(ranks) = self.mirror else { return text.into() };
        let mut rest = text;
        let mut mirrored = String::new();
        while let Some(sign) = rest.chars().next() {
            let colour = Colour::BOTH
                .into_iter()
                .find_map(|side| Some(((!side).to_string(), rest.strip_prefix(&side.to_string())?)));
            let square = Spot::split(rest)
                .filter(|(spot, _)| spot.rank < ranks)
                .map(|(spot, tail)| (self.spot(spot).to_string(), tail));
            let (word, tail) = colour.or(square).unwrap_or((sign.into(), &rest[sign.len_utf8()..]));
            mirrored += &word;
            rest = tail;
        }
        mirrored
    }

    fn spot(self, spot: Spot) -> Spot {
        self.mirror.map_or(spot, |ranks| Spot { rank: ranks - 1 - spot.rank, ..spot })
    }

    fn sign(self, sign: char) -> char {
        colour_of(sign).filter(|_| self.mirror.is_some()).map_or(sign, |side| (!side).case(sign))
    }

    /// The lines that replace XBoard's board, with the person to move.
    pub fn redraw(&mut self, scene: &Scene, layout: &Layout, person: Colour) -> Vec<String> {
        let picture = Picture::for_person(scene);
        self.mirror = (person == Colour::Black).then_some(picture.ranks());
        let held = |hands: &[String; 2]| {
            format!("[{}]", hands.concat().chars().map(|sign| self.sign(sign)).collect::<String>())
        };
        let board = picture.text(|spot| self.sign(picture[self.spot(spot)]));
        let fen = format!("{board}{} w - - 0 1", scene.hands.as_ref().map_or(String::new(), held));
        [format!("setboard {fen}")].into_iter().chain(setup::lines(layout, &fen)).collect()
    }

    /// Lights where a lifted piece may go: yellow to move, red to capture, green after another action first.
    pub fn highlight(self, picture: &Picture, from: Spot, legal: &[String], later: &[String]) -> String {
        let reaches =
            |actions: &[String], to| actions.iter().any(|action| Gesture::of(action).journey() == Some((from, to)));
        let colour = |to| match reaches(legal, to) {
            true if colour_of(picture[to]).is_some() => 'R',
            true => 'Y',
            false if reaches(later, to) => 'G',
            false => EMPTY,
        };
        format!("highlight {}", picture.text(|spot| colour(self.spot(spot))))
    }
}
