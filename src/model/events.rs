//! Millions of events, packed into some 13 bytes each and grouped by task while they are read.

use std::collections::TryReserveError;
use std::hint::black_box;

use serde::{Deserialize, Serialize};

use super::{Command, Day, Event, EventKind, JobId, Name, Names, Time, Window};
use crate::support::sorting::{Groups, Sorting};

/// How many events are grouped at a time. So many fit a processor's cache.
const BLOCK_EVENTS: usize = 1 << 17;
const KINDS: [EventKind; 11] = {
    use EventKind::*;
    [Submit, Init, Cancel, Abort, Complete, ForceAborted, ForceComplete, ForceOther, Event, Meter, Label]
};
/// An event's first byte has its kind in the low four bits. From this bit up, it has a flag for each of the server, the
/// cycle, the job and the note, which is set if that field differs from the event before and so follows the time.
const FIRST_FLAG: u8 = 16;
/// Every event has that first byte, and eight for its time.
const MIN_EVENT_BYTES: usize = 9;

#[derive(Default, Serialize, Deserialize)]
pub struct Events {
    blocks: Vec<Block>,
    /// The events that are not yet packed into a block.
    #[serde(skip)]
    pending: Vec<Event>,
    /// How many of the events are marks.
    pub marks: usize,
    /// These are few, and so are not packed.
    pub commands: Vec<Command>,
}

#[derive(Serialize, Deserialize)]
struct Block {
    /// Each task, and where its events are in `bytes`.
    tasks: Vec<(Name, u32, u32)>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
    /// What each name in `bytes` is called since the block joined another source. This is empty if it never did.
    renamed: Vec<Name>,
    /// The range of its times, and that of its cycles.
    times: Window,
    cycles: (Day, Day),
}

