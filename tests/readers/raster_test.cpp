#include <fmt/core.h>

#include <bit>
#include <cmath>

#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

namespace astar::readers_test {
namespace {

using namespace std::string_literals;

const std::string kRaster = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 4000\ncellsize 30\n";

std::string npy(const std::string& type, const std::string& shape, const std::string& items,
                bool by_columns = false) {
  const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}   \n", type,
                                         by_columns ? "True" : "False", shape);
  return "\x93NUMPY\1\0"s + little_endian(header.size(), 2) + header + items;
}

std::string doubles(std::initializer_list<double> numbers) {
  std::string bytes;
  for (const double number : numbers) bytes += little_endian(std::bit_cast<std::uint64_t>(number), 8);
  return bytes;
}

TEST(EsriRaster, HasWallsWhereItHasNoData) {
  EXPECT_EQ(read(kRaster + "NODATA_value 255\n2 255 1\n1 255.0 3\n"), "2 inf 1/1 inf 3");
  EXPECT_EQ(read(kRaster + "nodata_value 0\n1 0 1\n1 1 1\n"), "1 inf 1/1 1 1");
  EXPECT_EQ(read(kRaster + "NODATA_value nan\nnan 2 2\n2 2 2\n"), "inf 2 2/2 2 2");
  EXPECT_EQ(read(kRaster + "NODATA_value 3.4028234663852886e+38\n3.40282e+38 2 2\n2 2 2\n"), "inf 2 2/2 2 2");
  EXPECT_EQ(read(kRaster + "2 -9999 2\n-1 2 2\n", {.unknown = "7"}), "2 7 2/inf 2 2");
  EXPECT_EQ(read(kRaster + "1 1 1\n1 1 1\n"), "1 1 1/1 1 1");
  EXPECT_EQ(read(kRaster + "2 0 2\n2 2 2\n", {.wall = "none"}), "2 0 2/2 2 2");
}

TEST(EsriRaster, ReadsTheSameHoweverItWasSaved) {
  for (
      const std::string& text : {
          kRaster + "1 2.5 3 4\n5\n6",
          "\xEF\xBB\xBFSlope\r\nNROWS\t2\t\r\nNCOLS\t3\t\r\nXLLCENTER 515\r\nYLLCENTER 4015\r\nDX 30\r\nDY 30\r\n 1 2,5 3\r\n 4 5 6\r\n"s,
          "ncols,3,\nnrows,2,\nxllcorner,500,\nyllcorner,4000,\ncellsize,30,\n1,2.5,3\n4,5,6\n"s,
      }) {
    const Grid grid = as<Grid>(parse_map({"m", text}));
    EXPECT_EQ(spell(grid), "1 2.5 3/4 5 6");
    const WorldFrame frame = frame_or_default(grid);
    EXPECT_EQ(frame.resolution, 30);
    EXPECT_EQ(frame.origin, (Point{500, 4000}));
  }
}

TEST(EsriRaster, NamesWhatIsWrong) {
  EXPECT_THAT(read(kRaster + "1 2 3\n4 5\n"), fails_at("m, line 7", "1 of its 2 rows"));
  EXPECT_THAT(read(kRaster + "1 2 3\n4 5 6 7\n"), fails_at("m, line 7", "more than"));
  EXPECT_THAT(read(kRaster + "dy 20\n1\n"), fails_at("m, line 7", "square"));
  EXPECT_THAT(read(kRaster + "scale 0.1\n1\n"), fails_at("m, line 6", "'scale 0.1'"));
  EXPECT_THAT(read(kRaster + "ncols 4\n1\n"), fails_at("m, line 6", "twice"));
  EXPECT_THAT(read("NODATA_value 255\n1 255 1\n"), fails_at("m, line 2", "no ncols"));
  EXPECT_THAT(read("ncols 60000\nnrows 60000\n1\n"), fails_at("m, line 3", "limit"));
  EXPECT_THAT(read(kRaster + "1\n", {.format = "matrix"}), fails_at("m", "--format does not apply"));
}

TEST(Npy, OfEveryTypeAndOrderHoldsCells) {
  EXPECT_EQ(read(npy("'|b1'", "(2, 2)", "\0\1\0\0"s)), "1 inf/1 1");
  EXPECT_EQ(read(npy("'|i1'", "(1, 2)", "\xFF\x02")), "inf 2");
  EXPECT_EQ(read(npy("'|u1'", "(1L, 2L)", "\xFF\x02")), "255 2");
  EXPECT_EQ(read(npy("'>i2'", "(1, 2)", "\x01\x00\xFF\x00"s)), "256 inf");
  EXPECT_EQ(read(npy("'<f2'", "(1, 3)", "\x00\x41\x00\x7C\x00\x7E"s), {.unknown = "7"}), "2.5 inf 7");
  EXPECT_EQ(read(npy("'<f4'", "(1, 1)", "\0\0\x20\x40"s)), "2.5");
  EXPECT_EQ(read(npy("'<f8'", "(2, 3)", doubles({1, 2, 3, 4, 5, std::nan("")}), true)), "1 3 5/2 4 inf");
}

TEST(Npy, HoldsAGraphWhenToldSo) {
  const std::string square = npy("'<f8'", "(3, 3)", doubles({0, 1, 4, 1, 2, 0, 2, 0, 0}));
  EXPECT_EQ(read(square, {.format = "edges"}), "0>1:4 1>2:0 2>0:0");
  EXPECT_EQ(read(square, {.format = "adjacency"}), "0>1:1 0>2:4 1>0:1 1>1:2 2>0:2");
  EXPECT_THAT(read(square, {.undirected = true}), fails_at("m", "--undirected does not apply"));
}

TEST(Npy, NamesWhatIsWrong) {
  EXPECT_THAT(read(npy("'|u1'", "(2, 2)", "\2\2\2")), fails_at("m", "cut off"));
  EXPECT_THAT(read(npy("'|u1'", "(1, 2)", "\2\2\2")), fails_at("m", "goes on"));
  EXPECT_THAT(read(npy("'|u1'", "(2,)", "\2\2")), fails_at("m", "1 dimensions"));
  EXPECT_THAT(read(npy("'|O'", "(1, 1)", "")), fails_at("m", "'|O'"));
  EXPECT_THAT(read(npy("[('a', '<f8')]", "(1, 1)", "")), fails_at("m", "type"));
  EXPECT_THAT(read(npy("'<f8'", "(60000, 60000)", "", true)), fails_at("m", "limit"));
  EXPECT_THAT(read(npy("'<f8'", "(1, 2)", doubles({0.5, 1})), {.format = "edges"}), fails_at("m", "whole"));
}

}  // namespace
}  // namespace astar::readers_test
