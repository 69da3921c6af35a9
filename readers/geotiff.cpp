// GeoTIFF rasters. Their numbers mean what those of an ESRI raster do.

#include <algorithm>
#include <cmath>
#include <cstring>
#include <vector>

#include "readers/format.h"
#include "readers/geotiff_keys.h"
#include "readers/legend.h"
#include "readers/text.h"
#include "readers/xml.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"

namespace astar::formats {
namespace {

template <class Sample>
double load_sample(const unsigned char* row, std::size_t index) {
  Sample sample{};
  std::memcpy(&sample, row + (index * sizeof sample), sizeof sample);
  return static_cast<double>(sample);
}

template <unsigned bits>
double load_packed(const unsigned char* row, std::size_t index) {
  return (row[index * bits / 8] >> (8 - bits - (index * bits % 8))) & ((1U << bits) - 1);
}

using SampleLoader = double (*)(const unsigned char* row, std::size_t index);

SampleLoader loader_for(int format, int bits) {
  const bool is_signed = format == SAMPLEFORMAT_INT;
  if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return load_sample<float>;
  if (format == SAMPLEFORMAT_IEEEFP && bits == 64) return load_sample<double>;
  if (is_signed || format == SAMPLEFORMAT_UINT) {
    if (bits == 1 && !is_signed) return load_packed<1>;
    if (bits == 2 && !is_signed) return load_packed<2>;
    if (bits == 4 && !is_signed) return load_packed<4>;
    if (bits == 8) return is_signed ? load_sample<std::int8_t> : load_sample<std::uint8_t>;
    if (bits == 16) return is_signed ? load_sample<std::int16_t> : load_sample<std::uint16_t>;
    if (bits == 32) return is_signed ? load_sample<std::int32_t> : load_sample<std::uint32_t>;
    if (bits == 64) return is_signed ? load_sample<std::int64_t> : load_sample<std::uint64_t>;
  }
  reject("samples of {} bits in format {} are not read; convert them with gdal_translate -ot Float32", bits,
         format);
}

// One band of one of the file's images, row by row. Strips are read as tiles that are as wide as the image.
class BandRows {
 public:
  // Tiles that a sparse file leaves out are full of `absent`.
  BandRows(std::string_view bytes, tdir_t image, std::uint16_t band, double absent)
      : tiff_(bytes), absent_(absent) {
    tiff_.check(TIFFSetDirectory(tiff_.get(), image) != 0);
    const auto bits = tiff_.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    load_ = loader_for(tiff_.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT), bits);
    if (tiff_.number<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE) {
      plane_ = band;
    } else {
      first_sample_ = band;
      samples_ = tiff_.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    }
    row_.resize(tiff_.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH));
    const auto height = tiff_.number<std::uint32_t>(TIFFTAG_IMAGELENGTH);
    is_tiled_ = TIFFIsTiled(tiff_.get()) != 0;
    tile_width_ = is_tiled_ ? tiff_.number<std::uint32_t>(TIFFTAG_TILEWIDTH) : row_.size();
    tile_height_ = is_tiled_ ? tiff_.number<std::uint32_t>(TIFFTAG_TILELENGTH)
                             : std::min(tiff_.number<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), height);
    tiff_.check(tile_width_ > 0 && tile_height_ > 0);
    row_bytes_ = ((tile_width_ * samples_ * bits) + 7) / 8;
    tiles_.resize((row_.size() + tile_width_ - 1) / tile_width_);
    if (row_bytes_ > kMaxWholeFileBytes / tile_height_ / tiles_.size())
      fail(Fault::over_limit, "a row of tiles is past the limit of {} bytes", kMaxWholeFileBytes);
    SizeWatch::note(row_bytes_ * tile_height_ * tiles_.size());
  }

  std::span<const double> read(std::uint32_t y) {
    for (std::size_t tile = 0; tile < tiles_.size(); ++tile) {
      const std::size_t left = tile * tile_width_;
      if (y % tile_height_ == 0) read_tile(tiles_[tile], static_cast<std::uint32_t>(left), y);
      const std::size_t start = y % tile_height_ * row_bytes_;
      tiff_.check(!tiles_[tile].bytes || start + row_bytes_ <= tiles_[tile].size);
      for (std::size_t x = left; x < std::min(left + tile_width_, row_.size()); ++x) {
        row_[x] = tiles_[tile].bytes
                      ? load_(&tiles_[tile].bytes[start], ((x - left) * samples_) + first_sample_)
                      : absent_;
      }
    }
    return row_;
  }

 private:
  struct Tile {
    std::unique_ptr<unsigned char[]>
        bytes;  // NOLINT(*-c-arrays): left unset, so a false size touches no memory
    std::size_t size = 0;
  };

  void read_tile(Tile& tile, std::uint32_t x, std::uint32_t y) {
    TIFF* tiff = tiff_.get();
    const std::uint32_t number =
        is_tiled_ ? TIFFComputeTile(tiff, x, y, 0, plane_) : TIFFComputeStrip(tiff, y, plane_);
    int failed = 0;
    const bool is_absent = TIFFGetStrileByteCountWithErr(tiff, number, &failed) == 0;
    tiff_.check(failed == 0);
    tile.bytes.reset(is_absent ? nullptr : new unsigned char[row_bytes_ * tile_height_]);
    if (is_absent) return;
    const tmsize_t size = (is_tiled_ ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
        tiff, number, tile.bytes.get(), static_cast<tmsize_t>(row_bytes_ * tile_height_));
    tiff_.check(size > 0);
    tile.size = size;
  }

  TiffFile tiff_;
  double absent_;
  SampleLoader load_;
  std::uint16_t plane_ = 0;
  std::size_t first_sample_ = 0;
  std::size_t samples_ = 1;  // for each pixel in a tile
  bool is_tiled_;
  std::size_t tile_width_;
  std::size_t tile_height_;
  std::size_t row_bytes_;
  std::vector<Tile> tiles_;
  std::vector<double> row_;
};

