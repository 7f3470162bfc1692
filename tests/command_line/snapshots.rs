//! `pack`, and the file that it writes.

use super::*;

#[test]
fn pack_writes_a_snapshot_that_stands_in_for_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("month.runlens").display().to_string();
    let packed = runlens(&format!("pack {RECORDING} -o {out} --with-reasons"), "");
    assert_eq!((packed.code, &*packed.stdout), (0, ""));
    assert!(packed.stderr.contains("962 attempts of 34 tasks"), "{}", packed.stderr);
    let runs = |file: &str| runlens(&format!("runs {file} --format csv"), "").stdout;
    assert_eq!(runs(&out), runs(RECORDING));

    // A nightly run that fails leaves the last good one, and nothing else.
    assert_eq!(runlens(&format!("pack {RECORDING} -o {out} --task no-such"), "").code, 1);
    assert_eq!(runlens(&format!("pack {RECORDING} no-such-file -o {out}"), "").code, 1);
    assert_eq!((runs(&out), folder.path().read_dir().unwrap().count()), (runs(RECORDING), 1));
    assert_eq!(runlens(&format!("pack {RECORDING}"), "").code, 2);
}

/// Packs the recording into `output`.
fn pack_into(output: &Path) -> Finished {
    runlens(&format!("pack {RECORDING} -o {}", output.display()), "")
}

fn is_snapshot(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89RLN")
}

#[test]
fn pack_replaces_only_a_snapshot_or_an_empty_file() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("first.log");
    fs::write(&log, "LOG:[04:00:00 1.1.2021]  active: /s/t\n").unwrap();
    for refused in [pack_into(&log), runlens(&format!("pack -o {0} {0}", log.display()), "")] {
        assert!(refused.code == 1 && refused.stderr.contains("first.log exists and is no snapshot"));
        assert!(fs::read_to_string(&log).unwrap().starts_with("LOG:"));
    }
    assert_eq!(pack_into(folder.path()).code, 1);

    fs::write(&log, "").unwrap();
    assert_eq!([pack_into(&log).code, pack_into(&log).code], [0, 0]);
    assert!(is_snapshot(&fs::read(&log).unwrap()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn pack_does_not_replace_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own.runlens");
    assert_eq!(pack_into(&own).code, 0);
    let before = fs::read(&own).unwrap();
    for input in [&own, &folder.path().join("./own.runlens"), folder.path()] {
        let refused = runlens(&format!("pack {} --task forecast -o {}", input.display(), own.display()), "");
        assert!(refused.code == 1 && refused.stderr.contains("own.runlens is one of the files to read"));
        assert_eq!(fs::read(&own).unwrap(), before);
    }
}

#[cfg(unix)]
#[test]
fn pack_keeps_a_files_mode_and_writes_through_links_and_pipes() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    assert_eq!(pack_into(&link).code, 0);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(pack_into(&link).code, 0);
    assert!(link.is_symlink() && is_snapshot(&fs::read(&file).unwrap()));
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);

    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let piped = std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        assert_eq!(pack_into(&pipe).code, 0);
        reader.join().unwrap()
    });
    assert!(is_snapshot(&piped) && fs::metadata(&pipe).unwrap().file_type().is_fifo());
}
