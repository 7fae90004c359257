//! A route so far, as users see it.

use super::Network;

/// The vertices of a route by the graph's own numbers. A path has its root last.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    pub vertices: Vec<u32>,
}

impl Trail {
    /// The trail of a whole route, which starts at its root.
    pub fn of(network: &Network, route: &[u32]) -> Self {
        let mut trail = Self::default();
        route.iter().for_each(|&vertex| trail.push(network, vertex));
        trail
    }

    #[inline]
    pub fn push(&mut self, network: &Network, vertex: u32) {
        let len = self.vertices.len();
        self.vertices.push(network.original[vertex as usize]);
        if network.is_path && len > 0 {
            self.vertices.swap(len - 1, len);
        }
    }

    #[inline]
    pub fn pop(&mut self, network: &Network) {
        self.vertices.swap_remove(self.vertices.len() - 1 - usize::from(network.is_path));
    }
}
