//! What a journal's records hold: each is a [`Record`] in the encoding of `postcard`.

use serde::{Deserialize, Serialize};

use crate::book::{Entry, Slot};
use crate::system::files::as_record;

/// The most slots that one record spans, so that few scores far apart take little room.
const MOST_SPAN: u64 = 1024;
/// Eight symbols of `width` bits fill `width` bytes.
const PACK: usize = 8;

#[derive(Serialize, Deserialize)]
pub enum Record {
    /// A run has started.
    Plan(Progress),
    /// A symbol of `width` bits for each slot from `first` on, lowest bits first: 0 for no score,
    /// and from 1 on the codes 0, -1, 1, -2 and so on.
    Scores { first: Slot, width: u8, symbols: Vec<u8> },
    /// A score, and the nodes that it took from an empty table.
    Cost { slot: Slot, score: i8, nodes: u64 },
}

/// A run has solved `done` of the `total` positions that it needs, of at most `depth` discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub depth: usize,
    pub total: usize,
    pub done: usize,
}

impl Record {
    pub fn read(contents: &[u8]) -> Option<Record> {
        postcard::from_bytes(contents).ok()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        as_record(postcard::to_stdvec(self).expect("a vector grows"))
    }

    /// The records that hold `entries`, which are in order.
    pub fn of_scores(entries: &[(Slot, Entry)]) -> impl Iterator<Item = Record> {
        let span = |slot: Slot| (slot.ply, slot.heights, slot.colouring / MOST_SPAN);
        entries.chunk_by(move |left, right| span(left.0) == span(right.0)).map(|entries| {
            let (first, mut symbols) = (entries[0].0, Vec::new());
            for &(slot, score) in entries {
                symbols.resize((slot.colouring - first.colouring) as usize, 0);
                symbols.push(1 + 2 * score.code().unsigned_abs() - u8::from(score.code() < 0));
            }
            let width = symbols.iter().max().map_or(1, |most| most.ilog2() as u8 + 1);
            let packs = symbols.chunks(PACK).flat_map(|pack| {
                let bits = pack.iter().rfold(0, |bits, &symbol| bits << width | u64::from(symbol));
                bits.to_le_bytes().into_iter().take(width.into())
            });
            Record::Scores { first, width, symbols: packs.collect() }
        })
    }
}

/// The entries of a [`Record::Scores`].
pub fn unpack(first: Slot, width: u8, symbols: &[u8]) -> impl Iterator<Item = (Slot, Entry)> {
    let width = usize::from(width).clamp(1, u8::BITS as usize);
    let symbols = symbols.chunks_exact(width).flat_map(move |pack| {
        let bits = pack.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        (0..PACK).map(move |index| ((bits >> (index * width)) % (1 << width)) as u8)
    });
    symbols.enumerate().filter(|&(_, symbol)| symbol > 0).map(move |(offset, symbol)| {
        let size = Entry::from_code((symbol / 2).cast_signed());
        (first.plus(offset), if symbol.is_multiple_of(2) { -size } else { size })
    })
}
