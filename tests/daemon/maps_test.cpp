#include <sstream>

#include "readers/write_map.h"
#include "solver/fail.h"
#include "tests/daemon/served.h"

namespace astar::daemon {
namespace {

class Maps : public Served {
 protected:
  static std::string text_of(const Map& map) {
    std::ostringstream text;
    write_map(map, text);
    return text.str();
  }

  void expect_round_trip(const std::string& name, const Map& map) {
    put(name, map);
    wire::MapAssembler assembler;
    for (const auto& message : call(&Searching::DownloadMap, "name: '" + name + "'").body) {
      assembler.add(message.chunk());
    }
    EXPECT_TRUE(text_of(std::move(assembler).finish()) == text_of(map)) << name;
  }

  std::string upload(const std::string& chunk) {
    grpc::ClientContext context;
    v1::UploadMapResponse response;
    const auto writer = searching_->UploadMap(&context, &response);
    writer->WriteLast(parse<v1::UploadMapRequest>(chunk), {});
    EXPECT_TRUE(writer->Finish().ok());
    return response.map().name();
  }

  const std::string kTwoCells = R"(chunk {shape {grid {width: 2 height: 1}} walls: "\0\0"})";
};

TEST_F(Maps, EveryKindComesBackWhole) {
  Grid grid = random_grid(750, 0.3);
  expect_round_trip("walls", grid);
  grid.fill({3, 4, 5, 6}, 0.1);
  grid.set_moves(Moves::eight_any);
  grid.set_frame({0.05, {-1, 2}, 0.3});
  expect_round_trip("costs", grid);

  const std::vector<Arc> arcs = {{2, 0, 0}, {0, 1, kInfinity}, {2, 0, 0.1}};
  expect_round_trip("numbered", Graph(NodeNames::numbered(3, 1), arcs));
  expect_round_trip("named", Graph(NodeNames::listed({"Köln", "b", "c"}), arcs, Coordinates::geographic,
                                   {{7, 51}, {0, 0}, {-3.5, 4}}));

  std::vector<std::string> names;
  std::vector<Arc> chain;
  for (NodeId node = 0; node < 50'000; ++node) {
    names.push_back("n" + std::to_string(node));
    chain.push_back({node, node / 2, node * 0.5});
  }
  Graph large(NodeNames::listed(names), chain);
  expect_round_trip("large", large);
  large.remove(std::vector<NodeId>{7, 49'999}, std::vector<ArcId>{0, 40'000});
  expect_round_trip("shrunk", large);
}

TEST_F(Maps, TheColumnsOfArcsMayBeCutAnywhere) {
  wire::MapAssembler assembler;
  for (const char* chunk :
       {"shape {graph {node_count: 3 arc_count: 4 first_number: 0}} tails: 2 heads: 1 weights: 5",
        "tails: [0, 1]", "heads: 2 weights: [6, 7]", "heads: 0", "weights: 8", "tails: 2 heads: 0"}) {
    assembler.add(parse<v1::MapChunk>(chunk));
  }
  EXPECT_THROW(wire::MapAssembler(assembler).add(parse<v1::MapChunk>("heads: 0")), Error);
  const std::vector<Arc> arcs = {{2, 1, 5}, {0, 2, 6}, {1, 0, 7}, {2, 0, 8}};
  EXPECT_EQ(text_of(std::move(assembler).finish()), text_of(Graph(NodeNames::numbered(3, 0), arcs)));
}

TEST_F(Maps, AreListedReplacedAndRemoved) {
  ASSERT_TRUE(put({"name: 'b' grid {rows: '..'}"}).ok());
  ASSERT_TRUE(put({"name: 'a' graph {arcs {from: 'x' to: 'y' weight: 1}}"}).ok());
  EXPECT_THAT(put({"name: 'b' grid {rows: '...'}"}), Fails(grpc::ALREADY_EXISTS, "replace"));
  EXPECT_EQ(put({"name: 'b' replace: true grid {rows: '...'}"}).body.map().revision(), 2);

  const auto maps = call(&Searching::ListMaps, "").body.maps();
  ASSERT_EQ(maps.size(), 2);
  EXPECT_THAT(maps[0].shape(), Is("graph {node_count: 2 arc_count: 1}"));
  EXPECT_THAT(maps[1].shape(), Is("grid {width: 3 height: 1 moves: MOVES_FOUR}"));

  ASSERT_TRUE(call(&Admin::RemoveMap, "name: 'b'").ok());
  EXPECT_THAT(call(&Searching::DescribeMap, "name: 'b'"), Fails(grpc::NOT_FOUND, "'b'"));
  EXPECT_EQ(put({"name: 'b' grid {rows: '..'}"}).body.map().revision(), 3);
}

TEST_F(Maps, AnUploadMustMatchWhatItDeclares) {
  const std::string first = "name: 'a' chunk {shape {grid {width: 2 height: 2}} walls: 'ab'}";
  EXPECT_THAT(put({first}), Fails(grpc::INVALID_ARGUMENT, "4 walls, but 2"));
  EXPECT_THAT(put({first, "chunk {walls: 'abc'}"}), Fails(grpc::INVALID_ARGUMENT, "4 walls, but 5"));
  EXPECT_THAT(put({first, "chunk {costs: 1}"}), Fails(grpc::INVALID_ARGUMENT, "0 costs"));
  EXPECT_THAT(put({first, first}), Fails(grpc::INVALID_ARGUMENT, "only the first"));
  EXPECT_THAT(put({}), Fails(grpc::INVALID_ARGUMENT, "no map"));
  EXPECT_THAT(put({"name: 'a' chunk {walls: 'a'}"}), Fails(grpc::INVALID_ARGUMENT, "shape"));
  EXPECT_THAT(put({"name: 'a' grid {rows: '.'}", "grid {rows: '.'}"}),
              Fails(grpc::INVALID_ARGUMENT, "only message"));
  EXPECT_THAT(put({"name: 'a' chunk {shape {grid {width: 4000000000 height: 4000000000}}}"}),
              Fails(grpc::RESOURCE_EXHAUSTED, "limit"));
  EXPECT_THAT(put({"name: 'a' chunk {shape {graph {node_count: 4000000000}}}"}),
              Fails(grpc::RESOURCE_EXHAUSTED, "limit"));
  EXPECT_THAT(put({"name: 'a' chunk {shape {graph {node_count: 1 arc_count: 1 first_number: 0}} tails: 0 "
                   "heads: 5 weights: 1}"}),
              Fails(grpc::INVALID_ARGUMENT, "5"));
  EXPECT_THAT(call(&Searching::ListMaps, "").body, Is(""));
  EXPECT_TRUE(put({first, "chunk {walls: 'ab'}"}).ok());
}

TEST_F(Maps, ACancelledUploadLeavesTheOldMap) {
  ASSERT_TRUE(put({"name: 'a' grid {rows: '...'}"}).ok());
  ASSERT_TRUE(becomes_idle());
  grpc::ClientContext context;
  v1::PutMapResponse response;
  const auto writer = admin_->PutMap(&context, &response);
  writer->Write(parse<v1::PutMapRequest>("name: 'a' replace: true " + kTwoCells));
  ASSERT_TRUE(eventually([this] { return server_->load().calls == 1; }));
  context.TryCancel();
  ASSERT_TRUE(becomes_idle());
  EXPECT_EQ(call(&Searching::DescribeMap, "name: 'a'").body.map().revision(), 1);
}

TEST_F(Maps, UploadsPastTheMemoryForMapsAreRefused) {
  restart({.map_bytes = 1000});
  EXPECT_THAT(put({"name: 'a' chunk {shape {grid {width: 999 height: 999}} walls: '" +
                   std::string(2000, 'w') + "'}"}),
              Fails(grpc::RESOURCE_EXHAUSTED, "limit of 1000"));
  // Building this graph would find its bad weight, so it is refused before that.
  EXPECT_THAT(put({"name: 'a' chunk {shape {graph {node_count: 100000000 arc_count: 1 first_number: 0}} "
                   "tails: 0 heads: 0 weights: -1}"}),
              Fails(grpc::RESOURCE_EXHAUSTED, "limit of 1000"));
  EXPECT_TRUE(put({"name: 'a' " + kTwoCells}).ok());
}

TEST_F(Maps, AnUnnamedMapIsHiddenAndCanBeReleased) {
  const std::string name = "name: '" + upload(kTwoCells) + "'";
  EXPECT_EQ(call(&Searching::Search, "map {" + name + "} from {id: 0} to {id: 1}").body.result().cost(), 1);
  EXPECT_THAT(call(&Searching::ListMaps, "").body, Is(""));
  EXPECT_TRUE(call(&Searching::ReleaseMap, name).ok());
  EXPECT_THAT(call(&Searching::DescribeMap, name), Fails(grpc::NOT_FOUND, "upload it again"));

  ASSERT_TRUE(put({"name: 'a' " + kTwoCells}).ok());
  EXPECT_THAT(call(&Searching::ReleaseMap, "name: 'a'"), Fails(grpc::INVALID_ARGUMENT, "RemoveMap"));
}

TEST_F(Maps, AnUnnamedMapExpires) {
  restart({.maps = 1, .unnamed_map_idle = std::chrono::milliseconds(20)});
  upload(kTwoCells);
  EXPECT_TRUE(eventually([this] { return put({"name: 'a' " + kTwoCells}).ok(); }));
}

TEST_F(Maps, EditsAreAtomicAndCanExpectARevision) {
  ASSERT_TRUE(put({"name: 'a' graph {arcs {from: 'x' to: 'y' weight: 1}}"}).ok());
  const auto cost = [this] {
    return call(&Searching::Search, "map {name: 'a'} from {name: 'x'} to {name: 'y'}").body.result().cost();
  };
  const std::string change = "name: 'a' edit {arcs {from {name: 'x'} to {name: 'y'} weight: 5} ";
  EXPECT_THAT(call(&Admin::EditMap, change + "arcs {id: 8 weight: 1}}"), Fails(grpc::INVALID_ARGUMENT, "8"));
  EXPECT_THAT(call(&Admin::EditMap, change + "expected_revision: 4}"), Fails(grpc::ABORTED, "4"));
  EXPECT_EQ(cost(), 1);
  EXPECT_THAT(call(&Admin::EditMap, change + "expected_revision: 1}").body, Is("revision: 2 changes: 1"));
  EXPECT_EQ(cost(), 5);
}

TEST_F(Maps, ASearchInFlightKeepsItsRevision) {
  put("map", winding_grid(300, 1));
  grpc::ClientContext context;
  const auto reader = searching_->StreamSearch(
      &context, parse<v1::StreamSearchRequest>(
                    "map {name: 'map'} from {id: 0} to {id: 299} options {heuristic: 'slow'}"));
  v1::StreamSearchResponse message;
  ASSERT_TRUE(reader->Read(&message));
  ASSERT_TRUE(call(&Admin::EditMap, "name: 'map' edit {cells {x: 290 wall: true}}").ok());
  ASSERT_TRUE(call(&Admin::RemoveMap, "name: 'map'").ok());
  while (!message.has_result()) ASSERT_TRUE(reader->Read(&message));
  EXPECT_EQ(message.result().cost(), 299);
  EXPECT_EQ(message.result().revision(), 1);
}

TEST_F(Maps, PreparingReportsProgressAndIsThenUsed) {
  put("map", random_grid(60, 0.2));
  const std::string query = "map {name: 'map'} from {x: 0 y: 0} to {x: 59 y: 59}";
  const double cost = call(&Searching::Search, query).body.result().cost();

  const auto reply = call(&Admin::PrepareMap, "name: 'map'");
  ASSERT_GE(reply.body.size(), 2);
  EXPECT_TRUE(std::is_sorted(reply.body.begin(), reply.body.end() - 1,
                             [](const auto& a, const auto& b) { return a.progress() < b.progress(); }));
  EXPECT_TRUE(reply.body.back().index().ready());
  EXPECT_EQ(call(&Searching::DescribeMap, "name: 'map'").body.map().indexes().at(0).moves(), v1::MOVES_EIGHT);

  const v1::Result result = call(&Searching::Search, query).body.result();
  EXPECT_EQ(result.method().algorithm(), v1::ALGORITHM_INDEX);
  EXPECT_NEAR(result.cost(), cost, 1e-9 * cost);
}

TEST_F(Maps, PreparingCanBeCancelled) {
  put("map", random_grid(700, 0.2));
  grpc::ClientContext context;
  const auto reader = admin_->PrepareMap(&context, parse<v1::PrepareMapRequest>("name: 'map'"));
  v1::PrepareMapResponse message;
  ASSERT_TRUE(reader->Read(&message));
  context.TryCancel();
  ASSERT_TRUE(becomes_idle());
  EXPECT_EQ(call(&Searching::DescribeMap, "name: 'map'").body.map().indexes_size(), 0);
}

TEST_F(Maps, HeuristicsAreListed) {
  EXPECT_THAT(call(&Searching::ListHeuristics, "").body.heuristics(),
              testing::Contains(Is("name: 'slow' description: 'Takes its time'")));
}

}  // namespace
}  // namespace astar::daemon
