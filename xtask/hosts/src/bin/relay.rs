//! `relay PROGRAM [ARGUMENT...] -- BRAIN SCENARIO` plays a scenario on a host in another language.
//!
//! Each line in either direction is a word and its fields, with a space before each field. A field
//! is bytes in hexadecimal: text is UTF-8, a seed or a step is 8 bytes in this machine's order, and
//! a value is its `MobmindType` in a byte, then what it holds. The requests are the words in the
//! `Host` methods below. The host answers each with what it logged (`enter`, `exit`, `suspend`,
//! `return`, or `emit` with its values), and then `ok` with any results, or `error` and a message.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use mobmind::scenario::{Happening, Host, HostError};
use mobmind::{Brain, Value};

type Field = Vec<u8>;
type Outcome<T = ()> = Result<T, HostError>;

struct Relay {
    child: Child,
    answers: BufReader<ChildStdout>,
    log: Vec<Happening>,
}

impl Relay {
    fn ask(&mut self, word: &str, fields: &[Field]) -> Outcome<Vec<Field>> {
        let mut request = Vec::from(word);
        for field in fields {
            request.push(b' ');
            field
                .iter()
                .try_for_each(|byte| write!(request, "{byte:02x}"))?;
        }
        request.push(b'\n');
        self.child
            .stdin
            .as_mut()
            .ok_or("the host has no input")?
            .write_all(&request)?;

        loop {
            let mut line = String::new();
            if self.answers.read_line(&mut line)? == 0 {
                return Err("the host ended without an answer".into());
            }
            let mut parts = line.trim_end_matches(['\r', '\n']).split(' ');
            let word = parts.next().unwrap_or_default();
            let fields = parts.map(from_hex).collect::<Outcome<Vec<_>>>()?;
            self.log.push(match word {
                "ok" => return Ok(fields),
                "error" => return Err(first_text(&fields)?.into()),
                "enter" => Happening::Enter(first_text(&fields)?),
                "exit" => Happening::Exit(first_text(&fields)?),
                "suspend" => Happening::Suspend(first_text(&fields)?),
                "return" => Happening::Return(first_text(&fields)?),
                "emit" => {
                    let values = fields.iter().skip(1).map(|field| to_value(field));
                    Happening::Emit(first_text(&fields)?, values.collect::<Outcome<_>>()?)
                }
                _ => return Err(format!("the host answered {line:?}").into()),
            });
        }
    }

    fn tell(&mut self, word: &str, fields: &[Field]) -> Outcome {
        self.ask(word, fields).map(drop)
    }

    /// Has the host compile the brain, for the `spawn` or `reload` that follows.
    fn load(&mut self, brain: &Brain) -> Outcome {
        let files = brain
            .sources()
            .flat_map(|(name, text)| [name.into(), text.into()]);
        self.tell("load", &files.collect::<Vec<_>>())
    }
}

fn from_hex(digits: &str) -> Outcome<Field> {
    let pairs = digits.as_bytes().chunks(2);
    pairs
        .map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?))
        .collect()
}

fn first(fields: &[Field]) -> Outcome<&[u8]> {
    Ok(fields.first().ok_or("the host's answer lacks a field")?)
}

fn first_text(fields: &[Field]) -> Outcome<String> {
    Ok(str::from_utf8(first(fields)?)?.to_owned())
}

fn to_value(field: &[u8]) -> Outcome<Value> {
    let number = |bytes: &[u8]| Outcome::Ok(f32::from_ne_bytes(bytes.try_into()?));
    Ok(match field {
        [0] => Value::None,
        [1, rest @ ..] => Value::Number(number(rest)?),
        [2, rest @ ..] => Value::Flag(number(rest)? != 0.0),
        [3, rest @ ..] => Value::text(str::from_utf8(rest)?),
        [4, rest @ ..] => Value::Int(i64::from_ne_bytes(rest.try_into()?)),
        [5, rest @ ..] => Value::choice(str::from_utf8(rest)?),
        [6, rest @ ..] => Value::Entity(u64::from_ne_bytes(rest.try_into()?)),
        [7, rest @ ..] if rest.len() == 12 => Value::Point([
            number(&rest[..4])?,
            number(&rest[4..8])?,
            number(&rest[8..])?,
        ]),
        _ => return Err(format!("the host gave the value {field:?}").into()),
    })
}

