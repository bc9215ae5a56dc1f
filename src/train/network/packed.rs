//! The network's examples, in a byte for each piece and three for each cue.
//!
//! An example is two bytes of its length and six of its [`Label`]. Then come the gaps between its inputs as the mover
//! sees them, a zero, and its cues.

use crate::eval::nnue::cues::{CUES, Cue};
use crate::eval::nnue::{MOST_INPUTS, stage};
use crate::train::examples::Example;

/// This much of a gap, with more of it to follow.
const LONG_GAP: u8 = u8::MAX;

/// All of an example but its inputs and cues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// The share of the points that the mover should expect.
    pub target: f32,
    /// What the linear weights make of it, in centipawns.
    pub linear: f32,
    /// The share of a lead that is real.
    pub real: f32,
    pub stage: usize,
}

/// What has been seen in the examples that were packed.
pub struct Census {
    /// For each input of the mover's, the other side's for the same bit: if they mirror alike, and if they do not.
    counterparts: [Vec<Option<u16>>; 2],
    /// For each kind of cue: how often it was there, and the sum of its amounts' squares.
    cues: Vec<(u64, u64)>,
}

impl Default for Census {
    fn default() -> Census {
        Census { counterparts: [vec![None; MOST_INPUTS], vec![None; MOST_INPUTS]], cues: vec![(0, 0); CUES] }
    }
}

impl Census {
    /// Adds an example to `bytes`, and notes what is needed to unpack it.
    pub fn pack(&mut self, Example { sample, target }: &Example, linear: f32, bytes: &mut Vec<u8>) {
        let start = bytes.len();
        bytes.extend([0; 2]);
        bytes.extend(((target * f32::from(u16::MAX)).round() as u16).to_le_bytes());
        bytes.extend((linear.round() as i16).to_le_bytes());
        bytes.extend([
            (sample.real * 100.0).round() as u8,
            2 * stage(sample.middle) as u8 + u8::from(sample.is_crossed),
        ]);
        let mut inputs = sample.inputs.to_vec();
        inputs.sort_unstable();
        let mut passed = 0;
        for [ours, theirs] in inputs {
            self.counterparts[usize::from(sample.is_crossed)][usize::from(ours)] = Some(theirs);
            let skipped = ours - passed;
            let longest = u16::from(LONG_GAP - 1);
            bytes.extend(std::iter::repeat_n(LONG_GAP, usize::from(skipped / longest)));
            bytes.push(1 + (skipped % longest) as u8);
            passed = ours + 1;
        }
        bytes.push(0);
        for cue in &sample.cues {
            let ([low, high], amount) = (cue.code.to_le_bytes(), cue.amount.clamp(-127, 127));
            bytes.extend([low, high, amount as u8]);
            let (count, squares) = &mut self.cues[cue.kind()];
            *count += 1;
            *squares += amount.pow(2) as u64;
        }
        let length = (bytes.len() - start) as u16;
        bytes[start..][..2].copy_from_slice(&length.to_le_bytes());
    }

    /// Hands over each bit's input for the mover and for the other side, and each cue as the mover sees it.
    #[inline(always)]
    pub fn unpack(&self, example: &[u8], mut input: impl FnMut([usize; 2]), mut cue: impl FnMut(Cue)) -> Label {
        let (&[_, _, target @ .., linear_low, linear_high, real, flags], rest) =
            example.split_first_chunk::<8>().expect("examples are whole");
        let counterparts = &self.counterparts[usize::from(flags % 2)];
        let (mut passed, mut rest) = (0, rest.iter());
        for &gap in rest.by_ref().take_while(|&&gap| gap != 0) {
            if gap == LONG_GAP {
                passed += usize::from(LONG_GAP - 1);
            } else {
                passed += usize::from(gap);
                input([passed - 1, counterparts[passed - 1].expect("it was noted in packing").into()]);
            }
        }
        for &[code @ .., amount] in rest.as_slice().as_chunks::<3>().0 {
            cue(Cue { code: u16::from_le_bytes(code), amount: (amount as i8).into() });
        }
        Label {
            target: f32::from(u16::from_le_bytes(target)) / f32::from(u16::MAX),
            linear: i16::from_le_bytes([linear_low, linear_high]).into(),
            real: f32::from(real) / 100.0,
            stage: usize::from(flags / 2),
        }
    }

    /// The inputs of all examples, with repeats.
    pub fn inputs(&self) -> impl Iterator<Item = usize> {
        let pairs = self.counterparts.iter().flat_map(|counterparts| counterparts.iter().enumerate());
        pairs.filter_map(|(ours, theirs)| theirs.map(|theirs| [ours, theirs.into()])).flatten()
    }

    /// The root of the mean square, if any example has a cue of this kind.
    pub fn usual_amount(&self, kind: usize) -> Option<f32> {
        let (count, squares) = self.cues[kind];
        (count > 0).then(|| (squares as f32 / count as f32).sqrt())
    }
}

/// The examples that lie end to end in `bytes`.
pub fn split(mut bytes: &[u8]) -> Vec<&[u8]> {
    std::iter::from_fn(|| bytes.split_off(..usize::from(u16::from_le_bytes(*bytes.first_chunk()?)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Colour;
    use crate::eval::Sample;

    #[test]
    fn an_example_comes_back_whole_whatever_its_gaps() {
        let inputs = [[0, 1], [254, 9], [508, 8], [764, 7], [765, 6], [9000, 5]];
        let cues = [Cue { code: 0, amount: 1 }, Cue { code: 9001, amount: -127 }];
        let sample = Sample {
            side: Colour::White,
            amounts: Box::new([]),
            inputs: inputs.into_iter().rev().collect(),
            cues: cues.into(),
            is_crossed: true,
            middle: 256,
            real: 0.2,
        };
        let (mut census, mut bytes) = (Census::default(), Vec::new());
        census.pack(&Example { sample, target: 0.0 }, -256.0, &mut bytes);
        let (mut found, mut found_cues) = (Vec::new(), Vec::new());
        let label =
            census.unpack(&bytes, |pair| found.push(pair.map(|input| input as u16)), |cue| found_cues.push(cue));
        assert_eq!(label, Label { target: 0.0, linear: -256.0, real: 0.2, stage: 3 });
        assert_eq!((&found[..], &found_cues[..]), (&inputs[..], &cues[..]));
        assert_eq!(split(&bytes.repeat(2)), [&bytes, &bytes]);
    }
}
