//! The making of a book or a shard: what is left to solve, and the bytes that it all comes to.

use std::sync::Mutex;

use super::layer::Layer;
use super::{Entry, Header, Journal, Progress, Scores, Tree, encode, shard};
use crate::board::Position;
use crate::system::files::FileError;
use crate::system::{Shard, lock};

/// A build, whose positions are solved in groups with equal column heights. Threads can share it.
pub struct Build {
    header: Header,
    tree: Tree,
    /// The leaves that the file is to hold.
    wanted: Layer,
    /// Those that the journal lacked at the start.
    lacking: Layer,
    journal: Mutex<Journal>,
}

impl Build {
    /// Takes up the work on the leaves of `tree`, or on one `shard` of them, where `journal` ends.
    pub fn resume(
        tree: Tree,
        shard: Option<Shard>,
        is_weak: bool,
        mut journal: Journal,
    ) -> Result<Build, FileError> {
        let (rules, depth) = (tree.slots.rules(), tree.depth());
        let wanted = shard.map_or_else(|| tree.leaves().clone(), |it| shard::leaves(&tree, it));
        let mut lacking = wanted.clone();
        let header = Header { rules, depth, is_shard: shard.is_some(), is_weak };
        let (mut done, mut unused) = (0, journal.work().entries().count());
        for (slot, entry) in journal.work().scores.at(depth) {
            let Some(kept) = header.admit(entry).filter(|_| lacking.remove(slot)) else { continue };
            done += 1;
            // A weak book drops the length of a win, so the journal must outlive it.
            unused -= usize::from(kept == entry);
        }
        let plan = Progress { depth, done, total: wanted.count() };
        journal.claim(plan, unused)?;
        journal.record_plan(plan)?;
        Ok(Build { header, tree, wanted, lacking, journal: Mutex::new(journal) })
    }

    /// The number of positions in all [`Build::groups`].
    pub fn positions(&self) -> usize {
        self.lacking.count()
    }

    /// The groups that are still to be solved, by the rank of their column heights. Neighbours have
    /// like heights, and so share much of their searches.
    pub fn groups(&self) -> Vec<u64> {
        self.lacking.heights().collect()
    }

    /// Has `solve` give the entry of each position of `group`, and records them. Gives their number.
    /// Neighbours differ in a few discs, mostly in the outer columns.
    pub fn solve(
        &self,
        group: u64,
        mut solve: impl FnMut(&Position) -> Entry,
    ) -> Result<usize, FileError> {
        let (members, rules) = (self.lacking.group(group), self.header.rules);
        let entries: Vec<_> =
            members.map(|(slot, discs)| (slot, solve(&discs.position(rules)))).collect();
        lock(&self.journal).record_scores(&entries).map(|()| entries.len())
    }

    /// The bytes of the file, once every group is solved.
    pub fn to_bytes(&self) -> Vec<u8> {
        let journal = lock(&self.journal);
        // The journal may hold more, from a run with other flags.
        let found = journal.work().scores.at(self.header.depth);
        let wanted = found.filter(|&(slot, _)| self.wanted.contains(slot));
        let mut scores: Scores =
            wanted.filter_map(|(slot, entry)| Some((slot, self.header.admit(entry)?))).collect();
        if !self.header.is_shard {
            self.tree.back_up(self.header, &mut scores);
        }
        encode(self.header, &scores, &Scores::default())
    }

    /// Ends the work, which must be in a file by now.
    pub fn finish(&self) -> Result<(), FileError> {
        lock(&self.journal).remove()
    }
}
