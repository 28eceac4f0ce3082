//! Checks of solvers that are functions, or that print in many ways.
