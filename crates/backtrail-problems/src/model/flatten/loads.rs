//! Limits such as `3 * (a == 1) + 5 * (b == 1) <= 6`, one for each bin that items can go in.
//!
//! Every item is in some bin, so the loads add up to the total weight. That follows from the limits,
//! but clause learning would take exponentially long to find it.

use std::collections::BTreeMap;

use backtrail_cp::{Relation, Sum, Var};

use super::fewest_bins::fewest_in_order;
use super::flattener::Flattener;

/// The limit on the items that take one value.
struct Bin {
    weights: BTreeMap<Var, i64>,
    capacity: i64,
}

impl Flattener<'_> {
    pub fn add_total_loads(&mut self) {
        // Bins belong together if their last items are the same, with the same weight.
        let mut families: Vec<BTreeMap<i64, Bin>> = Vec::new();
        let mut families_of = BTreeMap::<Var, Vec<usize>>::new();
        for limit in std::mem::take(&mut self.patterns.limits) {
            let Some((value, bin)) = self.bin(&limit) else { continue };
            let Some((&last, &weight)) = bin.weights.last_key_value() else { continue };
            let known = families_of.entry(last).or_default();
            let has_room = |&&family: &&usize| {
                let bins = &families[family];
                !bins.contains_key(&value)
                    && bins.values().next().is_some_and(|it| it.weights[&last] == weight)
            };
            let family =
                known.iter().rev().take(8).find(has_room).copied().unwrap_or(families.len());
            if family == families.len() {
                families.push(BTreeMap::new());
                known.push(family);
            }
            families[family].insert(value, bin);
        }
        for bins in families.iter().filter(|bins| bins.len() > 1) {
            self.add_total_load(bins);
        }
    }

    /// Reads `limit <= 0` as a bin and its value.
    fn bin(&self, limit: &Sum) -> Option<(i64, Bin)> {
        let (mut weights, mut capacity, mut common) = (BTreeMap::new(), -limit.constant(), None);
        for &(coefficient, var) in limit.terms() {
            let (weight, var) =
                if coefficient < 0 { (-coefficient, -var) } else { (coefficient, var) };
            let (low, high) = self.solver.bounds(var);
            capacity -= weight * i128::from(low);
            if low < high {
                let &(item, value) = self.equalities.get(&var.at_least(high))?;
                (high - low == 1 && *common.get_or_insert(value) == value).then_some(())?;
                *weights.entry(item).or_default() += i64::from(i32::try_from(weight).ok()?);
            }
        }
        Some((common?, Bin { weights, capacity: i32::try_from(capacity).ok()?.into() }))
    }

    fn add_total_load(&mut self, bins: &BTreeMap<i64, Bin>) {
        // An item counts with its least weight, if every value that it can take is a bin's.
        let mut items: Vec<_> = bins.values().flat_map(|bin| bin.weights.keys().copied()).collect();
        items.sort_unstable();
        items.dedup();
        items.retain(|&item| self.solver.size(item) <= bins.len() as u64);
        let least_weight = |item: Var| {
            let weight = |value| bins.get(value).and_then(|bin| bin.weights.get(&item)).copied();
            self.solver.values(item).iter().map(weight).min().flatten().map(|least| (item, least))
        };
        let items: BTreeMap<_, _> = items.into_iter().filter_map(least_weight).collect();
        let total: i64 = items.values().sum();
        if items.len() < 3 {
            return;
        }
        let mut loads = Sum::default();
        for (&value, bin) in bins {
            let mut contents = Sum::default();
            for (&item, &weight) in &bin.weights {
                let is_inside = self.solver.equals(item, value);
                contents += self.solver.indicator(is_inside) * weight;
            }
            let load = self.solver.int(0, bin.capacity);
            self.solver.linear(load, Relation::Equal, contents);
            loads += load;
        }
        self.solver.linear(loads, Relation::AtLeast, total);
        self.bound_last_bin(bins, &items);
        self.bound_used_bins(bins, &items);
    }

    /// Bounds the count of the bins that the `items` use, for which the largest bins are best.
    fn bound_used_bins(&mut self, bins: &BTreeMap<i64, Bin>, items: &BTreeMap<Var, i64>) {
        let is_counted = bins.keys().any(|value| self.patterns.used.contains_key(value));
        if !is_counted || self.should_stop(items.len().pow(2)) {
            return;
        }
        let (vars, weights): (Vec<Var>, Vec<i64>) = items.iter().unzip();
        let mut capacities: Vec<_> = bins.values().map(|bin| bin.capacity.max(0)).collect();
        capacities.sort_unstable_by(|a, b| b.cmp(a));
        self.require_used(&vars, fewest_in_order(&weights, &capacities));
    }

    /// Bounds each maximum of all the `items`, which come with their least weights.
    fn bound_last_bin(&mut self, bins: &BTreeMap<i64, Bin>, items: &BTreeMap<Var, i64>) {
        let has_all = |vars: &[Var]| {
            vars.len() >= items.len() && items.keys().all(|item| vars.contains(item))
        };
        let maxima = self.patterns.maxima.iter().filter(|maximum| has_all(&maximum.1));
        let maxima: Vec<_> = maxima.map(|maximum| maximum.0).collect();
        if maxima.is_empty() || self.should_stop(items.len().pow(2)) {
            return;
        }
        let weights: Vec<_> = items.values().copied().collect();
        let capacities: Vec<_> = bins.values().map(|bin| bin.capacity.max(0)).collect();
        let needed = fewest_in_order(&weights, &capacities).clamp(1, bins.len());
        if let Some(&value) = bins.keys().nth(needed - 1) {
            maxima.iter().for_each(|greatest| self.solver.require(greatest.at_least(value)));
        }
    }
}
