#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

namespace astar::readers_test {
namespace {

const std::string kTwoNodes = "p sp 2 1\na 1 2 5\n";

std::string read_with_nodes(std::string_view graph, std::string_view nodes,
                            const std::string& coordinates = "") {
  return read(graph, {.nodes = "some/folder/second", .coordinates = coordinates}, nodes);
}

TEST(Dimacs, KeepsRepeatedArcsAndSkipsComments) {
  EXPECT_EQ(read("c from to\np sp 3 3\na 1 2 4\nc\n\na 1 2 3\na\t3 3 0.5\nc end"), "1>2:4 1>2:3 3>3:0.5");
  EXPECT_EQ(read(kTwoNodes, {.undirected = true}), "1>2:5 2>1:5");
}

TEST(Dimacs, MayLackCountsAndCountFromZero) {
  EXPECT_EQ(read("c arcs\na 0 1 4\na 1 2 0\n"), "0>1:4 1>2:0");
  EXPECT_EQ(read("a 2 1 4\n"), "2>1:4");
  EXPECT_EQ(read("p sp 2 1\na 1 0 4\n"), "1>0:4");
  EXPECT_EQ(as<Graph>(parse_map({"m", "a 7 4000000000 1\n"})).node_count(), 2);
  EXPECT_EQ(read_with_nodes("a 0 1 4\n", "p aux sp co 2\nv 1 3 4\nv 0 0 0\n"), "0>1:4 | planar 0@0,0 1@3,4");
}

TEST(EdgeList, NeverTakesPandasColumnNumbersForAnEdge) {
  for (const char* text : {"0,1,2\n1,2,4.0\n2,3,1.5\n", "0,1\nBonn,Trier\n", ",0,1,2\n0,5,6,4\n"})
    EXPECT_THAT(read(text, {.format = "edges"}), fails_at("m, line 1", "column numbers"));
  EXPECT_EQ(read("0,1,2\n1,2,1.5\n", {.format = "edges"}), "0>1:2 1>2:1.5");
  EXPECT_EQ(read("0,1\n1,2\n", {.format = "edges"}), "0>1:1 1>2:1");
  EXPECT_EQ(read("0,1\n", {.format = "edges"}), "0>1:1");
}

TEST(AdjacencyMatrix, ReadsTheSameWithAnyLabels) {
  const LoadOptions adjacency{.format = "adjacency"};
  for (const char* text :
       {",p,q\np,0,2\nq,3,0\n", "Distances\n\nfrom;p;q\nq;3,0;-\np;-;2,0\n", "p q\np 0 2\nq 3 0\n",
        "p,q\n0,2\n3,0\n", "\"\",\"p\",\"q\"\r\n\"p\",,2\r\n\"q\",3,\r\n"}) {
    EXPECT_THAT(read(text, adjacency), testing::AnyOf("p>q:2 q>p:3", "q>p:3 p>q:2")) << text;
  }
  for (const char* text :
       {"0 2\n3 0\n", "inf,2\n3,inf\n", ",2\n3,\n", ",0,1\n0,0,2\n1,3,0\n", "0,1\n0,2\n3,0\n"}) {
    EXPECT_EQ(read(text, adjacency), "0>1:2 1>0:3") << text;
  }
  EXPECT_EQ(read(",5,9\n5,0,2\n9,3,0\n", adjacency), "5>9:2 9>5:3");
  EXPECT_EQ(read("0,1\n1,0\n", adjacency), "0>1:1 1>0:1");
  EXPECT_EQ(read(",p,q\np,0,2\nq,0,0\n"), "p>q:2");
}

TEST(AdjacencyMatrix, AsksWhatIsInDoubt) {
  const std::string text = "0 0 inf\n1 0 inf\n1 1 0\n";
  EXPECT_THAT(read(text, {.format = "adjacency"}), fails_at("m, line 1", "--wall none"));
  EXPECT_EQ(read(text, {.wall = "none", .format = "adjacency"}), "0>1:0 1>0:1 2>0:1 2>1:1");
  EXPECT_EQ(read(text, {.wall = "0", .format = "adjacency"}), "1>0:1 2>0:1 2>1:1");
  const std::string titled = "# 999 means no edge\n0 999\n1 0\n";
  EXPECT_THAT(read(titled, {.format = "adjacency"}), fails_at("m, line 1", "--wall"));
  EXPECT_EQ(read(titled, {.wall = "999", .format = "adjacency"}), "1>0:1");
  EXPECT_THAT(read("0 -1\n1 0\n", {.format = "adjacency"}), fails_at("m, line 1", "--wall -1"));
  EXPECT_THAT(read(",1,2\n1,,3\n2,3,\n", {.format = "adjacency"}), fails_at("m, line 1", "labels"));
  EXPECT_THAT(read("0 2 3\n1 0 1\n", {.format = "adjacency"}), fails_at("m, line 2", "square"));
  EXPECT_THAT(read(",p,q\np,0,2\nr,0,0\n", {.format = "adjacency"}), fails_at("m, line 3", "'r'"));
}

TEST(MatrixMarket, FollowsItsBanner) {
  const std::string banner = "%%MatrixMarket matrix ";
  EXPECT_EQ(read(banner + "coordinate real general\n% note\n\n2 2 2\n1 2 2.5E0\n2 1 0\n"), "1>2:2.5 2>1:0");
  EXPECT_EQ(read(banner + "coordinate pattern Symmetric\n2 2 2\n2 1\n2 2\n"), "2>1:1 1>2:1 2>2:1");
  EXPECT_EQ(read(banner + "array integer general\n2 2\n0\n3\n2\n0\n"), "1>2:2 2>1:3");
  EXPECT_EQ(read(banner + "array real symmetric\n3 3\n1\n2\n3\n4\nnan\n6\n", {.format = "matrix"}),
            "1 2 3/2 4 inf/3 inf 6");
  EXPECT_EQ(read(banner + "array real general\n1 2\n4\n5\n"), "4 5");
}

TEST(MatrixMarket, NamesWhatIsWrong) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  EXPECT_THAT(read(banner + "complex general\n"), fails_at("m, line 1", "'complex'"));
  EXPECT_THAT(read(banner + "real skew-symmetric\n"), fails_at("m, line 1", "'skew-symmetric'"));
  EXPECT_THAT(read(banner + "real general\n2 3 0\n"), fails_at("m, line 2", "square"));
  EXPECT_THAT(read(banner + "real general\n2 2 2\n1 2 1\n"), fails_at("m, line 3", "ends before"));
  EXPECT_THAT(read(banner + "real general\n2 2 0\n1 2 1\n"), fails_at("m, line 3", "more entries"));
  EXPECT_THAT(read(banner + "real general\n2 2 1\n0 2 1\n"), fails_at("m, line 3", "from 1 to 2"));
  EXPECT_THAT(read(banner + "real general\n2 2 2\n1 2 1\n1 2 3\n"), fails_at("m", "two entries"));
  EXPECT_THAT(read(banner + "real general\n2 2 500000001\n"), fails_at("m, line 2", "limit"));
}

TEST(Dimacs, NamesWhatIsWrong) {
  EXPECT_THAT(read("p sp 3 3\na 1 2 4\n"), fails_at("m, line 2", "1 of its 3 arcs"));
  EXPECT_THAT(read(kTwoNodes + "a 2 1 1\n"), fails_at("m, line 3", "more than the 1 arcs"));
  EXPECT_THAT(read("p sp 2 1\na 2 0 4\n"), fails_at("m, line 2", "no node 0"));
  EXPECT_THAT(read("p sp 2 1\na 0 2 4\n"), fails_at("m, line 2", "no node 2"));
  EXPECT_THAT(read("p edge 2 1\ne 1 2\n"), fails_at("m, line 1", "another of DIMACS's problems"));
  EXPECT_THAT(read("p sp 2 1\na 1 3 4\n"), fails_at("m, line 2", "no node 3"));
  EXPECT_THAT(read("p sp 2 1\na 1 2 -4\n"), fails_at("m, line 2", "negative"));
  EXPECT_THAT(read("p sp 2 1\na 1 2\n"), fails_at("m, line 2", "before the weight"));
  EXPECT_THAT(read("a 1 2 3\np sp 2 0\n"), fails_at("m, line 2", "before the data"));
  EXPECT_THAT(read("p sp 100000001 1\n"), fails_at("m, line 1", "limit"));
  EXPECT_THAT(read("p sp 2 500000001\n"), fails_at("m, line 1", "limit"));
  EXPECT_THAT(read("p aux sp co 1\nv 1 0 0\n"), fails_at("m", "--nodes"));
}

TEST(DimacsCoordinates, AreMillionthsOfADegreeWhereTheyLookIt) {
  const std::string roads = "p aux sp co 2\nv 2 -73500000 41000000\nv 1 -73250000 40500000\n";
  EXPECT_EQ(read_with_nodes(kTwoNodes, roads), "1>2:5 | geographic 1@-73.25,40.5 2@-73.5,41");
  EXPECT_EQ(read_with_nodes(kTwoNodes, roads, "planar"),
            "1>2:5 | planar 1@-73250000,40500000 2@-73500000,41000000");
  const std::string small = "p aux sp co 2\nv 1 0 0\nv 2 3 4\n";
  EXPECT_EQ(read_with_nodes(kTwoNodes, small), "1>2:5 | planar 1@0,0 2@3,4");
  EXPECT_EQ(read_with_nodes(kTwoNodes, small, "geographic"), "1>2:5 | geographic 1@0,0 2@3,4");
}

TEST(DimacsCoordinates, MustCoverEachNodeOnce) {
  EXPECT_THAT(read_with_nodes(kTwoNodes, "p aux sp co 1\nv 1 0 0\n"), fails_at("m", "second has 1"));
  EXPECT_THAT(read_with_nodes(kTwoNodes, "p aux sp co 2\nv 1 0 0\nv 1 1 1\n"), fails_at("second", "twice"));
  EXPECT_THAT(read_with_nodes(kTwoNodes, "p aux sp co 2\nv 1 0 0\n"),
              fails_at("second, line 2", "1 of its 2"));
}

TEST(NodeTable, TellsPlanarFromGeographic) {
  const std::string edges = "u,v\n1,2\n";
  EXPECT_EQ(read_with_nodes(edges, "id,x,y\n2,3,4\n1,0,0\n"), "1>2:1 | planar 1@0,0 2@3,4");
  EXPECT_EQ(read_with_nodes(kTwoNodes, "id,x,y\n2,3,4\n1,0,0\n"), "1>2:5 | planar 1@0,0 2@3,4");
  EXPECT_EQ(read_with_nodes(edges, "osmid,y,x\n1,34,135\n2,35,136\n"),
            "1>2:1 | geographic 1@135,34 2@136,35");
  EXPECT_EQ(read_with_nodes(edges, "osmid,y,x\n1,9000,135\n2,35,136\n"),
            "1>2:1 | planar 1@135,9000 2@136,35");
  EXPECT_EQ(read_with_nodes(edges, "Town;Lat;Lon\n1;50,5;7\n2;51;8\n"), "1>2:1 | geographic 1@7,50.5 2@8,51");
}

TEST(NodeTable, AddsNodesThatHaveNoEdges) {
  EXPECT_EQ(read_with_nodes("from,to\nA,B\n", "id,x,y\nC,2,2\nA,0,0\nB,1,1\n"),
            "A>B:1 | planar A@0,0 B@1,1 C@2,2");
}

TEST(NodeTable, MatchesNumbersHoweverPandasSpeltThem) {
  EXPECT_EQ(read_with_nodes("u,v\n1,2.0\n", "id,x,y\n1.0,0,0\n2,1,1\n"), "1>2.0:1 | planar 1@0,0 2.0@1,1");
}

TEST(NodeTable, JoinsByTheIdThatTheEdgesUse) {
  const std::string vertices = "id,osm_id,lon,lat\n1,901,7,50\n2,902,8,51\n";
  EXPECT_EQ(read_with_nodes("source,target\n1,2\n", vertices), "1>2:1 | geographic 1@7,50 2@8,51");
  EXPECT_EQ(read_with_nodes("source,target\n901,902\n", vertices),
            "901>902:1 | geographic 901@7,50 902@8,51");
  EXPECT_EQ(read_with_nodes("source,target\n1,2\n", "id,x,y,osm_id\n1,7,50,2\n2,8,51,1\n"),
            "1>2:1 | geographic 1@7,50 2@8,51");
}

TEST(NodeTable, NamesWhatIsWrong) {
  const std::string edges = "from,to\nA,B\n";
  EXPECT_THAT(read_with_nodes(edges, "id,x,y\nA,0,0\n"), fails_at("m", "'B' has no position in second"));
  EXPECT_THAT(read_with_nodes(edges, "id,x,y\nA,0,0\nB,1,1\nA,2,2\n"), fails_at("m", "two positions"));
  EXPECT_THAT(read_with_nodes(edges, "id,lon,lat\nA,34,135\n"), fails_at("second, line 2", "latitude"));
  EXPECT_THAT(read_with_nodes(edges, "id,x,y\nA,0,\n"), fails_at("second, line 2", "'y' is empty"));
  EXPECT_THAT(read_with_nodes(edges, "id,label\nA,a\n"), fails_at("second", "x and y"));
  EXPECT_THAT(read(edges, {.coordinates = "planar"}), fails_at("m, line 1", "--nodes"));
}

}  // namespace
}  // namespace astar::readers_test
