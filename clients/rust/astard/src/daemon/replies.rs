//! The daemon's messages as the crate's results.

use astard_sys as sys;

use super::v1;
use super::v1::map_shape::Kind;
use crate::error::c_text;
use crate::{
    Algorithm, Answer, Error, ErrorKind, Event, GridOptions, Journey, MapInfo, Moves, Point, Progress,
    Result, Street, Stretch,
};

pub(super) fn outcome(outcome: v1::Outcome) -> Result<sys::astar_outcome> {
    Ok(match outcome {
        v1::Outcome::Found => sys::ASTAR_FOUND,
        v1::Outcome::Partial => sys::ASTAR_PARTIAL,
        v1::Outcome::Unreachable => sys::ASTAR_UNREACHABLE,
        v1::Outcome::StartBlocked => sys::ASTAR_START_BLOCKED,
        v1::Outcome::GoalBlocked => sys::ASTAR_GOAL_BLOCKED,
        v1::Outcome::LimitReached => sys::ASTAR_LIMIT_REACHED,
        v1::Outcome::Unspecified => return Err(newer("an outcome")),
    })
}

impl v1::Path {
    pub(super) fn append(&mut self, part: Option<Self>) {
        let part = part.unwrap_or_default();
        self.nodes.extend(part.nodes);
        self.arcs.extend(part.arcs);
        self.line.extend(part.line);
        match (&mut self.journey, part.journey) {
            (Some(journey), Some(more)) => journey.streets.extend(more.streets),
            (journey @ None, first) => *journey = first,
            (Some(_), None) => {}
        }
    }
}

impl v1::Journey {
    fn read(self) -> Journey {
        let Self { seconds, metres, streets, credit } = self;
        let streets =
            streets.into_iter().map(|v1::Street { way, name, metres }| Street { way, name, metres });
        Journey { seconds, metres, streets: streets.collect(), credit }
    }
}

impl v1::Stretch {
    pub(super) fn read(self) -> Stretch {
        let line = self.line.chunks_exact(2).map(|xy| Point { x: xy[0], y: xy[1] }).collect();
        Stretch { way: self.way, name: self.name, cost: self.cost, line }
    }
}

impl v1::Result {
    /// `parts` is what came of its path in earlier messages.
    pub(super) fn read(mut self, parts: v1::Path) -> Result<Answer> {
        let outcome = outcome(self.outcome())?;
        let method = self.method.take().unwrap_or_default();
        let algorithm = match method.algorithm() {
            v1::Algorithm::Unspecified => return Err(newer("an algorithm")),
            v1::Algorithm::Astar => Algorithm::AStar,
            v1::Algorithm::Greedy => Algorithm::Greedy,
            v1::Algorithm::Jps => Algorithm::Jps,
            v1::Algorithm::Index => Algorithm::Index,
        };
        let heuristic = c_text(method.heuristic)?;
        let path = if self.path_in_parts { parts } else { self.path.take().unwrap_or_default() };
        let node = |place: &Option<v1::Place>| place.as_ref().and_then(|at| at.id).unwrap_or(sys::ASTAR_NONE);
        let ends = [&self.start_spot, &self.goal_spot];
        let spots = Vec::from(ends.map(|end| {
            end.as_ref()
                .map_or(sys::astar_point { x: 0.0, y: 0.0 }, |at| sys::astar_point { x: at.x(), y: at.y() })
        }));
        let spot = |end: usize| ends[end].as_ref().map_or(std::ptr::null(), |_| &spots[end]);
        let raw = sys::astar_result {
            outcome,
            optimal: self.optimal(),
            cost: self.cost.unwrap_or(f64::INFINITY),
            path: path.nodes.as_ptr(),
            states: std::ptr::null(),
            path_length: path.nodes.len(),
            arcs: path.arcs.as_ptr(),
            arc_count: path.arcs.len(),
            line: path.line.as_ptr().cast(),
            line_length: path.line.len() / 2,
            goal: self.goal.unwrap_or(sys::ASTAR_NONE),
            start: self.start.unwrap_or(sys::ASTAR_NONE),
            legs: self.legs.as_ptr(),
            leg_count: self.legs.len(),
            snapped_start: node(&self.snapped_start),
            snapped_goal: node(&self.snapped_goal),
            snapped_start_distance: self.snapped_start_distance,
            snapped_goal_distance: self.snapped_goal_distance,
            algorithm: algorithm.c_name(),
            heuristic: heuristic.as_ptr(),
            expanded: self.expanded,
            opened: self.opened,
            revision: self.revision,
            micros: self.micros,
            journey: std::ptr::null(),
            start_spot: spot(0),
            goal_spot: spot(1),
            stop_distances: self.stop_distances.as_ptr(),
            stop_distance_count: self.stop_distances.len(),
        };
        let buffers = (path.nodes, path.arcs, path.line, [self.legs, self.stop_distances], heuristic, spots);
        // SAFETY: it points to static storage, and to the buffers of these, which stay where they are.
        Ok(unsafe { Answer::received(raw, buffers, path.journey.map(v1::Journey::read)) })
    }
}

