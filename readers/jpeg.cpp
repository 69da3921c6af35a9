#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <exception>
#include <vector>

// It needs <cstdio> before it.
#include <jpeglib.h>

#include "readers/byte_order.h"
#include "readers/image.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

// Whether a block of Exif data tells viewers to turn or mirror the image.
bool is_turned(std::string_view exif) {
  constexpr std::string_view kMark{"Exif\0\0", 6};
  constexpr std::uint64_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  if (!exif.starts_with(kMark)) return false;
  exif.remove_prefix(kMark.size());
  const auto field = [&](std::size_t at, std::size_t size) {
    return at + size > exif.size() ? 0 : unsigned_of(exif.substr(at, size), exif.starts_with("MM"));
  };
  const std::size_t directory = field(4, 4);
  for (std::size_t i = 0; i < field(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + (i * kEntryBytes);
    if (field(entry, 2) == kOrientationTag) return field(entry + 8, 2) > 1;
  }
  return false;
}

// Delivers rows of 8-bit RGB.
class JpegDecoder {
 public:
  explicit JpegDecoder(Input& input) : input_(input) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    // After a warning, libjpeg would make up the pixels that it cannot read.
    errors_.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0) on_error(jpeg);
    };
  }
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;

  void start() {
    guarded([&] {
      jpeg_create_decompress(&jpeg_);
      jpeg_.src = &source_;
      jpeg_.progress = &progress_;
      jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xFFFF);
      jpeg_read_header(&jpeg_, TRUE);
    });
    check_grid_size(width(), height());
    for (auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      if (is_turned({reinterpret_cast<const char*>(marker->data), marker->data_length}))
        reject(
            "the JPEG image is marked as turned, which some programs obey and some do not; save it as PNG");
    }
    if (jpeg_.num_components == 4) reject("a JPEG image in CMYK is not read; save it as PNG");
    jpeg_.out_color_space = JCS_RGB;
    guarded([&] { jpeg_start_decompress(&jpeg_); });
  }

  std::uint32_t width() const { return jpeg_.image_width; }
  std::uint32_t height() const { return jpeg_.image_height; }
  void read_row(JSAMPLE* row) {
    guarded([&] { jpeg_read_scanlines(&jpeg_, &row, 1); });
  }

 private:
  // libjpeg's errors must not return, so `calls` must hold nothing that has a destructor.
  template <class Calls>
  void guarded(Calls calls) {
    if (setjmp(escape_) == 0) return calls();
    std::rethrow_exception(error_);
  }

  // Runs C++ inside one of libjpeg's callbacks, and carries what it throws out to `guarded`.
  template <class Jpeg, class Action>
  static void call_back(Jpeg* jpeg, Action action) {
    auto& self = *static_cast<JpegDecoder*>(jpeg->client_data);
    try {
      return action(self);
    } catch (...) {
      self.error_ = std::current_exception();
    }
    std::longjmp(self.escape_, 1);
  }

  static void on_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    call_back(jpeg, [&](JpegDecoder&) { reject("the JPEG image is damaged: {}", message.data()); });
  }

  static boolean on_read(j_decompress_ptr jpeg) {
    call_back(jpeg, [](JpegDecoder& self) {
      const std::size_t ready = std::max<std::size_t>(self.input_.peek(1).size(), 1);
      self.source_.next_input_byte =
          reinterpret_cast<const JOCTET*>(self.input_.take(ready, "the JPEG image").data());
      self.source_.bytes_in_buffer = ready;
    });
    return TRUE;
  }

  static void on_skip(j_decompress_ptr jpeg, long count) {
    for (; count > 0; --count) {
      if (jpeg->src->bytes_in_buffer == 0) on_read(jpeg);
      ++jpeg->src->next_input_byte;
      --jpeg->src->bytes_in_buffer;
    }
  }

  // Each scan of a progressive image passes over all of it, and takes only a few bytes. Encoders write ten.
  static void on_progress(j_common_ptr jpeg) {
    call_back(jpeg, [](JpegDecoder& self) {
      constexpr int kMostScans = 64;
      if (self.jpeg_.input_scan_number > kMostScans)
        fail(Fault::over_limit, "the JPEG image is past the limit of {} scans", kMostScans);
    });
  }

  Input& input_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_source_mgr source_{.init_source = [](j_decompress_ptr) {},
                          .fill_input_buffer = on_read,
                          .skip_input_data = on_skip,
                          .resync_to_restart = jpeg_resync_to_restart,
                          .term_source = [](j_decompress_ptr) {}};
  jpeg_progress_mgr progress_{.progress_monitor = on_progress};
  std::jmp_buf escape_{};
  std::exception_ptr error_;
};

}  // namespace

bool is_jpeg(std::string_view head) { return head.starts_with("\xFF\xD8\xFF"); }

Grid read_jpeg(Input& input, const PixelRule& rule) {
  JpegDecoder decoder(input);
  decoder.start();
  PixelRows rows(input, rule, decoder.width(), 255, /*is_lossy=*/true);
  std::vector<JSAMPLE> row(std::size_t{3} * decoder.width());
  for (std::uint32_t y = 0; y < decoder.height(); ++y) {
    decoder.read_row(row.data());
    for (std::size_t at = 0; at < row.size(); at += 3) rows.add_colour(row[at], row[at + 1], row[at + 2]);
    rows.end_row();
  }
  return rows.build();
}

}  // namespace astar::formats
