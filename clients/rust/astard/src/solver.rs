//! Asking questions of a map.

use std::ffi::CStr;
use std::path::Path;
use std::ptr::{self, NonNull};
use std::sync::Arc;

use astard_sys as sys;

use crate::callback::Closures;
use crate::error::{borrow, borrow_name, c_path, call, make};
use crate::{
    Answer, DenseField, Ends, Field, Leads, ListedField, Map, Matrix, Options, Place, Query, Result, Search,
};

/// The heuristics, and a pool of working memory. One per program is enough.
#[derive(Debug)]
pub struct Solver(pub(crate) NonNull<sys::astar_solver>);

// SAFETY: the library lets any number of threads use a solver.
unsafe impl Send for Solver {}
unsafe impl Sync for Solver {}

/// More heuristics, or less memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct SolverOptions<'a> {
    /// Libraries, or folders of them, to load beside the bundled heuristics. They run in this process.
    pub plugins: &'a [&'a Path],
    /// For all searches together; 0 for no limit.
    pub max_bytes: usize,
}

// SAFETY, for each block: the handles are live, each array has the length that is passed with it, and the
// closures outlive the call or the search that they serve.
impl Solver {
    /// A solver with the bundled heuristics.
    pub fn new() -> Result<Self> {
        Self::with(&SolverOptions::default())
    }

    /// A solver with more heuristics, or less memory.
    pub fn with(options: &SolverOptions) -> Result<Self> {
        let paths = options.plugins.iter().map(|path| c_path(path)).collect::<Result<Vec<_>>>()?;
        let paths: Vec<_> = paths.iter().map(|path| path.as_ptr()).collect();
        let options = sys::astar_solver_options {
            plugins: paths.as_ptr(),
            plugin_count: paths.len(),
            max_bytes: options.max_bytes,
            ..Default::default()
        };
        make(|solver, error| unsafe { sys::astar_solver_new(&options, solver, error) }).map(Self)
    }

    /// The names of its heuristics, in order.
    pub fn heuristics(&self) -> Vec<&str> {
        unsafe {
            let info = &*sys::astar_solver_describe(self.0.as_ptr());
            borrow(info.heuristics, info.heuristic_count).iter().map(|&name| borrow_name(name)).collect()
        }
    }

    /// A message for each file in a folder that was skipped as no plugin.
    pub fn warnings(&self) -> Vec<String> {
        unsafe {
            let info = &*sys::astar_solver_describe(self.0.as_ptr());
            let warnings = borrow(info.warnings, info.warning_count).iter();
            warnings.map(|&text| CStr::from_ptr(text).to_string_lossy().into_owned()).collect()
        }
    }

