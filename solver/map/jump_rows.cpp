#include "solver/map/jump_rows.h"

#include <cstring>

namespace astar {

JumpRows::JumpRows(const Grid& grid) {
  passing_[0] = passing_[1] = BitRows(grid.width(), grid.height());
  passing_[2] = passing_[3] = BitRows(grid.height(), grid.width());
  refresh(grid, {0, 0, grid.width(), grid.height()});
}

void JumpRows::refresh(const Grid& grid, const Rectangle& changed) {
  const Rectangle area = grid.clip(changed.grown(1));
  refresh_lines(grid.rows(), 0, area);
  refresh_lines(grid.columns(), 2, {area.y, area.x, area.height, area.width});
  open_ = static_cast<std::int64_t>(grid.open_cells());
}

void JumpRows::refresh_lines(const BitRows& open, int backward, const Rectangle& area) {
  for (int line = area.y; line < area.y + area.height; ++line) {
    for (int byte = area.x / 8; byte <= (area.x + area.width - 1) / 8; byte += 4) {
      // Each word has the cells of four bytes in bits 8 to 39, between their neighbours.
      const auto cells = [&](int offset) { return BitRows::word_at(open.row(line + offset) + byte - 1); };
      const auto store = [&](int direction, std::uint64_t turns) {
        std::uint8_t* place = passing_[direction].row(line) + byte;
        const auto bits = static_cast<std::uint32_t>((cells(0) & ~turns) >> 8U);
        passed_ += std::popcount(bits) - std::popcount(static_cast<std::uint32_t>(BitRows::word_at(place)));
        std::memcpy(place, &bits, sizeof bits);
      };
      store(backward, (cells(-1) & ~(cells(-1) >> 1U)) | (cells(1) & ~(cells(1) >> 1U)));
      store(backward + 1, (cells(-1) & ~(cells(-1) << 1U)) | (cells(1) & ~(cells(1) << 1U)));
    }
  }
}

}  // namespace astar
