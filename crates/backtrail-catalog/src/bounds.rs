//! What is known of the best objective.

use backtrail_problems::model::Value;

/// The two values between which the best objective lies, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The objective of the best solution so far.
    pub best: Option<Value>,
    /// A value that no solution beats.
    pub bound: Option<Value>,
}