class GeotiffReader {
 public:
  explicit GeotiffReader(const MapFile& file) : file_(file), bytes_(file.input.whole()), tiff_(bytes_) {}

  Grid read() {
    check_grid_size(width_, height_);
    const std::optional<WorldFrame> frame = read_geotiff_frame(tiff_, height_);
    check_is_raster(frame.has_value());
    choose_band();
    read_scale();
    const double no_data = read_no_data();
    BandRows numbers(bytes_, 0, band_, tiff_.text(GeoTag::gdal_no_data).empty() ? 0 : no_data);
    open_masks();

    CellRows rows(file_.input, width_);
    Legend legend(file_.input, rows, file_.options);
    legend.expect_costs();
    std::vector<double> row(width_);
    for (std::uint32_t y = 0; y < height_; ++y) {
      std::ranges::transform(numbers.read(y), row.begin(), [&](double number) {
        return number == no_data ? kNotANumber : (number * scale_) + offset_;
      });
      for (const auto& mask : masks_) {
        std::ranges::transform(row, mask->read(y), row.begin(),
                               [](double number, double shown) { return shown == 0 ? kNotANumber : number; });
      }
      for (const double number : row) legend.add_number(number);
      rows.end_row();
    }
    Grid grid = legend.build(Moves::four);
    if (frame) grid.set_frame(*frame);
    return grid;
  }

