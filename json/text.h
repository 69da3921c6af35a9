#pragma once

// Strings and numbers as JSON has them, for text that is written straight out.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace astar {

// A JSON string, quotes included.
std::string json_string(std::string_view text);
// The shortest digits that read back as the same number.
std::string exact_number(double number);
void append_number(std::string& out, double number);
// The same, or null for infinity.
std::string json_number(double number);
void append_json_number(std::string& out, double number);

// Text that may be too long to hold, and is sent on in pieces.
struct LongText {
  void send_if_full() {
    if (text.size() >= piece_bytes) flush();
  }
  void flush() {
    send(text);
    text.clear();
  }

  std::function<void(std::string_view)> send;
  std::size_t piece_bytes = std::size_t{256} << 10U;
  std::string text;  // not sent yet
};

}  // namespace astar
