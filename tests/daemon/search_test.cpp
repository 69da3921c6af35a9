#include "tests/daemon/served.h"

namespace astar::daemon {
namespace {

class Searches : public Served {
 protected:
  static Result result_of(const std::vector<v1::StreamSearchResponse>& messages) {
    wire::ResultReader reader;
    for (const auto& message : messages) reader.add_part(message.progress().path_part());
    return reader.read(messages.back().result());
  }

  static void expect_started_progress_result(const std::vector<v1::StreamSearchResponse>& messages) {
    ASSERT_GE(messages.size(), 2);
    EXPECT_TRUE(messages.front().has_started());
    for (std::size_t i = 1; i + 1 < messages.size(); ++i) EXPECT_TRUE(messages[i].has_progress());
    EXPECT_TRUE(messages.back().has_result());
  }
};

TEST_F(Searches, AGridTypedAsRowsIsAnsweredWithPoints) {
  const auto reply = call(&Searching::Search, R"(
      map {grid {rows: [".#.", "..."]}} from {x: 0 y: 0} to {name: "2,0"} options {heuristic: "manhattan"})");
  const v1::Result& result = reply.body.result();
  EXPECT_EQ(result.outcome(), v1::OUTCOME_FOUND);
  EXPECT_EQ(result.cost(), 4);
  EXPECT_TRUE(result.optimal());
  EXPECT_THAT(result.path(), Is("places: [{x: 0 y: 0}, {x: 0 y: 1}, {x: 1 y: 1}, {x: 2 y: 1}, {x: 2 y: 0}]"));
  EXPECT_THAT(result.method(),
              Is("algorithm: ALGORITHM_ASTAR heuristic: 'manhattan' moves: MOVES_FOUR exact: true"));
}

TEST_F(Searches, AGraphIsAnsweredWithNamesAndArcs) {
  const auto reply = call(&Searching::Search, R"(
      map {graph {arcs: [{from: "1" to: "3" weight: 9}, {from: "1" to: "2.0" weight: 0},
                         {from: "3" to: "2" weight: 2}] undirected: true}}
      from {name: "1"} to {name: "3"})");
  EXPECT_EQ(reply.body.result().cost(), 2);
  EXPECT_THAT(reply.body.result().path(),
              Is("places: [{name: '1'}, {name: '2.0'}, {name: '3'}] arcs: [2, 5]"));
}

TEST_F(Searches, WorldQueriesAreAnsweredWithPositions) {
  const auto on_grid = call(&Searching::Search, R"(
      map {grid {rows: "#.." frame {resolution: 0.5 origin_x: 10}}} from {x: 10.1 y: 0.1} to {x: 11.4 y: 0.1}
      options {world: true snap: 0.6})");
  EXPECT_EQ(on_grid.body.result().cost(), 0.5);
  EXPECT_THAT(on_grid.body.result().path(), Is("places: [{x: 10.75 y: 0.25}, {x: 11.25 y: 0.25}]"));
  EXPECT_THAT(on_grid.body.result().snapped_start(), Is("x: 10.75 y: 0.25 id: 1"));

  const auto on_graph = call(&Searching::Search, R"(
      map {graph {arcs {from: "a" to: "b" weight: 7} coordinates: COORDINATES_PLANAR
                  nodes: [{name: "b" x: 3 y: 4}, {name: "a" x: 0 y: 0}]}}
      from {x: 1 y: 0} to {x: 3 y: 3} options {world: true})");
  EXPECT_THAT(on_graph.body.result().path(),
              Is("places: [{name: 'a' x: 0 y: 0}, {name: 'b' x: 3 y: 4}] arcs: 0"));
}

TEST_F(Searches, NoPathAndLimitsAreOutcomes) {
  const std::string query = "map {grid {rows: '...#.'}} from {x: 0 y: 0} ";
  for (const auto& [rest, outcome] :
       {std::pair("to {x: 4 y: 0}", v1::OUTCOME_UNREACHABLE),
        {"to {x: 3 y: 0}", v1::OUTCOME_GOAL_BLOCKED},
        {"to {x: 2 y: 0} options {max_cost: 0}", v1::OUTCOME_LIMIT_REACHED},
        {"to {x: 2 y: 0} options {avoid {x: 0 y: 0}}", v1::OUTCOME_START_BLOCKED},
        {"to {x: 4 y: 0} options {partial: true}", v1::OUTCOME_PARTIAL}}) {
    const v1::Result result = call(&Searching::Search, query + rest).body.result();
    EXPECT_EQ(result.outcome(), outcome) << rest;
    EXPECT_EQ(result.has_cost(), outcome == v1::OUTCOME_PARTIAL) << rest;
  }
}

TEST_F(Searches, PathsAreAsCompactAsAskedFor) {
  const std::string query = "map {grid {rows: '....'}} from {id: 0} to {id: 3} ";
  const auto result = [&](const char* rest) { return call(&Searching::Search, query + rest).body.result(); };
  EXPECT_THAT(result("encoding: ENCODING_PACKED").path(), Is("nodes: [0, 1, 2, 3]"));
  EXPECT_THAT(result("encoding: ENCODING_PACKED options {path_form: PATH_FORM_WAYPOINTS}").path(),
              Is("nodes: [0, 3]"));
  for (const char* rest : {"encoding: ENCODING_OMITTED", "options {path_form: PATH_FORM_NONE}"}) {
    EXPECT_FALSE(result(rest).has_path());
    EXPECT_EQ(result(rest).cost(), 3);
  }
}

TEST_F(Searches, BadRequestsNameTheirCause) {
  const std::string map = "map {grid {rows: '..'}} ";
  const std::string ends = " from {id: 0} to {id: 1} ";
  const std::vector<std::pair<std::string, std::string>> invalid = {
      {ends, "'map' is missing"},
      {map + "to {id: 1}", "'from' is missing"},
      {map + "from {id: 0}", "no goal"},
      {map + "from {x: 1} to {id: 1}", "no y"},
      {map + "from {x: 5 y: 0} to {id: 1}", "5,0"},
      {map + ends + "options {moves: 99}", "'moves' has the unknown value 99"},
      {map + ends + "options {algorithm: -1}", "'algorithm' has the unknown value -1"},
      {map + ends + "encoding: 7", "'encoding' has the unknown value 7"},
      {"map {grid {}}" + ends, "no rows"},
      {"map {grid {rows: ['..', '...']}}" + ends, "rows"},
      {"map {grid {rows: 'p sp 100000000 0'}}" + ends, "not those of a text grid"},
      {"map {grid {rows: ['astar graph', 'coordinates none']}}" + ends, "not those of a text grid"},
      {"map {graph {arcs {from: 'a' to: 'b'}}}" + ends, "arcs[0] has no weight"},
      {"map {graph {arcs {from: 'a' weight: 1}}}" + ends, "arcs[0] lacks"},
      {"map {graph {arcs {from: 'a' to: 'b' weight: -2}}}" + ends, "-2"},
      {"map {graph {nodes {name: 'a' x: 1 y: 1}}}" + ends, "coordinates"},
      {"map {graph {arcs {from: 'a' to: 'b' weight: 1} coordinates: 1}}" + ends, "'a' has no position"}};
  for (const auto& [request, words] : invalid) {
    EXPECT_THAT(call(&Searching::Search, request), Fails(grpc::INVALID_ARGUMENT, words));
  }
  EXPECT_THAT(call(&Searching::Search, "map {name: 'nowhere'}" + ends), Fails(grpc::NOT_FOUND, "nowhere"));
  EXPECT_THAT(
      call(&Searching::Search, map + ends + "options {heuristic: '" + std::string(20'000, '%') + "'}"),
      Fails(grpc::NOT_FOUND, "%%%"));
  put("wide", winding_grid(1000, 1));
  EXPECT_THAT(
      call(&Searching::Search, "map {name: 'wide'} from {id: 998} to {id: 0} options {heuristic: 'slow'}"),
      Fails(grpc::FAILED_PRECONDITION, "slow"));
}

TEST_F(Searches, ProgressGrowsAndCarriesTheBestPath) {
  const Grid grid = random_grid(200, 0.2);
  put("map", grid);
  const auto reply = call(&Searching::StreamSearch, R"(
      map {name: "map"} from {x: 0 y: 0} to {x: 199 y: 199} options {heuristic: "zero"}
      encoding: ENCODING_PACKED progress_interval_ms: 0)");
  expect_started_progress_result(reply.body);
  ASSERT_GT(reply.body.size(), 2);
  EXPECT_THAT(reply.body[0].started(), Is(R"(
      method {algorithm: ALGORITHM_ASTAR heuristic: "zero" moves: MOVES_EIGHT exact: true} revision: 1
      shape {grid {width: 200 height: 200 moves: MOVES_EIGHT}}
      start {x: 0 y: 0 id: 0} goals {x: 199 y: 199 id: 13041863})"));
  for (std::size_t i = 1; i + 1 < reply.body.size(); ++i) {
    const v1::Progress& progress = reply.body[i].progress();
    EXPECT_GT(progress.expanded(), reply.body[i - 1].progress().expanded());
    EXPECT_EQ(progress.best_path().nodes().at(0), 0);
    EXPECT_FALSE(progress.has_trace());
  }
  EXPECT_EQ(fields_of(result_of(reply.body)),
            fields_of(direct(grid, {.heuristic = "zero"}).solve(Point{0, 0}, Point{199, 199})));
}

TEST_F(Searches, ATraceLosesNothing) {
  const Grid grid = random_grid(350, 0.1);
  put("map", grid);
  const auto reply = call(&Searching::StreamSearch, R"(
      map {name: "map"} from {x: 0 y: 0} to {x: 349 y: 349} options {heuristic: "zero"} trace: true)");
  expect_started_progress_result(reply.body);

  Search search = direct(grid, {.heuristic = "zero"}, Tracing::on);
  const Place goal = Point{349, 349};
  search.start(Point{0, 0}, {&goal, 1});
  search.advance(kUnlimited);
  std::span<const Event> expected = search.events();
  ASSERT_GT(expected.size(), 200'000);  // more than one message can hold
  for (const auto& message : reply.body) {
    const std::vector<Event> events = wire::from_wire(message.progress().trace());
    ASSERT_LE(events.size(), expected.size());
    ASSERT_TRUE(
        std::equal(events.begin(), events.end(), expected.begin(), [](const Event& a, const Event& b) {
          return a.node == b.node && a.parent == b.parent && a.g == b.g && a.f == b.f && a.kind == b.kind;
        }));
    expected = expected.subspan(events.size());
  }
  EXPECT_TRUE(expected.empty());
}

TEST_F(Searches, APathOfAnyLengthReachesAStockClient) {
  const Grid grid = winding_grid(1500, 1501);
  put("map", grid);
  const std::string query = "map {name: 'map'} from {x: 0 y: 0} to {x: 0 y: 1500} encoding: ENCODING_PACKED";
  EXPECT_THAT(call(&Searching::Search, query), Fails(grpc::OUT_OF_RANGE, "StreamSearch"));
  const auto reply = call(&Searching::StreamSearch, query + " progress_interval_ms: 0");
  expect_started_progress_result(reply.body);
  const Result result = result_of(reply.body);
  EXPECT_GT(result.path.nodes.size(), 1 << 20);
  EXPECT_TRUE(result.path.nodes == direct(grid).solve(Point{0, 0}, Point{0, 1500}).path.nodes);
}

TEST_F(Searches, APathOfLongNamesComesInParts) {
  constexpr NodeId kNodes = 3000;
  std::vector<std::string> names;
  std::vector<Arc> arcs;
  for (NodeId node = 0; node < kNodes; ++node) {
    names.push_back(std::string(2000, 'n') + std::to_string(node));
    if (node > 0) arcs.push_back({node - 1, node, 1});
  }
  put("map", Graph(NodeNames::listed(names), arcs));
  const auto reply = call(&Searching::StreamSearch, "map {name: 'map'} from {id: 0} to {id: 2999}");
  ASSERT_TRUE(reply.ok()) << reply.error_message();
  v1::Path path;
  for (const auto& message : reply.body) path.MergeFrom(message.progress().path_part());
  EXPECT_TRUE(reply.body.back().result().path_in_parts());
  EXPECT_TRUE(std::ranges::equal(path.places(), names, {}, &v1::Place::name));
  ASSERT_EQ(path.arcs_size(), kNodes - 1);
  EXPECT_EQ(path.arcs(kNodes - 2), kNodes - 2);
}

TEST(InProcess, ServesAHeldMapWithNoPort) {
  Server server(test_plugins(), {.limits = Limits::for_one_user()});
  EXPECT_EQ(server.port(), 0);
  auto request = parse<v1::SearchRequest>("from {x: 0 y: 0} to {x: 0 y: 2}");
  request.mutable_map()->set_name(server.hold(winding_grid(4, 3)));
  grpc::ClientContext context;
  v1::SearchResponse response;
  ASSERT_TRUE(v1::SearchService::NewStub(server.channel())->Search(&context, request, &response).ok());
  EXPECT_EQ(response.result().cost(), 8);
}

}  // namespace
}  // namespace astar::daemon
