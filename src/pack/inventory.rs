//! The cluster's cores and nodes, in a section of their own.

use super::SnapshotError;
use super::anonymiser::Anonymiser;
use super::bytes::{push_number, push_text, take_number, take_text};
use super::container::{Section, Tag};
use super::error::ensure;
use crate::model::{Inventory, Names, NodeSize};

/// `None` if there is nothing to say.
pub fn section(inventory: &Inventory, names: &Names, anonymiser: &Anonymiser) -> Option<Section> {
    let mut bytes = Vec::new();
    push_number(&mut bytes, inventory.cores.unwrap_or(0).into());
    push_number(&mut bytes, inventory.nodes.len() as u64);
    for node in &inventory.nodes {
        push_text(&mut bytes, &anonymiser.host(names.get(node.name)));
        push_number(&mut bytes, node.cores.into());
    }
    (*inventory != Inventory::default()).then(|| Section { tag: Tag::Inventory, blocks: vec![bytes] })
}

pub fn read(mut content: &[u8], names: &mut Names) -> Result<Inventory, SnapshotError> {
    let take_cores = |bytes: &mut &[u8]| u32::try_from(take_number(bytes)?).map_err(|_| SnapshotError::Content);
    let mut inventory =
        Inventory { cores: Some(take_cores(&mut content)?).filter(|&cores| cores > 0), nodes: Vec::new() };
    for _ in 0..take_number(&mut content)? {
        let name = take_text(&mut content)?;
        ensure(!name.is_empty())?;
        inventory.nodes.push(NodeSize { name: names.intern(name), cores: take_cores(&mut content)? });
    }
    ensure(content.is_empty()).map(|()| inventory)
}
