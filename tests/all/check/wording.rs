//! The ways in which people and language models write an answer for two classic disks.

use hanoi_search::Error;

use super::{classic, grade};

const LIST: &str = "[[1,0,1],[2,0,2],[1,1,2]]";

/// The cheapest solution with each move written as `pattern`, where `%s` is the step and `%d` the
/// disk. `%f` and `%t` are the pegs, followed by the name of the first peg: `0`, `1`, `A` or `a`.
fn solution(pattern: &str, gap: &str) -> String {
    let write = |[step, disk, from, to]: [u8; 4]| {
        let mut text = pattern.replace("%s", &step.to_string());
        for first in ['0', '1', 'A', 'a'] {
            let name = |peg| char::from(first as u8 + peg).to_string();
            text = text.replace(&format!("%f{first}"), &name(from));
            text = text.replace(&format!("%t{first}"), &name(to));
        }
        text.replace("%d", &disk.to_string())
    };
    [[1, 1, 0, 1], [2, 2, 0, 2], [3, 1, 1, 2]]
        .map(write)
        .join(gap)
}

#[track_caller]
fn expect(verdict: &str, text: &str) {
    let graded = grade(&classic(2), text);
    let found = graded.as_ref().map_or("unreadable".into(), |report| {
        report.grade().verdict().to_string()
    });
    assert_eq!(found, verdict, "for:\n{text}\n{graded:?}");
}

#[test]
fn reads_a_move_on_each_line_among_prose() {
    let patterns = r#"Move disk %d from rod %fA to rod %tA
MOVE DISK %d FROM TOWER %f1 TO TOWER %t1
Move disk %d from peg %f0 to peg %t0
**Step %s:** move disc %d from %fa to %ta.
### Step %s: Move disk %d from %fA to %tA
%s. Move **Disk %d** from **Peg %fA** to **Peg %tA**
(%s) Take disk %d from %fA and put it on %tA
Then, we move disk #%d back from peg #%f1 to peg #%t1!
Move %s: disk %d from peg %f1 to peg %t1
Move %d from %fA to %tA
Move the top disk from %fA to %tA
Move disk %d to %tA from %fA
Move disk %d (small) from peg %fA (source) to peg %tA (spare)
Disk %d moved from %fA to %tA
• Disk %d: %fA → %tA
D%d: %fA->%tA
move(%d, '%fA', '%tA')
{"from": "%fA", "to": "%tA", "disk": %d, "step": %s}
| %s | Move disk %d from %fA to %tA |
SPOSTA IL DISCO %d DAL PIOLO %f1 AL PIOLO %t1
sposta il disco %d da %fa a %ta
Mossa %s: muovi il disco %d dalla torre %fA alla torre %tA
muovi dal piolo %f0 al piolo %t0
Il disco %d va dal paletto %f1 al paletto %t1
sposta disco n.%d da asta %fA ad asta %tA
disk=%d src=%fA dst=%tA
Move %s from %fA to %tA
%s %fA %tA
%s) %fA -> %tA
%s: %f1 => %t1
%d: %fA -> %tA
> $%fA \to %tA$
%f0 --> %t0
%fA to %tA
%fA-%tA
%fA%tA
* %d:%fa%ta
%fA %tA
%f0,%t0
%f1;%t1
%s. %f1 %t1
('%fA', '%tA')
%d %f1 %t1
%s. [%d, %f0, %t0]
Move disk %d from %fA to %tA (so that disk 2 can go from A to C)
Move disk %d from %fA to %tA # not A -> B
Move disk %d from %fA to %tA, which frees the next one
Move disk %d from %fA to %tA -> A: [2] B: [1] C: []
Move disk %d from %fA to %tA: [%d, %f0, %t0]
%d:%fA%tA - move disk %d from %fA to %tA"#;
    for pattern in patterns.lines() {
        let moves = solution(pattern, "\n");
        expect("optimal", &moves);
        let intro = "# Hanoi\nTo move 2 disks from A to C, do this:\n";
        expect(
            "optimal",
            &format!("{intro}\n{moves}\n\nTotal: 3 moves\nAll disks are on peg C."),
        );
        expect("unfinished", moves.rsplit_once('\n').unwrap().0);
    }
}

