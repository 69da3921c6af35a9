//! Plans for many agents that must not collide.

use std::ffi::{c_char, c_int, c_void, CStr};
use std::mem::MaybeUninit;
use std::ptr;
use std::time::Duration;

use astard_sys as sys;

use crate::callback::{Closures, PanicSlot};
use crate::error::{borrow, call, make};
use crate::{Map, Node, Options, Outcome, Place, Result, Solver};

/// One of a fleet. It also comes from `(start, goal)`. Agents go by their positions in the slice that holds them.
#[derive(Clone, Copy, Debug)]
pub struct Agent<'a> {
    /// Where it is now.
    pub start: Place<'a>,
    /// Without one, it stays where it is unless it is in the way.
    pub goal: Option<Place<'a>>,
    /// Its path in an earlier plan, which is kept if it still fits, or in the plan to check.
    pub path: AgentPath<'a>,
}

/// A place for each step.
#[derive(Clone, Copy, Debug)]
pub enum AgentPath<'a> {
    /// As a [`FleetPlan`] has them. An empty slice is no path.
    Nodes(&'a [Node]),
    /// As points or names.
    Places(&'a [Place<'a>]),
}

impl<'a> Agent<'a> {
    /// An agent with no goal.
    pub fn idle(start: impl Into<Place<'a>>) -> Self {
        Self { start: start.into(), goal: None, path: AgentPath::Nodes(&[]) }
    }

    /// The same agent, with a path of a plan.
    pub fn following(self, path: &'a [Node]) -> Self {
        Self { path: AgentPath::Nodes(path), ..self }
    }

    fn raw(&self) -> sys::astar_agent {
        let (path, path_places, path_length) = match self.path {
            AgentPath::Nodes(nodes) => (nodes.as_ptr().cast(), ptr::null(), nodes.len()),
            AgentPath::Places(places) => (ptr::null(), places.as_ptr().cast(), places.len()),
        };
        let (start, goal) = (self.start.0, self.goal.unwrap_or(self.start).0);
        sys::astar_agent { start, goal, has_goal: self.goal.is_some(), path, path_places, path_length }
    }
}

impl<'a, Start: Into<Place<'a>>, Goal: Into<Place<'a>>> From<(Start, Goal)> for Agent<'a> {
    fn from((start, goal): (Start, Goal)) -> Self {
        Self { goal: Some(goal.into()), ..Self::idle(start) }
    }
}

/// Hears of the first plan, and then of better ones, at most 20 times a second. Returning false ends the planning.
pub type PlanFn<'a> = &'a (dyn Fn(&FleetPlan) -> bool + Sync);

/// How a fleet is planned.
#[derive(Clone, Copy, Default)]
pub struct FleetOptions<'a> {
    /// Only those that a cost matrix reads.
    pub travel: Options<'a>,
    /// One second by default, or a minute with `iterations`.
    pub time: Option<Duration>,
    /// Attempts to improve the first plan. With a limit, the plan is the same on every run.
    pub iterations: Option<u64>,
    /// Chooses among equally good moves.
    pub seed: u64,
    /// The steps since the agents' earlier paths began.
    pub elapsed: u32,
    /// Give the last plan its order of passing.
    pub order: bool,
    /// Called on the caller's thread.
    pub on_plan: Option<PlanFn<'a>>,
}

/// An agent comes to a node at a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Passage {
    pub node: Node,
    pub agent: u32,
    pub step: u32,
}

/// A plan, or why there is none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FleetPlan {
    /// `Unreachable` if no plan exists, and `LimitReached` if none was found in time.
    pub outcome: Outcome,
    /// It is proved that no plan is cheaper.
    pub optimal: bool,
    /// The steps and waits of all agents, until each has arrived for good.
    pub cost: u64,
    /// The sum of the agents' distances.
    pub lower_bound: u64,
    /// The steps of the longest path.
    pub makespan: u32,
    /// Each agent's node at each step, until it has arrived for good.
    pub paths: Vec<Vec<Node>>,
    /// The arrivals at each node that more than one agent uses, by node and then by step.
    pub order: Vec<Passage>,
    /// Why there is no plan.
    pub reason: String,
    /// Those that `reason` names.
    pub agents: Vec<u32>,
    /// Attempts to improve the first plan.
    pub iterations: u64,
    /// The revision of the map that it is for.
    pub revision: u64,
    /// The solver's time until it had a plan.
    pub first_micros: f64,
    /// And until this one.
    pub micros: f64,
}

