#include <sstream>

#include "readers/write_map.h"
#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

namespace astar::readers_test {
namespace {

std::string written(const Map& map) {
  std::ostringstream out;
  write_map(map, out);
  return out.str();
}

TEST(WriteMap, SpellsSimpleGridsInLetters) {
  EXPECT_EQ(written(parse_map({"m", "#1\n91\n"})),
            "astar grid\nmoves 4\nframe none\ncells 2 2 letters\n@.\n9.\nend\n");
}

TEST(WriteMap, KeepsIndexesAndLosesNoMapToTheirDamage) {
  const AnyMap map = parse_map({"m", "#.\n91\n"});
  const std::vector<SavedIndex> saved = {{Moves::four, 7, std::string(100, '\xF0') + '\0'}, {Moves::eight}};
  std::ostringstream out;
  write_map(map, out, saved);
  const std::string text = out.str();
  std::vector<SavedIndex> indexes;
  parse_map({"m", text}, {}, &indexes);
  ASSERT_EQ(indexes.size(), 2);
  EXPECT_EQ(indexes[0].max_bytes, 7);
  EXPECT_EQ(indexes[0].order, saved[0].order);
  EXPECT_EQ(indexes[1].moves, Moves::eight);
  for (std::size_t i = written(map).size() + std::string_view("index ").size(); i < text.size(); ++i) {
    EXPECT_EQ(written(parse_map({"m", text.substr(0, i)}, {}, &indexes)), written(map));
    EXPECT_EQ(written(parse_map({"m", std::string(text).replace(i, 1, "?")}, {}, &indexes)), written(map));
  }
}

TEST(WriteMap, KeepsEveryBitOfAGrid) {
  for (const std::array<double, 2> costs :
       {std::array{1.0, 1.0}, {kInfinity, 3}, {1.0 / 3, kInfinity}, {1e-90, 10}}) {
    Grid grid = Grid::from_costs(1, 2, costs, Moves::eight_one_side);
    grid.set_frame({0.1, {-1.0 / 7, 2}, 0.3});
    const Grid copy = as<Grid>(parse_map({"m", written(grid)}));
    EXPECT_EQ(spell(copy), spell(grid));
    EXPECT_EQ(copy.moves(), Moves::eight_one_side);
    const WorldFrame frame = frame_or_default(copy);
    EXPECT_EQ(frame.resolution, 0.1);
    EXPECT_EQ(frame.origin, (Point{-1.0 / 7, 2}));
    EXPECT_EQ(frame.yaw, 0.3);
  }
}

TEST(WriteMap, KeepsEveryBitOfAGraph) {
  const std::array<Arc, 3> arcs = {{{2, 0, 0.1}, {0, 1, kInfinity}, {0, 0, 0}}};
  const std::vector<Point> points = {{1.0 / 3, 2}, {-0.0, 0}, {-170, 80}, {5, 5}};
  for (const NodeNames& names :
       {NodeNames::numbered(4, 7), NodeNames::listed({"", " a\r\n\"b\" 5%", "Köln", "alone"})}) {
    for (const Graph& graph : {Graph(names, arcs), Graph(names, arcs, Coordinates::geographic, points),
                               Graph(names, arcs, Coordinates::planar, points)}) {
      const Graph copy = as<Graph>(parse_map({"m", written(graph)}));
      EXPECT_EQ(spell(copy), spell(graph));
      EXPECT_EQ(copy.names().name(3), names.name(3));
    }
  }
}

TEST(WriteMap, KeepsWhatEditsRemoved) {
  Graph graph(NodeNames::numbered(3, 1), std::vector<Arc>{{0, 1, 1}, {1, 2, 1}, {0, 1, 2}});
  graph.remove(std::vector<NodeId>{2}, std::vector<ArcId>{0});
  const std::string text = written(graph);
  const Graph copy = as<Graph>(parse_map({"m", text}));
  EXPECT_THAT(copy.removed_nodes(), testing::ElementsAre(2));
  EXPECT_THAT(copy.removed_arcs(), testing::ElementsAre(0, 1));
  EXPECT_THAT(read(text.substr(0, text.find("removed")) + "removed nodes 1\n3\nremoved arcs 0\nend\n"),
              fails_at("m, line 9", "3 is not one of the 3 nodes"));
}

TEST(WriteMap, ACopyThatRepeatsANameIsRefused) {
  EXPECT_THAT(read("astar graph\ncoordinates none\nnodes 2 named\n\"a%1B\"\n\"a%1b\"\narcs 0\nend\n"),
              fails_at("m, line 5", "two nodes are called 'a\\x1B'"));
}

TEST(WriteMap, ACopyThatIsCutOffIsRefused) {
  for (const char* source : {"1.5,2\n3,4.25\n", "from,to,cost\nA,B,125\n"}) {
    const std::string text = written(parse_map({"m", source}));
    for (std::size_t size = text.find('\n'); size + 1 < text.size(); ++size) {
      EXPECT_THAT(read(text.substr(0, size)), testing::StartsWith("m, line ")) << text.substr(0, size);
    }
  }
}

}  // namespace
}  // namespace astar::readers_test
