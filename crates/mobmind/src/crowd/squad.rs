//! A crowd's side of its agents' squads. What a squad tells an agent is a recorded call, so a
//! crowd's recording plays without the others.

use super::Crowd;
use crate::agent::{Agent, Claim};
use crate::error::Error;
use crate::ids::AgentId;
use crate::recording::Call;
use crate::rules::{Letter, Subject};
use crate::value::Symbol;

impl Crowd {
    /// Puts an agent in the squad of this name, or in none. If that is a change, its states that
    /// hold a token fail. An agent in a squad relies on [`Squads::update`](crate::Squads::update).
    pub fn set_squad(&mut self, agent: AgentId, squad: Option<&str>) -> Result<(), Error> {
        let (row, squad) = (self.store.row_of(agent)?, squad.map(Symbol::new));
        self.recorded(
            |_| Call::SetSquad(row, squad),
            |crowd| crowd.store.set_squad(row, squad),
        )
    }

    /// The agents of this crowd that hold a token of a squad.
    pub fn holders<'a>(
        &'a self,
        squad: &'a str,
        token: &'a str,
    ) -> impl Iterator<Item = AgentId> + 'a {
        let holds = move |agent: Agent<'_>| {
            agent.squad() == Some(squad) && agent.tokens().any(|own| own == token)
        };
        self.store
            .claimants()
            .filter(move |agent| holds(self.store.view(agent.row())))
    }

    pub(crate) fn set_claim(
        &mut self,
        row: usize,
        token: usize,
        claim: Claim,
    ) -> Result<(), Error> {
        self.recorded(
            |_| Call::Claim(row, token, claim),
            |crowd| crowd.store.call(row, |run| run.set_claim(token, claim)),
        )
    }

    pub(crate) fn forfeit(&mut self, row: usize, token: usize) -> Result<(), Error> {
        self.recorded(
            |_| Call::Forfeit(row, token),
            |crowd| crowd.store.call(row, |run| run.forfeit(Some(token))),
        )
    }

    /// Hands over the writes to shared variables, and `with_events`, all other letters too.
    pub(crate) fn take_mail(&mut self, with_events: bool, take: impl FnMut(Letter)) {
        let is_taken =
            |letter: &mut Letter| with_events || matches!(letter.subject, Subject::Write(_));
        if !self.store.mail().is_empty() {
            self.recorded(
                |_| Call::TakeMail(with_events),
                |crowd| {
                    crowd
                        .store
                        .mail_mut()
                        .extract_if(.., is_taken)
                        .for_each(take)
                },
            );
        }
    }
}
