//! Judges the first picture of the corridor's room, at each of the four headings.

use glam::IVec2;

use super::rooms::{CORRIDOR, Eye, Reading};
use super::surfaces::{Look, Surface};
use super::walls::{Facing, Placement, Walls};
use super::{Comparison, View};
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::suite::channels;
use crate::exam::textures::key;
use crate::format::geometry::Compass;

pub const NO_WALLS: &str = "no wall with the map's textures was found in the picture";

pub struct Sight {
    pub heading: Compass,
    pub view: View,
    pub walls: Walls,
}

impl Sight {
    pub fn new(heading: Compass, view: View) -> Self {
        Self { heading, walls: Walls::of(&view), view }
    }

    pub fn is_flawless(&self) -> bool {
        self.walls.facing == Facing::Right && self.walls.placement.is_some()
    }

    /// Each is the way that a wall is looked at, and the texture on it.
    fn textures(&self) -> impl Iterator<Item = (Compass, Compass)> {
        let is_ahead = matches!(self.walls.facing, Facing::Right | Facing::Mirrored) && self.view.has_walls();
        let walls = [(self.heading, self.walls.front), (self.heading.clockwise(), self.walls.right)];
        walls.into_iter().filter(move |_| is_ahead).filter_map(|(looking, seen)| Some((looking, seen?)))
    }
}

/// The reading that fits the most walls.
pub fn reading(sights: &[Sight]) -> Reading {
    let fits = |reading: Reading| {
        sights
            .iter()
            .flat_map(Sight::textures)
            .filter(|&(way, seen)| reading.texture_seen(way) == seen)
            .count()
    };
    if fits(Reading::Block) > fits(Reading::Room) {
        return Reading::Block;
    }
    Reading::Room
}

