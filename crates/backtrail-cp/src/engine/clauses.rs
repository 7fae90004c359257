//! Clauses: one arena, two watched literals with a blocker, and short clauses apart.

use std::cmp::Reverse;

use super::domains::{Conflict, Domains, Reason};
use super::short::ShortClauses;
use crate::Lit;

/// Learnt clauses whose literals come from so few levels are kept for ever, or while they are used.
const GLUE_FOR_EVER: u16 = 2;
const GLUE_WHILE_USED: u16 = 6;

/// The word before a clause's literals.
#[derive(Clone, Copy)]
struct Header {
    len: u32,
    /// The number of levels in a learnt clause, and 0 for a clause of the model.
    glue: u16,
    /// The reductions that it survives unless it is used again.
    lives: u16,
}

impl Header {
    #[inline]
    fn read(Lit(word): Lit) -> Self {
        Self { len: word as u32, glue: (word >> 32) as u16, lives: (word >> 48) as u16 }
    }

    fn word(self) -> Lit {
        Lit(u64::from(self.len) | u64::from(self.glue) << 32 | u64::from(self.lives) << 48)
    }
}

#[derive(Clone, Copy)]
struct Watcher {
    /// The negation of the watched literal.
    trigger: Lit,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
    clause: u32,
}

#[derive(Clone, Default)]
pub(super) struct Clauses {
    arena: Vec<Lit>,
    /// For each variable, what to look at when its lower bound rises.
    watchers: Vec<Vec<Watcher>>,
    short: ShortClauses,
    /// The learnt clauses in the arena.
    pub learnt: usize,
}

impl Clauses {
    pub fn add_variable(&mut self) {
        self.watchers.extend([Vec::new(), Vec::new()]);
        self.short.add_variable();
    }

    /// Adds a clause of two or more literals, on different variables, and watches its first two.
    /// Returns the reason for its first, should the others be false.
    pub fn add(&mut self, clause: &[Lit], glue: u16) -> Reason {
        self.add_with(clause, Header { len: clause.len() as u32, glue, lives: 1 })
    }

    /// Adds a clause for ever, at the root. Its literals are in order.
    pub fn add_for_ever(&mut self, clause: &[Lit]) {
        match *clause {
            [a, b, c] if a.var() == -b.var() || b.var() == -c.var() => {
                self.short.add_ternary([a, b, c])
            }
            _ => _ = self.add(clause, 0),
        }
    }

    fn add_with(&mut self, clause: &[Lit], header: Header) -> Reason {
        let (first, second) = (clause[0], clause[1]);
        if clause.len() == 2 {
            self.short.add_binary(first, second);
            return Reason::Binary(!second);
        }
        let place = self.arena.len() as u32;
        self.arena.push(header.word());
        self.arena.extend_from_slice(clause);
        self.learnt += usize::from(header.glue > 0);
        for (trigger, blocker) in [(!first, second), (!second, first)] {
            self.watchers[trigger.var().index()].push(Watcher { trigger, blocker, clause: place });
        }
        Reason::Clause(place)
    }

    #[inline]
    pub fn literals(&self, clause: u32) -> &[Lit] {
        let len = Header::read(self.arena[clause as usize]).len;
        &self.arena[clause as usize + 1..][..len as usize]
    }

    /// Notes that a clause took part in a conflict.
    #[inline]
    pub fn mark_used(&mut self, clause: u32) {
        let header = Header::read(self.arena[clause as usize]);
        let lives = if header.glue <= GLUE_WHILE_USED { 3 } else { 1 };
        self.arena[clause as usize] = Header { lives, ..header }.word();
    }

    /// Visits the clauses with a watched literal that a bound has made false, in rising from `old` to `new`.
    #[inline]
    pub fn propagate(&mut self, old: Lit, new: Lit, domains: &mut Domains) -> Result<(), Conflict> {
        self.short.propagate(old, new, domains)?;
        let index = new.var().index();
        domains.work += 3 + self.watchers[index].len() as u64;
        if self.watchers[index].is_empty() {
            return Ok(());
        }
        let mut watchers = std::mem::take(&mut self.watchers[index]);
        let result = self.visit(&mut watchers, old, new, domains);
        self.watchers[index] = watchers;
        result
    }

    #[inline]
    fn visit(
        &mut self,
        watchers: &mut Vec<Watcher>,
        old: Lit,
        new: Lit,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let mut at = 0;
        while let Some(watcher) = watchers.get_mut(at) {
            let Watcher { trigger, blocker, clause } = *watcher;
            at += 1;
            if trigger <= old || trigger > new || domains.is_true(blocker) {
                continue;
            }
            let len = Header::read(self.arena[clause as usize]).len as usize;
            let literals = &mut self.arena[clause as usize + 1..][..len];
            let other = Lit(literals[0].0 ^ literals[1].0 ^ (!trigger).0);
            watcher.blocker = other;
            if domains.is_true(other) {
                continue;
            }
            (literals[0], literals[1]) = (other, !trigger);
            let free = literals[2..].iter().position(|&literal| !domains.is_false(literal));
            domains.work += 4 + free.unwrap_or(len) as u64 / 2;
            let Some(free) = free else {
                domains.assign(other, Reason::Clause(clause))?;
                continue;
            };
            literals.swap(1, free + 2);
            let trigger = !literals[1];
            self.watchers[trigger.var().index()].push(Watcher { trigger, blocker: other, clause });
            at -= 1;
            watchers.swap_remove(at);
        }
        Ok(())
    }

    /// Forgets the less useful learnt clauses, and what the root has settled. It must be at the root,
    /// with everything propagated, so that no clause is a reason.
    pub fn reduce(&mut self, domains: &mut Domains) {
        let mut clauses = self.headers();
        let mut unused: Vec<_> =
            clauses.iter_mut().filter(|(_, it)| it.glue > GLUE_FOR_EVER && it.lives == 0).collect();
        unused.sort_by_key(|(place, header)| (Reverse(header.glue), Reverse(header.len), *place));
        let forgotten = unused.len() * 3 / 4;
        unused[..forgotten].iter_mut().for_each(|(_, header)| header.len = 0);

        self.watchers.iter_mut().for_each(Vec::clear);
        self.short.simplify(domains);
        domains.work += (self.arena.len() + self.watchers.len()) as u64;
        let (arena, mut kept) = (std::mem::take(&mut self.arena), Vec::new());
        self.learnt = 0;
        for (place, header) in clauses {
            let literals = &arena[place + 1..][..header.len as usize];
            if header.len > 0 && !literals.iter().any(|&literal| domains.is_true(literal)) {
                kept.clear();
                kept.extend(literals.iter().filter(|&&literal| !domains.is_false(literal)));
                let (len, lives) = (kept.len() as u32, header.lives.saturating_sub(1));
                self.add_with(&kept, Header { len, lives, ..header });
            }
        }
    }

    fn headers(&self) -> Vec<(usize, Header)> {
        let (mut headers, mut place) = (Vec::new(), 0);
        while let Some(header) = self.arena.get(place).copied().map(Header::read) {
            headers.push((place, header));
            place += 1 + header.len as usize;
        }
        headers
    }
}