 private:
  void check_is_raster(bool is_placed) const {
    if (tiff_.number<std::uint16_t>(TIFFTAG_ORIENTATION) != ORIENTATION_TOPLEFT)
      reject("the TIFF is turned or mirrored by a tag; save it the right way up");
    if (tiff_.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR)
      reject("the TIFF holds a photograph's colours, and not costs");
    if (table_kind(file_.options).value_or(TableKind::matrix) != TableKind::matrix)
      reject("a TIFF is a grid, so --format can only be matrix");
    if (!is_placed && tiff_.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) <= 8 &&
        file_.options.format.empty()) {
      reject(
          "this TIFF has no place in the world, so it could be a picture; save a picture as PNG, or give "
          "--format matrix if its numbers are costs");
    }
  }

  void choose_band() {
    int bands = tiff_.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    if (TIFFGetField(tiff_.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds) != 0 && extras > 0 && bands > 1 &&
        kinds[extras - 1] != EXTRASAMPLE_UNSPECIFIED) {
      masks_.push_back(std::make_unique<BandRows>(bytes_, 0, --bands, 0));
    }
    const std::string& chosen = file_.options.layer;
    const std::int64_t band = chosen.empty() && bands == 1 ? 1 : to_integer(trim(chosen)).value_or(0);
    if (band < 1 || band > bands)
      reject("the raster's bands run from 1 to {}; give --layer and the number of the one with costs", bands);
    band_ = static_cast<std::uint16_t>(band - 1);
  }

  // GDAL's own tag may say that the numbers are packed.
  void read_scale() {
    const std::string_view metadata = tiff_.text(GeoTag::gdal_metadata);
    if (metadata.empty()) return;
    Input input(NamedBytes{"", metadata});
    double* setting = nullptr;
    read_xml(input, {[&](const XmlElement& item) {
                       if (to_integer(item.find("sample").value_or("")) != band_) return;
                       if (item.find("role") == "scale") setting = &scale_;
                       if (item.find("role") == "offset") setting = &offset_;
                     },
                     [&](std::string_view, std::string_view text) {
                       if (setting != nullptr)
                         *std::exchange(setting, nullptr) = Words(text).number("the scale");
                     }});
  }

  double read_no_data() const {
    const std::string_view text = trim(tiff_.text(GeoTag::gdal_no_data));
    if (is_missing(text) || text == "-nan") return kNotANumber;
    const double number = Words(text).number("the no-data value");
    if (tiff_.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_IEEEFP ||
        tiff_.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE) != 32 || std::isinf(number)) {
      return number;
    }
    // The largest float is a usual no-data value, and is often written with too few digits.
    constexpr double kLargest = std::numeric_limits<float>::max();
    return std::abs(number) > kLargest * (1 - 1e-5) ? std::copysign(kLargest, number)
                                                    : static_cast<float>(number);
  }

  // Later images may be overviews, or a mask of the cells that have values.
  void open_masks() {
    constexpr tdir_t kMostImages = 100;
    for (tdir_t image = 1; TIFFLastDirectory(tiff_.get()) == 0; ++image) {
      tiff_.check(TIFFReadDirectory(tiff_.get()) != 0);
      const auto kind = tiff_.number<std::uint32_t>(TIFFTAG_SUBFILETYPE);
      if ((kind & FILETYPE_REDUCEDIMAGE) != 0 && image < kMostImages) continue;
      if (kind != FILETYPE_MASK || masks_.size() > 1 ||
          tiff_.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH) != width_ ||
          tiff_.number<std::uint32_t>(TIFFTAG_IMAGELENGTH) != height_) {
        reject("the TIFF has several pages; save the one with costs on its own");
      }
      masks_.push_back(std::make_unique<BandRows>(bytes_, image, 0, 0));
    }
  }

  const MapFile& file_;
  std::string_view bytes_;
  TiffFile tiff_;
  std::uint32_t width_ = tiff_.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  std::uint32_t height_ = tiff_.number<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  std::uint16_t band_ = 0;
  double scale_ = 1;
  double offset_ = 0;
  std::vector<std::unique_ptr<BandRows>> masks_;
};

bool is_tiff(std::string_view head) {
  using namespace std::string_view_literals;
  return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                             [&](std::string_view mark) { return head.starts_with(mark); });
}

}  // namespace

const Format kGeotiff = {.description = "a GeoTIFF",
                         .options = "format moves wall terrain unknown layer",
                         .has_signature = is_tiff,
                         .read = [](const MapFile& file) -> AnyMap { return GeotiffReader(file).read(); }};

}  // namespace astar::formats
