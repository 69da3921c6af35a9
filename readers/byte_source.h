#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

struct z_stream_s;

namespace astar::formats {

// The bytes of a file or of memory, a piece at a time, and unpacked if they are gzipped. Unpacking as the
// reader goes means that a stream is refused at its first fault, however much more it holds.
class ByteSource {
 public:
  explicit ByteSource(std::string_view bytes) : stored_(bytes) {}
  // Throws when the file cannot be opened.
  static ByteSource open(const std::string& path);

  // Valid until the next call, and empty at the end.
  std::string_view next_piece();

  // Lets a gzip stream unpack to this much more. Only the cells of a grid pack so well as to need it.
  void allow(std::uint64_t bytes) { allowance_ += bytes; }

 private:
  struct Close {
    void operator()(std::FILE* file) const;
    void operator()(z_stream_s* stream) const;
  };

  bool refill();
  std::string_view unpack();

  std::unique_ptr<std::FILE, Close> file_;
  std::string file_piece_;
  std::string_view stored_;  // read, and not yet handed on or unpacked
  bool started_ = false;

  std::unique_ptr<z_stream_s, Close> gzip_;
  std::string unpacked_piece_;
  bool between_members_ = false;
  std::uint64_t unpacked_bytes_ = 0;
  std::uint64_t allowance_ = std::uint64_t{32} << 20U;
};

}  // namespace astar::formats
