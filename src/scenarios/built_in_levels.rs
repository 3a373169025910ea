//! The built-in levels, played from start to end along the solver's solutions.

use super::game::Game;
use crate::format::cub::Role;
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

#[test]
fn each_level_has_an_exit_a_sign_and_treasure_and_uses_and_names_all_its_kinds() {
    let mut game = Game::of_built_in_levels(Folder::new());
    for name in built_in_maps() {
        let level = game.app.workspace().level();
        let grid = &level.map.grid;
        let kinds = Vec::from_iter(grid.legend().kinds().iter().filter(|kind| kind.is_declared));
        for kind in &kinds {
            let is_used = grid.find(grid.legend().cell_of(kind.symbol).into()).next().is_some();
            assert!(is_used, "{name} does not use `{}`", kind.symbol);
            assert!(kind.name.is_some(), "{name}: `{}` has no name", kind.symbol);
        }
        assert!(level.puzzle().has_exit(), "{name}");
        assert!(kinds.iter().any(|kind| kind.behavior.says.is_some()), "{name}");
        assert!(
            kinds.iter().any(|kind| kind.role == Role::Item && kind.behavior.optional == Some(true)),
            "{name}"
        );
        game.keys("PageDown");
    }
}
