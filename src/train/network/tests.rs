use super::*;
use crate::engine::{Colour, Settings, Study};
use crate::eval::nnue::{Block, stage};
use crate::eval::{Detail, Evaluator, Model, Sample, Sampler};
use crate::game::{Searchable, Solved};
use crate::train::examples::Example;
use crate::variant::{Entry, Host};

const GAME: &str = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 d7d6 d2d3 c8e6 b1c3 d8d7 c1e3 e8c8 a2a3 g8f6 b2b4 c5b6";

/// The positions of one game, each packed with a linear score of 30.
fn examples() -> (Study, Census, Vec<(Sample, Vec<u8>)>) {
    let study = Study::of(&Settings::default(), Detail::All).unwrap();
    let mut census = Census::default();
    let samples =
        study.replay(None, &Vec::from_iter(GAME.split(' '))).unwrap().into_iter().flat_map(|(_, sample)| sample);
    let pack = |(sample, number): (Sample, u8)| {
        let (example, mut bytes) = (Example { sample, target: f32::from(number % 3) / 2.0 }, Vec::new());
        census.pack(&example, 30.0, &mut bytes);
        (example.sample, bytes)
    };
    let examples = samples.zip(0..).map(pack).collect();
    (study, census, examples)
}

fn trainer<'a>(study: &Study, census: &'a Census, old: Option<&Network>, blocks: usize) -> NetworkTrainer<'a> {
    let design = Design { blocks, stands_alone: false, passes: 1 };
    let mut rng = StdRng::seed_from_u64(1);
    let mut trainer = NetworkTrainer::new(design, old, census, &study.sampler.coordinates, 0.01, &mut rng);
    if old.is_none() {
        // The heads that scale would start at zero, and so hide a fault. These are whole in integers.
        let scales = Vector::flat_mut(&mut trainer.corrections[FIRST_SCALE * blocks..BIAS * blocks]);
        scales.fill_with(|| rng.random_range(-2..=1) as f32 / 64.0);
        trainer.compose();
    }
    trainer
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let (study, census, examples) = examples();
    let batch: Vec<&[u8]> = examples.iter().map(|(_, bytes)| &bytes[..]).collect();
    let mut trainer = trainer(&study, &census, None, 2);
    let mut portions = std::array::from_fn(|_| vec![Vector::ZERO; trainer.weights.len()]);
    let mut gradient = vec![Vector::ZERO; trainer.corrections.len()];
    trainer.gradient(&batch, &mut portions, &mut gradient);
    let gradient = Vector::flat_mut(&mut gradient);
    let (step, mut steep, mut wrong) = (0.001, 0, 0);
    for place in (0..gradient.len()).step_by(97) {
        let [below, above, _] = [-step, 2.0 * step, -step].map(|change| {
            Vector::flat_mut(&mut trainer.corrections)[place] += change;
            trainer.compose();
            trainer.loss(&batch) as f32 * batch.len() as f32
        });
        let slope = (above - below) / (2.0 * step);
        wrong += usize::from((slope - gradient[place]).abs() > 0.003 + 0.03 * slope.abs());
        let is_scale = (FIRST_SCALE..BIAS).contains(&(place / (2 * LANES)));
        steep += usize::from(slope.abs() > 0.02 && !is_scale);
    }
    // A few steps cross the corner at which a sum is clipped.
    assert!(steep > 20 && 10 * wrong < steep, "{wrong} of {steep}");
}

