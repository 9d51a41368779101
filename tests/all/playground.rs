//! The playground's server and its answers. `tests/page` drives the page itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Shell, hanoi, seeded};

struct Server {
    child: Child,
    host: String,
    shell: Shell,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        Self::of(Shell::new(), env!("CARGO_BIN_EXE_hanoi"), options)
    }

    fn of(shell: Shell, program: &str, options: &[&str]) -> Self {
        let mut child = shell
            .program(program)
            .args(["playground", "--port", "0", "--no-open"])
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let address = lines.next().unwrap().unwrap();
        let port = address
            .strip_prefix("http://127.0.0.1:")
            .unwrap()
            .strip_suffix('/')
            .unwrap();
        let host = format!("127.0.0.1:{}", port.parse::<u16>().unwrap());
        Self { child, host, shell }
    }

    /// The whole response. `HOST` in the head stands for the server's own.
    fn send(&self, head: &str, body: &str) -> String {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        let length = body.len();
        write!(
            stream,
            "{head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn status(&self, head: &str) -> String {
        self.send(head, "")[9..12].into()
    }

    /// The last event for a question about a link, which is given as an object.
    fn ask(&self, link: &Value, question: &Value) -> Value {
        let pairs: Vec<_> = link.as_object().unwrap().iter().collect();
        self.last_event(&json!({"link": pairs, "question": question}).to_string())
    }

    fn last_event(&self, request: &str) -> Value {
        let response = self.send("POST /answer HTTP/1.1\nHost: HOST", request);
        let line = response.lines().rfind(|line| line.starts_with('{'));
        serde_json::from_str(line.expect(&response)).unwrap()
    }

    fn edited(&self, link: &Value, edit: &Value) -> Value {
        self.ask(link, &json!({"edit": edit}))["answer"].take()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

#[test]
fn only_the_own_page_is_answered_and_no_file_is_touched() {
    let server = Server::start(&[]);
    server.shell.write("notes.txt", "private");
    for (head, status) in [
        ("GET / HTTP/1.1\nHost: HOST", "200"),
        (
            "GET /main.js HTTP/1.1\nHost: HOST\nOrigin: http://HOST",
            "200",
        ),
        ("GET / HTTP/1.1\nHost: other.example", "403"),
        ("GET / HTTP/1.1\nHost: HOST.other.example", "403"),
        ("GET / HTTP/1.1\nHost: HOST\nHost: other.example", "403"),
        ("GET / HTTP/1.0", "403"),
        (
            "POST /answer HTTP/1.1\nHost: HOST\nOrigin: http://other.example",
            "403",
        ),
        ("POST /answer HTTP/1.1\nHost: HOST\nOrigin: null", "403"),
        ("GET /notes.txt HTTP/1.1\nHost: HOST", "404"),
        ("GET /../Cargo.toml HTTP/1.1\nHost: HOST", "404"),
        ("GET /answer HTTP/1.1\nHost: HOST", "404"),
    ] {
        assert_eq!(server.status(head), status, "{head}");
    }
    for link in [
        json!({"from": "@notes.txt"}),
        json!({"rules": "notes.toml"}),
    ] {
        let failure = &server.ask(&link, &json!("description"))["failure"];
        assert_eq!(failure["cause"], "a file cannot refer to another file");
    }
    assert_eq!(server.shell.files(), ["notes.txt"]);
}

#[test]
fn a_taken_port_is_refused_with_the_fix() {
    let server = Server::start(&[]);
    let port = server.host.rsplit(':').next().unwrap();
    let ran = hanoi(&format!("playground --no-open --port {port}"));
    ran.exits(4).says(&[port, "0 picks a free one"]);
}

#[test]
fn a_request_is_bounded_in_size_time_and_memory() {
    let hard = json!({"rules": "classic", "pegs": "4", "disks": "20", "stacking": "within:2"});
    for (options, cause) in [
        (["--timeout", "200ms"], "time"),
        (["--max-memory", "40M"], "memory"),
    ] {
        let server = Server::start(&options);
        let failure = &server.ask(&hard, &json!({"moves": {"after": "0"}}))["failure"];
        assert_eq!(failure["kind"], "limit");
        assert!(
            failure["cause"].as_str().unwrap().contains(cause),
            "{failure}"
        );
        assert_eq!(
            server.last_event(&" ".repeat(5_000_000))["failure"]["kind"],
            "limit"
        );
        let next = server.ask(&json!({}), &json!({"moves": {"after": "0"}}));
        assert_eq!(next["answer"]["cost"], "26");
    }
}

#[test]
fn a_huge_header_is_cut_off() {
    let server = Server::start(&[]);
    let mut stream = TcpStream::connect(&server.host).unwrap();
    write!(
        stream,
        "GET / HTTP/1.1\r\nHost: {}\r\nCookie: ",
        server.host
    )
    .unwrap();
    let megabyte = vec![b'a'; 1 << 20];
    assert!((0..100).any(|_| stream.write_all(&megabyte).is_err()));
    assert_eq!(server.status("GET / HTTP/1.1\nHost: HOST"), "200");
}

#[test]
fn clients_that_never_read_do_not_keep_others_out() {
    let server = Server::start(&["--timeout", "3s"]);
    let long = json!({"link": [["disks", "11"]], "question": "exam_output"}).to_string();
    let (host, length) = (&server.host, long.len());
    let ask = |_| {
        let mut stream = TcpStream::connect(host).unwrap();
        let head = format!("POST /answer HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}");
        write!(stream, "{head}\r\n\r\n{long}").unwrap();
        stream.read_exact(&mut [0]).unwrap();
        stream
    };
    let _stalled: Vec<_> = (0..6).map(ask).collect();
    let next = server.ask(&json!({}), &json!({"moves": {"after": "0"}}));
    assert_eq!(next["answer"]["cost"], "26");
}

#[test]
#[cfg(target_os = "linux")]
fn the_server_outlives_its_file() {
    let shell = Shell::new();
    crate::support::process::script(&shell, "cp \"$0\" hanoi").exits(0);
    let server = Server::of(shell, "./hanoi", &[]);
    std::fs::remove_file(server.shell.path("hanoi")).unwrap();
    server.shell.write("hanoi", "another program");
    let next = server.ask(&json!({}), &json!({"moves": {"after": "0"}}));
    assert_eq!(next["answer"]["cost"], "26");
}

#[test]
fn a_condition_is_shown_with_letters_and_its_command_gives_the_same_cost() {
    let server = Server::start(&[]);
    for (written, shown) in [
        ("to != 2", "to != C"),
        (
            "(from + to) % 2 == 1 || to == 0",
            "(from + to) % 2 == 1 || to == A",
        ),
    ] {
        let link =
            json!({"rules": "classic", "pegs": "4", "from": "112", "to": "4", "allow_if": written});
        let description = &server.ask(&link, &json!("description"))["answer"];
        assert_eq!(description["puzzle"]["allow_if"], shown);
        let command = description["commands"]["solution"].as_str().unwrap();
        assert!(command.contains(shown), "{command}");
        let words = shlex::split(&command.replace("hanoi solve", "distance")).unwrap();
        let ran = server
            .shell
            .call(&words.iter().map(String::as_str).collect::<Vec<_>>(), "");
        let solved = server.ask(&link, &json!({"moves": {"after": "0"}}));
        assert_eq!(solved["answer"]["cost"], ran.text().trim());
    }
}

#[test]
fn a_bad_link_names_its_key() {
    let server = Server::start(&[]);
    for (link, question, field, cause) in [
        (
            json!({"v": "2", "colours": "3"}),
            "description",
            "",
            "version `2`",
        ),
        (
            json!({"disk": "3"}),
            "description",
            "",
            "no link key `disk`",
        ),
        (
            json!({"disks": "three"}),
            "description",
            "disks",
            "not a whole number",
        ),
        (
            json!({"from": "A\u{1b}[2J"}),
            "description",
            "from",
            "control character",
        ),
        (json!({"view": "grow"}), "description", "view", "no view"),
        (
            json!({"maze": "S.G", "disks": "3"}),
            "description",
            "",
            "`disks`",
        ),
        (json!({"maze": "S.."}), "description", "maze", "no goal"),
        (
            json!({"dot": "graph { a -- b }", "from": "a", "to": "c"}),
            "description",
            "to",
            "`c`",
        ),
        (
            json!({"algorithm": "bfs,star"}),
            "trace",
            "algorithm",
            "no algorithm",
        ),
        (
            json!({"heuristic": "octile"}),
            "trace",
            "heuristic",
            "no heuristic",
        ),
        (json!({"weight": "nan"}), "trace", "weight", "not a weight"),
    ] {
        let failure = &server.ask(&link, &json!(question))["failure"];
        assert_eq!(failure["field"], field, "{link}: {failure}");
        assert!(
            failure["cause"].as_str().unwrap().contains(cause),
            "{failure}"
        );
    }
    let twice = r#"{"link": [["disks", "3"], ["disks", "4"]], "question": "description"}"#;
    assert_eq!(
        server.last_event(twice)["failure"]["cause"],
        "the link has `disks` twice"
    );
    assert_eq!(server.last_event("{")["failure"]["kind"], "input");
}

#[test]
fn an_edit_keeps_what_it_can() {
    let server = Server::start(&[]);
    let place =
        |disk: usize, peg: usize| json!({"place": {"in_goal": false, "disk": disk, "peg": peg}});
    for (link, edit, key, value) in [
        (
            json!({"from": "BAC"}),
            json!({"disks": "5"}),
            "from",
            json!("BACCC"),
        ),
        (
            json!({"from": "BAC"}),
            json!({"disks": "1"}),
            "from",
            json!("B"),
        ),
        (
            json!({"from": "BAC"}),
            json!({"disks": "500000"}),
            "v",
            Value::Null,
        ),
        (
            json!({"from": "AB...", "disks": "4"}),
            json!({"disks": "6"}),
            "from",
            json!("AB..."),
        ),
        (
            json!({"to": "__C"}),
            json!({"disks": "4"}),
            "to",
            json!("___C"),
        ),
        (
            json!({"to": "_BB/A/3|2|1"}),
            json!({"disks": "2"}),
            "to",
            json!("_B/A/CB"),
        ),
        (
            json!({"from": "3|2|1|"}),
            json!({"disks": "4"}),
            "pegs",
            json!("4"),
        ),
        (
            json!({"from": "1 2|3|", "stacking": "any"}),
            json!({"pegs": "4"}),
            "from",
            json!("1 2|3||"),
        ),
        (
            json!({"from": "BAC", "to": "ABB"}),
            json!({"pegs": "2"}),
            "from",
            Value::Null,
        ),
        (
            json!({"from": "BAB", "to": "ABB"}),
            json!({"pegs": "2"}),
            "to",
            json!("ABB"),
        ),
        (
            json!({"rules": "A-B=2,BC,CD,DA"}),
            json!({"pegs": "3"}),
            "rules",
            json!("A-B=2,BC"),
        ),
        (json!({"from": "BAA"}), place(3, 1), "from", json!("BAB")),
        (
            json!({"from": "BAA", "stacking": "any"}),
            place(3, 1),
            "from",
            json!("2|1 3|"),
        ),
        (
            json!({"from": "BAA", "capacity": "3,1,3"}),
            place(3, 1),
            "v",
            Value::Null,
        ),
    ] {
        assert_eq!(server.edited(&link, &edit)[key], value, "{link} {edit}");
    }
}

#[test]
fn edits_never_make_a_bad_link() {
    let server = Server::start(&[]);
    let starts = [
        json!({"from": "BAA", "to": "ABB"}),
        json!({"rules": "AB,BC=3,CA", "to": "A/B/_BC"}),
        json!({"stacking": "magnetic", "from": "3- 1-|2|"}),
        json!({"stacking": "within:2", "from": "2 3|1|"}),
        json!({"stacking": "any", "capacity": "3,2,1", "from": "1 2|3|", "to": "3|2 1|"}),
        json!({"disk_size": "1,2,2", "flip_disks": "true"}),
    ];
    let edit =
        (0..4, 0..6usize, 0..4usize, any::<bool>()).prop_map(|(kind, a, b, flag)| match kind {
            0 => json!({"disks": a.to_string()}),
            1 => json!({"pegs": a.to_string()}),
            2 => json!({"arc": {"from": a, "to": b, "cost": flag.then_some("2")}}),
            _ => json!({"place": {"in_goal": flag, "disk": a, "peg": b}}),
        });
    let cases = (
        prop::sample::select(starts.to_vec()),
        prop::collection::vec(edit, 8),
    );
    proptest!(seeded(24), |((mut link, edits) in cases)| {
        for edit in edits {
            let mut event = server.ask(&link, &json!({"edit": edit}));
            if event["failure"]["kind"] != "input" {
                link = event["answer"].take();
                let description = server.ask(&link, &json!("description"));
                prop_assert!(description["answer"].is_object(), "{edit} gave {link}: {description}");
            }
        }
    });
}
