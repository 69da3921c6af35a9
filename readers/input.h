#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "readers/byte_source.h"
#include "readers/read_map.h"
#include "solver/error.h"

namespace astar::formats {

inline constexpr std::size_t kHeadBytes = std::size_t{128} << 10U;
inline constexpr std::size_t kMaxLineBytes = std::size_t{16} << 20U;
inline constexpr std::size_t kMaxWholeFileBytes = std::size_t{2} << 30U;
inline constexpr int kMaxNesting = 100;  // in XML and JSON

// A file that is being read, as lines or as bytes. Views that it returns last until its next call.
class Input {
 public:
  explicit Input(const NamedBytes& file) : name_(file.name), bytes_(file.bytes), source_(file.bytes) {}
  explicit Input(const std::string& path) : name_(path), source_(ByteSource::open(path)) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  const std::string& name() const { return name_; }
  // Another reader of the same file, from its start. Null for a pipe, which can be read only once.
  std::unique_ptr<Input> reopened() const;

  // Runs a reader, and starts the message of what it throws with this file's name and the current line.
  template <class Reader>
  auto read_with(Reader reader) {
    try {
      return reader();
    } catch (const PlacedError&) {
      throw;
    } catch (const Error& error) {
      throw placed(error);
    }
  }

  // What comes next, without passing it: `size` bytes or more, unless the file ends sooner.
  std::string_view peek(std::size_t size);
  void skip(std::size_t size) { next_ += size; }
  // The next `size` bytes. Throws, saying that `what` is cut off, if the file ends sooner.
  std::string_view take(std::size_t size, std::string_view what);
  // All that is left, for a library that must have it at once.
  std::string_view whole();
  // Enough of the start to tell the format.
  std::string_view head() { return peek(kHeadBytes); }
  // A reader of the whole lines in the next `size` bytes, which leaves this one where it is.
  Input preview(std::size_t size = kHeadBytes);

  // Passes a byte-order mark. Throws for a file that is empty, not text, or in a format that is not read.
  void begin_text();
  // Lines end in LF, CRLF or CR. A Markdown code fence reads as a blank line.
  std::optional<std::string_view> next_line();
  // The next line that is not blank, trimmed.
  std::optional<std::string_view> next_filled_line();
  // The same, but throws at the end of the file.
  std::string_view require_line(std::string_view what);

  // The line last read, from 1.
  std::size_t line() const { return line_; }
  // Makes the coming error name another line, or none for 0.
  void blame(std::size_t line) { line_ = line; }
  // Says that the file holds this many more cells of a grid, which may have been packed very tightly.
  void count_cells(std::uint64_t cells) { source_.allow(24 * cells); }

 private:
  struct PlacedError : Error {
    using Error::Error;
  };

  PlacedError placed(const Error& error) const;
  bool read_more();

  std::string name_;
  std::optional<std::string_view> bytes_;  // unless the name is a path
  ByteSource source_;
  std::string buffer_;
  std::size_t next_ = 0;
  // The first of each at or after `next_`, or else the buffer's size. Stale once `next_` has passed it.
  std::size_t line_feed_ = 0;
  std::size_t carriage_return_ = 0;
  std::size_t line_ = 0;
};

}  // namespace astar::formats
