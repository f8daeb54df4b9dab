//! The names by which a world and a brain talk to each other.

use mobmind::{Brain, Datum, StateInfo};

macro_rules! words {
    ($(#[$doc:meta])* $type:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $type { $($variant),* }

        impl $type {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn named(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

words! {
    /// What a state means to a world. A state takes roles from its own name and from its tags.
    Role {
        Spawn = "spawn", Idle = "idle", Walk = "walk", Run = "run", Chase = "chase",
        Retreat = "retreat", Strafe = "strafe", Windup = "windup", Dash = "dash",
        Attack = "attack", Hit = "hit", Roar = "roar", Dead = "dead",
        Invulnerable = "invulnerable", Unaware = "unaware",
    }
}

words! {
    /// Something that a brain can ask a world to do.
    Cue {
        AcquireTarget = "acquire_target", Shoot = "shoot", Volley = "volley", Summon = "summon",
        Alarm = "alarm", Turn = "turn", TurnIfWall = "turn_if_wall",
        TurnIfLedge = "turn_if_ledge", FacePlayer = "face_player", Strike = "strike",
        NextWaypoint = "next_waypoint",
    }
}

/// The variables that worlds write.
pub(crate) mod sense {
    pub const DISTANCE: &str = "distance";
    pub const ENGAGED: &str = "engaged";
    pub const FLOOR_AHEAD: &str = "floor_ahead";
    pub const HEALTH: &str = "health";
    pub const PLAYER_DISTANCE: &str = "player_distance";
    pub const SEES_PLAYER: &str = "sees_player";
    pub const SPEED: &str = "speed";
    pub const WALL_AHEAD: &str = "wall_ahead";
    pub const WAYPOINT_DISTANCE: &str = "waypoint_distance";
}

/// The events that worlds send.
pub(crate) mod event {
    pub const CONTACT: &str = "contact";
    pub const HIT: &str = "hit";
    pub const KILLED: &str = "killed";
}

/// A set of [`Role`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u32);

impl Roles {
    /// The roles that a state has itself, whatever its ancestors have.
    pub fn of(state: StateInfo<'_>) -> Self {
        std::iter::once(state.name())
            .chain(state.tags())
            .filter_map(Role::named)
            .fold(Self::default(), |roles, role| {
                Self(roles.0 | 1 << role as u32)
            })
    }

    pub fn has(self, role: Role) -> bool {
        self.0 & 1 << role as u32 != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The first of `ranked` that is in the set.
    pub fn first_of(self, ranked: &[Role]) -> Option<Role> {
        ranked.iter().copied().find(|&role| self.has(role))
    }
}

/// All that one world writes, sends and acts on.
#[derive(Debug)]
pub(crate) struct Vocabulary {
    pub world: &'static str,
    pub numbers: &'static [&'static str],
    pub flags: &'static [&'static str],
    pub events: &'static [&'static str],
    /// What a body does; when several are active, the first wins.
    pub activities: &'static [Role],
    pub cues: &'static [Cue],
    /// The one group that senses can find.
    pub group: &'static str,
    /// The standard tasks that always fail in this world.
    pub futile_tasks: &'static [&'static str],
}

/// The health that a brain asks for, with `data = [{ health = 5 }]` on its root.
pub(crate) fn health_asked_by(brain: &Brain) -> Option<u32> {
    brain.root().data().find_map(|(key, datum)| match datum {
        Datum::Number(health) if key == "health" => Some((health.round() as u32).max(1)),
        _ => None,
    })
}
