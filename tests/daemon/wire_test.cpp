#include "daemon/net/listen_address.h"
#include "solver/error.h"
#include "tests/daemon/served.h"
#include "wire/known_fields.h"

namespace astar::daemon {
namespace {

TEST(Wire, AnAddedFieldIsFoundAtAnyDepthOnlyWhenItIsSet) {
  // `micros` has the number 16, and `opened` has 15.
  EXPECT_EQ(wire::added_field_in(parse<v1::BatchSearchResponse>("answers {columns {micros: 1}}")), "micros");
  EXPECT_EQ(wire::added_field_in(parse<v1::BatchSearchResponse>("answers {columns {opened: 1}}")), "");
}

TEST(Wire, EveryOptionSurvivesTheTrip) {
  const std::string text = R"(
      moves: MOVES_EIGHT_ONE_SIDE world: true avoid {x: 0 y: 1.5} avoid {name: "a"} avoid {id: 0}
      agent_size: 0 radius: 2 snap: 3 max_cost: 0 algorithm: ALGORITHM_GREEDY heuristic: "h" weight: 0
      within: 4 partial: true smooth: true max_expansions: 0 path_form: PATH_FORM_WAYPOINTS
      terrain: "W=2" turn_cost: 5 clearance: [6, 7] via {id: 1} more_starts {id: 2})";
  const auto message = parse<v1::Options>(text);
  std::vector<const google::protobuf::FieldDescriptor*> used;
  v1::Options::GetReflection()->ListFields(message, &used);
  ASSERT_EQ(used.size(), v1::Options::descriptor()->field_count());

  const Options options = wire::from_wire(message);
  EXPECT_EQ(options.moves, Moves::eight_one_side);
  EXPECT_EQ(options.algorithm, Algorithm::greedy);
  EXPECT_EQ(options.max_cost, 0);
  EXPECT_EQ(options.max_expansions, 0);
  EXPECT_THAT(wire::to_wire(options), Is(text));
  EXPECT_THAT(wire::to_wire(Options{}), Is(""));
  EXPECT_THAT(wire::to_wire(wire::from_wire(v1::Options())), Is(""));
}

TEST(Wire, EditsSurviveTheTrip) {
  const Edit edit = wire::from_wire(parse<v1::Edit>(R"(
      cells {x: 1 y: 2 wall: true} cells {width: 3 height: 4 wall: false} cells {cost: 0.5}
      cell_xs: [5, 6] cell_ys: [7, 8] cell_costs: [inf, 2] arc_ids: 9 arc_weights: 3
      arcs {id: 0 weight: 0} arcs {from {name: "a"} to {id: 1} closed: true} expected_revision: 7)"));
  EXPECT_THAT(wire::to_wire(edit), Is(R"(
      cells {x: 1 y: 2 wall: true} cells {width: 3 height: 4 wall: false} cells {cost: 0.5}
      cells {x: 5 y: 7 wall: true} cells {x: 6 y: 8 cost: 2}
      arcs {id: 0 weight: 0} arcs {from {name: "a"} to {id: 1} weight: inf} arc_ids: 9 arc_weights: 3
      expected_revision: 7)"));
}

TEST(Wire, GrowthAndArraysSurviveTheTrip) {
  const char* text = R"(cells {width: 2 costs: [inf, 3]} all_weights: [1, 2] remove_arcs {id: 0}
      remove_arcs {from {name: "a"} to {id: 1}} remove_nodes {name: "b"} add_nodes {name: ""}
      add_nodes {name: "c" x: 0 y: 2} add_arcs {from {name: "c"} to {id: 0} weight: 0})";
  EXPECT_THAT(wire::to_wire(wire::from_wire(parse<v1::Edit>(text))), Is(text));
}

TEST(Wire, AnEditThatSaysNothingIsRefused) {
  for (const char* text : {"cells {x: 1}", "arcs {id: 1}", "arcs {id: 1 closed: false}", "arcs {weight: 1}",
                           "arcs {from {id: 1} weight: 1}", "arcs {id: 1 from {id: 1} to {id: 2} weight: 1}",
                           "cells {cost: 1 costs: 2}", "remove_arcs {}", "remove_nodes {}", "add_nodes {}",
                           "add_nodes {name: 'a' x: 1}", "add_arcs {from {id: 1} to {id: 2}}"}) {
    EXPECT_THROW(wire::from_wire(parse<v1::Edit>(text)), Error) << text;
  }
}

TEST(Wire, ColumnsOfUnequalLengthAreRefused) {
  const auto answers = parse<v1::Answers>("columns {outcomes: OUTCOME_FOUND node_counts: 9}");
  EXPECT_THROW(wire::ResultReader().read(answers, [](std::uint64_t, Result&) {}), Error);
  EXPECT_THROW(wire::from_wire(parse<v1::Trace>("nodes: 1")), Error);
  for (const char* text : {"cell_xs: 1 cell_ys: 1", "cell_xs: 1 cell_costs: 1", "cell_ys: 1 cell_costs: 1",
                           "arc_ids: 1", "arc_weights: 1"}) {
    EXPECT_THROW(wire::from_wire(parse<v1::Edit>(text)), Error) << text;
  }
}

TEST(ListenAddress, TellsLoopbackFromTheRest) {
  for (const char* text : {"127.0.0.1:0", "127.8.9.1:65535", "localhost:1", "[::1]:50051"}) {
    EXPECT_TRUE(parse_listen_address(text).is_loopback) << text;
  }
  for (const char* text : {"0.0.0.0:1", "[::]:1", "128.0.0.1:1", "1.0.0.127:1"}) {
    EXPECT_FALSE(parse_listen_address(text).is_loopback) << text;
  }
  for (const char* text : {"", "50051", ":1", "127.0.0.1", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1",
                           "127.0.0.1.example:1", "::1:1", "unix:/a:1"}) {
    EXPECT_THROW(parse_listen_address(text), Error) << text;
  }
}

}  // namespace
}  // namespace astar::daemon
