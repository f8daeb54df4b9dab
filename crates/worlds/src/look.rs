//! How an enemy should look, read from its agent alone.

use mobmind::{AgentId, Crowd, Datum};

use crate::vocabulary::{Role, Roles};

const GROW_SECONDS: f32 = 0.4;
const ALERT_SECONDS: f32 = 0.2;

/// Which animation an enemy plays. None of them changes the way that it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pose {
    /// Growing from nothing.
    Spawn,
    /// Standing.
    Idle,
    /// Walking or circling.
    Walk,
    /// Running or chasing.
    Run,
    /// About to dash or shoot.
    Windup,
    /// Dashing.
    Dash,
    /// Striking.
    Attack,
    /// Reeling from a hit.
    Hurt,
    /// Roaring, or raising the alarm.
    Roar,
    /// Looking around.
    Search,
    /// Fallen.
    Dead,
}

/// When several roles are active, the first gives the pose.
const POSES: [(Role, Pose); 13] = [
    (Role::Dead, Pose::Dead),
    (Role::Spawn, Pose::Spawn),
    (Role::Dash, Pose::Dash),
    (Role::Windup, Pose::Windup),
    (Role::Hit, Pose::Hurt),
    (Role::Roar, Pose::Roar),
    (Role::Attack, Pose::Attack),
    (Role::Run, Pose::Run),
    (Role::Retreat, Pose::Run),
    (Role::Chase, Pose::Run),
    (Role::Strafe, Pose::Walk),
    (Role::Walk, Pose::Walk),
    (Role::Idle, Pose::Idle),
];

impl Pose {
    fn named(name: &str) -> Option<Self> {
        match name {
            "search" => Some(Self::Search),
            _ => {
                let role = Role::named(name)?;
                POSES
                    .iter()
                    .find(|(known, _)| *known == role)
                    .map(|&(_, pose)| pose)
            }
        }
    }
}

/// All that an enemy's states say about its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// From the states' names and tags, unless one has `data = [{ animation = "..." }]`.
    pub pose: Pose,
    /// Seconds in the state that gave the pose.
    pub time: f32,
    /// Its size: 1, except while it grows.
    pub scale: f32,
    /// The size of the alert icon, from 0 (none) to 1.
    pub alert: f32,
    /// Whether hits glance off.
    pub invulnerable: bool,
    /// The `phase` in an active state's `data`, or 0.
    pub phase: u8,
}

impl Look {
    /// Works for any brain, and on a replica. An unknown agent stands idle at full size.
    pub fn of(crowd: &Crowd, agent: AgentId) -> Self {
        let mut look = Self {
            pose: Pose::Idle,
            time: 0.0,
            scale: 1.0,
            alert: 0.0,
            invulnerable: false,
            phase: 0,
        };
        let Ok(view) = crowd.agent(agent) else {
            return look;
        };
        let mut best_rank = POSES.len();
        for id in view.active_states() {
            let Ok(state) = crowd.brain().state_info(id) else {
                continue;
            };
            let roles = Roles::of(state);
            let time = view.time_in(id).unwrap_or(0.0) as f32;
            let rank = POSES.iter().position(|&(role, _)| roles.has(role));
            let rank = rank.unwrap_or(POSES.len());
            if rank <= best_rank {
                best_rank = rank;
                look.pose = POSES.get(rank).map_or(Pose::Idle, |&(_, pose)| pose);
                look.time = time;
            }
            if roles.has(Role::Spawn) {
                look.scale = ease_out_back(time / GROW_SECONDS);
            }
            if roles.has(Role::Windup) {
                look.alert = (time / ALERT_SECONDS).min(1.0);
            }
            look.invulnerable |= roles.has(Role::Invulnerable);
        }
        // What `play` shows mostly leads up to a blow, so unless it names a pose it is a wind-up.
        for task in view
            .tasks()
            .filter(|task| crowd.brain().task_name(task.task()) == "play")
        {
            let name = task.args().first().and_then(|name| name.as_str());
            look.pose = name.and_then(Pose::named).unwrap_or(Pose::Windup);
            look.time = task.age() as f32;
            if look.pose == Pose::Windup {
                look.alert = (look.time / ALERT_SECONDS).min(1.0);
            }
        }
        if let Some(Datum::Text(animation)) = view.data("animation") {
            look.pose = Pose::named(animation).unwrap_or(look.pose);
        }
        if let Some(&Datum::Number(phase)) = view.data("phase") {
            look.phase = phase as u8;
        }
        look
    }
}

/// From 0 to 1, overshooting by a tenth on the way.
fn ease_out_back(progress: f32) -> f32 {
    const OVERSHOOT: f32 = 1.701_58;
    let to_go = progress.min(1.0) - 1.0;
    (1.0 + to_go * to_go * ((OVERSHOOT + 1.0) * to_go + OVERSHOOT)).max(0.0)
}
