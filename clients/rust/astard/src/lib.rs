//! Exact pathfinding on grids, graphs and implicit graphs.
//!
//! ```
//! use astard::{Map, Options, Outcome, Solver};
//!
//! let solver = Solver::new()?;
//! let map = Map::parse("....\n.##.\n....", &Default::default())?;
//! let answer = solver.solve(&map, (0, 1), (3, 1), &Options::default())?;
//! assert_eq!((answer.outcome(), answer.cost()), (Outcome::Found, 5.0));
//! assert_eq!(answer.path()[0].xy(), (0, 1));
//! # Ok::<(), astard::Error>(())
//! ```
//!
//! Points are `(x, y)`: column, then row, from the top left. A [`Solver`] and a [`Map`] may be shared by any
//! number of threads. A panic in a closure ends the call that it serves, and carries on from there.
//!
//! The feature `daemon` adds a module of that name, which asks the same questions of a daemon.
#![warn(missing_docs)]

mod answer;
mod callback;
#[cfg(feature = "daemon")]
pub mod daemon;
mod edit;
mod error;
mod field;
mod fleet;
mod implicit;
mod making;
mod map;
mod options;
mod place;
mod search;
mod solver;
mod streets;

pub use answer::{Answer, Field, Matrix, Outcome, Reached};
pub use edit::{Arrow, Edit, Edited, PrepareOptions};
pub use error::{Error, ErrorKind, Result};
pub use field::{DenseField, Ends, Leads, ListedField};
pub use fleet::{Agent, AgentPath, Flaw, FleetOptions, FleetPlan, Passage, PlanFn};
pub use implicit::{search_implicit, ImplicitOptions, Successor};
pub use making::{Arc, Coordinates, GraphOptions, GridOptions, Link, LoadOptions, TableFormat};
pub use map::{Map, MapInfo};
pub use options::{Algorithm, Heuristic, Moves, Options, PathForm, ProgressFn, Promise};
pub use place::{Node, Place, Point, Query};
pub use search::{Canceller, Event, Progress, Search};
pub use solver::{Solver, SolverOptions};
pub use streets::{geojson, Journey, Metric, Street, StreetId, Stretch};

/// The cost of a wall, and the weight of a closed arc.
pub const WALL: f64 = f64::INFINITY;

// tests/bindings/run sets this. The page is only in a checkout, and one of its examples needs a daemon.
#[cfg(all(doctest, manual))]
#[doc = include_str!("../../../../docs/c-and-rust.md")]
struct Manual;
