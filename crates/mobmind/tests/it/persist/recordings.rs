use mobmind::{AgentId, Crowd, DecodeError, Ending, RecordOptions, Recording, Value, What};

use super::siege::{answer, customise, exchange, spawn};
use super::{CHARGER, brain, leaves, lone, through_bytes, trace};
use crate::random::{self, Dice, FLAGS, NUMBERS};

/// All that a playback must reproduce of one step.
#[derive(Debug, PartialEq)]
struct Moment {
    checksum: u64,
    brain: String,
    log: Vec<(AgentId, What, String)>,
}

impl Moment {
    fn of(crowd: &Crowd) -> Self {
        // As text, in which a NaN equals a NaN.
        let payload = |args: &[Value]| args.iter().map(Value::to_string).collect();
        let entries = crowd.log();
        let log = entries.map(|entry| (entry.agent, entry.what, payload(entry.args)));
        Self {
            checksum: crowd.checksum(),
            brain: crowd.brain().sources().map(|(_, text)| text).collect(),
            log: log.collect(),
        }
    }
}

/// Does one of all the things that a host can do between steps.
fn meddle(crowd: &mut Crowd, dice: &mut Dice, saved: &mut mobmind::Snapshot) {
    let row = dice.below(crowd.rows() + 1);
    let agent = crowd.agent_at(row).unwrap_or(AgentId::from_bits(0));
    let states: Vec<_> = crowd.brain().states().map(|state| state.id()).collect();
    let (var, value) = dice.input_for(crowd.brain());
    let var = var.as_str();
    // Calls that are refused or cut off must be played as they went.
    _ = match dice.below(48) {
        0 | 1 => spawn(crowd, dice).map(drop),
        2 => crowd.spawn_seeded(dice.next()).map(drop),
        3 => crowd.spawn_with(None, &[(var, value)]).map(drop),
        4..7 => crowd.despawn(agent),
        7..11 => {
            let (event, args) = dice.event(crowd.brain());
            crowd.send_with(agent, event, &args)
        }
        11 => crowd.send(agent, "unheard_of"),
        12 | 13 => crowd.send_with(agent, "hit", &[value]),
        14 => crowd.goto(agent, dice.pick(&states)),
        15 => crowd.reenter(agent, dice.pick(&states)),
        16 => crowd.reseed(agent, dice.next()),
        17 => crowd.pause(agent),
        18 | 19 => crowd.unpause(agent),
        20 => crowd.step_agent(agent, dice.step()),
        21 => crowd.set_param(dice.pick(&["limit", "eager"]), value),
        22 => crowd.set_param("pace", dice.pick(&[0.1, 0.3, -1.0])),
        23 => {
            crowd.set_seed(dice.next());
            crowd.reserve(dice.below(200));
            crowd.step(f64::NAN)
        }
        24 => {
            crowd.snapshot_into(saved);
            Ok(())
        }
        25 if dice.one_in(3) => crowd.restore(saved).map(drop),
        25 if dice.one_in(3) => crowd.restore(&through_bytes(saved)).map(drop),
        26 if dice.one_in(6) => {
            crowd.reload(&random::brain(dice.next()));
            Ok(())
        }
        27 => (crowd.save_agent(agent)).and_then(|one| crowd.spawn_saved(&one).map(drop)),
        28 => {
            let other = crowd.agents().next().unwrap_or(agent);
            (crowd.save_agent(other)).and_then(|one| crowd.restore_agent(agent, &one).map(drop))
        }
        29..33 => {
            let var = crowd.brain().var::<f32>(dice.pick(&NUMBERS)).unwrap();
            let column = crowd.column_mut(var).unwrap().iter_mut();
            column.for_each(|number| *number = dice.pick(&[*number, 1.0, 7.0]));
            Ok(())
        }
        33 | 34 => {
            let var = crowd.brain().var::<bool>(dice.pick(&FLAGS)).unwrap();
            let column = crowd.column_mut(var).unwrap().iter_mut();
            column.for_each(|flag| *flag ^= dice.one_in(4));
            Ok(())
        }
        35..39 => customise(crowd, agent, dice),
        40..43 => answer(crowd, agent, dice),
        43 | 44 => exchange(crowd),
        39 if dice.one_in(2) => crowd.retire(agent),
        _ => crowd.set(agent, var, value),
    };
}