impl v1::ReachResponse {
    pub(super) fn add_to(&self, leads: &mut crate::Leads) {
        leads.sources.extend(&self.sources);
        leads.steps.extend(&self.steps);
        leads.steps_join_up = self.steps_join_up;
    }
}

impl v1::Progress {
    pub(super) fn read(self) -> Progress {
        let Self { expanded, opened, open, bound, trace, .. } = self;
        let trace = trace.unwrap_or_default();
        let steps = trace.expanded.into_iter().zip(trace.nodes).zip(trace.parents).zip(trace.g).zip(trace.f);
        let events = steps.map(|((((expanded, node), parent), g), f)| Event {
            expanded,
            node: node.into(),
            parent: parent.into(),
            g,
            f,
        });
        Progress { expanded, opened, open, bound, events: events.collect() }
    }
}

impl v1::GridShape {
    /// `None` if the move rule is newer than this crate.
    pub(super) fn options(&self) -> Option<GridOptions> {
        let moves = *Moves::ALL.get(self.moves.max(1) as usize - 1)?;
        let v1::WorldFrame { resolution, origin_x: x, origin_y: y, yaw, .. } =
            self.frame.clone().unwrap_or_default();
        Some(GridOptions { moves, resolution, origin: Point { x, y }, yaw })
    }
}

impl v1::VoxelShape {
    /// Likewise.
    pub(super) fn rule(&self) -> Option<Moves> {
        Moves::ALL.get(usize::try_from(self.moves - 1).ok()?).copied()
    }
}

impl v1::MapInfo {
    pub(super) fn read(&self) -> MapInfo {
        let (grid, graph) = match self.shape.as_ref().and_then(|shape| shape.kind.as_ref()) {
            Some(Kind::Grid(grid)) => (Some(grid), v1::GraphShape::default()),
            Some(Kind::Graph(graph)) => (None, graph.clone()),
            Some(Kind::Voxels(_)) | None => Default::default(),
        };
        let (width, height) = grid.map_or((0, 0), |grid| (grid.width as usize, grid.height as usize));
        let options = grid.and_then(|grid| grid.options());
        let GridOptions { resolution, origin, yaw, .. } = options.unwrap_or_default();
        let streets = graph.streets.clone().unwrap_or_default();
        let mut info = MapInfo {
            revision: self.revision,
            width,
            height,
            depth: 0,
            node_count: width * height + graph.node_count as usize,
            arc_count: graph.arc_count as usize,
            moves: options.map(|options| options.moves),
            index_bytes: self
                .indexes
                .iter()
                .filter(|index| index.ready)
                .map(|index| index.bytes as usize)
                .sum(),
            resolution,
            origin,
            yaw,
            coordinates: graph.meaning(),
            first_number: graph.first_number,
            removed_node_count: graph.removed_node_count as usize,
            removed_arc_count: graph.removed_arc_count as usize,
            way_count: streets.way_count as usize,
            restriction_count: streets.restriction_count as usize,
            restrictions_left_out: streets.restrictions_left_out as usize,
        };
        if let Some(Kind::Voxels(it)) = self.shape.as_ref().and_then(|shape| shape.kind.as_ref()) {
            (info.width, info.height, info.depth) =
                (it.width as usize, it.height as usize, it.depth as usize);
            (info.node_count, info.moves) = (info.width * info.height * info.depth, it.rule());
        }
        info
    }
}

impl v1::GraphShape {
    pub(super) fn meaning(&self) -> Option<crate::Coordinates> {
        match self.coordinates() {
            v1::Coordinates::Unspecified => None,
            v1::Coordinates::Planar => Some(crate::Coordinates::Planar),
            v1::Coordinates::Geographic => Some(crate::Coordinates::Geographic),
        }
    }
}

pub(super) fn newer(what: &str) -> Error {
    Error::new(ErrorKind::System, format!("the daemon sent {what} that this crate does not know; upgrade it"))
}
