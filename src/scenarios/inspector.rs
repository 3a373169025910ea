//! The inspector sets every field of the project file.

use serde_json::Value as Json;

use super::game::{Game, MAP, PROJECT, ROOM, file};
use crate::app::{Button, Mouse, View};
use crate::level::project::{self, value_at};

/// It has comments, single quotes and CRLF, all of which must survive.
const WITH_KINDS: &str = "# Ours.\r\n[campaign]\r\nlevels = ['a.cub', 'b.cub'] # two\r\n\r\n[cells]\r\n\
    G = 'door'\r\np = { is = 'prop', frames = 4 }\r\nk = 'item'\r\n7 = 'wall' # plain\r\nt = 'floor'\r\n";

/// The path and the schema of each value in this table, and in the tables inside it.
fn leaves<'a>(table: &'a Json, path: &[&'a str]) -> Vec<(Vec<&'a str>, &'a Json)> {
    let mut found = Vec::new();
    for (name, schema) in table["properties"].as_object().unwrap() {
        let path = [path, &[name]].concat();
        if schema.get("properties").is_some() {
            found.extend(leaves(schema, &path));
        } else if !["cells", "maps"].contains(&name.as_str()) && schema.get("$ref").is_none() {
            found.push((path, schema));
        }
    }
    found
}

fn explains(game: &Game, schema: &Json) -> bool {
    let description: String = schema["description"].as_str().unwrap().chars().take(40).collect();
    game.app.text_on_screen().replace(" | ", " ").contains(&description)
}

/// Gives the chosen row a new value, with the keys alone.
fn change_the_chosen_row(game: &mut Game, schema: &Json) {
    game.keys("Enter");
    let text = match (game.app.overlay().unwrap(), schema["type"].as_str()) {
        ("level_list", _) => {
            game.keys("Ctrl+Down Escape");
            return;
        }
        ("picker", _) if schema["minLength"] == 1 && schema["maxLength"].is_null() => "lever",
        ("picker", _) => "",
        ("color", _) => "1,2,3",
        _ if !game.app.takes_text() => return,
        (_, Some("integer" | "number")) => "2",
        (_, Some("object")) => "FL=floor",
        _ => "S",
    };
    game.types(text).keys("Enter");
}

/// Saves the change, and then undoes it and saves again.
#[track_caller]
fn assert_sets_and_undoes(game: &mut Game, path: &[&str]) {
    let value_on_disk = |game: &Game| value_at(&game.folder.read(PROJECT).parse().unwrap(), path).cloned();
    let before = value_on_disk(game);
    game.keys("Ctrl+s");
    assert!(
        value_on_disk(game).is_some() && value_on_disk(game) != before,
        "{path:?}: {}",
        game.folder.read(PROJECT)
    );
    assert!(game.banner().is_none_or(|banner| !banner.contains("bad-config")));
    game.keys("Ctrl+z Ctrl+s Escape");
    assert_eq!((game.folder.read(PROJECT).as_str(), game.on_disk()), (WITH_KINDS, file(ROOM)), "{path:?}");
    assert_eq!(game.app.overlay(), None, "{path:?}");
}

#[track_caller]
fn find_with_ctrl_p(game: &mut Game, owner: &str, name: &str, schema: &Json) {
    game.keys("Ctrl+p").types(&format!("{owner}: {name}")).keys("Enter");
    assert!(explains(game, schema), "{owner} {name}: {}", game.app.text_on_screen());
}

#[test]
fn every_field_of_the_schema_is_found_set_saved_and_undone() {
    let schema: Json = serde_json::from_str(&project::json_schema()).unwrap();
    let mut game = Game::in_project(WITH_KINDS, ROOM, View::Editing);
    game.folder.write("b.cub", file(ROOM));
    let section = &schema["definitions"]["section"];
    let kind = &section["properties"]["cells"]["additionalProperties"]["anyOf"][1];
    assert!(
        leaves(&schema, &[]).len() >= 4 && leaves(section, &[]).len() >= 16 && leaves(kind, &[]).len() >= 16
    );

    for (path, field) in leaves(&schema, &[]) {
        find_with_ctrl_p(&mut game, "campaign", &path.join("."), field);
        change_the_chosen_row(&mut game, field);
        assert_sets_and_undoes(&mut game, &path);
    }
    for (path, field) in leaves(section, &[]) {
        find_with_ctrl_p(&mut game, "level", &path.join("."), field);
        change_the_chosen_row(&mut game, field);
        assert_sets_and_undoes(&mut game, &[&["maps", MAP], &path[..]].concat());
        // At the top of the file, `inherit` does nothing.
        if path != ["inherit"] {
            game.keys("F9");
            assert!((0..40).any(|_| explains(game.keys("Down"), field)), "{path:?}");
            change_the_chosen_row(&mut game, field);
            assert_sets_and_undoes(&mut game, &path);
        }
    }
    for (path, field) in leaves(kind, &[]) {
        let roles = kind["dependencies"][path[0]]["properties"]["is"]["enum"].as_array();
        let mut kinds = [("door", "G"), ("wall", "7"), ("item", "k"), ("prop", "p")].into_iter();
        let takes_it =
            |(role, _): &(&str, _)| roles.map_or(*role == "prop", |roles| roles.contains(&(*role).into()));
        let symbol = kinds.find(takes_it).unwrap().1;
        game.wait(500);
        game.click(game.app.button_of_brush(symbol.parse().unwrap()).unwrap().centre());
        find_with_ctrl_p(&mut game, "kind", path[0], field);
        change_the_chosen_row(&mut game, field);
        assert_sets_and_undoes(&mut game, &["cells", symbol, path[0]]);
    }
}

