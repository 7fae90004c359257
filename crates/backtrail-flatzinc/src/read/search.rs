//! Search annotations. They are advice, so one that is not known here is passed over.

use backtrail_cp::{ValueOrder, VarOrder};

use super::syntax::Expr;
use super::{Reader, Result};

impl Reader<'_> {
    pub fn annotate_search(&mut self, annotation: &Expr<'_>) -> Result<()> {
        let Expr::Call(name, arguments) = annotation else { return Ok(()) };
        match (*name, &arguments[..]) {
            ("seq_search" | "warm_start_array", [Expr::Array(parts)]) => {
                parts.iter().try_for_each(|part| self.annotate_search(part))?;
            }
            ("int_search" | "bool_search", [terms, Expr::Name(var), Expr::Name(value), ..]) => {
                let branching = (self.terms(terms)?, var_order(var), value_order(value));
                self.instance.branchings.push(branching);
            }
            ("warm_start", [terms, values]) => {
                if let (Ok(terms), Ok(values)) = (self.terms(terms), self.ints(values)) {
                    self.instance.hints.extend(terms.iter().copied().zip(values));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The nearest that the solver has.
fn var_order(name: &str) -> VarOrder {
    match name {
        "first_fail" | "most_constrained" | "dom_w_deg" => VarOrder::Narrowest,
        "anti_first_fail" => VarOrder::Widest,
        "smallest" => VarOrder::Smallest,
        "largest" => VarOrder::Largest,
        _ => VarOrder::Given,
    }
}

fn value_order(name: &str) -> ValueOrder {
    match name {
        "indomain_max" | "outdomain_min" => ValueOrder::Greatest,
        "indomain_split" | "indomain_interval" => ValueOrder::LowerHalf,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        _ => ValueOrder::Least,
    }
}
