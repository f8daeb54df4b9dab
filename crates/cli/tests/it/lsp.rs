//! The language server's side of the protocol. `.ci/editors` tests its answers in Neovim.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Client {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn start(sandbox: &Sandbox) -> Self {
        let mut command = sandbox.command(&["lsp", "--stdio"]);
        let mut server = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut client = Self { server, output };
        client
            .ask("initialize", json!({ "capabilities": {} }))
            .unwrap();
        client.tell("initialized", json!({}));
        client
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        loop {
            if let Message::Response(response) = Message::read(&mut self.output).unwrap().unwrap() {
                return response.response_result;
            }
        }
    }

    fn open(&mut self, uri: &str, text: &str) -> Value {
        self.tell("textDocument/didOpen", json!({ "textDocument": { "uri": uri, "languageId": "toml", "version": 1, "text": text } }));
        let Some(Message::Notification(published)) = Message::read(&mut self.output).unwrap()
        else {
            panic!("no diagnostics came");
        };
        published.params["diagnostics"].clone()
    }

    fn end(self) -> (Option<i32>, String) {
        let output = self.server.wait_with_output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }
}

fn at(uri: &str, line: u32, character: u32) -> Value {
    json!({ "textDocument": { "uri": uri }, "position": { "line": line, "character": character } })
}

#[test]
fn a_buffer_without_a_file_is_checked_and_columns_count_utf16_units() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    let found = client.open(
        "untitled:1",
        "[state.𠀀]\r\ngo = [{ on = \"𠀀𠀀\", to = \"𠀀x\" }]\r\n",
    );
    assert_eq!(
        found[0]["range"],
        json!({ "start": { "line": 1, "character": 27 }, "end": { "line": 1, "character": 30 } })
    );
    let hover = client
        .ask("textDocument/hover", at("untitled:1", 1, 18))
        .unwrap();
    assert_eq!(hover["contents"]["value"], "event 𠀀𠀀");
    let references = client
        .ask("textDocument/references", at("untitled:1", 0, 7))
        .unwrap();
    assert_eq!(references, json!([]));
    assert_eq!(client.ask("shutdown", Value::Null).unwrap(), Value::Null);
    client.tell("exit", Value::Null);
    assert_eq!(client.end(), (Some(0), String::new()));
}

#[test]
fn wrong_requests_get_errors_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    client.open("untitled:1", "[state.a]");
    client.tell("textDocument/didChange", json!({}));
    let mut code = |method, params| client.ask(method, params).unwrap_err().code;
    assert_eq!(code("textDocument/frobnicate", json!({})), -32601);
    assert_eq!(code("textDocument/hover", json!([1])), -32602);
    assert_eq!(code("textDocument/hover", at("untitled:2", 0, 0)), -32803);
    assert_eq!(
        client
            .ask("textDocument/hover", at("untitled:1", u32::MAX, u32::MAX))
            .unwrap(),
        Value::Null
    );
    assert_eq!(
        client.end(),
        (
            Some(0),
            "textDocument/didChange: missing field `textDocument`\n".into()
        )
    );
}

#[test]
fn input_that_is_not_the_protocol_ends_the_server_with_a_message() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    client
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"hello\n")
        .unwrap();
    let (status, message) = client.end();
    assert!(
        status == Some(1) && message.starts_with("error: malformed header"),
        "{message}"
    );
}
