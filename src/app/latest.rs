//! A request that is made again whenever what it is about changes.

/// Only one request runs at a time, and the next is about the newest state. So fast input cannot flood the host.
pub struct Latest<State> {
    running: Option<State>,
    answered: Option<State>,
}

impl<State> Default for Latest<State> {
    fn default() -> Self {
        Self { running: None, answered: None }
    }
}

impl<State: Clone + PartialEq> Latest<State> {
    /// Whether to make a request about this state now. If so, it counts as running.
    pub fn start(&mut self, state: &State) -> bool {
        if self.is_running() || self.is_answered(state) {
            return false;
        }
        self.running = Some(state.clone());
        true
    }

    /// Returns the state that the reply is about. The caller decides whether it counts as an answer.
    pub fn finish(&mut self) -> Option<State> {
        self.running.take()
    }

    pub fn set_answered(&mut self, state: Option<State>) {
        self.answered = state;
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_answered(&self, state: &State) -> bool {
        self.answered.as_ref() == Some(state)
    }
}
