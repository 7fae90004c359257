//! A graph with its vertices placed, as the board of a picture.

/// Placed vertices, and the edges between them. `backtrail_view::network` finds good places.
///
/// It is drawn through [`Picture::of_network`](crate::Picture::of_network).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Network {
    /// Each vertex's name, and the `(x, y)` of its middle, in pixels from the top left.
    pub vertices: Vec<(String, (u32, u32))>,
    /// Each edge's two vertices, by number. They are the same in a self-loop.
    pub edges: Vec<(usize, usize)>,
    /// Whether the edges have arrows.
    pub is_directed: bool,
}
