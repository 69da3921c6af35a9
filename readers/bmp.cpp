// Windows bitmaps. The small libraries that read them take a file that is cut off for a whole one, and lack
// the run lengths that ImageMagick writes.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <string>
#include <vector>

#include "readers/byte_order.h"
#include "readers/image.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::string_view kBmp = "the BMP image";
constexpr std::size_t kFileHeaderBytes = 14;
constexpr std::size_t kCoreHeaderBytes = 12;  // of OS/2, which has narrower fields
constexpr std::size_t kInfoHeaderBytes = 40;
constexpr std::array<std::size_t, 6> kHeaderSizes = {kCoreHeaderBytes, kInfoHeaderBytes, 52, 56, 108, 124};

enum class Packing : std::uint8_t { none, runs_of_bytes, runs_of_nibbles, bit_fields };

class BmpReader {
 public:
  explicit BmpReader(Input& input) : input_(input) {
    const std::size_t pixels_at = unsigned_of(input.take(kFileHeaderBytes, kBmp).substr(10));
    const std::size_t header_bytes = unsigned_of(input.peek(4).substr(0, 4));
    if (pixels_at < kFileHeaderBytes + header_bytes || pixels_at > kMaxLineBytes)
      reject("the BMP image is damaged: its pixels cannot start at byte {}", pixels_at);
    read_header(input.take(pixels_at - kFileHeaderBytes, kBmp), header_bytes);
  }

  Grid read(const PixelRule& rule) {
    PixelRows rows(input_, rule, width_);
    std::vector<std::uint32_t> pixels;
    for (std::int64_t y = 0; y < std::abs(height_); ++y) {
      pixels.clear();
      if (packing_ == Packing::runs_of_bytes || packing_ == Packing::runs_of_nibbles) {
        read_runs(pixels);
      } else {
        append_pixels(input_.take(((width_ * bits_) + 31) / 32 * 4, kBmp), width_, pixels);
      }
      for (std::int64_t x = 0; x < width_; ++x) {
        if (bits_ <= 8 && pixels[x] >= palette_.size())
          reject("the BMP image is damaged: its palette has no colour {}", pixels[x]);
        const std::uint32_t colour = bits_ <= 8 ? palette_[pixels[x]] : pixels[x];
        rows.add_colour(channel(colour, 0), channel(colour, 1), channel(colour, 2), channel(colour, 3));
      }
      rows.end_row();
    }
    if (height_ > 0) rows.flip();
    return rows.build();
  }

 private:
  // `bytes` has the header, then any masks and the palette.
  void read_header(std::string_view bytes, std::size_t header_bytes) {
    const auto field = [&](std::size_t at, std::size_t size) {
      if (at + size > bytes.size()) reject("the BMP image is damaged: its header is too short");
      return static_cast<std::uint32_t>(unsigned_of(bytes.substr(at, size)));
    };
    const bool is_core = header_bytes == kCoreHeaderBytes;
    width_ = static_cast<std::int32_t>(is_core ? field(4, 2) : field(4, 4));
    height_ = static_cast<std::int32_t>(is_core ? field(6, 2) : field(8, 4));
    check_grid_size(width_, std::abs(height_));
    bits_ = field(is_core ? 10 : 14, 2);
    const std::uint32_t compression = is_core ? 0 : field(16, 4);
    const std::array is_read = {
        bits_ == 1 || bits_ == 4 || bits_ == 8 || bits_ == 16 || bits_ == 24 || bits_ == 32, bits_ == 8,
        bits_ == 4, bits_ == 16 || bits_ == 32};
    if (compression >= is_read.size() || !is_read.at(compression))
      reject("a BMP image of {} bits with compression {} is not read; save it as PNG", bits_, compression);
    packing_ = static_cast<Packing>(compression);

    if (bits_ == 16) masks_ = {0x7C00, 0x3E0, 0x1F, 0};
    const std::size_t given_masks = header_bytes >= kInfoHeaderBytes + 16 ? 4 : 3;
    for (std::size_t i = 0; packing_ == Packing::bit_fields && i < given_masks; ++i) {
      masks_.at(i) = field(kInfoHeaderBytes + (4 * i), 4);
    }
    const std::size_t entry_bytes = is_core ? 3 : 4;
    for (std::size_t at = header_bytes; at + entry_bytes <= bytes.size() && palette_.size() < 256;
         at += entry_bytes) {
      palette_.push_back(field(at, 3));
    }
  }

  // Red, green, blue or opacity, from 0 to 255. One that the image lacks is full.
  unsigned channel(std::uint32_t colour, std::size_t index) const {
    const std::uint32_t mask = masks_.at(index);
    if (mask == 0) return 255;
    const int shift = std::countr_zero(mask);
    const std::uint64_t value = (colour & mask) >> shift;
    const std::uint32_t most = mask >> shift;
    return most == 255 ? value : ((value * 255) + (most / 2)) / most;
  }

  void append_pixels(std::string_view bytes, std::size_t count, std::vector<std::uint32_t>& pixels) const {
    for (std::size_t bit = 0; bit < count * bits_; bit += bits_) {
      const auto whole = static_cast<std::uint32_t>(unsigned_of(bytes.substr(bit / 8, (bits_ + 7) / 8)));
      pixels.push_back(bits_ >= 8 ? whole : (whole >> (8 - bits_ - (bit % 8))) & ((1U << bits_) - 1));
    }
  }

  // Reads up to the code that ends a row. A row may hold padding past the image's width.
  void read_runs(std::vector<std::uint32_t>& pixels) {
    constexpr std::int64_t kMostPadding = 8;
    while (std::ssize(pixels) <= width_ + kMostPadding) {
      const std::string_view code = input_.take(2, kBmp);
      const auto count = static_cast<unsigned char>(code[0]);
      const auto value = static_cast<unsigned char>(code[1]);
      if (count > 0) {
        append_pixels(std::string(count, code[1]), count, pixels);
      } else if (value > 2) {
        append_pixels(input_.take(((value * bits_) + 15) / 16 * 2, kBmp), value, pixels);
      } else if (value < 2 && std::ssize(pixels) >= width_) {
        return;
      } else {
        reject("the BMP image leaves some pixels without a colour; save it as PNG");
      }
    }
    reject("the BMP image is damaged: a row is wider than the image");
  }

  Input& input_;
  std::int64_t width_ = 0;
  std::int64_t height_ = 0;  // negative if the top row comes first
  std::size_t bits_ = 0;     // for each pixel
  Packing packing_ = Packing::none;
  std::array<std::uint32_t, 4> masks_ = {0xFF0000, 0xFF00, 0xFF, 0};
  std::vector<std::uint32_t> palette_;
};

}  // namespace

bool is_bmp(std::string_view head) {
  return head.starts_with("BM") && head.size() >= kFileHeaderBytes + 4 &&
         std::ranges::count(kHeaderSizes, unsigned_of(head.substr(kFileHeaderBytes, 4))) > 0;
}

Grid read_bmp(Input& input, const PixelRule& rule) { return BmpReader(input).read(rule); }

}  // namespace astar::formats
