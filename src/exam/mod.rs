//! What `cub3d test` asks of a student's engine, and how the answers are judged. It starts nothing and reads no file.

#![cfg_attr(not(unix), allow(dead_code, unused_imports, reason = "only Unix can run an engine"))]

pub mod checklist;
pub mod map_checks;
pub mod memory;
pub mod output;
pub mod picture;
pub mod suite;
pub mod textures;
pub mod verdict;
