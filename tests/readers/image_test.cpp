#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

using namespace std::string_literals;

std::string big_endian(std::uint32_t value) {
  std::string bytes;
  for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(value >> shift);
  return bytes;
}

std::string chunk(const std::string& type, const std::string& data) {
  const std::string body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct Png {
  std::uint32_t width = 2;
  std::uint32_t height = 1;
  char depth = 8;
  char colour_type = 0;
  char interlaced = 0;
  std::string chunks;
  std::string rows;  // each after its filter byte

  std::string bytes() const {
    const std::string header =
        big_endian(width) + big_endian(height) + depth + colour_type + "\0\0"s + interlaced;
    return "\x89PNG\r\n\x1A\n" + chunk("IHDR", header) + chunks + chunk("IDAT", deflated(rows, MAX_WBITS)) +
           chunk("IEND", "");
  }
};

std::string yaml(const std::string& more = "") {
  return "image: maps/second\nresolution: 0.05\norigin: [1, -2, 0.5]\noccupied_thresh: 0.6\nfree_thresh: "
         "0.2\n" +
         more;
}

TEST(Pgm, HasWallsWhereItIsDark) {
  EXPECT_EQ(read("P2\n# note\n2 2 # more\n255\n127 128\n255 0"), "inf 1/1 inf");
  EXPECT_EQ(read("P5 3 1 255\n\n#\xFF"), "inf inf 1");
  EXPECT_EQ(read("P5 2 1 1000\n\x01\xF3\x01\xF5"), "inf 1");
}

TEST(Pgm, NamesWhatIsWrong) {
  EXPECT_THAT(read("P5 2 2 255\nabc"), fails_at("m", "1 of its 2 rows"));
  EXPECT_THAT(read("P2 2 1 15 3 16"), fails_at("m", "pixel 1,0 is 16"));
  EXPECT_THAT(read("P2 2 1 0 0 0"), fails_at("m", "white is 0"));
  EXPECT_THAT(read("P5 60000 60000 255\n"), fails_at("m", "limit"));
}

TEST(Png, OfEveryKindHasWallsWhereItIsDark) {
  EXPECT_EQ(read(Png{.rows = "\0\x7F\x80"s}.bytes()), "inf 1");
  EXPECT_EQ(read(Png{.depth = 1, .rows = "\0\x40"s}.bytes()), "inf 1");
  EXPECT_EQ(read(Png{.depth = 16, .rows = "\0\x10\xFF\xF0\x00"s}.bytes()), "inf 1");
  EXPECT_EQ(read(Png{.colour_type = 2, .rows = "\0\xFF\0\0\xFF\xFF\0"s}.bytes()), "inf 1");
  EXPECT_EQ(
      read(Png{.colour_type = 3, .chunks = chunk("PLTE", "\xFF\xFF\xFF\0\0\0"s), .rows = "\0\1\0"s}.bytes()),
      "inf 1");
  EXPECT_EQ(read(Png{.colour_type = 4, .rows = "\0\0\xFF\0\0"s}.bytes()), "inf 1");
  EXPECT_EQ(read(Png{.height = 2, .interlaced = 1, .rows = "\0\0\0\xFF\0\xFF\0"s}.bytes()), "inf 1/1 inf");
}

TEST(Png, NamesWhatIsWrong) {
  std::string bytes = Png{.rows = "\0\x7F\x80"s}.bytes();
  EXPECT_THAT(read(bytes.substr(0, 45)), fails_at("m", "cut off"));
  bytes[20] = 'x';
  EXPECT_THAT(read(bytes), fails_at("m", "damaged"));
  EXPECT_THAT(read(Png{.width = 2'000'000, .height = 2'000'000}.bytes()), fails_at("m", "limit"));
}

TEST(Ros, HasAFrameAndEightMoves) {
  const std::string text = yaml();
  const Grid grid =
      std::get<Grid>(parse_map(std::array{NamedBytes{"m", text}, NamedBytes{"second", "P2 1 1 1 1"}}));
  EXPECT_EQ(grid.moves(), Moves::eight);
  const WorldFrame frame = grid.frame().value_or(WorldFrame{});
  EXPECT_EQ(frame.resolution, 0.05);
  EXPECT_EQ(frame.origin, (Point{1, -2}));
  EXPECT_EQ(frame.yaw, 0.5);
}

TEST(Ros, TurnsGreyIntoCostByItsMode) {
  const std::string greys = "P2 5 1 255 255 204 153 102 50";  // occupancy 0, 0.2, 0.4, 0.6 and 0.8
  EXPECT_EQ(read(yaml(), {}, greys), "1 1 inf inf inf");
  EXPECT_EQ(read(yaml("negate: true"), {}, greys), "inf inf inf inf 1");
  EXPECT_EQ(read(yaml("# old Mac\rMode: Scale\r"), {}, greys), "1 1 3 inf inf");
  EXPECT_EQ(read(yaml("mode: raw"), {}, "P2 4 1 255 0 50 100 101"), "1 3 inf inf");
}

TEST(Ros, TakesAnyTransparencyAsUnknownAndIgnoresGamma) {
  EXPECT_EQ(read(yaml(), {}, Png{.colour_type = 4, .rows = "\0\xFF\xFE\xFF\xFF"s}.bytes()), "inf 1");
  EXPECT_EQ(
      read(yaml(), {}, Png{.chunks = chunk("gAMA", big_endian(100'000)), .rows = "\0\xCB\xCC"s}.bytes()),
      "inf 1");
}

TEST(Ros, NamesWhatIsWrong) {
  const std::string image = "P2 1 1 1 1";
  EXPECT_THAT(read("image: second\n", {}, image), fails_at("m", "no 'occupied_thresh'"));
  EXPECT_THAT(read(yaml("mode: fuzzy"), {}, image), fails_at("m, line 6", "trinary"));
  EXPECT_THAT(read(yaml("negate: 2"), {}, image), fails_at("m, line 6", "0 or 1"));
  EXPECT_THAT(read(yaml("resolution: 1"), {}, image), fails_at("m, line 6", "twice"));
  EXPECT_THAT(read("image: [a\nb: }", {}, image), fails_at("m, line 2", "malformed"));
  EXPECT_THAT(read(yaml(), {}, "GIF89a"), fails_at("second", "not a PNG or PGM"));
}

}  // namespace
}  // namespace astar::readers_test
