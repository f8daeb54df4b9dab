//! The queue itself.

use std::collections::{HashMap, VecDeque};

use super::{Hook, HookKind, HookSource, Payload, Request};
use crate::chart::StateIndex;
use crate::ids::{AgentId, StateId, Ticket};
use crate::log::What;
use crate::rules::{MAX_ROUNDS, cut_off_error};

/// A request, and all that were made from the hooks that it led to.
type Chain = u64;

/// Tells a host which of its hooks to call next.
///
/// The host pulls hooks with [`next`](Self::next) until there are none, and from inside them
/// [`request`](Self::request)s changes rather than making them. The order is then:
///
/// 1. the hooks for what the log holds: exits, the change notice, entries and cues;
/// 2. the oldest request, which leads back to 1;
/// 3. after a step, agent by agent: an update for each watched active state, parents first, and
///    then a tick. Requests made on the way are served first, and a state that has been left gets
///    no update.
///
/// So a change is never lost and never recursive. A chain of requests is cut off when it has moved
/// one agent 1,000 times. Nothing is borrowed between pulls, so a hook may use the crowd freely.
/// The queue reads and clears the crowd's log.
///
/// ```
/// use mobmind::{Brain, Crowd, HookKind, HookQueue, Request};
///
/// let brain = Brain::builder("door").state("shut", |s| s).state("open", |s| s).build()?;
/// let (shut, open) = (brain.state("shut")?, brain.state("open")?);
/// let (mut doors, mut hooks) = (Crowd::new(&brain), HookQueue::new());
/// let door = doors.spawn()?;
/// hooks.watch_updates(shut);
///
/// doors.step(0.1)?;
/// hooks.after_step(0.1);
/// while let Some(hook) = hooks.next(&mut doors) {
///     if let HookKind::Update(..) = hook.kind {
///         hooks.request(hook.agent, Request::Goto(open), 0);
///     }
/// }
/// assert!(doors.agent(door)?.is_in(open));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct HookQueue {
    due: VecDeque<(Hook, Option<Chain>)>,
    requests: VecDeque<Pending>,
    /// The steps whose updates have not begun: of one agent or of all, and how long.
    steps: VecDeque<(Option<AgentId>, f64)>,
    /// The agents still to have their turn in the step at hand, the next one last.
    turns: Vec<AgentId>,
    /// What is left of the turn under way.
    turn: VecDeque<Hook>,
    seconds: f64,
    watched: Vec<StateId>,
    watches_all: bool,
    ticks: bool,
    /// The chain of the hook that was pulled last.
    chain: Option<Chain>,
    chains: Chain,
    /// How often each chain has moved each agent, and through which states of late.
    rounds: HashMap<(Chain, AgentId), (usize, Vec<StateIndex>)>,
}

#[derive(Clone, Debug)]
struct Pending {
    agent: AgentId,
    request: Request,
    token: u64,
    /// None if it starts a chain.
    chain: Option<Chain>,
}

impl HookQueue {
    /// An empty queue that watches nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A queue that gives every active state an update, and every agent a tick.
    pub(crate) fn watching_all() -> Self {
        Self {
            watches_all: true,
            ticks: true,
            ..Self::default()
        }
    }

    /// Asks for [`HookKind::Update`] after each step, for agents in this state.
    pub fn watch_updates(&mut self, state: StateId) {
        if !self.watched.contains(&state) {
            self.watched.push(state);
        }
    }

    /// Asks for [`HookKind::Tick`] after each step, for every agent.
    pub fn watch_ticks(&mut self) {
        self.ticks = true;
    }

    /// Says that the crowd has been stepped, so that its agents get updates; paused ones do not.
    pub fn after_step(&mut self, seconds: impl Into<f64>) {
        self.steps.push_back((None, seconds.into()));
    }

    /// Says that one agent has been stepped alone, so that it gets updates.
    pub fn after_agent_step(&mut self, agent: AgentId, seconds: impl Into<f64>) {
        self.steps.push_back((Some(agent), seconds.into()));
    }

