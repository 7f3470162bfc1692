//! The fuzz targets, on seeded damage to their samples. `./run fuzz` goes much further.

#[path = "../fuzz/targets.rs"]
pub mod targets;

use fastrand::Rng;

/// The file, with a few of its bytes put in place of a few others.
pub fn damaged(file: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut damaged, from, to) = (file.to_vec(), rng.usize(..file.len()), rng.usize(..file.len()));
    let graft = file[from..].iter().copied().take(rng.usize(..12));
    damaged.splice(to..file.len().min(to + rng.usize(..12)), graft);
    damaged
}

#[test]
fn no_damage_to_a_sample_panics() {
    let mut rng = Rng::with_seed(3);
    for target in targets::TARGETS {
        for seed in target.seeds() {
            for _ in 0..30 {
                let input = damaged(&seed, &mut rng);
                let ran = std::panic::catch_unwind(|| (target.run)(&input));
                assert!(ran.is_ok(), "{}: {}", target.name, String::from_utf8_lossy(&input));
            }
        }
    }
}
