#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace astar::cli {

// Shows one frame after another on standard error, which must be a terminal, and wipes the last when done.
class Screen {
 public:
  Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen();

  void show(std::string_view frame);

 private:
  std::string rewind() const;

  std::ptrdiff_t lines_shown_ = 0;
};

}  // namespace astar::cli