/// A recording of a random game, each of its moments, and the checksum at its very end.
fn random_game(seed: u64, steps: usize, options: RecordOptions) -> (Vec<u8>, Vec<Moment>, u64) {
    let (mut dice, mut crowd) = (Dice(seed), Crowd::new(&random::brain(seed)));
    for _ in 0..dice.pick(&[0, 3, 9, 62]) {
        _ = crowd.spawn();
    }
    let mut saved = crowd.snapshot();
    (0..10).for_each(|_| meddle(&mut crowd, &mut dice, &mut saved));
    crowd.clear_log();
    crowd.start_recording(options);
    let (mut file, mut moments) = (Vec::new(), vec![Moment::of(&crowd)]);
    let mut is_cut_off = false;
    for _ in 0..steps {
        crowd.clear_log();
        // Agents that are cut off on every step would take most of the test's time.
        if is_cut_off {
            Vec::from_iter(crowd.agents())
                .into_iter()
                .for_each(|agent| _ = crowd.despawn(agent));
        }
        for _ in 0..dice.below(6) {
            meddle(&mut crowd, &mut dice, &mut saved);
            if dice.one_in(9) {
                file.extend(crowd.take_recording());
            }
        }
        is_cut_off = crowd.step(dice.step()).is_err();
        moments.push(Moment::of(&crowd));
    }
    (0..5).for_each(|_| meddle(&mut crowd, &mut dice, &mut saved));
    file.extend(crowd.stop_recording());
    (file, moments, crowd.checksum())
}

#[track_caller]
fn assert_ends_as_it_did(recording: &Recording, moments: &[Moment]) {
    let mut playback = recording.play().unwrap();
    playback.seek(u64::MAX).unwrap();
    assert_eq!(playback.step(), recording.last_step());
    assert_eq!(
        Moment::of(playback.crowd()),
        moments[recording.last_step() as usize]
    );
}

#[test]
fn a_playback_equals_the_live_run_at_every_step_in_any_order() {
    for seed in random::cases(16).take(2000) {
        let (file, moments, end) = random_game(seed, 140, RecordOptions::default());
        let recording = Recording::from_bytes(&file).unwrap();
        assert_eq!((recording.first_step(), recording.last_step()), (0, 140));
        assert_eq!(recording.ending(), Ending::Stopped);
        let (mut playback, mut dice) = (recording.play().unwrap(), Dice(seed));
        let jumps = [
            121,
            120,
            119,
            101,
            100,
            99,
            61,
            60,
            0,
            dice.below(141),
            dice.below(141),
        ];
        for step in (0..=140).chain(jumps) {
            playback.seek(step as u64).unwrap();
            let moment = Moment::of(playback.crowd());
            assert_eq!(moment, moments[step], "seed {seed}, step {step}");
        }
        playback.seek_end().unwrap();
        assert_eq!(playback.crowd().checksum(), end, "seed {seed}");
        playback.seek(140).unwrap();
        assert_eq!(Moment::of(playback.crowd()), moments[140], "seed {seed}");
    }
}

#[test]
fn recording_changes_nothing() {
    for seed in 0..5 {
        let recorded = random_game(seed, 70, RecordOptions::default());
        let plain = random_game(seed, 70, RecordOptions::default().max_bytes(0));
        assert!(plain.0.is_empty());
        assert_eq!((recorded.1, recorded.2), (plain.1, plain.2));
    }
}

/// A charger that is brought near at step 3, with a reload that shortens its wind-up at step 10.
fn short_game(options: RecordOptions) -> (Vec<u8>, Vec<Moment>, Vec<usize>) {
    let (mut crowd, agent) = lone(CHARGER);
    crowd.start_recording(options);
    let mut file = crowd.take_recording();
    let (mut moments, mut sizes) = (vec![Moment::of(&crowd)], vec![file.len()]);
    for step in 1..=70 {
        crowd.clear_log();
        match step {
            3 => crowd.set(agent, "distance", 10).unwrap(),
            10 => drop(crowd.reload(&brain(&CHARGER.replace("0.75s", "0.5s")))),
            _ => {}
        }
        crowd.step(0.05).unwrap();
        file.extend(crowd.take_recording());
        moments.push(Moment::of(&crowd));
        sizes.push(file.len());
    }
    file.extend(crowd.stop_recording());
    (file, moments, sizes)
}

#[test]
fn a_file_cut_anywhere_opens_up_to_the_cut() {
    let (file, moments, sizes) = short_game(RecordOptions::default());
    for length in 0..file.len() {
        let opened = Recording::from_bytes(&file[..length]);
        let Some(flushed) = sizes.iter().rposition(|&size| size <= length) else {
            assert!(opened.is_err(), "{length} bytes");
            continue;
        };
        let recording = opened.unwrap();
        assert_eq!(recording.ending(), Ending::CutShort);
        // The bytes of a step may end in a snapshot, which the step does not need.
        assert!((flushed..=flushed + 1).contains(&(recording.last_step() as usize)));
        if length % 7 == 0 {
            assert_ends_as_it_did(&recording, &moments);
        }
    }
}

