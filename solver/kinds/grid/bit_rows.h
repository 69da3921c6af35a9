#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

namespace astar {

// One bit per cell, inside a border of zeros, so that a scan may read a word past any edge.
class BitRows {
 public:
  BitRows() = default;
  BitRows(int width, int height)
      : row_bytes_(((width + 7) / 8) + kMargin), bytes_((row_bytes_ * (height + 2)) + (2 * kMargin)) {}

  // x may be from -1 to the width, and y from -1 to the height.
  bool test(int x, int y) const { return test(row(y), x); }
  static bool test(const std::uint8_t* row, int x) { return ((row[x >> 3] >> (x & 7)) & 1) != 0; }

  void set(int x, int y, bool value) {
    std::uint8_t& byte = bytes_[offset(y) + (x >> 3)];
    byte = static_cast<std::uint8_t>((byte & ~(1U << (x & 7))) | (static_cast<unsigned>(value) << (x & 7)));
  }

  // These two reach 56 cells from x on.
  std::uint64_t bits_from(int x, int y) const { return word_at(row(y) + (x >> 3)) >> (x & 7); }
  void flip(int x, int y, std::uint64_t bits) {
    const std::uint64_t word = word_at(row(y) + (x >> 3)) ^ (bits << (x & 7));
    std::memcpy(row(y) + (x >> 3), &word, sizeof word);
  }

  // Cell x of a row is bit x % 8 of its byte x / 8.
  const std::uint8_t* row(int y) const { return bytes_.data() + offset(y); }
  std::uint8_t* row(int y) { return bytes_.data() + offset(y); }
  std::ptrdiff_t row_bytes() const { return row_bytes_; }
  std::size_t bytes() const { return bytes_.size(); }

  static std::uint64_t word_at(const std::uint8_t* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  // Swaps the rows and columns of eight bytes of eight bits.
  static std::uint64_t transposed(std::uint64_t block) {
    const auto swap_across = [&](unsigned distance, std::uint64_t mask) {
      const std::uint64_t differing = (block ^ (block >> distance)) & mask;
      block ^= differing ^ (differing << distance);
    };
    swap_across(7, 0x00AA00AA00AA00AAU);
    swap_across(14, 0x0000CCCC0000CCCCU);
    swap_across(28, 0x00000000F0F0F0F0U);
    return block;
  }

  // The first cell of a row, from x on, whose bit is 0. It may give up anywhere beyond `last`.
  static int next_clear(const std::uint8_t* row, int x, int last) {
    std::uint64_t clear = ~word_at(row + (x >> 3)) >> (x & 7);
    while (clear == 0) {
      x = (x & ~7) + 64;
      if (x > last) return x;
      clear = ~word_at(row + (x >> 3));
    }
    return x + std::countr_zero(clear);
  }
  // Likewise the first whose bit is 1.
  static int next_set(const std::uint8_t* row, int x, int last) {
    std::uint64_t set = word_at(row + (x >> 3)) >> (x & 7);
    while (set == 0) {
      x = (x & ~7) + 64;
      if (x > last) return x;
      set = word_at(row + (x >> 3));
    }
    return x + std::countr_zero(set);
  }
  // Where the run of 1s that holds x begins. It may give up anywhere before `first`.
  static int run_begin(const std::uint8_t* row, int x, int first) {
    std::uint64_t clear = ~word_at(row + (x >> 3) - 7) << (7 - (x & 7));
    while (clear == 0) {
      x = (x | 7) - 64;
      if (x < first) return x;
      clear = ~word_at(row + (x >> 3) - 7);
    }
    return x + 1 - std::countl_zero(clear);
  }

 private:
  static constexpr std::ptrdiff_t kMargin = 8;

  std::ptrdiff_t offset(int y) const { return ((y + 1) * row_bytes_) + kMargin; }

  std::ptrdiff_t row_bytes_ = 0;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace astar
