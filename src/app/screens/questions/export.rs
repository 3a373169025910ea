//! What an export has to ask, and what it has to tell.

use super::{Question, Standing, Wording, ask};
use crate::app::context::Context;
use crate::app::keymap::Command;
use crate::app::overlay::Tone;
use crate::app::{ExportOutcome, ExportRequest};
use crate::level::export::ExistingFiles;

pub fn export(request: ExportRequest, context: &mut Context) {
    context.run_job(|host| (host.export(&request), request), tell_of_export);
}

fn tell_of_export((outcome, request): (ExportOutcome, ExportRequest), context: &mut Context) {
    match outcome {
        ExportOutcome::Done { map_path, changes } => {
            log::info!("Exported {map_path}");
            ask(Exported { map_path, changes }, context);
        }
        ExportOutcome::InTheWay(why) => ask(Overwrite { why, request }, context),
        ExportOutcome::Failed(why) => {
            context.notices.show_and_log(Tone::Warning, format!("Not exported: {why}"))
        }
    }
}

struct Overwrite {
    why: String,
    request: ExportRequest,
}

impl Question for Overwrite {
    fn wording(&self, _: &Context) -> Wording {
        Wording {
            title: "Overwrite?".into(),
            text: format!("{}. Nothing has been exported yet.", self.why),
            answers: &[
                (Command::Discard, "overwrite it, and any texture in the way"),
                (Command::Cancel, "go back"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Discard => {
                let request =
                    ExportRequest { existing_files: ExistingFiles::Overwrite, ..self.request.clone() };
                export(request, context);
                Standing::Closed
            }
            Command::Cancel => Standing::Closed,
            _ => Standing::Open,
        }
    }
}

struct Exported {
    map_path: String,
    changes: Vec<String>,
}

impl Question for Exported {
    fn wording(&self, _: &Context) -> Wording {
        let mut text = "Run your engine from that folder.".to_owned();
        if !self.changes.is_empty() {
            text += "\n\nChanged in the copy:";
            text.extend(self.changes.iter().map(|change| format!("\n- {change}")));
        }
        Wording { title: format!("Exported {}", self.map_path), text, answers: &[(Command::Confirm, "OK")] }
    }

    fn answer(&mut self, command: Command, _: &mut Context) -> Standing {
        if matches!(command, Command::Confirm | Command::Cancel) { Standing::Closed } else { Standing::Open }
    }
}
