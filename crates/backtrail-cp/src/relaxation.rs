//! The linear relaxation of a model.

use crate::Model;
use crate::engine::Propagator;

/// A propagator that prunes by the relaxation, if the model has one that is worth solving.
pub(crate) fn of(_: &Model) -> Option<Box<dyn Propagator>> {
    None
}
