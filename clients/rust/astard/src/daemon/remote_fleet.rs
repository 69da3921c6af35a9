//! Planning for fleets in the daemon.

use std::mem;
use std::sync::Mutex;

use super::channel::cut_short;
use super::remote_map::PACKED;
use super::replies::outcome;
use super::requests::places;
use super::{v1, RemoteMap};
use crate::{
    Agent, AgentPath, Flaw, FleetOptions, FleetPlan, Node, Options, Outcome, Passage, Place, Result,
};

fn messages(agents: &[Agent]) -> Vec<v1::Agent> {
    let message = |agent: &Agent| {
        let (path, path_nodes) = match agent.path {
            AgentPath::Nodes(nodes) => (vec![], nodes.iter().map(|node| node.0).collect()),
            AgentPath::Places(path) => (places(path), vec![]),
        };
        v1::Agent { from: Some(agent.start.message()), to: agent.goal.map(Place::message), path, path_nodes }
    };
    agents.iter().map(message).collect()
}

/// What has come of a plan so far.
#[derive(Default)]
struct Parts {
    nodes: Vec<u32>,
    order: Vec<Passage>,
}

impl Parts {
    /// Gives a plan if the reply completes one.
    fn add(&mut self, reply: v1::PlanFleetResponse) -> Result<Option<FleetPlan>> {
        self.nodes.extend(reply.paths.unwrap_or_default().nodes);
        let passed = reply.order_places.unwrap_or_default().nodes.into_iter().map(Node);
        let passages = passed.zip(reply.order_agents).zip(reply.order_steps);
        self.order.extend(passages.map(|((node, agent), step)| Passage { node, agent, step }));
        let Some(it) = reply.plan else { return Ok(None) };
        let Self { nodes, order } = mem::take(self);
        let mut nodes = nodes.into_iter().map(Node);
        Ok(Some(FleetPlan {
            outcome: Outcome::from_raw(outcome(it.outcome())?),
            optimal: it.optimal,
            cost: it.cost,
            lower_bound: it.lower_bound,
            makespan: it.makespan,
            paths: it
                .path_lengths
                .iter()
                .map(|&length| nodes.by_ref().take(length as usize).collect())
                .collect(),
            order,
            reason: it.reason,
            agents: it.agents,
            iterations: it.iterations,
            revision: it.revision,
            first_micros: it.first_micros,
            micros: it.micros,
        }))
    }
}

impl RemoteMap {
    /// Plans for many agents, so that none collide. It improves the plan until the time is up, or it is proved cheapest.
    pub async fn fleet(&self, agents: &[Agent<'_>], options: &FleetOptions<'_>) -> Result<FleetPlan> {
        let request = v1::PlanFleetRequest {
            map: self.source(),
            agents: messages(agents),
            options: Some(options.travel.travel()),
            encoding: PACKED,
            seconds: options.time.map(|time| time.as_secs_f64()),
            iterations: options.iterations,
            seed: options.seed,
            threads: options.travel.threads,
            elapsed: options.elapsed,
            order: options.order,
            progress_interval_ms: None,
            final_only: options.on_plan.is_none(),
        };
        let last = Mutex::new(None);
        let add = |parts: &mut Parts, reply: v1::PlanFleetResponse| {
            let is_final = reply.plan.as_ref().is_some_and(|plan| plan.is_final);
            let Some(plan) = parts.add(reply)? else { return Ok(()) };
            if !is_final && options.on_plan.is_some_and(|go_on| go_on(&plan)) {
                return Ok(());
            }
            *last.lock().unwrap() = Some(plan);
            Err(cut_short()) // which ends the call
        };
        let ended = self.channel.gather(self.name(), request, add).await;
        let last = last.lock().unwrap().take();
        last.ok_or_else(|| ended.err().unwrap_or_else(cut_short))
    }

    /// Checks that each agent's path joins its start and its goal, keeps to the map, and meets no other.
    pub async fn check_fleet(&self, agents: &[Agent<'_>], travel: &Options<'_>) -> Result<Option<Flaw>> {
        let request = v1::CheckFleetRequest {
            map: self.source(),
            agents: messages(agents),
            options: Some(travel.travel()),
        };
        let v1::CheckFleetResponse { reason, agents, step } =
            self.channel.ask(self.name(), [request]).await?;
        Ok((!reason.is_empty()).then_some(Flaw { reason, agents, step }))
    }
}
