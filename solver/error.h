#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace astar {

enum class Fault : std::uint8_t {
  invalid_input,  // a query, edit or file that cannot be right
  not_found,      // a file, map or heuristic that does not exist
  over_limit,     // input past a stated limit, or a memory budget that is spent
  heuristic,      // a plugin or callback failed or broke its promise
  conflict,       // the map is not at the revision that the caller expected
  cancelled,
};

// What the solver throws, apart from std::bad_alloc. The message is for users: it names cause and place.
class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace astar
