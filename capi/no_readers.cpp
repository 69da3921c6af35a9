// Takes the place of readers/ in a library that is built without them.
#include <stdexcept>

#include "readers/read_map.h"
#include "readers/write_map.h"

namespace astar {

constexpr const char* kNoReaders =
    "this library was built with ASTAR_READERS=OFF, so it cannot load, parse or save a map; make the map "
    "from "
    "walls, costs or arcs";

AnyMap read_map(const std::string&, const LoadOptions&, std::vector<SavedIndex>*) {
  throw std::runtime_error(kNoReaders);
}
AnyMap parse_map(std::span<const NamedBytes>, const LoadOptions&, std::vector<SavedIndex>*) {
  throw std::runtime_error(kNoReaders);
}
void save_map(const Map&, const std::string&, std::span<const SavedIndex>) {
  throw std::runtime_error(kNoReaders);
}

}  // namespace astar
