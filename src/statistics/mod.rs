//! Estimates with their 95% intervals.

mod logistic;
mod samples;

use serde::Serialize;

pub use logistic::{Fit, Observation};
pub use samples::{mean, proportion, score};

/// So many standard errors either way hold 95%.
pub const Z: f64 = 1.96;
/// Elo points for one unit of log-odds.
pub const ELO: f64 = 400.0 / std::f64::consts::LN_10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn normal(value: f64, variance: f64) -> Estimate {
        let error = Z * variance.max(0.0).sqrt();
        Estimate { value, low: value - error, high: value + error }
    }

    /// The difference of two independent estimates, by Newcombe's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        let below = (self.value - self.low).hypot(other.high - other.value);
        let above = (self.high - self.value).hypot(other.value - other.low);
        Estimate { value, low: value - below, high: value + above }
    }

    /// `map` must rise.
    pub fn map(self, map: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: map(self.value), low: map(self.low), high: map(self.high) }
    }
}