    /// Asks for a change, to be made once the hooks under way are done.
    ///
    /// `token` comes back in the [`HookKind::Enter`] of each state that a `Goto` or `Reenter`
    /// enters, so that the host can hand data to it. Once [`next`](Self::next) has returned `None`,
    /// no token is in use. A request for an agent that is gone, or of a replica, does nothing.
    pub fn request(&mut self, agent: AgentId, request: Request, token: u64) {
        self.requests.push_back(Pending {
            agent,
            request,
            token,
            chain: self.chain,
        });
    }

    /// The next hook that is due.
    pub fn next(&mut self, source: &mut impl HookSource) -> Option<Hook> {
        let hook = self.pull(source, None);
        if hook.is_none() {
            self.chain = None;
            self.rounds.clear();
        }
        hook
    }

    /// The next hook that is due for one agent, ahead of all others'. This lets one agent's hook
    /// change another and see the result. The outermost loop must still use [`next`](Self::next).
    pub fn next_for(&mut self, source: &mut impl HookSource, agent: AgentId) -> Option<Hook> {
        self.pull(source, Some(agent))
    }

    fn pull(&mut self, source: &mut impl HookSource, only: Option<AgentId>) -> Option<Hook> {
        let concerns = |agent: AgentId| only.is_none_or(|only| only == agent);
        self.read_log(source, 0, self.chain);
        loop {
            if let Some((hook, chain)) = take_first(&mut self.due, |due| concerns(due.0.agent)) {
                self.chain = chain;
                self.skip_update_if_left(&hook);
                return Some(hook);
            } else if let Some(pending) = take_first(&mut self.requests, |due| concerns(due.agent))
            {
                self.serve(source, &pending);
            } else if let Some(hook) = take_first(&mut self.turn, |hook| concerns(hook.agent)) {
                let is_due = source
                    .view_of(hook.agent)
                    .is_some_and(|agent| match hook.kind {
                        HookKind::Update(state, _) => agent.is_in(state),
                        _ => true,
                    });
                if is_due {
                    self.chain = self.chain.filter(|_| only.is_some());
                    return Some(hook);
                }
            } else if only.is_some() {
                let (agent, seconds) = take_first(&mut self.steps, |step| step.0 == only)?;
                self.begin_turn(source, agent?, seconds);
            } else if let Some(agent) = self.turns.pop() {
                self.begin_turn(source, agent, self.seconds);
            } else {
                let (agent, seconds) = self.steps.pop_front()?;
                self.seconds = seconds;
                match agent {
                    Some(agent) => self.turns.push(agent),
                    None => self.list_turns(source),
                }
            }
        }
    }

    /// A state that was left and entered again is a new stay, which this step was no part of.
    fn skip_update_if_left(&mut self, left: &Hook) {
        if let HookKind::Exit(state) | HookKind::Suspend(state) = left.kind {
            self.turn.retain(|hook| {
                hook.agent != left.agent
                    || !matches!(hook.kind, HookKind::Update(own, _) if own == state)
            });
        }
    }

    fn list_turns(&mut self, source: &impl HookSource) {
        if self.ticks {
            source.list_agents(None, &mut self.turns);
        } else {
            self.watched
                .iter()
                .for_each(|&state| source.list_agents(Some(state), &mut self.turns));
        }
        self.turns
            .sort_unstable_by_key(|agent| std::cmp::Reverse(agent.row()));
        self.turns.dedup();
        self.turns.retain(|&agent| {
            source
                .view_of(agent)
                .is_some_and(|agent| !agent.is_paused())
        });
    }

    fn begin_turn(&mut self, source: &impl HookSource, agent: AgentId, seconds: f64) {
        let Some(view) = source.view_of(agent) else {
            return;
        };
        let seconds = seconds * f64::from(view.time_scale());
        for state in view
            .active_from_root()
            .map(|state| view.brain().state_id(state))
        {
            if self.watches_all || self.watched.contains(&state) {
                self.turn.push_back(Hook {
                    agent,
                    kind: HookKind::Update(state, seconds),
                });
            }
        }
        if self.ticks {
            self.turn.push_back(Hook {
                agent,
                kind: HookKind::Tick(seconds),
            });
        }
    }

