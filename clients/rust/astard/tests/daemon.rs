//! The client against real daemons, held to what the solver answers in process. `astard` must be on the PATH.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;
use std::{env, fs};

use astard::daemon::*;
use astard::*;

/// A daemon, and a folder that it runs in.
struct Daemon {
    folder: PathBuf,
    process: Option<Child>,
    address: String,
}

impl Daemon {
    fn unstarted() -> Self {
        let folder = env::temp_dir().join(uuid::Uuid::new_v4().to_string());
        fs::create_dir(&folder).unwrap();
        Self { folder, process: None, address: String::new() }
    }

    fn start(&mut self, flags: &str) {
        let mut command = Command::new("astard");
        command.args(["--http", "off"]).args(flags.split(' ')).current_dir(&self.folder);
        let process =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("astard is on the PATH");
        let output = self.process.insert(process).stdout.as_mut().unwrap();
        let line = BufReader::new(output).lines().next().expect("the daemon starts").unwrap();
        self.address = line.rsplit(' ').next().unwrap().into();
    }

    fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    async fn connect(&self, options: ConnectOptions<'_>) -> Result<Client> {
        Client::connect(&ConnectOptions { address: Some(&self.address), ..options }).await
    }

    fn make_certificate(&self, name: &str, is_authority: &str) -> (PathBuf, PathBuf) {
        let line = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN={name} \
             -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:{is_authority} \
             -keyout {name}.key -out {name}.pem"
        );
        let made = Command::new("openssl").args(line.split(' ')).current_dir(&self.folder).output().unwrap();
        assert!(made.status.success());
        (self.folder.join(format!("{name}.pem")), self.folder.join(format!("{name}.key")))
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.kill();
        fs::remove_dir_all(&self.folder).unwrap();
    }
}

const PLAIN: &str = "--listen 127.0.0.1:0 --store memory";

async fn served() -> (Daemon, Client) {
    let mut daemon = Daemon::unstarted();
    daemon.start(PLAIN);
    let client = daemon.connect(Default::default()).await.unwrap();
    (daemon, client)
}

/// 9 x 7 cells of half a metre, with a wall at x = 4 from y = 2 to 4.
fn room() -> Map {
    let walls: Vec<_> = (0..63).map(|i| i % 9 == 4 && (2..5).contains(&(i / 9))).collect();
    Map::from_walls(9, 7, &walls, &GridOptions { resolution: 0.5, ..Default::default() }).unwrap()
}

fn roads() -> Map {
    let arcs = [(0, 1, 2.0), (1, 2, 2.0), (0, 2, 5.0)].map(|(tail, head, weight)| Arc { tail, head, weight });
    let points = [0.0, 1e-5, 2e-5].map(|x| Point { x, y: 50.0 });
    let (names, points) = (Some(&["depot", "brücke", "gate"][..]), Some(&points[..]));
    Map::from_arcs(3, &arcs, &GraphOptions { names, points, coordinates: Coordinates::Geographic }).unwrap()
}

/// One corridor that winds through every other row.
fn snake(side: usize) -> Map {
    let is_wall = |x, y| y % 2 == 1 && x != if y % 4 == 1 { side - 1 } else { 0 };
    let walls: Vec<_> = (0..side * side).map(|i| is_wall(i % side, i / side)).collect();
    Map::from_walls(side, side, &walls, &Default::default()).unwrap()
}

/// All of an answer but its time.
fn whole(answer: &Answer) -> String {
    let start = (answer.snapped_start(), answer.snapped_start_distance());
    let goal = (answer.goal(), answer.snapped_goal(), answer.snapped_goal_distance());
    let work = (answer.heuristic(), answer.expanded(), answer.opened());
    format!(
        "{answer:?} {:?}",
        (answer.path(), answer.line(), answer.arcs(), answer.start(), answer.legs(), start, goal, work)
    )
}

fn kind<T>(outcome: Result<T>) -> ErrorKind {
    outcome.err().expect("it fails").kind()
}

