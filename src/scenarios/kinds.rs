//! The library, and changing, duplicating, deleting and replacing kinds.

use std::collections::BTreeSet;

use super::game::{Game, PROJECT, ROOM, file};
use crate::app::View;
use crate::format::cub::{Kind, Rgb, Role};
use crate::level::library;
use crate::platform::files;

const ROWS: &str = "1777111/1p000p1/100N001/1000001/1111111";
const KINDS: &str = "[cells]\n7 = 'wall'\np = { is = 'prop', name = 'pot' } # ours\n";

fn kind_named<'a>(game: &'a Game, name: &str) -> &'a Kind {
    game.app.workspace().map().grid.legend().kinds().iter().find(|kind| kind.name() == name).unwrap()
}

fn inspect(game: &mut Game, symbol: char) {
    game.wait(500);
    game.click(game.app.button_of_brush(symbol).unwrap().centre());
    game.keys("F8");
}

#[test]
fn every_entry_of_the_library_arrives_ready_to_paint() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    for entry in library::entries() {
        game.keys("j").types(&entry.name).keys("Enter");
        let kind = kind_named(&game, &entry.name).clone();
        let level = game.app.workspace().level();
        assert_eq!(
            level.pictures_of(&kind).iter().filter(|it| it.picture().is_some()).count(),
            entry.picture.iter().count()
        );
        assert_eq!(kind.light.is_some(), entry.fields.contains_key("light"), "{}", entry.name);
        assert_eq!(kind.frames, entry.frames());
        assert_eq!(game.problem_rules(), [""; 0], "{}", entry.name);
        assert_eq!(game.keys("Ctrl+z").project_text(), "");
    }
}

#[test]
fn the_library_has_every_kind_of_the_built_in_levels() {
    let game = Game::of_built_in_levels(crate::testing::Folder::new());
    for kind in game.app.workspace().level().setup.project.project().kinds() {
        if let crate::format::cub::KindTexture::File(path) = &kind.texture {
            assert!(files::library_entry_for(&path.to_string_lossy()).is_some(), "{path:?}");
        }
    }
}

#[test]
fn a_key_brings_its_door_and_each_pair_of_teleporters_is_its_own() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    game.keys("Up Left*3");
    for name in ["brass key", "brass door", "teleporter", "return teleporter", "teleporter"] {
        game.keys("j").types(name).keys("Enter Right Space");
    }
    assert_eq!(kind_named(&game, "brass key").behavior.gives, kind_named(&game, "brass door").behavior.needs);
    assert_eq!(game.app.palette().len(), 6);
    let legend = game.app.workspace().map().grid.legend();
    for kind in legend.kinds().iter().filter(|kind| kind.name().contains("teleporter")) {
        assert_eq!(legend.kind_of(kind.behavior.leads_to.unwrap()).behavior.leads_to, Some(kind.symbol));
    }
}

#[test]
fn a_lever_that_is_painted_makes_the_next_one_open_a_gate_of_its_own() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    for (name, keys) in [("lever", ""), ("lever", "Left Space"), ("wall lever", "Left Space"), ("gate", "")] {
        game.keys("j").click_item(name);
        game.keys(keys);
    }
    assert_eq!(game.app.palette().len(), 4);
    assert_eq!(kind_named(&game, "wall lever 2").behavior.gives, ["gate 2"]);
    assert_eq!(kind_named(&game, "gate 2").behavior.needs, ["gate 2"]);
}

#[test]
fn the_keys_2_and_3_paint_the_usual_item_and_door_and_ctrl_p_finds_the_others() {
    let project = "[cells]\nk = { is = 'item', name = 'zinc key' }\nG = 'door'\n2 = 'item'\nD = 'door'\n";
    let mut game = Game::in_project(project, ROOM, View::Editing);
    game.keys("Left 2 Space Left 3 Space Up Ctrl+p").types("zinc").keys("Enter Space");
    assert_eq!(game.rows(), "1111111/1k00001/1D2N001/1000001/1111111");
}

#[test]
fn a_brazier_made_with_k_gives_light() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    game.make_kind("prop", "L", "brazier.gif");
    assert_eq!(kind_named(&game, "brazier").light, Some(Rgb([130, 72, 16])));
}

#[test]
fn the_list_of_pictures_has_groups_and_no_duplicates() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    for copy in ["textures/brick.xpm", "old/copy.xpm"] {
        game.folder.write(copy, files::picture_bytes("textures/brick.xpm".as_ref()).unwrap());
    }
    game.keys("F2 Enter").click_on("project");
    let tiles = |game: &Game| {
        Vec::from_iter(
            game.app.widgets().into_iter().flat_map(|it| it.texts).filter(|text| text.contains('.')),
        )
    };
    assert_eq!(tiles(&game), ["copy.xpm", "wall.xpm"]);
    game.resize(2400, 600);
    game.keys("Shift+Tab");
    let mut labels = Vec::new();
    for _ in 0..200 {
        labels.extend(game.keys("Right").chosen().split(", ").last().map(String::from));
    }
    labels.dedup();
    let stems = BTreeSet::from_iter(labels.iter().map(|label| label.split('.').next().unwrap()));
    assert!(stems.len() == labels.len() && stems.len() > 90 && !stems.contains("brick"), "{labels:?}");
}