fn inspecting(field: &str) -> Game {
    let mut game = Game::in_project("", ROOM, View::Editing);
    game.keys("Ctrl+p").types(field).keys("Enter");
    game
}

#[test]
fn a_wrong_value_is_refused_in_its_field_with_the_reason() {
    let too_long = "a".repeat(201);
    for (field, typed, reason) in [
        ("tab width", "17", "must be a whole number from 1 to 16"),
        ("tab width", "four", "expected a whole number from 1 to 16"),
        ("fog distance", "0", "must be a number above 0"),
        ("fog distance", "inf", "must be a number above 0"),
        ("level: title", &too_long, "longer than the limit of 200"),
        ("own keys", "FL=roof", "unknown meaning of a key `roof`"),
    ] {
        let mut game = inspecting(field);
        game.keys("Enter");
        typed.chars().for_each(|character| _ = game.types(&character.to_string()));
        game.keys("Enter");
        assert!(
            game.app.text_on_screen().replace(" | ", " ").contains(reason),
            "{}",
            game.app.text_on_screen()
        );
        assert!(game.app.takes_text());
        assert_eq!(game.keys("Down").project_text(), "", "{field}");
        game.assert_says(reason);
    }
}

#[test]
fn typing_is_one_step_and_escape_takes_it_back() {
    let mut game = inspecting("level: title");
    game.keys("Enter").types("A \"b\"").types(" \\ é");
    assert_eq!(game.app.workspace().level().setup.title.as_deref(), Some("A \"b\" \\ é"));
    assert_eq!(game.keys("Escape").project_text(), "");
    game.keys("Enter").types("x").types("y").keys("Enter Down Enter").types("z").keys("Enter Ctrl+z");
    assert_eq!(game.project_text(), "[maps.\"a.cub\"]\ntitle = \"xy\"\n");
    assert_eq!(game.keys("Up Delete").project_text(), "");
}

#[test]
fn the_view_follows_a_drag_which_is_one_step() {
    for field in ["ambient", "fog distance"] {
        let mut game = inspecting(field);
        if field == "ambient" {
            game.keys("Enter");
        }
        let widgets = game.app.widgets();
        let rect = match field {
            "ambient" => widgets.iter().map(|widget| widget.rect).max_by_key(|rect| rect.height).unwrap(),
            _ => widgets[widgets.iter().position(|widget| widget.is_chosen).unwrap() - 1].rect,
        };
        let pixel_in_the_view = game.app.editor_layout().large_view.centre();
        let mut colors = Vec::new();
        game.wait(500);
        game.mouse(Mouse::Down(Button::Left, rect.centre()));
        for share in [3, 5, 9] {
            game.mouse(Mouse::Move { to: rect.corner() + rect.size() / share, motion: Default::default() });
            colors.push(game.frame()[(pixel_in_the_view.y * game.size.x + pixel_in_the_view.x) as usize]);
        }
        game.mouse(Mouse::Up(Button::Left));
        assert!(colors[0] != colors[1] && colors[1] != colors[2], "{field}: {colors:x?}");
        if field == "ambient" {
            game.keys("Enter");
        }
        assert_eq!(game.keys("Ctrl+z").project_text(), "");
    }
}

#[test]
fn a_levels_own_value_wins_over_a_later_pattern() {
    let project = "[maps.'a.cub']\ntitle = 'own'\n[maps.'*']\ntitle = 'all'\n";
    let mut game = Game::in_project(project, ROOM, View::Editing);
    game.keys("F7 Enter").types("new").keys("Enter");
    assert_eq!(game.app.workspace().level().setup.title.as_deref(), Some("new"));
    assert!(game.project_text().contains("[maps.'*']\ntitle = 'all'\n"));
}

#[test]
fn all_four_walls_take_one_texture_in_one_step() {
    let mut game = Game::in_project("", ROOM, View::Editing);
    game.keys("F7").click_on("Walls");
    game.types("sandstone.png").keys("Enter");
    assert_eq!(game.text(), file(ROOM).replace("wall.xpm", "./sandstone.png"));
    assert_eq!(game.keys("Ctrl+z").text(), file(ROOM));
}
