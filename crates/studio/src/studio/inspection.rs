//! The inspector inside a game: choosing an enemy, and moving through time.

use std::collections::BTreeMap;

use eframe::egui::{CursorIcon, Key, Panel, Sense, Ui, WidgetInfo, accesskit::Role};
use mobmind_inspector::{Clock, Command, Inspector};
use mobmind_worlds::{Kind, STEP};

use crate::game::{Game, Mob, Picture, Solo};
use crate::view::{Camera, Effects};

#[derive(Default)]
pub struct Inspection {
    open: bool,
    paused: bool,
    inspectors: BTreeMap<Kind, Inspector>,
    /// The kind on show. Until one is chosen, it is the world's first.
    kind: Option<Kind>,
    /// The last step that the inspectors have seen.
    observed: Option<u64>,
}

impl Inspection {
    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn selected(&self) -> Option<Mob> {
        let kind = self.kind.filter(|_| self.open)?;
        Some((kind, self.inspectors.get(&kind)?.selected()?))
    }

    /// A solo game stops, or the player would be killed while reading.
    pub fn open(&mut self, game: &mut Game) {
        self.open = true;
        if let Game::Solo(solo) = game {
            solo.stand_still();
            self.paused = true;
        }
        let mobs = game.picture().map(|it| it.mobs()).unwrap_or_default();
        let is_here = mobs.iter().any(|&(mob, ..)| Some(mob) == self.selected());
        if let (false, Some(&(oldest, ..))) = (is_here, mobs.first()) {
            self.select(oldest);
        }
    }

    pub fn close(&mut self) {
        (self.open, self.paused) = (false, false);
    }

    /// Play goes on from the moment on show.
    pub fn close_and_resume(&mut self, game: &mut Game) {
        if let Game::Solo(solo) = game {
            solo.resume_here();
        }
        self.close();
    }

    /// Shows the inspectors the newest step, unless they have seen it.
    pub fn observe(&mut self, game: &Game) {
        let step = game.steps();
        if game.is_in_the_past() || self.observed.replace(step) == Some(step) {
            return;
        }
        for &kind in game.kinds() {
            if let Some(crowd) = game.crowd(kind) {
                self.inspectors
                    .entry(kind)
                    .or_default()
                    .observe(crowd, step);
            }
        }
    }

    /// Makes each enemy on the screen a button that selects it.
    pub fn pick(&mut self, ui: &Ui, picture: &Picture, camera: Camera) {
        for (mob @ (kind, agent), place, radius) in picture.mobs() {
            let rect = camera.rect_around(place, radius).expand(8.0);
            let response = ui.interact(rect, ui.scope_id().with(mob), Sense::CLICK);
            let label = || format!("Select {} {agent}", kind.name());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
            // On the press, because a running enemy is gone from under the pointer by the release.
            if response.is_pointer_button_down_on() || response.clicked() {
                self.select(mob);
            }
            response.on_hover_cursor(CursorIcon::PointingHand);
        }
    }

    /// Takes the right side of `ui`, if it is open.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, effects: &mut Effects) {
        if !self.open {
            return;
        }
        let width = ui.available_width();
        let panel = Panel::right("inspector")
            .default_size(width * 0.46)
            .size_range(width * 0.3..=width * 0.75)
            .resizable(true);
        let command = panel.show(ui, |ui| self.fill(ui, game)).inner;
        if let Game::Solo(solo) = game
            && let Some(command) = command.or_else(|| self.hotkey(ui, solo))
        {
            self.obey(command, solo, effects);
        }
    }

    fn select(&mut self, (kind, agent): Mob) {
        self.kind = Some(kind);
        self.inspectors.entry(kind).or_default().select(agent);
    }

    fn fill(&mut self, ui: &mut Ui, game: &mut Game) -> Option<Command> {
        let mut kind = self.kind.unwrap_or(game.kinds()[0]);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for &other in game.kinds() {
                let count = game.crowd(other).map_or(0, |crowd| crowd.len());
                ui.selectable_value(&mut kind, other, format!("{} ({count})", other.name()));
            }
            ui.separator();
            self.show_moment(ui, game);
        });
        self.kind = Some(kind);
        let clock = match game {
            Game::Solo(solo) => Clock::seekable(solo.world().steps(), solo.span(), self.paused),
            Game::Online(_) => Clock::running(game.steps()),
        };
        let is_solo = matches!(game, Game::Solo(_));
        let (inspector, crowd) = (self.inspectors.entry(kind).or_default(), game.crowd(kind)?);
        inspector.set_editable(is_solo);
        let command = ui
            .push_id(kind, |ui| inspector.show(ui, crowd, &clock))
            .inner;
        if let Game::Solo(solo) = game
            && inspector.has_edits()
        {
            solo.edit(kind, |crowd| inspector.apply_edits(crowd));
        }
        command
    }

    fn show_moment(&mut self, ui: &mut Ui, game: &mut Game) {
        let is_in_the_past = game.is_in_the_past();
        match game {
            Game::Solo(solo) if is_in_the_past => {
                let button = ui.button("Resume from here");
                if button
                    .on_hover_text("Take the controls, and forget what came after")
                    .clicked()
                {
                    solo.resume_here();
                    self.paused = false;
                }
            }
            Game::Solo(solo) if solo.world().outcome().is_some() => {
                drop(ui.weak("The game ended here"))
            }
            Game::Online(session) if session.arena().is_none() => {
                ui.weak("Only the host has every variable");
            }
            _ => {}
        }
    }

    fn hotkey(&self, ui: &Ui, solo: &Solo) -> Option<Command> {
        let toggle = if self.paused {
            Command::Play
        } else {
            Command::Pause
        };
        let back = Command::Seek(solo.world().steps().saturating_sub(1));
        let keys = [
            (Key::P, toggle),
            (Key::Period, Command::Step),
            (Key::Comma, back),
        ];
        let is_typing = ui.ctx().text_edit_focused();
        let is_pressed = |key| !is_typing && ui.input(|input| input.key_pressed(key));
        keys.into_iter()
            .find_map(|(key, command)| is_pressed(key).then_some(command))
    }

    fn obey(&mut self, command: Command, solo: &mut Solo, effects: &mut Effects) {
        self.paused = command != Command::Play;
        match command {
            Command::Step => {
                solo.step();
                effects.advance(STEP, &solo.picture());
            }
            Command::Seek(step) => {
                solo.seek(step);
                effects.clear();
            }
            _ => {}
        }
        solo.stand_still();
    }
}
