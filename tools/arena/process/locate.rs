//! Finds the file that a `cmd` names.

use std::env;
use std::path::{self, Path, PathBuf};

/// The engine that is installed with the arena.
pub const FOURFOLD: &str = "fourfold";

/// The absolute path of `program`, looked for in `directories` and then, if it is a plain name, on
/// the PATH. `fourfold` is first looked for beside the arena.
pub fn locate(program: &Path, directories: &[&Path]) -> Option<PathBuf> {
    let mut places: Vec<PathBuf> = Vec::new();
    if program == Path::new(FOURFOLD) {
        places.extend(env::current_exe().ok().and_then(|arena| Some(arena.parent()?.to_owned())));
    }
    places.extend(directories.iter().map(|&directory| directory.to_owned()));
    if program.components().count() == 1 {
        places.extend(env::var_os("PATH").iter().flat_map(env::split_paths));
    }
    let with_suffix = program.with_added_extension(env::consts::EXE_EXTENSION);
    let mut candidates =
        places.iter().flat_map(|place| [place.join(program), place.join(&with_suffix)]);
    path::absolute(candidates.find(|path| path.is_file())?).ok()
}
