//! Writes the suite's maps and textures.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::cli::Failure;
use crate::exam::picture::rooms::{CELL, CORRIDOR, PILLAR};
use crate::exam::suite::{self, Kit};
use crate::exam::textures::{self, Format};
use crate::format::geometry::Compass;

const README: &str = "README.txt";
const README_START: &str = "This is the suite of `cub3d test --engine`.\n";

#[derive(Clone)]
pub struct SuiteFolder {
    root: PathBuf,
    pub kit: Kit,
}

impl SuiteFolder {
    /// The maps name their textures by `root` as it is given, so a relative one works from the working directory.
    pub fn new(root: &Path, format: Format, size: usize) -> Self {
        let root =
            if root.is_absolute() || root.starts_with(".") { root.into() } else { Path::new(".").join(root) };
        let folder = root.to_string_lossy().replace(MAIN_SEPARATOR, "/").trim_end_matches('/').into();
        Self { root, kit: Kit { folder, format, size } }
    }

    #[cfg(unix)]
    pub fn with(&self, format: Format, size: usize) -> Self {
        Self { root: self.root.clone(), kit: Kit { folder: self.kit.folder.clone(), format, size } }
    }

    /// Some parsers take only a path such as `./textures/name.xpm`. Such an engine is run from the suite's folder,
    /// which also has a link to each file of the user's.
    #[cfg(unix)]
    pub fn as_working_folder(root: &Path, format: Format, size: usize) -> Result<Self, Failure> {
        let folder = Self { root: root.into(), kit: Kit { folder: ".".into(), format, size } };
        // Once the suite's own folders exist, no link can take their place.
        folder.write_all()?;
        let own_folder = crate::platform::files::absolute(Path::new("."));
        for part in ["", "textures"] {
            for entry in fs::read_dir(own_folder.join(part)).into_iter().flatten().flatten() {
                _ = std::os::unix::fs::symlink(entry.path(), root.join(part).join(entry.file_name()));
            }
        }
        Ok(folder)
    }

    #[cfg(unix)]
    pub fn working_folder(&self) -> Option<PathBuf> {
        (self.kit.folder == "." && self.root.is_absolute()).then(|| self.root.clone())
    }

    /// The same maps and textures in another folder.
    #[cfg(unix)]
    pub fn copy_to(&self, root: &Path) -> Result<(), Failure> {
        let mut copy = Self::new(root, self.kit.format, self.kit.size);
        if self.working_folder().is_some() {
            copy.kit = self.kit.clone();
        }
        copy.write_all()
    }

    /// Fails unless the folder is new, empty, or an earlier copy of the suite.
    pub fn require_room_at(root: &Path) -> Result<(), Failure> {
        let path = root.display();
        if root.to_str().is_none_or(|text| text.contains(char::is_whitespace)) {
            return Err(Failure::could_not_run(format!(
                "`{path}` cannot be a path in a map; use a name with no spaces"
            )));
        }
        let is_empty = fs::read_dir(root).map_or(true, |mut entries| entries.next().is_none());
        if is_empty || fs::read_to_string(root.join(README)).is_ok_and(|text| text.starts_with(README_START))
        {
            return Ok(());
        }
        Err(Failure::could_not_run(format!("{path} has other files in it; give --write-suite a new folder")))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
        let path = self.path(name);
        // It may be a link to a file of the user's.
        _ = fs::remove_file(&path);
        let outcome =
            fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| fs::write(&path, bytes));
        outcome.map_err(|error| Failure::cannot_write(path.display(), &error))
    }

    pub fn write_map(&self, name: &str, template: &str) -> Result<(), Failure> {
        self.write(name, self.kit.fill_in(template))
    }

    pub fn write_textures(&self) -> Result<(), Failure> {
        let Kit { format, size, .. } = self.kit;
        Compass::ALL
            .into_iter()
            .try_for_each(|side| self.write(&self.kit.texture_name(side), textures::file(side, format, size)))
    }

    pub fn write_all(&self) -> Result<(), Failure> {
        let mut readme = format!(
            "{README_START}\nThe maps in good/ and window/ must open. Those in bad/ and arguments/ must be refused.\n\
             Those in either/ may get either answer.\n\n"
        );
        let cases = suite::cases();
        for case in cases.iter().filter(|case| case.template.is_some()) {
            readme += &format!("{}: {}\n", case.arguments[0], case.description);
        }
        self.write(README, readme)?;
        for case in &cases {
            case.template.map_or(Ok(()), |template| self.write_map(case.arguments[0], template))?;
        }
        for heading in Compass::ALL {
            for room in [CORRIDOR, PILLAR, CELL] {
                self.write_map(&room.path(heading), &room.template(heading))?;
            }
        }
        for (name, text) in suite::false_textures(self.kit.format) {
            self.write(&name, text)?;
        }
        let folder = self.path(suite::FOLDER_NAMED_AS_A_MAP);
        fs::create_dir_all(&folder).map_err(|error| Failure::cannot_write(folder.display(), &error))?;
        self.write_textures()
    }
}
