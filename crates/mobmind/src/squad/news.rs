//! Delivering the events that members have told each other.

use std::collections::HashMap;

use crate::brain::Find;
use crate::chart::MAX_FIELDS;
use crate::crowd::Crowd;
use crate::error::Error;
use crate::ids::{AgentId, EventId};
use crate::rules::{Letter, Subject};
use crate::value::{Symbol, Value};

/// An event with its fields, each with its sender's crowd.
type Telling<'a> = &'a [(usize, Letter)];

/// One event of one squad.
struct News<'a> {
    last: Telling<'a>,
    /// The last from another sender, which is what the sender of `last` gets.
    other: Option<Telling<'a>>,
}

fn sender(telling: Telling<'_>) -> (usize, AgentId) {
    (telling[0].0, telling[0].1.sender)
}

/// Each member gets each event once, in the order in which they were first told.
pub(super) fn deliver(mail: &[(usize, Letter)], crowds: &mut [&mut Crowd]) -> Result<(), Error> {
    let mut by_squad: HashMap<Symbol, Vec<News<'_>>> = HashMap::new();
    let tellings = mail.chunk_by(|_, next| next.1.subject == Subject::Field);
    for telling in tellings.filter(|telling| telling[0].1.subject == Subject::Tell) {
        let all = by_squad.entry(telling[0].1.squad).or_default();
        match all
            .iter_mut()
            .find(|news| news.last[0].1.name == telling[0].1.name)
        {
            None => all.push(News {
                last: telling,
                other: None,
            }),
            Some(news) => {
                let earlier = std::mem::replace(&mut news.last, telling);
                news.other = Some(earlier)
                    .filter(|&earlier| sender(earlier) != sender(telling))
                    .or(news.other);
            }
        }
    }
    let mut outcome = Ok(());
    for (position, crowd) in crowds
        .iter_mut()
        .enumerate()
        .filter(|_| !by_squad.is_empty())
    {
        for row in 0..crowd.rows() {
            let Some(agent) = crowd.agent_at(row) else {
                continue;
            };
            let squad = crowd.store.view(row).squad_symbol();
            for news in squad
                .and_then(|squad| by_squad.get(&squad))
                .into_iter()
                .flatten()
            {
                let telling = if sender(news.last) == (position, agent) {
                    news.other
                } else {
                    Some(news.last)
                };
                outcome =
                    outcome.and(telling.map_or(Ok(()), |telling| send(crowd, agent, telling)));
            }
        }
    }
    outcome
}

/// Fields go by name, since brains may declare an event differently.
fn send(crowd: &mut Crowd, agent: AgentId, telling: Telling<'_>) -> Result<(), Error> {
    let (brain, name) = (crowd.brain(), telling[0].1.name.as_str());
    let Some(event) = Find::<EventId>::try_find(name, brain) else {
        return Ok(());
    };
    let (fields, mut args) = (
        &brain.chart().events[event].fields,
        [Value::None; MAX_FIELDS],
    );
    for (arg, field) in args.iter_mut().zip(fields) {
        let told = telling[1..]
            .iter()
            .find(|(_, letter)| letter.name.as_str() == field.name);
        *arg = told
            .and_then(|(_, letter)| field.domain.accept(letter.value))
            .unwrap_or(field.start);
    }
    let count = fields.len();
    crowd.send_with(agent, name, &args[..count])
}
