use std::panic::catch_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;
use std::thread;

use astard::*;

/// A wall at x = 3, from y = 1 to 3.
fn wall() -> Map {
    let walls: Vec<_> = (0..35).map(|i| i % 7 == 3 && (1..4).contains(&(i / 7))).collect();
    Map::from_walls(7, 5, &walls, &GridOptions::default()).unwrap()
}

fn across(map: &Map, options: Options) -> Result<Answer> {
    Solver::new().unwrap().solve(map, (1, 2), (5, 2), &options)
}

fn count_up(state: u64, next: &mut Vec<Successor>) {
    next.push(Successor { state: state + 1, cost: 1.0 });
}

#[test]
fn each_option_reaches_the_solver() {
    let (map, plain) = (wall(), Options::default());
    let ask = |options| across(&map, options).unwrap();
    assert_eq!((ask(plain).cost(), ask(plain).path().len(), ask(plain).optimal()), (8.0, 9, true));
    assert!((ask(Options { moves: Some(Moves::EightAny), ..plain }).cost() - 4.0 * 2f64.sqrt()).abs() < 1e-9);
    let ends = [(3, 0).into(), (3, 4).into()];
    assert_eq!(ask(Options { avoid: &ends, ..plain }).outcome(), Outcome::Unreachable);
    assert_eq!(ask(Options { avoid: &ends, partial: true, ..plain }).path().last().unwrap().xy(), (2, 2));
    assert_eq!(ask(Options { agent_size: 2, ..plain }).outcome(), Outcome::Unreachable);
    assert_eq!(ask(Options { radius: 3.0, ..plain }).outcome(), Outcome::StartBlocked);
    assert_eq!(ask(Options { max_cost: Some(0.0), ..plain }).outcome(), Outcome::LimitReached);
    assert_eq!(ask(Options { max_expansions: Some(0), ..plain }).outcome().to_string(), "limit_reached");
    assert_eq!(ask(Options { within: 1.0, ..plain }).cost(), 7.0);
    assert!(ask(Options { smooth: true, ..plain }).cost() < 8.0);
    assert!(!ask(Options { weight: 2.0, ..plain }).optimal());
    assert_eq!(ask(Options { algorithm: Algorithm::Greedy, ..plain }).algorithm(), "greedy");
    assert_eq!(ask(Options { heuristic: Heuristic::Plugin("zero"), ..plain }).heuristic(), "zero");
    assert!(ask(Options { path_form: PathForm::Waypoints, ..plain }).path().len() < 9);
    assert!(ask(Options { path_form: PathForm::None, ..plain }).path().is_empty());
    let snapped =
        Solver::new().unwrap().solve(&map, (0, 0), (3, 2), &Options { snap: 1.0, ..plain }).unwrap();
    assert_eq!((snapped.snapped_start(), snapped.snapped_goal()), (None, snapped.path().last().copied()));
    assert_eq!((snapped.snapped_start_distance(), snapped.snapped_goal_distance()), (None, Some(1.0)));
}

#[test]
fn world_positions_are_in_metres() {
    let frame = GridOptions { resolution: 0.5, origin: Point { x: 10.0, y: 20.0 }, ..Default::default() };
    let map = Map::from_costs(3, 1, &[1.0, 3.0, 1.0], &frame).unwrap();
    let options = Options { world: true, ..Default::default() };
    let answer = Solver::new().unwrap().solve(&map, (10.1, 20.1), (11.4, 20.1), &options).unwrap();
    assert_eq!(answer.cost(), 2.0);
    assert_eq!(map.positions(answer.path()).unwrap()[2], Point { x: 11.25, y: 20.25 });
    assert_eq!(map.costs().unwrap(), [1.0, 3.0, 1.0]);
}

