#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "readers/input.h"

namespace astar::formats {

// What the lines above a grid or an adjacency matrix say of its numbers, such as "nodata: 255" or "0 = wall".
// Prose is too loose to be obeyed, so it only serves to refuse a reading that contradicts it.
class Titles {
 public:
  void read(std::string_view title, std::size_t line);
  bool say_nothing() const { return claims_.empty(); }

  // Call it for the numbers below the titles, unless an option names them.
  void note(double number) {
    if (const auto claim = claims_.find(number); claim != claims_.end()) claim->second.is_used = true;
  }
  // Throws if a number that was noted has been read against its title. `advice` names the options that help.
  void check(Input& input, const std::function<bool(double)>& is_wall, std::string_view advice) const;

 private:
  struct Claim {
    bool is_wall = false;  // or has no data, or is no arc
    bool is_used = false;
    std::size_t line = 0;
    std::string title;
  };

  std::map<double, Claim> claims_;
};

}  // namespace astar::formats
