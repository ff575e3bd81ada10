//! The mean of some measurements, and how far it can be trusted.

use std::f64::consts::FRAC_PI_2;

/// As in JMH.
const CONFIDENCE: f64 = 0.999;

/// At least one measurement of the same thing.
#[derive(Clone, Debug)]
pub struct Sample(pub(crate) Vec<f64>);

impl Sample {
    /// Their average.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// Half the width of the mean's confidence interval, by Student's t. One value has none.
    pub fn error(&self) -> Option<f64> {
        let (degrees, mean) = (Some(self.0.len() - 1).filter(|&degrees| degrees > 0)?, self.mean());
        let variance = self.0.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / degrees as f64;
        Some(critical_t(degrees) * (variance / self.0.len() as f64).sqrt())
    }

    /// Interpolates at rank `percent` of `count + 1`.
    pub(crate) fn percentile(&self, percent: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let position =
            (percent / 100.0 * (sorted.len() + 1) as f64 - 1.0).clamp(0.0, (sorted.len() - 1) as f64);
        let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
        below + position.fract() * (above - below)
    }
}

/// The `t` that has [`CONFIDENCE`] of the distribution between `-t` and `t`.
fn critical_t(degrees: usize) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        *(if share_within(middle, degrees) < CONFIDENCE { &mut low } else { &mut high }) = middle;
    }
    (degrees as f64).sqrt() * low.tan()
}

/// The share of the distribution within `sqrt(degrees) * tan(angle)` of 0. For whole degrees of freedom it is
/// a finite series in the cosine.
fn share_within(angle: f64, degrees: usize) -> f64 {
    let ((sine, cosine), is_odd) = (angle.sin_cos(), degrees % 2 == 1);
    let (mut term, mut sum) = (if is_odd { cosine } else { 1.0 }, 0.0);
    for power in (degrees % 2..degrees - 1).step_by(2) {
        sum += term;
        term *= cosine * cosine * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sine * sum) / FRAC_PI_2 } else { sine * sum }
}

#[cfg(test)]
mod tests {
    use super::{Sample, critical_t};

    #[test]
    fn critical_values_are_those_of_the_tables() {
        for (degrees, expected) in
            [(1, 636.619), (2, 31.599), (3, 12.924), (4, 8.610), (14, 4.140), (120, 3.373)]
        {
            assert!((critical_t(degrees) - expected).abs() < 0.001, "{degrees}: {}", critical_t(degrees));
        }
    }

    #[test]
    fn a_sample_has_a_mean_an_error_and_percentiles() {
        let sample = Sample(vec![5.0, 1.0, 4.0, 2.0, 3.0]);
        assert_eq!(
            [sample.mean(), sample.percentile(0.0), sample.percentile(25.0), sample.percentile(100.0)],
            [3.0, 1.0, 1.5, 5.0]
        );
        assert!((sample.error().unwrap() - 6.088).abs() < 0.001);
        assert_eq!(Sample(vec![1.0]).error(), None);
    }
}
