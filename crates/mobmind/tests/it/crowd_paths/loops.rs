//! A chain that never ends is logged in full, though most of its rounds are not run.

use mobmind::{Crowd, FastPath, Replica, What};

use crate::probe::brain;
use crate::random::bits;

const DECLARATIONS: &str = "[vars]\nn = 0\n[events]\nagain = { count = 0 }\n[cues]\nsay = { n = 0 }\n[state.calm]\ngo = [{ to = 'a', when = 'true' }]\n";

/// Each with whether the agent comes back to where it was, so that rounds can be skipped.
const LOOPS: [(&str, bool); 7] = [
    ("[state.a]\ngo = [{ to = 'a', instant = true }]", true),
    (
        "[state.a]\ngo = [{ to = 'b', instant = true }]\n[state.b]\ngo = [{ to = 'c', instant = true }]\n[state.c]\ngo = [{ to = 'a', instant = true }]",
        true,
    ),
    // It takes 40 rounds to get into the loop, which is 7 long.
    (
        "[state.a]\nenter = ['emit(say, n)', 'n = n + 1']\ngo = [{ to = 'a', when = 'n == 47', do = 'n = 40', instant = true }, { to = 'a', instant = true }]",
        true,
    ),
    (
        "[state.a]\nenter = 'raise(again, 1)'\ngo = [{ on = 'again', do = ['emit(say, event.count)', 'raise(again, 3 - event.count)'] }]",
        true,
    ),
    (
        "[state.a]\nenter = ['emit(say, n)', 'n = n + 1']\ngo = [{ to = 'a', instant = true }]",
        false,
    ),
    (
        "[state.a]\nenter = ['raise(again)', 'raise(again)']\ngo = [{ to = 'a', on = 'again' }]",
        false,
    ),
    (
        "[state.a]\ngo = [{ pick = [{ to = 'a' }, { to = 'b' }], instant = true }]\n[state.b]\ngo = [{ to = 'a', instant = true }]",
        false,
    ),
];

fn log(crowd: &Crowd) -> Vec<(usize, What, Vec<u32>)> {
    let line = |entry: mobmind::Entry<'_>| (entry.agent.row(), entry.what, bits(entry.args));
    let (mut entries, mut folded) = (crowd.log(), Vec::new());
    crowd.log().for_each(|entry| folded.push(line(entry)));
    assert!(
        std::iter::from_fn(|| entries.next())
            .map(line)
            .eq(folded.iter().cloned())
    );
    folded
}

#[test]
fn the_log_the_error_and_the_agents_are_as_if_every_round_had_run() {
    for (states, skips) in LOOPS {
        let brain = brain(&format!("{DECLARATIONS}{states}"));
        let play = || {
            let (mut crowd, mut replica) = (Crowd::new(&brain), Replica::new(&brain));
            (0..2).for_each(|_| drop(crowd.spawn()));
            let error = crowd.step(0.1).unwrap_err();
            replica.apply(&crowd.delta()).unwrap();
            assert!(replica.log().eq(crowd.log()));
            (log(&crowd), error, crowd.checksum())
        };
        let before = FastPath::RepeatedRounds.runs();
        let expected = FastPath::without(&[FastPath::RepeatedRounds], play);
        assert_eq!(FastPath::RepeatedRounds.runs(), before);
        assert!(play() == expected, "{states}");
        assert_eq!(FastPath::RepeatedRounds.runs() > before, skips, "{states}");
    }
}

#[test]
fn their_log_takes_little_memory_even_when_no_round_can_be_skipped() {
    for action in ["n = 1", "n = n + 1"] {
        let states = format!("[state.a]\ngo = [{{ to = 'a', instant = true, do = '{action}' }}]");
        let mut crowd = Crowd::new(&brain(&format!("{DECLARATIONS}{states}")));
        (0..20).for_each(|_| drop(crowd.spawn()));
        let bytes = allocation_counter::measure(|| drop(crowd.step(0.1))).bytes_current;
        let entries = crowd.log().count();
        assert!(
            entries > 60_000 && (bytes as usize) < entries,
            "{bytes} bytes for {entries}"
        );
    }
}
