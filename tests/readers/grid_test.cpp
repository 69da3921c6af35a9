#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

const std::string kOctile = "type octile\nheight 2\nwidth 3\nmap\n";

Moves moves_of(std::string_view text, const LoadOptions& options = {}) {
  return std::get<Grid>(parse_map({"m", text}, options)).moves();
}

TEST(MovingAi, ReadsItsLetters) {
  EXPECT_EQ(read(kOctile + ".GS\nTWO\n"), "1 1 1/inf inf inf");
  EXPECT_EQ(read("\xEF\xBB\xBFType Octile\r\nWidth 2\r\nHeight 1\r\nMap\r\n.@\r\n\r\n"), "1 inf");
  EXPECT_EQ(read(kOctile + ".GS\nTW@\n", {.terrain = "S=3, W = 0.5,G=inf"}), "1 inf 3/inf 0.5 inf");
}

TEST(MovingAi, NamesWhatIsWrong) {
  EXPECT_THAT(read(kOctile + "...\n..\n"), fails_at("m, line 6", "2 cells"));
  EXPECT_THAT(read(kOctile + "...\n"), fails_at("m, line 5", "1 of its 2 rows"));
  EXPECT_THAT(read(kOctile + "...\n...\n...\n"), fails_at("m, line 7", "more than the 2 rows"));
  EXPECT_THAT(read(kOctile + ".?.\n...\n"), fails_at("m, line 5", "'?' in column 2"));
  EXPECT_THAT(read("type octile\nheight 1\nmap\n.\n"), fails_at("m, line 3", "no width"));
  EXPECT_THAT(read("type octile\nheight 16385\nwidth 16384\nmap\n"), fails_at("m, line 3", "limit"));
  EXPECT_THAT(read("type octile\nheight 99999999999999999999\n"), fails_at("m, line 2", "limit"));
}

TEST(GridFiles, HaveTheirFormatsMovesUnlessTold) {
  EXPECT_EQ(moves_of(kOctile + "...\n...\n"), Moves::eight);
  EXPECT_EQ(moves_of(".."), Moves::four);
  EXPECT_EQ(moves_of("..", {.moves = "8-any"}), Moves::eight_any);
}

TEST(TextGrid, HasACharacterForEachCell) {
  EXPECT_EQ(read(".@3\n#1.\n"), "1 inf 3/inf 1 1");
  EXPECT_EQ(read("11\n12\n"), "1 1/1 2");
  EXPECT_EQ(read("Level one\n\n  .@ \n  ..\n"), "1 inf/1 1");
  EXPECT_EQ(read(". # .\n. 2 .\n"), "1 inf 1/1 2 1");
  EXPECT_EQ(read("# . #\n# . #\n"), "inf 1 inf/inf 1 inf");
  EXPECT_EQ(read("XX\nX.\n", {.wall = "X"}), "inf inf/inf 1");
}

TEST(TextGrid, NeverDropsARowAsATitle) {
  EXPECT_THAT(read("XXX\n...\n"), fails_at("m, line 1", "'XXX'"));
  EXPECT_THAT(read("███\n...\n"), fails_at("m, line 1", "'███'"));
  EXPECT_THAT(read("n/a,n/a\n1,2\n"), fails_at("m, line 1", "'n/a,n/a'"));
  EXPECT_THAT(read("a,b,c\n1,2,3\n"), fails_at("m, line 1", "source and target"));
  EXPECT_EQ(read("inf,inf\n1,2\n"), "inf inf/1 2");
}

TEST(Matrix, OfZerosAndOnesHasWallsAtTheOnes) {
  for (const char* text :
       {"010\n001", "0 1  0\n0 0 1", "0,1,0\r0,0,1\r", "0;1;0;\n;;\n0;0;1;\n", "0\t1\t0\n0\t0\t1",
        "0.0, 1.0, 0.0\n0e0, 0, 1e+00", "\"0\",\"1\",\"0\"\n0,0,1", "Floor plan,,,\n,,,\n,0,1,0\n,0,0,1",
        "sep=;\n0;1;0\n0;0;1", "# made on 2020-01-01\n0 1 0\n0 0 1"}) {
    EXPECT_EQ(read(text), "1 inf 1/1 1 inf") << text;
  }
}

TEST(Matrix, OfOtherNumbersHoldsCosts) {
  EXPECT_EQ(read("1,1\n-1,Inf\n0.25,7\n"), "1 1/inf inf/0.25 7");
  EXPECT_EQ(read("1,5;2\n1,250;3\n"), "1.5 2/1.25 3");
}

TEST(Matrix, TakesTheWallThatItIsGiven) {
  EXPECT_EQ(read("1,0\n1,1\n", {.wall = "0"}), "1 inf/1 1");
  EXPECT_EQ(read("1,0\n3,1\n", {.wall = "0"}), "1 inf/3 1");
  EXPECT_EQ(read("0,100\n0,0\n", {.wall = "100"}), "1 inf/1 1");
  EXPECT_EQ(read("01\n20\n", {.terrain = "0=1,1=inf"}), "1 inf/2 1");
}

TEST(Matrix, RefusesAZeroAmongCosts) {
  EXPECT_THAT(read("1,0\n3,1\n"), fails_at("m, line 2", "--wall"));
  EXPECT_THAT(read("3,1\n1,0\n"), fails_at("m, line 2", "--wall"));
  EXPECT_THAT(read("01\n12\n"), fails_at("m, line 2", "--wall"));
  EXPECT_THAT(read(".0\n"), fails_at("m, line 1", "--wall"));
  EXPECT_THAT(read("0,9\n3,1\n", {.wall = "9"}), fails_at("m, line 2", "positive"));
}

TEST(Matrix, NamesWhatIsWrong) {
  EXPECT_THAT(read("1,2\n3\n"), fails_at("m, line 2", "1 cells"));
  EXPECT_THAT(read("1,2,3\n3,,4\n"), fails_at("m, line 2", "column 2 is empty"));
  EXPECT_THAT(read("1,2\n3,NaN\n"), fails_at("m, line 2", "'NaN'"));
  EXPECT_THAT(read(",0,1\n0,2,2\n"), fails_at("m, line 1", "labels"));
  EXPECT_THAT(read("2,1e300\n"), fails_at("m, line 1", "cell 1,0"));
  EXPECT_THAT(read(std::string(65'001, '.')), fails_at("m, line 1", "limit"));
}

TEST(LoadOptions, AreCheckedAndNeverIgnored) {
  EXPECT_THAT(read("..", {.terrain = "S3"}), fails_at("m", "'S3'"));
  EXPECT_THAT(read("..", {.terrain = "S=0"}), fails_at("m", "positive"));
  EXPECT_THAT(read("..", {.wall = "dark"}), fails_at("m", "'dark'"));
  EXPECT_THAT(read("1,2,3", {.undirected = true}), fails_at("m", "--undirected does not apply"));
  EXPECT_THAT(read("p sp 1 0", {.moves = "8"}), fails_at("m", "--moves does not apply"));
  EXPECT_THAT(read("..", {.moves = "6"}), testing::HasSubstr("8-one-side"));
}

}  // namespace
}  // namespace astar::readers_test
