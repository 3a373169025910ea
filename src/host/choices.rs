//! Carries out what the user has chosen: a picture, a kind of cell, every fix, or an export.

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::Worker;
use super::browsing::read_picture;
use crate::app::{AllFixes, ExportOutcome, ExportRequest, FileChoice, Reply};
use crate::check::FixScope;
use crate::cub::{Key, Map, Role, printable};
use crate::editor::{self, Alignment};
use crate::export::TextureOptions;
use crate::files::{self, Change, ExportFailure, ExportOptions, KindWithFile, ProjectFolder, Source};

impl Worker {
    pub(super) fn path_of_picture(&mut self, key: Key, file: &FileChoice) -> Reply {
        if let (Source::BuiltIn(_), FileChoice::BuiltIn(path)) = (self.source(), file) {
            return Reply::PathOfPicture { key, path: format!("./{path}") };
        }
        let level = self.document_level();
        let map_path = self.map_path();
        let folder = ProjectFolder::of(&map_path, &level);
        match self.bring_into_the_project(file, &folder) {
            Ok(picture) => Reply::PathOfPicture { key, path: folder.path_in_the_map(&picture) },
            Err(why) => Reply::Warning(format!("Not changed: {why}")),
        }
    }

    pub(super) fn all_fixes(&self, map: Arc<Map>) -> AllFixes {
        let level = self.load(map.clone()).level;
        let fixed = self.loader.apply_fixes(self.source(), &level, FixScope::SafeAndOffered);
        let edits = editor::text_edits(&map.text, &fixed.text);
        AllFixes { count: fixed.fix_count, edits, alignment: Alignment::shifted(fixed.shift) }
    }

    pub(super) fn export(&self, request: ExportRequest) -> ExportOutcome {
        let level = self.load(request.map.clone()).level;
        let textures = TextureOptions { format: request.format, size: None };
        let options = ExportOptions { textures, existing_files: request.existing_files };
        match files::export(&level, self.source(), &self.path_beside_the_map(&request.folder), &options) {
            Ok(report) => ExportOutcome::Done {
                map_path: printable(report.map_path.display()),
                changes: report.changes,
            },
            Err(failure @ ExportFailure::Exists(_)) => {
                ExportOutcome::InTheWay { why: failure.to_string(), request }
            }
            Err(failure) => ExportOutcome::Failed(failure.to_string()),
        }
    }

    pub(super) fn declare_kind(&mut self, symbol: char, role: Role, picture: Option<&FileChoice>) -> Reply {
        match self.write_kind(symbol, role, picture) {
            Ok(project_file) => {
                self.replies.push(Reply::KindDeclared(symbol));
                self.look_at_the_disk(Change::Settled);
                Reply::Success(format!("Wrote the {} {symbol} to {}", role.name(), short_name(&project_file)))
            }
            Err(why) => Reply::Warning(format!("Not written: {why}")),
        }
    }

    /// Gives the project file. An error is the end of a sentence.
    fn write_kind(
        &mut self,
        symbol: char,
        role: Role,
        picture: Option<&FileChoice>,
    ) -> Result<PathBuf, String> {
        if self.source().path().is_none() {
            return Err("a built-in level has no project file; save a copy of it first".into());
        }
        let level = self.document_level();
        let map_path = self.map_path();
        let folder = ProjectFolder::of(&map_path, &level);
        let project_file = files::project_file_for(&folder, &self.loader.options.project_file)
            .map_err(|error| error.to_string())?;
        let picture = picture.map(|file| self.bring_into_the_project(file, &folder)).transpose()?;
        let kind = KindWithFile { symbol, role, picture: picture.as_deref() };
        files::declare_kind(&project_file, &map_path, &kind)
            .map_err(|error| format!("{}: {}", short_name(&project_file), files::reason(&error)))?;
        Ok(project_file)
    }

    /// A picture from elsewhere is copied in, so that the project stays whole when it is handed on.
    fn bring_into_the_project(
        &mut self,
        file: &FileChoice,
        folder: &ProjectFolder,
    ) -> Result<PathBuf, String> {
        let original = read_picture(file, &self.map_path())
            .map_err(|fault| format!("that picture is broken: {fault}"))?;
        let name = original.path.file_name().unwrap_or_default();
        let built_in_namesake = files::built_in_file(&format!("textures/{}", name.display()));
        if self.source().path().is_none() && built_in_namesake.is_some_and(|bytes| bytes != original.bytes) {
            return Err(
                "this built-in level would take its own picture of that name; save a copy of it first".into(),
            );
        }
        if original.path.starts_with(folder.top()) {
            return Ok(original.path);
        }
        let copy = folder.add_picture(name.as_ref(), &original.bytes).map_err(|error| {
            format!("the picture cannot be copied into the project: {}", files::reason(&error))
        })?;
        self.replies.push(Reply::Success(format!("The picture is now {}", short_name(&copy))));
        Ok(copy)
    }
}

fn short_name(path: &Path) -> path::Display<'_> {
    path.strip_prefix(files::working_folder()).unwrap_or(path).display()
}