#[tokio::test]
async fn each_option_gives_what_it_does_in_process() -> Result<()> {
    let (_daemon, client) = served().await;
    let (solver, local, plain) = (Solver::new()?, room(), Options::default());
    let remote = client.upload(&local).await?;
    let column: Vec<_> = (0..7).map(|y| (4, y).into()).collect();
    let (start, goals) = ((1, 3), [(8, 6).into(), (7, 3).into()]);
    let others = [(8, 5).into()];
    let mut seen = vec![];
    for options in [
        plain,
        Options { moves: Some(Moves::Eight), ..plain },
        Options { moves: Some(Moves::EightAny), ..plain },
        Options { avoid: &column, ..plain },
        Options { avoid: &column, partial: true, ..plain },
        Options { avoid: &[start.into()], ..plain },
        Options { avoid: &goals, ..plain },
        Options { avoid: &[start.into(), goals[1]], snap: 1.0, ..plain },
        Options { agent_size: 2, ..plain },
        Options { radius: 1.2, ..plain },
        Options { max_cost: Some(0.0), ..plain },
        Options { algorithm: Algorithm::AStar, max_cost: Some(WALL), ..plain },
        Options { algorithm: Algorithm::Greedy, ..plain },
        Options { heuristic: Heuristic::Plugin("zero"), ..plain },
        Options { weight: 3.0, ..plain },
        Options { within: 2.0, ..plain },
        Options { smooth: true, ..plain },
        Options { max_expansions: Some(3), ..plain },
        Options { path_form: PathForm::Waypoints, ..plain },
        Options { path_form: PathForm::None, ..plain },
        Options { via: &others, ..plain },
        Options { more_starts: &others, ..plain },
    ] {
        let expected = whole(&solver.solve_any(&local, start, &goals, &options)?);
        assert_eq!(whole(&remote.solve_any(start, &goals, &options).await?), expected);
        assert_eq!(whole(&remote.batch([Query::to_any(start, &goals)], &options).await?[0]), expected);
        let (here, there) = (solver.reach(&local, start, &options)?, remote.reach(start, &options).await?);
        assert_eq!(there.reached, here.reached);
        let (here, there) = (
            solver.reach_many(&local, Ends::To(&goals), &options)?,
            remote.reach_many(Ends::To(&goals), &options).await?,
        );
        assert_eq!((there.reached, there.leads), (here.reached, here.leads));
        let (here, there) = (
            solver.field(&local, Ends::From(&goals), true, &options)?,
            remote.field(Ends::From(&goals), true, &options).await?,
        );
        assert_eq!((there.shape, there.costs, there.leads), (here.shape, here.costs, here.leads));
        let starts = [start.into(), (0, 0).into(), (4, 3).into()];
        let there = remote.matrix(&starts, &goals, &options).await?;
        assert_eq!(there.costs, solver.matrix(&local, &starts, &goals, &options)?.costs);
        assert!(!seen.contains(&expected), "an option changed nothing: {expected}");
        seen.push(expected);
    }
    let straight = Options { moves: Some(Moves::AnyAngle), ..plain };
    let answer = remote.solve_any(start, &goals, &straight).await?;
    assert!(answer.line().len() > 1);
    assert_eq!(whole(&answer), whole(&solver.solve_any(&local, start, &goals, &straight)?));
    let (world, start, goal) = (Options { world: true, ..plain }, (0.7, 1.7), (3.7, 1.7));
    let answer = remote.solve(start, goal, &world).await?;
    assert_eq!((answer.cost(), whole(&answer)), (5.0, whole(&solver.solve(&local, start, goal, &world)?)));
    assert!(remote.batch(Vec::<Query>::new(), &plain).await?.is_empty());
    assert!(remote.matrix(&[], &goals, &plain).await?.costs.is_empty());
    Ok(())
}

