//! `relay PROGRAM [ARGUMENT...] -- BRAIN SCENARIO` plays a scenario on a host in another language.
//!
//! Each line in either direction is a word and its fields, with a space before each field. A field
//! is bytes in hexadecimal: text is UTF-8, a seed or a step is 8 bytes in this machine's order, and
//! a value is its `MobmindType` in a byte, then what it holds. The requests are the words in the
//! methods below; a crowd is a byte, and an agent is that and 8 bytes of id. The host answers each
//! with what it logged (`enter`, `exit`, `suspend`, `return`, `emit`, `start` or `cancel`, then the
//! agent, the name and any values), and then `ok` with any results, or `error` and a message.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};

use mobmind::scenario::{Happening, Host, HostError};
use mobmind::{Brain, Value};
use mobmind_hosts::cast::{Cast, FIRST, Place, Saved};
use mobmind_hosts::hex;

type Field = Vec<u8>;
type Outcome<T = ()> = Result<T, HostError>;

struct Relay {
    child: Child,
    answers: BufReader<ChildStdout>,
    log: Vec<(Place, Happening)>,
    cast: Cast,
}

impl Relay {
    fn ask(&mut self, word: &str, fields: &[Field]) -> Outcome<Vec<Field>> {
        let fields = fields
            .iter()
            .map(|field| format!(" {}", hex::encode(field)));
        let request = format!("{word}{}\n", String::from_iter(fields));
        self.child
            .stdin
            .as_mut()
            .ok_or("the host has no input")?
            .write_all(request.as_bytes())?;

        loop {
            let mut line = String::new();
            if self.answers.read_line(&mut line)? == 0 {
                return Err("the host ended without an answer".into());
            }
            let mut parts = line.trim_end_matches(['\r', '\n']).split(' ');
            let word = parts.next().unwrap_or_default();
            let fields = parts.map(hex::decode).collect::<Outcome<Vec<_>>>()?;
            let [agent, name, values @ ..] = (match word {
                "ok" => return Ok(fields),
                "error" => return Err(first_text(&fields)?.into()),
                _ => &fields[..],
            }) else {
                return Err(format!("the host answered {line:?}").into());
            };
            let name = str::from_utf8(name)?.to_owned();
            let values = values
                .iter()
                .map(|field| to_value(field))
                .collect::<Outcome<_>>()?;
            let happening = match word {
                "enter" => Happening::Enter(name),
                "exit" => Happening::Exit(name),
                "suspend" => Happening::Suspend(name),
                "return" => Happening::Return(name),
                "emit" => Happening::Emit(name, values),
                "start" => Happening::Start(name, values),
                "cancel" => Happening::Cancel(name),
                _ => return Err(format!("the host answered {line:?}").into()),
            };
            self.log.push((to_place(agent)?, happening));
        }
    }

    fn tell(&mut self, word: &str, fields: &[Field]) -> Outcome {
        self.ask(word, fields).map(drop)
    }

    /// Has the host compile the brain, for the `crowd` or `reload` that follows.
    fn load(&mut self, brain: &Brain) -> Outcome {
        let files = brain
            .sources()
            .flat_map(|(name, text)| [name.into(), text.into()]);
        self.tell("load", &files.collect::<Vec<_>>())?;
        self.tell(
            "tasks",
            &Vec::from_iter(brain.tasks().map(|task| task.name().into())),
        )
    }

    /// Adds a crowd, whose seed is its position.
    fn add_crowd(&mut self, brain: &Brain) -> Outcome {
        self.load(brain)?;
        self.tell("crowd", &[])
    }

    fn direct_to(&mut self, (crowd, id): Place) -> Outcome {
        self.tell(
            "as",
            &[[&[u8::try_from(crowd)?][..], &id.to_ne_bytes()].concat()],
        )
    }

    fn add_agent(&mut self, name: &str, brain: &Brain, seed: Option<u64>) -> Outcome {
        let crowd = self.cast.crowd_of(brain).unwrap_or(self.cast.brains.len());
        if crowd == self.cast.brains.len() {
            self.add_crowd(brain)?;
            self.cast.brains.push(brain.clone());
        }
        self.direct_to((crowd, 0))?;
        let spawned = self.tell(
            "spawn",
            seed.map(|seed| seed.to_ne_bytes().into()).as_slice(),
        );
        let place = to_place(first(&self.ask("who", &[])?)?)?;
        self.cast.add(name, place);
        self.direct_to(self.cast.selected).and(spawned)
    }

    fn exchange(&mut self, word: &str, seconds: f64) -> Outcome {
        match self.cast.uses_squad() {
            true => self.tell(word, &[seconds.to_ne_bytes().into()]),
            false => Ok(()),
        }
    }

