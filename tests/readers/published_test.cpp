#include <cstdlib>
#include <filesystem>

#include "readers/maze_cases.h"
#include "readers/query_file.h"
#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

namespace astar::readers_test {
namespace {

const std::string kData = ASTAR_SOURCE_DIR "/../shared/data/";

class Published : public testing::Test {
 protected:
  void SetUp() override {
    if (std::filesystem::exists(kData)) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << kData << " is missing";
    GTEST_SKIP() << kData << " is missing";
  }

  static int open_cells(const std::string& path) {
    const Grid grid = as<Grid>(read_map(kData + path));
    int count = 0;
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) count += static_cast<int>(grid.is_open(x, y));
    }
    return count;
  }
};

TEST_F(Published, ScenariosFitTheirMaps) {
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator(kData + "movingai")) {
    if (entry.path().extension() != ".map") continue;
    ++maps;
    const Grid grid = as<Grid>(read_map(entry.path()));
    const QueryFile file = read_queries(entry.path().string() + ".scen");
    EXPECT_EQ(file.width, grid.width());
    EXPECT_EQ(file.height, grid.height());
    for (const FileQuery& query : file.queries) {
      const Point start = std::get<Point>(query.from);
      ASSERT_TRUE(grid.is_open(static_cast<int>(start.x), static_cast<int>(start.y))) << entry.path();
    }
  }
  EXPECT_EQ(maps, 12);
}

TEST_F(Published, NewYorkHasItsNodesArcsAndQueries) {
  const std::string roads = kData + "roads/USA-road-d.NY";
  const Graph graph = as<Graph>(read_map(roads + ".gr.gz", {.nodes = roads + ".co.gz"}));
  EXPECT_EQ(graph.node_count(), 264'346);
  EXPECT_EQ(graph.arc_count(), 733'846);
  EXPECT_EQ(graph.points()[0], (Point{-73.530767, 41.085396}));
  EXPECT_NEAR(graph.cost_per_length(), 7.15, 0.01);
  EXPECT_EQ(read_queries(roads + ".p2p").queries.size(), 1000);
}

TEST_F(Published, TablesKeepTheirEdges) {
  const Graph osaka = as<Graph>(
      read_map(kData + "csv/osmnx_osaka_edges.csv", {.nodes = kData + "csv/osmnx_osaka_nodes.csv"}));
  EXPECT_EQ(osaka.coordinates(), Coordinates::geographic);
  EXPECT_EQ(osaka.points()[0], (Point{135.4977923, 34.7091201}));
  EXPECT_EQ(osaka.names().name(osaka.arc(0).head), "5822714326");
  EXPECT_EQ(osaka.arc_count(), 4729);
  EXPECT_EQ(osaka.arc(0).weight, 8.308539363829281);
  EXPECT_EQ(as<Graph>(read_map(kData + "csv/pgrouting_sample_edges.csv")).arc_count(), 30);
}

TEST_F(Published, ARasterAndASparseMatrixLoad) {
  EXPECT_EQ(open_cells("formats/cellmap.asc"), 59);
  EXPECT_EQ(as<Graph>(read_map(kData + "formats/chesapeake.mtx")).arc_count(), 340);
}

// The counts come from NumPy, over the images as Pillow reads them.
TEST_F(Published, RosMapsHaveTheirFreeCells) {
  EXPECT_EQ(open_cells("ros/aws_warehouse/map.yaml"), 93698);
  EXPECT_EQ(open_cells("ros/nav2_depot/depot.yaml"), 170587);
  EXPECT_EQ(open_cells("ros/nav2_depot_speed/depot_speed.yaml"), 181693);
  EXPECT_EQ(open_cells("ros/nav2_tb3_sandbox/tb3_sandbox.yaml"), 7903);
  EXPECT_EQ(open_cells("ros/nav2_testmap/testmap.yaml"), 71);
  EXPECT_EQ(open_cells("ros/nav2_warehouse/warehouse.yaml"), 1422292);
}

TEST_F(Published, TheMazeSampleHasThreeCases) {
  const auto cases = read_maze_cases(kData + "mazes/sample.txt");
  ASSERT_EQ(cases.size(), 3);
  EXPECT_EQ(cases[2].goal, (Point{19, 14}));
}

}  // namespace
}  // namespace astar::readers_test
