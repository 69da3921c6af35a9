#include <fmt/core.h>

#include "readers/maze_cases.h"
#include "readers/query_file.h"
#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

std::string spell_place(const Place& place) {
  const auto* point = std::get_if<Point>(&place);
  return point != nullptr ? fmt::format("({},{})", point->x, point->y) : std::get<std::string>(place);
}

std::string queries(std::string_view text) {
  return outcome_of([&] {
    std::string result;
    for (const FileQuery& query : parse_queries({"q", text}).queries) {
      result +=
          fmt::format("{}{}>{}", result.empty() ? "" : " ", spell_place(query.from), spell_place(query.to));
      if (query.expected) result += fmt::format("={}~{}", query.expected->cost, query.expected->rounding);
    }
    return result;
  });
}

std::string mazes(std::string_view text, const LoadOptions& options = {}) {
  return outcome_of([&] {
    std::string result;
    for (const MazeCase& maze : parse_maze_cases({"q", text}, options)) {
      result += fmt::format("[{}>{} {}]", spell_place(maze.start), spell_place(maze.goal), spell(maze.grid));
    }
    return result;
  });
}

TEST(Scenario, GivesCellsLengthsAndTheMapsSize) {
  const std::string text =
      "version 1.0\r\n0\tmy map.map\t8\t9\t1\t2\t3\t4\t2.82843\r\n\r\n0 m 8 9 1 1 1 1 0\n0 m 8 9 0 0 1 1 0";
  EXPECT_EQ(queries(text), "(1,2)>(3,4)=2.82843~0 (1,1)>(1,1)=0~0 (0,0)>(1,1)=inf~0");
  const QueryFile file = parse_queries({"q", text});
  EXPECT_EQ(file.width, 8);
  EXPECT_EQ(file.height, 9);
  EXPECT_EQ(file.queries[1].line, 4);
  EXPECT_EQ(queries("version 1\n0 m 8 8 0 0 2 2 2.83\n0 m 8 8 0 0 2 3 3.8\n"),
            "(0,0)>(2,2)=2.83~0.01 (0,0)>(2,3)=3.8~0.01");
}

TEST(Scenario, NamesWhatIsWrong) {
  EXPECT_THAT(queries("version 1\n0 m 8 8 0 0 2 2\n"), fails_at("q, line 2", "length"));
  EXPECT_THAT(queries("version 1\n0 m 8 8 0 0 2 2 3\n0 n 9 9 0 0 2 2 3\n"), fails_at("q, line 3", "9 x 9"));
  EXPECT_THAT(queries("version 1\n"), fails_at("q, line 1", "no queries"));
}

TEST(QueryTable, TakesDescribedEndsUnlessItHasCoordinates) {
  EXPECT_EQ(queries("from_station,to_station\nP,Q\n"), "P>Q");
  EXPECT_EQ(queries("from_name,to_name,from_x,from_y,to_x,to_y\nP,Q,1,2,3,4\n"), "(1,2)>(3,4)");
}

TEST(ExpectedCost, AllowsForRoundingAndNoMore) {
  EXPECT_TRUE((ExpectedCost{1000, 0}.agrees_with(1000.009)));
  EXPECT_FALSE((ExpectedCost{1000, 0}.agrees_with(1000.011)));
  EXPECT_TRUE((ExpectedCost{2.83, 0.01}.agrees_with(2.8284)));
  EXPECT_FALSE((ExpectedCost{2.83, 0.01}.agrees_with(2.85)));
  EXPECT_TRUE((ExpectedCost{kInfinity, 0}.agrees_with(kInfinity)));
  EXPECT_FALSE((ExpectedCost{kInfinity, 0}.agrees_with(5)));
  EXPECT_FALSE((ExpectedCost{5, 0}.agrees_with(kInfinity)));
}

TEST(DimacsQueries, AreCounted) {
  EXPECT_EQ(queries("c\np aux sp p2p 2\nq 1 2\nq 30 4\n"), "1>2 30>4");
  EXPECT_THAT(queries("p aux sp p2p 2\nq 1 2\n"), fails_at("q, line 2", "1 of its 2 queries"));
}

TEST(QueryTable, TakesNamesOrPoints) {
  EXPECT_EQ(queries("Trips\nTo;From;Expected\nB;A;2,5\nC;A;\n"), "A>B=2.5~0 A>C");
  EXPECT_EQ(queries("from,to\n\"1,2\",\"3,4\"\n1,2,3,4\n"), "1,2>3,4 (1,2)>(3,4)");
  EXPECT_EQ(queries("start x,start y,goal x,goal y\n1,2,3.5,4\n"), "(1,2)>(3.5,4)");
  EXPECT_EQ(queries("A, B\nC,D\n"), "A>B C>D");
  EXPECT_EQ(queries("1,2 3,4\n"), "1,2>3,4");
  EXPECT_EQ(queries("1 2 3 4\n"), "(1,2)>(3,4)");
}

TEST(QueryTable, NamesWhatIsWrong) {
  EXPECT_THAT(queries("from,to\nA\n"), fails_at("q, line 2", "column 2 is empty"));
  EXPECT_THAT(queries("A,B,3\n"), fails_at("q, line 1", "header"));
  EXPECT_THAT(queries("p sp 1 0\n"), fails_at("q", "map"));
}

TEST(MazeCases, HoldGridsWithTheirQueries) {
  EXPECT_EQ(mazes("2\n3 1\n0 0 2 0\n0 1 0\n\n1 2 0 0 0 1\n0\n1"), "[(0,0)>(2,0) 1 inf 1][(0,0)>(0,1) 1/inf]");
  EXPECT_EQ(mazes("1\n2 1\n0 0 1 0\n01\n", {.wall = "0"}), "[(0,0)>(1,0) inf 1]");
  EXPECT_EQ(parse_maze_cases({"q", "1\n1 1\n0 0 0 0\n0\n"}, {.moves = "8"})[0].grid.moves(), Moves::eight);
}

TEST(MazeCases, NameWhatIsWrong) {
  EXPECT_THAT(mazes("2\n1 1\n0 0 0 0\n0\n"), fails_at("q, line 4", "maze 2 of 2"));
  EXPECT_THAT(mazes("1\n1 1\n0 0 0 0\n0\n1 1\n"), fails_at("q, line 5", "goes on"));
  EXPECT_THAT(mazes("1\n2 1\n0 0 2 0\n0 0\n"), fails_at("q, line 3", "2,0 is outside"));
  EXPECT_THAT(mazes("1\n2 1\n0 0 1 0\n0 2\n"), fails_at("q, line 4", "only 0 and 1"));
  EXPECT_THAT(mazes("1\n2 1\n0 0 1 0\n0\n"), fails_at("q, line 4", "1 cells"));
  EXPECT_THAT(mazes("1\n99999 99999\n"), fails_at("q, line 2", "limit"));
  EXPECT_THAT(mazes("type octile\n"), fails_at("q", "not a maze-cases file"));
}

}  // namespace
}  // namespace astar::readers_test
