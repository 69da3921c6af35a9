#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <exception>
#include <memory>
#include <new>

#include "readers/image.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Delivers rows of 8-bit RGBA. libpng's simple interface would apply gamma, and so change a map's greys.
class PngDecoder {
 public:
  explicit PngDecoder(Input& input)
      : input_(input),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, const char*) {})),
        info_(png_create_info_struct(png_)) {}
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;

  // Returns the number of passes over the rows.
  int start() {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    guarded([&] {
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_read_info(png_, info_);
    });
    check_grid_size(width(), height());
    int passes = 1;
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
      passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
    });
    return passes;
  }

  std::uint32_t width() const { return png_get_image_width(png_, info_); }
  std::uint32_t height() const { return png_get_image_height(png_, info_); }
  void read_row(png_byte* row) {
    guarded([&] { png_read_row(png_, row, nullptr); });
  }
  // Checks the last of the pixels against their checksum.
  void finish() {
    guarded([&] { png_read_end(png_, nullptr); });
  }

 private:
  // libpng reports errors by longjmp, so `calls` must hold nothing that has a destructor.
  template <class Calls>
  void guarded(Calls calls) {
    if (setjmp(png_jmpbuf(png_)) == 0) return calls();
    if (read_error_) std::rethrow_exception(read_error_);
    reject("the PNG image is damaged: {}", message_.data());
  }

  static void on_error(png_structp png, const char* message) {
    auto& self = *static_cast<PngDecoder*>(png_get_error_ptr(png));
    std::snprintf(self.message_.data(), self.message_.size(), "%s", message);
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_byte* bytes, std::size_t size) {
    auto& self = *static_cast<PngDecoder*>(png_get_io_ptr(png));
    try {
      std::memcpy(bytes, self.input_.take(size, "the PNG image").data(), size);
      return;
    } catch (...) {
      self.read_error_ = std::current_exception();
    }
    png_longjmp(png, 1);
  }

  Input& input_;
  std::array<char, 200> message_{};
  std::exception_ptr read_error_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

bool is_png(std::string_view head) { return head.starts_with("\x89PNG"); }

Grid read_png(Input& input, const PixelRule& rule) {
  PngDecoder decoder(input);
  const int passes = decoder.start();
  const std::size_t row_bytes = std::size_t{4} * decoder.width();
  // An interlaced image is held whole. Left uninitialised, it takes memory only as pixels arrive.
  const std::size_t stride = passes > 1 ? row_bytes : 0;
  const auto pixels =
      std::make_unique_for_overwrite<png_byte[]>(row_bytes + (stride * (decoder.height() - 1)));
  PixelRows rows(input, rule, decoder.width());
  for (int pass = 1; pass <= passes; ++pass) {
    for (std::size_t y = 0; y < decoder.height(); ++y) {
      png_byte* row = &pixels[y * stride];
      decoder.read_row(row);
      if (pass < passes) continue;
      for (const png_byte* pixel = row; pixel < row + row_bytes; pixel += 4) {
        rows.add_colour(pixel[0], pixel[1], pixel[2], pixel[3]);
      }
      rows.end_row();
    }
  }
  decoder.finish();
  return rows.build();
}

}  // namespace astar::formats
