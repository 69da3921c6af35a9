#include <filesystem>
#include <fstream>

#include "readers/text.h"
#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

class Files : public testing::Test {
 protected:
  void SetUp() override {
    folder_ = testing::TempDir() + "astar-formats-XXXXXX";
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
  }
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string save(const std::string& name, const std::string& bytes) const {
    std::ofstream(folder_ + "/" + name, std::ios::binary) << bytes;
    return folder_ + "/" + name;
  }

  static std::string ros_yaml(const std::string& image) {
    return "image: " + image + "\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.2\n";
  }

  std::string folder_;
};

TEST_F(Files, FindAnImageBesideItsYaml) {
  const std::string image = save("a.pgm.gz", gzipped("P2 2 1 1 1 0"));
  EXPECT_EQ(spell(read_map(save("near.yaml", ros_yaml("a.pgm.gz")))), "1 inf");
  EXPECT_EQ(spell(read_map(save("far.yaml", ros_yaml(image)))), "1 inf");
}

TEST_F(Files, AreNeverOpenedForBytesInMemory) {
  EXPECT_THAT(read(ros_yaml(save("a.pgm", "P2 1 1 1 1"))), fails_at("m, line 1", "'a.pgm' was not given"));
  EXPECT_THAT(read("u,v\nA,A\n", {.nodes = save("n.csv", "id,x,y\nA,0,0\n")}), fails_at("m", "not given"));
}

TEST_F(Files, ThatCannotBeReadSayWhy) {
  EXPECT_THAT(outcome_of([&] { return spell(read_map(folder_)); }), fails_at(folder_, "directory"));
  try {
    read_map(folder_ + "/absent.map");
    ADD_FAILURE();
  } catch (const Error& error) {
    EXPECT_EQ(error.fault(), Fault::not_found);
    EXPECT_THAT(error.what(), testing::HasSubstr("absent.map"));
  }
}

