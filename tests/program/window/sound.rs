//! Sound, with no real audio device.

use super::*;

/// The player stands at a door, in a level that has sound, and looks a little to the right of it.
fn at_a_door(variables: &str) -> Window {
    let project = Project::with("1111111/1000001/111D111/100N001/1111111");
    project.write("cub3d.toml", "sound = true\n");
    Window::open(project, Display::new(800, 600), &format!("{variables} cub3d a.cub --pose 3.5,3.5,22"))
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_door_is_heard_on_its_side_and_the_device_is_closed_in_silence() {
    let window = at_a_door("RUST_LOG=cub3d=debug SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=heard");
    assert!(!window.project.path("heard").exists(), "audio waits until it is needed");
    window.send("key space");
    window.wait_for_log("Sound stopped");

    let bytes = fs::read(window.project.path("heard")).unwrap();
    let samples: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    let energy = |ear| samples.iter().skip(ear).step_by(2).map(|sample| sample * sample).sum::<f32>();
    let [left, right] = [0, 1].map(energy);
    assert!(right > 1.0 && left > 1.5 * right, "{left} on the left, and {right} on the right");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn with_no_audio_device_the_game_plays_on_and_prints_nothing() {
    let mut window = at_a_door("SDL_AUDIODRIVER=alsa AUDIODEV=no-such-device");
    let log_at_the_start = window.project.read("log");
    window.send("key space");
    window.wait_for_pixel((100, 250), NORTH);
    window.send("key Escape");
    assert!(window.wait_for_exit().success());
    assert_eq!(window.project.read("log"), log_at_the_start);
}
