//! An agent's variables, params and time scale, which the user may change.

use egui::{
    ComboBox, DragValue, Grid, Label, Response, RichText, Slider, SliderClamping, TextEdit, Ui,
};
use mobmind::{Agent, AgentId, Crowd, Error, ParamId, Value, ValueInfo, ValueType, VarId};

use crate::facts::section;
use crate::palette::Palette;

const MAX_TIME_SCALE: f32 = 1000.0;

#[derive(Clone, Copy)]
enum Edit {
    Set(VarId, Value),
    Tune(ParamId, Value),
    Untune(ParamId),
    TimeScale(f32),
}

#[derive(Default)]
pub struct Values {
    pub is_editable: bool,
    edits: Vec<(AgentId, Edit)>,
    /// Why the last edit was refused.
    refusal: Option<Error>,
}

impl Values {
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    pub fn apply(&mut self, crowd: &mut Crowd) {
        for (agent, edit) in self.edits.drain(..) {
            let outcome = match edit {
                Edit::Set(var, value) => crowd.set(agent, var, value),
                Edit::Tune(param, value) => crowd.tune(agent, param, value),
                Edit::Untune(param) => crowd.untune(agent, param),
                Edit::TimeScale(scale) => crowd.set_time_scale(agent, scale),
            };
            self.refusal = outcome.err();
        }
    }

    pub fn show_vars(&mut self, ui: &mut Ui, agent: &Agent<'_>) {
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, refusal.to_string());
        }
        let mut vars: Vec<_> = agent.brain().vars().collect();
        // A reading belongs under the variable that it is of.
        let subject = |name: &str| agent.brain().var_info(name.split('.').next()?).ok();
        vars.sort_by_cached_key(|var| subject(var.name()).map_or(usize::MAX, |it| it.id().index()));
        table(ui, "Variables", !vars.is_empty(), true, |ui| {
            for var in vars {
                let Ok(value) = agent.get(var.id()) else {
                    continue;
                };
                let name = ui.label(var.name());
                if let Some(value) = self.field(ui, var, value, &name) {
                    self.edits.push((agent.id(), Edit::Set(var.id(), value)));
                }
                ui.end_row();
            }
        });
    }

    pub fn show_params(&mut self, ui: &mut Ui, crowd: &Crowd, agent: &Agent<'_>) {
        let tuned: Vec<ParamId> = agent.tuned_params().map(|own| own.0).collect();
        let params = agent.brain().params();
        table(ui, "Params", params.len() > 0, false, |ui| {
            for param in params.clone() {
                let id = param.id();
                let (Ok(value), Ok(shared)) = (agent.param(id), crowd.param(id)) else {
                    continue;
                };
                let name = ui.label(param.name());
                ui.horizontal(|ui| {
                    if let Some(value) = self.field(ui, param, value, &name) {
                        self.edits.push((agent.id(), Edit::Tune(id, value)));
                    }
                    if !tuned.contains(&id) {
                        return;
                    }
                    if !self.is_editable {
                        ui.weak(format!("others: {}", text_of(shared)));
                    } else if ui
                        .small_button(format!("Back to {}", text_of(shared)))
                        .clicked()
                    {
                        self.edits.push((agent.id(), Edit::Untune(id)));
                    }
                });
                ui.end_row();
            }
        });
        // Below the table, so that it does not move a slider that is being dragged.
        if !tuned.is_empty() {
            let names = params.filter(|param| tuned.contains(&param.id()));
            let names: Vec<&str> = names.map(ValueInfo::name).collect();
            let line = format!("Tuned for this agent: {}", names.join(", "));
            ui.colored_label(Palette::of(ui).lit, line);
        }
    }

    pub fn show_time_scale(&mut self, ui: &mut Ui, agent: &Agent<'_>) {
        let mut scale = agent.time_scale();
        if self.is_editable {
            ui.horizontal(|ui| {
                let name = ui.label("Time scale");
                let drag = DragValue::new(&mut scale)
                    .speed(0.01)
                    .range(0.0..=MAX_TIME_SCALE);
                if ui.add(drag).labelled_by(name.id).changed() {
                    self.edits.push((agent.id(), Edit::TimeScale(scale)));
                }
            });
        } else if scale != 1.0 {
            ui.colored_label(Palette::of(ui).lit, format!("Time scale: {scale}"));
        }
    }

    /// Returns the value that the user gave it.
    fn field<Id: Copy>(
        &mut self,
        ui: &mut Ui,
        info: ValueInfo<'_, Id>,
        value: Value,
        name: &Response,
    ) -> Option<Value> {
        let mut new = None;
        let response = match value {
            _ if !self.is_editable => {
                let text = RichText::new(text_of(value)).monospace().strong();
                ui.add(Label::new(text).truncate())
            }
            Value::Flag(mut flag) => {
                let response = ui.checkbox(&mut flag, "");
                new = response.changed().then_some(Value::Flag(flag));
                response
            }
            Value::Choice(_) => {
                let list = ComboBox::from_id_salt(info.name()).selected_text(text_of(value));
                let list = list.show_ui(ui, |ui| {
                    for &choice in info.choices() {
                        let option = Value::Choice(choice);
                        if ui
                            .selectable_label(option == value, choice.as_str())
                            .clicked()
                        {
                            new = Some(option);
                        }
                    }
                });
                list.response
            }
            _ if let Some(mut number) = value.as_number() => {
                let response = number_field(ui, info, &mut number);
                new = response.changed().then_some(Value::Number(number));
                response
            }
            _ => {
                let (response, typed) = text_field(ui, info.name(), value);
                match typed.map(|typed| info.parse(&typed)) {
                    Some(Ok(typed)) => new = Some(typed),
                    Some(Err(refusal)) => self.refusal = Some(refusal),
                    None => {}
                }
                response
            }
        };
        response.labelled_by(name.id);
        new
    }
}

