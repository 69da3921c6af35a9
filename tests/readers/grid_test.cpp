#include <fmt/core.h>

#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

namespace astar::readers_test {
namespace {

const std::string kOctile = "type octile\nheight 2\nwidth 3\nmap\n";

Moves moves_of(std::string_view text, const LoadOptions& options = {}) {
  return as<Grid>(parse_map({"m", text}, options)).moves();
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
  EXPECT_THAT(read("tbd,tbd\n1,2\n"), fails_at("m, line 1", "'tbd,tbd'"));
  EXPECT_THAT(read("a,b,c\n1,2,3\n"), fails_at("m, line 1", "source and target"));
  EXPECT_THAT(read("\"a\" \"b\"\n\"1\" 5 6\n\"2\" 7 8\n"), fails_at("m, line 1", "header"));
  EXPECT_THAT(read("# x y\n1 2 3\n"), fails_at("m, line 1", "'# x y'"));
  EXPECT_EQ(read("inf,inf\n1,2\n"), "inf inf/1 2");
}

// The cell that a letter names, as "x,y", or "none".
std::string cell_named(std::string_view text, std::string_view letter, const LoadOptions& options = {}) {
  const auto cell = as<Grid>(parse_map({"m", text}, options)).cell_named(letter);
  return cell ? fmt::format("{},{}", x_of(*cell), y_of(*cell)) : "none";
}

TEST(TextGrid, MayHaveSpacesForFloor) {
  EXPECT_EQ(read("####\n#  #\n####\n"), "inf inf inf inf/inf 1 1 inf/inf inf inf inf");
  EXPECT_EQ(read("# ##\n#  #\n"), "inf 1 inf inf/inf 1 1 inf");
  EXPECT_EQ(read("# # #\n#   #\n"), "inf 1 inf 1 inf/inf 1 1 1 inf");
  EXPECT_EQ(read("%%%\n% %\n", {.wall = "%"}), "inf inf inf/inf 1 inf");
  EXPECT_EQ(read("+-+\n| |\n", {.terrain = "+=inf,-=inf,|=inf"}), "inf inf inf/inf 1 inf");
  EXPECT_THAT(read("010\n000\n0 0\n"), fails_at("m, line 3", "' ' in column 2"));
}

TEST(TextGrid, KeepsOpeningsAtTheEdgesOfAMaze) {
  for (const char* text : {"###\n  #\n#  \n", "###\r\n  #\r\n#\r\n\r\n", "Maze\n\n    ###\n      #\n    #"}) {
    EXPECT_EQ(read(text), "inf inf inf/1 1 inf/inf 1 1") << text;
  }
  EXPECT_EQ(read("# ##\n    \n## #\n"), "inf 1 inf inf/1 1 1 1/inf inf 1 inf");
  EXPECT_THAT(read("# ##\n\n## #\n"), fails_at("m, line 2", "empty"));
  EXPECT_THAT(read(std::string(9000, '#') + repeated("\n# #", 9000)), fails_at("m", "shorter"));
}

TEST(TextGrid, DropsSpacesOnlyOutsideAMazesWalls) {
  EXPECT_EQ(read(" ### \n # # \n"), "inf inf inf/inf 1 inf");
  EXPECT_EQ(read("  ###\n  # #\n  S #\n"), "inf inf inf/inf 1 inf/1 1 inf");
  EXPECT_EQ(read("S  \n## \nG  \n"), "1 1 1/inf inf 1/1 1 1");
  EXPECT_EQ(read("  S\n ##\n  G\n"), "1 1 1/1 inf inf/1 1 1");
  EXPECT_EQ(read("   \n # \n   \n"), "1 1 1/1 inf 1/1 1 1");
  EXPECT_EQ(read("S#G\n # \n   \n\n"), "1 inf 1/1 inf 1/1 1 1");
  EXPECT_EQ(read("S  #\n#  G\n"), "1 1 1 inf/inf 1 1 1");
  EXPECT_EQ(read("S \n G\n"), "1 1/1 1");
  EXPECT_EQ(read("G  T\nG  G\n"), "1 inf/1 1");
  EXPECT_EQ(read("True False\nFalse False\n"), "inf 1/1 1");
}

TEST(TextGrid, NamesACellByALetterThatStandsOnce) {
  EXPECT_EQ(cell_named("..S\nG..\n", "S"), "2,0");
  EXPECT_EQ(cell_named("S.S\nG..\n", "S"), "none");
  EXPECT_EQ(cell_named("S..\nG.S\n", "S"), "none");
  EXPECT_EQ(cell_named("####\n#A B\n", "B", {.letters = "AB"}), "3,1");
  EXPECT_EQ(cell_named("2,2\n2,*\n", "*", {.letters = "*"}), "1,1");
  EXPECT_EQ(cell_named(kOctile + "...\n.G.\n", "G"), "1,1");
  EXPECT_THAT(read("####\n#A B\n", {.letters = "A"}), fails_at("m, line 2", "'B' in column 4"));
  EXPECT_EQ(read("ST\n.W\n", {.terrain = "S=3", .letters = "ST"}), "3 inf/1 inf");
  EXPECT_EQ(read("S 1 0\n0 0 E\n", {.letters = "E"}), "1 inf 1/1 1 1");
  EXPECT_EQ(read("SS\nSS\n..\n", {.terrain = "S=3"}), "3 3/3 3/1 1");
  EXPECT_EQ(read("S11\n11G\n"), "1 1 1/1 1 1");
}

TEST(TextGrid, RefusesATitleThatSaysWhatTheCellsMean) {
  for (const std::string title : {"# nodata = 255", "No data value: 9", "missing,255", "# 0 = wall, 1 = free",
                                  "walls are 0", "Legend: 1 = free 0 = wall", "obstacle 9"}) {
    const std::string rows = title.find('0') == std::string::npos ? "\n1,9,255\n1,1,1\n" : "\n1,0,1\n1,1,1\n";
    EXPECT_THAT(read(title + rows), fails_at("m, line 1", "a title is not read")) << title;
  }
  EXPECT_THAT(read("walls are 0\n101\n111\n"), fails_at("m, line 1", "says what 0 means"));
  EXPECT_EQ(read("# 0 = wall, 1 = free\n1,0,1\n", {.wall = "0"}), "1 inf 1");
  EXPECT_EQ(read("# nodata = 255\n1,255,1\n", {.wall = "255"}), "1 inf 1");
  for (const std::string title : {"Floor 2", "# 0 = free, 1 = wall", "A maze with 3 walls", "nodata -9999"}) {
    EXPECT_EQ(read(title + "\n0,1,0\n"), "1 inf 1") << title;
  }
}

TEST(TextGrid, HoldsOptionsToWhatATitleSaysOfOtherNumbers) {
  const std::string text = "# nodata = 255\n1,255,0\n";
  EXPECT_THAT(read(text, {.wall = "0"}), fails_at("m, line 1", "says what 255 means"));
  EXPECT_THAT(read(text, {.terrain = "0=1"}), fails_at("m, line 1", "says what 255 means"));
  EXPECT_EQ(read(text, {.wall = "0", .terrain = "255=inf"}), "1 inf inf");
  EXPECT_THAT(read("# 1 = wall\n0,1,2\n", {.terrain = "0=1,2=5"}),
              fails_at("m, line 1", "says what 1 means"));
}

TEST(TextGrid, SkipsATitleThatContradictsNoCell) {
  for (const std::string title : {"# seed=42 walls=30%", "Obstacles 10", "Warehouse floor 1 is here"})
    EXPECT_EQ(read(title + "\n.#.\n"), "1 inf 1") << title;
  EXPECT_EQ(read("Floor: 2\n1,2,1\n"), "1 2 1");
  EXPECT_EQ(read("# nodata = 255\n1,2,1\n"), "1 2 1");
  EXPECT_EQ(read("Level 2: 0 = free 1 = wall\n0,1,0\n"), "1 inf 1");
}

TEST(Matrix, OfZerosAndOnesHasWallsAtTheOnes) {
  for (const char* text :
       {"010\n001", "0 1  0\n0 0 1", "0,1,0\r0,0,1\r", "0;1;0;\n0;0;1;\n;;\n", "0\t1\t0\n0\t0\t1",
        "0.0, 1.0, 0.0\n0e0, 0, 1e+00", "\"0\",\"1\",\"0\"\n0,0,1", "Floor plan,,,\n,,,\n0,1,0,\n0,0,1",
        "0,1,0\n\n0,0,1,,", "False,True,False\nFalse,False,True", "sep=;\n0;1;0\n0;0;1",
        "# made on 2020-01-01\n0 1 0\n0 0 1", "# my maze\n0 1 0\n0 0 1"}) {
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
  EXPECT_THAT(read("0,9\n3,1\n", {.wall = "9"}), fails_at("m, line 2", "--wall none"));
}

TEST(Matrix, MayHaveCellsThatCostNothing) {
  EXPECT_EQ(read("5,0\n1,-1\n", {.wall = "none"}), "5 0/1 inf");
  EXPECT_EQ(read("010\n001\n", {.wall = "none"}), "0 1 0/0 0 1");
  EXPECT_EQ(read("S.\n", {.terrain = "S=0"}), "0 1");
  EXPECT_EQ(read("-1,37\n12.0,0\n", {.terrain = "37=inf,12=5,-1=1,0=2"}), "1 inf/5 2");
}

TEST(Matrix, AdvisesOnlyWhatFitsItsNumbers) {
  using testing::HasSubstr;
  for (const auto& [text, advice] : {std::pair{"0,1,0\n0,0,-1\n", "--wall 1"},
                                     {"0,100,0\n-1,0,0\n", "--wall 100"},
                                     {"0,0,-1\n", "--wall -1"},
                                     {"0,100,-1\n50,0,0\n", "100=inf"},
                                     {"0,1,inf\n", "0=1,1=inf"},
                                     {"0,3,inf\n", "--wall none"}}) {
    EXPECT_THAT(read(text), testing::AllOf(HasSubstr(advice), testing::Not(HasSubstr("--wall 0"))));
  }
  EXPECT_EQ(read("0,1,0\n0,0,-1\n", {.wall = "1"}), "1 inf 1/1 1 inf");
  EXPECT_EQ(read("0,100,-1\n", {.wall = "100", .unknown = "3"}), "1 inf 3");
  EXPECT_THAT(read("0,1,-1\n", {.wall = "-1"}), HasSubstr("0=1,1=inf"));
  EXPECT_THAT(read("0 2 4\n2 3 1\n"), HasSubstr("--format edges"));
}

TEST(Matrix, KeepsCellsWithNoValueInPlace) {
  for (const char* text : {",2,3\n4,,\n", "nan 2 3\n4 NaN NAN\n", "NA;2;3\n4;NA;NA\n", "\t2\t3\n4\t\t\n"}) {
    EXPECT_EQ(read(text), "inf 2 3/4 inf inf") << text;
    EXPECT_EQ(read(text, {.unknown = "7"}), "7 2 3/4 7 7") << text;
  }
  EXPECT_EQ(read(",3,4\n1,2,2\n5,2,2\n"), "inf 3 4/1 2 2/5 2 2");
  EXPECT_EQ(read("2,,\n2,2,2\n"), "2 inf inf/2 2 2");
  EXPECT_EQ(read("1,nan\n1,2\n"), "1 inf/1 2");
  EXPECT_EQ(read("1,nan\n1,1\n"), "1 inf/1 1");
  EXPECT_EQ(read("1,nan\n0,1\n", {.unknown = "4"}), "inf 4/1 inf");
}

TEST(Matrix, MayHaveOneFilledCellInARow) {
  EXPECT_EQ(read("\t\t2\n3\t4\t5\n"), "inf inf 2/3 4 5");
  EXPECT_EQ(read("\t2\n3\t\n"), "inf 2/3 inf");
  EXPECT_EQ(read("\t..\n\t.#\n"), "1 1/1 inf");
  EXPECT_EQ(read("1.5\n12.25\nnan\n"), "1.5/12.25/inf");
  EXPECT_EQ(read("1.5e+00\n2.5e+00\n"), "1.5/2.5");
  EXPECT_EQ(read("0\n1.5\n2.5\n"), "1.5/2.5");
  EXPECT_THAT(read("1.5\n2.5\n"), fails_at("m, line 1", "--format matrix"));
  EXPECT_EQ(read("1.5\n2.5\n", {.format = "matrix"}), "1.5/2.5");
  EXPECT_EQ(read("1.5\n2#5\n"), "1 1 5/2 inf 5");
}

TEST(Matrix, AsksAboutAnEmptyRowOrLeftColumn) {
  const LoadOptions keep{.unknown = "inf"};
  EXPECT_THAT(read("2,2\n,\n2,2\n"), fails_at("m, line 2", "--unknown inf"));
  EXPECT_EQ(read("2,2\n,\n2,2\n", keep), "2 2/inf inf/2 2");
  EXPECT_THAT(read("2\t2\n2\t2\n\t\n2\t2\n"), fails_at("m, line 3", "empty"));
  EXPECT_THAT(read(",\n2,2\n"), fails_at("m, line 1", "empty"));
  EXPECT_EQ(read(",\n2,2\n", keep), "inf inf/2 2");
  EXPECT_THAT(read(",2,2\n,2,2\n"), fails_at("m, line 1", "column is empty"));
  EXPECT_EQ(read(",2,2\n,2,2\n", keep), "inf 2 2/inf 2 2");
  EXPECT_EQ(read("2,,2\n2,,2\n"), "2 inf 2/2 inf 2");
  EXPECT_EQ(read("2,2,\n,,\n", {.unknown = "1"}), "2 2 1/1 1 1");
}

TEST(Matrix, DropsTheNumbersThatPandasAdds) {
  for (const char* text :
       {"0,1,2\n5,6,7\n8,9,5\n4,4,4\n", ",0,1,2\n0,5,6,7\n1,8,9,5\n2,4,4,4\n", "0,5,6,7\n1,8,9,5\n2,4,4,4\n",
        "   0  1  2\n0  5  6  7\n1  8  9  5\n2  4  4  4\n", "Unnamed: 0,0,1,2\n0,5,6,7\n1,8,9,5\n2,4,4,4\n",
        ";0;1;2\n7;5,0;6,0;7,0\n8;8,0;9,0;5,0\n9;4,0;4,0;4,0\n"}) {
    EXPECT_EQ(read(text), "5 6 7/8 9 5/4 4 4") << text;
  }
  EXPECT_EQ(read(",0,1\n0,0,1\n1,0,0\n"), "1 inf/1 1");
  EXPECT_EQ(read(",0,1\n0,,2.0\n1,,\n2,,3.0\n"), "inf 2/inf inf/inf 3");
  EXPECT_EQ(read("0,1\n2.0,3.0\n"), "2 3");
  EXPECT_EQ(read("0,1,2,3\n1,0,1,1\n", {.wall = "0"}), "1 inf 1 1");
}

TEST(Matrix, KeepsNumbersThatMayBeCells) {
  EXPECT_EQ(read("0,1\n0,0\n"), "1 inf/1 1");
  EXPECT_EQ(read("0,0,0\n1,1,0\n"), "1 1 1/inf inf 1");
  EXPECT_EQ(read("0,1,2\n3,3,3\n", {.wall = "0"}), "inf 1 2/3 3 3");
  EXPECT_THAT(read("0,1,2,3\n3,3,3,3\n", {.wall = "0"}), fails_at("m, line 1", "--format matrix"));
  EXPECT_EQ(read("0,1,2,3\n3,3,3,3\n", {.wall = "0", .format = "matrix"}), "inf 1 2 3/3 3 3 3");
  EXPECT_EQ(read("0,1,2\n0,0,0\n", {.wall = "2", .terrain = "1=3"}), "1 3 inf/1 1 1");
  EXPECT_THAT(read(",1,2\n1,5,5\n2,5,5\n"), fails_at("m, line 1", "labels"));
}

TEST(Matrix, NamesWhatIsWrong) {
  EXPECT_THAT(read("1,2\n3\n"), fails_at("m, line 2", "1 cells"));
  EXPECT_THAT(read("1,2\n3,4,5\n"), fails_at("m, line 2", "3 cells"));
  EXPECT_THAT(read("1,2\n3,#REF!\n"), fails_at("m, line 2", "'#REF!'"));
  EXPECT_THAT(read("2,1e300\n"), fails_at("m, line 1", "cell 1,0"));
  EXPECT_THAT(read(std::string(65'001, '.')), fails_at("m, line 1", "limit"));
}

TEST(LoadOptions, AreCheckedAndNeverIgnored) {
  EXPECT_THAT(read("..", {.terrain = "S3"}), fails_at("m", "'S3'"));
  EXPECT_THAT(read("..", {.terrain = "S=-1"}), fails_at("m", "zero or more"));
  EXPECT_THAT(read("..", {.unknown = "dear"}), fails_at("m", "'dear'"));
  EXPECT_THAT(read("..", {.format = "csv"}), fails_at("m", "adjacency"));
  EXPECT_THAT(read(kOctile, {.format = "matrix"}), fails_at("m", "--format does not apply"));
  EXPECT_THAT(read("..", {.wall = "dark"}), fails_at("m", "'dark'"));
  EXPECT_THAT(read("1,2,3", {.undirected = true}), fails_at("m", "--undirected does not apply"));
  EXPECT_THAT(read("p sp 1 0", {.moves = "8"}), fails_at("m", "--moves does not apply"));
  EXPECT_THAT(read("astar voxels\nmoves 6\x1B\n"), fails_at("m, line 2", "'6\\x1B'"));
  EXPECT_THAT(read("..", {.moves = "5"}), testing::HasSubstr("8-one-side"));
}

}  // namespace
}  // namespace astar::readers_test
