use std::collections::HashSet;
#[cfg(target_os = "linux")]
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Change::{self, Fresh, Settled};
use super::schedule::{Activity, Disk, Schedule};
use super::stamps::{BATCH_SIZE, Stamps};
#[cfg(target_os = "linux")]
use super::{Watch, Woken};
use crate::testing::Folder;

#[derive(Default)]
struct PretendDisk {
    unpolled_changes: Vec<PathBuf>,
    open_files: HashSet<PathBuf>,
}

impl Disk for PretendDisk {
    fn poll_some(&mut self) -> Vec<PathBuf> {
        self.poll_all()
    }

    fn poll_all(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.unpolled_changes)
    }

    fn has_writer(&mut self, paths: &HashSet<PathBuf>) -> bool {
        !self.open_files.is_disjoint(paths)
    }
}

/// A schedule with a clock and a disk that only the test moves.
struct Timeline {
    schedule: Schedule,
    disk: PretendDisk,
    start: Instant,
    now: Instant,
}

impl Timeline {
    fn new() -> Self {
        let start = Instant::now();
        Self { schedule: Schedule::new(start), disk: PretendDisk::default(), start, now: start }
    }

    /// Returns each report until then, with its time in milliseconds.
    fn run_until(&mut self, milliseconds: u64) -> Vec<(u128, Change)> {
        let end = self.start + Duration::from_millis(milliseconds);
        let mut reports = Vec::new();
        while self.schedule.next_step_at() <= end {
            self.now = self.schedule.next_step_at();
            if let Some(change) = self.schedule.step(self.now, &mut self.disk) {
                reports.push(((self.now - self.start).as_millis(), change));
            }
        }
        self.now = end;
        reports
    }

    fn send(&mut self, activity: Activity) {
        self.schedule.record(activity, self.now);
    }

    fn write_with_no_event(&mut self, name: &str) {
        self.disk.open_files.insert(name.into());
        self.disk.unpolled_changes.push(name.into());
    }

    fn write(&mut self, name: &str) {
        self.write_with_no_event(name);
        self.send(Activity::Written(name.into()));
    }

    fn close_with_no_event(&mut self, name: &str) {
        self.disk.open_files.remove(&PathBuf::from(name));
    }

    fn close(&mut self, name: &str) {
        self.close_with_no_event(name);
        self.send(Activity::Finished(name.into()));
    }
}

#[test]
fn a_closed_file_is_fresh_at_once_and_settles_soon_after() {
    let mut timeline = Timeline::new();
    timeline.write("a.cub");
    timeline.close("a.cub");
    assert_eq!(timeline.run_until(60_000), [(0, Fresh), (200, Settled)]);
}

#[test]
fn a_file_that_is_deleted_and_then_created_settles_once() {
    let mut timeline = Timeline::new();
    timeline.send(Activity::Replaced("a.cub".into()));
    assert_eq!(timeline.run_until(199), [(50, Fresh)]);
    timeline.write("a.cub");
    timeline.close("a.cub");
    assert_eq!(timeline.run_until(60_000), [(199, Fresh), (399, Settled)]);
}

#[test]
fn a_slow_writer_is_not_read_until_it_is_done() {
    let mut timeline = Timeline::new();
    for part in 1..=10 {
        timeline.write("a.cub");
        assert_eq!(timeline.run_until(300 * part), []);
    }
    timeline.close("a.cub");
    assert_eq!(timeline.run_until(60_000), [(3000, Fresh), (3200, Settled)]);
}

#[test]
fn a_file_that_stays_open_is_fresh_after_each_write_and_settles_only_when_closed() {
    let mut timeline = Timeline::new();
    timeline.write("a.cub");
    assert_eq!(timeline.run_until(60_000), [(1250, Fresh)]);
    timeline.write("a.cub");
    timeline.schedule.expect_change(timeline.now);
    assert_eq!(timeline.run_until(120_000), [(61_250, Fresh)]);
    timeline.close("a.cub");
    assert_eq!(timeline.run_until(180_000), [(120_000, Fresh), (120_200, Settled)]);
}

#[test]
fn a_lost_close_event_delays_settling_by_a_second_at_most() {
    let mut timeline = Timeline::new();
    timeline.write("a.cub");
    assert_eq!(timeline.run_until(5250), [(1250, Fresh)]);
    timeline.close_with_no_event("a.cub");
    assert_eq!(timeline.run_until(60_000), [(6250, Settled)]);
}

#[test]
fn a_writer_that_sends_no_events_holds_back_settling_too() {
    let mut timeline = Timeline::new();
    timeline.write_with_no_event("a.cub");
    assert_eq!(timeline.run_until(10_000), [(250, Fresh)]);
    timeline.close_with_no_event("a.cub");
    assert_eq!(timeline.run_until(60_000), [(10_250, Settled)]);
}

