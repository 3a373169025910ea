//! Starts an export, and shows its result.

use super::Question;
use crate::app::context::Context;
use crate::app::keymap::Command::{Cancel, Confirm, Discard};
use crate::app::overlay::Tone;
use crate::app::{ExportOutcome, ExportRequest};
use crate::level::export::ExistingFiles;

pub fn export(request: ExportRequest, context: &mut Context) {
    context.run_job(|host| (host.export(&request), request), show_outcome);
}

fn show_outcome((outcome, request): (ExportOutcome, ExportRequest), context: &mut Context) {
    match outcome {
        ExportOutcome::Done { map_path, changes } => {
            log::info!("Exported {map_path}");
            let mut text = "Run your engine from that folder.".to_owned();
            if !changes.is_empty() {
                text += "\n\nChanged in the copy:";
                text.extend(changes.iter().map(|change| format!("\n- {change}")));
            }
            Question::new(format!("Exported {map_path}"), text)
                .answer(&[Confirm, Cancel], "OK", |_| {})
                .ask(context);
        }
        ExportOutcome::WouldOverwrite(why) => {
            Question::new("Overwrite?", format!("{why}. Nothing has been exported yet."))
                .answer(&[Discard], "overwrite it, and any existing textures", move |context| {
                    export(ExportRequest { existing_files: ExistingFiles::Overwrite, ..request }, context)
                })
                .answer(&[Cancel], "go back", |_| {})
                .ask(context)
        }
        ExportOutcome::Failed(why) => {
            context.notices.show_and_log(Tone::Warning, format!("Not exported: {why}"))
        }
    }
}
