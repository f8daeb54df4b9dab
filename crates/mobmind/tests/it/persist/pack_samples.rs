//! A squad saved in mid-task keeps opening. The sample is never made again.

use std::io;

use mobmind::scenario::{Console, CrowdHost, Scenario};

use super::brain;

const PACK: &str = include_str!("../../samples/pack.brain.toml");
const SAVE: &[u8] = include_bytes!("../../samples/pack-v2.sav");

const BEFORE: &str = "
    set kills 41
    set mood angry
    set spot 1,2,3
    set prey 26742883777
    tune wind_up 0.25
    spawn cub
    as cub
    set prey 7
    time_scale 0.5
    step 50
    save pack.sav";

const AFTER: &str = "
    as me
    expect mood == angry
    expect prey == 26742883777
    finish run_to
    step 100
    expect kills == 42
    as cub
    expect bites == 1
    step 20
    finish run_to
    step 2
    expect bites == 2";

/// It keeps the lines printed since the last save or restore.
#[derive(Default)]
struct OneFile {
    bytes: Vec<u8>,
    lines: Vec<String>,
}

impl Console for OneFile {
    fn print(&mut self, line: &str) -> io::Result<()> {
        self.lines.push(line.to_owned());
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        panic!("{warning}");
    }

    fn read(&mut self, _: &str) -> io::Result<Vec<u8>> {
        self.lines.clear();
        Ok(SAVE.to_vec())
    }

    fn write(&mut self, _: &str, bytes: &[u8]) -> io::Result<()> {
        self.lines.clear();
        self.bytes = bytes.to_vec();
        Ok(())
    }
}

fn play(text: &str) -> OneFile {
    let mut file = OneFile::default();
    Scenario::new("pack.scenario", text)
        .play(&brain(PACK), &mut CrowdHost::default(), &mut file)
        .unwrap();
    file
}

#[test]
fn a_saved_squad_goes_on_as_if_it_had_never_stopped() {
    let restored = play(&format!("restore pack.sav{AFTER}")).lines;
    assert_eq!(restored, play(&format!("{BEFORE}{AFTER}")).lines);
    assert_eq!(restored.iter().filter(|l| l.contains("snap")).count(), 2);
}

#[test]
fn every_platform_saves_a_squad_in_the_same_bytes() {
    assert_eq!(play(BEFORE).bytes, SAVE);
}