#[tokio::test]
async fn hexes_and_voxels_are_the_same_in_the_daemon() -> Result<()> {
    let (_daemon, client) = served().await;
    let hexes = GridOptions { moves: Moves::HexOddRows, ..Default::default() };
    let hexes = client.put("hexes", &Map::from_walls(2, 3, &[false; 6], &hexes)?).await?;
    assert_eq!(hexes.solve((0, 0), (1, 2), &Default::default()).await?.cost(), 2.0);

    let local =
        Map::from_voxel_walls((2, 3, 5), &(0..30).map(|i| i % 7 == 1).collect::<Vec<_>>(), Moves::Six)?;
    let remote = client.put("voxels", &local).await?;
    assert_eq!(remote.download().await?.costs(), local.costs());
    let edit = Edit::new().voxels((0, 0, 0), (2, 3, 1), 2.0).voxel_patch((0, 0, 1), (1, 1, 2), &[1.0, 0.5]);
    local.edit(&edit)?;
    remote.edit(&edit).await?;
    assert_eq!(remote.download().await?.costs(), local.costs());
    let answer = remote.solve((0, 0, 0), (0, 0, 2), &Default::default()).await?;
    assert_eq!((answer.cost(), remote.info().await?.voxel(answer.path()[1])), (2.25, (0, 0, 1)));
    Ok(())
}

#[tokio::test]
async fn maps_come_back_as_they_went() -> Result<()> {
    let (_daemon, client) = served().await;
    let costs: Vec<_> = (0..300_000).map(|i| if i % 11 == 0 { WALL } else { f64::from(i % 7) }).collect();
    let (moves, origin) = (Moves::EightOneSide, Point { x: -3.0, y: 2.0 });
    let weighted =
        Map::from_costs(600, 500, &costs, &GridOptions { moves, resolution: 0.05, origin, yaw: 1.0 })?;
    let chain: Vec<_> = (0..100_000).map(|tail| Arc { tail, head: tail + 1, weight: tail.into() }).collect();
    let chain = Map::from_arcs(100_001, &chain, &Default::default())?;
    let dimacs = Map::parse("p sp 2 1\na 1 2 7\n", &Default::default())?;
    assert_eq!(
        (dimacs.info()?.first_number, roads().info()?.coordinates),
        (Some(1), Some(Coordinates::Geographic))
    );

    for (number, map) in [room(), weighted, snake(1101), roads(), chain, dimacs].iter().enumerate() {
        let name = format!("map-{number}");
        let (remote, mut info) = (client.put(&name, map).await?, map.info()?);
        let copy = client.map(&name).await?.download().await?;
        assert_eq!(copy.info()?, info);
        assert!((copy.costs(), copy.arcs()) == (map.costs(), map.arcs()));
        assert_eq!(copy.node_name(Node(1)), map.node_name(Node(1)));
        assert_eq!(copy.positions(&[Node(1)]), map.positions(&[Node(1)]));
        info.revision = remote.info().await?.revision;
        assert_eq!(client.maps().await?[&name], info);
    }
    Ok(())
}

#[tokio::test]
async fn growth_and_arrays_do_the_same_in_process_and_in_the_daemon() -> Result<()> {
    let (_daemon, client) = served().await;
    let local = Map::parse("from,to,cost\na,b,1\nb,c,1\nc,a,1\na,c,9\n", &Default::default())?;
    let remote = client.put("m", &local).await?;
    let growth =
        Edit::new().remove_node("b").remove_arc(2).remove_arcs_between("a", "c").add_node("hut", None);
    let growth = growth.add_arc("a", "hut", 2.0).add_arc("hut", "c", 3.0);
    let weights = Edit::new().weights([(5, 0.5)]).all_weights(&[7.0; 6]);
    for (edit, added) in [(growth, 4..6), (weights, 0..0)] {
        assert_eq!(local.apply(&edit)?.added_arcs, added);
        assert_eq!(remote.apply(&edit).await?.added_arcs, added);
    }
    assert_eq!(remote.solve("a", "c", &Options::default()).await?.cost(), 7.5);
    for copy in [remote.download().await?, client.put("copy", &local).await?.download().await?] {
        assert_eq!((copy.arcs()?, copy.removed()?), (local.arcs()?, (vec![Node(1)], vec![0, 1, 2, 3])));
    }

    let grid = Map::parse("...\n...", &Default::default())?;
    let remote = client.put("grid", &grid).await?;
    let patch = Edit::new().cell((2, 1), 9.0).patch((1, 0), (2, 2), &[2.0, WALL, 4.0, 5.0]);
    grid.edit(&patch)?;
    remote.edit(&patch).await?;
    for map in [&grid, &remote.download().await?] {
        assert_eq!(map.costs()?, [1.0, 2.0, WALL, 1.0, 4.0, 9.0]);
    }
    assert_eq!(kind(grid.edit(&Edit::new().patch((0, 0), (2, 2), &[1.0]))), ErrorKind::InvalidInput);
    Ok(())
}

