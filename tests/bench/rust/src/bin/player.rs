//! Plays jobs through the Rust crate. driver/interfaces.py says what a job is, and what each action does.

use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use astard::{
    search_implicit, Algorithm, Answer, Edit, GraphOptions, GridOptions, Heuristic, ImplicitOptions,
    LoadOptions, Map, Moves, Node, Options, PathForm, Place, Promise, Result, Search, Solver, Successor,
    WALL,
};

const PROBES: usize = 16;

type Job<'a> = HashMap<&'a str, &'a str>;

fn numbers_of(text: &str) -> Vec<f64> {
    text.trim_matches(['[', ']']).split(',').filter_map(|number| number.trim().parse().ok()).collect()
}

fn point_of(text: &str) -> Option<(f64, f64)> {
    numbers_of(text).get(..2).map(|point| (point[0], point[1]))
}

fn place(text: &str) -> Place<'_> {
    match numbers_of(text)[..] {
        [x, y] => (x, y).into(),
        [x, y, z] => (x as i32, y as i32, z as i32).into(),
        _ => text.into(),
    }
}

fn options_of<'a>(job: &Job<'a>, starts: &'a [Place<'a>]) -> Options<'a> {
    let last = |count: &str| &starts[starts.len() - job[count].parse::<usize>().unwrap()..];
    let mut options = Options { threads: 1, avoid: last("avoid"), via: last("via"), ..Default::default() };
    for (&name, &value) in job.iter().filter(|(name, _)| name.starts_with("--")) {
        match (&name[2..], value) {
            ("moves", "4") => options.moves = Some(Moves::Four),
            ("moves", "8-one-side") => options.moves = Some(Moves::EightOneSide),
            ("moves", "8-any") => options.moves = Some(Moves::EightAny),
            ("moves", "any-angle") => options.moves = Some(Moves::AnyAngle),
            ("terrain", _) => options.terrain = Some(value),
            ("turn_cost", _) => options.turn_cost = value.parse().unwrap(),
            ("clearance", _) => options.clearance = point_of(value),
            ("algorithm", "astar") => options.algorithm = Algorithm::AStar,
            ("algorithm", "greedy") => options.algorithm = Algorithm::Greedy,
            ("path_form", "none") => options.path_form = PathForm::None,
            ("path_form", "waypoints") => options.path_form = PathForm::Waypoints,
            ("heuristic", _) => options.heuristic = Heuristic::Plugin(value),
            ("world", _) => options.world = true,
            ("partial", _) => options.partial = true,
            ("smooth", _) => options.smooth = true,
            ("agent_size", _) => options.agent_size = value.parse().unwrap(),
            ("radius", _) => options.radius = value.parse().unwrap(),
            ("snap", _) => options.snap = value.parse().unwrap(),
            ("weight", _) => options.weight = value.parse().unwrap(),
            ("within", _) => options.within = value.parse().unwrap(),
            ("max_cost", _) => options.max_cost = value.parse().ok(),
            ("max_expansions", _) => options.max_expansions = value.parse().ok(),
            _ => panic!("unknown option {name}={value}"),
        }
    }
    options
}

fn finite(cost: f64) -> f64 {
    if cost < WALL {
        cost
    } else {
        0.0
    }
}

fn score(answer: &Answer) -> f64 {
    let nodes = answer.path().len() + answer.states().len();
    finite(answer.cost()) + if nodes == 0 { answer.line().len() } else { nodes } as f64
}

/// The score and the number of events.
fn finish(mut search: Search) -> Result<f64> {
    let events = search.by_ref().map(|progress| Ok(progress?.events.len())).sum::<Result<usize>>()?;
    Ok(score(&search.finish()?) + events as f64)
}

fn load(path: &str, nodes: &str) -> Result<Map> {
    Map::load(
        path,
        &LoadOptions { nodes: (!nodes.is_empty()).then(|| Path::new(nodes)), ..Default::default() },
    )
}

/// The best time, and what the last round gave.
fn best<T>(job: &Job, mut round: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let (mut times, mut last) = (Vec::new(), None);
    let mut spent = 0.0;
    while spent < job[if times.len() < 3 { "most" } else { "least" }].parse().unwrap() {
        let start = Instant::now();
        drop(last);
        last = Some(round()?);
        times.push(start.elapsed().as_secs_f64());
        spent += times[times.len() - 1];
    }
    Ok((times.into_iter().fold(WALL, f64::min), last.unwrap()))
}

