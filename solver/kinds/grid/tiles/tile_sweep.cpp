#include "solver/kinds/grid/tiles/tile_sweep.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "solver/kinds/grid/tiles/tile_flood.h"
#include "solver/portable/compiler.h"

namespace astar::tiles {
namespace {

class TileSweep final : public FieldSweep {
 public:
  TileSweep(const GridView& view, const Task& task)
      : task_(task),
        tiling_(view.grid(), view.moves(), view.avoided()),
        flood_(task.workspaces, tiling_, tiling_.count()),
        limit_(view.max_cost() * kRounding),
        width_(view.grid().width()),
        height_(view.grid().height()),
        ones_(view.grid().is_uniform() ? width_ + 2 : 0, 1) {
    flood_.begin();
    for (const NodeId end : task.ends) {
      if (end != kNoNode) flood_.seed(end);
    }
  }

  bool advance(std::uint64_t budget) override {
    for (std::uint64_t spent = 0; spent < budget && row_ <= height_;) {
      if (const double key = flood_.least_key(); key != kInfinity && key <= limit_) {
        flood_.expand();
        spent += kExpansionsPerTile;
        continue;
      }
      // A row's steps need the costs of the row below.
      if (row_ < height_) flood_.copy_row(row_, task_.costs.subspan(first_of(row_), width_));
      if (row_ > 0 && !task_.steps.empty()) find_steps(row_ - 1);
      ++row_;
      spent += (width_ / kCellsPerExpansion) + 1;
    }
    return row_ > height_;
  }

 private:
  static constexpr std::uint64_t kExpansionsPerTile = 32;
  static constexpr int kCellsPerExpansion = 4;
  static constexpr double kRounding = 1 + 1e-9;

  std::size_t first_of(int y) const { return static_cast<std::size_t>(y) * width_; }

  // Each cell steps to the neighbour that it costs least by way of.
  void find_steps(int y) const {
    const Grid& grid = tiling_.grid();
    const double* const costs = &task_.costs[first_of(y)];
    const double* const ground = ones_.empty() ? grid.cost_table() + grid.slot(cell_at(0, y)) : &ones_[1];
    const std::ptrdiff_t stride = ones_.empty() ? grid.stride() : 0;
    const std::ptrdiff_t width = width_;
    const auto first = static_cast<std::ptrdiff_t>(first_of(y));
    std::int32_t* const steps = &task_.steps[first];
    for (int x = 0; x < width; ++x) {
      steps[x] = kNowhere;
      if (costs[x] == kInfinity) continue;
      // Costs order as their bits do. The direction takes the last three, so one minimum finds both.
      auto least = std::bit_cast<std::uint64_t>(kInfinity);
      const auto offer = [&](int d) {
        const double step = step_length(d) / 2 *
                            (std::abs(ground[x]) + std::abs(ground[x + (kStepY[d] * stride) + kStepX[d]]));
        const auto cost = std::bit_cast<std::uint64_t>(costs[x + (kStepY[d] * width) + kStepX[d]] + step);
        least = std::min(least, (cost & ~std::uint64_t{7}) | static_cast<unsigned>(d));
      };
      unsigned moves = tiling_.moves_from(cell_at(x, y));
      if (moves == 0xFF) {
        ASTAR_UNROLL(8)
        for (int d = 0; d < kDirections; ++d) offer(d);
      } else {
        for (; moves != 0; moves &= moves - 1) offer(std::countr_zero(moves));
      }
      if (least >= std::bit_cast<std::uint64_t>(kInfinity)) continue;
      const std::ptrdiff_t next = x + (kStepY[least & 7U] * width) + kStepX[least & 7U];
      if (costs[next] < costs[x]) steps[x] = static_cast<std::int32_t>(first + next);
    }
  }

  Task task_;
  Tiling tiling_;
  TileFlood flood_;
  double limit_;
  int width_;
  int height_;
  std::vector<double> ones_;  // a row of costs, for a grid that keeps none
  int row_ = 0;
};

}  // namespace

std::unique_ptr<FieldSweep> make_sweep(const GridView& view, const FieldSweep::Task& task) {
  return std::make_unique<TileSweep>(view, task);
}

}  // namespace astar::tiles