#[tokio::test]
async fn maps_are_edited_prepared_replaced_and_removed() -> Result<()> {
    let (_daemon, client) = served().await;
    let (plain, map) = (Options::default(), client.put("m", &roads()).await?);
    assert_eq!(map.solve("depot", "gate", &plain).await?.arcs(), [0, 1]);
    let revision = map.edit(&Edit::new().arcs_between("depot", "brücke", WALL).arc(2, 6.0)).await?;
    let answer = map.solve(Node(0), "gate", &plain).await?;
    assert_eq!((answer.cost(), answer.arcs(), answer.revision()), (6.0, &[2][..], revision));
    assert_eq!(kind(map.edit(&Edit::new().arc(0, 1.0).expecting(revision - 1)).await), ErrorKind::Conflict);
    assert_eq!(kind(client.put("m", &room()).await), ErrorKind::Conflict);

    let map = client.replace("m", &room()).await?;
    let revision = map.edit(&Edit::new().rectangle((4, 0), (1, 7), WALL).cell((4, 3), 3.0)).await?;
    map.prepare(&Default::default()).await?;
    assert!(map.info().await?.index_bytes > 0);
    let answer = map.solve((1, 3), (7, 3), &Options { algorithm: Algorithm::Index, ..plain }).await?;
    assert_eq!((answer.cost(), answer.algorithm()), (8.0, "index"));
    assert_eq!(map.reach((0, 0), &plain).await?.revision, revision);
    assert_eq!(map.matrix(&[(0, 0).into()], &[(1, 0).into()], &plain).await?.revision, revision);

    client.remove("m").await?;
    assert_eq!(kind(map.info().await), ErrorKind::NotFound);
    let uploaded = client.upload(&room()).await?;
    assert!(client.maps().await?.is_empty());
    uploaded.clone().release().await?;
    assert_eq!(kind(uploaded.info().await), ErrorKind::NotFound);
    assert!(client.heuristics().await?.contains_key("octile"));
    Ok(())
}

#[tokio::test]
async fn a_trace_has_the_steps_of_one_in_process() -> Result<()> {
    let (_daemon, client) = served().await;
    let (local, goals) = (snake(301), [(300, 300).into()]);
    let options = Options { trace: true, ..Default::default() };
    let steps = Solver::new()?.search(&local, (0, 0), &goals, &options)?;
    let expected: Vec<_> = steps.flat_map(|progress| progress.unwrap().events).collect();

    let mut search = client.upload(&local).await?.search((0, 0), &goals, &options, Duration::ZERO).await?;
    let (mut events, mut reports) = (vec![], 0);
    while let Some(progress) = search.progress().await? {
        events.extend(progress.events);
        reports += 1;
    }
    assert!(reports > 1 && events == expected);
    assert_eq!(search.best_path()[0].xy(), (0, 0));
    assert!(search.progress().await?.is_none());
    assert_eq!(search.finish().await?.outcome(), Outcome::Found);
    Ok(())
}

#[tokio::test]
async fn unread_traces_stall_no_other_call() -> Result<()> {
    let (_daemon, client) = served().await;
    let (map, goals) = (client.upload(&snake(601)).await?, [(600, 600).into()]);
    let traced = Options { trace: true, ..Default::default() };
    let last = async {
        let mut searches = vec![];
        for _ in 0..5 {
            searches.push(map.search((0, 0), &goals, &traced, Duration::ZERO).await?);
        }
        searches.pop().unwrap().finish().await
    };
    let answer = tokio::time::timeout(Duration::from_secs(120), last).await.expect("it is stalled")?;
    assert_eq!(answer.outcome(), Outcome::Found);
    Ok(())
}

