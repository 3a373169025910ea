//! `picture` and `kinds` hold the reference renderer to figures that are worked out by hand.
//! `kernels` holds the fast renderer to the reference.

mod kernels;
mod kinds;
mod picture;
mod stage;
