use glam::{IVec2, ivec2};

use super::Sound::*;
use super::*;
use crate::format::geometry::{Compass, Pose};

const RATE: u32 = 48_000;
const EVERY_SOUND: [Sound; 12] =
    [Step, DoorOpens, DoorShuts, Gate, Item, Key, Refusal, Lever, Teleport, Secret, Sign, Victory];

fn mixer_facing(facing: Compass) -> Mixer {
    let mut mixer = Mixer::new(RATE);
    mixer.listen_from(Pose::on(IVec2::ZERO, facing), 1.0);
    mixer
}

fn record(mixer: &mut Mixer, seconds: f64) -> Vec<f32> {
    let mut samples = vec![f32::NAN; 2 * (seconds * f64::from(RATE)) as usize];
    mixer.fill(&mut samples);
    samples
}

fn record_to_the_end(mixer: &mut Mixer) -> Vec<f32> {
    let mut samples = Vec::new();
    while !mixer.is_silent() {
        samples.extend(record(mixer, 0.01));
        assert!(samples.len() < 2 * 3 * RATE as usize, "no sound lasts three seconds");
    }
    samples
}

fn peak(samples: impl IntoIterator<Item = f32>) -> f32 {
    samples.into_iter().map(f32::abs).max_by(f32::total_cmp).unwrap()
}

fn peak_of_each_ear(samples: &[f32]) -> [f32; 2] {
    [0, 1].map(|ear| peak(samples.iter().copied().skip(ear).step_by(2)))
}

/// The fourth difference keeps less than a hundredth of a tone under 2 kHz, and triples a jump.
fn harshness(samples: &[f32]) -> f32 {
    let padded = [&[0.0; 8], samples, &[0.0; 8]].concat();
    peak(padded.windows(9).map(|near| near[0] - 4.0 * near[2] + 6.0 * near[4] - 4.0 * near[6] + near[8]))
}

#[test]
fn every_sound_is_heard_and_is_soft_from_start_to_end() {
    for sound in EVERY_SOUND {
        let mut mixer = mixer_facing(Compass::North);
        mixer.play(Cue { sound, cell: None });
        let samples = record_to_the_end(&mut mixer);
        let peak = peak(samples.iter().copied());
        assert!((0.04..0.5).contains(&peak), "{sound:?} peaks at {peak}");
        assert!(harshness(&samples) < 0.002, "{sound:?}: {}", harshness(&samples));
        assert_eq!(record(&mut mixer, 0.001), [0.0; 96]);
    }
}

#[test]
fn a_sound_comes_from_its_side_and_fades_with_distance_but_is_never_lost() {
    let heard = |facing, cell| {
        let mut mixer = mixer_facing(facing);
        mixer.play(Cue { sound: Lever, cell: Some(cell) });
        peak_of_each_ear(&record(&mut mixer, 0.03))
    };
    let [left, right] = heard(Compass::North, ivec2(3, 0));
    assert!(right > 3.0 * left && left > 0.0, "east is on the right");
    assert_eq!(heard(Compass::South, ivec2(3, 0)), [right, left]);
    assert_eq!(heard(Compass::East, ivec2(0, -3)), [right, left]);

    let [here, near, far] = [0, 8, 5000].map(|x| heard(Compass::East, ivec2(x, 0)));
    assert_eq!(near[0], near[1]);
    assert!((near[0] / here[0] - 0.5).abs() < 0.01 && (far[0] / here[0] - 0.25).abs() < 0.01);
}

#[test]
fn a_sound_follows_a_turn_and_the_volume_with_no_click() {
    let mut mixer = mixer_facing(Compass::North);
    mixer.play(Cue { sound: Key, cell: Some(ivec2(2, 0)) });
    let before = record(&mut mixer, 0.1);
    mixer.listen_from(Pose::on(IVec2::ZERO, Compass::South), 1.0);
    let turning = record(&mut mixer, 0.05);
    let turned = record(&mut mixer, 0.15);
    mixer.fade_out();
    let fading = record(&mut mixer, 0.08);

    let [left, right] = peak_of_each_ear(&turned);
    assert!(left > 3.0 * right);
    assert!(peak(record(&mut mixer, 0.1)) < 0.0001);
    assert!(harshness(&[before, turning, turned, fading].concat()) < 0.002);
}

#[test]
fn a_crowd_of_sounds_neither_clips_nor_clicks_nor_allocates() {
    let mut mixer = mixer_facing(Compass::North);
    let mut samples = vec![0.0; RATE as usize];
    let allocations = allocation_counter::measure(|| {
        for block in samples.chunks_mut(2048) {
            for sound in EVERY_SOUND.into_iter().cycle().take(120) {
                mixer.play(Cue { sound, cell: Some(ivec2(1, 0)) });
            }
            mixer.fill(block);
        }
    });
    assert_eq!(allocations.count_total, 0);
    samples.extend(record_to_the_end(&mut mixer));
    assert!((0.4..0.9).contains(&peak(samples.iter().copied())));
    assert!(harshness(&samples) < 0.004, "{}", harshness(&samples));
}

#[test]
fn the_nearest_of_many_gates_is_heard() {
    let mut mixer = mixer_facing(Compass::North);
    for x in (50..150).chain([-1]).chain(50..150) {
        mixer.play(Cue { sound: Gate, cell: Some(ivec2(x, 0)) });
    }
    let [left, right] = peak_of_each_ear(&record(&mut mixer, 0.7));
    assert!(left > right);
}

#[test]
fn steps_differ() {
    let mut mixer = mixer_facing(Compass::North);
    let lengths = (0..8).map(|_| {
        mixer.play(Cue { sound: Step, cell: None });
        record_to_the_end(&mut mixer).len()
    });
    assert!(lengths.collect::<std::collections::HashSet<_>>().len() > 2);
}

#[test]
fn a_token_sounds_like_whatever_gave_it() {
    let sounds = |moment: &[(What, i32)]| {
        let happenings: Vec<_> =
            moment.iter().map(|&(what, x)| Happening { what, cell: ivec2(x, 0) }).collect();
        cues_for(&happenings).map(|cue| (cue.sound, cue.cell.map(|cell| cell.x))).collect::<Vec<_>>()
    };
    assert_eq!(sounds(&[(What::ItemTaken, 1)]), [(Item, None)]);
    assert_eq!(sounds(&[(What::ItemTaken, 1), (What::TokenGained, 1)]), [(Key, None)]);
    assert_eq!(sounds(&[(What::DoorOpens, 9)]), [(DoorOpens, Some(9))]);
    assert_eq!(
        sounds(&[(What::SwitchUsed, 1), (What::TokenGained, 1), (What::DoorOpens, 9)]),
        [(Lever, Some(1)), (Gate, Some(9))]
    );
    assert_eq!(sounds(&[(What::DoorOpens, 2), (What::SecretFound, 2)]), [(Secret, Some(2))]);
}
