//! Slips that load and run, but do not do what they seem to.

use super::{NONE, codes, messages};

fn wounded(any: &str, go: &str) -> String {
    format!(
        "vars = {{ hp = 60 }}\nevents = {{ hit = {{ damage = 0 }} }}
        [state]
        any = [{{ to = 'flinch', on = 'hit', {any} }}]
        go = [{{ on = 'hit', {go} }}]
        [state.flinch]
        go = [{{ to = 'walk', after = '0.2s' }}]
        [state.walk]"
    )
}

const TAKE: &str = "do = 'hp = hp - event.damage'";

#[test]
fn damage_that_an_interrupt_and_a_go_both_take() {
    let heavy = format!("when = 'event.damage >= 10', {TAKE}");
    assert_eq!(
        messages("applied-twice", &wounded(&heavy, TAKE)),
        [
            "one `hit` changes `hp` twice: the interrupt to `flinch` and the action of the root are both taken, for example with event.damage = 10"
        ]
    );
    for (any, go) in [
        ("do = 'hp = max(0, hp - 2 * event.damage)'", TAKE),
        ("do = 'hp = hp - 1'", "do = 'hp=hp-1'"),
    ] {
        assert_eq!(codes(&wounded(any, go)), ["applied-twice"], "{any}");
    }
    let light = format!("when = 'event.damage < 10', {TAKE}");
    let worst = "do = 'hp = max(hp, event.damage)'";
    for (any, go) in [
        (heavy.as_str(), light.as_str()),
        ("when = 'event.damage >= 10'", TAKE),
        ("do = 'hp = hp - 5'", TAKE),
        (worst, worst),
    ] {
        assert_eq!(codes(&wounded(any, go)), NONE, "{any}");
    }
}

#[test]
fn damage_is_taken_once_by_a_go_that_the_interrupt_exits_but_twice_by_two_regions() {
    let head = "vars = { hp = 60 }\nevents = { hit = { damage = 0 } }";
    let exited = format!(
        "{head}\n[state]\nany = [{{ to = 'flinch', on = 'hit', when = 'hp < 9', {TAKE} }}]
        [state.walk]\ngo = [{{ on = 'hit', {TAKE} }}]\n[state.flinch]"
    );
    assert_eq!(codes(&exited), NONE);
    let regions = format!(
        "{head}\n[state]\nparallel = true
        [state.legs]\ngo = [{{ on = 'hit', {TAKE} }}]\n[state.arms]\ngo = [{{ on = 'hit', {TAKE} }}]"
    );
    assert_eq!(codes(&regions), ["applied-twice"]);
}

#[test]
fn a_lock_that_drops_the_only_event_that_leads_on() {
    let swing = |rest: &str| format!("[state.swing]\nlock = '0.5s'\n{rest}\n[state.idle]");
    let on = "go = [{ to = 'idle', on = 'swung' }]";
    assert_eq!(
        messages("dropped-exit", &swing(on)),
        [
            "`swung` is the only way on from `swing`, and is dropped if it comes during the lock of `0.5s`"
        ]
    );
    let raised_at = |time| {
        swing(&format!(
            "{on}\nat = [{{ time = {time}, do = 'raise(swung)' }}]"
        ))
    };
    for text in [
        raised_at(0.2),
        swing(&format!("[state.swing.cut]\n{on}")),
        format!(
            "[state]\nany = [{{ to = 'idle', on = 'stun' }}]\n{}",
            swing(on)
        ),
    ] {
        assert_eq!(codes(&text), ["dropped-exit"], "{text}");
    }
    for text in [
        raised_at(0.5),
        swing("go = [{ to = 'idle', on = 'swung', force = true }]"),
        swing("go = [{ to = 'idle', on = 'swung' }, { to = 'idle', after = '2s' }]"),
        swing("go = [{ to = 'idle', on = ['swung', 'missed'] }]"),
    ] {
        assert_eq!(codes(&text), NONE, "{text}");
    }
}

#[test]
fn a_setting_that_became_a_state() {
    assert_eq!(
        messages("setting-as-state", "[state.a]\ndata = { lock = '1s' }"),
        ["this makes a state, `a.data`, and does not set the `data` of `a`"]
    );
    for text in [
        "[state.a]\ndata.tags = 'boss'",
        "[state.a.data]\ntags = 'boss'",
        "[state.a]\ngo = {}",
    ] {
        assert_eq!(codes(text), ["setting-as-state"], "{text}");
    }
    for text in [
        "[state.a]\ndata = [{ lock = '1s' }]",
        "[state.steps]",
        "[state]\nstop = { go = [{ to = 'go', after = 1 }] }\ngo = {}",
    ] {
        assert_eq!(codes(text), NONE, "{text}");
    }
}

#[test]
fn a_cancel_that_matches_no_send() {
    let warnings = |send: &str, id: &str| {
        let text = format!(
            "<scxml><state id='alert'>
                <onentry><send event='calm' delay='1s' {send}/></onentry>
                <onexit><cancel sendid='{id}'/></onexit>
                <transition event='calm' target='idle'/>
            </state><state id='idle'/></scxml>"
        );
        let warnings = mobmind::Brain::load("guard.scxml", text)
            .unwrap()
            .design_warnings();
        Vec::from_iter(warnings.iter().map(|it| it.message().to_owned()))
    };
    assert_eq!(
        warnings("", "calm"),
        [
            "this `<cancel>` does nothing: no `<send>` has the id `calm`; `sendid` names no event, so add `id=\"calm\"` to the `<send>`"
        ]
    );
    assert_eq!(
        warnings("id='timer'", "timr"),
        ["this `<cancel>` does nothing: no `<send>` has the id `timr`"]
    );
    assert_eq!(warnings("id='timer'", "timer"), NONE);
}
