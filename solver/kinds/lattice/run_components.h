#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "solver/kinds/grid/bit_rows.h"

namespace astar {

// Which open cells are joined. It labels each run of open cells in a row, so a vast map that is mostly open
// takes little time and memory.
class RunComponents {
 public:
  // A cell touches those of an earlier row from `before` places before its own to `after` places after.
  struct Contact {
    int row = -1;  // a negative one has no cells
    int before = 0;
    int after = 0;
  };
  struct Layout {
    const BitRows& open;
    int row_count;
    int row_length;
    std::function<std::array<Contact, 2>(int row)> contacts_of;
  };
  struct Spot {
    int row;
    int place;
  };

  static std::size_t count_runs(const Layout& layout);
  explicit RunComponents(const Layout& layout);

  // For a cell that was open when they were found.
  std::uint32_t component(Spot spot) const;
  std::size_t cells_in(std::uint32_t component) const { return sizes_[component]; }
  std::size_t bytes() const { return sizeof(std::uint32_t) * (first_runs_.size() + (3 * labels_.size())); }

 private:
  std::uint32_t root(std::uint32_t run);
  void join_rows(int row, const Contact& contact);

  std::vector<std::uint32_t> first_runs_;  // by row, and one more
  std::vector<std::uint16_t> edges_;       // where each run begins and ends
  std::vector<std::uint32_t> labels_;  // by run: an earlier one of its component, and in the end the first
  std::vector<std::uint32_t> sizes_;   // by the first run
};

// A map's components through its edits. Cells that they call apart truly are. Any thread may use it, except
// while the map is being changed.
class ComponentCache {
 public:
  ComponentCache() = default;
  ComponentCache(const ComponentCache& other) : state_(other.state()), bytes_(other.bytes()) {}
  ComponentCache& operator=(const ComponentCache&) = delete;
  ~ComponentCache() = default;

  // Null while they are not known.
  std::shared_ptr<const RunComponents> get() const { return state().components; }
  std::size_t bytes() const { return bytes_; }

  // For a map that is new. It leaves one with very many runs until a search has failed.
  void find_first(const RunComponents::Layout& layout);
  // Counts the work lost on a goal that was out of reach. Once that matches the cost of finding the
  // components afresh, that is done.
  void note_futile_search(const RunComponents::Layout& layout, std::uint64_t expansions);
  void note_edit(bool opens_cells);

 private:
  struct State {
    std::shared_ptr<const RunComponents> components;
    bool is_new = true;
    bool is_exact = false;
    std::uint64_t futile_expansions = 0;
  };

  State state() const;
  void find(const RunComponents::Layout& layout);

  mutable std::mutex mutex_;
  State state_;
  std::atomic<std::size_t> bytes_ = 0;
};

}  // namespace astar
