//! What queries give back.

use std::fmt;
use std::ptr::NonNull;

use astard_sys as sys;

use crate::error::{borrow, borrow_name};
use crate::{Journey, Node, Point};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Outcome {
    /// The path leads to a goal.
    Found = sys::ASTAR_FOUND,
    /// With the `partial` option: the path ends as near to a goal as the search got.
    Partial = sys::ASTAR_PARTIAL,
    /// There is no path.
    Unreachable = sys::ASTAR_UNREACHABLE,
    /// The start is a wall, or is avoided.
    StartBlocked = sys::ASTAR_START_BLOCKED,
    /// So is every goal.
    GoalBlocked = sys::ASTAR_GOAL_BLOCKED,
    /// A limit on cost, expansions or memory stopped the search.
    LimitReached = sys::ASTAR_LIMIT_REACHED,
}

impl Outcome {
    pub(crate) fn from_raw(outcome: sys::astar_outcome) -> Self {
        match outcome {
            sys::ASTAR_FOUND => Self::Found,
            sys::ASTAR_PARTIAL => Self::Partial,
            sys::ASTAR_UNREACHABLE => Self::Unreachable,
            sys::ASTAR_START_BLOCKED => Self::StartBlocked,
            sys::ASTAR_GOAL_BLOCKED => Self::GoalBlocked,
            _ => Self::LimitReached,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: each outcome has a name in static storage.
        formatter.pad(unsafe { borrow_name(sys::astar_outcome_name(*self as u32)) })
    }
}

/// The answer to one query.
pub struct Answer(Owner);

/// A result's nodes, arcs, line, legs and stops' distances, heuristic and spots.
#[cfg(feature = "daemon")]
type Buffers = (Vec<u32>, Vec<u32>, Vec<f64>, [Vec<f64>; 2], std::ffi::CString, Vec<sys::astar_point>);

enum Owner {
    Library(NonNull<sys::astar_result>),
    #[cfg(feature = "daemon")]
    Received(Box<(sys::astar_result, Buffers, Option<Journey>)>),
}

// SAFETY: a result never changes, and any thread may free it.
unsafe impl Send for Answer {}
unsafe impl Sync for Answer {}

fn unless_none(number: u32) -> Option<u32> {
    (number != sys::ASTAR_NONE).then_some(number)
}

// SAFETY, for each block: the result and all that it points to last until `drop`.
impl Answer {
    pub(crate) fn new(result: NonNull<sys::astar_result>) -> Self {
        Self(Owner::Library(result))
    }

    /// # Safety
    /// `result` must point only into `buffers` and to static storage.
    #[cfg(feature = "daemon")]
    pub(crate) unsafe fn received(
        result: sys::astar_result,
        buffers: Buffers,
        journey: Option<Journey>,
    ) -> Self {
        Self(Owner::Received(Box::new((result, buffers, journey))))
    }

    fn raw(&self) -> &sys::astar_result {
        match &self.0 {
            Owner::Library(result) => unsafe { result.as_ref() },
            #[cfg(feature = "daemon")]
            Owner::Received(received) => &received.0,
        }
    }

    /// How the search ended.
    pub fn outcome(&self) -> Outcome {
        Outcome::from_raw(self.raw().outcome)
    }

    /// Infinite unless the outcome is `Found` or `Partial`.
    pub fn cost(&self) -> f64 {
        self.raw().cost
    }

    /// Whether it is guaranteed that no path is cheaper, or that there is none.
    pub fn optimal(&self) -> bool {
        self.raw().optimal
    }

    /// The path on a map, from the start.
    pub fn path(&self) -> &[Node] {
        unsafe { borrow(self.raw().path.cast(), self.raw().path_length) }
    }

    /// The whole shape of a path that has points between nodes, in the query's units. On a grid,
    /// [`path`](Self::path) is then empty.
    pub fn line(&self) -> &[Point] {
        unsafe { borrow(self.raw().line.cast(), self.raw().line_length) }
    }

    /// The path in an implicit graph.
    pub fn states(&self) -> &[u64] {
        unsafe { borrow(self.raw().states, self.raw().path_length) }
    }

    /// In a graph, the number of each step's arc.
    pub fn arcs(&self) -> &[u32] {
        unsafe { borrow(self.raw().arcs, self.raw().arc_count) }
    }

    /// Which of the goals was reached.
    pub fn goal(&self) -> Option<usize> {
        unless_none(self.raw().goal).map(|goal| goal as usize)
    }

