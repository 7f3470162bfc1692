//! Millions of events, packed into some 13 bytes each and grouped by task while they are read.

use std::collections::TryReserveError;
use std::hint::black_box;

use serde::{Deserialize, Serialize};

use super::{Day, Event, EventKind, JobId, Name, Names, Time};
use crate::support::sorting::{Groups, Sorting};

/// So many are grouped at a time, which fits a processor's cache.
const BLOCK_EVENTS: usize = 1 << 17;
const KINDS: [EventKind; 11] = {
    use EventKind::*;
    [Submit, Init, Cancel, Abort, Complete, ForceAborted, ForceComplete, ForceOther, Event, Meter, Label]
};
/// An event's first byte has its kind below these, and a bit for each field that differs from the event before.
const FIRST_FLAG: u8 = 16;
/// That byte, and the time.
const LEAST_BYTES: usize = 9;

#[derive(Default, Serialize, Deserialize)]
pub struct Events {
    blocks: Vec<Block>,
    #[serde(skip)]
    pending: Vec<Event>,
    pub marks: usize,
}

#[derive(Serialize, Deserialize)]
struct Block {
    /// Each task, and where its events are in `bytes`.
    tasks: Vec<(Name, u32, u32)>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// What the names in `bytes` are called now. Empty if they are as they were.
    renamed: Vec<Name>,
}

impl Block {
    fn of(events: &[Event]) -> Result<Block, TryReserveError> {
        let of_tasks = Groups::of(events, |event| event.task.index());
        let (mut tasks, mut bytes, mut before) = (Vec::<(Name, u32, u32)>::new(), Vec::new(), [0; 4]);
        bytes.try_reserve_exact(16 * events.len())?;
        for event in of_tasks.iter().flatten().map(|&place| &events[place as usize]) {
            let start = bytes.len();
            if tasks.last().is_none_or(|last| last.0 != event.task) {
                tasks.push((event.task, start as u32, 0));
                before = [0; 4];
            }
            let fields = [event.server.bits(), event.cycle.number() as u32, event.job.bits(), event.note.bits()];
            bytes.push(event.kind as u8);
            bytes.extend_from_slice(&event.time.nanos().to_le_bytes());
            for nth in 0..fields.len() {
                if fields[nth] != before[nth] {
                    bytes[start] |= FIRST_FLAG << nth;
                    bytes.extend_from_slice(&fields[nth].to_le_bytes());
                }
            }
            // Few events have a note, and those seldom the same one twice.
            before = [fields[0], fields[1], fields[2], 0];
            tasks.last_mut().into_iter().for_each(|last| last.2 = bytes.len() as u32);
        }
        bytes.shrink_to_fit();
        tasks.shrink_to_fit();
        Ok(Block { tasks, bytes, renamed: Vec::new() })
    }

    fn unpack(&self, task: Name, mut rest: &[u8], events: &mut Vec<Event>) -> Option<()> {
        let mut fields = [0; 4];
        let name = |name: Name| self.renamed.get(name.index()).copied().unwrap_or(name);
        while let Some((&[head, ref time @ ..], after)) = rest.split_first_chunk::<LEAST_BYTES>() {
            (rest, fields[3]) = (after, 0);
            for (nth, field) in fields.iter_mut().enumerate() {
                if head & FIRST_FLAG << nth != 0 {
                    let (bytes, after) = rest.split_first_chunk()?;
                    (*field, rest) = (u32::from_le_bytes(*bytes), after);
                }
            }
            events.push(Event {
                time: Time::from_nanos(i64::from_le_bytes(*time))?,
                task,
                server: name(Name::from_bits(fields[0])),
                cycle: Day::from_number(fields[1].into())?,
                job: JobId::from_bits(fields[2]).renamed(name),
                note: name(Name::from_bits(fields[3])),
                kind: KINDS[usize::from(head % FIRST_FLAG)],
            });
        }
        Some(())
    }
}

impl Events {
    #[inline]
    pub fn push(&mut self, event: Event) -> Result<(), TryReserveError> {
        self.marks += usize::from(event.kind.is_mark());
        self.pending.push(event);
        if self.pending.len() == BLOCK_EVENTS { self.pack() } else { Ok(()) }
    }

    /// It must follow the last push.
    pub fn finish(&mut self) -> Result<(), TryReserveError> {
        self.pack().map(|()| self.pending = Vec::new())
    }

    fn pack(&mut self) -> Result<(), TryReserveError> {
        if !self.pending.is_empty() {
            self.blocks.push(Block::of(&self.pending)?);
            self.pending.clear();
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// `names` are those of `other`, and `rename` says what each is called here.
    pub fn absorb(&mut self, other: Events, names: &Names, rename: &impl Fn(Name) -> Name) {
        self.marks += other.marks;
        for mut block in other.blocks {
            block.renamed = if block.renamed.is_empty() {
                names.all().map(rename).collect()
            } else {
                block.renamed.into_iter().map(rename).collect()
            };
            block.tasks.iter_mut().for_each(|(task, ..)| *task = rename(*task));
            self.blocks.push(block);
        }
    }

    pub fn by_path(self, names: &Names) -> Paths {
        let (mut blocks, mut counts) = (self.blocks, vec![0_u32; names.all().len()]);
        blocks.iter().flat_map(|block| &block.tasks).for_each(|(task, ..)| counts[task.index()] += 1);
        let path = |name: Name| Path { name, stretches: Vec::with_capacity(counts[name.index()] as usize) };
        let mut all = Vec::from_iter(names.all().filter(|name| counts[name.index()] > 0).map(path));
        all.order_by_key(|path| names.get(path.name));

        let mut places = counts;
        (0..).zip(&all).for_each(|(place, path)| places[path.name.index()] = place);
        for (nth, block) in (0..).zip(&mut blocks) {
            for (task, from, to) in std::mem::take(&mut block.tasks) {
                all[places[task.index()] as usize].stretches.push(Stretch { block: nth, from, to });
            }
        }
        Paths { blocks, all }
    }
}

/// Events that are still packed, and where those of each path are.
pub struct Paths {
    blocks: Vec<Block>,
    /// In the order of their texts.
    pub all: Vec<Path>,
}

pub struct Path {
    name: Name,
    stretches: Vec<Stretch>,
}

struct Stretch {
    block: u32,
    from: u32,
    to: u32,
}

impl Paths {
    /// In the order in which they were read.
    #[inline(never)]
    pub fn events(&self, path: &Path) -> Vec<Event> {
        let packed = path.stretches.iter().map(|&Stretch { block, from, to }| {
            let block = &self.blocks[block as usize];
            (block, &block.bytes[from as usize..to as usize])
        });
        // They lie far apart, and a processor fetches many at once only if it has nothing else to do.
        black_box(packed.clone().fold(0, |seen, (_, bytes)| seen ^ bytes[0] ^ bytes[bytes.len() - 1]));
        let mut events = Vec::with_capacity(packed.clone().map(|(_, bytes)| bytes.len() / LEAST_BYTES).sum());
        packed.for_each(|(block, bytes)| block.unpack(path.name, bytes, &mut events).expect("it was packed here"));
        events
    }
}
