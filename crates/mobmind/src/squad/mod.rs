//! Squads: agents of any crowds that share tokens, variables and news.

mod format;
mod news;
mod pool;
mod values;

use std::collections::HashMap;

use crate::agent::{Claim, Standing};
use crate::brain::Key;
use crate::crowd::Crowd;
use crate::error::Error;
use crate::ids::{AgentId, StateId};
use crate::rules::Letter;
use crate::time::{Ticks, advance};
use crate::value::{Symbol, Value};
use pool::{Claimant, Pool};

/// A squad's name, and the name of one of its tokens or variables.
type Name = (Symbol, Symbol);

/// All the squads of a game. Agents join one by name, with [`Crowd::set_squad`].
///
/// Agents never reach each other during a step. They leave wishes and messages in their crowds,
/// and [`update`](Self::update) answers those between steps. To save or rewind a game, keep a clone
/// of this, or its [bytes](Self::to_bytes), with the crowds' snapshots.
///
/// ```
/// use mobmind::{Brain, Crowd, SpawnOptions, Squads};
///
/// let brain = Brain::from_toml(r#"
///     tokens.melee = { count = 2 }
///     [state.circle]
///     go = [{ to = "strike" }]
///     [state.strike]
///     claim = "melee"
///     go = [{ to = "circle", after = "1s" }]
/// "#)?;
/// let (mut guards, mut squads) = (Crowd::new(&brain), Squads::new());
/// for _ in 0..6 {
///     guards.spawn_as(&SpawnOptions::new().squad("gate"))?;
/// }
/// for _ in 0..10 {
///     guards.step(1.0 / 60.0)?;
///     squads.update(1.0 / 60.0, &mut [&mut guards])?;
/// }
/// assert_eq!(guards.agents_in("strike")?.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Squads {
    now: Ticks,
    /// In the order of their first use, so that no result depends on a hash.
    pools: Vec<Pool>,
    pool_index: HashMap<Name, usize>,
    values: HashMap<Name, Value>,
    /// Buffers that an update reuses.
    claimants: Vec<Claimant>,
    mail: Vec<(usize, Letter)>,
}

impl Squads {
    /// No squads yet. Each comes to be when it is first mentioned.
    pub fn new() -> Self {
        Self::default()
    }

    /// Applies the members' writes, hands out shared values, delivers told events, and gives out
    /// tokens. Call it once a frame with every crowd that has members, always in the same order.
    /// `seconds` is the time since the last call, by which tokens rest.
    ///
    /// # Errors
    /// [`Error::BadStep`] changes nothing. After [`Error::CutOff`], all has still been done.
    pub fn update(
        &mut self,
        seconds: impl Into<f64>,
        crowds: &mut [&mut Crowd],
    ) -> Result<(), Error> {
        self.exchange(seconds.into(), crowds, true)
    }

    /// Like [`update`](Self::update), but told events wait for the next of those. After a step, this
    /// lets the game read what members have written, before they react to each other.
    pub fn share(
        &mut self,
        seconds: impl Into<f64>,
        crowds: &mut [&mut Crowd],
    ) -> Result<(), Error> {
        self.exchange(seconds.into(), crowds, false)
    }

    /// Without `with_events`, told events wait in their crowds.
    pub(crate) fn exchange(
        &mut self,
        seconds: f64,
        crowds: &mut [&mut Crowd],
        with_events: bool,
    ) -> Result<(), Error> {
        self.now += advance(self.now, seconds)?;
        let mut mail = std::mem::take(&mut self.mail);
        for (position, crowd) in crowds.iter_mut().enumerate() {
            crowd.take_mail(with_events, |letter| mail.push((position, letter)));
        }
        mail.sort_by_key(|(crowd, letter)| (*crowd, letter.sender.row()));
        self.apply_writes(&mail, crowds);
        crowds.iter_mut().for_each(|crowd| self.hand_out(crowd));
        let told = news::deliver(&mail, crowds);
        mail.clear();
        self.mail = mail;
        told.and(self.give_out_tokens(crowds))
    }

    fn give_out_tokens(&mut self, crowds: &mut [&mut Crowd]) -> Result<(), Error> {
        let mut claimants = std::mem::take(&mut self.claimants);
        for (position, crowd) in crowds.iter().enumerate() {
            for agent in crowd
                .store
                .claimants()
                .map(|agent| crowd.store.view(agent.row()))
            {
                let Some(squad) = agent.squad_symbol() else {
                    continue;
                };
                for (token, claim) in agent
                    .claims()
                    .enumerate()
                    .filter(|(_, claim)| claim.is_open())
                {
                    let declared = &agent.chart().tokens[token];
                    let pool = self.pool((squad, declared.name));
                    self.pools[pool].declare(declared);
                    let is_idle = agent.is_paused() || agent.is_finished();
                    claimants.push(Claimant {
                        pool,
                        crowd: position,
                        row: agent.id.row(),
                        token,
                        claim,
                        is_idle,
                    });
                }
            }
        }
        claimants.sort_unstable_by_key(|own| (own.pool, own.rank(), own.crowd, own.row));
        let (mut outcome, mut rest) = (Ok(()), &claimants[..]);
        for (index, pool) in self.pools.iter_mut().enumerate() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|own| own.pool == index));
            pool.settle(own, self.now, |claimant, answer| {
                let (crowd, Claimant { row, token, .. }) = (&mut crowds[claimant.crowd], *claimant);
                let result = match answer {
                    Some(claim) if claim == claimant.claim => Ok(()),
                    Some(claim) => crowd.set_claim(row, token, claim),
                    None => crowd.forfeit(row, token),
                };
                outcome = std::mem::replace(&mut outcome, Ok(())).and(result);
            });
        }
        claimants.clear();
        self.claimants = claimants;
        outcome
    }

    fn pool(&mut self, name: Name) -> usize {
        *self.pool_index.entry(name).or_insert_with(|| {
            self.pools.push(Pool::new(name));
            self.pools.len() - 1
        })
    }

    /// Sets how many of a token a squad has, as for difficulty; with `None`, as its brains say.
    /// Lowering it takes none from those who hold them.
    pub fn set_token_count(&mut self, squad: &str, token: &str, count: Option<u32>) {
        let pool = self.pool((Symbol::new(squad), Symbol::new(token)));
        self.pools[pool].host_count = count;
    }

    /// Like [`Crowd::goto`], which refuses a member's goto to a state that claims a token. This
    /// gives it the token, if one was free at the last update.
    pub fn goto(
        &mut self,
        crowd: &mut Crowd,
        agent: AgentId,
        state: impl Key<StateId>,
    ) -> Result<(), Error> {
        let (view, target) = (crowd.agent(agent)?, crowd.brain().state_index(state)?);
        let mut needed = Vec::new();
        if let Some(squad) = view
            .squad_symbol()
            .filter(|_| !view.is_active(target) && !view.is_finished())
        {
            for token in view.tokens_lacking(target) {
                let declared = &view.chart().tokens[token];
                let pool = self.pool((squad, declared.name));
                self.pools[pool].declare(declared);
                if self.pools[pool].free() == 0 {
                    return Err(Error::NoToken(declared.name.to_string()));
                }
                needed.extend((!needed.contains(&(token, pool))).then_some((token, pool)));
            }
        }
        for (token, pool) in needed {
            let serial = self.pools[pool].issue();
            crowd.set_claim(
                agent.row(),
                token,
                Claim {
                    standing: Standing::Granted,
                    serial,
                    ..Claim::default()
                },
            )?;
        }
        crowd.goto(agent, state)
    }
}
