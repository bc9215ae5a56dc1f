//! Makes a libFuzzer target of each body in `motley::fuzzing`.

use std::path::Path;

/// Writes a target's seeds to the folder that `cargo fuzz run` reads.
pub fn sow(name: &str) -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    std::fs::create_dir_all(&folder)?;
    let mut seeds = motley::fuzzing::seeds(name).into_iter().enumerate();
    seeds.try_for_each(|(number, seed)| std::fs::write(folder.join(format!("seed-{number}")), seed))
}

#[macro_export]
macro_rules! target {
    ($name:literal) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::sow($name).expect("the corpus can be written"),
            |input: &[u8]| motley::fuzzing::run($name, input)
        );
    };
}
