#include "tests/daemon/served.h"

namespace astar::daemon {
namespace {

using Floods = Served;

TEST_F(Floods, ADistanceFieldStopsAtItsBudget) {
  const std::string map = "map {grid {rows: '#....'}} ";
  EXPECT_THAT(call(&Searching::Reach, map + "from {x: 1 y: 0} options {max_cost: 1}").body,
              testing::ElementsAre(Is("revision: 1 places: [{x: 1 y: 0}, {x: 2 y: 0}] costs: [0, 1]")));
  EXPECT_THAT(call(&Searching::Reach, map + "from {x: 0 y: 0}").body,
              testing::ElementsAre(Is("revision: 1")));
  EXPECT_THAT(call(&Searching::Reach, map + "from {id: 1} options {smooth: true}"),
              Fails(grpc::INVALID_ARGUMENT, "'smooth'"));
  EXPECT_THAT(call(&Searching::Reach, map + "from {id: 1} options {snap: 1 path_form: PATH_FORM_NONE}"),
              Fails(grpc::INVALID_ARGUMENT, "'path_form'"));
}

TEST_F(Floods, ALargeDistanceFieldReachesAStockClient) {
  put("map", random_grid(700, 0));
  const auto reply =
      call(&Searching::Reach,
           "map {name: 'map'} from {id: 0} options {moves: MOVES_FOUR} encoding: ENCODING_PACKED");
  int nodes = 0;
  for (const v1::ReachResponse& message : reply.body) {
    nodes += message.nodes_size();
    ASSERT_TRUE(std::ranges::equal(message.nodes(), message.costs(), {},
                                   [](NodeId node) { return x_of(node) + y_of(node); }));
  }
  EXPECT_EQ(nodes, 700 * 700);
}

TEST_F(Floods, PackedNodesSayWhatANumberedGraphCallsThem) {
  const std::vector<Arc> arcs = {{0, 1, 2}};
  put("numbered", Graph(NodeNames::numbered(2, 7), arcs));
  put("named", Graph(NodeNames::listed({"a", "b"}), arcs));
  const std::string query = "from {id: 0} encoding: ENCODING_PACKED map {name: ";
  EXPECT_EQ(call(&Searching::Reach, query + "'numbered'}").body.at(0).first_number(), 7);
  EXPECT_FALSE(call(&Searching::Reach, query + "'named'}").body.at(0).has_first_number());
  EXPECT_THAT(call(&Searching::Search, query + "'numbered'} to {id: 1}").body.result().path(),
              Is("nodes: [0, 1] arcs: 0 first_number: 7"));
}

TEST_F(Floods, AMatrixHasARowForEachStart) {
  const std::string map = "map {grid {rows: '...#.'}} ";
  v1::CostMatrixResponse whole;
  for (const auto& part :
       call(&Searching::CostMatrix, map + "from: [{id: 0}, {id: 4}] to: [{id: 2}, {id: 4}]").body) {
    whole.MergeFrom(part);
  }
  EXPECT_THAT(whole, Is("revision: 1 rows {costs: [2, inf]} rows {start: 1 costs: [inf, 0]}"));
  EXPECT_THAT(call(&Searching::CostMatrix, map + "to {id: 0}"), Fails(grpc::INVALID_ARGUMENT, "'from'"));
  EXPECT_THAT(call(&Searching::CostMatrix, map + "from {id: 9} to {id: 0}"),
              Fails(grpc::INVALID_ARGUMENT, "9,0"));
}

TEST_F(Floods, ALargeMatrixReachesAStockClient) {
  constexpr int kGoals = 120'000;
  put("map", winding_grid(100, 1));
  auto request = parse<v1::CostMatrixRequest>("map {name: 'map'}");
  for (int start = 0; start < 5; ++start) request.add_from()->set_id(start);
  for (int goal = 0; goal < kGoals; ++goal) request.add_to()->set_id(goal % 97);
  int cells = 0;
  for (const v1::CostMatrixResponse& message : call(&Searching::CostMatrix, request).body) {
    for (const auto& row : message.rows()) {
      ASSERT_EQ((row.start() * kGoals) + row.first_goal(), cells);
      for (const double cost : row.costs()) {
        ASSERT_EQ(cost, std::abs((cells / kGoals) - (cells % kGoals % 97)));
        ++cells;
      }
    }
  }
  EXPECT_EQ(cells, 5 * kGoals);
}

}  // namespace
}  // namespace astar::daemon
