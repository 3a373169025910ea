//! Runs jobs in parallel, and hands over their results in order.

use std::collections::BTreeMap;

use rayon::prelude::*;

/// Stops at the first error from `receive`, once the jobs that have begun are over.
pub fn for_each_result<Item: Sync, Outcome: Send, Error>(
    items: &[Item],
    job: impl Fn(&Item) -> Outcome + Send + Sync,
    mut receive: impl FnMut(Outcome) -> Result<(), Error>,
) -> Result<(), Error> {
    let (sender, results) = crossbeam_channel::unbounded();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // The jobs start in order, so that the output flows. They stop once nobody receives the results.
            let jobs = items.iter().enumerate().par_bridge();
            jobs.try_for_each(|(index, item)| sender.send((index, job(item))).ok())
        });
        let mut early_results = BTreeMap::new();
        let mut next_index = 0;
        for (index, outcome) in results {
            early_results.insert(index, outcome);
            while let Some(outcome) = early_results.remove(&next_index) {
                receive(outcome)?;
                next_index += 1;
            }
        }
        Ok(())
    })
}
