#include <cstdlib>
#include <filesystem>

#include "readers/query_file.h"
#include "tests/daemon/served.h"

namespace astar::daemon {
namespace {

class Batches : public Served {
 protected:
  static std::vector<Result> results_of(const std::vector<v1::BatchSearchResponse>& messages) {
    std::vector<Result> results;
    wire::ResultReader reader;
    for (const auto& message : messages) {
      reader.read(message.answers(), [&](std::uint64_t query, Result& result) {
        EXPECT_EQ(query, results.size());
        results.push_back(result);
      });
    }
    return results;
  }

  std::vector<Result> answer(const v1::BatchSearchRequest& request) {
    const auto reply = call(&Searching::BatchSearch, request);
    EXPECT_TRUE(reply.ok()) << reply.error_message();
    return results_of(reply.body);
  }
};

TEST_F(Batches, EveryFormGivesTheSolversAnswersInOrder) {
  const Grid grid = random_grid(40, 0.35);
  put("map", grid);
  auto request =
      parse<v1::BatchSearchRequest>("batch {map {name: 'map'} options {snap: 1} encoding: ENCODING_PACKED}");
  v1::Batch& batch = *request.mutable_batch();
  Search search = direct(grid, wire::from_wire(batch.options()));
  std::vector<Result> expected;
  std::mt19937 random(2);
  const auto any_cell = [&] {
    return cell_at(static_cast<int>(random() % 40), static_cast<int>(random() % 40));
  };
  for (int i = 0; i < 300; ++i) {
    const Place from = any_cell();
    const std::vector<Place> goals(1 + (i % 2), any_cell());
    v1::Query& query = *batch.add_queries();
    *query.mutable_from() = wire::to_wire(from);
    for (const Place& goal : goals) *query.add_to() = wire::to_wire(goal);
    expected.push_back(search.solve(from, goals));
  }
  for (int i = 0; i < 2000; ++i) {
    batch.add_starts(any_cell());
    batch.add_goals(any_cell());
    expected.push_back(search.solve(batch.starts(i), batch.goals(i)));
  }

  for (const bool columns : {false, true}) {
    batch.set_columns(columns);
    batch.set_threads(columns ? 0 : 1);
    const std::vector<Result> results = answer(request);
    ASSERT_EQ(results.size(), expected.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      ASSERT_EQ(fields_of(results[i]), fields_of(expected[i])) << i;
  }
}

TEST_F(Batches, APreparedMapAnswersWithLookUpsOfTheSameCost) {
  put("map", random_grid(40, 0.3));
  auto request = parse<v1::BatchSearchRequest>("batch {map {name: 'map'} columns: true}");
  for (int i = 0; i < 1600; ++i) {
    request.mutable_batch()->add_starts(cell_at(i % 40, i / 40));
    request.mutable_batch()->add_goals(cell_at(i * 7 % 40, i * 11 % 37));
  }
  const std::vector<Result> searched = answer(request);
  ASSERT_TRUE(call(&Admin::PrepareMap, "name: 'map'").ok());
  const std::vector<Result> looked_up = answer(request);
  ASSERT_EQ(looked_up.size(), 1600);
  for (std::size_t i = 0; i < looked_up.size(); ++i) {
    ASSERT_EQ(looked_up[i].method.algorithm, Algorithm::index);
    ASSERT_EQ(looked_up[i].outcome, searched.at(i).outcome);
    ASSERT_THAT(looked_up[i].cost, testing::DoubleNear(searched[i].cost, 1e-9));
  }
}

TEST_F(Batches, ColumnsCarryArcsUnlessPathsAreOmitted) {
  auto request = parse<v1::BatchSearchRequest>(R"(batch {
      map {graph {arcs: [{from: "a" to: "b" weight: 1}, {from: "b" to: "c" weight: 2}]}}
      starts: [0, 2, 1] goals: [2, 0, 2] columns: true})");
  std::vector<Result> results = answer(request);
  EXPECT_THAT(results.at(0).path.arcs, testing::ElementsAre(0, 1));
  EXPECT_EQ(results.at(1).outcome, Outcome::unreachable);
  EXPECT_THAT(results.at(2).path.nodes, testing::ElementsAre(1, 2));

  request.mutable_batch()->set_encoding(v1::ENCODING_OMITTED);
  results = answer(request);
  EXPECT_EQ(results.at(0).cost, 3);
  EXPECT_TRUE(results.at(0).path.empty() && results.at(0).path.arcs.empty());
}

TEST_F(Batches, LongPathsAmongShortOnesReachAStockClient) {
  put("map", winding_grid(1500, 1501));
  auto request = parse<v1::BatchSearchRequest>("batch {map {name: 'map'} columns: true threads: 1}");
  const std::vector<int> rows = {0, 0, 0, 1500, 0, 1000, 1000, 0};
  for (const int y : rows) {
    request.mutable_batch()->add_starts(0);
    request.mutable_batch()->add_goals(cell_at(5, y));
  }
  const std::vector<Result> results = answer(request);
  ASSERT_EQ(results.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(results[i].path.nodes.size(), results[i].cost + 1);
    EXPECT_EQ(results[i].path.nodes.back(), cell_at(5, rows[i]));
  }
}

TEST_F(Batches, ABadQueryEndsABatchAfterTheAnswersBeforeIt) {
  const std::string map = "batch {map {grid {rows: '...'}} ";
  const auto reply = call(&Searching::BatchSearch, map + "starts: [0, 0, 7, 0] goals: [1, 2, 2, 2]}");
  EXPECT_THAT(reply, Fails(grpc::INVALID_ARGUMENT, "query 2: start 7,0"));
  EXPECT_EQ(results_of(reply.body).size(), 2);
  EXPECT_THAT(call(&Searching::BatchSearch, map + "starts: 0}"),
              Fails(grpc::INVALID_ARGUMENT, "1 starts but 0 goals"));
  EXPECT_TRUE(answer(parse<v1::BatchSearchRequest>(map + "}")).empty());
}

TEST_F(Batches, AStreamFollowsEditsAndOutlivesABadQuery) {
  ASSERT_TRUE(put({"name: 'map' grid {rows: ['...', '...']}"}).ok());
  grpc::ClientContext context;
  const auto stream = searching_->StreamQueries(&context);
  const auto ask = [&](const std::string& batch) {
    v1::StreamQueriesResponse response;
    stream->Write(parse<v1::StreamQueriesRequest>("batch {" + batch + "}"));
    stream->Read(&response);
    return response.answers();
  };
  EXPECT_EQ(ask("map {name: 'map'} options {heuristic: 'zero'} starts: 0 goals: 2").results().at(0).cost(),
            2);
  EXPECT_EQ(server_->load().search_bytes, 0);

  ASSERT_TRUE(call(&Admin::EditMap, "name: 'map' edit {cells {x: 1 wall: true}}").ok());
  const v1::Result edited = ask("starts: 0 goals: 2").results().at(0);
  EXPECT_EQ(edited.cost(), 4);
  EXPECT_EQ(edited.revision(), 2);
  EXPECT_EQ(edited.method().heuristic(), "zero");

  const v1::Answers bad = ask("starts: 9 goals: 2");
  EXPECT_EQ(bad.first_query(), 2);
  EXPECT_EQ(bad.failure().code(), grpc::INVALID_ARGUMENT);
  EXPECT_EQ(ask("map {grid {rows: '.5.'}} starts: 0 goals: 2").results().at(0).cost(), 6);
  EXPECT_EQ(ask("starts: 0 goals: 1").results().at(0).cost(), 3);

  // The client has not closed its side.
  ask("options {heuristic: 'unheard-of'} starts: 0 goals: 2");
  EXPECT_THAT(stream->Finish(), Fails(grpc::NOT_FOUND, "unheard-of"));
}

TEST_F(Batches, AStreamAnswersEverythingThatWasSentAhead) {
  put("map", winding_grid(200, 1));
  grpc::ClientContext context;
  const auto stream = searching_->StreamQueries(&context);
  const std::jthread sender([&] {
    for (NodeId goal = 0; goal < 200; ++goal) {
      auto request = parse<v1::StreamQueriesRequest>("batch {map {name: 'map'} columns: true}");
      request.mutable_batch()->mutable_starts()->Resize(50, 0);
      request.mutable_batch()->mutable_goals()->Resize(50, goal);
      stream->Write(request);
    }
    stream->WritesDone();
  });
  std::uint64_t answered = 0;
  wire::ResultReader reader;
  for (v1::StreamQueriesResponse response; stream->Read(&response);) {
    reader.read(response.answers(), [&](std::uint64_t query, const Result& result) {
      ASSERT_EQ(query, answered++);
      ASSERT_EQ(result.cost, query / 50);
    });
  }
  EXPECT_EQ(answered, 10'000);
  EXPECT_TRUE(stream->Finish().ok());
}

TEST_F(Batches, MovingAiScenariosHaveTheirPublishedLengths) {
  const std::filesystem::path folder = ASTAR_SOURCE_DIR "/../shared/data/movingai";
  if (!exists(folder) && std::getenv("CI") == nullptr) GTEST_SKIP() << folder << " is missing";
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() != ".map") continue;
    ++maps;
    put(file.stem(), read_map(file));
    auto request = parse<v1::BatchSearchRequest>("batch {columns: true encoding: ENCODING_OMITTED}");
    request.mutable_batch()->mutable_map()->set_name(file.stem());
    const std::vector<FileQuery> queries = read_queries(file.string() + ".scen").queries;
    for (const FileQuery& given : queries) {
      v1::Query& query = *request.mutable_batch()->add_queries();
      *query.mutable_from() = wire::to_wire(given.from);
      *query.add_to() = wire::to_wire(given.to);
    }
    const std::vector<Result> results = answer(request);
    ASSERT_EQ(results.size(), queries.size());
    for (std::size_t i = 0; i < queries.size(); ++i) {
      const std::optional<ExpectedCost>& expected = queries[i].expected;
      ASSERT_TRUE(expected && expected->agrees_with(results[i].cost)) << file << ':' << queries[i].line;
    }
  }
  EXPECT_GT(maps, 0);
}

}  // namespace
}  // namespace astar::daemon
