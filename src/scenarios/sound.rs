//! What the app asks its window to play.

use std::mem;

use super::game::*;
use crate::app::View;
use crate::engine::sound::Sound;

const HALL: &str = "11111111/1E02D021/11111111";

fn sounds_since_last_time(game: &mut Game) -> Vec<Sound> {
    game.settle();
    let mut sounds: Vec<_> = mem::take(&mut game.cues).iter().map(|cue| cue.sound).collect();
    sounds.dedup();
    sounds
}

fn play_through(game: &mut Game) -> Vec<Sound> {
    game.hold("w", 1000);
    game.keys("Space").wait(600);
    game.hold("w", 1500);
    sounds_since_last_time(game)
}

#[test]
fn only_a_level_that_asks_for_sound_has_any() {
    let mut game = Game::in_project("sound = true", HALL, View::Playing);
    let mut sounds = play_through(&mut game);
    assert!(sounds.contains(&Sound::Step));
    sounds.retain(|&sound| sound != Sound::Step);
    assert_eq!(sounds, [Sound::Item, Sound::DoorOpens, Sound::Item, Sound::Victory]);

    let mut game = Game::playing(HALL);
    assert_eq!((play_through(&mut game), game.app.volume(), game.menu()), (vec![], 0.0, Some("card")));
    game.keys("n n").assert_says("this level has none");
}

#[test]
fn a_key_mutes_and_the_slider_unmutes_and_both_are_remembered() {
    let mut game = Game::in_project("sound = true", HALL, View::Playing);
    game.keys("n").assert_says("Sound off");
    let mut game = game.restart(View::Playing);
    assert_eq!((play_through(&mut game), game.app.volume()), (vec![], 0.0));

    game.keys("r p").click_on("Settings");
    game.assert_shows("muted");
    game.keys("Down*5 Left*2").assert_shows("50%");
    assert_eq!(sounds_since_last_time(&mut game), [Sound::Item]);
    assert_eq!(game.keys("n").app.volume(), 0.0);
    assert_eq!(game.keys("n").app.volume(), 0.25);
    assert_eq!(game.restart(View::Playing).app.volume(), 0.25);
}