#[test]
fn the_network_in_integers_agrees_with_the_trainer_and_can_be_trained_on() {
    let (study, census, examples) = examples();
    let mut first = trainer(&study, &census, None, 2);
    Vector::flat_mut(&mut first.corrections[..FIRST_SCALE * 2]).iter_mut().for_each(|head| *head *= 20.0);
    let mut rng = StdRng::seed_from_u64(1);
    for (part, correction) in first.layout.parts.iter().zip(&mut first.corrections) {
        if let Address::Cue { .. } = part.address {
            correction.0.fill_with(|| rng.random_range(-0.03..0.03));
        }
    }
    first.compose();
    let network = first.network();
    let mut greatest = 0;
    for (sample, bytes) in &examples {
        let sums = [0, 1].map(|side| {
            let mut sums = network.row(BIAS).to_vec();
            for inputs in &sample.inputs {
                let row = network.row(FIRST_INPUT + usize::from(inputs[side]));
                sums.iter_mut().zip(row).for_each(|(sums, weights)| sums.add(weights, 1));
            }
            sums
        });
        let cued = network.cues.added_to([sums[0][0], sums[1][0]], &sample.cues);
        let rounded = network.output(&cued, [&sums[0], &sums[1]], Colour::White, stage(sample.middle), 30);
        let exact = first.pass().forward(bytes, &mut Trace::default()).0 / first.scale;
        // With heads so heavy, rounding has a standard deviation of about 10.
        assert!((rounded as f32 - exact).abs() < 40.0, "{rounded} is not {exact}");
        greatest = greatest.max((rounded - 30).abs());
    }
    assert!(greatest > 300, "{greatest}");
    assert_eq!(trainer(&study, &census, Some(&network), 2).network(), network);
    let wider = trainer(&study, &census, Some(&network), 3).network();
    assert_eq!(wider.row(BIAS)[..2], *network.row(BIAS));
}

/// The engine's evaluation of each position of the game, which it sees in turn.
struct Evaluations(&'static Model);

impl Host for Evaluations {
    type Output = Vec<(i32, Sample)>;

    fn open<G: Searchable>(self, mut game: G) -> Self::Output {
        let mut evaluator = Evaluator::new(&game, Some(self.0));
        let sampler = Sampler::new(&game, Some(self.0), Detail::Pieces);
        let step = |text| {
            game.play(game.read_action(text).unwrap());
            (evaluator.evaluate(&game), sampler.sample(&game).unwrap())
        };
        format!("{GAME} c4e6 d7e6 e3b6 a7b6 f3e5 e6b3 e5c6 b3c3 c6a7 c8b8 d1g4 c3a1 g4c8")
            .split(' ')
            .map(step)
            .collect()
    }

    fn solved<G: Solved>(self, _: G) -> Self::Output {
        unreachable!()
    }
}

#[test]
fn the_trainer_reads_counts_as_the_engine_keeps_them() {
    let settings = Settings { game: Entry::find("3check").unwrap(), ..Settings::default() };
    let model = settings.style_in_use().model.unwrap();
    let with_network = settings.game.open(&settings.setup, Evaluations(model));
    let bare = Network { stands_alone: true, ..Network::new(1, vec![Block::ZERO; FIRST_INPUT]) };
    let linear = Box::leak(Box::new(Model { weights: model.weights.clone(), network: Some(bare), ..Model::default() }));
    let leads = settings.game.open(&settings.setup, Evaluations(linear));

    let mut census = Census::default();
    let pack = |(lead, sample): (i32, Sample)| {
        let mut bytes = Vec::new();
        census.pack(&Example { sample, target: 0.5 }, lead as f32, &mut bytes);
        bytes
    };
    let examples = Vec::from_iter(leads.into_iter().map(pack));
    let (study, design) =
        (Study::of(&settings, Detail::Pieces).unwrap(), Design { blocks: 2, stands_alone: true, passes: 1 });
    let mut rng = StdRng::seed_from_u64(1);
    let trainer =
        NetworkTrainer::new(design, model.network.as_ref(), &census, &study.sampler.coordinates, 1.0, &mut rng);
    for (bytes, (rounded, _)) in examples.iter().zip(with_network) {
        let exact = trainer.pass().forward(bytes, &mut Trace::default()).0;
        assert!((rounded as f32 - exact).abs() < 8.0 + exact.abs() / 50.0, "{rounded} is not {exact}");
    }
}
