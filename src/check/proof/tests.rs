//! Levels worked by hand.
