//! Writes a zip without compression. The zip crate is only in the full reader, and the page does without it.

use flate2::Crc;

const ENTRY_SIGNATURE: &[u8] = b"PK\x03\x04";
const DIRECTORY_SIGNATURE: &[u8] = b"PK\x01\x02";
const END_SIGNATURE: &[u8] = b"PK\x05\x06";
const FORMAT_VERSION: u16 = 20;
const NAMES_ARE_UTF8: u16 = 1 << 11;
const STORED: u16 = 0;
/// Midnight on 1 January 1980, the earliest that the format has, as its time and its date.
const MODIFIED: [u16; 2] = [0, 1 << 5 | 1];

/// Each file is a name and its bytes. There must be few of them, with less than 4 GiB in all.
pub fn stored(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut zip = Vec::new();
    let mut directory = Vec::new();
    for (name, bytes) in files {
        let description = describe(name, bytes);
        directory.extend(DIRECTORY_SIGNATURE);
        directory.extend(FORMAT_VERSION.to_le_bytes());
        directory.extend(&description);
        // The entry has no comment, is on the first disk, and has no attributes.
        directory.extend([0; 10]);
        directory.extend((zip.len() as u32).to_le_bytes());
        directory.extend(name.as_bytes());
        for part in [ENTRY_SIGNATURE, &description, name.as_bytes(), bytes] {
            zip.extend(part);
        }
    }
    let directory_start = zip.len();
    zip.extend(&directory);
    zip.extend(END_SIGNATURE);
    // Two numbers of disks come first, and then the count of entries on this disk and on all.
    let count = files.len() as u16;
    zip.extend([0, 0, count, count].map(u16::to_le_bytes).as_flattened());
    zip.extend([directory.len() as u32, directory_start as u32].map(u32::to_le_bytes).as_flattened());
    // The archive has no comment.
    zip.extend([0; 2]);
    zip
}

/// The fields that an entry and its line in the directory both have.
fn describe(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut checksum = Crc::new();
    checksum.update(bytes);
    let size = bytes.len() as u32;
    let [time, date] = MODIFIED;
    let extra_length = 0;
    [
        [FORMAT_VERSION, NAMES_ARE_UTF8, STORED, time, date].map(u16::to_le_bytes).as_flattened(),
        [checksum.sum(), size, size].map(u32::to_le_bytes).as_flattened(),
        [name.len() as u16, extra_length].map(u16::to_le_bytes).as_flattened(),
    ]
    .concat()
}
