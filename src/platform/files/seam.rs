//! Lets a test act, or put in an error, at an exact step of a write. A plan holds only on the thread that made it.

#[cfg(test)]
pub use plans::*;

/// The steps of a write. Each is reached with the path of the file that is being saved, and not that of its draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Creating the draft, or a new file.
    BeforeDraft,
    Write,
    Sync,
    /// Any of the ways to move a file to or from its name. Reached once for each that is tried.
    Rename,
    /// A rename that refuses to overwrite. If it fails, a link is tried.
    RenameToFreeName,
    Link,

    // Only `replace_if_unchanged` reaches the rest.
    BeforeTrade,
    /// The old file has left its name, where the system cannot exchange two files.
    WithinTrade,
    // These lie between steps, so an error at them is ignored.
    AfterTrade,
    BeforeTradeBack,
    AfterTradeBack,
}

#[cfg(not(test))]
pub fn reach(_: Moment, _: &std::path::Path) -> std::io::Result<()> {
    Ok(())
}

#[cfg(test)]
mod plans {
    use std::cell::{Cell, RefCell};
    use std::io;
    use std::path::{Path, PathBuf};
    use std::rc::Rc;

    use super::Moment;

    type Action = dyn Fn(&Path) -> io::Result<()>;

    struct Plan {
        moment: Moment,
        name: PathBuf,
        is_once: bool,
        action: Rc<Action>,
    }

    thread_local! {
        pub static CAN_EXCHANGE: Cell<bool> = const { Cell::new(true) };
        static PLANS: RefCell<Vec<Plan>> = const { RefCell::new(Vec::new()) };
    }

    /// Runs the action once, when any file next reaches the moment.
    pub fn at(moment: Moment, action: impl FnOnce() + 'static) {
        once(moment, "", || {
            action();
            Ok(())
        });
    }

    /// Runs the action when a file whose path ends in `name` next reaches the moment. An error fails the step.
    pub fn once(moment: Moment, name: &str, action: impl FnOnce() -> io::Result<()> + 'static) {
        let action = Cell::new(Some(action));
        let action = Rc::new(move |_: &Path| action.take().unwrap()());
        PLANS.with_borrow_mut(|plans| plans.push(Plan { moment, name: name.into(), is_once: true, action }));
    }

    /// Like `once`, but every time until `clear`.
    pub fn always(moment: Moment, name: &str, action: impl Fn(&Path) -> io::Result<()> + 'static) {
        let action = Rc::new(action);
        PLANS.with_borrow_mut(|plans| plans.push(Plan { moment, name: name.into(), is_once: false, action }));
    }

    pub fn clear() {
        PLANS.take();
    }

    pub fn has_every_action_run() -> bool {
        PLANS.with_borrow(|plans| !plans.iter().any(|plan| plan.is_once))
    }

    pub fn reach(moment: Moment, path: &Path) -> io::Result<()> {
        let action = PLANS.with_borrow_mut(|plans| {
            let index = plans.iter().position(|plan| plan.moment == moment && path.ends_with(&plan.name))?;
            Some(if plans[index].is_once { plans.remove(index).action } else { plans[index].action.clone() })
        });
        action.map_or(Ok(()), |action| action(path))
    }
}
