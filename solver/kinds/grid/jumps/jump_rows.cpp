#include "solver/kinds/grid/jumps/jump_rows.h"

namespace astar {
namespace {

std::uint32_t reversed(std::uint32_t bits) {
  bits = ((bits & 0x55555555U) << 1U) | ((bits >> 1U) & 0x55555555U);
  bits = ((bits & 0x33333333U) << 2U) | ((bits >> 2U) & 0x33333333U);
  bits = ((bits & 0x0F0F0F0FU) << 4U) | ((bits >> 4U) & 0x0F0F0F0FU);
  bits = ((bits & 0x00FF00FFU) << 8U) | ((bits >> 8U) & 0x00FF00FFU);
  return (bits << 16U) | (bits >> 16U);
}

int groups_in(int cells) { return (cells + JumpRows::kGroup - 1) / JumpRows::kGroup; }

// Walls fill one more line on each side, and one more window at the end of each line.
std::size_t stride_for(int lines) { return lines + 2; }
std::size_t windows_for(int lines, int length) { return stride_for(lines) * (groups_in(length) + 1); }

}  // namespace

JumpRows::JumpRows(const Grid& grid, bool cuts_corners) : cuts_corners_(cuts_corners) {
  for (int direction = 0; direction < 4; ++direction) {
    const bool vertical = kStepY[direction] != 0;
    const int length = vertical ? grid.height() : grid.width();
    const int lines = vertical ? grid.width() : grid.height();
    Copy& copy = copies_[direction];
    copy.sign = kStepX[direction] + kStepY[direction];
    copy.origin = copy.sign < 0 ? (groups_in(length) * kGroup) - 1 : 0;
    copy.stride = stride_for(lines);
    copy.windows.resize(windows_for(lines, length));
  }
  refresh(grid, {0, 0, grid.width(), grid.height()});
}

std::size_t JumpRows::bytes_for(const Grid& grid) {
  return 2 * sizeof(Window) *
         (windows_for(grid.width(), grid.height()) + windows_for(grid.height(), grid.width()));
}

void JumpRows::refresh(const Grid& grid, const Rectangle& changed) {
  const Rectangle area = grid.clip(changed.grown(1));
  refresh_lines(grid.rows(), 0, area);
  refresh_lines(grid.columns(), 2, {area.y, area.x, area.height, area.width});
}

void JumpRows::refresh_lines(const BitRows& open, int backward, const Rectangle& area) {
  for (int first = area.x / kGroup * kGroup; first < area.x + area.width; first += kGroup) {
    for (int line = area.y; line < area.y + area.height; ++line) {
      // Each word has the group in bits 8 to 39, between its neighbours.
      const auto word = [&](int offset) {
        return BitRows::word_at(open.row(line + offset) + (first / 8) - 1);
      };
      const auto group = [](std::uint64_t bits) { return static_cast<std::uint32_t>(bits >> 8U); };
      const std::uint32_t cells = group(word(0));
      // Where a wall in a line beside has ended or, if corners may be cut, where one is about to.
      const auto turns = [&](std::uint64_t side, bool forwards) {
        const std::uint64_t ahead = forwards ? side >> 1U : side << 1U;
        const std::uint64_t behind = forwards ? side << 1U : side >> 1U;
        return group(cuts_corners_ ? ahead & ~side : side & ~behind);
      };
      const std::uint32_t turns_back = turns(word(-1), false) | turns(word(1), false);
      const std::uint32_t turns_on = turns(word(-1), true) | turns(word(1), true);
      store(copies_[backward], line, first, reversed(cells), reversed(turns_back));
      store(copies_[backward + 1], line, first, cells, turns_on);
    }
  }
}

// The group that holds a cell is the low half of one window, and the high half of the one before.
void JumpRows::store(Copy& copy, int line, int cell, std::uint32_t open, std::uint32_t turns) {
  const std::size_t group = (copy.origin + (copy.sign * cell)) / kGroup;
  const auto write_half = [&](std::size_t window, unsigned shift) {
    Window& bits = copy.windows[(window * copy.stride) + 1 + line];
    const std::uint64_t kept = ~(std::uint64_t{0xFFFFFFFF} << shift);
    bits = {(bits.passing & kept) | (std::uint64_t{open & ~turns} << shift),
            (bits.corners & kept) | (std::uint64_t{open & turns} << shift)};
  };
  const auto before = static_cast<std::uint32_t>(copy.windows[(group * copy.stride) + 1 + line].corners);
  if (before != (open & turns)) corners_ += std::popcount(open & turns) - std::popcount(before);
  write_half(group, 0);
  if (group > 0) write_half(group - 1, kGroup);
}

}  // namespace astar
