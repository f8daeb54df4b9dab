//! Tasks in crowds, machines, saves and replicas.

use mobmind::{Brain, Crowd, Error, Machine, Replica, Snapshot, TaskStatus, Value};

const DIGGER: &str = r#"
    vars = { depth = 2, found = { type = "point" } }
    tasks = { dig = { depth = 0, result = { type = "point" } }, cheer = {} }
    [state.work]
    steps = ["found = dig(depth)", { run = "cheer()", optional = true }, "dig(9)"]
    go = [{ to = "rest", on = "whistle" }, { to = "work", on = "again" }]
    [state.rest]
"#;

#[test]
fn a_save_and_a_late_joiner_have_the_running_task_with_its_arguments_and_age() {
    let brain = Brain::from_toml(DIGGER).unwrap();
    let mut crowd = Crowd::new(&brain);
    let agent = crowd.spawn().unwrap();
    crowd.set(agent, "depth", 5).unwrap();
    crowd.step(0.25).unwrap();
    let (mut loaded, mut replica) = (Crowd::new(&brain), Replica::new(&brain));
    loaded
        .restore(&Snapshot::from_bytes(&crowd.snapshot().to_bytes()).unwrap())
        .unwrap();
    replica.apply(&crowd.full_sync()).unwrap();
    let tasks = |crowd: &Crowd| Vec::from_iter(crowd.agent(agent).unwrap().tasks());
    let [dig] = tasks(&crowd)[..] else { panic!() };
    assert_eq!(
        (brain.task_name(dig.task()), dig.args(), dig.age()),
        ("dig", &[Value::from(2)][..], 0.25)
    );
    assert_eq!([tasks(&loaded), tasks(&replica)], [[dig]; 2]);

    replica.clear_log();
    crowd.clear_log();
    crowd.finish(agent, dig.ticket()).unwrap();
    replica.apply(&crowd.delta()).unwrap();
    assert!(replica.log().eq(crowd.log()));
    assert_eq!(tasks(&replica), tasks(&crowd));
}

#[test]
fn a_late_answer_or_a_wrong_result_changes_nothing() {
    let mut crowd = Crowd::new(&Brain::from_toml(DIGGER).unwrap());
    let agent = crowd.spawn().unwrap();
    let ticket = |crowd: &Crowd| crowd.agent(agent).unwrap().tasks().next().unwrap().ticket();
    let mut stale = vec![ticket(&crowd)];
    crowd.send(agent, "again").unwrap();
    stale.push(ticket(&crowd));
    crowd.restart(agent).unwrap();
    let before = crowd.checksum();
    stale
        .into_iter()
        .for_each(|ticket| crowd.fail(agent, ticket).unwrap());
    let refusal = crowd.finish_with(agent, ticket(&crowd), true).unwrap_err();
    assert_eq!(
        (refusal.to_string(), crowd.checksum()),
        ("`dig.result` holds a point".into(), before)
    );
}

#[test]
fn a_machine_polls_a_task_and_reports_a_missing_one_once() {
    let brain = Brain::from_toml(DIGGER).unwrap();
    let mut digger = Machine::<Vec<String>>::with_brain(&brain)
        .on_task("dig", |seen, mind| {
            let age = mind.task().unwrap().age();
            seen.push(format!("{} at {age}", mind.args()[0]));
            if age < 1.0 {
                TaskStatus::Running
            } else {
                TaskStatus::Gave([1.0, 2.0, 3.0].into())
            }
        })
        .on_cancel("dig", |seen, _| seen.push("cancel".into()))
        .build()
        .unwrap();
    let (mut twin, mut seen) = (digger.clone(), Vec::new());
    digger.step(&mut seen, 0.5).unwrap();
    assert_eq!(
        digger.step(&mut seen, 0.5),
        Err(Error::UnimplementedTask("cheer".into()))
    );
    digger.send(&mut seen, "whistle").unwrap();
    assert_eq!(seen, ["2 at 0", "2 at 0.5", "2 at 1", "9 at 0", "cancel"]);
    assert_eq!(digger.agent().get("found"), Ok([1.0, 2.0, 3.0].into()));
    assert_eq!(twin.step(&mut seen, 1.0), Ok(()));
}
