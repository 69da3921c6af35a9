// Networks in GraphML and GeoJSON.

#include <sstream>

#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

std::string graphml(std::string_view keys, std::string_view direction, std::string_view content) {
  std::string text = "<?xml version='1.0'?>\n<!-- <graph> -->\n<graphml>";
  std::istringstream words{std::string(keys)};
  for (std::string owner, name; words >> owner >> name;)
    text += fmt::format("<key id='{0}' for='{1}' attr.name='{0}'/>", name, owner);
  return text + fmt::format("\n<graph edgedefault='{}'>\n{}</graph></graphml>", direction, content);
}

std::string data_of(std::string_view pairs) {
  std::string text;
  std::istringstream words{std::string(pairs)};
  for (std::string key, value; words >> key >> value;)
    text += fmt::format("<data key='{}'> {}\n</data>", key, value);
  return text;
}

std::string xml_node(std::string_view id, std::string_view pairs = "") {
  return fmt::format("<node id='{}'>{}</node>", id, data_of(pairs));
}

std::string xml_edge(std::string_view tail, std::string_view head, std::string_view pairs = "") {
  return fmt::format("<edge source='{}' target='{}'>{}</edge>", tail, head, data_of(pairs));
}

const std::string kTwoNodes = xml_node("a") + xml_node("b");

TEST(Graphml, FollowsTheDirectionOfTheGraphAndOfEachEdge) {
  const std::string edge = xml_edge("b", "a", "weight 2.5");
  EXPECT_EQ(read(graphml("edge weight", "directed", kTwoNodes + edge + xml_edge("a", "b"))), "b>a:2.5 a>b:1");
  EXPECT_EQ(read(graphml("edge weight", "undirected", kTwoNodes + edge)), "b>a:2.5 a>b:2.5");
  EXPECT_EQ(read(graphml("", "undirected", kTwoNodes + "<edge source='a' target='b' directed='true'/>")),
            "a>b:1");
}

TEST(Graphml, TakesDefaultsAndOneNameUnderSeveralKeys) {
  EXPECT_EQ(read("\xEF\xBB\xBF<graphml><key id='0' for='edge' attr.name='length'><default>7</default></key>"
                 "<key id='1' for='edge' attr.name='length'/><graph edgedefault='directed'>" +
                 kTwoNodes + xml_edge("a", "b") + xml_edge("b", "a", "1 3") + "</graph></graphml>"),
            "a>b:7 b>a:3");
}

TEST(Graphml, ReadsOneWayStreetsAsOsmnxWritesThem) {
  const char* keys = "edge length edge oneway edge from edge to";
  EXPECT_EQ(read(graphml(keys, "directed", kTwoNodes + xml_edge("a", "b", "length 4 oneway False"))),
            "a>b:4");
  EXPECT_EQ(
      read(graphml(keys, "undirected", kTwoNodes + xml_edge("a", "b", "length 4 oneway True from b to a"))),
      "b>a:4");
  EXPECT_THAT(read(graphml("edge oneway", "undirected", kTwoNodes + xml_edge("a", "b", "oneway True"))),
              fails_at("m, line 6", "undirected, but marked oneway"));
}

TEST(Graphml, TellsDegreesByTheCoordinateSystem) {
  const auto placed = [](std::string_view crs) {
    return read(graphml("graph crs node x node y", "directed", data_of(crs) + xml_node("a", "x 8 y 41")));
  };
  EXPECT_EQ(placed("crs epsg:4326"), " | geographic a@8,41");
  EXPECT_EQ(placed("crs EPSG:32629"), " | planar a@8,41");
  EXPECT_EQ(placed(""), " | planar a@8,41");
}

