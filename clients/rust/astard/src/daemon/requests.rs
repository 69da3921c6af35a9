//! The crate's queries and edits as the daemon's messages.

use super::v1;
use crate::place::Given;
use crate::{Algorithm, Edit, Error, Heuristic, Moves, Options, PathForm, Place, Query, Result};

/// The messages number the rules in the same order, after one for "not given".
pub(super) fn moves(moves: Option<Moves>) -> i32 {
    moves.map_or(0, |moves| moves as i32 + 1)
}

pub(super) fn places(places: &[Place]) -> Vec<v1::Place> {
    places.iter().map(|place| place.message()).collect()
}

impl Place<'_> {
    pub(super) fn message(self) -> v1::Place {
        match self.given() {
            Given::Point(point) => v1::Place { x: Some(point.x), y: Some(point.y), ..Default::default() },
            Given::Node(node) => v1::Place { id: Some(node.0), ..Default::default() },
            Given::Name(name) => v1::Place { name: Some(name.into()), ..Default::default() },
        }
    }
}

impl Query<'_> {
    pub(super) fn message(&self) -> v1::Query {
        v1::Query { from: Some(self.start.message()), to: places(self.goals()) }
    }
}

impl Options<'_> {
    /// Those that distance fields and cost matrices take. The daemon refuses the others there.
    pub(super) fn travel(&self) -> v1::Options {
        v1::Options {
            moves: moves(self.moves),
            world: self.world,
            avoid: places(self.avoid),
            agent_size: Some(self.agent_size).filter(|&size| size != 1),
            radius: self.radius,
            snap: self.snap,
            max_cost: self.max_cost.filter(|&cost| cost != f64::INFINITY),
            ..Default::default()
        }
    }

    pub(super) fn message(&self) -> Result<v1::Options> {
        let heuristic = match self.heuristic {
            Heuristic::Auto => "",
            Heuristic::Plugin(name) => name,
            Heuristic::Closure(..) => {
                return Err(Error::invalid(
                    "the daemon cannot call a closure; name one of its plugins".into(),
                ))
            }
        };
        let algorithm = match self.algorithm {
            Algorithm::Auto => v1::Algorithm::Unspecified,
            Algorithm::AStar => v1::Algorithm::Astar,
            Algorithm::Greedy => v1::Algorithm::Greedy,
            Algorithm::Jps => v1::Algorithm::Jps,
            Algorithm::Index => v1::Algorithm::Index,
        };
        let path_form = match self.path_form {
            PathForm::Full => v1::PathForm::Unspecified,
            PathForm::Waypoints => v1::PathForm::Waypoints,
            PathForm::None => v1::PathForm::None,
        };
        Ok(v1::Options {
            algorithm: algorithm.into(),
            heuristic: heuristic.into(),
            weight: Some(self.weight).filter(|&weight| weight != 1.0),
            within: self.within,
            partial: self.partial,
            smooth: self.smooth,
            max_expansions: self.max_expansions,
            path_form: path_form.into(),
            ..self.travel()
        })
    }
}

impl Edit<'_> {
    pub(super) fn message(&self) -> v1::Edit {
        let cells = self.cells.iter().map(|change| v1::CellChange {
            x: change.x,
            y: change.y,
            width: Some(change.width),
            height: Some(change.height),
            value: Some(v1::cell_change::Value::Cost(change.cost)),
        });
        let arcs = self.arcs.iter().map(|change| {
            let id = Some(change.arc).filter(|&arc| arc != astard_sys::ASTAR_NONE);
            // SAFETY: the edit borrows the names in its places.
            let end = |place| id.is_none().then(|| unsafe { Place::from_raw(place) }.message());
            let value = Some(v1::arc_change::Value::Weight(change.weight));
            v1::ArcChange { id, from: end(change.tail), to: end(change.head), value }
        });
        let expected_revision = self.expected_revision;
        v1::Edit { cells: cells.collect(), arcs: arcs.collect(), expected_revision, ..Default::default() }
    }
}