#[test]
fn errors_have_a_kind_and_name_the_cause() {
    let error =
        across(&wall(), Options { heuristic: Heuristic::Plugin("nope"), ..Default::default() }).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.to_string().contains("nope"));
    assert_eq!(
        Map::from_walls(7, 5, &[false; 34], &Default::default()).unwrap_err().kind(),
        ErrorKind::InvalidInput
    );
    assert_eq!(Map::load("no\0file", &Default::default()).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(
        wall().edit(&Edit::new().cell((0, 0), 2.0).expecting(7)).unwrap_err().kind(),
        ErrorKind::Conflict
    );
    let few_points = GraphOptions { points: Some(&[Point::default()]), ..Default::default() };
    assert_eq!(Map::from_arcs(2, &[], &few_points).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn files_are_read_as_the_options_say() {
    let cost = |text: &str, options: LoadOptions| {
        let map = Map::parse(text, &options).unwrap();
        Solver::new().unwrap().solve(&map, "A", "B", &Default::default()).unwrap().cost()
    };
    let edges = Some(astard::TableFormat::Edges);
    assert_eq!(
        cost(
            "p,q,km\nB,A,2\n",
            LoadOptions { format: edges, columns: Some(("q", "p")), ..Default::default() }
        ),
        2.0
    );
    assert_eq!(
        cost("A,nan,B\n", LoadOptions { unknown: Some(5.0), letters: Some("AB"), ..Default::default() }),
        6.0
    );
}

#[test]
fn graphs_are_loaded_edited_and_saved() {
    let undirected = LoadOptions { undirected: true, cost_column: Some("km"), ..Default::default() };
    let map = Map::parse("from,to,km\na,b,1\nb,c,1\na,c,5\n", &undirected).unwrap();
    let cost = |map: &Map| Solver::new().unwrap().solve(map, "c", "a", &Default::default()).unwrap().cost();
    assert_eq!(cost(&map), 2.0);
    map.edit(&Edit::new().arcs_between("b", "a", WALL).arc(0, 9.0)).unwrap();
    assert_eq!((cost(&map), map.arcs().unwrap()[0].weight), (5.0, 9.0));
    let file = format!("{}/saved.astar", env!("CARGO_TARGET_TMPDIR"));
    map.save(&file).unwrap();
    assert_eq!(Map::load(&file, &Default::default()).unwrap().arcs(), map.arcs());
}

#[test]
fn batches_fields_and_matrices_agree() {
    let (solver, map, plain) = (Solver::new().unwrap(), wall(), Options::default());
    let field = solver.reach(&map, (1, 2), &plain).unwrap();
    let goals: Vec<Place> = field.reached.iter().map(|reached| reached.node.into()).collect();
    let matrix = solver.matrix(&map, &[(3, 2).into(), (1, 2).into()], &goals, &plain).unwrap();
    let answers = solver
        .batch(&map, goals.iter().map(|&goal| ((1, 2), goal)), &Options { threads: 3, ..plain })
        .unwrap();
    assert_eq!(answers.len(), 32);
    for (i, reached) in field.reached.iter().enumerate() {
        assert_eq!((answers[i].cost(), matrix[(1, i)], matrix[(0, i)]), (reached.cost, reached.cost, WALL));
    }
    let exits = [(6, 4).into(), (0, 2).into()];
    assert_eq!(solver.batch(&map, [Query::to_any((1, 2), &exits)], &plain).unwrap()[0].goal(), Some(1));
}

#[test]
fn preparing_reports_progress_and_can_be_cancelled() {
    let map = wall();
    let cancelled = map.prepare(&PrepareOptions { progress: Some(&|_| false), ..Default::default() });
    assert_eq!((cancelled.unwrap_err().kind(), map.info().unwrap().index_bytes), (ErrorKind::Cancelled, 0));
    let last = Mutex::new(0.0);
    let note = |fraction| {
        *last.lock().unwrap() = fraction;
        true
    };
    map.prepare(&PrepareOptions { progress: Some(&note), ..Default::default() }).unwrap();
    assert_eq!((*last.lock().unwrap(), map.info().unwrap().moves), (1.0, Some(Moves::Four)));
    assert_eq!(across(&map, Options::default()).unwrap().algorithm(), "index");
}

#[test]
fn threads_share_a_map_and_a_closure() {
    let (solver, map, calls) = (Solver::new().unwrap(), wall(), AtomicUsize::new(0));
    let columns_left = |node: Node| {
        calls.fetch_add(1, Ordering::Relaxed);
        f64::from((node.xy().0 - 5).abs())
    };
    let options =
        Options { heuristic: Heuristic::Closure(&columns_left, Promise::Consistent), ..Default::default() };
    thread::scope(|scope| {
        let threads = [(); 8].map(|()| scope.spawn(|| solver.solve(&map, (1, 2), (5, 2), &options).unwrap()));
        for answer in threads.map(|thread| thread.join().unwrap()) {
            assert_eq!((answer.cost(), answer.optimal(), answer.heuristic()), (8.0, true, "callback"));
        }
    });
    assert!(calls.into_inner() >= 8 * 8);
}

#[test]
fn a_panic_comes_out_of_the_call() {
    fn options() -> Options<'static> {
        Options {
            heuristic: Heuristic::Closure(&|_| panic!("lost"), Promise::Nothing),
            threads: 2,
            ..Default::default()
        }
    }
    let calls: [fn(); 5] = [
        || drop(across(&wall(), options())),
        || drop(Solver::new().unwrap().batch(&wall(), [((0, 0), (6, 4)); 9], &options())),
        || {
            drop(
                Solver::new()
                    .unwrap()
                    .search(&wall(), (0, 0), &[(6, 4).into()], &options())
                    .unwrap()
                    .finish(),
            )
        },
        || {
            drop(
                wall().prepare(&PrepareOptions { progress: Some(&|_| panic!("lost")), ..Default::default() }),
            )
        },
        || {
            drop(
                search_implicit(0, count_up, |_| 0.0, |n| n > 5 && panic!("lost"), &Default::default())
                    .unwrap()
                    .finish(),
            )
        },
    ];
    for call in calls {
        assert_eq!(catch_unwind(call).unwrap_err().downcast_ref(), Some(&"lost"));
    }
}

#[test]
fn a_search_outlives_its_map_and_keeps_its_revision() {
    let map = wall();
    let options = Options { algorithm: Algorithm::AStar, ..Default::default() };
    let mut search = Solver::new().unwrap().search(&map, (1, 2), &[(5, 2).into()], &options).unwrap().step(2);
    assert_eq!(search.next().unwrap().unwrap().expanded, 2);
    assert_eq!(search.best_path().unwrap()[0].xy(), (1, 2));
    map.edit(&Edit::new().rectangle((3, 0), (1, 5), WALL)).unwrap();
    drop(map);
    let answer = thread::spawn(|| search.finish()).join().unwrap().unwrap();
    assert_eq!((answer.cost(), answer.revision()), (8.0, 1));
}

#[test]
fn an_endless_search_is_stopped_by_a_canceller_or_by_its_memory_limit() {
    let mut search = search_implicit(0, count_up, |_| 0.0, |_| false, &Default::default()).unwrap();
    assert!(search.next().unwrap().is_ok());
    let canceller = search.canceller();
    thread::spawn(move || canceller.cancel()).join().unwrap();
    assert_eq!(search.next().unwrap().unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(search.next().is_none());

    let small = ImplicitOptions { max_bytes: 1 << 20, ..Default::default() };
    let answer = search_implicit(0, count_up, |_| 0.0, |_| false, &small).unwrap().finish().unwrap();
    assert_eq!(answer.outcome(), Outcome::LimitReached);
}

#[test]
fn fields_lead_to_their_ends_and_paths_pass_their_stops() -> Result<()> {
    let (solver, map, plain) =
        (Solver::new()?, Map::parse("...\n##.", &Default::default())?, Options::default());
    let goals = [(0, 1).into(), (2, 1).into()];
    let dense = solver.field(&map, Ends::To(&goals), true, &plain)?;
    assert_eq!((&dense.shape[..], &dense.costs[..]), (&[2, 3][..], &[3.0, 2.0, 1.0, WALL, WALL, 0.0][..]));
    assert_eq!((dense.leads.follow(0)?, dense.leads.follow(3)?), (vec![0, 1, 2, 5], vec![]));
    assert!(solver.field(&map, Ends::To(&goals), false, &plain)?.leads.follow(0).is_err());
    let listed = solver.reach_many(&map, Ends::From(&goals), &plain)?;
    assert_eq!((listed.leads.follow(2)?, listed.leads.sources), (vec![2, 1, 0], vec![1; 4]));

    let options = Options { via: &[(2, 0).into()], more_starts: &goals, ..plain };
    let answer = solver.solve(&map, (0, 0), (1, 0), &options)?;
    assert_eq!((answer.start(), answer.legs()), (Some(2), &[1.0, 1.0][..]));
    Ok(())
}

#[test]
fn an_any_angle_path_is_a_line() -> Result<()> {
    let (solver, map) = (Solver::new()?, wall());
    let options = Options { moves: Some(Moves::AnyAngle), ..Options::default() };
    let line = [(1.25, 1.0), (2.5, 0.5), (3.5, 0.5), (5.0, 1.0)].map(|(x, y)| Point { x, y });
    let mut search = solver.search(&map, line[0], &[line[3].into()], &options)?;
    assert_eq!(search.best_line()?, &line[..1]);
    let answer = search.finish()?;
    assert_eq!((answer.line(), answer.path()), (&line[..], &[][..]));
    Ok(())
}