TEST(Graphml, RefusesWhatItCannotHonour) {
  const std::string timed = graphml("edge length edge travel_time", "directed",
                                    kTwoNodes + xml_edge("a", "b", "length 1 travel_time 2"));
  EXPECT_THAT(read(timed), testing::HasSubstr("--cost-column"));
  EXPECT_EQ(read(timed, {.cost_column = "travel_time"}), "a>b:2");
  EXPECT_THAT(read(graphml("edge length", "directed", kTwoNodes + xml_edge("a", "b"))),
              fails_at("m, line 5", "length"));
  EXPECT_THAT(read(graphml("", "directed", "<hyperedge/>")), fails_at("m, line 5", "hyperedge"));
  EXPECT_THAT(read(graphml("", "directed", "<node id='a'><graph/></node>")),
              fails_at("m, line 5", "second graph"));
  EXPECT_THAT(read(graphml("", "directed", "<node id='a'>")), fails_at("m, line 5", "mismatched tag"));
  EXPECT_THAT(read("<graphml>" + repeated("<a>", 200)), fails_at("m, line 1", "limit"));
}

std::string line_feature(std::string_view positions, std::string_view properties = "") {
  return fmt::format(
      R"({{"type": "Feature", "properties": {{{}}}, "geometry": {{"type": "LineString", "coordinates": [{}]}}}})",
      properties, positions);
}

std::string planar_lines(const std::string& features) {
  return R"({"features": [)" + features +
         R"(], "crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::32629"}}})";
}

std::string arcs_of(const std::string& text, const LoadOptions& options = {}) {
  const std::string spelled = read(text, options);
  return spelled.substr(0, spelled.find(" | "));
}

TEST(Geojson, JoinsLinesWhereTheyShareAPosition) {
  EXPECT_EQ(arcs_of(planar_lines(line_feature("[0,0],[3,4],[3,4],[3,5]", R"("oneway": true, "lanes": 2)") +
                                 ',' + line_feature("[3,4],[5,4]"))),
            "0,0>3,4:5 3,4>3,5:1 3,4>5,4:2 5,4>3,4:2");
  EXPECT_EQ(arcs_of(planar_lines(line_feature("[0,0],[1,0,5]", R"("oneway": -1)"))), "1,0,5>0,0:1");
}

TEST(Geojson, SharesAWeightOutAlongItsLine) {
  const std::string lines =
      planar_lines(line_feature("[0,0],[1,0],[4,0]", R"("oneway": "yes", "duration": 40)"));
  EXPECT_EQ(arcs_of(lines), "0,0>1,0:10 1,0>4,0:30");
  EXPECT_EQ(arcs_of(lines, {.cost_column = "none"}), "0,0>1,0:1 1,0>4,0:3");
}

TEST(Geojson, MeasuresDegreesInMetres) {
  EXPECT_THAT(read(R"({"type": "MultiLineString", "coordinates": [[[0,0],[0,1]]]})"),
              testing::AllOf(testing::StartsWith("0,0>0,1:11119"), testing::HasSubstr("geographic")));
}

TEST(Geojson, JoinsLinesThatNameTheirEndsOnlyThere) {
  const std::string first = line_feature("[0,0],[1,0],[2,0]", R"("u": 7, "v": 8)") + ',';
  EXPECT_EQ(arcs_of(planar_lines(first + line_feature("[1,-1],[1,0],[1,3]", R"("u": 1, "v": 2)"))),
            "7>8:2 1>2:4");
  EXPECT_THAT(read(planar_lines(first + line_feature("[5,5],[6,6]", R"("u": 7, "v": 9)"))),
              fails_at("m", "feature 2: 'u' is '7', which stood elsewhere"));
}

TEST(Geojson, NamesThePlaceOfAFault) {
  EXPECT_THAT(read(planar_lines(line_feature("[0,0],[1]"))),
              fails_at("m", "feature 1: '[1]' is not a position"));
  EXPECT_THAT(read("{\"features\": [\n\noops]}"), fails_at("m, line 3", "faulty at 'oops"));
  EXPECT_THAT(read(planar_lines("")), fails_at("m", "no LineString"));
  EXPECT_THAT(read("{\"features\": " + repeated("[", 200)), fails_at("m", "limit"));
}

}  // namespace
}  // namespace astar::readers_test
