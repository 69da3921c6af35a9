//! Finds a path on a grid from a file: `cargo run --example solve_map arena.map 1,11 40,30`.

use astard::{LoadOptions, Map, Options, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, start, goal] = &arguments[..] else { return Err("usage: solve_map MAP X,Y X,Y".into()) };
    let map = Map::load(file, &LoadOptions::default())?;
    let answer = Solver::new()?.solve(&map, start, goal, &Options::default())?;
    println!("{} {:.6}", answer.outcome(), answer.cost());
    for node in answer.path() {
        let (x, y) = node.xy();
        println!("{x},{y}");
    }
    Ok(())
}
