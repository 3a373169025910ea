//! One input holds several files, with a line of `%%` between each two. So a finding can be read as text.

use memchr::memmem;

use crate::check::Options;
use crate::level::project::{BrokenFile, FILE_NAME, FileLocation, Project, Setup};

pub const MAP_NAME: &str = "a.cub";
const SEPARATOR: &[u8] = b"\n%%\n";

/// A file that the input lacks is empty. The last one takes all that is left.
pub fn split_into_files<const COUNT: usize>(mut input: &[u8]) -> [&[u8]; COUNT] {
    let mut files = [&input[..0]; COUNT];
    for file in &mut files[..COUNT - 1] {
        let Some(end) = memmem::find(input, SEPARATOR) else {
            *file = input;
            return files;
        };
        *file = &input[..end];
        input = &input[end + SEPARATOR.len()..];
    }
    files[COUNT - 1] = input;
    files
}

pub fn parse_project(bytes: &[u8]) -> Result<Project, BrokenFile> {
    Project::parse(bytes, &FileLocation { path: FILE_NAME.into(), label: FILE_NAME.into() })
}

/// What a project file decides for the map named `MAP_NAME`, unless the file has a mistake.
pub fn setup_from(project_file: &[u8]) -> Option<Setup> {
    let project = parse_project(project_file).ok()?;
    Some(Setup::new(&Options::default(), project.declarations_for(Some(MAP_NAME))))
}
