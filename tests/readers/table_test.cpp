#include <fmt/core.h>

#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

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
  const Graph graph = as<Graph>(parse_map({"m", text}));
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

TEST(EdgeTable, HonoursOneWayHoweverItIsSpelled) {
  const auto with = [](const std::string& value) {
    return read("from,to,cost,One way\nA,B,2," + value + "\n");
  };
  for (const char* yes : {"yes", "True", "TRUE", "1", "1.0", "t", "Y", "WAHR"})
    EXPECT_EQ(with(yes), "A>B:2") << yes;
  for (const char* no : {"no", "False", "0", "0.0", "", "nan", "f", "alternating", "B"}) {
    EXPECT_EQ(with(no), "A>B:2 B>A:2") << no;
  }
  for (const char* back : {"-1", "-1.0", "reverse"}) EXPECT_EQ(with(back), "B>A:2") << back;
  EXPECT_EQ(with("reversible"), "A>B:inf B>A:inf");
  EXPECT_THAT(with("sometimes"), fails_at("m, line 2", "'sometimes'"));
  EXPECT_THAT(with("F"), fails_at("m, line 2", "T and F"));
  EXPECT_EQ(read("u,v,oneway\nA,B,B\nB,C,F\nC,D,T\n"), "A>B:1 B>A:1 B>C:1 D>C:1");
  EXPECT_EQ(read("u,v,oneway\nA,B,1\nB,C,0\n"), "A>B:1 B>C:1 C>B:1");
  EXPECT_EQ(read("u,v,oneway,junction\nA,B,,roundabout\n"), "A>B:1");
  EXPECT_EQ(read("u,v,oneway\nA,B,yes\n", {.undirected = true}), "A>B:1 B>A:1");
}

TEST(EdgeTable, HonoursOtherColumnsOfDirection) {
  EXPECT_EQ(read("u,v,bidirectional\nA,B,true\nB,C,false\n"), "A>B:1 B>A:1 B>C:1");
  EXPECT_EQ(read("u,v,directed\nA,B,false\nB,C,true\n"), "A>B:1 B>A:1 B>C:1");
  EXPECT_EQ(read("u,v,direction\nA,B,both\nB,C,backward\nC,D,north\n"), "A>B:1 B>A:1 C>B:1 C>D:1");
  EXPECT_EQ(read("u,v,direction\nA,B,<->\nB,C,<-\nC,D,->\nD,E,Both directions\n"),
            "A>B:1 B>A:1 C>B:1 C>D:1 D>E:1 E>D:1");
  for (const std::string name : {"oneway_yn", "tags.oneway", "Is one-way street?"})
    EXPECT_EQ(read("u,v," + name + "\nA,B,no\n"), "A>B:1 B>A:1") << name;
  EXPECT_THAT(read("u,v,direction\nA,B,F\nB,C,B\n"), fails_at("m, line 3", "both or backward"));
  EXPECT_THAT(read("u,v,dir\nA,B,1\nB,C,0\n"), fails_at("m, line 3", "oneway"));
  EXPECT_EQ(read("An undirected graph\nu,v\nA,B\n"), "A>B:1 B>A:1");
}

TEST(EdgeTable, AddsNoWayBackWhereStreetsAreListedTwice) {
  const std::string header = "u,v,time,oneway\n";
  EXPECT_EQ(read(header + "A,B,2,False\nB,A,9,False\nB,C,1,True\n"), "A>B:2 B>A:9 B>C:1");
  EXPECT_EQ(read(header + "1,2,2,False\n2.0,1,9,False\n1,1,3,False\n"), "1>2:2 2>1:9 1>1:3");
  EXPECT_EQ(read(header + "A,B,2,no\nB,A,9,yes\n"), "A>B:2 B>A:2 B>A:9");
  EXPECT_EQ(read(header + "A,B,2,no\nB,A,9,no\nB,C,1,no\n"), "A>B:2 B>A:2 B>A:9 A>B:9 B>C:1 C>B:1");
  EXPECT_EQ(read("u,v,osmid,length,oneway\nA,B,7,2,no\nB,A,8,9,no\n"), "A>B:2 B>A:2 B>A:9 A>B:9");
  EXPECT_EQ(read("u,v,osmid,time,oneway\nA,B,\"[7, 8]\",2,no\nB,A,\"[8, 7]\",9,no\n"), "A>B:2 B>A:9");
}

TEST(EdgeTable, TakesTheDirectionOfOsmnxsUndirectedExportFromItsOwnColumns) {
  EXPECT_EQ(read("u,v,oneway,length,from,to\n1,2,False,5,2,1\n1,2,False,6,1,2\n2,3,True,7,3.0,2.0\n"),
            "2>1:5 1>2:5 1>2:6 2>1:6 3>2:7");
  EXPECT_EQ(read("u,v,length,from,to\n1,2,5,High Street,Low Street\n"), "1>2:5");
}

