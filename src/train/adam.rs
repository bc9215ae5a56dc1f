//! Adam: gradient descent in which each parameter's step is scaled by the running size of its gradient.

pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(parameters: usize) -> Adam {
        Adam { means: vec![0.0; parameters], squares: vec![0.0; parameters], steps: 0 }
    }

    #[inline(always)]
    pub fn step(&mut self, parameters: &mut [f32], gradient: &[f32], rate: f32) {
        // Moments that fade into denormal numbers would slow every step a hundredfold.
        const FLOOR: f32 = 1e-15;
        self.steps += 1;
        let unbiased = rate * (1.0 - 0.999_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((parameter, derivative), (mean, square)) in parameters.iter_mut().zip(gradient).zip(moments) {
            let average = 0.9 * *mean + 0.1 * derivative;
            *mean = if average.abs() < FLOOR { 0.0 } else { average };
            *square = (0.999 * *square + 0.001 * derivative * derivative).max(FLOOR * FLOOR);
            *parameter -= unbiased * *mean / (square.sqrt() + 1e-12);
        }
    }
}
