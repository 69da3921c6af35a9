//! What maps from OpenStreetMap, and answers on them, have beyond those of any graph.

use std::ffi::{c_char, CStr};

use astard_sys as sys;

use crate::error::{borrow, written_by};
use crate::{Point, Result};

/// What the routes on a map from OpenStreetMap keep low.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Costs are seconds.
    #[default]
    Time,
    /// Costs are metres.
    Distance,
}

/// The streets that a speed is for, by OpenStreetMap's ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreetId {
    /// All of a way, in each direction that it has.
    Way(i64),
    /// From one node straight to the next.
    Segment(i64, i64),
}

/// The part of a path that follows one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Street {
    /// Its id.
    pub way: i64,
    /// Empty if it has none.
    pub name: String,
    /// How far the path follows it.
    pub metres: f64,
}

/// What a path comes to, whichever measure is its cost.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Journey {
    /// With the turns.
    pub seconds: f64,
    /// Along the streets.
    pub metres: f64,
    /// In the order that they are taken.
    pub streets: Vec<Street>,
    /// To be shown with the route.
    pub credit: String,
}

/// A length of street that lies within a field's `max_cost`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// 0 unless the map is from OpenStreetMap.
    pub way: i64,
    /// Empty if it has none.
    pub name: String,
    /// The lowest along it.
    pub cost: f64,
    /// Its shape.
    pub line: Vec<Point>,
}

unsafe fn copied(text: *const c_char) -> String {
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

impl Journey {
    /// # Safety
    /// The library must have made it, and not yet freed it.
    pub(crate) unsafe fn copied(it: &sys::astar_journey) -> Self {
        let street = |it: &sys::astar_street| Street {
            way: it.way,
            name: unsafe { copied(it.name) },
            metres: it.metres,
        };
        let streets = unsafe { borrow(it.streets, it.street_count) }.iter().map(street).collect();
        Self { seconds: it.seconds, metres: it.metres, streets, credit: unsafe { copied(it.credit) } }
    }
}

impl Stretch {
    /// # Safety
    /// The library must have made it, and not yet freed it.
    pub(crate) unsafe fn copied(it: &sys::astar_stretch) -> Self {
        let (name, line) = unsafe { (copied(it.name), borrow(it.line.cast(), it.line_length).to_vec()) };
        Self { way: it.way, name, cost: it.cost, line }
    }
}

/// A line of longitudes and latitudes as a GeoJSON geometry: a `LineString`, a `MultiLineString` if it crosses the
/// antimeridian, or `null` if it has no points.
pub fn geojson(line: &[Point]) -> Result<String> {
    // SAFETY: each array has the length that is passed with it.
    let text = written_by(|text, capacity, length, error| unsafe {
        sys::astar_line_geojson(line.as_ptr().cast(), line.len(), text, capacity, length, error)
    })?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