#[test]
fn a_file_that_is_created_and_not_yet_written_does_not_settle() {
    let mut timeline = Timeline::new();
    timeline.write_with_no_event("a.cub");
    timeline.send(Activity::Replaced("a.cub".into()));
    assert_eq!(timeline.run_until(60_000), [(50, Fresh)]);
}

#[test]
fn another_writer_that_closes_the_file_does_not_settle_it() {
    let mut timeline = Timeline::new();
    timeline.write("a.cub");
    timeline.send(Activity::Finished("a.cub".into()));
    assert_eq!(timeline.run_until(60_000), [(0, Fresh)]);
}

#[test]
fn a_write_whose_event_is_late_is_found_before_settling() {
    let mut timeline = Timeline::new();
    timeline.close("a.cub");
    assert_eq!(timeline.run_until(199), [(0, Fresh)]);
    timeline.write_with_no_event("a.cub");
    timeline.close_with_no_event("a.cub");
    assert_eq!(timeline.run_until(60_000), [(200, Fresh), (1200, Settled)]);
}

#[test]
fn an_expected_change_settles_with_no_event() {
    let mut timeline = Timeline::new();
    timeline.schedule.expect_change(timeline.now);
    assert_eq!(timeline.run_until(60_000), [(200, Settled)]);
}

#[test]
fn routine_polls_take_one_batch_at_a_time_and_reach_every_path() {
    const BATCH_COUNT: usize = 4;
    let folder = Folder::new();
    let name_of = |number: usize| format!("{number}.cub");
    let mut stamps = Stamps::default();
    stamps.set_paths((0..BATCH_COUNT * BATCH_SIZE).map(|number| folder.path(&name_of(number))).collect());

    let mut missed_polls = 0;
    for number in 0..40 {
        let new_file = folder.write(&name_of(number), "");
        let mut changed_paths = Vec::new();
        for _ in 0..BATCH_COUNT {
            let batch_changes = stamps.poll_next_batch();
            if batch_changes.is_empty() && changed_paths.is_empty() {
                missed_polls += 1;
            }
            changed_paths.extend(batch_changes);
        }
        assert_eq!(changed_paths, [new_file]);
    }
    assert!(missed_polls > 0, "every poll looked at every path");
}

/// A watch that has settled on these paths.
#[cfg(target_os = "linux")]
fn settled_watch(paths: impl IntoIterator<Item = PathBuf>) -> Watch {
    let mut watch = Watch::new();
    watch.set(paths);
    watch.wait_until_settled();
    watch
}

/// Waits for an event that concerns a watched path, and polls nothing. The timeout only ends a failed test.
#[cfg(target_os = "linux")]
fn next_activity(watch: &mut Watch) -> Activity {
    loop {
        let event = watch.events.recv_timeout(Duration::from_secs(30)).expect("an event comes").unwrap();
        if let Some(activity) = watch.files.folders.interpret(&event) {
            return activity;
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn events_tell_of_a_new_entry_a_new_folder_and_a_new_file() {
    let folder = Folder::new();
    folder.write("maps/a.cub", "");

    let mut watch = settled_watch([folder.path("maps")]);
    folder.write("maps/b.cub", "");
    assert_eq!(next_activity(&mut watch), Activity::FolderChanged);

    let mut watch = settled_watch([folder.path("art/north.xpm")]);
    fs::create_dir(folder.path("art")).unwrap();
    assert_eq!(next_activity(&mut watch), Activity::FolderChanged);

    watch.files.poll_all();
    let texture = dunce::canonicalize(folder.write("art/north.xpm", "a")).unwrap();
    assert_eq!(next_activity(&mut watch), Activity::Replaced(texture.clone()));
    assert_eq!(next_activity(&mut watch), Activity::Written(texture.clone()));
    assert_eq!(next_activity(&mut watch), Activity::Finished(texture));
}

#[test]
#[cfg(target_os = "linux")]
fn a_real_writer_holds_back_settling_until_it_closes_the_file() {
    let folder = Folder::new();
    let path = folder.write("a.cub", "old");
    let mut watch = settled_watch([path.clone()]);

    let writer = fs::File::create(&path).unwrap();
    let activity = next_activity(&mut watch);
    let start = Instant::now();
    watch.schedule.record(activity, start);
    let mut step_after =
        |minutes| watch.schedule.step(start + Duration::from_mins(minutes), &mut watch.files);
    assert_eq!(step_after(1), Some(Fresh));
    assert_eq!(step_after(2), None);

    drop(writer);
    let deadline = Instant::now() + Duration::from_secs(30);
    let no_messages = crossbeam_channel::never::<()>();
    assert!(matches!(watch.wait(&no_messages, Some(deadline)), Woken::Change(Fresh)));
    assert!(matches!(watch.wait(&no_messages, Some(deadline)), Woken::Change(Settled)));
}
