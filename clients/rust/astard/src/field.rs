//! Fields from or to several places, with the way back from each node.

use astard_sys as sys;

use crate::error::call;
use crate::{Error, Place, Reached, Result, Stretch};

/// What a field has the costs from, or to.
#[derive(Clone, Copy, Debug)]
pub enum Ends<'a> {
    /// Each node has the cost from the cheapest of these starts.
    From(&'a [Place<'a>]),
    /// Each node has the cost to the cheapest of these goals.
    To(&'a [Place<'a>]),
}

impl Ends<'_> {
    pub(crate) fn raw(&self) -> (*const sys::astar_place, usize, u32) {
        let (places, direction) = match self {
            Self::From(starts) => (starts, sys::ASTAR_FROM),
            Self::To(goals) => (goals, sys::ASTAR_TO),
        };
        (places.as_ptr().cast(), places.len(), direction)
    }
}

/// Where each node of a field leads. The lists have an item for each of the field's costs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Leads {
    /// The cheapest end, by its position among the ends, or -1 where a node is not reached.
    pub sources: Vec<i32>,
    /// The next node on the way to that end, by its position in the field, or -1 where there is none.
    pub steps: Vec<i32>,
    /// Whether following the steps gives a cheapest path. Where turns cost or are barred it need not, since each
    /// step is the best for an agent that sets out from its node.
    pub steps_join_up: bool,
}

impl Leads {
    /// The positions on the cheapest way from a node to its end, or none if it is not reached. In a field from
    /// starts, that is the path backwards.
    pub fn follow(&self, position: usize) -> Result<Vec<usize>> {
        if self.steps.is_empty() {
            return Err(Error::invalid("this field has no steps".into()));
        }
        if !self.steps_join_up {
            let why =
                "where turns cost or are barred, a field's steps need not join up into a path; use solve";
            return Err(Error::invalid(why.into()));
        }
        if self.sources.get(position) == Some(&-1) {
            return Ok(vec![]);
        }
        let (steps, count, mut length) = (self.steps.as_ptr(), self.steps.len(), 0);
        let mut positions = vec![];
        // The first round finds the length.
        for _ in 0..2 {
            positions.resize(length, 0);
            let (out, capacity) = (positions.as_mut_ptr(), positions.len());
            // SAFETY: each array has the length that is passed with it.
            call(|error| unsafe {
                sys::astar_follow_steps(steps, count, position, out, capacity, &mut length, error)
            })?;
        }
        Ok(positions.into_iter().map(|each| each as usize).collect())
    }
}

/// A field as a list.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ListedField {
    /// Cheapest first.
    pub reached: Vec<Reached>,
    /// For each of those.
    pub leads: Leads,
    /// On a street map: the streets within `max_cost`, cut where it runs out.
    pub stretches: Vec<Stretch>,
    /// The revision of the map that it is for.
    pub revision: u64,
}

/// A field as arrays with an item for every node: row by row on a grid, and by number in a graph.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DenseField {
    /// The sides of the arrays, the slowest first.
    pub shape: Vec<usize>,
    /// Infinite where a node is not reached.
    pub costs: Vec<f64>,
    /// Empty unless steps were asked for.
    pub leads: Leads,
    /// The revision of the map that it is for.
    pub revision: u64,
}
