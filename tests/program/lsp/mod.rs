//! The real language server, spoken to over its standard input and output.

mod capabilities;
mod client;
mod dialects;
mod features;
#[cfg(unix)]
mod link;
mod pictures;
mod protocol;