#[test]
fn the_palette_has_the_levels_own_kinds_first_and_writes_only_keys() {
    let mut game = Game::in_project(
        &format!("{KINDS}[maps.'a.cub']\ncells.3 = {{ is = 'floor', texture = 'wall.xpm' }}"),
        ROWS,
        View::Editing,
    );
    assert_eq!(game.app.palette(), ['3', '7', 'p']);
    let texts = |symbol| {
        game.app
            .widgets()
            .into_iter()
            .find(|it| Some(it.rect) == game.app.button_of_brush(symbol))
            .unwrap()
            .texts
    };
    assert_eq!([texts('3'), texts('7'), texts('p')], [vec![], vec!["“7”", "7"], vec!["“p”"]]);
    game.mouse(crate::app::Mouse::Move {
        to: game.app.button_of_brush('p').unwrap().centre(),
        motion: Default::default(),
    });
    assert!(game.app.tooltip().starts_with("pot `p`\nprop of the project"));
}

#[test]
fn deleting_a_kind_clears_its_cells_in_the_same_step() {
    let mut game = Game::in_project(KINDS, ROWS, View::Editing);
    for symbol in ['p', '7'] {
        inspect(&mut game, symbol);
        game.click_item("Delete");
    }
    assert_eq!((game.rows().as_str(), game.project_text()), (ROOM, ""));
    game.keys("Ctrl+z*2");
    assert_eq!((game.text(), game.project_text()), (file(ROWS).as_str(), KINDS));
}

#[test]
fn a_kind_that_another_map_uses_is_not_taken_from_it() {
    let mut game = Game::in_project(KINDS, ROWS, View::Editing);
    game.folder.write("deep/b.cub", file(&ROWS.replace('7', "1")));
    for button in ["Delete", "level"] {
        inspect(&mut game, 'p');
        game.click_item(button);
        game.assert_says("deep/b.cub uses this kind too");
        assert_eq!(game.project_text(), KINDS);
    }
    game.keys("Escape");
    inspect(&mut game, '7');
    game.click_item("level");
    assert_eq!(
        game.project_text(),
        KINDS.replace("7 = 'wall'\n", "") + "\n[maps.\"a.cub\"]\ncells.7 = \"wall\"\n"
    );
    game.click_item("project");
    assert!(!game.project_text().contains("maps") && game.project_text().contains("7 = "));
}

#[test]
fn a_duplicate_is_beside_its_original_and_changes_by_itself() {
    let mut game = Game::in_project(KINDS, ROWS, View::Editing);
    inspect(&mut game, 'p');
    game.click_item("Duplicate");
    game.keys("Up*20 Down Right");
    assert_eq!([kind_named(&game, "pot").role, kind_named(&game, "pot 2").role], [Role::Prop, Role::Wall]);
    game.keys("Escape Left Space Ctrl+s");
    assert_eq!(game.rows(), ROWS.replace("0N", "PN"));
    assert!(game.folder.read(PROJECT).starts_with(KINDS));
}

#[test]
fn a_new_character_takes_the_cells_and_the_teleporters_along() {
    let project = "[cells]\nt = 'floor'\nT = { is = 'floor', leads-to = 't' }\n";
    let mut game = Game::in_project(project, "11111/1NTt1/11111", View::Editing);
    inspect(&mut game, 't');
    game.click_item("Character");
    game.types("é").keys("Enter");
    assert_eq!(game.rows(), "11111/1NTé1/11111");
    assert_eq!(game.project_text(), "[cells]\nT = { is = 'floor', leads-to = \"é\" }\n\"é\" = \"floor\"\n");
}

#[test]
fn another_type_drops_the_fields_that_it_cannot_have() {
    let mut game =
        Game::in_project("[cells]\nG = { is = 'door', secret = true, name = 'x' }\n", ROOM, View::Editing);
    inspect(&mut game, 'G');
    game.keys("Down Left*2 Right*3");
    assert_eq!(game.project_text(), "[cells]\nG = { is = \"item\", name = 'x' }\n");
}

#[test]
fn replace_all_works_in_the_selection_or_else_in_the_whole_map() {
    let mut game = Game::in_project(KINDS, ROWS, View::Editing);
    game.keys("Ctrl+r").types("pot").keys("Enter").types("item").keys("Enter");
    assert_eq!(game.rows(), ROWS.replace('p', "2"));
    game.keys("Ctrl+z Up*2 Shift+Left Ctrl+r Enter Enter");
    assert_eq!(game.rows(), ROWS.replace("777", "711"));
}
