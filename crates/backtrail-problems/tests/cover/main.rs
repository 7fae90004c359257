//! Exact cover and packing, through their public interfaces. The two forms of a cover are compared
//! in the module's own tests.

mod pack_oracle;
mod pack_reading;
mod packing;
mod reading;
mod solving;
mod sweeping;

use backtrail::Search;
use backtrail_problems::cover::{Covering, Instance};

fn dlx(text: &str) -> Instance {
    Instance::from_dlx(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn all(instance: &Instance) -> Vec<Vec<usize>> {
    Search::new(Covering::new(instance)).solutions().collect()
}
