use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// The program, running with `--json`. It is killed when dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut command = sandbox.command(args);
        let mut child = command
            .arg("--json")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    fn server(sandbox: &Sandbox, args: &[&str]) -> (Self, String) {
        let server = Self::start(
            sandbox,
            &[&["serve", "--bind", "127.0.0.1:0"], args].concat(),
        );
        let listening = server.next();
        assert_eq!(listening["event"], "listening");
        (server, listening["address"].as_str().unwrap().to_owned())
    }

    fn next(&self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(Duration::from_secs(60)).unwrap()).unwrap()
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
    }

    fn status(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_server_tells_its_bots_and_exits_cleanly() {
    let sandbox = Sandbox::new();
    for signal in ["INT", "TERM"] {
        let (mut server, address) = Running::server(&sandbox, &[]);
        let mut first = Running::start(&sandbox, &["bot", "--join", &address, "--name", "Ada"]);
        assert_eq!(server.next(), json!({ "event": "joined", "name": "Ada" }));
        assert_eq!(
            server.next(),
            json!({ "event": "round_started", "round": 1 })
        );
        assert_eq!(first.next(), json!({ "event": "synced", "round": 0 }));

        let mut late = Running::start(
            &sandbox,
            &["bot", "--join", &address, "--name", "小\u{7}明"],
        );
        assert_eq!(late.next(), json!({ "event": "synced", "round": 1 }));
        assert_eq!(server.next(), json!({ "event": "joined", "name": "小明" }));
        late.signal(signal);
        assert_eq!(
            (late.next()["reason"].as_str(), late.status()),
            (Some("left"), Some(0))
        );
        assert_eq!(server.next(), json!({ "event": "left", "name": "小明" }));

        server.signal(signal);
        assert_eq!(server.status(), Some(0));
        assert_eq!(
            (first.next()["reason"].as_str(), first.status()),
            (Some("host_quit"), Some(0))
        );
    }
}

#[test]
fn a_refused_bot_says_why_and_fails() {
    let sandbox = Sandbox::new();
    let (_server, address) =
        Running::server(&sandbox, &["--password", "sesame", "--max-players", "1"]);
    let wrong = sandbox.run(&["bot", "--join", &address]);
    assert_eq!(
        (wrong.status, wrong.stderr),
        (1, format!("error: {address}: Wrong password.\n"))
    );

    let call = ["bot", "--join", &address, "--password", "sesame"];
    let seated = Running::start(&sandbox, &call);
    assert_eq!(seated.next()["event"], "synced");
    let mut extra = Running::start(&sandbox, &call);
    let refusal = json!({ "event": "disconnected", "reason": "server_full", "message": "The server is full." });
    assert_eq!((extra.next(), extra.status()), (refusal, Some(1)));
}

#[test]
fn a_port_in_use_is_a_fault_and_a_bad_argument_is_a_wrong_call() {
    let sandbox = Sandbox::new();
    let (_server, address) = Running::server(&sandbox, &[]);
    let second = sandbox.run(&["serve", "--bind", &address]);
    assert_eq!(second.status, 1);
    assert!(
        second
            .stderr
            .contains(&format!("{address} is already in use")),
        "{second:?}"
    );
    for call in [
        ["serve", "--bind", "127.0.0.1:99999"],
        ["serve", "--max-players", "0"],
        ["serve", "--max-players", "5000"],
        ["bot", "--join", "not an address"],
    ] {
        assert_eq!(sandbox.run(&call).status, 2, "{call:?}");
    }
}

#[test]
fn a_server_says_that_its_brain_was_cut_off() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "spin.brain.toml",
        "[state.chase]\ngo = [{ to = 'chase', instant = true }]",
    );
    let (server, address) = Running::server(&sandbox, &["--brain", "spin.brain.toml"]);
    let _bot = Running::start(&sandbox, &["bot", "--join", &address]);
    assert_eq!(server.next()["event"], "joined");
    assert_eq!(server.next()["event"], "round_started");
    let event = server.next();
    assert_eq!(event["event"], "brain_error");
    let message = event["message"].as_str().unwrap();
    assert!(
        message.contains("cut off") && message.contains("chase"),
        "{message}"
    );
}
