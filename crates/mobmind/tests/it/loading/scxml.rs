use mobmind::{Brain, Diagnostics, Value};

use super::{faults, only_fault};
use crate::vocabulary::subject::Subject;

/// The body starts on line 2.
fn chart(body: &str) -> Result<Brain, Diagnostics> {
    Brain::load(
        "test.scxml",
        format!("<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>\n{body}</scxml>"),
    )
}

fn subject(body: &str) -> Subject {
    Subject::of(&chart(body).unwrap())
}

#[test]
fn an_editors_own_markup_is_ignored() {
    let text = r#"
<?xml version="1.0" encoding="UTF-16"?>
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" binding="early" xmlns:qt="http://www.qt.io/2015/02/scxml-ext" name="Imp" qt:editorversion="9.0.1" initial="on.1">
  <qt:editorinfo initialGeometry="0;0;-20;-20;40;40"/>
  <state id="off-2" qt:id="other"><qt:note>Any <script/> text</qt:note></state>
  <state id="on.1">
    <onentry><log label="hi" expr="'on ' + _event.name"/></onentry>
    <transition type="external" event="flip" cond="" target="off-2"><qt:editorinfo movePoint="1;2"/></transition>
  </state>
</scxml>"#;
    let bytes: Vec<u8> = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let trace = Subject::of(&Brain::load("imp.SCXML", bytes).unwrap())
        .send("flip")
        .trace();
    assert_eq!(trace, ["0 enter on.1", "0 exit on.1", "0 enter off-2"]);
}

#[test]
fn declared_latin_1_is_read() {
    let brain = Brain::load(
        "a.scxml",
        b"<?xml version='1.0' encoding='ISO-8859-1'?><scxml><state id='caf\xe9'/></scxml>",
    );
    assert_eq!(Subject::of(&brain.unwrap()).leaves(), ["café"]);
}

#[test]
fn events_match_by_whole_tokens() {
    let body = "<state id='s'><transition event='hit.*' target='a'/><transition event='heal.big x.' target='b'/><transition event='*' target='c'/></state><state id='a'/><state id='b'/><state id='c'/>";
    let ends = [
        "hit",
        "hit.fire.big",
        "hits",
        "heal",
        "heal.big.one",
        "x",
        "other",
    ]
    .map(|event| subject(body).send(event).leaves().concat());
    assert_eq!(ends, ["a", "a", "c", "c", "b", "b", "c"]);
}

#[test]
fn several_targets_and_done_events() {
    let mut chart = subject(
        "<state id='s'><transition event='go' target='b2 a2'/></state>
         <parallel id='p'><transition event='done.state.p' target='end'/>
           <state id='a'><state id='a1'/><final id='a2'/></state><state id='b'><state id='b1'/><final id='b2'/></state>
         </parallel><final id='end'/>",
    );
    let expected = "enter s, exit s, enter p, enter a, enter a2, enter b, enter b2, exit b2, exit b, exit a2, exit a, exit p, enter end";
    assert_eq!(
        chart.send("go").trace().join(", ").replace("0 ", ""),
        expected
    );
}

#[test]
fn raised_events_come_before_sent_ones_and_a_send_can_be_cancelled() {
    let mut chart = subject(
        "<state id='a'>
           <onentry><send event='third'/><send event='first' target='#_internal'/><raise event='second'/></onentry>
           <onentry><send id='x' event='early' delay='100ms'/><send event='late' delay='.3s'/><cancel sendid='x'/></onentry>
           <transition event='first' target='b'/></state>
         <state id='b'><transition event='second' target='c'/></state>
         <state id='c'><transition event='third' target='d'/></state>
         <state id='d'><transition event='early late' target='e'/></state><state id='e'/>",
    );
    assert_eq!(chart.leaves(), ["d"]);
    assert_eq!(chart.step(5).trace().last().unwrap(), "3 enter e");
}

#[test]
fn javascript_is_read_as_javascript() {
    let mut chart = subject(
        "<datamodel><data id='time' expr='2 * 3'/><data id='or'> time + 1 </data><data id='unset'/><data id='flag'/><data id='n' expr='0'/></datamodel>
         <state id='a'><onentry>
           <assign location='flag' expr='time &lt; or === !n &amp;&amp; !unset &amp;&amp; In(\"a\");'/>
           <if cond='n'><assign location='n' expr='1'/><elseif cond='or !== 7'/><assign location='n' expr='2'/>
           <else/><assign location='n' expr='Math.max(Math.abs(-3), -Infinity)'/></if>
         </onentry></state>",
    );
    let values = ["or", "flag", "n"].map(|name| chart.step(0).agent().get(name).unwrap());
    assert_eq!(
        values,
        [Value::Number(7.0), Value::Flag(true), Value::Number(3.0)]
    );
}

#[test]
fn an_id_in_a_condition_needs_no_quotes() {
    for condition in ["In(on-1)", "In( on-1 )", "In('on-1')"] {
        let body = format!(
            "<state id='on-1'><transition cond=\"{condition}\" target='b'/></state><state id='b'/>"
        );
        assert_eq!(subject(&body).leaves(), ["b"], "{condition}");
    }
}

#[test]
fn a_historys_default_actions_run_only_when_its_parent_is_entered() {
    let body = |start: &str| {
        format!(
        "<datamodel><data id='runs' expr='0'/></datamodel>
         <state id='top' initial='{start}'><state id='out'><transition event='back' target='h'/></state>
           <state id='p'>
             <history id='h'><transition target='b'><assign location='runs' expr='runs + 1'/></transition></history>
             <state id='a'><transition event='back' target='h'/></state><state id='b'/>
           </state></state>"
    )
    };
    for (start, runs) in [("out", 1.0), ("a", 0.0)] {
        let mut chart = subject(&body(start));
        assert_eq!(chart.send("back").leaves(), ["b"]);
        assert_eq!(chart.agent().get("runs"), Ok(Value::Number(runs)));
    }
}