#[tokio::test]
async fn what_fills_several_messages_is_joined() -> Result<()> {
    let (_daemon, client) = served().await;
    let (local, plain, far) = (snake(1301), Options::default(), ((0, 0), (1300, 1300)));
    let (solver, remote) = (Solver::new()?, client.upload(&local).await?);
    let expected = solver.solve(&local, far.0, far.1, &plain)?;
    assert!(expected.path().len() > 800_000);
    assert!(remote.solve(far.0, far.1, &plain).await?.path() == expected.path());
    let answers = remote.batch([far, ((0, 0), (2, 0)), far], &plain).await?;
    assert!(answers[1].path().len() == 3 && answers[2].path() == expected.path());

    let field = remote.reach((0, 0), &plain).await?.reached;
    assert!(field == solver.reach(&local, (0, 0), &plain)?.reached);
    let goals: Vec<_> = field[..120_000].iter().map(|each| each.node.into()).collect();
    let matrix = remote.matrix(&goals[..2], &goals, &plain).await?;
    assert_eq!(
        (matrix.costs.len(), matrix[(0, 119_999)], matrix[(1, 119_999)]),
        (240_000, 119_999.0, 119_998.0)
    );
    Ok(())
}

#[tokio::test]
async fn progress_is_reported_and_cancels_and_calls_can_be_spawned() -> Result<()> {
    let (_daemon, client) = served().await;
    let map = client.upload(&room()).await?;
    let task = async move {
        let (fractions, queries) = (Mutex::new(vec![]), [((0, 0), (8, 6)); 100]);
        let follow = |fraction| {
            fractions.lock().unwrap().push(fraction);
            true
        };
        map.batch(queries, &Options { progress: Some(&follow), ..Default::default() }).await?;
        assert_eq!(fractions.lock().unwrap().last(), Some(&1.0));
        let refuse = |_| false;
        map.batch(queries, &Options { progress: Some(&refuse), ..Default::default() }).await
    };
    assert_eq!(kind(tokio::spawn(task).await.unwrap()), ErrorKind::Cancelled);
    Ok(())
}

#[tokio::test]
async fn bad_queries_fail_as_they_do_in_process() -> Result<()> {
    let (_daemon, client) = served().await;
    let (solver, local, plain) = (Solver::new()?, room(), Options::default());
    let map = client.upload(&local).await?;
    for (goal, options) in [
        ((99, 0), plain),
        ((1, 0), Options { agent_size: 0, ..plain }),
        ((1, 0), Options { heuristic: Heuristic::Plugin("none"), ..plain }),
    ] {
        let expected = kind(solver.solve(&local, (0, 0), goal, &options));
        assert_eq!(kind(map.solve((0, 0), goal, &options).await), expected);
        assert_eq!(kind(map.batch([((0, 0), goal)], &options).await), expected);
        assert_eq!(kind(map.search((0, 0), &[goal.into()], &options, Duration::ZERO).await), expected);
    }
    let closure = Options { heuristic: Heuristic::Closure(&|_| 0.0, Promise::Nothing), ..plain };
    assert_eq!(kind(map.solve((0, 0), (1, 0), &closure).await), ErrorKind::InvalidInput);
    assert_eq!(kind(client.put("no\nname", &local).await), ErrorKind::InvalidInput);
    Ok(())
}

#[tokio::test]
async fn calls_outlast_a_restart_and_a_watched_search_does_not() -> Result<()> {
    let mut daemon = Daemon::unstarted();
    let flags = format!("--listen unix:{}/socket --store maps.db", daemon.folder.display());
    daemon.start(&flags);
    let map = daemon.connect(Default::default()).await?.put("m", &snake(1001)).await?;
    // Its trace is far more than the connection holds, so it is still under way.
    let traced = Options { trace: true, ..Default::default() };
    let search = map.search((0, 0), &[(1000, 1000).into()], &traced, Duration::ZERO).await?;
    daemon.kill();
    assert_eq!(kind(search.finish().await), ErrorKind::Unavailable);
    assert_eq!(kind(daemon.connect(Default::default()).await), ErrorKind::Unavailable);

    let edit = Edit::new().cell((1, 0), 2.0);
    let (edited, ()) = tokio::join!(map.edit(&edit), async {
        tokio::time::sleep(Duration::from_millis(20)).await;
        daemon.start(&flags);
    });
    let answer = map.solve((0, 0), (2, 0), &Default::default()).await?;
    assert_eq!((answer.cost(), answer.revision()), (3.0, edited?));
    Ok(())
}

