//! The parts of a puzzle. Files, batch lines, options and playground links all take them from here.

use crate::text::key::Key;

pub(crate) const RULES: Key = Key::new(
    "rules",
    "RULE",
    "A name (see `hanoi rules`), an arc list such as A-B=4,BC, or a .toml file [default: linear]",
);

pub(crate) const KEYS: &[Key] = &[
    RULES,
    Key::new(
        "pegs",
        "P",
        "The number of pegs, 2 to 16 [default: what the rule or the stacks imply, else 3]",
    ),
    Key::new("disks", "N", "The number of disks, 0 to 1000000"),
    Key::new(
        "from",
        "STATE",
        "The start: a word (BAA, smallest disk first), a tower (C), a word that repeats (AB...), stacks \
         ('3 2|1|') or @FILE [default: the tower on the first peg]",
    ),
    Key::new(
        "to",
        "STATE",
        "The goal, written like the start; _ is any peg (__C), and A/B is either goal \
         [default: the tower on the last peg]",
    ),
    Key::new(
        "stacking",
        "S",
        "What a disk may go on: smaller, within:K, any or magnetic [default: smaller]",
    ),
    Key::new(
        "capacity",
        "LIST",
        "The most disks that each peg holds, such as 3,2,1",
    ),
    Key::new(
        "disk_size",
        "EXPR",
        "Each disk's size: an expression such as '(disk + 1) / 2', or a list such as 1,2,2,5",
    ),
    Key::new(
        "disk_colour",
        "EXPR",
        "Each disk's colour, written like the sizes; disks of one size and colour are alike in the goal",
    ),
    Key::switch(
        "flip_disks",
        "Every move turns the disk over, and faces count in the goal ('2-' is face down)",
    ),
    Key::new(
        "allow_if",
        "EXPR",
        "A condition on every move, such as 'top == 0 || colour != top_colour'. It may use disk, size, \
         colour, face_up, from, to, top, top_size, top_colour, top_face_up, height, n and the pegs A to P",
    ),
    Key::new(
        "move_cost",
        "EXPR",
        "A move's cost: an expression with the names of --allow-if, such as 'pow(2, size)' or 'height + 1', \
         or a list with a cost for each disk",
    ),
];

/// The key of each [`RulePart`](crate::RulePart), in its order.
pub(super) const EXPRESSION_KEYS: [&str; 4] = ["disk_size", "disk_colour", "allow_if", "move_cost"];

/// Every key that a file may have. `id` and `cost` are what `generate` writes.
pub(crate) fn in_files() -> impl Iterator<Item = &'static str> {
    let names = KEYS.iter().map(|key| key.name);
    names.chain(["disk_rules", "disk_color", "id", "cost"])
}