    fn answer(&mut self, word: &str, task: &str, result: Option<Value>) -> Outcome<bool> {
        let found = self.ask("oldest", &[task.into()])?;
        let Some(ticket) = found.into_iter().next() else {
            return Ok(false);
        };
        let fields = Vec::from_iter([ticket].into_iter().chain(result.map(from_value)));
        self.tell(word, &fields).map(|()| true)
    }

    /// Makes a request of each crowd, and gives the first result of each.
    fn ask_crowds(
        &mut self,
        word: &str,
        field: impl Fn(usize) -> Vec<Field>,
    ) -> Outcome<Vec<Field>> {
        let answers = (0..self.cast.brains.len()).map(|crowd| {
            self.direct_to((crowd, 0))?;
            Ok(self
                .ask(word, &field(crowd))?
                .into_iter()
                .next()
                .unwrap_or_default())
        });
        // One that fails does not keep the others from their turn.
        let answers: Vec<Outcome<Field>> = answers.collect();
        self.direct_to(self.cast.selected)?;
        answers.into_iter().collect()
    }
}

fn to_place(field: &[u8]) -> Outcome<Place> {
    let (&crowd, id) = field.split_first().ok_or("the host named no agent")?;
    Ok((crowd.into(), u64::from_ne_bytes(id.try_into()?)))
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
        self.add_agent(FIRST, brain, seed)
    }

    fn spawn(&mut self, name: &str, brain: &Brain) -> Outcome {
        self.add_agent(name, brain, None)
    }

    fn select(&mut self, name: &str) -> Outcome {
        self.cast.select(name);
        self.direct_to(self.cast.selected)
    }

    fn despawn(&mut self) -> Outcome {
        self.cast.remove();
        self.tell("despawn", &[])
    }

    fn finish(&mut self, task: &str, result: Option<Value>) -> Outcome<bool> {
        self.answer("finish", task, result)
    }

    fn fail(&mut self, task: &str) -> Outcome<bool> {
        self.answer("fail", task, None)
    }

    fn set(&mut self, var: &str, value: Value) -> Outcome {
        self.tell("set", &named(var, &[value]))?;
        if self.cast.brains[self.cast.selected.0]
            .var_info(var)?
            .is_shared()
        {
            let value = self.get(var)?;
            self.tell("set-shared", &named(var, &[value]))?;
            self.exchange("share", 0.0)?;
        }
        Ok(())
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
        self.cast.remove();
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
        let before = self.exchange("update", 0.0);
        let stepped = self.ask_crowds("step", |_| vec![seconds.to_ne_bytes().into()]);
        before.and(stepped).and(self.exchange("share", seconds))
    }

    fn reseed(&mut self, seed: u64) -> Outcome {
        self.tell("seed", &[seed.to_ne_bytes().into()])
    }

    fn set_paused(&mut self, paused: bool) -> Outcome {
        self.tell(if paused { "pause" } else { "unpause" }, &[])
    }

    fn take_log(&mut self) -> Outcome<Vec<Happening>> {
        Ok(self.cast.arrange(&std::mem::take(&mut self.log)))
    }

    fn active_leaves(&mut self) -> Outcome<Vec<String>> {
        let leaves = self.ask("leaves", &[])?.into_iter();
        leaves.map(|leaf| Ok(String::from_utf8(leaf)?)).collect()
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        let squads = first(&self.ask("save-squads", &[])?)?.into();
        let crowds = self.ask_crowds("save", |_| Vec::new())?;
        Ok(self.cast.pack(Saved { squads, crowds }))
    }

    fn restore(&mut self, snapshot: &[u8]) -> Outcome<String> {
        let brain = self.cast.brains[0].clone();
        self.restore_all(snapshot, &[(FIRST, &brain)])
    }

    fn restore_all(&mut self, snapshot: &[u8], agents: &[(&str, &Brain)]) -> Outcome<String> {
        let saved;
        (self.cast, saved) = Cast::unpack(snapshot, agents)?;
        self.tell("reset", &[])?;
        for brain in self.cast.brains.clone() {
            self.add_crowd(&brain)?;
        }
        if !saved.squads.is_empty() {
            self.tell("restore-squads", &[saved.squads])?;
        }
        let notes = self.ask_crowds("restore", |crowd| vec![saved.crowds[crowd].clone()])?;
        let notes: Vec<_> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        Ok(String::from_utf8(notes.join(&b'\n'))?)
    }

    fn reload(&mut self, brain: &Brain) -> Outcome<String> {
        self.load(brain)?;
        self.cast.brains[self.cast.selected.0] = brain.clone();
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
        cast: Cast::default(),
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