#[test]
fn a_history_can_default_to_the_history_of_a_descendant() {
    let mut chart = subject(
        "<state id='p' initial='outer'>
           <history id='outer' type='deep'><transition target='inner'/></history>
           <state id='away'><transition event='back' target='outer'/></state>
           <state id='q'><transition event='leave' target='away'/>
             <history id='inner'><transition target='b'/></history>
             <state id='a'/><state id='b'><transition event='next' target='c'/></state><state id='c'/>
           </state></state>",
    );
    assert_eq!(chart.leaves(), ["b"]);
    assert_eq!(
        chart.send("next").send("leave").send("back").leaves(),
        ["c"]
    );
}

#[test]
fn states_without_ids_get_their_own() {
    assert_eq!(
        subject("<parallel><state/><state id='_state2'/></parallel>").leaves(),
        ["_state2_", "_state2"]
    );
}

#[test]
fn what_is_not_supported_is_all_refused_by_name_and_line() {
    let body = "<script>go()</script>
<datamodel><data id='s' expr=\"`hi`\"/><data id='o' expr='{}'/><data id='f' src='x.json'/></datamodel>
<state id='a'><invoke/>
<onentry><foreach/><send eventexpr='e'/><send event='e' target='#_other1'/></onentry>
<transition cond='_event.type' target='b'/></state>
<final id='b'><donedata/></final>";
    let expected = [
        "2:1 `<script>` is not supported inside `<scxml>`",
        "3:31 template strings are not supported; write a text in quotes",
        "3:57 arrays and objects are not supported; data is numbers, flags and texts",
        "3:75 the attribute `src` of `<data>` is not supported",
        "4:15 `<invoke>` is not supported inside `<state>`",
        "5:10 `<foreach>` is not supported inside `<onentry>`",
        "5:37 `eventexpr` is not supported unless it is a text in quotes",
        "5:65 `<send>` to the `target` \"#_other1\" is not supported; a chart can send to itself, or to the game as `#_parent`",
        "6:19 `_event.type` is not supported here; expressions can read `_event.name`, `_event.data` and its fields",
        "7:15 `<donedata>` is not supported inside `<final>`",
    ];
    assert_eq!(faults(chart(body)), expected);
}

#[test]
fn faults_of_charts() {
    for (body, expected) in [
        ("", "this chart has no states"),
        ("<state id='a'/><state id='a'/>", "the id `a` is used twice"),
        (
            "<state id='idle'><transition target='idel'/></state>",
            "no state has the id `idel`; did you mean `idle`?",
        ),
        (
            "<state id='a'><transition target='a b'/></state><state id='b'/>",
            "`a` and `b` cannot both be targets",
        ),
        (
            "<state id='a' initial='b'><state/></state><state id='b'/>",
            "`b` is not inside `a`",
        ),
        (
            "<state><history/></state>",
            "`<history>` needs sibling states",
        ),
        (
            "<state><history id='h'><transition target='h'/></history><state/></state>",
            "a `<history>` cannot lead to a history of the same state",
        ),
        (
            "<state><xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='more.scxml'/></state>",
            "XInclude's `<include>` is not supported",
        ),
        (
            "<parallel><final/></parallel>",
            "`<final>` is not supported inside `<parallel>`",
        ),
        (
            "<state><onentry><send event='e' delay='5h'/></onentry></state>",
            "`5h` is not a `delay`",
        ),
        (
            "<state><onentry><send event='e' type='http'/></onentry></state>",
            "`type=\"http\"` is not supported",
        ),
        (
            "<state><onentry><send event='e'><param/></send></onentry></state>",
            "`<param>` needs `name`",
        ),
        (
            "<state><onentry>go()</onentry></state>",
            "text inside `<onentry>` is not supported",
        ),
        (
            "<state><onentry><if cond='true'><else/><else/></if></onentry></state>",
            "`<else>` cannot follow `<else>`",
        ),
        (
            "<state><transition cond='Math.random() > 0'/></state>",
            "`Math.random()` is not supported",
        ),
        (
            "<state><transition cond='1 < 2'/></state>",
            "this is not well-formed XML",
        ),
    ] {
        let message = only_fault(chart(body));
        assert!(message.starts_with(expected), "{body}\ngave: {message}");
    }
}

#[test]
fn a_dtd_is_refused_with_its_line() {
    let text = "<?xml version='1.0'?>\n<!DOCTYPE scxml [<!ENTITY a 'b'>]>\n<scxml/>";
    assert_eq!(
        faults(Brain::load("a.scxml", text)),
        ["2:1 a DTD (`<!DOCTYPE>`) is not supported; remove it"]
    );
}

#[test]
fn limits_hold_for_charts() {
    let nested = |open: &str, close: &str| open.repeat(30_000) + &close.repeat(30_000);
    let attributes: String = (0..1000).map(|n| format!(" a{n}=''")).collect();
    let wildcards: String = (0..1500)
        .map(|n| format!("<transition event='e{n} *'/>"))
        .collect();
    for body in [
        nested("<state>", "</state>"),
        format!(
            "<state><onentry>{}</onentry></state>",
            nested("<if cond='true'>", "</if>")
        ),
        format!("<state{attributes}/>"),
        format!("<state>{wildcards}</state>"),
    ] {
        assert!(only_fault(chart(&body)).contains("the limit is"));
    }
}