    /// With `more_starts`, which count from 1: the start that the path sets out from.
    pub fn start(&self) -> Option<usize> {
        unless_none(self.raw().start).map(|start| start as usize)
    }

    /// With `via`: the cost of each leg of the path.
    pub fn legs(&self) -> &[f64] {
        unsafe { borrow(self.raw().legs, self.raw().leg_count) }
    }

    /// How far each stop was moved, if `snap` or `world` moved any.
    pub fn stop_distances(&self) -> &[f64] {
        unsafe { borrow(self.raw().stop_distances, self.raw().stop_distance_count) }
    }

    /// Where `snap`, or `world` on a graph, put the start.
    pub fn snapped_start(&self) -> Option<Node> {
        unless_none(self.raw().snapped_start).map(Node)
    }

    /// The same for the goal that was reached, or else for the only goal.
    pub fn snapped_goal(&self) -> Option<Node> {
        unless_none(self.raw().snapped_goal).map(Node)
    }

    /// How far [`snapped_start`](Self::snapped_start) is from the place that was asked for.
    pub fn snapped_start_distance(&self) -> Option<f64> {
        self.snapped_start().map(|_| self.raw().snapped_start_distance)
    }

    /// How far [`snapped_goal`](Self::snapped_goal) is from the place that was asked for.
    pub fn snapped_goal_distance(&self) -> Option<f64> {
        self.snapped_goal().map(|_| self.raw().snapped_goal_distance)
    }

    /// Where on a street `world` put the start. The distance above is then to this.
    pub fn start_spot(&self) -> Option<Point> {
        unsafe { self.raw().start_spot.cast::<Point>().as_ref() }.copied()
    }

    /// The same for the goal.
    pub fn goal_spot(&self) -> Option<Point> {
        unsafe { self.raw().goal_spot.cast::<Point>().as_ref() }.copied()
    }

    /// A copy of the seconds, metres and streets of a path on a map from OpenStreetMap.
    pub fn journey(&self) -> Option<Journey> {
        match &self.0 {
            Owner::Library(_) => unsafe { self.raw().journey.as_ref().map(|it| Journey::copied(it)) },
            #[cfg(feature = "daemon")]
            Owner::Received(received) => received.2.clone(),
        }
    }

    /// What ran: "astar", "greedy", "jps" or "index".
    pub fn algorithm(&self) -> &str {
        unsafe { borrow_name(self.raw().algorithm) }
    }

    /// A plugin's name, "callback" for a closure, or empty when none was used.
    pub fn heuristic(&self) -> &str {
        unsafe { borrow_name(self.raw().heuristic) }
    }

    /// How many nodes were taken from the queue.
    pub fn expanded(&self) -> u64 {
        self.raw().expanded
    }

    /// How many were put in it.
    pub fn opened(&self) -> u64 {
        self.raw().opened
    }

    /// The revision of the map that this answer is for.
    pub fn revision(&self) -> u64 {
        self.raw().revision
    }

    /// Time inside the solver.
    pub fn micros(&self) -> f64 {
        self.raw().micros
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        match self.0 {
            // SAFETY: the result is ours.
            Owner::Library(result) => unsafe { sys::astar_result_free(result.as_ptr()) },
            #[cfg(feature = "daemon")]
            Owner::Received(_) => {}
        }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_struct("Answer")
            .field("outcome", &self.outcome())
            .field("cost", &self.cost())
            .field("optimal", &self.optimal())
            .field("algorithm", &self.algorithm())
            .finish_non_exhaustive()
    }
}

/// A node, and the cost of the cheapest way to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Reached {
    pub node: Node,
    pub cost: f64,
}

/// A distance field.
#[derive(Clone, Debug)]
pub struct Field {
    /// Cheapest first.
    pub reached: Vec<Reached>,
    /// The revision of the map that it is for.
    pub revision: u64,
}

/// Costs from starts to goals, indexed as `matrix[(start, goal)]`. They are infinite where there is no path.
#[derive(Clone, Debug)]
pub struct Matrix {
    /// One row per start.
    pub costs: Vec<f64>,
    /// The length of a row.
    pub goal_count: usize,
    /// The revision of the map that it is for.
    pub revision: u64,
}

impl std::ops::Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (start, goal): (usize, usize)) -> &f64 {
        &self.costs[start * self.goal_count..][..self.goal_count][goal]
    }
}
