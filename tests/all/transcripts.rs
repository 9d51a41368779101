//! The `console` blocks of the README, the docs and `transcripts.md`, run in a copy of `docs/examples`.

use std::fs;
use std::path::Path;

#[test]
fn transcripts_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = |folder| {
        fs::read_dir(root.join(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let pages = files("docs").filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let scratch = tempfile::tempdir().unwrap();
    let cases = trycmd::TestCases::new();
    let others = ["README.md", "tests/all/transcripts.md"].map(|page| root.join(page));
    for page in pages.chain(others) {
        // trycmd runs a page's commands in the folder `NAME.in` beside it.
        let copy = scratch.path().join(page.file_name().unwrap());
        let folder = copy.with_extension("in");
        fs::create_dir(&folder).unwrap();
        for example in files("docs/examples") {
            fs::copy(&example, folder.join(example.file_name().unwrap())).unwrap();
        }
        fs::copy(page, &copy).unwrap();
        cases.case(copy);
    }
    cases
        .timeout(crate::support::LONGEST_TEST)
        .register_bin("hanoi", Path::new(env!("CARGO_BIN_EXE_hanoi")))
        .run();
}
