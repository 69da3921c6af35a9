#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "solver/map/map.h"
#include "solver/map/path.h"

namespace astar {

// The memory that a server has for an index, whatever budget its client asked for.
struct IndexAllowance {
  std::size_t bytes = std::numeric_limits<std::size_t>::max();
  // Optional. It is told the size of the finished index, and throws if there is no longer room for it.
  std::function<void(std::size_t bytes)> claim;
};

struct PrepareOptions {
  std::optional<Moves> moves;  // grids only; the map's own by default
  unsigned threads = 0;        // 0 for one per core
  std::size_t max_bytes = 0;   // the index's memory budget; 0 for a default that grows with the map
  // Called with a fraction from 0 to 1, one call at a time. Returning false cancels: Fault::cancelled.
  std::function<bool(double)> progress;
  IndexAllowance allowance;
};

// Answers exact queries on one revision under one move rule without searching it. Any thread may use it.
class Index {
 public:
  // Costs from many starts to the same goals, in a fraction of the time that each pair would take.
  class ManyToMany {
   public:
    virtual ~ManyToMany() = default;
    // Takes an open node as the next goal, counting from 0, unless it returns false for lack of room.
    virtual bool add(NodeId goal) = 0;
    // After the last goal has been added. The start must be open.
    virtual void set_start(NodeId start) = 0;
    virtual double cost_to(std::size_t goal) const = 0;
  };

  // Working memory that one thread reuses from query to query.
  class Cursor {
   public:
    virtual ~Cursor() = default;
    // The cost between two open nodes, or kInfinity. Replaces the route, if one is given and a path exists.
    virtual double find(NodeId start, NodeId goal, Path* route) = 0;
    // The index must outlive them.
    virtual std::unique_ptr<ManyToMany> many_to_many() const = 0;
  };

  virtual ~Index() = default;
  // The index must outlive the cursor.
  virtual std::unique_ptr<Cursor> cursor() const = 0;
  virtual std::size_t bytes() const = 0;
};

// The index keeps no reference to the map.
std::shared_ptr<const Index> build_index(const Map& map, Moves moves, const PrepareOptions& options);

}  // namespace astar
