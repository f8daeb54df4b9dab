//! What a brain asks of a body, looked up once.

use mobmind::{
    Brain, EventId, RunningTask, SenseFigures, SenseInfo, Symbol, Value, ValueType, Var, VarId,
};

use crate::senses::Mind;
use crate::tasks::{Args, Field, Kind, Signature};

#[derive(Clone, Debug)]
pub(crate) struct Wiring {
    pub brain: Brain,
    /// The senses in their order, then the other entity variables and the points that have readings.
    pub watches: Vec<Watch>,
    /// By sense: as it stands for every agent, unless a figure names a param.
    pub fixed: Vec<Option<Sense>>,
    /// Whether anything asks about contacts, and about the body itself.
    pub feels: bool,
    pub has_own_readings: bool,
    /// Nothing needs a ray, a cone, a contact or a clock, so a [glance](crate::glance) may do.
    pub is_plain: bool,
    /// The brain's only readings are the distance and position of its first sense's target.
    pub reads_little: bool,
    /// It is plain, has one sense at most, and reads no more than a [cruise](crate::swarm) writes.
    pub may_cruise: bool,
    pub distances: Option<Var<f32>>,
    /// By the index of the task's id; `None` for one that the body has nothing to do with.
    tasks: Vec<Option<Signature>>,
    pub position: Option<VarId>,
    pub speed: Option<VarId>,
    pub on_floor: Option<VarId>,
    pub wall_ahead: Option<VarId>,
    pub floor_ahead: Option<VarId>,
    pub noise: Option<Message>,
    pub touch: Option<Message>,
    pub animation_done: Option<Message>,
}

/// A variable that holds a place, with those of its readings that the brain mentions.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    pub name: Symbol,
    pub var: VarId,
    pub is_shared: bool,
    pub distance: Option<VarId>,
    pub angle: Option<VarId>,
    pub visible: Option<VarId>,
    pub offset: [Option<VarId>; 3],
    pub position: Option<VarId>,
}

/// An event that a body sends.
#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub name: &'static str,
    pub event: EventId,
    /// The defaults of the fields up to and with the body's. Empty if the brain declares it without that.
    pub args: Vec<Value>,
}