impl Block {
    /// There must be at least one event.
    fn of(events: &[Event]) -> Result<Block, TryReserveError> {
        let of_tasks = Groups::of(events, |event| event.task.index());
        let mut tasks = Vec::<(Name, u32, u32)>::new();
        let mut bytes = Vec::new();
        let mut before = [0; 4];
        let mut times = Window::new(events[0].time, events[0].time);
        let mut cycles = (events[0].cycle, events[0].cycle);
        bytes.try_reserve_exact(16 * events.len())?;
        for event in of_tasks.iter().flatten().map(|&place| &events[place as usize]) {
            times = Window { from: times.from.min(event.time), to: times.to.max(event.time) };
            cycles = (cycles.0.min(event.cycle), cycles.1.max(event.cycle));
            let start = bytes.len();
            if tasks.last().is_none_or(|&(task, ..)| task != event.task) {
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
            // Few events have a note, and seldom the same one twice, so the next is expected to have none.
            before = [fields[0], fields[1], fields[2], 0];
            if let Some((.., end)) = tasks.last_mut() {
                *end = bytes.len() as u32;
            }
        }
        bytes.shrink_to_fit();
        tasks.shrink_to_fit();
        Ok(Block { tasks, bytes, renamed: Vec::new(), times, cycles })
    }

    fn events(&self) -> Vec<Event> {
        let mut events = Vec::new();
        for &(task, from, to) in &self.tasks {
            self.unpack(task, &self.bytes[from as usize..to as usize], &mut events).expect("it was packed here");
        }
        events
    }

    fn unpack(&self, task: Name, mut rest: &[u8], events: &mut Vec<Event>) -> Option<()> {
        let mut fields = [0; 4];
        let name = |name: Name| self.renamed.get(name.index()).copied().unwrap_or(name);
        while let Some((&[head, ref time @ ..], after)) = rest.split_first_chunk::<MIN_EVENT_BYTES>() {
            rest = after;
            fields[3] = 0;
            for (nth, field) in fields.iter_mut().enumerate() {
                if head & FIRST_FLAG << nth != 0 {
                    let (bytes, after) = rest.split_first_chunk()?;
                    *field = u32::from_le_bytes(*bytes);
                    rest = after;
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

    /// Packs what is pending. Call this after the last push.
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

    /// From the first event's time to the last's.
    pub fn window(&self) -> Option<Window> {
        self.blocks.iter().map(|block| block.times).reduce(Window::union)
    }

    pub fn first_and_last_cycle(&self) -> Option<(Day, Day)> {
        self.blocks.iter().map(|block| block.cycles).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// Unpacks them all, a block at a time.
    pub fn iter(&self) -> impl Iterator<Item = Event> {
        self.blocks.iter().flat_map(Block::events)
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&Event) -> bool) {
        self.blocks.retain_mut(|block| {
            let mut events = block.events();
            let count = events.len();
            events.retain(&mut is_kept);
            if !events.is_empty() && events.len() < count {
                // The new block is smaller than the one that it replaces, so there was room for it before.
                *block = Block::of(&events).expect("there is room for one block");
            }
            !events.is_empty()
        });
    }

    /// Takes in the events of another source. `names` are that source's, and `rename` says what each is called here.
    pub fn absorb(&mut self, other: Events, names: &Names, rename: &impl Fn(Name) -> Name) {
        self.marks += other.marks;
        let renamed =
            |command: Command| Command { node: rename(command.node), server: rename(command.server), ..command };
        self.commands.extend(other.commands.into_iter().map(renamed));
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
        let mut blocks = self.blocks;
        let mut counts = vec![0_u32; names.all().len()];
        blocks.iter().flat_map(|block| &block.tasks).for_each(|(task, ..)| counts[task.index()] += 1);
        let path = |name: Name| Path { name, slices: Vec::with_capacity(counts[name.index()] as usize) };
        let mut all = Vec::from_iter(names.all().filter(|name| counts[name.index()] > 0).map(path));
        all.order_by_key(|path| names.get(path.name));

        // The counts have served, and their memory now holds each path's place in `all`.
        let mut places = counts;
        (0..).zip(&all).for_each(|(place, path)| places[path.name.index()] = place);
        for (nth, block) in (0..).zip(&mut blocks) {
            for (task, from, to) in std::mem::take(&mut block.tasks) {
                all[places[task.index()] as usize].slices.push(Slice { block: nth, from, to });
            }
        }
        Paths { blocks, all }
    }
}

/// Events that are still packed, and where those of each path are.
pub struct Paths {
    blocks: Vec<Block>,
    /// The paths, in alphabetical order.
    pub all: Vec<Path>,
}

pub struct Path {
    name: Name,
    slices: Vec<Slice>,
}

/// Where some of a path's events are among one block's bytes.
struct Slice {
    block: u32,
    from: u32,
    to: u32,
}

impl Paths {
    /// Whether some other path lies below this one.
    pub fn is_family(&self, path: &Path, names: &Names) -> bool {
        let below = format!("{}/", names.get(path.name));
        let next = self.all.get(self.all.partition_point(|other| names.get(other.name) < below.as_str()));
        next.is_some_and(|next| names.get(next.name).starts_with(&below))
    }

    /// Unpacks one path's events, in the order in which they were read.
    #[inline(never)]
    pub fn events(&self, path: &Path) -> Vec<Event> {
        let packed = path.slices.iter().map(|&Slice { block, from, to }| {
            let block = &self.blocks[block as usize];
            (block, &block.bytes[from as usize..to as usize])
        });
        // The slices lie far apart in memory. Touching them all first lets the processor fetch many at once.
        black_box(packed.clone().fold(0, |seen, (_, bytes)| seen ^ bytes[0] ^ bytes[bytes.len() - 1]));
        let mut events = Vec::with_capacity(packed.clone().map(|(_, bytes)| bytes.len() / MIN_EVENT_BYTES).sum());
        packed.for_each(|(block, bytes)| block.unpack(path.name, bytes, &mut events).expect("it was packed here"));
        events
    }
}
