//! Nodes, as answers and as queries give them.

use std::marker::PhantomData;
use std::{fmt, ptr, slice, str};

use astard_sys as sys;

/// A cell as column and row, metres in the world, or longitude and latitude.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A cell of a grid, a voxel (see [`MapInfo::voxel`](crate::MapInfo::voxel)), or the number of a graph's node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Node(pub u32);

impl Node {
    /// A cell's column and row.
    #[inline]
    pub fn xy(self) -> (i32, i32) {
        ((self.0 & 0xFFFF) as i32, (self.0 >> 16) as i32)
    }
}

/// A node as a query gives it. It comes from `(x, y)`, a voxel's `(x, y, z)`, the name of a graph's node,
/// or a [`Node`].
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Place<'a>(pub(crate) sys::astar_place, PhantomData<&'a str>);

// SAFETY: its only pointer is a `&str`.
unsafe impl Send for Place<'_> {}
unsafe impl Sync for Place<'_> {}

impl Place<'_> {
    const ORIGIN: sys::astar_place = sys::astar_place {
        kind: sys::ASTAR_PLACE_POINT,
        node: 0,
        point: sys::astar_point { x: 0.0, y: 0.0 },
        name: ptr::null(),
        name_length: 0,
    };
}

/// What a place was made from.
pub(crate) enum Given<'a> {
    Point(Point),
    Voxel(Point, i32),
    Node(Node),
    Name(&'a str),
}

impl<'a> Place<'a> {
    pub(crate) fn given(self) -> Given<'a> {
        let sys::astar_place { kind, node, point, name, name_length } = self.0;
        match kind {
            sys::ASTAR_PLACE_POINT => Given::Point(Point { x: point.x, y: point.y }),
            sys::ASTAR_PLACE_VOXEL => Given::Voxel(Point { x: point.x, y: point.y }, node as i32),
            sys::ASTAR_PLACE_NODE => Given::Node(Node(node)),
            // SAFETY: they are the parts of a `&str` that is still borrowed.
            _ => Given::Name(unsafe {
                str::from_utf8_unchecked(slice::from_raw_parts(name.cast(), name_length))
            }),
        }
    }

    /// # Safety
    /// `raw` must have come from a `Place<'a>`.
    #[cfg(feature = "daemon")]
    pub(crate) unsafe fn from_raw(raw: sys::astar_place) -> Self {
        Self(raw, PhantomData)
    }
}

impl From<Point> for Place<'_> {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self(sys::astar_place { point: sys::astar_point { x, y }, ..Self::ORIGIN }, PhantomData)
    }
}

macro_rules! places_from_pairs {
    ($($number:ty)*) => {$(
        impl From<($number, $number)> for Place<'_> {
            #[inline]
            fn from((x, y): ($number, $number)) -> Self {
                Point { x: x as f64, y: y as f64 }.into()
            }
        }
    )*};
}
places_from_pairs!(i16 u16 i32 u32 i64 u64 isize usize f32 f64);

impl From<(i32, i32, i32)> for Place<'_> {
    #[inline]
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self(
            sys::astar_place { kind: sys::ASTAR_PLACE_VOXEL, node: z as u32, ..Self::from((x, y)).0 },
            PhantomData,
        )
    }
}

impl<'a> From<&'a str> for Place<'a> {
    fn from(name: &'a str) -> Self {
        let (kind, name_length) = (sys::ASTAR_PLACE_NAME, name.len());
        Self(sys::astar_place { kind, name: name.as_ptr().cast(), name_length, ..Self::ORIGIN }, PhantomData)
    }
}

impl<'a> From<&'a String> for Place<'a> {
    fn from(name: &'a String) -> Self {
        name.as_str().into()
    }
}

impl From<Node> for Place<'_> {
    #[inline]
    fn from(Node(node): Node) -> Self {
        Self(sys::astar_place { kind: sys::ASTAR_PLACE_NODE, node, ..Self::ORIGIN }, PhantomData)
    }
}

impl fmt::Debug for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.given() {
            Given::Point(Point { x, y }) => (x, y).fmt(formatter),
            Given::Voxel(Point { x, y }, z) => (x, y, z).fmt(formatter),
            Given::Node(node) => node.fmt(formatter),
            Given::Name(name) => name.fmt(formatter),
        }
    }
}

/// A start and its goals, for a batch. It also comes from `(start, goal)`.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub(crate) start: Place<'a>,
    goals: Goals<'a>,
}

#[derive(Clone, Copy, Debug)]
enum Goals<'a> {
    One(Place<'a>),
    Several(&'a [Place<'a>]),
}

impl<'a> Query<'a> {
    /// A query for whichever of several goals is cheapest to reach.
    pub fn to_any(start: impl Into<Place<'a>>, goals: &'a [Place<'a>]) -> Self {
        Self { start: start.into(), goals: Goals::Several(goals) }
    }

    pub(crate) fn goals(&self) -> &[Place<'a>] {
        match &self.goals {
            Goals::One(goal) => slice::from_ref(goal),
            Goals::Several(goals) => goals,
        }
    }

    /// The result points into `self`.
    pub(crate) fn raw(&self) -> sys::astar_query {
        let goals = self.goals();
        sys::astar_query { start: self.start.0, goals: goals.as_ptr().cast(), goal_count: goals.len() }
    }
}

impl<'a, Start: Into<Place<'a>>, Goal: Into<Place<'a>>> From<(Start, Goal)> for Query<'a> {
    fn from((start, goal): (Start, Goal)) -> Self {
        Self { start: start.into(), goals: Goals::One(goal.into()) }
    }
}