/// What one sight says on one topic.
enum Answer {
    Right,
    Wrong(String),
    Unclear(&'static str),
}

pub fn checks(sights: &[Sight]) -> Vec<Check> {
    let reading = reading(sights);
    let check = |topic, judge: &dyn Fn(&Sight) -> Answer| combine(topic, sights, reading, judge);
    let mut sides = check(Topic::Sides, &|sight| side(sight, reading));
    if sides.status == Status::Passed {
        sides.note = format!("looking north shows `{}`", key(reading.texture_seen(Compass::North)));
    }
    vec![
        check(Topic::Heading, &heading),
        sides,
        check(Topic::WholeTextures, &wholeness),
        check(Topic::Mirroring, &mirroring),
        check(Topic::Colors, &colors),
    ]
}

/// The subject names no size of texture, so an engine that assumes one only gets a warning.
pub fn qualify_by_size(check: &mut Check, size: usize, wrong_size: Option<usize>) {
    match (check.status, wrong_size) {
        (Status::Passed, Some(wrong)) => {
            check.status = Status::Warning;
            check.note = format!("at {size}x{size}, but not at {wrong}x{wrong}");
        }
        (Status::Failed, _) => {
            check.note = "if your engine needs one size, give it with --texture-size".into()
        }
        _ => (),
    }
}

fn combine(topic: Topic, sights: &[Sight], reading: Reading, judge: &dyn Fn(&Sight) -> Answer) -> Check {
    let mut findings: Vec<Finding> = Vec::new();
    let (mut first_wrong, mut first_unclear) = (None, None);
    for sight in sights {
        let path = CORRIDOR.path(sight.heading);
        match judge(sight) {
            Answer::Right => (),
            Answer::Unclear(reason) => first_unclear = first_unclear.or(Some((sight, reason))),
            Answer::Wrong(message) => {
                first_wrong = first_wrong.or(Some(sight));
                match findings.iter_mut().find(|finding| finding.message == message) {
                    Some(finding) => finding.maps.push(path),
                    None => findings.push(Finding::new(&path, message)),
                }
            }
        }
    }
    if let Some(sight) = first_wrong {
        let comparison = compare(sight, reading, &findings[0].message);
        return Check::of_findings(topic, findings).showing(Some(comparison));
    }
    match first_unclear {
        Some((_, reason)) if topic != Topic::Heading => Check::new(topic, Status::NotTested, reason),
        Some((sight, reason)) => {
            Check::new(topic, Status::NotTested, reason).showing(Some(compare(sight, reading, reason)))
        }
        None if sights.len() < Compass::ALL.len() => {
            Check::new(topic, Status::NotTested, "a window did not stay open")
        }
        None => Check::new(topic, Status::Passed, ""),
    }
}

pub fn compare(sight: &Sight, reading: Reading, message: &str) -> Comparison {
    let picture = sight.view.picture.clone();
    let size = IVec2::new(picture.width as i32, picture.height as i32);
    let expected = CORRIDOR.draw(sight.heading, reading, Eye::AT_SPAWN, size);
    Comparison {
        heading: format!("{}\n{message}", CORRIDOR.path(sight.heading)),
        panels: vec![
            ("Your engine".into(), picture),
            ("Expected (the field of view may differ)".into(), expected),
        ],
    }
}

fn heading(sight: &Sight) -> Answer {
    if !sight.view.has_walls() {
        return Answer::Unclear(NO_WALLS);
    }
    let spawn = &key(sight.heading)[..1];
    match sight.walls.facing {
        Facing::Right => Answer::Right,
        Facing::Mirrored => {
            Answer::Wrong("left and right are swapped: the corridor should be on the right".into())
        }
        Facing::Elsewhere => Answer::Wrong(format!(
            "the spawn `{spawn}` does not face {}, where there is a corridor",
            sight.heading.name()
        )),
        Facing::Unclear => Answer::Unclear("the room could not be recognised"),
    }
}

fn side(sight: &Sight, reading: Reading) -> Answer {
    if !sight.view.has_walls() {
        // With its floor and ceiling in place, this is the game and not a title screen.
        if matches!(colors(sight), Answer::Right) {
            return Answer::Wrong("the walls do not show the map's textures, or not in their colours".into());
        }
        return Answer::Unclear(NO_WALLS);
    }
    if sight.textures().next().is_none() {
        return Answer::Unclear("the heading must be right first");
    }
    match sight.textures().find(|&(way, seen)| reading.texture_seen(way) != seen) {
        Some((way, seen)) => Answer::Wrong(format!(
            "the wall to the player's {} shows `{}`, and should show `{}`",
            way.name(),
            key(seen),
            key(reading.texture_seen(way))
        )),
        None => Answer::Right,
    }
}

fn wholeness(sight: &Sight) -> Answer {
    match (sight.walls.placement, sight.walls.facing) {
        (Some(_), _) => Answer::Right,
        _ if !sight.view.has_walls() => Answer::Unclear(NO_WALLS),
        (None, Facing::Right | Facing::Mirrored) => Answer::Wrong(
            "a wall does not show its whole texture once: a yellow frame around two letters".into(),
        ),
        (None, _) => Answer::Unclear("the heading must be right first"),
    }
}

fn mirroring(sight: &Sight) -> Answer {
    let fault = match sight.walls.placement {
        Some(Placement::Upright) => return Answer::Right,
        None => return Answer::Unclear("no whole texture was seen"),
        Some(Placement::Mirrored) => "mirrored",
        Some(Placement::UpsideDown) => "upside down",
        Some(Placement::TurnedRound) => "mirrored and upside down",
    };
    Answer::Wrong(format!("looking {}, the texture is {fault}", sight.heading.name()))
}

fn colors(sight: &Sight) -> Answer {
    let mut faults = Vec::new();
    for (surface, name, key) in [(Surface::Floor, "floor", "F"), (Surface::Ceiling, "ceiling", "C")] {
        let seen = match surface.look_in(&sight.view) {
            Look::Right | Look::Shaded => continue,
            Look::Hidden => return Answer::Unclear("a wall fills the picture"),
            Look::Plain(color) => channels(color),
            Look::Patterned => "a pattern".into(),
        };
        faults.push(format!("the {name} is {seen}, but `{key}` is {}", channels(surface.color())));
    }
    match faults.len() {
        0 => Answer::Right,
        2 if !sight.view.has_walls() => Answer::Unclear(NO_WALLS),
        _ => Answer::Wrong(faults.join("; ")),
    }
}