#[test]
fn zeros_in_place_of_the_end_count_as_a_cut() {
    let (mut file, moments, sizes) = short_game(RecordOptions::default());
    file[sizes[20] + 5..].fill(0);
    let recording = Recording::from_bytes(&file).unwrap();
    assert_eq!(recording.last_step(), 20);
    assert_ends_as_it_did(&recording, &moments);
}

#[test]
fn any_altered_byte_and_any_missing_or_repeated_step_is_refused() {
    let (file, _, sizes) = short_game(RecordOptions::default());
    for position in 0..file.len() {
        let mut altered = file.clone();
        altered[position] ^= 0x80 >> (position % 5);
        let error = Recording::from_bytes(&altered).unwrap_err();
        match position {
            0..6 => assert_eq!(error.to_string(), "this is not a mobmind recording"),
            6 => assert!(matches!(error, DecodeError::UnknownVersion { .. })),
            _ => assert_eq!(error, DecodeError::Damaged, "byte {position}"),
        }
    }
    for resume in [19, 21] {
        let spliced = [&file[..sizes[20]], &file[sizes[resume]..]].concat();
        let error = Recording::from_bytes(&spliced).unwrap_err();
        assert_eq!(error, DecodeError::Damaged);
    }
}

/// Makes the checksums of an altered file right again.
fn reseal(file: &mut [u8]) {
    let hash = |bytes: &[u8]| (twox_hash::XxHash64::oneshot(0, bytes) as u32).to_le_bytes();
    let (mut rest, mut previous) = (&mut file[7..], [0; 4]);
    while let Some((head, tail)) = rest.split_first_chunk_mut::<12>() {
        let length = u32::from_le_bytes(*head.first_chunk().unwrap());
        let Some((body, tail)) = tail.split_at_mut_checked(length as usize) else {
            return;
        };
        head[4..8].copy_from_slice(&hash(body));
        previous = hash(&[&previous, &head[..8]].concat());
        head[8..].copy_from_slice(&previous);
        rest = tail;
    }
}

#[test]
fn nonsense_with_sound_checksums_is_played_or_refused_and_leaves_a_whole_step() {
    let (file, ..) = random_game(3, 25, RecordOptions::default());
    let (mut dice, mut played, mut refused) = (Dice(1), 0, 0);
    for _ in 0..400 {
        let mut altered = file.clone();
        let position = file.len() - 1 - dice.below(file.len() / 4);
        altered[position] = dice.pick(&[0, 1, 2, 5, 13, 0x7f, 0xff]);
        reseal(&mut altered);
        let Ok(mut playback) = Recording::from_bytes(&altered).and_then(|it| it.play()) else {
            continue;
        };
        let mut again = playback.clone();
        if playback.seek_end().is_ok() {
            played += 1;
            continue;
        }
        refused += 1;
        again.seek(playback.step()).unwrap();
        assert_eq!(Moment::of(again.crowd()), Moment::of(playback.crowd()));
    }
    assert!(played > 10 && refused > 10, "{played} and {refused}");
}

#[test]
fn a_small_file_cannot_ask_for_gigabytes() {
    let timers: String = (0..4000)
        .map(|n| format!("t{n} = \"1s to 2s\"\n"))
        .collect();
    let (mut crowd, _) = lone(&format!("[timers]\n{timers}[state.idle]"));
    crowd.start_recording(RecordOptions::default());
    let mut file = crowd.take_recording();

    let mut many = Crowd::new(&brain("[state.idle]"));
    (0..40_000).for_each(|_| _ = many.spawn());
    many.start_recording(RecordOptions::default());
    many.take_recording();
    many.restore(&many.snapshot()).unwrap();
    many.step(0.1).unwrap();
    file.extend(many.take_recording());
    reseal(&mut file);

    let mut playback = Recording::from_bytes(&file).unwrap().play().unwrap();
    let error = DecodeError::Malformed("it asks for too much memory");
    assert_eq!(playback.seek(1), Err(error));
}

#[test]
fn a_bounded_recording_never_passes_its_bound_and_says_that_it_is_full() {
    let (whole, moments, sizes) = short_game(RecordOptions::default());
    for bound in (0..whole.len() + 40).step_by(11) {
        let (file, ..) = short_game(RecordOptions::default().max_bytes(bound as u64));
        assert!(file.len() <= bound);
        let Ok(recording) = Recording::from_bytes(&file) else {
            assert!(bound < sizes[0] + 13);
            continue;
        };
        let is_full = recording.ending() == Ending::Full;
        assert_eq!(is_full, bound < whole.len());
        let fitting = sizes.iter().rposition(|size| size + 13 <= bound);
        assert!(recording.last_step() as usize >= fitting.unwrap());
        assert_ends_as_it_did(&recording, &moments);
    }
}

