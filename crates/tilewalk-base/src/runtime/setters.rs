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
    ($first:ident, $($rest:ident),+) => {
        $crate::setters!($first);
        $crate::setters!($($rest),+);
    };
}
