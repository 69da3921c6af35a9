//! Moving AI scenarios, 8-way with no corner cutting.

use std::f64::consts::SQRT_2;
use std::fs;
use std::path::Path;

use astard::{Algorithm, Map, Options, Result, Solver, WALL};

use crate::{best_of_three, verdict};

const MAX_ADDED_MICROS: f64 = 0.5;
const MIN_RATIO: f64 = 5.0;
/// The peer takes milliseconds a query, so it gets every 25th.
const SAMPLING: usize = 25;

type Cell = (i32, i32);

struct Scenario {
    start: Cell,
    goal: Cell,
    length: f64,
}

fn scenarios(map: &Path, every: usize) -> Vec<Scenario> {
    let text = fs::read_to_string(map.with_extension("map.scen")).unwrap();
    let parse = |line: &str| {
        let numbers: Vec<f64> = line.split_whitespace().skip(4).map(|word| word.parse().unwrap()).collect();
        let cell = |at: usize| (numbers[at] as i32, numbers[at + 1] as i32);
        let unreachable = numbers[4] == 0.0 && cell(0) != cell(2);
        Scenario {
            start: cell(0),
            goal: cell(2),
            length: if unreachable { f64::INFINITY } else { numbers[4] },
        }
    };
    text.lines().skip(1).filter(|line| !line.trim().is_empty()).step_by(every).map(parse).collect()
}

fn check(scenarios: &[Scenario], costs: impl IntoIterator<Item = f64>) {
    for (Scenario { length, .. }, cost) in scenarios.iter().zip(costs) {
        assert!(
            cost == *length || (cost - length).abs() <= (1e-5 * cost.min(*length)).max(0.01),
            "{cost} is not {length}"
        );
    }
}

/// The mean time of a query, and the solver's own share of it.
fn time_ours(solver: &Solver, map: &Map, scenarios: &[Scenario], algorithm: Algorithm) -> Result<(f64, f64)> {
    let options = Options { algorithm, ..Default::default() };
    let (micros, answers) = best_of_three(|| {
        let solve = |each: &Scenario| solver.solve(map, each.start, each.goal, &options);
        scenarios
            .iter()
            .map(|each| solve(each).map(|answer| (answer.cost(), answer.micros())))
            .collect::<Result<Vec<_>>>()
    });
    let (costs, inside): (Vec<_>, Vec<_>) = answers?.into_iter().unzip();
    check(scenarios, costs);
    Ok((micros / scenarios.len() as f64, inside.iter().sum::<f64>() / scenarios.len() as f64))
}

/// The peer gets integer costs, a bordered table and no allocation for successors.
fn time_peer(map: &Map, scenarios: &[Scenario]) -> Result<f64> {
    const STRAIGHT: u64 = 1 << 32;
    const DIAGONAL: u64 = (STRAIGHT as f64 * SQRT_2) as u64;
    const STEPS: [Cell; 8] = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let width = map.info()?.width;
    let mut table = vec![false; width + 2];
    for row in map.costs()?.chunks(width) {
        table.extend([false].into_iter().chain(row.iter().map(|&cost| cost != WALL)).chain([false]));
    }
    table.resize(table.len() + width + 2, false);
    let open = &|x: i32, y: i32| table[(y + 1) as usize * (width + 2) + (x + 1) as usize];

    let successors = |&(x, y): &Cell| {
        let legal = STEPS
            .into_iter()
            .filter(move |&(dx, dy)| open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy));
        legal.map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let solve = |&Scenario { start, goal, .. }: &Scenario| {
        let octile = |&(x, y): &Cell| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
            dx.min(dy) * DIAGONAL + dx.abs_diff(dy) * STRAIGHT
        };
        let found = pathfinding::prelude::astar(&start, successors, octile, |&cell| cell == goal);
        found.map_or(f64::INFINITY, |(_, cost)| cost as f64 / STRAIGHT as f64)
    };
    let (micros, costs) = best_of_three(|| scenarios.iter().map(solve).collect::<Vec<_>>());
    check(scenarios, costs);
    Ok(micros / scenarios.len() as f64)
}

pub fn overhead(file: &Path) -> Result<bool> {
    let (solver, map, scenarios) =
        (Solver::new()?, Map::load(file, &Default::default())?, scenarios(file, 1));
    println!("| Rust | solver, µs | added, µs | target | |\n|---|--:|--:|--:|---|");
    let mut all_met = true;
    for state in ["default", "prepared"] {
        if state == "prepared" {
            map.prepare(&Default::default())?;
        }
        let (whole, inside) = time_ours(&solver, &map, &scenarios, Algorithm::Auto)?;
        let met = whole - inside < MAX_ADDED_MICROS;
        println!(
            "| {state} | {inside:.2} | {:.2} | < {MAX_ADDED_MICROS} | {} |",
            whole - inside,
            verdict(met)
        );
        all_met &= met;
    }
    Ok(all_met)
}

/// A* against A*. The default, which jumps, stands beside them and is in no ratio.
pub fn race(folder: &Path) -> Result<bool> {
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "map"));
    files.sort();
    println!(
        "\n| Rust, 8-way, µs | pathfinding | astard's A* | ratio | astard's default |\n|---|--:|--:|--:|--:|"
    );
    let (solver, mut logarithms) = (Solver::new()?, 0.0);
    for file in &files {
        let (map, scenarios) = (Map::load(file, &Default::default())?, scenarios(file, SAMPLING));
        let peer = time_peer(&map, &scenarios)?;
        let (ours, _) = time_ours(&solver, &map, &scenarios, Algorithm::AStar)?;
        let (default, _) = time_ours(&solver, &map, &scenarios, Algorithm::Auto)?;
        let name = file.file_stem().unwrap().to_string_lossy();
        println!("| {name} | {peer:.0} | {ours:.0} | {:.1}x | {default:.1} |", peer / ours);
        logarithms += (peer / ours).ln();
    }
    let ratio = (logarithms / files.len() as f64).exp();
    println!("| geometric mean | | | {ratio:.1}x, target {MIN_RATIO}: {} | |", verdict(ratio >= MIN_RATIO));
    Ok(ratio >= MIN_RATIO)
}
