#pragma once

#include <tiffio.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace astar::formats {

// The tags of GeoTIFF (OGC 19-008) and of GDAL, which libtiff may not know.
enum class GeoTag : std::uint16_t {
  pixel_scale = 33550,
  tie_points = 33922,
  transformation = 34264,
  keys = 34735,
  key_numbers = 34736,
  key_texts = 34737,
  gdal_metadata = 42112,
  gdal_no_data = 42113,
};

// A TIFF file in memory, open in libtiff.
class TiffFile {
 public:
  // For reading. The bytes must outlive it.
  explicit TiffFile(std::string_view bytes) : bytes_(bytes) { open("r"); }
  // For writing, in one of libtiff's modes.
  TiffFile(std::string& output, const char* mode) : output_(&output) { open(mode); }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return tiff_.get(); }
  // Throws what libtiff last reported, unless the call has worked.
  void check(bool has_worked) const;

  // A tag of one number, or its default, or else 0.
  template <class Number>
  Number number(ttag_t tag) const {
    Number value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }
  // These are empty if the tag is missing, and last until another directory is read.
  std::span<const double> doubles(GeoTag tag) const { return values<double>(tag, TIFF_DOUBLE); }
  std::span<const std::uint16_t> shorts(GeoTag tag) const { return values<std::uint16_t>(tag, TIFF_SHORT); }
  std::string_view text(GeoTag tag) const;

  void set(GeoTag tag, std::span<const double> values) {
    set(tag, TIFF_DOUBLE, values.data(), values.size());
  }
  void set(GeoTag tag, std::span<const std::uint16_t> values) {
    set(tag, TIFF_SHORT, values.data(), values.size());
  }
  void set(GeoTag tag, const std::string& text) { set(tag, TIFF_ASCII, text.c_str(), text.size() + 1); }

 private:
  void open(const char* mode);
  std::size_t find(GeoTag tag, TIFFDataType type, const void*& values) const;
  template <class Value>
  std::span<const Value> values(GeoTag tag, TIFFDataType type) const {
    const void* first = nullptr;
    const std::size_t count = find(tag, type, first);
    return {static_cast<const Value*>(first), count};
  }
  void set(GeoTag tag, TIFFDataType type, const void* values, std::size_t count);

  std::string_view bytes_;
  std::string* output_ = nullptr;
  std::uint64_t at_ = 0;
  bool is_cut_off_ = false;
  std::string error_;
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace astar::formats