fn from_value(value: Value) -> Field {
    let field = |kind: u8, rest: &[u8]| [&[kind], rest].concat();
    match value {
        Value::Number(number) => field(1, &number.to_ne_bytes()),
        Value::Flag(flag) => field(2, &f32::from(flag).to_ne_bytes()),
        Value::Text(text) => field(3, text.as_str().as_bytes()),
        Value::Int(int) => field(4, &int.to_ne_bytes()),
        Value::Choice(name) => field(5, name.as_str().as_bytes()),
        Value::Entity(id) => field(6, &id.to_ne_bytes()),
        Value::Point(point) => field(7, point.map(f32::to_ne_bytes).as_flattened()),
        _ => vec![0],
    }
}

fn named(name: &str, values: &[Value]) -> Vec<Field> {
    let values = values.iter().copied().map(from_value);
    // A C string would end at a NUL, and so name another event.
    let name = name.replace('\0', "\u{fffd}");
    std::iter::once(name.into()).chain(values).collect()
}

impl Host for Relay {
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Outcome {
        self.load(brain)?;
        self.tell(
            "spawn",
            seed.map(|seed| seed.to_ne_bytes().into()).as_slice(),
        )
    }

    fn set(&mut self, var: &str, value: Value) -> Outcome {
        self.tell("set", &named(var, &[value]))
    }

    fn get(&mut self, var: &str) -> Outcome<Value> {
        to_value(first(&self.ask("get", &[var.into()])?)?)
    }

    fn set_param(&mut self, param: &str, value: Value) -> Outcome {
        self.tell("param", &named(param, &[value]))
    }

    fn tune(&mut self, param: &str, value: Option<Value>) -> Outcome {
        let word = if value.is_some() { "tune" } else { "untune" };
        self.tell(word, &named(param, value.as_slice()))
    }

    fn set_time_scale(&mut self, scale: f32) -> Outcome {
        self.tell("time-scale", &[from_value(scale.into())])
    }

    fn restart(&mut self) -> Outcome {
        self.tell("restart", &[])
    }

    fn retire(&mut self) -> Outcome {
        self.tell("retire", &[])
    }

    fn send(&mut self, event: &str, args: &[Value]) -> Outcome {
        self.tell("send", &named(event, args))
    }

    fn goto(&mut self, state: &str) -> Outcome {
        self.tell("goto", &[state.into()])
    }

    fn reenter(&mut self, state: &str) -> Outcome {
        self.tell("reenter", &[state.into()])
    }

    fn step(&mut self, seconds: f64) -> Outcome {
        self.tell("step", &[seconds.to_ne_bytes().into()])
    }

    fn reseed(&mut self, seed: u64) -> Outcome {
        self.tell("seed", &[seed.to_ne_bytes().into()])
    }

    fn set_paused(&mut self, paused: bool) -> Outcome {
        self.tell(if paused { "pause" } else { "unpause" }, &[])
    }

    fn take_log(&mut self) -> Outcome<Vec<Happening>> {
        Ok(std::mem::take(&mut self.log))
    }

    fn active_leaves(&mut self) -> Outcome<Vec<String>> {
        let leaves = self.ask("leaves", &[])?.into_iter();
        leaves.map(|leaf| Ok(String::from_utf8(leaf)?)).collect()
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        Ok(first(&self.ask("save", &[])?)?.into())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Outcome<String> {
        first_text(&self.ask("restore", &[snapshot.into()])?)
    }

    fn reload(&mut self, brain: &Brain) -> Outcome<String> {
        self.load(brain)?;
        first_text(&self.ask("reload", &[])?)
    }

    fn why_not(&mut self, state: &str) -> Outcome<String> {
        first_text(&self.ask("why", &[state.into()])?)
    }

    fn why_not_event(&mut self, event: &str, args: &[Value]) -> Outcome<String> {
        first_text(&self.ask("why-send", &named(event, args))?)
    }
}

fn run() -> Outcome<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    let program = arguments.next().ok_or("name the host's program")?;
    let mut child = Command::new(&program)
        .args(arguments.by_ref().take_while(|argument| argument != "--"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|error| format!("cannot run `{}`: {error}", program.display()))?;
    let answers = BufReader::new(child.stdout.take().ok_or("the host has no output")?);
    let mut relay = Relay {
        child,
        answers,
        log: Vec::new(),
    };
    let code = mobmind_hosts::trace(arguments, &mut relay);
    // Waiting closes the host's input, which ends it.
    match relay.child.wait()? {
        status if status.success() => Ok(code),
        status => Err(format!("the host failed ({status})").into()),
    }
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
