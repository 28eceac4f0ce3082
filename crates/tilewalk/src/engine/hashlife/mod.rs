//! HashLife: the future of each distinct square is computed once.
