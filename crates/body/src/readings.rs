//! What a body writes to its agent's variables, and the events that it sends.

use mobmind::{AgentId, Crowd, Value, VarId};

use crate::body::Body;
use crate::error::{Notice, Trouble};
use crate::settings::angle_between;
use crate::wiring::{Message, Wiring};

impl Body {
    pub(crate) fn store_readings(&self, wiring: &Wiring, crowd: &mut Crowd, agent: AgentId) {
        // The wiring is this brain's, so no variable refuses its value.
        self.write_readings(
            wiring,
            #[inline(always)]
            |var, value| _ = crowd.set(agent, var, value),
        );
    }

    /// Each place comes before its readings, since storing another makes them unknown.
    #[inline]
    pub(crate) fn write_readings(&self, wiring: &Wiring, mut write: impl FnMut(VarId, Value)) {
        let memory = &self.memory;
        let senses = wiring.senses();
        for (index, (watch, track)) in wiring.watches.iter().zip(&memory.tracks).enumerate() {
            if index < senses {
                // Storing an entity takes long, and it seldom changes.
                if track.stored != Some(track.entity) {
                    write(watch.var, track.entity.map_or(Value::None, Value::Entity));
                }
            } else if track.entity.is_some() && track.position.is_none() && !watch.is_shared {
                write(watch.var, Value::None);
            }
            let offset = track.place().map(|position| position - memory.position);
            // Those of an entity that the host has never placed are the game's to write.
            if offset.is_none() && track.entity.is_none() {
                continue;
            }
            if let Some(var) = watch.distance {
                write(
                    var,
                    offset
                        .map_or(f32::INFINITY, |offset| offset.length())
                        .into(),
                );
            }
            if let Some(var) = watch.angle {
                write(
                    var,
                    offset
                        .map_or(f32::INFINITY, |offset| {
                            angle_between(memory.facing, offset).to_degrees()
                        })
                        .into(),
                );
            }
            if let Some(var) = watch.visible {
                write(var, track.is_visible.into());
            }
            if watch.offset != [None; 3] {
                for (var, part) in watch
                    .offset
                    .into_iter()
                    .zip(offset.unwrap_or_default().to_array())
                {
                    var.into_iter().for_each(|var| write(var, part.into()));
                }
            }
            if let Some(var) = watch.position {
                write(
                    var,
                    track
                        .place()
                        .map_or(Value::None, |position| Value::Point(position.into())),
                );
            }
        }
        if !wiring.has_own_readings {
            return;
        }
        let (wall, floor) = self.frame.ahead.unwrap_or((false, true));
        let own = [
            (wiring.position, Value::Point(memory.position.into())),
            (wiring.speed, memory.level(memory.actual).length().into()),
            (wiring.on_floor, memory.is_on_floor().into()),
            (wiring.wall_ahead, wall.into()),
            (wiring.floor_ahead, floor.into()),
        ];
        for (var, value) in own {
            var.into_iter().for_each(|var| write(var, value));
        }
    }

    /// Sends what it has heard and felt since the last step.
    pub(crate) fn send_events(
        &mut self,
        wiring: &Wiring,
        crowd: &mut Crowd,
        agent: AgentId,
        notices: &mut Vec<Notice>,
    ) {
        let memory = &mut self.memory;
        if let Some((noise, at)) = wiring.noise.as_ref().zip(memory.heard.take()) {
            noise.send(crowd, agent, Value::Point(at.into()), notices);
        }
        let begun = memory
            .contacts
            .len()
            .saturating_sub(std::mem::take(&mut self.frame.new_contacts));
        if let Some(touch) = &wiring.touch {
            for &other in &memory.contacts[begun..] {
                touch.send(crowd, agent, Value::Entity(other), notices);
            }
        }
    }
}

impl Message {
    pub fn send(&self, crowd: &mut Crowd, agent: AgentId, value: Value, notices: &mut Vec<Notice>) {
        // A payload has eight fields at most.
        let mut args = [Value::None; 8];
        let args = &mut args[..self.args.len()];
        args.copy_from_slice(&self.args);
        if let Some(own) = args.last_mut() {
            *own = value;
        }
        if crowd.send_with(agent, self.event, args).is_err() {
            notices.push(Notice {
                agent,
                during: self.name,
                trouble: Trouble::CutOff,
            });
        }
    }
}
