//! Exact cover in traces.

use backtrail::{Label, Pattern, Picture, Problem, Tone};

use super::path::Move;
use super::{Covering, Instance};
use crate::view::{Illustrated, tiles};

/// More items than this get no picture.
const MOST_ITEMS: usize = 1024;

/// A picture has so many items in a row, at most.
const LONGEST_ROW: usize = 16;

/// The search of `instance` for a trace, and the options that are forced before any choice. Its
/// picture has the items, and below them each option that is taken, in a colour of its own.
pub fn illustrated(instance: &Instance) -> (impl Problem<Choice = u32>, Vec<String>) {
    let root = Covering::new(instance);
    let forced = root.options().map(|option| name(instance, option)).collect();
    let illustrated = Illustrated {
        problem: root.into(),
        label: |covering: &mut _, choice| Some(label(instance, covering, choice)),
        draw: |covering: &_| draw(instance, covering),
    };
    (illustrated, forced)
}

fn name(instance: &Instance, option: usize) -> String {
    String::from_utf8_lossy(instance.text(option)).into()
}

/// The items of an option, from 0.
fn items_of(instance: &Instance, option: usize) -> impl Iterator<Item = usize> + Clone {
    let entries = instance.matrix.options.get(option as u32).iter();
    entries.filter_map(|entry| (entry.item as usize).checked_sub(1))
}

fn label(instance: &Instance, covering: &mut Covering, choice: u32) -> Label {
    let (step, before) = (covering.move_of(choice), covering.options().len());
    covering.make(choice);
    let added: Vec<_> = covering.options().skip(before).collect();
    covering.undo(choice);
    let mut added = added.into_iter().map(|option| name(instance, option));
    let text = match step {
        Move::Take(_) => added.next(),
        Move::Leave(_) => Some("none of these".into()),
        _ => None,
    };
    let label = Label::from(text.unwrap_or_else(|| "skip it".into()));
    label.forcing(added).because("some item has too few options left")
}

fn draw(instance: &Instance, covering: &Covering) -> Option<Picture> {
    let names = Some(&instance.names[1..]).filter(|names| names.len() <= MOST_ITEMS)?;
    let columns = tiles(names.iter().map(String::as_str), 0)?.size().1;
    // Options tend to be alike, so whole ones fill a row.
    let typical = if instance.matrix.options.len() > 0 { items_of(instance, 0).count() } else { 1 };
    let columns = (columns * 3 / 2).max(1).next_multiple_of(typical.max(1)).min(LONGEST_ROW);
    let mut cells: Vec<_> = names.iter().map(|name| (name.clone(), Tone::Faint)).collect();
    // An empty row parts the items from the options.
    cells.resize(names.len().next_multiple_of(columns) + columns, Default::default());
    let mut uses = vec![0; names.len()];
    for (number, option) in covering.options().enumerate() {
        let (items, tone) = (items_of(instance, option), Tone::Piece(number as u8));
        for item in items.clone() {
            uses[item] += 1;
            cells[item].1 = Tone::Given;
            if uses[item] > 1 {
                cells[item].0 = format!("{} ×{}", names[item], uses[item]);
            }
        }
        // As it was written, it has its colours too. But a name from a program may hold a space.
        let text = name(instance, option);
        let mut words: Vec<_> = text.split_whitespace().collect();
        if words.len() != items.clone().count() {
            words = items.map(|item| names[item].as_str()).collect();
        }
        // Short options share a row, and none is split unless it must be.
        if cells.len() % columns + words.len() > columns {
            cells.resize(cells.len().next_multiple_of(columns), Default::default());
        }
        cells.extend(words.into_iter().map(|word| (word.to_owned(), tone)));
    }
    let mut picture = Picture::new(cells.len().div_ceil(columns), columns)?;
    picture.set_pattern(Pattern::Blank);
    for (cell, (text, tone)) in cells.into_iter().enumerate() {
        picture.write((cell / columns, cell % columns), text, tone);
    }
    Some(picture)
}
