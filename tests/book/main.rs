//! Opening books, through the real binary.

#![allow(clippy::unwrap_used, reason = "a failure in a test's helper is a failed test")]

#[path = "../common/mod.rs"]
mod common;
mod faults;
mod journals;
mod making;
mod survival;
mod using;
mod versions;
mod weak;

use common::folder::Folder;

/// Complete to ply 3 on 5x4.
const SAMPLE: &[u8] = include_bytes!("../data/5x4-v3.book");
/// The same scores in format version 1.
const OLD_SAMPLE: &[u8] = include_bytes!("../data/5x4-v1.book");

const BUILD_SAMPLE: &str = "build --size 5x4 --depth 3";

impl Folder {
    /// A folder with the sample as `sample.book`.
    fn new() -> Folder {
        let folder = Folder::empty();
        folder.write("sample.book", SAMPLE);
        folder
    }

    /// The bytes of the book that `fourfold book ARGS` writes as `name`.
    #[track_caller]
    fn make(&self, args: &str, name: &str) -> Vec<u8> {
        self.run(&format!("book {args} --output {name}"), "").success();
        assert!(!self.path(&format!("{name}.journal")).exists());
        self.read(name)
    }

    #[track_caller]
    fn refuses(&self, args: &str, code: i32, cause: &str) {
        self.run(args, "").failure(code, cause);
    }
}
