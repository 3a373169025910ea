//! One-off work for the host. A job has the work, and a callback that gets its result on the frame's thread.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use super::browsing::{Browser, FileChoice, Target};
use super::context::{Action, Context};
use super::protocol::Request;
use crate::editor::Alignment;
use crate::format::cub::{Edit, Map};
use crate::level::export::{ExistingFiles, TextureFormat};
use crate::level::pack::PackFormat;
use crate::level::project::ProjectFile;
use crate::level::{Texts, library};

/// What a job can do on the host's worker, in order with reads, merges and saves. An error is a clause for the user.
pub trait Services {
    /// Copies the picture into the project if it lies outside.
    fn bring_picture(
        &mut self,
        file: &FileChoice,
        target: Target,
        texts: Texts,
    ) -> Result<ChosenPicture, String>;
    fn all_fixes(&mut self, texts: Texts) -> AllFixes;
    /// The settings that the map lacks. Their textures are put beside it.
    fn starter_settings(&mut self, map: &Map) -> Result<String, String>;
    /// Guesses the dialect from this map. The new dialect comes as a change on disk.
    fn start_guessing(&mut self, map: &Arc<Map>);
    fn remember_kinds(&mut self, copied_text: &str, texts: Texts);
    /// Declares the kinds of pasted cells, if they were copied from another map.
    fn bring_kinds(&mut self, pasted_text: &str, texts: Texts) -> Result<PastedKinds, String>;
    /// Declares a kind from the library, and its partner. Also returns their symbols, in that order.
    fn add_from_library(
        &mut self,
        entry: &library::Entry,
        texts: Texts,
    ) -> Result<(Texts, Vec<char>), String>;
    /// Another map of the project that uses a kind which differs between the two files.
    fn map_affected_by(&mut self, old: &ProjectFile, new: &ProjectFile) -> Option<String>;
    fn export(&mut self, request: &ExportRequest) -> ExportOutcome;
    /// Packs all the maps that are being played.
    fn pack(&mut self, request: &PackRequest) -> PackOutcome;
    fn save_screenshot(&mut self, pixels: &[u32], size: IVec2) -> Result<PathBuf, String>;
}

/// Anything that the app sends to its host. Tasks keep their order.
#[expect(clippy::large_enum_variant, reason = "most tasks are requests")]
pub enum Task {
    Request(Request),
    Job(Job),
    Errand(Errand),
}

pub type Job = Box<dyn FnOnce(&mut dyn Services) -> Callback + Send>;
/// A job that only reads. It runs on a second thread, so a save never waits for it.
pub type Errand = Box<dyn FnOnce(&dyn Browser) -> Callback + Send>;

pub struct Callback(pub(super) Box<dyn FnOnce(&mut Context) + Send>);

fn callback<T: Send + 'static>(result: T, then: impl FnOnce(T, &mut Context) + Send + 'static) -> Callback {
    Callback(Box::new(|context| then(result, context)))
}

impl Context {
    pub fn request(&mut self, request: Request) {
        self.actions.push(Action::Send(Task::Request(request)));
    }

    pub fn run_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut dyn Services) -> T + Send + 'static,
        then: impl FnOnce(T, &mut Context) + Send + 'static,
    ) {
        self.actions.push(Action::Send(Task::Job(Box::new(|host| callback(work(host), then)))));
    }

    pub fn run_errand<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&dyn Browser) -> T + Send + 'static,
        then: impl FnOnce(T, &mut Context) + Send + 'static,
    ) {
        self.actions.push(Action::Send(Task::Errand(Box::new(|browser| callback(work(browser), then)))));
    }

    /// Runs a job whose callback edits the document. A save waits for it.
    ///
    /// If the document changes meanwhile, the work is done again, so the callback sees the texts that the work saw.
    pub fn run_edit<T: Send + 'static>(
        &mut self,
        work: impl Fn(&mut dyn Services, Texts) -> T + Send + 'static,
        then: impl FnOnce(T, &mut Context) + Send + 'static,
    ) {
        let revision = self.workspace.revision();
        let texts = self.workspace.document().texts().clone();
        self.workspace.start_waiting_for_an_edit();
        self.run_job(
            move |host| (work(host, texts), work),
            move |(result, work), context| {
                context.workspace.stop_waiting_for_an_edit();
                context.workspace.end_stroke();
                if context.workspace.is_closed() {
                    return;
                }
                if context.workspace.revision() == revision {
                    then(result, context)
                } else {
                    context.run_edit(work, then)
                }
            },
        );
    }
}

pub struct ChosenPicture {
    /// A built-in level keeps a built-in picture's relative path.
    pub file: PathBuf,
    pub path_in_the_map: String,
    pub frames: u32,
    pub columns: Option<u32>,
    /// The library's kind with this picture.
    pub library_entry: Option<&'static library::Entry>,
}

pub struct AllFixes {
    pub count: usize,
    pub edits: Vec<Edit>,
    pub alignment: Alignment,
}

pub struct PastedKinds {
    /// The texts with the new kinds declared.
    pub texts: Texts,
    /// The pasted characters that stand for their kinds under another character here.
    pub new_symbols: BTreeMap<char, char>,
}

#[derive(Clone)]
pub struct ExportRequest {
    pub texts: Texts,
    /// A relative path starts from the open map's folder.
    pub folder: String,
    pub format: TextureFormat,
    pub existing_files: ExistingFiles,
}

/// Each text here is a clause that is safe to print.
pub enum ExportOutcome {
    Done {
        map_path: String,
        changes: Vec<String>,
    },
    /// The same request would go ahead if it could overwrite files.
    WouldOverwrite(String),
    Failed(String),
}

pub struct PackRequest {
    pub texts: Texts,
    /// A relative path starts from the open map's folder.
    pub name: String,
    pub format: PackFormat,
    pub existing_files: ExistingFiles,
}

/// Each text here is safe to print.
pub enum PackOutcome {
    Done {
        headline: String,
        details: String,
        outside_pictures: Vec<String>,
    },
    /// The same request would go ahead if it could overwrite files.
    WouldOverwrite(String),
    Failed(String),
}