/// The earliest thing that is wrong with a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// What it is, and where.
    pub reason: String,
    /// The one or two agents at fault.
    pub agents: Vec<u32>,
    /// When it happens.
    pub step: u32,
}

unsafe fn owned_text(text: *const c_char) -> String {
    CStr::from_ptr(text).to_string_lossy().into_owned()
}

/// # Safety
/// The library must have made it.
unsafe fn copy_plan(it: &sys::astar_fleet_plan) -> FleetPlan {
    let paths = borrow(it.paths, it.path_count).iter();
    FleetPlan {
        outcome: Outcome::from_raw(it.outcome),
        optimal: it.optimal,
        cost: it.cost,
        lower_bound: it.lower_bound,
        makespan: it.makespan,
        paths: paths.map(|path| borrow(path.nodes.cast(), path.length).to_vec()).collect(),
        order: borrow(it.order.cast(), it.order_count).to_vec(),
        reason: owned_text(it.reason),
        agents: borrow(it.agents, it.agent_count).to_vec(),
        iterations: it.iterations,
        revision: it.revision,
        first_micros: it.first_micros,
        micros: it.micros,
    }
}

type Listener<'a> = (Option<PlanFn<'a>>, &'a PanicSlot);

unsafe extern "C" fn on_plan(user: *mut c_void, plan: *const sys::astar_fleet_plan) -> c_int {
    let (listen, panic) = *user.cast::<Listener>();
    panic.guard(|| listen.is_some_and(|go_on| !go_on(&copy_plan(&*plan))).into())
}

// SAFETY, for each block: the handles are live, and the agents and closures outlive the call.
impl Solver {
    /// Plans for many agents, so that none collide. It improves the plan until the time is up, or it is proved cheapest.
    pub fn fleet(&self, map: &Map, agents: &[Agent], options: &FleetOptions) -> Result<FleetPlan> {
        let agents: Vec<_> = agents.iter().map(Agent::raw).collect();
        let closures = Closures::of(&options.travel);
        let listener: Listener = (options.on_plan, &closures.panic);
        let settings = sys::astar_fleet_options {
            seconds: options.time.map_or(f64::NAN, |time| time.as_secs_f64()),
            iterations: options.iterations.unwrap_or(sys::ASTAR_UNLIMITED),
            seed: options.seed,
            on_plan: options.on_plan.map(|_| on_plan as _),
            on_plan_user: ptr::addr_of!(listener).cast_mut().cast(),
            elapsed: options.elapsed,
            order: options.order,
            ..Default::default()
        };
        let (solver, map, count) = (self.0.as_ptr(), map.0.as_ptr(), agents.len());
        options.travel.pass(&closures, |travel| unsafe {
            let handle = make(|plan, error| {
                sys::astar_plan_fleet(solver, map, agents.as_ptr(), count, travel, &settings, plan, error)
            })?;
            let plan = copy_plan(handle.as_ref());
            sys::astar_fleet_plan_free(handle.as_ptr());
            Ok(plan)
        })
    }

    /// Checks that each agent's path joins its start and its goal, keeps to the map, and meets no other.
    pub fn check_fleet(&self, map: &Map, agents: &[Agent], travel: &Options) -> Result<Option<Flaw>> {
        let agents: Vec<_> = agents.iter().map(Agent::raw).collect();
        let (map, mut flaw) = (map.0.as_ptr(), MaybeUninit::uninit());
        travel.pass(&Closures::of(travel), |travel| unsafe {
            call(|error| {
                sys::astar_check_fleet(map, agents.as_ptr(), agents.len(), travel, flaw.as_mut_ptr(), error)
            })?;
            let sys::astar_flaw { agent_count, agents, step, reason } = flaw.assume_init();
            let (reason, agents) = (owned_text(reason.as_ptr()), agents[..agent_count].to_vec());
            Ok((agent_count > 0).then_some(Flaw { reason, agents, step }))
        })
    }
}
