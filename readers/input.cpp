#include "readers/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "readers/foreign_formats.h"
#include "readers/text.h"
#include "solver/fail.h"
#include "solver/map/size_watch.h"
#include "solver/system.h"

namespace astar::formats {
namespace {

// What comes along when a map is copied from a README or a chat.
bool is_code_fence(std::string_view line) {
  return line.starts_with("```") && std::all_of(line.begin() + 3, line.end(), is_letter);
}

}  // namespace

Input::PlacedError Input::placed(const Error& error) const {
  // The solver's own checks quote a file's words as they are.
  const std::string cause = escaped(error.what());
  if (line_ == 0) return {error.fault(), fmt::format("{}: {}", name_, cause)};
  return {error.fault(), fmt::format("{}, line {}: {}", name_, line_, cause)};
}

std::unique_ptr<Input> Input::reopened() const {
  if (bytes_) return std::make_unique<Input>(NamedBytes{name_, *bytes_});
  std::error_code unknown;
  return std::filesystem::is_regular_file(path_from_utf8(name_), unknown) ? std::make_unique<Input>(name_)
                                                                          : nullptr;
}

bool Input::read_more() {
  const std::string_view piece = source_.next_piece();
  if (piece.empty()) return false;
  buffer_.erase(0, next_);
  buffer_ += piece;
  next_ = line_feed_ = carriage_return_ = 0;
  return true;
}

std::string_view Input::peek(std::size_t size) {
  while (buffer_.size() - next_ < size && read_more()) {
  }
  return std::string_view(buffer_).substr(next_);
}

std::string_view Input::take(std::size_t size, std::string_view what) {
  const std::string_view next = peek(size);
  if (next.size() < size) reject("{} is cut off", what);
  skip(size);
  return next.substr(0, size);
}

std::string_view Input::whole() {
  while (read_more()) {
    if (buffer_.size() > kMaxWholeFileBytes)
      fail(Fault::over_limit, "the file is past the limit of {} bytes for its format", kMaxWholeFileBytes);
    SizeWatch::note(buffer_.size());
  }
  return peek(0);
}

Input Input::preview(std::size_t size) {
  std::string_view text = peek(size);
  if (text.size() >= size) text = text.substr(0, text.substr(0, size).find_last_of("\r\n") + 1);
  return Input(NamedBytes{"", text});
}

void Input::begin_text() {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (head().starts_with(kByteOrderMark)) skip(kByteOrderMark.size());
  const std::string_view start = head();
  refuse_foreign_format(start);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    reject("this is UTF-16 text; save the file as UTF-8 (in Excel, 'CSV UTF-8')");
  }
  if (start.find('\0') != std::string_view::npos)
    reject("this is not UTF-8 text, nor in a binary format that is read");
  if (start.empty()) reject("the file is empty");
}

std::optional<std::string_view> Input::next_line() {
  std::size_t end = 0;
  // A CR that ends the buffer may be half of a CRLF.
  do {
    if (line_feed_ <= next_) line_feed_ = std::min(buffer_.find('\n', next_), buffer_.size());
    if (carriage_return_ <= next_) carriage_return_ = std::min(buffer_.find('\r', next_), buffer_.size());
    end = std::min(line_feed_, carriage_return_);
    if (end - next_ > kMaxLineBytes) {
      ++line_;
      fail(Fault::over_limit, "the line is past the limit of {} bytes", kMaxLineBytes);
    }
  } while (end + 1 >= buffer_.size() && read_more());
  if (next_ == buffer_.size()) return std::nullopt;

  const std::string_view line(buffer_.data() + next_, end - next_);
  const bool two_bytes = end == carriage_return_ && line_feed_ == end + 1;
  next_ = std::min(end + (two_bytes ? 2 : 1), buffer_.size());
  ++line_;
  return is_code_fence(line) ? std::string_view() : line;
}

std::optional<std::string_view> Input::next_filled_line() {
  while (const auto line = next_line()) {
    if (const std::string_view text = trim(*line); !text.empty()) return text;
  }
  return std::nullopt;
}

std::string_view Input::require_line(std::string_view what) {
  const auto line = next_filled_line();
  if (!line) reject("the file ends before {}", what);
  return *line;
}

}  // namespace astar::formats
