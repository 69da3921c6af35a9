#pragma once

// A store of the test's own: in an SQLite file or, under `./run test cluster`, in a fresh schema of the
// PostgreSQL that it started.

#include <random>
#include <sstream>

#include "daemon/store/map_store.h"
#include "daemon/store/sql/location.h"
#include "readers/write_map.h"
#include "tests/daemon/eventually.h"
#include "tests/store/scratch.h"

namespace astar::daemon {

inline AnyMap open_grid(int side = 2) {
  return Grid::from_walls(side, side, std::vector<std::uint8_t>(std::size_t{1} * side * side), Moves::four);
}

// It does not compress.
inline AnyMap noisy_grid(int side) {
  std::mt19937 random(side);
  std::vector<double> costs(std::size_t{1} * side * side);
  for (double& cost : costs) cost = std::uniform_real_distribution(1.0, 9.0)(random);
  return Grid::from_costs(side, side, costs, Moves::eight);
}

inline Edit wall_at(int x, int y = 0) { return {.cells = {{{x, y}}}}; }

inline std::string text_of(const Map& map) {
  std::ostringstream text;
  write_map(map, text);
  return text.str();
}

inline auto throws(Fault fault, const std::string& words = "") {
  return testing::Throws<Error>(testing::AllOf(testing::Property(&Error::fault, fault),
                                               testing::Property(&Error::what, testing::HasSubstr(words))));
}

inline std::uint64_t revision_in(MapStore& store, const std::string& name) {
  return store.find(name)->snapshot()->number();
}
inline std::string text_in(MapStore& store, const std::string& name) {
  return text_of(store.find(name)->snapshot()->map());
}
inline bool is_prepared(MapStore& store, const std::string& name) {
  const std::vector<IndexStatus> indexes = store.find(name)->indexes();
  return indexes.size() == 1 && indexes[0].ready;
}

class Stored : public testing::Test {
 protected:
  Stored() {
    if (const char* url = std::getenv("ASTAR_TEST_POSTGRES")) {
      const std::string schema = "test_" + make_up_name().substr(1);
      const std::string creation = "CREATE SCHEMA " + schema;
      open_store(url)->connect()->run(creation.c_str());
      location_ = url + ("?options=-csearch_path%3D" + schema);
    }
    restart();
  }

  void restart(std::size_t max_maps = 10, std::size_t max_bytes = 1 << 26) {
    stop();
    database_ = open_store(location_);
    store_ = std::make_unique<MapStore>(MapStore::Settings{database_, max_maps, max_bytes});
  }

  void stop() {
    store_.reset();
    database_.reset();
  }

  Rows sql(const char* statement) { return database_->connect()->run(statement); }
  std::uint64_t number(const char* query) { return sql(query).at(0).at(0).number; }

  ScratchFolder folder_;
  std::string location_ = folder_ / "maps.db";
  std::shared_ptr<Database> database_;
  std::unique_ptr<MapStore> store_;
};

}  // namespace astar::daemon
