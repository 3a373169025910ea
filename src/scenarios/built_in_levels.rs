//! The built-in levels, played from start to end along the solver's solutions.

use super::game::Game;
use crate::platform::files::built_in_maps;
use crate::testing::Folder;

const LONGEST_LEVEL_IN_MILLISECONDS: u64 = 300_000;

#[test]
fn each_level_is_played_to_its_end_and_leads_to_the_next() {
    let mut game = Game::of_built_in_levels(Folder::new());
    for name in built_in_maps() {
        assert_eq!(game.app.workspace().file_name(), name);
        assert_eq!(game.keys("Enter").app.workspace().file_name(), name, "Enter waits for the win");
        game.keys("F10").wait(LONGEST_LEVEL_IN_MILLISECONDS);
        assert!(game.app.world().progress().is_complete(), "{name}: stuck at {:?}", game.player());
        assert_eq!(game.menu(), Some("card"), "{name}");
        game.keys("Enter");
    }
    assert_eq!(game.menu(), Some("ending"));
}

#[test]
fn there_are_five_levels_and_each_is_clean_and_has_a_title_and_a_goal() {
    let mut game = Game::of_built_in_levels(Folder::new());
    for name in ["1-cellar.cub", "2-dungeon.cub", "3-reactor.cub", "4-temple.cub", "5-garden.cub"] {
        assert_eq!(game.app.workspace().file_name(), name);
        assert_eq!(game.problem_rules(), [""; 0], "{name}");
        let setup = &game.app.workspace().level().setup;
        assert!(setup.title.is_some() && setup.goal.is_some(), "{name}");
        game.keys("PageDown");
    }
    assert_eq!(game.keys("PageUp").app.workspace().file_name(), "4-temple.cub", "no map follows the garden");
}