#[test]
fn reads_several_moves_on_a_line() {
    for (pattern, gap) in [
        ("%fA->%tA", ", "),
        ("%fA->%tA", " "),
        ("\"%d:%fA%tA\"", ","),
        ("Move disk %d from %fA to %tA", ", then "),
        ("%s. Move disk %d from %fA to %tA.", " "),
        ("(%f1,%t1)", " "),
        ("[%d,%f0,%t0]", ", "),
        (r#"{"disk":%d,"from":"%fA","to":"%tA"}"#, ","),
    ] {
        expect("optimal", &format!("Answer: {}", solution(pattern, gap)));
        expect("optimal", &format!("[{}]", solution(pattern, gap)));
    }
    expect("optimal", "1 2, 1 3, 2 3");
}

#[test]
fn reads_tables_counts_and_states_between_moves() {
    for (head, pattern) in [
        (
            "| Move | Disk | From Peg | To Peg | State |\n|:-:|--|--|--|--|",
            "| %s | Disk %d | %fA | %tA | A: [2] |",
        ),
        ("step;disk;from;to", "%s.0;%d.0;%f1.0;%t1.0"),
        ("to,from", "\"%t1\",\"%f1\""),
        ("3", "%f1 %t1"),
        ("n = 2", "%d:%fA%tA\nState: [[2], [1], []]"),
        (
            "Move the top disks out of the way",
            "%d:%fA%tA\nA: 2 1\nB:\nPeg C: [1]",
        ),
    ] {
        expect("optimal", &format!("{head}\n{}", solution(pattern, "\n")));
    }
}

#[test]
fn samples_and_formats_are_no_rivals_of_a_list() {
    for page in [
        "[[1,0,2]] fails. LIST",
        "moves = LIST\nand not [[1,0,2]]",
        "{\"moves\":\nLIST}\nIt starts [[1,0,1], ...]",
        "LIST\nMove disk 2 from A to C",
        "Format: moves = [[disk id, from peg, to peg], ...]\nLIST",
        "LIST\n```python\nmoves = []\nmoves.append([n, a, b])\n# [[1, 0, 2]]\n```",
        "moves = [[1,0,1],[2,\nOops. moves = LIST",
        "LIST turns [[2, 1], [], []] into [[], [], [2, 1]]",
        "moves = [[1,0,1], // A -> C [\n(2,0,2), /* ] */ [1,1,2],]",
        r#"[[1,"A","B"],[2,"A","C"],[1,"B","C"]]"#,
        "[[0,1],\n[0,2],\n[1,2]]",
    ] {
        expect("optimal", &page.replace("LIST", LIST));
    }
    let quoted = "[[1,0,1]] leaves [[9,8,7],[6,5,4],[3,2,1]]";
    assert_eq!(grade(&classic(9), quoted).unwrap().grade().moves(), 1);
}

#[test]
fn a_later_list_that_is_broken_is_a_rival_of_the_draft() {
    for later in [
        "moves = [[1,0,1],[2,0",
        "[[1,0,1],[2,0,2],",
        "moves = [",
        "[[1,0,1], ...]",
        "[[1,0,1],[2,0],[1,1,2]]",
        "[[1,0,1] oops [2,0,2]]",
    ] {
        expect("unreadable", &format!("{LIST}\n{later}"));
    }
}

#[test]
fn never_passes_over_what_looks_like_a_move() {
    let garbled = "2:A\n2:ABC\n2:A3\n2:AC1\n2;AC\n2 AC x\n2\n1 3\n1 2 3 4 5\n2. 3.\nA ->\nA -> B -> C\n...
A -> C: disk 2\nA -> C, B ->\nMove disk 2 from peg 1\nMove disk 2 to C\nMove disk two from A to C
Mvoe disk 2 from A to C\nMove disks 1 and 2 from A to C\nMove the big one across\ndisk 2 to C
Move disk from peg to peg\nMove disk 2 from A to CC\nMove disk 2 from peg -1 to peg 3
Move disk 2.5 from A to C\nMove disk 2 from 1 to 3.5\nDisk 2: source -> target
Move disk 2 from A to C is not allowed\nMove disk 2 from A to C twice\nMove disk 2 disk 1 from A to C
Move disk 2 from A to C, then disk 1 from B\nSposta il disco 2 dal piolo\nBewege Scheibe 2 von A nach C
2. Do the same with the big one";
    for line in garbled.lines() {
        let text = format!("1. 1:AB\n{line}\n3. 1:BC");
        match grade(&classic(2), &text) {
            Err(Error::Input(error)) => assert_eq!(error.line(), Some(2), "{line}"),
            graded => panic!("{line}: {graded:?}"),
        }
    }
    expect("unreadable", "4\n1 2\n1 3\n2 3");
    expect("unreadable", "I give up.");
}

#[test]
fn a_wrong_move_is_illegal_in_any_wording() {
    for text in [
        "2: A -> C",
        "1:AZ",
        "Move the largest disk from A to C",
        "[[1,0,1],[2,0,3]]",
        "B C",
        "9:AB",
        "2:AC\nThen move all disks to C",
    ] {
        expect("illegal", text);
    }
}

#[test]
fn takes_text_however_it_was_saved() {
    let text = "perché no\r1:AB\r\n\n2:AC\u{a0}\n\u{2003}1:BC\u{1a}";
    let utf16: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin = b"1:AB # perch\xe9\n2:AC\xa0\n1:BC".to_vec();
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, latin] {
        let report = grade(&classic(2), bytes).unwrap();
        assert_eq!(report.grade().verdict().to_string(), "optimal");
    }
}

#[test]
fn a_line_that_comes_again_keeps_its_own_number() {
    let there_and_back = "1: A -> B\n2: B -> A\n3: A -> B\n";
    expect("unfinished", there_and_back);
    // Out of turn, the number names a disk.
    expect("illegal", &format!("{there_and_back}2: B -> A"));
    // Here the first number is a peg, although it equals the step.
    expect("illegal", "from,to,step\n1,2,1\n3,2,1");
}

#[test]
fn a_title_is_not_a_move() {
    for title in [
        "Solution from A to C",
        "Soluzione da A a C:",
        "Moves from A to C",
        "From A to C:",
    ] {
        expect(
            "optimal",
            &format!("{title}\n{}", solution("%fA -> %tA", "\n")),
        );
        expect("unreadable", title);
    }
}

#[test]
fn disks_that_count_up_are_still_disks() {
    expect("illegal", &solution("Move disk %s from %fA to %tA", "\n"));
}
