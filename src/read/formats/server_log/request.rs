//! What a user asked of the server, as its log spells it.

use super::words::split_word;
use crate::model::server_log::{EntryKind, RepeatValue};

/// A user's command that bears on attempts or on their cycles.
pub struct Request<'a> {
    pub kind: EntryKind,
    /// The state that is forced, or the value that a repeat is set to.
    pub value: &'a [u8],
    arguments: &'a [u8],
}

/// The requests in a line that starts with `--`.
///
/// ecFlowUI sends each command in a group with a request for news: `--group=--kill /s/a; --sync=1 20 3 :user@host`.
pub fn in_line(text: &[u8]) -> impl Iterator<Item = Request<'_>> {
    let group = text.strip_prefix(b"--group=");
    let commands = group.unwrap_or(text).split(move |&byte| byte == b';' && group.is_some());
    commands.filter_map(Request::parse)
}

impl<'a> Request<'a> {
    fn parse(command: &'a [u8]) -> Option<Request<'a>> {
        let command = command.trim_ascii().strip_prefix(b"--")?;
        // The first argument follows the command's name after a space or an equals sign.
        let name_length = command.iter().position(|byte| b" =".contains(byte))?;
        let (name, arguments) = (&command[..name_length], &command[name_length + 1..]);
        let (first, rest) = split_word(arguments);
        let plain = |kind, arguments| Some(Request { kind, value: &[], arguments });
        match (name, first) {
            (b"kill", _) => plain(EntryKind::Kill, arguments),
            // These two force an event, and not a node.
            (b"force", b"set" | b"clear") => None,
            (b"force", state) => Some(Request { kind: EntryKind::Force, value: state, arguments: rest }),
            // The server deletes a node with open jobs only by force.
            (b"delete", b"force") => plain(EntryKind::Delete, rest),
            // This requeues only what has failed, and resets no repeat above it.
            (b"requeue", b"abort") => None,
            (b"requeue", _) => plain(EntryKind::Requeue, arguments),
            // What follows the node is the file that its new definition came from.
            (b"begin" | b"replace", node) => plain(EntryKind::Restart, node),
            (b"alter", b"change") => {
                let (value, paths) = split_word(rest.strip_prefix(b"repeat ")?);
                RepeatValue::parse(value).map(|_| Request { kind: EntryKind::AlterRepeat, value, arguments: paths })
            }
            _ => None,
        }
    }

    /// The paths of the nodes that it names.
    pub fn paths(&self) -> Vec<Vec<u8>> {
        match self.arguments {
            // `--begin` names a suite without its slash.
            [b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_', ..] if self.kind == EntryKind::Restart => {
                vec![[b"/", self.arguments].concat()]
            }
            words => {
                words.split(u8::is_ascii_whitespace).filter(|word| word.starts_with(b"/")).map(Vec::from).collect()
            }
        }
    }
}
