//! A job as a series of frames.
