#include "readers/write_geotiff.h"

#include <algorithm>
#include <vector>

#include "readers/geotiff_keys.h"

namespace astar {

std::string to_geotiff(const Map& grid, std::span<const double> numbers) {
  const auto height = static_cast<int>(grid.array_shape().at(0));
  const auto width = static_cast<int>(grid.array_shape().at(1));
  std::string bytes;
  bytes.reserve(numbers.size_bytes() + (std::size_t{1} << 20U));
  {
    formats::TiffFile tiff(bytes, "w");
    for (const auto& [tag, value] : {std::pair(TIFFTAG_IMAGEWIDTH, width),
                                     {TIFFTAG_IMAGELENGTH, height},
                                     {TIFFTAG_ROWSPERSTRIP, 16},
                                     {TIFFTAG_BITSPERSAMPLE, 64},
                                     {TIFFTAG_SAMPLESPERPIXEL, 1},
                                     {TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP},
                                     {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}}) {
      tiff.check(TIFFSetField(tiff.get(), tag, value) != 0);
    }
    tiff.set(formats::GeoTag::gdal_no_data, std::string("-9999"));
    if (const WorldFrame* frame = grid.frame()) formats::write_geotiff_frame(tiff, *frame, height);
    std::vector<double> row(width);
    for (int y = 0; y < height; ++y) {
      std::ranges::transform(numbers.subspan(y * row.size(), row.size()), row.begin(), [](double number) {
        return number >= 0 && number != kInfinity ? number : -9999;
      });
      tiff.check(TIFFWriteScanline(tiff.get(), row.data(), y, 0) == 1);
    }
    tiff.check(TIFFFlush(tiff.get()) != 0);
  }
  return bytes;
}

}  // namespace astar
