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
            Given::Voxel(point, z) => v1::Place { z: Some(z.into()), ..Place::from(point).message() },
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
            terrain: self.terrain.unwrap_or_default().into(),
            turn_cost: self.turn_cost,
            clearance: self.clearance.map_or(vec![], |(radius, cost)| vec![radius, cost]),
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
            via: places(self.via),
            more_starts: places(self.more_starts),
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
        // SAFETY: the edit borrows the names in its places.
        let place = |raw| unsafe { Place::from_raw(raw) }.message();
        let choice = |arc, tail, head| match arc {
            astard_sys::ASTAR_NONE => {
                v1::ArcChoice { id: None, from: Some(place(tail)), to: Some(place(head)) }
            }
            _ => v1::ArcChoice { id: Some(arc), from: None, to: None },
        };
        let area = |(x, y), (width, height)| v1::CellChange {
            x,
            y,
            width: Some(width),
            height: Some(height),
            ..Default::default()
        };
        let patches =
            self.patches.iter().map(|it| v1::CellChange { costs: it.costs.into(), ..area(it.at, it.size) });
        let cells = self.cells.iter().map(|it| v1::CellChange {
            value: Some(v1::cell_change::Value::Cost(it.cost)),
            ..area((it.x, it.y), (it.width, it.height))
        });
        let voxels = self.voxels.iter().map(|it| v1::CellChange {
            z: Some(it.at.2),
            depth: Some(it.size.2),
            value: it.costs.is_none().then_some(v1::cell_change::Value::Cost(it.cost)),
            costs: it.costs.unwrap_or_default().into(),
            ..area((it.at.0, it.at.1), (it.size.0, it.size.1))
        });
        let arcs = self.arcs.iter().map(|it| {
            let v1::ArcChoice { id, from, to } = choice(it.arc, it.tail, it.head);
            v1::ArcChange { id, from, to, value: Some(v1::arc_change::Value::Weight(it.weight)) }
        });
        let add_nodes = self.add_nodes.iter().map(|it| v1::Place {
            x: it.has_point.then_some(it.point.x),
            y: it.has_point.then_some(it.point.y),
            ..place(it.name)
        });
        let add_arcs = self.add_arcs.iter().map(|it| v1::NewArc {
            from: Some(place(it.tail)),
            to: Some(place(it.head)),
            weight: Some(it.weight),
        });
        let classes = self.classes.iter().map(|it| v1::CellChange {
            value: Some(v1::cell_change::Value::ClassName(it.value.into())),
            ..area(it.at, it.size)
        });
        let one_way = self.one_way.iter().map(|it| v1::OneWayChange {
            x: it.at.0,
            y: it.at.1,
            width: Some(it.size.0),
            height: Some(it.size.1),
            direction: v1::Arrow::None as i32 + it.value as i32,
        });
        let links = self.links.iter().map(|it| v1::Link {
            from: Some(place(it.tail)),
            to: Some(place(it.head)),
            cost: Some(it.weight),
        });
        let speeds = self.speeds.iter().map(|it| v1::SpeedChange {
            way: it.way,
            from: it.from,
            to: it.to,
            kmh: Some(it.kmh),
        });
        v1::Edit {
            speeds: speeds.collect(),
            skip_unknown_streets: self.skip_unknown_streets,
            cells: classes.chain(patches).chain(cells).chain(voxels).collect(),
            one_way: one_way.collect(),
            links: links.collect(),
            all_weights: self.all_weights.unwrap_or_default().into(),
            arcs: arcs.collect(),
            arc_ids: self.arc_ids.clone(),
            arc_weights: self.arc_weights.clone(),
            remove_arcs: self.remove_arcs.iter().map(|it| choice(it.arc, it.tail, it.head)).collect(),
            remove_nodes: places(&self.remove_nodes),
            add_nodes: add_nodes.collect(),
            add_arcs: add_arcs.collect(),
            expected_revision: self.expected_revision,
            ..Default::default()
        }
    }

    /// Whether a daemon of version 0.1.0 would skip a part of it. That one refuses patches by itself.
    pub(super) fn has_later_fields(&self) -> bool {
        let removals = self.remove_arcs.len() + self.remove_nodes.len();
        self.all_weights.is_some()
            || !self.speeds.is_empty()
            || removals
                + self.add_nodes.len()
                + self.add_arcs.len()
                + self.one_way.len()
                + self.links.len()
                + self.voxels.len()
                > 0
    }
}
