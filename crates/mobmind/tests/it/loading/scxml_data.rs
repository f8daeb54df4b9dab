//! Payloads, texts and cues in SCXML.

use mobmind::{Brain, Diagnostics};

use super::only_fault;
use crate::probe::scenario;

fn chart(body: &str) -> Result<Brain, Diagnostics> {
    Brain::load("test.scxml", format!("<scxml>{body}</scxml>"))
}

#[track_caller]
fn trace(body: &str, lines: &str) -> String {
    let trace = scenario(lines).trace(&chart(body).unwrap()).unwrap();
    trace.lines().collect::<Vec<_>>().join("; ")
}

/// Tells the game a value.
fn say(expr: &str) -> String {
    format!("<send target='#_parent' event='say'><param name='it' expr=\"{expr}\"/></send>")
}

#[test]
fn a_handler_reads_the_events_data_its_fields_and_its_name() {
    let body = format!(
        "<state id='a'>
          <transition event='hit' cond='_event.data > 5'>{}</transition>
          <transition event='hail' cond=\"_event.data &amp;&amp; _event.data.who === 'bob' &amp;&amp; _event.data['loud']\" target='b'/>
          <transition event='noise' cond=\"_event.name == 'noise.far'\" target='b'/>
        </state><state id='b'/>",
        say("_event.data * 2")
    );
    assert_eq!(
        trace(
            &body,
            "send hit; send hit 5; send hit 9; send hail bob false; send hail al true; step; send hail bob true"
        ),
        "0 enter a; 0 emit say 18; 1 exit a; 1 enter b"
    );
    assert_eq!(
        trace(&body, "send noise; send noise.near; step; send noise.far"),
        "0 enter a; 1 exit a; 1 enter b"
    );
}

#[test]
fn the_latest_event_is_seen_on_exit_on_entry_and_by_eventless_transitions() {
    let body = format!(
        "<state id='a'><onexit><if cond=\"_event.name == 'hit'\">{}</if></onexit>
           <transition event='hit' target='judge'/></state>
         <state id='judge'><transition cond='_event.data.damage > 5' target='hurt'/><transition target='a'/></state>
         <state id='hurt'><onentry>{}</onentry></state>",
        say("0"),
        say("_event.data.damage")
    );
    assert_eq!(
        trace(&body, "send hit 2; step; send hit 7"),
        "0 enter a; 0 exit a; 0 emit say 0; 0 enter judge; 0 exit judge; 0 enter a; \
         1 exit a; 1 emit say 0; 1 enter judge; 1 exit judge; 1 enter hurt; 1 emit say 7"
    );
}

#[test]
fn sends_carry_params_namelists_and_content() {
    let body = format!(
        "<datamodel><data id='hp' expr='3'/><data id='mood' expr=\"'calm'\"/><data id='copy'/></datamodel>
         <state id='a'><onentry>
           <send event='one' namelist='hp mood'><param name='up' expr='hp > 1'/></send>
           <send event='two' target='#_internal'><content expr='hp + 1'/></send>
           <send event='signal' type='qt:signal'><param name='mood' location='mood'/></send>
         </onentry>
         <transition event='one' cond='_event.data.up'><assign location='copy' expr='_event.data.mood'/>{}</transition>
         <transition event='two'>{}</transition></state>",
        say("_event.data.hp"),
        say("_event.data")
    );
    assert_eq!(
        trace(&body, "expect copy == calm"),
        "0 enter a; 0 emit signal calm; 0 emit say 4; 0 emit say 3"
    );
}

#[test]
fn a_delayed_send_carries_the_values_of_the_moment_when_it_was_sent() {
    let body = format!(
        "<datamodel><data id='n' expr='0'/></datamodel><state id='a'>
           <transition event='throw'><assign location='n' expr='n + 1'/>
             <send id='bomb' event='land' delay='50' namelist='n'/></transition>
           <transition event='defuse'><cancel sendid='bomb'/></transition>
           <transition event='land'>{}</transition></state>",
        say("_event.data.n")
    );
    assert_eq!(
        trace(
            &body,
            "send throw; send defuse; send throw; step; send throw; save s; step 5; restore s; step 5"
        ),
        "0 enter a; 3 emit say 2; 4 emit say 3; 3 emit say 2; 4 emit say 3"
    );
    let flood = scenario(&"send throw;".repeat(9)).trace(&chart(&body).unwrap());
    assert!(
        flood
            .unwrap_err()
            .to_string()
            .contains("more than 8 delayed sends")
    );
}

#[test]
fn texts_are_assigned_and_compared() {
    let body = "<datamodel><data id='mode'/></datamodel>
        <state id='a'><transition cond=\"mode != '' &amp;&amp; mode !== 'idle'\" target='b'/>
          <transition event='order'><assign location='mode' expr='_event.data'/></transition></state>
        <state id='b'><onentry><send eventexpr=\"'back'\" delayexpr=\"'1s'\"/></onentry>
          <transition event='back' target='c'/></state><state id='c'/>";
    assert_eq!(
        trace(body, "send order idle; step; send order hunt; step 60"),
        "0 enter a; 1 exit a; 1 enter b; 61 exit b; 61 enter c"
    );
}

#[test]
fn a_scenario_sends_an_event_whose_name_has_brackets() {
    let body = "<state id='a'><transition event='seen()' target='b'/></state><state id='b'/>";
    assert_eq!(trace(body, "send seen()"), "0 enter a; 0 exit a; 0 enter b");
}

#[test]
fn any_data_model_is_accepted_while_no_expression_depends_on_it() {
    let load = |cond: &str| {
        let text = format!(
            "<scxml datamodel='lua'><datamodel><data id='n' expr='-1'/></datamodel>
             <state id='a'><transition event='e' cond=\"{cond}\"/></state></scxml>"
        );
        Brain::load("test.scxml", text)
    };
    assert!(load("").is_ok() && load("In('a')").is_ok());
    for cond in ["n", "n ~= 1"] {
        assert!(only_fault(load(cond)).starts_with("`datamodel=\"lua\"` is not supported"));
    }
}

#[test]
fn faults_of_payloads() {
    let nine: String = (0..9)
        .map(|n| format!("<param name='p{n}' expr='1'/>"))
        .collect();
    for (actions, expected) in [
        (
            format!("<send event='e'>{nine}</send>"),
            "`e` has too many fields: the limit is 8",
        ),
        (
            say("1") + &say("'one'"),
            "the field `it` of `say` needs a number, but `'one'` is a text",
        ),
        (
            say("_event.origin"),
            "`_event.origin` is not supported here",
        ),
        (say("'a' + 1"), "`+` needs a number, but `'a'` is a text"),
        (say("'a\\n'"), "escapes in a text are not supported"),
        (
            "<send event='e' target='#_parent' delay='1s'/>".into(),
            "a `<send>` to `#_parent` cannot have a `delay`",
        ),
        (
            "<send event='e'><param name='p' expr='1'/><param name='p' expr='2'/></send>".into(),
            "`p` is given twice",
        ),
    ] {
        let message = only_fault(chart(&format!(
            "<state><onentry>{actions}</onentry></state>"
        )));
        assert!(message.starts_with(expected), "{actions}\ngave: {message}");
    }
}