TEST_F(Files, CountLinesAcrossTheirPieces) {
  // With three shifts, one CRLF falls across each boundary between pieces.
  for (const char* shift : {"", " ", "  "}) {
    const std::string text = shift + ("p sp 1 1\r\n" + repeated("c\r\n", 100'000)) + "a 1 1 x\r\n";
    for (const std::string& path : {save("g", text), save("z", gzipped(text))}) {
      EXPECT_THAT(outcome_of([&] { return spell(read_map(path)); }), fails_at(path + ", line 100002", "'x'"));
    }
  }
}

TEST(Gzip, MayHaveSeveralMembersAndPadding) {
  EXPECT_EQ(read(gzipped(".@\n.") + gzipped("") + gzipped("3\n") + std::string(9, '\0')), "1 inf/1 3");
}

TEST(Gzip, ThatIsCutOffOrDamagedIsRefused) {
  std::string packed = gzipped("..\n..\n");
  EXPECT_THAT(read(packed.substr(0, packed.size() - 1)), fails_at("m", "cut off"));
  packed.back() = '\xFF';  // claims 4 GB
  EXPECT_THAT(read(packed), fails_at("m", "damaged"));
}

TEST(Gzip, OfAnOversizedMatrixIsRefusedBeforeItsCellsAreRead) {
  const auto rows = [](std::size_t count) {
    return gzipped(repeated(repeated("2,", 19'999) + "2\n\n", count));
  };
  // The faulty cell lies well before the limit, so the reader never got to it.
  const std::string faulty = gzipped(repeated("2,", 19'999) + "x\n");
  const std::string many = rows(100);
  EXPECT_THAT(read(repeated(many, 3) + faulty + repeated(many, 140)),
              fails_at("m, line 26842", "20000 x 13422"));
  EXPECT_THAT(read(repeated(many, 3) + faulty + many), fails_at("m, line 601", "'x'"));
}

TEST(Gzip, ThatHoldsGigabytesIsRefusedEarly) {
  const auto bomb = [](const std::string& start, const std::string& unit) {
    return gzipped(start) + repeated(gzipped(repeated(unit, (1 << 20) / unit.size())), 2000);
  };
  EXPECT_THAT(read(bomb("", std::string(1024, '.'))), fails_at("m, line 1", "limit"));
  EXPECT_THAT(read(bomb("", std::string(1024, '\0'))), fails_at("m", "not UTF-8 text"));
  EXPECT_THAT(read(bomb("", ".\n")), fails_at("m, line 65001", "limit"));
  EXPECT_THAT(read(bomb("p sp 1 0\n", std::string(1023, 'c') + "\n")),
              testing::HasSubstr("unpacks past the limit"));
}

TEST(Text, ThatIsSomethingElseSaysWhat) {
  EXPECT_THAT(read(""), fails_at("m", "empty"));
  EXPECT_THAT(read(" \n,,\n"), testing::HasSubstr("empty"));
  EXPECT_THAT(read("PK\x03\x04"), fails_at("m", "CSV"));
  EXPECT_THAT(read("\xFF\xFE."), fails_at("m", "UTF-16"));
  EXPECT_THAT(read("version 1\n0 m 1 1 0 0 0 0 0\n"), fails_at("m", "queries"));
  EXPECT_THAT(read("1\n2 1\n0 0 1 0\n0 0\n"), fails_at("m", "maze-cases"));
}

TEST(Text, InAFormatThatIsNotReadIsNamed) {
  using namespace std::string_view_literals;
  for (const auto& [start, name] : {std::pair{"<?xml version=\"1.0\"?>\n<gpx/>"sv, "XML"},
                                    {"<roads id=\"1\"/>", "XML"},
                                    {"[[0, 1], [1, 0]]", "JSON"},
                                    {"[[False  True]\n [False False]]", "printed array"},
                                    {"[[-1.  2.]\n [ 1. nan]]", "printed array"},
                                    {"PK\x03\x04 arr_0.npy", ".npz"},
                                    {"graph [\n  node [\n", "GML"},
                                    {"digraph G {\n a -> b\n}", "DOT"},
                                    {"*Vertices 2\n1 \"a\"\n", "Pajek"},
                                    {"north: 4\nsouth: 0\nrows: 1\ncols: 3\nnull: 9\n1 9 1\n", "GRASS"},
                                    {"NAME: a\nEDGE_WEIGHT_TYPE : EXPLICIT\n0 1 1\n", "TSPLIB"},
                                    {"II*\0\x08\0"sv, "TIFF"},
                                    {"BZh91AY&SY", "bzip2"}}) {
    EXPECT_THAT(read(start), fails_at("m", name));
  }
  EXPECT_EQ(read("from,to\n<svg>,<html>\ngraph,{}\n"), "<svg>><html>:1 graph>{}:1");
  EXPECT_EQ(read("[Level one]\n.@\n"), "1 inf");
}

TEST(Text, ForNoValueIsAnUnknownCell) {
  for (const std::string word : {"N/A", "#N/A", "<NA>", "None", "NULL"})
    EXPECT_EQ(read("1," + word + ",3\n1,2,3\n", {.unknown = "7"}), "1 7 3/1 2 3") << word;
  EXPECT_EQ(read(",p,q\np,0,∞\nq,2,0\n"), "q>p:2");
}

TEST(Text, OfNumbersAroundAMazeIsNoRowOfIt) {
  EXPECT_THAT(read("3 5\n#####\n#   #\n#####\n"), fails_at("m, line 1", "size"));
  EXPECT_THAT(read("3\n###\n# #\n###\n"), fails_at("m, line 1", "size"));
  EXPECT_THAT(read("3 2\n.#.\n...\n"), fails_at("m, line 1", "size"));
  EXPECT_THAT(read("## #\n#  #\n# ##\n2 0\n"), fails_at("m, line 4", "ends"));
  EXPECT_EQ(read("## #\n#234\n"), "inf inf 1 inf/inf 2 3 4");
}

TEST(Text, ThatDescribesTwoNodesNamesTheEnds) {
  for (const std::string header :
       {"From Station,To Station,Minutes", "from_stop_id,to_stop_id,time", "node_from,node_to,cost",
        "city1,city2,distance", "node_a,node_b,dist", "FNODE_,TNODE_,LENGTH"})
    EXPECT_EQ(read(header + "\nP,Q,4\n"), "P>Q:4") << header;
  EXPECT_EQ(read("end_time,start_time,to_city,from_city\nnoon,dawn,Q,P\n"), "P>Q:1");
  EXPECT_EQ(read("from_name,to_name,from_id,to_id\nP,Q,1,2\n"), "1>2:1");
  EXPECT_EQ(read("CityA,CityB,4\nCityB,CityC,1\n"), "CityA>CityB:4 CityB>CityC:1");
  EXPECT_EQ(read("CityA,CityB\nCityB,CityC\n", {.format = "edges"}), "CityA>CityB:1 CityB>CityC:1");
}

TEST(Text, IsUtf8OnlyInTheShortestFormOfACharacter) {
  for (const char* text : {"a\xC2\x80", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xEE\x80\x80", "\xF4\x8F\xBF\xBF"})
    EXPECT_TRUE(formats::is_utf8(text)) << text;
  for (const char* text : {"\x80", "\xC3", "\xC3z", "\xC1\xBF", "\xE0\x9F\xBF", "\xED\xA0\x80",
                           "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80"})
    EXPECT_FALSE(formats::is_utf8(text)) << text;
}

TEST(Text, InMessagesIsShortAndHarmless) {
  EXPECT_THAT(read("from,to,cost\nA,B,\x1B[2J\xC2\x9B\n"), fails_at("m, line 2", "'\\x1B[2J\\xC2\\x9B'"));
  EXPECT_THAT(read("from,to,cost\nA,B,x" + repeated("ü", 5000)),
              fails_at("m, line 2", "'x" + repeated("ü", 29) + "...'"));
}

}  // namespace
}  // namespace astar::readers_test