#[test]
fn the_bound_holds_for_a_host_that_never_steps() {
    let (mut crowd, agent) = lone(CHARGER);
    crowd.start_recording(RecordOptions::default().max_bytes(5000));
    for _ in 0..30_000 {
        crowd.send(agent, "noise").unwrap();
    }
    assert!(!crowd.is_recording());
    let recording = Recording::from_bytes(&crowd.stop_recording()).unwrap();
    assert_eq!(recording.ending(), Ending::Full);
}

#[test]
fn a_clone_is_not_recorded_and_a_playback_can_be_run_on() {
    let (mut crowd, agent) = lone(CHARGER);
    crowd.start_recording(RecordOptions::default().first_step(500));
    let mut clone = crowd.clone();
    assert!(crowd.is_recording() && !clone.is_recording());
    assert!(clone.stop_recording().is_empty());
    crowd.set(agent, "distance", 10).unwrap();
    crowd.step(0.1).unwrap();

    let recording = Recording::try_from(crowd.stop_recording()).unwrap();
    assert_eq!((recording.first_step(), recording.last_step()), (500, 501));
    let mut playback = recording.play().unwrap();
    playback.seek(501).unwrap();
    let mut resumed = playback.crowd().clone();
    resumed.step(1.0).unwrap();
    assert_eq!(leaves(&resumed, agent), ["dash"]);
    playback.seek(0).unwrap();
    assert_eq!(playback.step(), 500);
}

#[test]
fn variables_that_do_not_change_take_no_room() {
    let mut crowd = Crowd::new(&brain(CHARGER));
    (0..1000).for_each(|_| _ = crowd.spawn());
    let distance = crowd.brain().var::<f32>("distance").unwrap();
    crowd.start_recording(RecordOptions::default());
    let mut sizes = Vec::new();
    for _ in 0..2 {
        crowd.take_recording();
        crowd.column_mut(distance).unwrap().fill(400.0);
        crowd.step(1.0 / 60.0).unwrap();
        sizes.push(crowd.take_recording().len());
    }
    assert_eq!(sizes, [4021, 16]);
}

#[test]
fn a_brain_of_several_files_is_recorded_whole() {
    let main = "extends = \"charger.brain.toml\"\n[params]\nreach = 5";
    let heir = mobmind::Brain::load_with("heir.brain.toml", main, |_| Ok(CHARGER.into()));
    let mut crowd = Crowd::new(&heir.unwrap());
    crowd.start_recording(RecordOptions::default());
    let recording = Recording::from_bytes(&crowd.stop_recording()).unwrap();
    let playback = recording.play().unwrap();
    assert_eq!(playback.crowd().brain().name(), "heir");
    assert_eq!(playback.crowd().param("reach"), Ok(Value::Number(5.0)));
}

#[cfg(feature = "scxml")]
#[test]
fn a_delayed_send_of_scxml_outlasts_a_snapshot() {
    let chart = r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0">
        <state id="idle"><transition event="noise" target="wary"/></state>
        <state id="wary">
            <onentry><send event="calm" delay="70s"/></onentry>
            <transition event="calm" target="idle"/>
        </state>
    </scxml>"#;
    let mut crowd = Crowd::new(&mobmind::Brain::load("guard.scxml", chart).unwrap());
    crowd.start_recording(RecordOptions::default());
    let agent = crowd.spawn().unwrap();
    crowd.send(agent, "noise.door").unwrap();
    (0..80).for_each(|_| crowd.step(1.0).unwrap());
    let recording = Recording::try_from(crowd.stop_recording()).unwrap();
    let mut playback = recording.play().unwrap();
    for (step, state) in [(70, "idle"), (69, "wary"), (1, "wary")] {
        playback.seek(step).unwrap();
        assert_eq!(leaves(playback.crowd(), agent), [state]);
    }
}

/// The sample has every kind of call. It is never written again.
#[test]
fn a_recording_of_version_1_still_plays() {
    let recording = Recording::from_bytes(include_bytes!("../../samples/charger-v1.mobrec"));
    let mut playback = recording.unwrap().play().unwrap();
    let mut at = |step| {
        playback.seek(step).unwrap();
        trace(playback.crowd()).join(", ")
    };
    assert_eq!(
        at(1),
        "spawn, enter chase, emit aim, exit chase, enter windup, emit growl"
    );
    assert_eq!(
        at(2),
        "exit windup, enter chase, emit aim, exit chase, enter windup, emit growl, exit windup, \
         enter windup, emit growl, exit windup, enter dash"
    );
    assert_eq!(at(3), "spawn, despawn, exit dash, enter chase, emit aim");
    assert_eq!(at(64), "");
    assert_eq!(at(65), "enter chase, emit aim");
    assert_eq!(at(70), "exit chase, enter windup, emit growl");
}