fn number_field<Id: Copy>(ui: &mut Ui, info: ValueInfo<'_, Id>, number: &mut f32) -> Response {
    let is_int = info.value_type() == ValueType::Int;
    let format = |number: f64, _| text_of(Value::Number(number as f32));
    match info.min().zip(info.max()) {
        // The range is a hint, and the game may have gone beyond it.
        Some((min, max)) => {
            let slider = Slider::new(number, min..=max).clamping(SliderClamping::Never);
            let slider = slider.custom_formatter(format);
            ui.add(if is_int { slider.integer() } else { slider })
        }
        None => {
            let speed = (number.abs() / 100.0).clamp(if is_int { 0.1 } else { 0.01 }, 10.0);
            let drag = DragValue::new(number).speed(speed).custom_formatter(format);
            ui.add(drag.update_while_editing(false))
        }
    }
}

/// Also returns what was typed, once the user has finished.
fn text_field(ui: &mut Ui, name: &str, value: Value) -> (Response, Option<String>) {
    let id = ui.make_persistent_id(name);
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_string());
    let response = ui.add(TextEdit::singleline(&mut text).id(id).desired_width(130.0));
    let is_changed = draft.is_some() || response.changed();
    if is_changed && response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let typed = (is_changed && response.lost_focus()).then_some(text);
    (response, typed)
}

fn table(ui: &mut Ui, title: &str, has_rows: bool, is_open: bool, rows: impl FnOnce(&mut Ui)) {
    if has_rows {
        section(ui, title, is_open, |ui| {
            Grid::new(title)
                .num_columns(2)
                .min_row_height(0.0)
                .show(ui, rows);
        });
    }
}

fn text_of(value: Value) -> String {
    match value.as_number() {
        Some(number) if number != 0.0 && !(1e-5..1e9).contains(&number.abs()) => {
            format!("{number:e}")
        }
        _ => value.to_string(),
    }
}
