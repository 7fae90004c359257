//! Exact cover in traces.

use backtrail::{Label, Picture, Problem, Tone};

use super::path::Move;
use super::{Covering, Instance};
use crate::view::{Illustrated, tiles};

/// More items than this get no picture.
const MOST_ITEMS: usize = 1024;

/// The search of `instance` for a trace. Its picture has the items, with those in use shaded.
pub fn illustrated(instance: &Instance) -> impl Problem<Choice = u32> {
    Illustrated {
        problem: Covering::new(instance).into(),
        label: |covering: &mut _, choice| Some(label(instance, covering, choice)),
        draw: |covering: &_| draw(instance, covering),
    }
}

fn label(instance: &Instance, covering: &mut Covering, choice: u32) -> Label {
    let (step, before) = (covering.move_of(choice), covering.options().len());
    covering.make(choice);
    let (taken, forced) = (covering.options().nth(before), covering.options().len() - before);
    covering.undo(choice);
    let (text, forced) = match (step, taken) {
        (Move::Take(_), Some(option)) => {
            (String::from_utf8_lossy(instance.text(option)), forced - 1)
        }
        (Move::Leave(_), _) => ("none of these".into(), forced),
        _ => ("skip it".into(), forced),
    };
    if forced == 0 { text.into() } else { format!("{text} (+{forced} forced)").into() }
}

fn draw(instance: &Instance, covering: &Covering) -> Option<Picture> {
    let names = Some(&instance.names[1..]).filter(|names| names.len() <= MOST_ITEMS)?;
    let mut uses = vec![0; names.len() + 1];
    for entry in covering.options().flat_map(|option| instance.matrix.options.get(option as u32)) {
        uses[entry.item as usize] += 1;
    }
    let mut picture = tiles(names.iter().map(String::as_str), 0)?;
    let columns = picture.size().1;
    for (cell, (name, &uses)) in names.iter().zip(&uses[1..]).enumerate() {
        let text = if uses > 1 { format!("{name} ×{uses}") } else { name.clone() };
        let tone = if uses > 0 { Tone::Given } else { Tone::Faint };
        picture.write((cell / columns, cell % columns), text, tone);
    }
    Some(picture)
}
