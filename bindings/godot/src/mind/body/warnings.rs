//! What a brain needs that its enemy lacks.

use std::collections::BTreeSet;

use mobmind::Brain;
use mobmind_body::Trouble;

use crate::mind::Mind;
use crate::mind::animation::played_by;
use crate::mind::settings::Section;

impl Mind {
    pub(super) fn cure(&self, trouble: Trouble) -> String {
        let cure = match trouble {
            Trouble::NoWaypoints => {
                "set Body > Waypoints to a Path, or to a node whose children are markers"
            }
            Trouble::NoGravity => "only a CharacterBody jumps, and in 2D only with Body > Side On",
            Trouble::NoMap => {
                "bake a NavigationRegion on the NavigationAgent's layers, or remove the agent"
            }
            Trouble::NoAnimation(_) => match self
                .files_brain()
                .and_then(|brain| self.find_animator(&brain))
            {
                Some(animator) => {
                    return format!(
                        "; `{}` has only {:?}",
                        animator.node.get_name(),
                        animator.clips()
                    );
                }
                None => "give the enemy an AnimationPlayer, an AnimationTree or an AnimatedSprite",
            },
            _ => return String::new(),
        };
        format!("; {cure}")
    }

    /// `is_own` tells whether a script does a task.
    pub(in crate::mind) fn body_faults(
        &self,
        brain: &Brain,
        is_own: impl Fn(&str) -> bool,
    ) -> Vec<String> {
        let mut faults = Vec::new();
        for (name, _) in self.setup.borrow().settings.list(Section::Senses) {
            if brain.senses().all(|sense| sense.name() != name) {
                faults.push(format!("Senses: the brain has no sense `{name}`"));
            }
        }
        let rig = match self.new_rig(brain) {
            Ok(Some(rig)) => rig,
            Ok(None) => return faults,
            Err(fault) => return [faults, vec![format!("Body: {fault}")]].concat(),
        };
        let starts =
            |task: &str| brain.task_info(task).is_ok_and(|it| it.is_standard()) && !is_own(task);
        let mut lacks = |task: &str, what: &str, trouble| {
            faults.push(format!("Body: `{task}` needs {what}{}", self.cure(trouble)));
        };
        for task in ["patrol", "next_waypoint"] {
            if starts(task)
                && rig.waypoints.is_empty()
                && !self.do_scripts_mention(&["body_waypoints"])
            {
                lacks(task, "waypoints", Trouble::NoWaypoints);
            }
        }
        if starts("jump") && !rig.falls() {
            lacks("jump", "gravity", Trouble::NoGravity);
        }
        let states = brain.states().filter(|_| starts("play"));
        let mut clips: BTreeSet<_> = states.flat_map(played_by).collect();
        clips.retain(|clip| {
            rig.animator
                .as_ref()
                .is_none_or(|it| it.find(&[clip]).is_none())
        });
        if let Some(first) = clips.first() {
            let what = format!("the animations {:?}", Vec::from_iter(&clips));
            lacks(
                "play",
                &what,
                Trouble::NoAnimation(mobmind::Symbol::new(first)),
            );
        }
        if rig.enemy.is_a("RigidBody") {
            faults.push(
                "Body: a RigidBody can sense, but cannot be moved; use a CharacterBody".into(),
            );
        }
        faults
    }
}
