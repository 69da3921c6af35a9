#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "solver/map/node.h"

namespace astar {

// The least of a changing set of numbers, which are grouped in blocks. It counts how often the least occurs,
// in each block and in all. Only when a change removes the last occurrence must the numbers be read again,
// and then only those of the blocks whose own least has gone.
class Lowest {
 public:
  explicit Lowest(std::size_t blocks = 0) : blocks_(blocks) {}

  void grow_to(std::size_t blocks) { blocks_.resize(std::max(blocks, blocks_.size())); }
  void clear() {
    std::ranges::fill(blocks_, Least{});
    all_ = {};
  }

  void add(std::size_t block, double value, std::size_t copies = 1) {
    blocks_[block].add(value, copies);
    all_.add(value, copies);
  }

  // Adds value_of(i) for each i from `first` up to `end`.
  template <class Position, class ValueOf>
  void add_each(std::size_t block, Position first, Position end, ValueOf value_of) {
    Least least;
    for (Position i = first; i < end; ++i) least.add(value_of(i), 1);
    add(block, least.value, least.copies);
  }

  void remove(std::size_t block, double value, std::size_t copies = 1) {
    blocks_[block].remove(value, copies);
    all_.remove(value, copies);
  }

  // A lower bound at all times, and the least after `settle`.
  double value() const { return all_.value; }

  // add_all(block) must `add` every number of a block.
  template <class AddAll>
  void settle(AddAll add_all) {
    if (!all_.is_lost()) return;
    all_ = {};
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
      if (blocks_[block].is_lost()) {
        blocks_[block] = {};
        add_all(block);
      } else {
        all_.add(blocks_[block].value, blocks_[block].copies);
      }
    }
  }

 private:
  struct Least {
    double value = kInfinity;
    std::size_t copies = 0;

    void add(double number, std::size_t count) {
      if (number < value) *this = {number, 0};
      copies += number == value ? count : 0;
    }
    void remove(double number, std::size_t count) { copies -= number == value ? count : 0; }
    bool is_lost() const { return copies == 0 && value != kInfinity; }
  };

  std::vector<Least> blocks_;
  Least all_;
};

}  // namespace astar