TEST(EdgeTable, KeepsPgRoutingsSignsWhicheverColumnIsTheWeight) {
  const std::string table =
      "source,target,length_m,cost,reverse_cost,one_way,oneway\n1,2,100,0.1,0.1,2,NO\n2,3,200,0.2,-0.2,1,"
      "YES\n"
      "3,4,300,-0.3,0.3,-1,REVERSED\n4,5,400,0.4,0.4,0,UNKNOWN\n";
  EXPECT_EQ(read(table, {.cost_column = "length_m"}), "1>2:100 2>1:100 2>3:200 4>3:300 4>5:400 5>4:400");
  EXPECT_EQ(read(table, {.cost_column = "none"}), "1>2:1 2>1:1 2>3:1 4>3:1 4>5:1 5>4:1");
  EXPECT_EQ(read("u,v,cost,reverse_cost,oneway\nA,B,1,-1,-1\nB,C,2,3,yes\n"), "A>B:1 B>C:2");
  EXPECT_EQ(read(table), "1>2:0.1 2>1:0.1 2>3:0.2 4>3:0.3 4>5:0.4 5>4:0.4");
  EXPECT_EQ(read("source,target,km,cost,reverse_cost\n1,2,5,0.1,1000000.0\n", {.cost_column = "km"}),
            "1>2:5");
}

TEST(EdgeTable, KnowsEndsThatAreInDegrees) {
  EXPECT_EQ(read("source,target,length_m,x1,y1,x2,y2\n1,2,1112,7,50,7,50.01\n"),
            "1>2:1112 | geographic 1@7,50 2@7,50.01");
  EXPECT_EQ(read("osm_id,source,target,cost,x1,y1,x2,y2\n9,1,2,1,7,50,7,51\n"),
            "1>2:1 | geographic 1@7,50 2@7,51");
  EXPECT_EQ(read("source,target,length_m,x1,y1,x2,y2\n1,2,5,0,0,3,4\n"), "1>2:5 | planar 1@0,0 2@3,4");
}

TEST(EdgeTable, TakesTheEndsThatItIsGiven) {
  EXPECT_EQ(read("Links\nlink;Stop A;Stop B;km\n1;x;y;3\n", {.columns = "stop_b, Stop A"}), "y>x:3");
  EXPECT_EQ(read("3 x y\n", {.columns = "2,3"}), "x>y:3");
  EXPECT_THAT(read("a,b,km\nx,y,3\n", {.columns = "a,c"}), fails_at("m", "'a,b,km'"));
  EXPECT_THAT(read("a,b,km\nx,y,3\n", {.columns = "a"}), fails_at("m", "two names"));
  EXPECT_THAT(read("a,b,km\nx,y,3\n"), fails_at("m, line 1", "--columns"));
  EXPECT_THAT(read("a,b,km\nx,y,3\n", {.format = "edges"}), fails_at("m, line 1", "--columns"));
}

TEST(EdgeList, NeedsEvidenceButNoHeader) {
  const std::string numbers = "1 2 4\n2 3 1.5\n";
  EXPECT_EQ(read(numbers), "1 2 4/2 3 1.5");
  EXPECT_EQ(read(numbers, {.format = "edges"}), "1>2:4 2>3:1.5");
  EXPECT_EQ(spell(parse_map({"G.EdgeList.gz", numbers})), "1>2:4 2>3:1.5");
  EXPECT_EQ(read("Bonn,Trier,4\nTrier,Metz,2\n"), "Bonn>Trier:4 Trier>Metz:2");
  EXPECT_EQ(read("1;2;2,5\n# it's \"closed\"\n2;3;1\n", {.format = "edges"}), "1>2:2.5 2>3:1");
  EXPECT_EQ(read("Roads in May,,\n,,\na,b,4\n", {.format = "edges"}), "a>b:4");
  EXPECT_THAT(read("a b 4\nb,c,1\n", {.format = "edges"}), fails_at("m, line 2", "empty"));
  EXPECT_EQ(read("start a 1\nstart end 9\na end 2\n"), "start>a:1 start>end:9 a>end:2");
  EXPECT_EQ(read("s,u\nu,v\nv,t\n", {.format = "edges"}), "s>u:1 u>v:1 v>t:1");
  EXPECT_THAT(read("1 2 4 1999\n", {.format = "edges"}), fails_at("m", "--cost-column"));
  EXPECT_EQ(read("1 2 4 1999\n", {.cost_column = "3", .format = "edges"}), "1>2:4");
  EXPECT_THAT(read("3 2\n1 2 4\n", {.format = "edges"}), fails_at("m, line 2", "3 fields"));
}

