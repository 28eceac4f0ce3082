//! The setters that several options types have, written and documented once.

/// Expands, inside an `impl`, to a setter for each field named.
#[macro_export]
macro_rules! setters {
    (runtime) => {
        /// The resources to use.
        #[must_use]
        pub fn runtime(self, runtime: $crate::runtime::Runtime) -> Self {
            Self { runtime, ..self }
        }
    };
    (orientation) => {
        /// Which way up the hexagons lie.
        #[must_use]
        pub fn orientation(self, orientation: $crate::geometry::Orientation) -> Self {
            Self { orientation, ..self }
        }
    };
    (min_neighbors) => {
        /// The number of occupied neighbors that a cell needs to stay: the k of a k-core.
        #[must_use]
        pub fn min_neighbors(self, min_neighbors: u32) -> Self {
            Self { min_neighbors, ..self }
        }
    };
    (occupied) => {
        /// Reads a character grid in which these are the occupied cells and all others empty.
        #[must_use]
        pub fn occupied(self, symbols: impl Into<String>) -> Self {
            Self { occupied: Some(symbols.into()), ..self }
        }
    };
    (layout) => {
        /// How rows of hexagons lie. By default as they are drawn, or else `odd-r`.
        #[must_use]
        pub fn layout(self, layout: $crate::grid::Layout) -> Self {
            Self { layout: Some(layout), ..self }
        }
    };
    (edges) => {
        /// What lies beyond the input's own rectangle. It conflicts with a rule that has a grid.
        #[must_use]
        pub fn edges(self, edges: $crate::grid::Edges) -> Self {
            Self { edges: Some(edges), ..self }
        }
    };
    ($first:ident, $($rest:ident),+) => {
        $crate::setters!($first);
        $crate::setters!($($rest),+);
    };
}
