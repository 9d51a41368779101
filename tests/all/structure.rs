//! The direction of imports, as `docs/architecture.md` gives it.

use std::fs;
use std::path::{Path, PathBuf};

/// The lines of code in a module, without comments, each with its file.
fn code(module: &Path) -> Vec<(PathBuf, String)> {
    if module.is_dir() {
        let entries = fs::read_dir(module).unwrap();
        return entries
            .flat_map(|entry| code(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(module).unwrap();
    let lines = text.lines().filter(|line| !line.trim().starts_with("//"));
    lines.map(|line| (module.into(), line.into())).collect()
}

#[test]
fn a_module_uses_only_those_before_it() {
    let order = "text search graph teach problem hanoi/puzzle hanoi/decomposition hanoi/long_search hanoi/tiles \
                 hanoi/solve hanoi/game.rs \
                 hanoi/study hanoi/generate hanoi/format hanoi/check hanoi/problem maps commands playground python cli";
    let order: Vec<_> = order.split(' ').collect();
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (index, module) in order.iter().enumerate() {
        for (file, line) in code(&source.join(module)) {
            for later in &order[index + 1..] {
                let path = format!(
                    "crate::{}",
                    later.trim_end_matches(".rs").replace('/', "::")
                );
                let is_reexport = line.starts_with("pub use ");
                let mut after = line.split(&path).skip(1);
                assert!(
                    is_reexport || after.all(|rest| rest.starts_with(char::is_alphabetic)),
                    "{}: {line}",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn maps_use_nothing_of_hanoi() {
    for (file, line) in code(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/maps")) {
        assert!(!line.contains("crate::hanoi"), "{}: {line}", file.display());
    }
}