    fn serve(&mut self, source: &mut impl HookSource, pending: &Pending) {
        let Pending {
            agent,
            request,
            token,
            chain,
        } = *pending;
        let Some(view) = source.view_of(agent) else {
            return;
        };
        if let Some(chain) = chain {
            // The request that began the chain was its first round.
            let (rounds, states) = self.rounds.entry((chain, agent)).or_insert((1, Vec::new()));
            *rounds += 1;
            if *rounds > MAX_ROUNDS / 2 {
                states.extend(view.leaves());
            }
            if *rounds == MAX_ROUNDS + 1 {
                let error = cut_off_error(view.chart(), agent, std::mem::take(states));
                self.due.push_back((
                    Hook {
                        agent,
                        kind: HookKind::Failed(error),
                    },
                    Some(chain),
                ));
            }
            if *rounds > MAX_ROUNDS {
                return;
            }
        }
        self.chains += 1;
        let chain = chain.or(Some(self.chains));
        let outcome = source.fulfil(agent, &request);
        let is_move = matches!(request, Request::Goto(_) | Request::Reenter(_));
        self.read_log(source, if is_move { token } else { 0 }, chain);
        if let Err(error) = outcome {
            self.due.push_back((
                Hook {
                    agent,
                    kind: HookKind::Failed(error),
                },
                chain,
            ));
        }
    }

    /// Turns the log into hooks. `token` goes to the entries of its first change.
    fn read_log(&mut self, source: &mut impl HookSource, mut token: u64, chain: Option<Chain>) {
        let mut change = ChangeNotice::default();
        for entry in source.unread() {
            let agent = entry.agent;
            let begins = matches!(entry.what, What::Spawn | What::Exit(_) | What::Suspend(_));
            if change.agent != Some(agent) || begins && change.position.is_some() {
                token = if change.position.is_some() { 0 } else { token };
                change = ChangeNotice {
                    agent: Some(agent),
                    ..ChangeNotice::default()
                };
            }
            match entry.what {
                What::Exit(state) | What::Suspend(state) => {
                    change.last = change.last.or(Some(state))
                }
                What::Enter(current) | What::Return(current) => {
                    let kind = HookKind::Changed {
                        last: change.last,
                        current,
                    };
                    match change.position {
                        Some(position) => self.due[position].0.kind = kind,
                        None => {
                            change.position = Some(self.due.len());
                            self.due.push_back((Hook { agent, kind }, chain));
                        }
                    }
                }
                _ => {}
            }
            let kind = match entry.what {
                What::Spawn => HookKind::Spawn,
                What::Despawn => HookKind::Despawn,
                What::Restart => HookKind::Restart,
                What::TaskStart(task) => HookKind::TaskStart(
                    task,
                    entry.ticket.unwrap_or(Ticket(0)),
                    Payload::new(entry.args).unwrap_or(Payload::EMPTY),
                ),
                What::TaskCancel(task) => {
                    HookKind::TaskCancel(task, entry.ticket.unwrap_or(Ticket(0)))
                }
                What::Exit(state) => HookKind::Exit(state),
                What::Enter(state) => HookKind::Enter {
                    state,
                    token,
                    catching_up: change.catching_up,
                },
                What::Suspend(state) => HookKind::Suspend(state),
                What::Return(state) => HookKind::Return(state),
                What::Cue(cue) => {
                    HookKind::Cue(cue, Payload::new(entry.args).unwrap_or(Payload::EMPTY))
                }
                What::Transition(_) | What::Goto | What::CatchUp => {
                    change.catching_up = entry.what == What::CatchUp;
                    continue;
                }
            };
            self.due.push_back((Hook { agent, kind }, chain));
        }
        if change.agent.is_some() {
            source.mark_read();
        }
    }
}

/// The notice for the exits and entries that are being read.
#[derive(Default)]
struct ChangeNotice {
    agent: Option<AgentId>,
    last: Option<StateId>,
    /// Where it stands among the due hooks, once the entries have begun.
    position: Option<usize>,
    catching_up: bool,
}

#[inline]
fn take_first<T>(queue: &mut VecDeque<T>, matches: impl Fn(&T) -> bool) -> Option<T> {
    match queue.iter().position(matches)? {
        0 => queue.pop_front(),
        position => queue.remove(position),
    }
}