    /// The cheapest path, on the map's latest revision.
    pub fn solve<'a>(
        &self,
        map: &Map,
        start: impl Into<Place<'a>>,
        goal: impl Into<Place<'a>>,
        options: &Options,
    ) -> Result<Answer> {
        self.solve_any(map, start, &[goal.into()], options)
    }

    /// The cheapest path to whichever goal is cheapest.
    pub fn solve_any<'a>(
        &self,
        map: &Map,
        start: impl Into<Place<'a>>,
        goals: &[Place],
        options: &Options,
    ) -> Result<Answer> {
        let (solver, map, start) = (self.0.as_ptr(), map.0.as_ptr(), start.into().0);
        let (count, goals) = (goals.len(), goals.as_ptr().cast());
        options.pass(&Closures::of(options), |options| {
            make(|result, error| unsafe {
                sys::astar_solve(solver, map, start, goals, count, options, result, error)
            })
            .map(Answer::new)
        })
    }

    /// Like [`solve_any`](Self::solve_any), but searches only as the iterator is advanced.
    ///
    /// ```
    /// use astard::{Map, Options, Solver};
    ///
    /// let map = Map::parse("....\n.##.\n....", &Default::default())?;
    /// let options = Options { trace: true, ..Default::default() };
    /// let mut search = Solver::new()?.search(&map, (0, 1), &[(3, 1).into()], &options)?.step(1);
    /// let mut expansions = 0;
    /// for progress in &mut search {
    ///     expansions += progress?.events.iter().filter(|event| event.expanded).count();
    /// }
    /// assert_eq!(search.finish()?.expanded(), expansions as u64);
    /// # Ok::<(), astard::Error>(())
    /// ```
    pub fn search<'a, 'p>(
        &self,
        map: &Map,
        start: impl Into<Place<'p>>,
        goals: &[Place],
        options: &Options<'a>,
    ) -> Result<Search<'a>> {
        let (solver, map, start) = (self.0.as_ptr(), map.0.as_ptr(), start.into().0);
        let (count, goals) = (goals.len(), goals.as_ptr().cast());
        let closures = Arc::new(Closures::of(options));
        options.pass(&closures, |options| {
            let handle = make(|search, error| unsafe {
                sys::astar_search_start(solver, map, start, goals, count, options, search, error)
            })?;
            Ok(Search::new(handle, closures.clone()))
        })
    }

    /// Answers each `(start, goal)` or [`Query`] on one revision, on several threads.
    pub fn batch<'a>(
        &self,
        map: &Map,
        queries: impl IntoIterator<Item = impl Into<Query<'a>>>,
        options: &Options,
    ) -> Result<Vec<Answer>> {
        let queries: Vec<Query> = queries.into_iter().map(Into::into).collect();
        let raw: Vec<_> = queries.iter().map(Query::raw).collect();
        let (solver, map) = (self.0.as_ptr(), map.0.as_ptr());
        options.pass(&Closures::of(options), |options| {
            let mut results = vec![ptr::null_mut(); raw.len()];
            let out = results.as_mut_ptr();
            call(|error| unsafe {
                sys::astar_solve_batch(solver, map, raw.as_ptr(), raw.len(), options, out, error)
            })?;
            Ok(results.into_iter().filter_map(NonNull::new).map(Answer::new).collect())
        })
    }

    /// A distance field: everything that can be reached within `max_cost`.
    pub fn reach<'a>(&self, map: &Map, start: impl Into<Place<'a>>, options: &Options) -> Result<Field> {
        let (solver, map, start) = (self.0.as_ptr(), map.0.as_ptr(), start.into().0);
        options.pass(&Closures::of(options), |options| unsafe {
            let handle = make(|field, error| sys::astar_reach(solver, map, start, options, field, error))?;
            let sys::astar_field { reached, count, revision, .. } = *handle.as_ref();
            let field = Field { reached: borrow(reached.cast(), count).to_vec(), revision };
            sys::astar_field_free(handle.as_ptr());
            Ok(field)
        })
    }

    /// A distance field from several starts or to some goals, with each node's cheapest end and next step.
    pub fn reach_many(&self, map: &Map, ends: Ends, options: &Options) -> Result<ListedField> {
        let (solver, map, (ends, count, direction)) = (self.0.as_ptr(), map.0.as_ptr(), ends.raw());
        options.pass(&Closures::of(options), |options| unsafe {
            let handle = make(|field, error| {
                sys::astar_reach_many(solver, map, ends, count, direction, options, field, error)
            })?;
            let sys::astar_field {
                reached,
                count,
                revision,
                sources,
                steps,
                steps_join_up,
                stretches,
                stretch_count,
            } = *handle.as_ref();
            let stretches =
                borrow(stretches, stretch_count).iter().map(|it| crate::Stretch::copied(it)).collect();
            let leads = Leads {
                sources: borrow(sources, count).to_vec(),
                steps: borrow(steps, count).to_vec(),
                steps_join_up,
            };
            let field =
                ListedField { reached: borrow(reached.cast(), count).to_vec(), leads, stretches, revision };
            sys::astar_field_free(handle.as_ptr());
            Ok(field)
        })
    }

    /// The same as arrays, which is the quickest way to a field of a whole map. Without `steps`, it has only costs.
    pub fn field(&self, map: &Map, ends: Ends, steps: bool, options: &Options) -> Result<DenseField> {
        let (solver, map, (ends, end_count, direction)) = (self.0.as_ptr(), map.0.as_ptr(), ends.raw());
        let (mut sides, mut rank) = ([0; 3], 0);
        call(|error| unsafe { sys::astar_map_array_shape(map, sides.as_mut_ptr(), &mut rank, error) })?;
        let count = sides[..rank].iter().product();
        let mut field =
            DenseField { shape: sides[..rank].into(), costs: vec![0.0; count], ..Default::default() };
        let mut arrays =
            sys::astar_field_arrays { count, costs: field.costs.as_mut_ptr(), ..Default::default() };
        if steps {
            (field.leads.sources, field.leads.steps) = (vec![0; count], vec![0; count]);
            (arrays.sources, arrays.steps) =
                (field.leads.sources.as_mut_ptr(), field.leads.steps.as_mut_ptr());
        }
        options.pass(&Closures::of(options), |options| {
            call(|error| unsafe {
                sys::astar_reach_dense(solver, map, ends, end_count, direction, options, &mut arrays, error)
            })
        })?;
        (field.revision, field.leads.steps_join_up) = (arrays.revision, steps && arrays.steps_join_up);
        Ok(field)
    }

    /// The cost from each start to each goal, on several threads.
    pub fn matrix(&self, map: &Map, starts: &[Place], goals: &[Place], options: &Options) -> Result<Matrix> {
        let (solver, map, rows, columns) = (self.0.as_ptr(), map.0.as_ptr(), starts.len(), goals.len());
        let (starts, goals) = (starts.as_ptr().cast(), goals.as_ptr().cast());
        let (mut costs, mut revision) = (vec![0.0; rows.saturating_mul(columns)], 0);
        let out = costs.as_mut_ptr();
        options.pass(&Closures::of(options), |options| {
            call(|error| unsafe {
                sys::astar_matrix(
                    solver,
                    map,
                    starts,
                    rows,
                    goals,
                    columns,
                    options,
                    out,
                    &mut revision,
                    error,
                )
            })
        })?;
        Ok(Matrix { costs, goal_count: columns, revision })
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and searches keep their own share of the solver.
        unsafe { sys::astar_solver_free(self.0.as_ptr()) }
    }
}
