//! `picture` and `kinds` compare the reference renderer with values calculated by hand.
//! `kernels` compares the fast renderer with the reference.

mod kernels;
mod kinds;
mod picture;
mod stage;
