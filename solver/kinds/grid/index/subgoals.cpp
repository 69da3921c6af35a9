#include "solver/kinds/grid/index/subgoals.h"

#include <utility>

namespace astar::indexing {
namespace {

constexpr int kUnbounded = 1 << 20;

bool borders_another_cost(const Grid& grid, NodeId cell) {
  for (int direction = 0; direction < kDirections; ++direction) {
    const bool open = ((grid.open_neighbours(cell) >> direction) & 1U) != 0;
    if (open && grid.cost(cell + step_offset(direction)) != grid.cost(cell)) return true;
  }
  return false;
}

// How many bits in a row are set next to bit `at`, going by `step`; at most `most`.
inline int run_of_bits(const std::uint8_t* row, int at, int step, int most) {
  for (int run = 0;;) {
    const int next = at + (step * (run + 1));
    // 56 bits, and a zero after them.
    const int ones =
        step > 0
            ? std::countr_one((BitRows::word_at(row + (next >> 3)) >> (next & 7)) & (~0ULL >> 8U))
            : std::countl_one((BitRows::word_at(row + (next >> 3) - 7) << (7 - (next & 7))) & (~0ULL << 8U));
    run += ones;
    if ((ones < 56) | (run >= most)) return std::min(run, most);
  }
}

}  // namespace

Subgoals::Subgoals(const Grid& grid, Moves moves, ThreadTeam& team)
    : moves_(moves),
      width_(grid.width()),
      row_words_(((width_ + 1) / 32) + 1),
      open_(grid.rows()),
      plain_{Plain{grid.rows(), grid.columns()}, Plain{grid.rows(), grid.columns()}},
      words_(row_words_ * (grid.height() + 2)) {
  for (int y = 0; y < grid.height(); ++y) {
    refresh(grid, {0, y, grid.width(), 1});
    team.report(0.5 * y / grid.height());
  }
}

void Subgoals::refresh(const Grid& grid, const Rectangle& changed) {
  lowest_cost_ = grid.lowest_cost();
  is_uniform_ = grid.is_uniform();
  if (!is_uniform_ && costs_.empty()) costs_.assign(grid.node_count(), 1);
  const auto& bends = forced_bends(moves_);
  const Rectangle area = grid.clip(changed);
  for (int y = area.y; y < area.y + area.height; ++y) {
    for (int x = area.x; x < area.x + area.width; ++x) {
      const NodeId cell = cell_at(x, y);
      const bool open = grid.is_open(x, y);
      if (!costs_.empty()) costs_[(y * width_) + x] = grid.cost(cell);
      const HalfSet halves = !open || (!is_uniform_ && borders_another_cost(grid, cell))
                                 ? kBothHalves
                                 : bends[grid.open_neighbours(cell)];
      if (open_.test(x, y) != open) open_.set(x, y, open);
      for (unsigned half = 0; half < plain_.size(); ++half) {
        const bool plain = ((halves >> half) & 1U) == 0;
        if (plain_[half].rows.test(x, y) == plain) continue;
        plain_[half].rows.set(x, y, plain);
        plain_[half].columns.set(y, x, plain);
      }
      if (open && halves != 0 && number_at(x, y) == kNone) give_number(x, y);
    }
  }
}

// A word's numbers stand together. Unless they are the last, they move to the end to make room.
void Subgoals::give_number(int x, int y) {
  Word& word = words_[word_of(x, y)];
  const auto count = static_cast<std::size_t>(std::popcount(word.bits));
  if (word.first + count != numbers_.size()) {
    const std::size_t old_first = std::exchange(word.first, static_cast<std::uint32_t>(numbers_.size()));
    numbers_.resize(word.first + count);
    std::copy_n(numbers_.data() + old_first, count, numbers_.data() + word.first);
  }
  const std::uint32_t bit = 1U << (static_cast<unsigned>(x + 1) % 32);
  numbers_.insert(numbers_.begin() + word.first + std::popcount(word.bits & (bit - 1)),
                  static_cast<Vertex>(cells_.size()));
  word.bits |= bit;
  cells_.push_back(cell_at(x, y));
}

// Whether the move rule allows a move along a spine, given that it leads to an open cell.
inline bool Subgoals::clears_sides(int x, int y, int dx, int dy) const {
  if (moves_ == Moves::four || moves_ == Moves::eight_any) return true;
  const int open = static_cast<int>(open_.test(x + dx, y)) + static_cast<int>(open_.test(x, y + dy));
  return open >= (moves_ == Moves::eight ? 2 : 1);
}

// Follows a spine, and casts runs from it across and down, where `wide` and `high` are not 0.
//
// A leg is needed only if all the paths made of the same moves cross plain cells alone. Otherwise one of them
// passes a subgoal, and shorter legs do as well. So no run need be longer than the one before it.
template <int dx, int dy>
std::size_t Subgoals::sweep(NodeId from, const Plain& plain, int wide, int high,
                            std::vector<Vertex>& found) const {
  // Whether a run is cut short is hard to predict, so its end is always written, and kept without a branch.
  std::array<NodeId, 64> ends;  // NOLINT(*-member-init)
  std::size_t count = 0;
  const auto keep_subgoals = [&] {
    std::size_t kept = 0;
    for (const NodeId end : std::span(ends).first(count)) {
      ends[kept] = end;
      kept += static_cast<std::size_t>(open_.test(x_of(end) - 1, y_of(end) - 1));
    }
    for (const NodeId end : std::span(ends).first(kept))
      found.push_back(number_at(x_of(end) - 1, y_of(end) - 1));
    count = 0;
  };
  const auto note = [&](int x, int y, bool keep) {
    ends[count] = cell_at(x + 1, y + 1);
    count += static_cast<std::size_t>(keep);
  };

  const int spine_dx = moves_ == Moves::four ? 0 : dx;
  std::size_t effort = 0;
  for (int x = x_of(from), y = y_of(from);;) {
    const int across = run_of_bits(plain.rows.row(y), x, dx, wide);
    const int down = run_of_bits(plain.columns.row(x), y, dy, high);
    effort += 1 + (static_cast<unsigned>(across + down) / 256);
    note(x + (dx * (across + 1)), y, across < std::exchange(wide, across));
    note(x, y + (dy * (down + 1)), down < std::exchange(high, down));
    if ((across == 0 || down == 0) && !clears_sides(x, y, dx, dy)) break;
    x += spine_dx;
    y += dy;
    if (!plain.rows.test(x, y)) {
      note(x, y, true);
      break;
    }
    if (count + 3 > ends.size()) keep_subgoals();
  }
  keep_subgoals();
  return effort;
}

template <int dx, int dy>
std::size_t Subgoals::scan_quadrant(NodeId from, std::vector<Vertex>& found) const {
  if (!cuts_corners(moves_)) {
    const int high = moves_ == Moves::four ? 0 : kUnbounded;
    return sweep<dx, dy>(from, plain_[half_of(dx, dy, moves_)], kUnbounded, high, found);
  }
  const std::size_t effort = sweep<dx, dy>(from, plain_[half_of(dx, 0, moves_)], kUnbounded, 0, found);
  return effort + sweep<dx, dy>(from, plain_[half_of(0, dy, moves_)], 0, kUnbounded, found);
}

std::size_t Subgoals::scan(NodeId from, std::vector<Vertex>& found) const {
  std::size_t effort = scan_quadrant<-1, -1>(from, found);
  effort += scan_quadrant<1, -1>(from, found);
  effort += scan_quadrant<-1, 1>(from, found);
  return effort + scan_quadrant<1, 1>(from, found);
}

void Subgoals::scan_for_legs(NodeId subgoal, std::vector<Vertex>& found) const {
  found.clear();
  if (!is_subgoal(subgoal)) return;
  scan(subgoal, found);
  std::erase_if(found, [&](Vertex other) { return !is_tangent(subgoal, cells_[other]); });
}

// Whether a path that bends at a subgoal can need the leg from there.
bool Subgoals::is_tangent(NodeId subgoal, NodeId to) const {
  const int dx = x_of(to) - x_of(subgoal);
  const int dy = y_of(to) - y_of(subgoal);
  const bool on_border = cuts_corners(moves_) ? std::abs(dx) == std::abs(dy) : dx == 0 || dy == 0;
  return on_border || !plain_[half_of(dx, dy, moves_)].has(subgoal);
}

bool Subgoals::has_leg(NodeId from, NodeId to) const {
  const Plain& plain = plain_[half_of(x_of(to) - x_of(from), y_of(to) - y_of(from), moves_)];
  if (!plain.has(from) || !plain.has(to)) return false;
  const auto is_clear = [](const std::uint8_t* row, int at, int end) {
    return run_of_bits(row, at, end < at ? -1 : 1, std::abs(end - at)) == std::abs(end - at);
  };
  const NodeId corner = bend(from, to);
  if (!is_clear(plain.rows.row(y_of(to)), x_of(to), x_of(corner))) return false;
  if (!is_clear(plain.columns.row(x_of(to)), y_of(to), y_of(corner))) return false;
  const int dx = std::clamp(x_of(corner) - x_of(from), -1, 1);
  const int dy = std::clamp(y_of(corner) - y_of(from), -1, 1);
  for (int x = x_of(from), y = y_of(from); y != y_of(corner); x += dx, y += dy) {
    if (!clears_sides(x, y, dx, dy) || !plain.rows.test(x + dx, y + dy)) return false;
  }
  return true;
}

std::size_t Subgoals::bytes() const {
  const std::size_t planes =
      open_.bytes() + (plain_.size() * (plain_[0].rows.bytes() + plain_[0].columns.bytes()));
  return planes + bytes_of(words_) + bytes_of(numbers_) + bytes_of(cells_) + bytes_of(costs_);
}

}  // namespace astar::indexing