#[tokio::test]
async fn tokens_over_mutual_tls() -> Result<()> {
    let (searcher, admin) = ("searcher-0123456789", "the-admin-0123456789");
    let mut daemon = Daemon::unstarted();
    fs::write(daemon.folder.join("search"), searcher).unwrap();
    fs::write(daemon.folder.join("admin"), admin).unwrap();
    let ((server, _), (own, key)) =
        (daemon.make_certificate("server", "FALSE"), daemon.make_certificate("own", "FALSE"));
    daemon.start(&format!(
        "{PLAIN} --tls-cert server.pem --tls-key server.key --tls-client-ca own.pem \
         --search-tokens search --admin-tokens admin --plugin-dir ."
    ));
    let tls = ConnectOptions {
        tls_ca: Some(&server),
        tls_cert: Some(&own),
        tls_key: Some(&key),
        ..Default::default()
    };
    assert_eq!(kind(daemon.connect(tls).await?.maps().await), ErrorKind::NotAllowed);
    let client = daemon.connect(ConnectOptions { token: Some(admin), ..tls }).await?;
    assert!(!format!("{client:?}").contains(admin));
    client.put("room", &room()).await?;
    fs::write(daemon.folder.join("junk.so"), "no library").unwrap();
    let changes = client.reload_plugins().await?;
    assert!(changes[0].failed && changes[0].message.contains("junk"));

    let client = daemon.connect(ConnectOptions { token: Some(searcher), ..tls }).await?;
    assert_eq!(client.map("room").await?.solve((1, 3), (7, 3), &Default::default()).await?.cost(), 10.0);
    assert_eq!(kind(client.remove("room").await), ErrorKind::NotAllowed);

    for (options, expected) in [
        (ConnectOptions { tls_ca: Some(&own), ..tls }, ErrorKind::Unavailable),
        (ConnectOptions { tls_ca: Some(Path::new("missing.pem")), ..tls }, ErrorKind::NotFound),
        (ConnectOptions { tls_key: None, ..tls }, ErrorKind::InvalidInput),
        (ConnectOptions { token: Some("short"), ..tls }, ErrorKind::InvalidInput),
    ] {
        assert_eq!(kind(daemon.connect(options).await), expected);
    }
    Ok(())
}

#[tokio::test]
async fn a_daemon_that_shows_an_authoritys_certificate_is_refused_with_the_remedy() {
    let mut daemon = Daemon::unstarted();
    let (server, _) = daemon.make_certificate("server", "TRUE");
    daemon.start(&format!("{PLAIN} --tls-cert server.pem --tls-key server.key"));
    let error =
        daemon.connect(ConnectOptions { tls_ca: Some(&server), ..Default::default() }).await.unwrap_err();
    assert!(error.to_string().contains("basicConstraints=CA:FALSE"), "{error}");
}

#[tokio::test]
async fn links_arrows_and_classes_travel_with_a_grid() -> Result<()> {
    let (_daemon, client) = served().await;
    let loading = LoadOptions { terrain: Some("S=9"), links: &[((0, 2), (4, 2), 0.5)], ..Default::default() };
    let local = Map::parse(".>>>.\n.TWT.\n..S..\n", &loading)?;
    let remote = client.put("level", &local).await?;
    let edit = Edit::new().class((1, 2), (1, 1), "S").one_way((0, 1), (1, 1), Arrow::Down).link(
        (4, 0),
        (0, 0),
        40.0,
    );
    local.edit(&edit.clone().unlink((0, 2), (4, 2)))?;
    remote.edit(&edit.unlink((0, 2), (4, 2))).await?;
    assert_eq!(remote.download().await?.overlay()?, local.overlay()?);

    let options =
        Options { terrain: Some("S=2"), turn_cost: 10.0, clearance: Some((1.25, 5.0)), ..Default::default() };
    let cost = Solver::new()?.solve(&local, (4, 1), (0, 2), &options)?.cost();
    assert!((cost - 20.5).abs() < 1e-9, "{cost}");
    assert_eq!(remote.solve((4, 1), (0, 2), &options).await?.cost(), cost);
    Ok(())
}

