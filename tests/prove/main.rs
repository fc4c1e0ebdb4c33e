//! `fourfold prove`, through the real binary.

#![allow(clippy::unwrap_used, reason = "a failure in a test's helper is a failed test")]

#[path = "../common/mod.rs"]
mod common;
mod journals;
mod playing;
mod proving;
mod sharing;
mod verifying;

use common::folder::Folder;

/// Samples of version 1: that the second player wins 6x4, and the answers that showed it.
const PROOF: &str = include_str!("../data/6x4-v1.proof");
const JOURNAL: &str = include_str!("../data/6x4-v1.proof.journal");

/// Leaves this small give even a small board a proof with some depth.
const PROVE_6X4: &str = "prove --size 6x4 --leaf-nodes 500 --threads 1 --output p";

impl Folder {
    fn with(name: &str, text: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::empty();
        folder.write(name, text.as_ref());
        folder
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The result of the proof `p`, all of which must verify.
    #[track_caller]
    fn verified_result(&self) -> String {
        let verified = self.json("prove verify p", "");
        assert_eq!((&verified["solved"], &verified["faults"]), (&verified["leaves"], &0.into()));
        assert_eq!(verified["complete"], true);
        verified["result"].as_str().unwrap().to_owned()
    }
}

/// `text` as editors and shells save it.
fn saved_forms(text: &str) -> [Vec<u8>; 4] {
    let windows = text.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let edited = format!("# mine\n\n{}", text.replace(' ', " \t").trim_end());
    [format!("\u{feff}{text}").into(), windows.into(), wide, edited.into()]
}