impl Wiring {
    pub fn new(brain: &Brain, left_to_host: &[String], is_pathless: bool) -> Self {
        let reading = |name: &str| {
            brain
                .var_info(name)
                .ok()
                .filter(|var| var.is_reading())
                .map(|var| var.id())
        };
        let watch = |var: VarId| {
            let var = brain.var_info(var).ok()?;
            let part = |part| reading(&format!("{}.{part}", var.name()));
            Some(Watch {
                name: Symbol::new(var.name()),
                var: var.id(),
                is_shared: var.is_shared(),
                distance: part("distance"),
                angle: part("angle"),
                visible: part("visible"),
                offset: ["dx", "dy", "dz"].map(part),
                position: part("position"),
            })
        };
        let others = brain
            .vars()
            .filter(|var| !var.is_reading() && brain.senses().all(|sense| sense.var() != var.id()));
        let others = others.filter_map(|var| match var.value_type() {
            ValueType::Entity => watch(var.id()),
            ValueType::Point => watch(var.id()).filter(Watch::has_readings),
            _ => None,
        });
        let message = |name: &'static str, field: &str, kind: ValueType| {
            let event = brain
                .events()
                .find(|event| event.name() == name && brain.uses_body())?;
            let own = event
                .field_infos()
                .position(|own| own.name() == field && own.value_type() == kind);
            let args = event
                .fields()
                .take(own.map_or(0, |own| own + 1))
                .map(|(_, default)| default);
            Some(Message {
                name,
                event: event.id(),
                args: args.collect(),
            })
        };
        let tasks = brain.tasks().map(|task| {
            let position = |name| task.fields().position(|(own, _)| own == name);
            Some(Signature {
                kind: Kind::named(task.name())?,
                is_hosts: !task.is_standard()
                    || left_to_host.iter().any(|name| name == task.name()),
                is_pathless,
                fields: Field::NAMES.map(position),
            })
        });
        // A variable of the brain's that is named `body` has readings of the same names.
        let own = |part: &str| reading(part).filter(|_| brain.var_id("body").is_err());
        let fixed = brain.senses().map(|sense| {
            let is_fixed = std::cell::Cell::new(true);
            let sense = Sense::new(sense, |_| {
                is_fixed.set(false);
                None
            });
            is_fixed.get().then_some(sense)
        });
        let fixed: Vec<_> = fixed.collect();
        let touch = message("touch", "other", ValueType::Entity);
        let parts = ["position", "speed", "on_floor", "wall_ahead", "floor_ahead"]
            .map(|part| own(&format!("body.{part}")));
        let watches: Vec<_> = brain
            .senses()
            .filter_map(|sense| watch(sense.var()))
            .chain(others)
            .collect();
        let is_plain = |Sense { figures, .. }| {
            !figures.sight && !figures.touch && figures.cone >= 360.0 && figures.every == 0.0
        };
        let [position, speed, on_floor, wall_ahead, floor_ahead] = parts;
        let has_own_readings = parts.iter().any(Option::is_some);
        let (sensed, others) = watches.split_at(fixed.len());
        let is_plain = touch.is_none()
            && wall_ahead.or(floor_ahead).is_none()
            && fixed.iter().all(|sense| sense.is_some_and(is_plain))
            && others.iter().all(|watch| watch.visible.is_none());
        let reads_little = !has_own_readings && watches.iter().all(Watch::reads_little);
        let is_point = |watch: &Watch| {
            let kind = brain.var_info(watch.var).map(|var| var.value_type());
            kind.is_ok_and(|kind| kind == ValueType::Point)
                && watch.position.is_none()
                && !watch.is_shared
        };
        Self {
            reads_little: reads_little && watches.len() == 1,
            may_cruise: is_plain
                && reads_little
                && sensed.len() <= 1
                && others.iter().all(is_point),
            distances: watches
                .first()
                .and_then(|watch| brain.var(&format!("{}.distance", watch.name)).ok()),
            is_plain,
            feels: touch.is_some()
                || fixed
                    .iter()
                    .any(|sense| sense.is_none_or(|sense| sense.figures.touch)),
            has_own_readings,
            fixed,
            brain: brain.clone(),
            watches,
            tasks: tasks.collect(),
            position,
            speed,
            on_floor,
            wall_ahead,
            floor_ahead,
            noise: message("noise", "at", ValueType::Point),
            touch,
            animation_done: message("animation_done", "", ValueType::Flag),
        }
    }

    /// `None` for a task that is not a standard one.
    #[inline]
    pub fn args<'a>(&'a self, task: &'a RunningTask) -> Option<Args<'a>> {
        let signature = self.tasks[task.task().index()].as_ref()?;
        Some(Args { task, signature })
    }

    /// How many of the watches are senses.
    pub fn senses(&self) -> usize {
        self.fixed.len()
    }

    #[inline]
    pub fn sense(&self, index: usize, group: Option<Symbol>, mind: Mind<'_>) -> Sense {
        let sense = self.fixed[index].unwrap_or_else(|| {
            let info = self
                .brain
                .senses()
                .nth(index)
                .expect("the wiring is this brain's");
            Sense::new(info, |param| mind.param(param))
        });
        Sense {
            group: group.unwrap_or(sense.group),
            ..sense
        }
    }
}

impl Watch {
    fn reads_little(&self) -> bool {
        self.angle.or(self.visible).is_none() && self.offset == [None; 3]
    }

    fn has_readings(&self) -> bool {
        [self.distance, self.angle, self.visible, self.position]
            .iter()
            .chain(&self.offset)
            .any(Option::is_some)
    }
}

/// A sense as it stands for one agent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sense {
    pub group: Symbol,
    pub figures: SenseFigures,
}

impl Sense {
    /// How far a target may go and still be kept.
    #[inline]
    pub fn limit(&self) -> f32 {
        match self.figures.touch {
            true => self.figures.lose,
            false => self.figures.lose.max(self.figures.range),
        }
    }

    fn new(sense: SenseInfo<'_>, param: impl Fn(mobmind::ParamId) -> Option<Value>) -> Self {
        Self {
            group: sense.group(),
            figures: sense.figures(param),
        }
    }
}
