#include <cstdio>
#include <cstdlib>

// It needs <cstdio> before it.
#include <jpeglib.h>

#include "tests/readers/reading.h"
#include "tests/solver/kinds.h"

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

struct Bmp {
  std::int32_t width = 2;
  std::int32_t height = 2;
  std::uint32_t bits = 24;
  std::uint32_t compression = 0;
  std::string tables;  // masks or a palette
  std::string rows;

  std::string bytes() const {
    const std::string header = little_endian(40, 4) + little_endian(width, 4) + little_endian(height, 4) +
                               little_endian(1, 2) + little_endian(bits, 2) + little_endian(compression, 4) +
                               std::string(20, '\0') + tables;
    return "BM" + std::string(8, '\0') + little_endian(14 + header.size(), 4) + header + rows;
  }
};

// One row of blocks of 8 by 8 pixels, each of one grey.
std::string jpeg_of_blocks(std::string_view greys, const std::string& exif = "") {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  std::vector<JSAMPLE> row;
  for (const char grey : greys) row.insert(row.end(), 8, grey);
  jpeg.image_width = row.size();
  jpeg.image_height = jpeg.input_components = 1;
  jpeg.in_color_space = JCS_GRAYSCALE;
  jpeg_set_defaults(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()), exif.size());
  JSAMPLE* first = row.data();
  jpeg_write_scanlines(&jpeg, &first, 1);
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::string result(bytes, bytes + size);
  std::free(bytes);
  return result;
}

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

TEST(Netpbm, MayBeBitsOrColours) {
  EXPECT_EQ(read("P1\n3 2\n010\n1 0 0"), "1 inf 1/inf 1 1");
  EXPECT_EQ(read("P4 3 2\n\x40\x80"), "1 inf 1/inf 1 1");
  EXPECT_EQ(read("P3 2 1 9  9 0 0  9 9 0"), "inf 1");
  EXPECT_EQ(read("P6 2 1 255\n\xFF\0\0\xFF\xFF\0"s), "inf 1");
}

TEST(Bmp, OfEveryKindHasWallsWhereItIsDark) {
  const std::string black_and_white = "\0\0\0\0\xFF\xFF\xFF\0"s;
  for (const Bmp& image : {
           Bmp{.rows = "\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\xFF\xFF\xFF\0\0"s},
           Bmp{.height = -2, .bits = 16, .rows = "\0\0\xFF\x7F\xFF\x7F\xFF\x7F"s},
           Bmp{.bits = 16,
               .compression = 3,
               .tables = "\0\xF8\0\0\xE0\x07\0\0\x1F\0\0\0"s,
               .rows = "\xFF\xFF\xFF\xFF\0\xF8\xFF\xFF"s},
           Bmp{.bits = 32, .rows = "\xFF\xFF\xFF\0\xFF\xFF\xFF\0\0\0\0\0\xFF\xFF\xFF\0"s},
           Bmp{.bits = 1, .tables = black_and_white, .rows = "\xC0\0\0\0\x40\0\0\0"s},
           Bmp{.bits = 8, .tables = black_and_white, .rows = "\1\1\0\0\0\1\0\0"s},
           Bmp{.bits = 8, .compression = 1, .tables = black_and_white, .rows = "\2\1\0\0\0\3\0\1\0\0\0\1"s},
           Bmp{.bits = 4, .compression = 2, .tables = black_and_white, .rows = "\2\x11\0\0\2\x01\0\1"s},
       }) {
    EXPECT_EQ(read(image.bytes()), "inf 1/1 1") << image.bits << " bits, compression " << image.compression;
  }
}

TEST(Bmp, NamesWhatIsWrong) {
  EXPECT_THAT(read(Bmp{.rows = std::string(15, '\xFF')}.bytes()), fails_at("m", "cut off"));
  EXPECT_THAT(read(Bmp{.bits = 8, .rows = std::string(8, '\0')}.bytes()), fails_at("m", "palette"));
  EXPECT_THAT(read(Bmp{.bits = 8, .compression = 1, .rows = "\0\1"s}.bytes()),
              fails_at("m", "without a colour"));
  EXPECT_THAT(read(Bmp{.compression = 5}.bytes()), fails_at("m", "compression 5"));
  EXPECT_THAT(read(Bmp{.width = 60'000, .height = -60'000}.bytes()), fails_at("m", "limit"));
}

TEST(Jpeg, HasWallsWhereItIsDark) {
  EXPECT_EQ(read(jpeg_of_blocks("\x10\xF0")), repeated("inf ", 8) + repeated("1 ", 7) + "1");
}

TEST(Jpeg, NamesWhatIsWrong) {
  std::string bytes = jpeg_of_blocks("\x10\xF0\x10\xF0");
  EXPECT_THAT(read(bytes.substr(0, bytes.size() - 6)), fails_at("m", "cut off"));
  EXPECT_THAT(read(bytes.substr(0, bytes.size() - 6) + "\xFF\xD9"), fails_at("m", "damaged"));
  EXPECT_THAT(read(bytes.replace(bytes.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60")), fails_at("m", "limit"));
  const std::string turned = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\6\0\0"s;
  EXPECT_THAT(read(jpeg_of_blocks("\x10", turned)), fails_at("m", "turned"));
}

TEST(Ros, HasAFrameAndEightMoves) {
  const std::string text = yaml();
  const Grid grid =
      as<Grid>(parse_map(std::array{NamedBytes{"m", text}, NamedBytes{"second", "P2 1 1 1 1"}}));
  EXPECT_EQ(grid.moves(), Moves::eight);
  const WorldFrame frame = frame_or_default(grid);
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

TEST(Ros, TakesTheSaversGreyAsUnknownWhateverTheThreshold) {
  const std::string greys = "P2 5 1 255 254 205 204 150 0";
  EXPECT_EQ(read(yaml(), {}, greys), "1 inf 1 inf inf");
  EXPECT_EQ(read(yaml(), {.unknown = "7"}, greys), "1 7 1 7 inf");
  EXPECT_EQ(read(yaml(), {}, "P2 1 1 65535 52685"), "inf");
  EXPECT_EQ(read(yaml(), {}, jpeg_of_blocks("\xD2\xFE")), repeated("inf ", 8) + repeated("1 ", 7) + "1");
  EXPECT_EQ(read(yaml("mode: scale"), {}, "P2 1 1 255 205"), "1");
  EXPECT_EQ(read(yaml("mode: raw"), {.unknown = "7"}, "P2 2 1 255 100 255"), "inf 7");
  EXPECT_EQ(
      read(yaml("mode: scale"), {.unknown = "7"}, Png{.colour_type = 4, .rows = "\0\x80\0\0\xFF"s}.bytes()),
      "7 inf");
}

// GraphicsMagick makes these colours 76, 149, 29 and 225.
TEST(Ros, TurnsColoursGreyAsNav2Does) {
  const std::string colours = "P3 4 1 255  255 0 0  0 255 0  0 0 255  255 255 0";
  EXPECT_EQ(read(yaml("mode: raw"), {}, colours), "4.04 inf 2.16 inf");
  EXPECT_EQ(read(yaml(), {.unknown = "7"}, colours), "inf 7 inf 1");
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
  EXPECT_THAT(read(yaml(), {}, "GIF89a"), fails_at("second", "GIF"));
  EXPECT_THAT(read(yaml(), {}, "text"), fails_at("second", "not a PNG"));
}

}  // namespace
}  // namespace astar::readers_test
