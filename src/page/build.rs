//! Names the build after its sources, so that the page and the full reader can tell that they belong together.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

fn main() -> io::Result<()> {
    // The two programs share the library and the workers' code. The views are left out, so that an edit to one
    // rebuilds only the page.
    let mut shared = vec!["../../Cargo.lock".into(), "worker".into()];
    for entry in fs::read_dir("..")? {
        let path = entry?.path();
        if !path.ends_with("page") && !path.ends_with("bin") {
            shared.push(path);
        }
    }
    shared.sort();

    let mut hasher = DefaultHasher::new();
    for path in shared {
        println!("cargo::rerun-if-changed={}", path.display());
        hash_files(&path, &mut hasher)?;
    }
    println!("cargo::rustc-env=BUILD={:016x}", hasher.finish());
    Ok(())
}

fn hash_files(path: &Path, hasher: &mut impl Hasher) -> io::Result<()> {
    for entry in WalkDir::new(path).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            fs::read(entry.path())?.hash(hasher);
        }
    }
    Ok(())
}
