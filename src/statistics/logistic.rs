//! Logistic regression, with errors that hold where observations come in dependent clusters.

use super::{Estimate, Z};

/// A weak pull of each coefficient towards 0, which settles those that the data leave open.
const RIDGE: f64 = 0.01;
const MOST_STEPS: usize = 60;

type Matrix = Vec<Vec<f64>>;

#[derive(Clone)]
pub struct Observation {
    pub features: Vec<f64>,
    /// From 0 to 1.
    pub result: f64,
    pub weight: f64,
}

pub struct Fit {
    pub coefficients: Vec<f64>,
    covariance: Matrix,
}

impl Fit {
    /// Each cluster is independent of the others. Every observation has `size` features.
    pub fn of(size: usize, clusters: &[Vec<Observation>]) -> Fit {
        let mut coefficients = vec![0.0; size];
        let mut inverse = Matrix::new();
        for _ in 0..MOST_STEPS {
            inverse = inverted(information(clusters.iter().flatten(), &coefficients));
            let mut slope = gradient(clusters.iter().flatten(), &coefficients);
            slope.iter_mut().zip(&coefficients).for_each(|(slope, coefficient)| *slope -= RIDGE * coefficient);
            let step = product(&inverse, &slope);
            let length = step.iter().fold(0.0, |most: f64, step| most.max(step.abs()));
            // Newton's method overshoots where the results are one-sided.
            coefficients.iter_mut().zip(step).for_each(|(coefficient, step)| *coefficient += step / length.max(1.0));
            if length < 1e-9 {
                break;
            }
        }
        // The sandwich estimator: the spread of what each cluster does to the fit.
        let mut covariance = vec![vec![0.0; size]; size];
        let correction = clusters.len() as f64 / clusters.len().saturating_sub(size).max(1) as f64;
        for cluster in clusters {
            add_square(&mut covariance, &product(&inverse, &gradient(cluster.iter(), &coefficients)), correction);
        }
        Fit { coefficients, covariance }
    }

    pub fn estimate(&self, index: usize) -> Estimate {
        Estimate::normal(self.coefficients[index], self.covariance[index][index])
    }

    /// One coefficient over another whose interval does not hold 0, by Fieller's theorem.
    pub fn ratio(&self, index: usize, unit: usize) -> Estimate {
        let term = |a: usize, b: usize| self.coefficients[a] * self.coefficients[b] - Z * Z * self.covariance[a][b];
        let (square, linear, constant) = (term(unit, unit), term(index, unit), term(index, index));
        let root = (linear * linear - square * constant).max(0.0).sqrt();
        let value = self.coefficients[index] / self.coefficients[unit];
        Estimate { value, low: (linear - root) / square, high: (linear + root) / square }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn product(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}

fn add_multiple(sum: &mut [f64], vector: &[f64], factor: f64) {
    sum.iter_mut().zip(vector).for_each(|(sum, term)| *sum += factor * term);
}

fn add_square(matrix: &mut Matrix, vector: &[f64], factor: f64) {
    for (row, term) in matrix.iter_mut().zip(vector).filter(|(_, term)| **term != 0.0) {
        add_multiple(row, vector, factor * term);
    }
}

fn diagonal(size: usize, value: f64) -> Matrix {
    (0..size).map(|row| (0..size).map(|column| if row == column { value } else { 0.0 }).collect()).collect()
}

fn expected(observation: &Observation, coefficients: &[f64]) -> f64 {
    1.0 / (1.0 + (-dot(&observation.features, coefficients)).exp())
}

fn gradient<'a>(observations: impl Iterator<Item = &'a Observation>, coefficients: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; coefficients.len()];
    for seen in observations {
        add_multiple(&mut sum, &seen.features, seen.weight * (seen.result - expected(seen, coefficients)));
    }
    sum
}

fn information<'a>(observations: impl Iterator<Item = &'a Observation>, coefficients: &[f64]) -> Matrix {
    let mut sum = diagonal(coefficients.len(), RIDGE);
    for seen in observations {
        let share = expected(seen, coefficients);
        add_square(&mut sum, &seen.features, seen.weight * share * (1.0 - share));
    }
    sum
}

/// By Gauss and Jordan. The matrix is positive definite, so no pivot needs choosing.
fn inverted(mut matrix: Matrix) -> Matrix {
    let mut inverse = diagonal(matrix.len(), 1.0);
    for column in 0..matrix.len() {
        let pivot = matrix[column][column];
        matrix[column].iter_mut().chain(&mut inverse[column]).for_each(|entry| *entry /= pivot);
        let (left, right) = (matrix[column].clone(), inverse[column].clone());
        for row in (0..matrix.len()).filter(|&row| row != column) {
            let factor = -matrix[row][column];
            add_multiple(&mut matrix[row], &left, factor);
            add_multiple(&mut inverse[row], &right, factor);
        }
    }
    inverse
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    #[test]
    fn the_intervals_hold_the_truth_as_often_as_they_say_although_each_result_is_seen_thrice() {
        let (truth, mut rng) = ([0.4, 1.2], StdRng::seed_from_u64(1));
        let mut hits = 0;
        for _ in 0..400 {
            let cluster = |_| {
                let features = vec![rng.random_range(-3.0..3.0), rng.random_range(-1.0..1.0)];
                let mut seen = Observation { features, result: 0.0, weight: 1.0 };
                seen.result = f64::from(rng.random_bool(expected(&seen, &truth)));
                vec![seen; 3]
            };
            let estimate = Fit::of(2, &(0..200).map(cluster).collect::<Vec<_>>()).estimate(1);
            hits += u32::from((estimate.low..estimate.high).contains(&truth[1]));
        }
        assert!((368..=392).contains(&hits), "{hits} of 400");
    }
}