fn make(job: &Job, source: &Map) -> Result<(f64, Map)> {
    let info = source.info()?;
    let Some(moves) = info.moves else {
        let arcs = source.arcs()?;
        let names = (0..info.node_count as u32)
            .map(|node| source.node_name(Node(node)))
            .collect::<Result<Vec<_>>>()?;
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let options = GraphOptions { names: Some(&names), ..Default::default() };
        return best(job, || Map::from_arcs(names.len(), &arcs, &options));
    };
    let (costs, options) = (source.costs()?, GridOptions { moves, ..Default::default() });
    if costs.iter().any(|&cost| finite(cost - 1.0) != 0.0) {
        return best(job, || Map::from_costs(info.width, info.height, &costs, &options));
    }
    let walls: Vec<bool> = costs.iter().map(|&cost| cost == WALL).collect();
    best(job, || Map::from_walls(info.width, info.height, &walls, &options))
}

fn play(line: &str) -> Result<(f64, f64)> {
    let (action, words) = line.split_once('\t').unwrap();
    let job: &Job = &words.split('\t').map(|word| word.split_once('=').unwrap()).collect();
    let number = |name: &str| job[name].parse::<usize>().unwrap();
    let (count, each, arcs, side) = (number("count"), number("each"), number("arcs"), number("side") as u64);
    let trips = std::fs::read_to_string(job["trips"]).unwrap();
    let trips: Vec<_> = trips.lines().skip(1).map(|row| row.split_once('\t').unwrap()).collect();
    let (starts, goals): (Vec<_>, Vec<_>) = trips.iter().map(|&(from, to)| (place(from), place(to))).unzip();
    let cells: Vec<_> =
        trips.iter().filter_map(|trip| point_of(trip.1)).map(|(x, y)| (x as i32, y as i32)).collect();
    let options = &options_of(job, &starts);

    let solver = Solver::new()?;
    let fresh = |prepared: bool| {
        let map = load(job["map"], job["nodes"])?;
        if prepared {
            map.prepare(&Default::default())?;
        }
        Ok(map)
    };
    let map = &fresh(number("prepared") != 0)?;
    let matrix = |map: &Map, rows: usize, columns: usize| -> Result<f64> {
        Ok(solver
            .matrix(map, &starts[..rows], &goals[..columns], options)?
            .costs
            .into_iter()
            .map(finite)
            .sum())
    };
    let probed = |(seconds, map): (f64, Map)| Ok((seconds, matrix(&map, 1, PROBES)?));
    let edit = |call: usize| {
        let value = if call < count { 1.0 } else { WALL };
        let numbers = (0..each).map(|i| 2 * (call % count * each + i) + 1);
        map.edit(&numbers.fold(Edit::new(), |edit, number| match arcs {
            0 => edit.cell(cells[number], value),
            _ => edit.arc((number % arcs) as u32, value),
        }))
    };
    let lattice = |state: u64, next: &mut Vec<Successor>| {
        let steps = [(1, state % 3), (side, state % 7)];
        next.extend(steps.map(|(step, more)| Successor { state: state + step, cost: 1.0 + more as f64 }));
    };
    match action {
        "load" | "prepare" => probed(best(job, || fresh(action == "prepare"))?),
        "make" => probed(make(job, map)?),
        "export" => probed((best(job, || map.save(job["out"]))?.0, load(job["out"], "")?)),
        "edit" => Ok((
            best(job, || (0..2 * count).try_for_each(|call| edit(call).map(drop)))?.0,
            matrix(map, 1, PROBES)?,
        )),
        "solve" => best(job, || {
            (0..count)
                .map(|i| Ok(score(&solver.solve_any(map, starts[i], &goals[i..i + each], options)?)))
                .sum()
        }),
        "batch" => best(job, || {
            Ok(solver.batch(map, (0..count).map(|i| (starts[i], goals[i])), options)?.iter().map(score).sum())
        }),
        "reach" => {
            best(job, || Ok(solver.reach(map, starts[0], options)?.reached.iter().map(|at| at.cost).sum()))
        }
        "matrix" => best(job, || matrix(map, count, each)),
        "trace" => best(job, || {
            finish(solver.search(map, starts[0], &goals[..1], &Options { trace: true, ..*options })?)
        }),
        "implicit" => best(job, || {
            finish(search_implicit(
                0,
                lattice,
                |_| 0.0,
                |state| state == side * side,
                &ImplicitOptions { promise: Promise::Consistent, ..Default::default() },
            )?)
        }),
        _ => panic!("unknown action {action}"),
    }
}

fn main() -> Result<()> {
    for line in std::io::stdin().lines() {
        let (seconds, answer) = play(&line.unwrap())?;
        println!(r#"{{"seconds": {seconds}, "answer": {answer}}}"#);
    }
    Ok(())
}
