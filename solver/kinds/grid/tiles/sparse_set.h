#pragma once

#include <cstddef>
#include <cstdint>

namespace astar::tiles {

// Records for a few of many numbers, side by side in the order of their making. It takes memory as it finds
// it, and is emptied at once (Briggs and Torczon, 1993). A Record has a `number`.
template <class Record>
class SparseSet {
 public:
  // The memory that it needs, counted in records.
  static constexpr std::size_t room_for(std::size_t numbers, std::size_t capacity) {
    return capacity + (numbers * sizeof(std::uint32_t) / sizeof(Record)) + 1;
  }

  SparseSet(Record* memory, std::size_t capacity)
      : records_(memory), places_(reinterpret_cast<std::uint32_t*>(memory + capacity)) {}

  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }

  Record* find(std::uint32_t number) const {
    const std::uint32_t place = places_[number];
    return place < size_ && records_[place].number == number ? records_ + place : nullptr;
  }

  // For a number that has none, and within the capacity. The rest of the record is left to the caller.
  Record& add(std::uint32_t number) {
    places_[number] = size_;
    records_[size_].number = number;
    return records_[size_++];
  }

 private:
  Record* records_;
  std::uint32_t* places_;
  std::uint32_t size_ = 0;
};

}  // namespace astar::tiles