TEST(EdgeList, NeverTakesItsFirstEdgeForAHeader) {
  EXPECT_EQ(read("start end 9\nstart a 1\na end 2\n"), "start>end:9 start>a:1 a>end:2");
  const std::string text = "u v\nu w\nw v\n";
  EXPECT_THAT(read(text, {.format = "edges"}), fails_at("m, line 1", "--columns 1,2"));
  EXPECT_EQ(read(text, {.columns = "1,2"}), "u>v:1 u>w:1 w>v:1");
  EXPECT_EQ(read(text, {.columns = "u,v"}), "u>w:1 w>v:1");
  EXPECT_EQ(read("u v\na b\n", {.format = "edges"}), "a>b:1");
}

TEST(EdgeTable, NeverDropsARowAsAComment) {
  const std::string header = "name,from,to,length\n";
  EXPECT_THAT(read(header + "# 3 Road,A,B,1\nx,A,B,5\n"), fails_at("m, line 2", "row or a comment"));
  EXPECT_EQ(read(header + "\"# 3 Road\",A,B,1\n# closed in May\n"), "A>B:1");
  EXPECT_EQ(read("from,to,length\n# A,B,1\nA,B,5\n"), "A>B:5");
}

TEST(EdgeList, FollowsTheCommentsOfSnapAndKonect) {
  EXPECT_EQ(read("# Directed graph (each unordered pair of nodes is saved once): a.txt\n# Nodes: 2 Edges: 1\n"
                 "# FromNodeId\tToNodeId\n0\t1\n"),
            "0>1:1");
  EXPECT_EQ(read("# Undirected graph: a.txt\n# FromNodeId\tToNodeId\n0 1\n"), "0>1:1 1>0:1");
  EXPECT_EQ(read("# Nodes: 2 Edges: 1\n0 1\n# more\n1 2\n"), "0>1:1 1>2:1");
  EXPECT_EQ(read("% sym posweighted\n% 1 2 2\n1 2 5\n"), "1>2:5 2>1:5");
  EXPECT_THAT(read("% bip unweighted\n1 1\n"), fails_at("m, line 1", "bipartite"));
}

TEST(EdgeList, TakesWeightsFromNetworkxsDictionaries) {
  EXPECT_EQ(read("a b {}\nb c {'name': \"St John's, }\", 'weight': np.float64(2.5)}\n"), "a>b:1 b>c:2.5");
  EXPECT_EQ(read("1,2,{'length': 4, 'time': 7}\n", {.cost_column = "time"}), "1>2:7");
  EXPECT_THAT(read("1 2 {'toll': 4}\n"), fails_at("m, line 1", "'toll' holds numbers"));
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
  EXPECT_THAT(read("u,v,length,unit\nA,B,1,km\nB,C,900,m\n"), fails_at("m, line 3", "'km'"));
  EXPECT_THAT(read("source,target,weight\n"), fails_at("m, line 1", "empty"));
  EXPECT_THAT(read("from,to,to\nA,B,C\n"), fails_at("m", "two columns"));
}

TEST(EdgeTable, TakesNeitherCountsNorAnIndexForEdges) {
  const char* counted = "4 3\n1 2\n2 3\n1 4\n";
  const char* indexed = "0,5,7\n1,7,9\n2,9,5\n3,5,9\n";
  EXPECT_THAT(read(counted, {.format = "edges"}), fails_at("m, line 1", "counts of nodes"));
  EXPECT_THAT(read(indexed, {.format = "edges"}), fails_at("m, line 1", "index"));
  const auto arcs_in = [](const char* text, const char* columns) {
    return as<Graph>(parse_map({"m", text}, {.format = "edges", .columns = columns})).arc_count();
  };
  EXPECT_EQ(arcs_in(counted, "1,2"), 4);
  EXPECT_EQ(arcs_in(indexed, "1,2"), 4);
  EXPECT_EQ(arcs_in("4 3\n1 2\n2 3\n1 5\n", ""), 4);
  EXPECT_EQ(arcs_in("0,1,7\n1,2,9\n2,3,5\n3,4,9\n", ""), 4);
}

TEST(EdgeTable, OtherTablesOfNumbersAreReadAsTheySay) {
  const char* triangle = "# An undirected graph\n0,2,0\n0,0,3\n0,0,0\n";
  EXPECT_EQ(as<Graph>(parse_map({"m", triangle}, {.format = "adjacency"})).arc_count(), 4);
  EXPECT_THAT(outcome_of([] { return spell(parse_map({"dem.XYZ", "1 1 5\n2 1 6\n"})); }),
              fails_at("dem.XYZ", "XYZ raster"));
}

}  // namespace
}  // namespace astar::readers_test
