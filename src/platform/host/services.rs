//! What the app's jobs can do on the worker.

use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use super::Worker;
use super::pictures::PictureFile;
use crate::app::{
    AllFixes, ChosenPicture, ExportOutcome, ExportRequest, FileChoice, PackOutcome, PackRequest, PastedKinds,
    Services, Target,
};
use crate::check::FixScope;
use crate::editor::{self, Alignment};
use crate::format::cub::{Map, printable};
use crate::level::export::TextureOptions;
use crate::level::project::ProjectFile;
use crate::level::{Texts, library};
use crate::platform::files::{
    self, Change, ExportFailure, ExportOptions, Importer, PackFailure, PackOutput, PackReport, ProjectFolder,
    Source,
};

impl Services for Worker {
    fn bring_picture(
        &mut self,
        file: &FileChoice,
        target: Target,
        texts: Texts,
    ) -> Result<ChosenPicture, String> {
        let level = self.load(texts).level;
        let map_path = self.map_path();
        let picture =
            PictureFile::read(file, &map_path).map_err(|fault| format!("that picture is broken: {fault}"))?;
        let (frames, columns) = picture.frames_for(target, &level);
        let folder = ProjectFolder::of(&map_path, &level);
        let library_entry = picture.library_entry();
        let mut file = picture.path;
        // A built-in level has no folder. Its pictures are carried when it is saved.
        if self.source().path().is_some() && !file.starts_with(folder.top()) {
            let import = || {
                Importer::new(folder.top_for_writing(), &level.setup.project, None)
                    .import(&file, Some(&folder.folder_for_pictures()))
                    .map_err(|error| {
                        format!("cannot copy the picture into the project: {}", files::reason(&error))
                    })
            };
            file = folder.existing_copy_of(&file).map_or_else(import, Ok)?;
        }
        Ok(ChosenPicture {
            path_in_the_map: folder.path_in_the_map(&file),
            file,
            frames,
            columns,
            library_entry,
        })
    }

    fn all_fixes(&mut self, texts: Texts) -> AllFixes {
        let level = self.load(texts).level;
        let fixed = self.loader.apply_fixes(self.source(), &level, FixScope::SafeAndOffered);
        let edits = editor::text_edits(&level.map.text, &fixed.text);
        AllFixes { count: fixed.fix_count, edits, alignment: Alignment::shifted(fixed.shift) }
    }

    fn starter_settings(&mut self, map: &Map) -> Result<String, String> {
        files::starter_settings(&self.map_path(), map, self.strict_folder())
            .map_err(|error| files::reason(&error))
    }

    fn start_guessing(&mut self, map: &Arc<Map>) {
        self.loader.start_guessing(self.source(), map);
        self.look_at_the_disk(Change::Settled);
    }

    fn remember_kinds(&mut self, copied_text: &str, texts: Texts) {
        self.remember_kinds_of(copied_text, texts);
    }

    fn bring_kinds(&mut self, pasted_text: &str, texts: Texts) -> Result<PastedKinds, String> {
        self.bring_kinds_of(pasted_text, texts)
    }

    fn add_from_library(
        &mut self,
        entry: &library::Entry,
        texts: Texts,
    ) -> Result<(Texts, Vec<char>), String> {
        self.add_library_entry(entry, texts)
    }

    fn map_affected_by(&mut self, old: &ProjectFile, new: &ProjectFile) -> Option<String> {
        self.find_map_affected_by(old, new)
    }

    fn export(&mut self, request: &ExportRequest) -> ExportOutcome {
        let level = self.load(request.texts.clone()).level;
        let textures = TextureOptions { format: request.format, ..TextureOptions::default() };
        let options = ExportOptions { textures, existing_files: request.existing_files };
        let name = self.source().file_name().unwrap_or_default();
        match files::export(
            &level,
            self.source(),
            &name,
            &self.path_beside_the_map(&request.folder),
            &options,
        ) {
            Ok(report) => ExportOutcome::Done {
                map_path: printable(report.map_path.display()),
                changes: report.changes,
            },
            Err(failure @ ExportFailure::Exists(_)) => ExportOutcome::WouldOverwrite(failure.to_string()),
            Err(failure) => ExportOutcome::Failed(failure.to_string()),
        }
    }

    fn pack(&mut self, request: &PackRequest) -> PackOutcome {
        let open_level = self.load(request.texts.clone()).level;
        let load = |source: &Source| {
            if source == self.source() {
                return Ok(open_level.clone());
            }
            // The project file's unsaved edits count for its other levels too.
            let on_disk = self.loader.project_for(source, &mut Vec::new());
            let project = match &on_disk.map_path {
                Some(name) if on_disk.location == request.texts.project.location => {
                    request.texts.project.for_level(name)
                }
                _ => on_disk,
            };
            let texts = Texts { map: Arc::new(source.read()?), project };
            Ok(Arc::new(self.loader.load_texts(source, texts, &mut Vec::new())))
        };
        let path = self.path_beside_the_map(&request.name);
        let output =
            PackOutput { path: &path, format: request.format, existing_files: request.existing_files };
        match files::pack(&self.sources, self.is_campaign, load, &output) {
            Ok(PackReport { headline, details, outside_pictures }) => {
                PackOutcome::Done { headline, details, outside_pictures }
            }
            Err(failure @ PackFailure::Exists(_)) => PackOutcome::WouldOverwrite(failure.to_string()),
            Err(failure) => PackOutcome::Failed(failure.to_string()),
        }
    }

    fn save_screenshot(&mut self, pixels: &[u32], size: IVec2) -> Result<PathBuf, String> {
        files::save_screenshot(&self.folders.working, pixels, size).map_err(|error| files::reason(&error))
    }
}
