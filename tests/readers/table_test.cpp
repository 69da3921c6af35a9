#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

TEST(EdgeTable, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "source,target,weight\nA,B,2.5\nB,C,4\n",
           "\xEF\xBB\xBFRoads from A to C\r\n\r\nFrom;To;Cost\r\nA;B;2,5\r\n;;\r\nB;C;4;\r\n",
           "sep=;\nfrom;to;Length (km)\rA;B;2.5\rB;C;4",
           "WEIGHT \t TARGET\tSOURCE\n2,5\tB\tA\n  \n4e0\tC\tB\n",
           "\"Source\", \"Target\", \"Weight\"\n\"A\", \"B\", \"2,5\"\nB, C, 4.0\n",
           "Trips from here to there\nsrc  dst  w\nA  B  2.5\nB C 4\n",
           "# From node,To node,Travel time,note\nA,B,2.5,\"two\nlines\"\n# a comment\nB,C,4\n",
           "```csv\nfrom,to,cost\nA,B,2.5\nB\xC2\xA0,C,4\xC2\xA0\n```\n",
           ",u,v,key,length\n0,A,B,0,2.5\n1,B,C,0,4\n",
       }) {
    EXPECT_EQ(read(text), "A>B:2.5 B>C:4") << text;
  }
}

TEST(EdgeTable, KeepsNamesAsGiven) {
  EXPECT_EQ(read("from;to\nKöln;\"Mainz; \"\"Süd\"\"\"\n007;7\n"), "Köln>Mainz; \"Süd\":1 007>7:1");
  EXPECT_EQ(read("u,v\nOld Town,Old\xC2\xA0Town\n"), "Old Town>Old Town:1");
  EXPECT_EQ(read("u,v\n1,2.0\n2,1.00\n"), "1>2.0:1 2.0>1:1");
  EXPECT_EQ(read("u,v\n1,1.0\n1.0,A\n"), "1>1.0:1 1.0>A:1");
  EXPECT_THAT(read("from,to\nK\xF6ln,Bonn\n"), fails_at("m, line 2", "'K\\xF6ln' is not UTF-8"));
}

TEST(EdgeTable, NumbersManyNames) {
  std::string text = "from,to\n";
  for (int i = 0; i < 5000; ++i) text += fmt::format("n{},n{}\n", i, (i * 7) % 5000);
  const Graph graph = std::get<Graph>(parse_map({"m", text}));
  EXPECT_EQ(graph.node_count(), 5000);
  EXPECT_EQ(graph.names().name(graph.arc(4321).head), "n247");
}

TEST(EdgeTable, FollowsEachToolsDirections) {
  EXPECT_EQ(read("Source,Target,Type,Weight\nA,B,Undirected,2\nB,C,Directed,3\n"), "A>B:2 B>A:2 B>C:3");
  EXPECT_EQ(read("from,to,cost\nA,B,2\n", {.undirected = true}), "A>B:2 B>A:2");
  EXPECT_EQ(read("source,target,length,cost,reverse_cost\nA,B,9,1,2\nB,C,9,-1,3\n"), "A>B:1 B>A:2 C>B:3");
  EXPECT_EQ(read("source,target,cost,x1,y1,x2,y2\n1,2,1,0,0,3,4\n2.0,3,1,3,4,5,6\n"),
            "1>2:1 2>3:1 | planar 1@0,0 2@3,4 3@5,6");
}

TEST(EdgeTable, NeverGuessesTheWeight) {
  const std::string two = "source,target,length,Travel Time\nA,B,2,7\n";
  EXPECT_THAT(read(two), fails_at("m, line 1", "'length', 'Travel Time'; choose one with --cost-column"));
  EXPECT_EQ(read(two, {.cost_column = "travel_time"}), "A>B:7");
  EXPECT_THAT(read(two, {.cost_column = "toll"}), fails_at("m, line 1", "'length'"));
  const std::string unknown = "from,to,toll\nA,B,\nB,C,3\n";
  EXPECT_THAT(read(unknown), fails_at("m, line 3", "'toll' holds numbers"));
  EXPECT_THAT(read("from,to,toll\nA,B,$4 each\n"), fails_at("m, line 2", "--cost-column"));
  EXPECT_EQ(read(unknown, {.cost_column = "none"}), "A>B:1 B>C:1");
  EXPECT_EQ(read("id,from,to,road\n7,A,B,High Street\n"), "A>B:1");
}

TEST(EdgeTable, SettlesThousandsByTheOtherNumbersOrAsks) {
  EXPECT_EQ(read("from,to,cost\nA,B,1.234\n"), "A>B:1.234");
  EXPECT_EQ(read("from;to;cost\nA;B;1,234\n"), "A>B:1.234");
  EXPECT_EQ(read("from;to;cost\nA;B;1.234\nB;A;0.125\n"), "A>B:1.234 B>A:0.125");
  EXPECT_THAT(read("from;to;cost\nA;B;1.234\nB;A;2\n"), fails_at("m, line 2", "thousands"));
  EXPECT_THAT(read("from;to;cost\nA;B;1,234\nB;A;2.5\n"), fails_at("m, line 2", "thousands"));
  EXPECT_THAT(read("from\tto\tcost\nA\tB\t2,5\nB\tA\t1.234\n"), fails_at("m, line 3", "thousands"));
  EXPECT_THAT(read("from,to,cost\nA,B,\"1,234\"\n"), fails_at("m, line 2", "thousands"));
  EXPECT_THAT(read("from;to;cost\nA;B;1.234,5\n"), fails_at("m, line 2", "thousands"));
}

TEST(EdgeTable, NamesWhatIsWrong) {
  const std::string start = "source,target,weight\nA,B,1\n";
  EXPECT_THAT(read(start + "B,C,-4\n"), fails_at("m, line 3", "negative"));
  EXPECT_THAT(read(start + "B,C,2,5\n"), fails_at("m, line 3", "4 fields"));
  EXPECT_THAT(read(start + "B,C\n"), fails_at("m, line 3", "'weight' is empty"));
  EXPECT_THAT(read(start + "B,C,#N/A\n"), fails_at("m, line 3", "'#N/A'"));
  EXPECT_THAT(read(start + "Total,,1\n"), fails_at("m, line 3", "'target' is empty"));
  EXPECT_THAT(read(start + "\"B,C,2\nC,D,3\n"), fails_at("m, line 3", "never closed"));
  EXPECT_THAT(read(start + "\"B,C,2\nC,\"D\",3\n"), fails_at("m, line 3", "quote"));
  EXPECT_THAT(read("source,target,weight\n"), fails_at("m, line 1", "empty"));
  EXPECT_THAT(read("from,to,to\nA,B,C\n"), fails_at("m", "two columns"));
}

}  // namespace
}  // namespace astar::readers_test
