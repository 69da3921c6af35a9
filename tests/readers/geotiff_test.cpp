#include <cmath>

#include "readers/tiff_file.h"
#include "readers/write_geotiff.h"
#include "tests/readers/reading.h"

namespace astar::readers_test {
namespace {

using formats::GeoTag;
using formats::TiffFile;
using Doubles = std::vector<double>;
using Shorts = std::vector<std::uint16_t>;

// Two rows of three pixels, in cells of 30 from a top-left corner at 1000,5060.
template <class Sample>
std::string tiff_of(std::vector<Sample> samples, const std::function<void(TiffFile&)>& adjust = {},
                    const char* mode = "w") {
  std::string bytes;
  {
    TiffFile tiff(bytes, mode);
    const int kind = std::is_signed_v<Sample> ? SAMPLEFORMAT_INT : SAMPLEFORMAT_UINT;
    for (const auto& [tag, value] :
         {std::pair(TIFFTAG_IMAGEWIDTH, 3),
          {TIFFTAG_IMAGELENGTH, 2},
          {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(Sample)},
          {TIFFTAG_SAMPLESPERPIXEL, samples.size() / 6},
          {TIFFTAG_SAMPLEFORMAT, std::is_integral_v<Sample> ? kind : SAMPLEFORMAT_IEEEFP},
          {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK},
          {TIFFTAG_COMPRESSION, COMPRESSION_LZW}}) {
      TIFFSetField(tiff.get(), tag, value);
    }
    tiff.set(GeoTag::pixel_scale, Doubles{30, 30, 0});
    tiff.set(GeoTag::tie_points, Doubles{0, 0, 0, 1000, 5060, 0});
    if (adjust) adjust(tiff);
    if (TIFFIsTiled(tiff.get()) != 0) {
      std::vector<Sample> tile(256);
      for (std::size_t i = 0; i < 6; ++i) tile[(i / 3 * 16) + (i % 3)] = samples[i];
      TIFFWriteEncodedTile(tiff.get(), 0, tile.data(), 256 * sizeof(Sample));
    } else {
      TIFFWriteEncodedStrip(tiff.get(), 0, samples.data(), samples.size() * sizeof(Sample));
    }
  }
  return bytes;
}

std::string frame_of(const std::string& bytes) {
  return outcome_of([&] {
    const WorldFrame frame = frame_or_default(as<Grid>(*parse_map({"m", bytes})));
    return fmt::format("{:.6} {:.6},{:.6} {:.3} {}", frame.resolution, frame.origin.x, frame.origin.y,
                       frame.yaw, frame.crs);
  });
}

const std::vector<std::int16_t> kSix = {1, 2, 300, 4, 5, 6};

TEST(Geotiff, ReadsEachLayoutAlike) {
  const auto tiled = [](TiffFile& tiff) {
    for (const int tag : {TIFFTAG_TILEWIDTH, TIFFTAG_TILELENGTH}) TIFFSetField(tiff.get(), tag, 16);
  };
  for (const char* mode : {"wl", "wb", "w8", "w8b"}) {
    EXPECT_EQ(read(tiff_of(kSix, {}, mode)), "1 2 300/4 5 6") << mode;
    EXPECT_EQ(read(tiff_of(kSix, tiled, mode)), "1 2 300/4 5 6") << mode;
  }
  EXPECT_EQ(read(gzipped(tiff_of<float>({1, 2.5, NAN, 4, -1, 6}))), "1 2.5 inf/4 inf 6");
}

TEST(Geotiff, HonoursNoDataScaleAndAlpha) {
  const auto no_data = [](const std::string& text) {
    return [text](TiffFile& tiff) { tiff.set(GeoTag::gdal_no_data, text); };
  };
  EXPECT_EQ(read(tiff_of(kSix, no_data("300"))), "1 2 inf/4 5 6");
  EXPECT_EQ(read(tiff_of(kSix, no_data("300")), {.unknown = "9"}), "1 2 9/4 5 6");
  EXPECT_EQ(read(tiff_of<float>({1, 2, 99.9F, 4, 5, 6}, no_data("99.9"))), "1 2 inf/4 5 6");
  EXPECT_EQ(read(tiff_of<float>({1, 2, std::numeric_limits<float>::max(), 4, 5, 6}, no_data("3.40282e+38"))),
            "1 2 inf/4 5 6");
  EXPECT_EQ(read(tiff_of(kSix,
                         [](TiffFile& tiff) {
                           tiff.set(GeoTag::gdal_metadata,
                                    std::string("<GDALMetadata><Item sample='0' role='scale'>0.5</Item>"
                                                "<Item sample='0' role='offset'>1</Item></GDALMetadata>"));
                         })),
            "1.5 2 151/3 3.5 4");
  const std::vector<std::uint8_t> pairs = {1, 9, 2, 9, 3, 0, 4, 9, 5, 9, 6, 9};
  EXPECT_EQ(read(tiff_of(pairs,
                         [](TiffFile& tiff) {
                           TIFFSetField(tiff.get(), TIFFTAG_EXTRASAMPLES, 1,
                                        Shorts{EXTRASAMPLE_UNASSALPHA}.data());
                         })),
            "1 2 inf/4 5 6");
  EXPECT_THAT(read(tiff_of(pairs)), fails_at("m", "--layer"));
  EXPECT_EQ(read(tiff_of(pairs), {.wall = "0", .layer = "2"}), "9 9 inf/9 9 9");
}

TEST(Geotiff, PlacesOnlySquareCells) {
  const auto keyed = [](int key, int code) {
    return tiff_of(kSix, [=](TiffFile& tiff) {
      tiff.set(GeoTag::keys,
               Shorts{1, 1, 0, 1, static_cast<std::uint16_t>(key), 0, 1, static_cast<std::uint16_t>(code)});
    });
  };
  const auto scaled = [](double tall) {
    return tiff_of(kSix, [=](TiffFile& tiff) { tiff.set(GeoTag::pixel_scale, Doubles{30, tall, 0}); });
  };
  EXPECT_EQ(frame_of(keyed(3072, 32610)), "30 1000,5000 0 EPSG:32610");
  EXPECT_EQ(frame_of(keyed(1025, 2)), "30 985,5015 0 ");  // the tie point is a pixel's centre
  EXPECT_THAT(frame_of(keyed(1024, 2)), fails_at("m", "degrees"));
  EXPECT_THAT(frame_of(scaled(20)), fails_at("m", "must be square"));
  EXPECT_THAT(frame_of(scaled(-30)), fails_at("m", "mirrored"));
}

TEST(Geotiff, WritesWhatReadsBackInPlace) {
  const Doubles numbers = {0.5, 2, kInfinity, 4, 5, 6};
  Grid grid = Grid::from_costs(3, 2, numbers, Moves::four);
  EXPECT_EQ(read(to_geotiff(grid, numbers)), "0.5 2 inf/4 5 6");
  grid.set_frame(
      {30, {1000, 5000}, 0.5, "GeoKeys:1024=1:2062=(1,2,3):3072=32767:3073=#613d3a62:3078=(29.5)"});
  EXPECT_EQ(frame_of(to_geotiff(grid, numbers)),
            "30 1000,5000 0.5 GeoKeys:1024=1:2062=(1,2,3):3072=32767:3073=#613d3a62:3078=(29.5)");
}

TEST(Geotiff, RefusesEveryCutOffFile) {
  const std::string bytes = tiff_of(kSix);
  for (std::size_t size = 4; size < bytes.size(); ++size)
    EXPECT_THAT(frame_of(bytes.substr(0, size)), testing::StartsWith("m: ")) << size;
}

}  // namespace
}  // namespace astar::readers_test
