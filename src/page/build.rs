//! Names the build after its sources, so that the page and the full reader can tell that they belong together.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for path in ["../../src", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={path}");
        for entry in WalkDir::new(path).sort_by_file_name() {
            if let Some(file) = Some(entry?).filter(|entry| entry.file_type().is_file()) {
                fs::read(file.path())?.hash(&mut hasher);
            }
        }
    }
    println!("cargo::rustc-env=BUILD={:016x}", hasher.finish());
    Ok(())
}
