//! Starts packing the game, and shows the result.

use super::Question;
use crate::app::context::Context;
use crate::app::keymap::Command::{Cancel, Confirm, Discard};
use crate::app::overlay::Tone;
use crate::app::{PackOutcome, PackRequest};
use crate::level::export::ExistingFiles;

/// The rest of a longer list is only in the terminal.
const MAX_PICTURES_LISTED: usize = 6;

pub fn pack(request: PackRequest, context: &mut Context) {
    context.notices.show(Tone::Plain, "Packing…");
    context.run_job(|host| (host.pack(&request), request), show_outcome);
}

fn show_outcome((outcome, request): (PackOutcome, PackRequest), context: &mut Context) {
    context.notices.remove_info();
    match outcome {
        PackOutcome::Done { headline, details, outside_pictures } => {
            log::info!("{headline}");
            let mut text = details;
            if !outside_pictures.is_empty() {
                text += "\n\nThese pictures come from outside the project:";
            }
            for (index, picture) in outside_pictures.iter().enumerate() {
                log::info!("{picture} comes from outside the project");
                if index < MAX_PICTURES_LISTED {
                    text += &format!("\n- {picture}");
                }
            }
            if outside_pictures.len() > MAX_PICTURES_LISTED {
                text += &format!(
                    "\nand {} more, which the terminal lists",
                    outside_pictures.len() - MAX_PICTURES_LISTED
                );
            }
            Question::new(headline, text).answer(&[Confirm, Cancel], "OK", |_| {}).ask(context);
        }
        PackOutcome::WouldOverwrite(why) => {
            Question::new("Overwrite?", format!("{why}. Nothing has been packed yet."))
                .answer(&[Discard], "overwrite", move |context| {
                    pack(PackRequest { existing_files: ExistingFiles::Overwrite, ..request }, context)
                })
                .answer(&[Cancel], "go back", |_| {})
                .ask(context)
        }
        PackOutcome::Failed(why) => {
            log::warn!("Not packed: {why}");
            Question::new("Not packed", format!("{why}."))
                .answer(&[Confirm, Cancel], "OK", |_| {})
                .ask(context);
        }
    }
}
