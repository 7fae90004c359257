//! What each symbol of a maze stands for.

use crate::table;

/// The walls of text. The first of these that a maze has is its wall, in either letter case.
const WALLS: [char; 5] = ['#', 'X', 'x', '%', '█'];

pub(super) const ADVICE: &str = "say what it is with --wall, --open, --start-mark or --goal-mark";

/// How a maze is written, where that is not the usual way. A symbol is a character of text, or a
/// whole cell of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    /// The symbols of walls, in place of the usual one.
    pub wall: Vec<String>,
    /// The symbols of open squares, as well as the usual ones.
    pub open: Vec<String>,
    /// The marks of the start, in place of `S`.
    pub start: Vec<String>,
    /// The marks of a goal, in place of `E`, `G` and `F`.
    pub goal: Vec<String>,
    /// Whether a table has a heading and labels.
    pub table: table::Options,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Wall,
    Open,
    Start,
    Goal,
}

impl Notation {
    /// Each symbol with its role. An emoji is the same with or without its variation selector.
    pub(super) fn symbols(&self) -> impl Iterator<Item = (&str, Role)> {
        let lists = [&self.wall, &self.open, &self.start, &self.goal].into_iter();
        lists.zip([Role::Wall, Role::Open, Role::Start, Role::Goal]).flat_map(|(list, role)| {
            list.iter().map(move |symbol| (symbol.trim_end_matches('\u{fe0f}'), role))
        })
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.symbols().any(|(symbol, _)| symbol.chars().eq([character]))
    }

    /// A symbol that has been given two roles.
    pub(super) fn clash(&self) -> Option<&str> {
        let has_other = |&(symbol, role): &(&str, Role)| {
            self.symbols().any(|other| other.0 == symbol && other.1 != role)
        };
        self.symbols().find(has_other).map(|(symbol, _)| symbol)
    }
}

/// The symbols that were given, and then the usual ones.
pub(super) struct Legend {
    ascii: [Option<Role>; 128],
    others: Vec<(String, Role)>,
}

impl Legend {
    /// For a matrix of numbers, whose usual marks are `marks`.
    pub fn of_digits(notation: &Notation, marks: [&str; 2]) -> Self {
        let is_one_open = notation.open.iter().any(|symbol| symbol == "1");
        let is_zero_wall = notation.wall.iter().any(|symbol| symbol == "0");
        match is_one_open || is_zero_wall {
            true => Self::new(notation, "0", "1", marks),
            false => Self::new(notation, "1", "0", marks),
        }
    }

    /// For `rows` of any other symbols.
    pub fn of_text(notation: &Notation, rows: &[&str], marks: [&str; 2]) -> Self {
        let is_used =
            |&wall: &char| !notation.has(wall) && rows.iter().any(|row| row.contains(wall));
        let wall = WALLS.into_iter().find(is_used).unwrap_or('#');
        Self::new(notation, &format!("{wall}{}", wall.to_ascii_lowercase()), ". ", marks)
    }

    fn new(notation: &Notation, wall: &str, open: &str, [start, goal]: [&str; 2]) -> Self {
        let mut legend = Self { ascii: [None; 128], others: Vec::new() };
        notation.symbols().for_each(|(symbol, role)| legend.add(symbol, role));
        let usual = [
            (wall, Role::Wall, notation.wall.is_empty()),
            (open, Role::Open, true),
            (start, Role::Start, notation.start.is_empty()),
            (goal, Role::Goal, notation.goal.is_empty()),
        ];
        for (symbols, role, _) in usual.into_iter().filter(|&(.., applies)| applies) {
            symbols.split_inclusive(|_| true).for_each(|symbol| legend.add(symbol, role));
        }
        legend
    }

    fn add(&mut self, symbol: &str, role: Role) {
        match *symbol.as_bytes() {
            [byte] => _ = self.ascii[usize::from(byte)].get_or_insert(role),
            _ => self.others.push((symbol.to_owned(), role)),
        }
    }

    fn find(&self, symbol: &str) -> Option<Role> {
        match *symbol.as_bytes() {
            [byte] => self.ascii[usize::from(byte)],
            _ => self.others.iter().find(|(known, _)| known == symbol).map(|&(_, role)| role),
        }
    }

    /// The role of a character of text.
    pub fn of_character(&self, character: char) -> Option<Role> {
        let role = self.ascii.get(character as usize).copied();
        role.unwrap_or_else(|| self.find(character.encode_utf8(&mut [0; 4])))
    }

    /// The role of a cell of a table, where `1.0` is the same as `1`.
    pub fn of_cell(&self, cell: &str) -> Option<Role> {
        self.find(cell).or_else(|| {
            let cell = unquoted(cell);
            let number = cell.parse::<f64>().ok().filter(|_| cell.contains(['.', 'e', 'E']));
            self.find(cell).or_else(|| self.find(&number?.to_string()))
        })
    }

    /// The usual character with the same role.
    pub fn usual(&self, character: char) -> char {
        match (self.of_character(character), character.to_ascii_uppercase()) {
            (Some(Role::Open), ' ') | (Some(Role::Start), 'S') | (None, _) => character,
            (Some(Role::Goal), 'E' | 'G' | 'F') => character,
            (Some(Role::Wall), _) => '#',
            (Some(Role::Open), _) => '.',
            (Some(Role::Start), _) => 'S',
            (Some(Role::Goal), _) => 'E',
        }
    }
}

pub(super) fn unquoted(field: &str) -> &str {
    field.trim_matches(|edge: char| edge.is_whitespace() || "\"'\u{fe0f}".contains(edge))
}