#[tokio::test]
async fn fleets_are_planned_as_in_process() {
    let (_daemon, client) = served().await;
    let (solver, map) =
        (Solver::new().unwrap(), Map::parse("....\n....\n.#..", &Default::default()).unwrap());
    let remote = client.upload(&map).await.unwrap();
    let agents = [((0, 0), (3, 0)).into(), ((3, 0), (0, 0)).into(), Agent::idle((2, 1))];
    let options = FleetOptions { iterations: Some(50), order: true, ..Default::default() };
    let (here, there) =
        (solver.fleet(&map, &agents, &options).unwrap(), remote.fleet(&agents, &options).await.unwrap());
    assert_eq!((here.outcome, here.lower_bound, here.paths[0][0].xy()), (Outcome::Found, 6, (0, 0)));
    assert_eq!((&here.paths, &here.order, here.cost), (&there.paths, &there.order, there.cost));

    let mut planned: Vec<_> =
        agents.iter().zip(&here.paths).map(|(agent, path)| agent.following(path)).collect();
    assert_eq!(solver.check_fleet(&map, &planned, &Default::default()).unwrap(), None);
    let leap = [(2, 1).into(), (0, 2).into()];
    planned[2].path = AgentPath::Places(&leap);
    let flaw = remote.check_fleet(&planned, &Default::default()).await.unwrap();
    assert_eq!(flaw.as_ref().map(|it| (it.step, it.agents.clone())), Some((1, vec![2])));
    assert_eq!(flaw, solver.check_fleet(&map, &planned, &Default::default()).unwrap());

    let heard = Mutex::new(vec![]);
    let enough = |plan: &FleetPlan| {
        heard.lock().unwrap().push(plan.cost);
        false
    };
    let options = FleetOptions { on_plan: Some(&enough), ..options };
    let costs = [
        solver.fleet(&map, &agents, &options).unwrap().cost,
        remote.fleet(&agents, &options).await.unwrap().cost,
    ];
    assert_eq!(*heard.lock().unwrap(), costs);
}

#[tokio::test]
async fn streets_are_the_same_in_the_daemon() -> Result<()> {
    let mut daemon = Daemon::unstarted();
    daemon.start("--listen 127.0.0.1:0 --store memory");
    let client = daemon.connect(Default::default()).await?;
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../examples/village.osm");
    let how = LoadOptions { profile: Some("car"), metric: Some(Metric::Distance), ..Default::default() };
    let (solver, local) = (Solver::new()?, Map::load(file, &how)?);
    let remote = client.put("village", &local).await?;
    assert_eq!((local.info()?.way_count, remote.info().await?.restriction_count), (5, 1));

    let (start, goal) = (Point { x: 8.001, y: 49.9999 }, Point { x: 8.0041, y: 50.001 });
    let world = Options { world: true, ..Default::default() };
    let (ours, theirs) =
        (solver.solve(&local, start, goal, &world)?, remote.solve(start, goal, &world).await?);
    let journey = ours.journey().unwrap();
    assert_eq!(journey.streets.iter().map(|street| street.way).collect::<Vec<_>>(), [11, 12, 14, 15, 13]);
    assert_eq!(Some(journey), theirs.journey());
    assert_eq!([theirs.start_spot(), theirs.goal_spot()], [ours.start_spot(), ours.line().last().copied()]);
    assert!(geojson(theirs.line())?.starts_with(r#"{"type": "LineString", "coordinates": [[8.00"#));

    let (near, ends) = (Options { max_cost: Some(10.0), ..world }, [start.into()]);
    let area = solver.reach_many(&local, Ends::From(&ends), &near)?.stretches;
    assert_eq!(area.iter().map(|it| &it.name).collect::<Vec<_>>(), ["High Street"]);
    assert_eq!(area, remote.reach_many(Ends::From(&ends), &near).await?.stretches);

    let closure = Edit::new()
        .speed(StreetId::Segment(3, 6), 0.0)
        .speed(StreetId::Way(99), 5.0)
        .skipping_unknown_streets();
    remote.edit(&closure).await?;
    let copy = remote.download().await?;
    assert_eq!(solver.solve(&copy, start, goal, &world)?.outcome(), Outcome::Unreachable);
    copy.edit(&Edit::new().usual_speed(StreetId::Way(14)))?;
    assert_eq!(solver.solve(&copy, start, goal, &world)?.cost(), ours.cost());
    Ok(())
}
