//! What the editor has not yet seen of the mind that it watches.

use godot::prelude::*;
use mobmind::{Agent, Crowd, Value};

use super::{breakpoints, now, roster};
use crate::convert::from_texts;
use crate::mind::{Mind, Seat};
use crate::runtime;

const MOST_BLACKBOARD_ENTRIES: usize = 100;
const MOST_HOLDERS: usize = 20;
const MOST_CHARACTERS: usize = 200;

/// `seen` is the `seen` of the last answer, or empty. A mind without an agent has only notes.
pub fn news(mind: &Mind, seen: &VarDictionary) -> VarDictionary {
    let mut news = of_agent(mind, seen).unwrap_or_default();
    let journal = mind.journal.borrow();
    let notes = seen.get_or_nil("notes").try_to::<i64>().unwrap_or(0);
    news.set("notes", &journal.lines(mind, notes as u64));
    let seen = vdict! {
        "edition" => journal.edition as i64,
        "time" => now(),
        "notes" => journal.count as i64,
    };
    news.set("seen", &seen);
    news
}

fn of_agent(mind: &Mind, seen: &VarDictionary) -> Option<VarDictionary> {
    let Seat { group, agent } = mind.seat()?;
    // A script's `_to_string` may run here, so nothing is borrowed yet.
    let blackboard = blackboard(mind);
    let (crowd, mut journal) = (group.crowd(), mind.journal.borrow_mut());
    let brain = crowd.brain();
    journal.follow(brain);
    let mut news = vdict! {
        "title" => roster::title(mind, crowd.agent(agent).ok()?),
        "path" => mind.place(),
        "is_paused" => mind.is_stopped(),
        "is_following" => group.is_following(),
        "blackboard" => &blackboard,
        "tokens" => &holders(crowd.agent(agent).ok()?),
    };
    let is_same_brain = seen.get_or_nil("edition").try_to().ok() == Some(journal.edition as i64);
    if !is_same_brain {
        news.set("key", breakpoints::key(brain));
        news.set(
            "sources",
            &from_texts(brain.sources().flat_map(<[&str; 2]>::from)),
        );
    }
    let since = seen.get("time").filter(|_| is_same_brain);
    let since = since.and_then(|time| time.try_to().ok()).unwrap_or(-1.0);
    let (mut frames, mut names) = (VarArray::new(), VarDictionary::new());
    let mut add_frame = |time: f64, crowd: &Crowd| {
        if let (Ok(view), Ok(saved)) = (crowd.agent(agent), crowd.save_agent(agent)) {
            let vars = brain.vars().flat_map(|var| view.get(var.id()));
            let params = brain.params().flat_map(|param| view.param(param.id()));
            for id in vars.chain(params).filter_map(Value::as_entity) {
                names.set(id as i64, mind.to_text(Value::Entity(id)));
            }
            let bytes = PackedByteArray::from(saved.to_bytes());
            frames.push(&varray![time, &roster::leaves(view), &bytes].to_variant());
        }
    };
    group
        .history
        .borrow()
        .replay(&crowd, agent, since, |time, past| {
            if time < now() {
                add_frame(time, past);
            }
        });
    add_frame(now(), &crowd);
    news.set("frames", &frames);
    news.set("names", &names);
    Some(news)
}

/// For each of an agent's tokens, the minds of its squad that hold one.
fn holders(agent: Agent<'_>) -> VarDictionary {
    let mut holders = VarDictionary::new();
    for (token, _) in agent.brain().tokens() {
        let mut titles = Vec::new();
        for group in runtime::groups() {
            let crowd = group.crowd();
            let ids = crowd.holders(agent.squad().unwrap_or_default(), token);
            let title = |id| Some(roster::title(&*group.member(id)?, crowd.agent(id).ok()?));
            titles.extend(ids.filter_map(title).take(MOST_HOLDERS));
        }
        holders.set(
            token,
            if titles.is_empty() {
                "free".into()
            } else {
                titles.join(", ")
            },
        );
    }
    holders
}

fn blackboard(mind: &Mind) -> VarDictionary {
    let mut texts = VarDictionary::new();
    for (key, value) in mind
        .blackboard()
        .iter_shared()
        .take(MOST_BLACKBOARD_ENTRIES)
    {
        let text: String = value.to_string().chars().take(MOST_CHARACTERS).collect();
        texts.set(key.to_string(), text);
    }
    texts
}
