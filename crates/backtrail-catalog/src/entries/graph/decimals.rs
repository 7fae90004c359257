//! Sums of weights as users see them, without the errors of adding decimals in binary.

use backtrail_problems::graph::Graph;
use backtrail_problems::model::Value;

/// Every whole number below this is a float.
const EXACT_INTEGERS: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// The greatest power of ten that is a float.
const FINEST: f64 = 1e22;

/// The decimal places that some weights have, and that a sum of them therefore needs.
#[derive(Clone, Copy)]
pub struct Decimals {
    /// A power of ten that makes every weight whole, if there is one.
    scale: Option<f64>,
}

impl Decimals {
    pub fn of(weights: impl Iterator<Item = f64>) -> Self {
        let mut scale = 1.0;
        for weight in weights {
            while (weight * scale).round() / scale != weight {
                if scale == FINEST {
                    return Self { scale: None };
                }
                scale *= 10.0;
            }
        }
        Self { scale: Some(scale) }
    }

    pub fn of_graph(graph: &Graph) -> Self {
        let edges = graph.edges().chain(graph.loops().map(|vertex| (vertex, vertex)));
        Self::of(edges.filter_map(|(from, to)| graph.weight(from, to)))
    }

    /// A sum of the weights, or a bound on one, to those places. A whole number has no fraction.
    pub fn round(self, sum: f64) -> Value {
        let scale = self.scale.filter(|scale| (sum * scale).abs() < EXACT_INTEGERS);
        let sum = scale.map_or(sum, |scale| (sum * scale).round() / scale);
        match sum.fract() == 0.0 && sum.abs() < EXACT_INTEGERS {
            true => Value::Int(sum as i128),
            false => Value::Float(sum),
        }
    }
}
