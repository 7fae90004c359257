//! Products by bounds. A product too large for 64 bits saturates, and is then past every domain.

use crate::Var;
use crate::engine::{Conflict, Domains, Propagator};

#[derive(Clone)]
pub(super) struct Product {
    pub x: Var,
    pub y: Var,
    pub result: Var,
}

impl Propagator for Product {
    fn watched(&self) -> Vec<Var> {
        [self.x, self.y, self.result].into_iter().flat_map(|var| [var, -var]).collect()
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let &mut Self { x, y, result } = self;
        let mut has_sign = false;
        for (x, y, z) in [(x, y, result), (x, -y, -result), (y, x, result), (y, -x, -result)] {
            if domains.lower(y) >= 0 {
                has_sign = true;
                scale(x, y, z, domains)?;
                scale(-x, y, -z, domains)?;
            }
        }
        if has_sign {
            return Ok(());
        }
        let reason = [x, -x, y, -y].map(|var| domains.bound_literal(var));
        for (y, z) in [(y, result), (-y, -result)] {
            let corner = |x, y| domains.upper(x).saturating_mul(domains.upper(y));
            domains.set(z.at_most(corner(x, y).max(corner(-x, -y))), &reason)?;
        }
        Ok(())
    }
}

/// What `z = x * y` says of the positive values of `x` and `z`, where `y` is not negative.
fn scale(x: Var, y: Var, z: Var, domains: &mut Domains) -> Result<(), Conflict> {
    domains.work += 8;
    let (low, high) = (domains.lower(y), domains.upper(y));
    let (has_sign, from, to) = (y.at_least(0), y.at_least(low), y.at_most(high));
    match domains.upper(x) {
        _ if high == 0 => domains.set(z.at_most(0), &[has_sign, to])?,
        ..=0 => domains.set(z.at_most(0), &[has_sign, x.at_most(0)])?,
        most => {
            domains.set(z.at_most(most.saturating_mul(high)), &[has_sign, to, x.at_most(most)])?
        }
    }
    if low > 0 && domains.lower(x) > 0 {
        let least = domains.lower(x);
        domains.set(z.at_least(least.saturating_mul(low)), &[from, x.at_least(least)])?;
    }
    if low > 0 && domains.upper(z) >= 0 {
        let most = domains.upper(z) / low;
        domains.set(x.at_most(most), &[from, z.at_most((most + 1) * low - 1)])?;
    }
    if domains.lower(z) > 0 {
        domains.set(x.at_least(1), &[has_sign, z.at_least(1)])?;
        let too_few = (domains.lower(z) - 1) / high;
        domains.set(x.at_least(too_few + 1), &[has_sign, to, z.at_least(too_few * high + 1)])?;
    }
    Ok(())
}

/// The square of a variable that is not negative.
#[derive(Clone)]
pub(super) struct Square {
    pub var: Var,
    pub result: Var,
}

impl Propagator for Square {
    fn watched(&self) -> Vec<Var> {
        vec![self.var, -self.var, self.result, -self.result]
    }

    fn propagate(&mut self, domains: &mut Domains, _: &[u32]) -> Result<(), Conflict> {
        let &mut Self { var, result } = self;
        domains.work += 16;
        if domains.lower(result) > 0 {
            let below = (domains.lower(result) - 1).isqrt();
            domains.set(var.at_least(below + 1), &[result.at_least(below * below + 1)])?;
        }
        domains.set(result.at_least(0), &[])?;
        let above = domains.upper(result).isqrt() + 1;
        domains.set(var.at_most(above - 1), &[result.at_most(above * above - 1)])?;
        let (low, high) = (domains.lower(var), domains.upper(var));
        domains.set(result.at_least(low * low), &[var.at_least(low)])?;
        domains.set(result.at_most(high * high), &[var.at_most(high)])
    }
}
