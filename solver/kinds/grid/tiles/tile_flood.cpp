#include "solver/kinds/grid/tiles/tile_flood.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "solver/portable/compiler.h"

namespace astar::tiles {
namespace {

// Labels start at the lowest cost times two to this power. Until they have doubled, a step is rounded the
// same way whatever it is added to. So the same steps in another order give the same sum, and level ground is
// not swept again for the sake of a last bit. A step is off by at most 2^-39 of itself.
constexpr int kZeroExponent = 14;
// Keys that differ by less than this share may be equal but for that.
constexpr double kRounding = 0x1p-36;

}  // namespace

TileFlood::TileFlood(WorkspacePool& workspaces, const Tiling& tiling, std::size_t capacity,
                     std::span<const Arc> links)
    : tiling_(tiling),
      capacity_(capacity),
      workspace_(workspaces.lease(sizeof(Tile), SparseSet<Tile>::room_for(tiling.count(), capacity))),
      tiles_(workspace_->labels.as<Tile>(), capacity),
      zero_(std::ldexp(1, std::ilogb(tiling.grid().lowest_cost()) + kZeroExponent)),
      links_(links) {}

void TileFlood::begin(const Potential& potential) {
  tiles_.clear();
  queue_.clear();
  potential_ = potential;
  counters_ = {};
  arrivals_.clear();
}

void TileFlood::seed(NodeId cell, double label) {
  std::array<NodeId, kSide> cells{};
  cells.fill(cell);
  Line labels{};
  labels.fill(label);
  const double key = least_key_of(cells, labels);
  tiling_.for_each_tile_with(cell, [&](TileId id, int x, int y) {
    Tile& tile = tile_at(id);
    if (std::exchange(tile.labels.is_blank, false)) {
      for (Line& line : tile.labels.cells) line.fill(kInfinity);
    }
    tile.labels.cells[y][x] = label;
    tile.labels.is_seeded = true;
    enqueue(id, tile, key);
  });
}

double TileFlood::least_key() {
  for (; !queue_.empty(); queue_.pop()) {
    const Entry top = queue_.top();
    if (tiles_.find(tiling_.number(top.node))->key == top.key) return top.key;
  }
  return kInfinity;
}

TileFlood::Meeting TileFlood::expand(const TileFlood* opposite) {
  const TileId id = queue_.pop().node;
  Tile& tile = tile_at(id);
  tile.key = kInfinity;
  ++counters_.expanded;
  Relaxed relaxed;  // NOLINT(*-member-init)
  const Ground ground = tiling_.ground(id);
  relax_(&ground, &tile.labels, opposite != nullptr ? opposite->labels_of(id) : nullptr, &relaxed);

  for (unsigned borders = relaxed.lowered_borders; borders != 0; borders &= borders - 1) {
    const int border = std::countr_zero(borders);
    const TileId next = id + step_offset(border);
    if (!tiling_.contains(next)) continue;
    Tile& neighbour = tile_at(next);
    neighbour.labels.borders[astar::opposite(border)] = tile.labels.borders[border];
    enqueue(next, neighbour, least_key_of(tiling_.cells_along(id, border), relaxed.lowered[border]));
  }
  Meeting met{relaxed.least_sum - (2 * zero_), id};
  take_links(id, tile.labels.cells, opposite, met);
  return met;
}

void TileFlood::take_links(TileId id, const Square& labels, const TileFlood* opposite, Meeting& best) {
  for (const Arc& link : links_) {
    const NodeId place = link.tail - Tiling::corner(id);
    if (x_of(place) >= kSide || y_of(place) >= kSide) continue;
    const double offer = labels[y_of(place)][x_of(place)] + link.weight;
    if (offer >= label(link.head)) continue;
    seed(link.head, offer);
    arrivals_[link.head] = {link.tail, offer};
    // The floods may pass each other on a link, where no tile holds both of its ends.
    tiling_.for_each_tile_with(link.head, [&](TileId there, int x, int y) {
      const Square* other = opposite != nullptr ? opposite->labels_of(there) : nullptr;
      const double cost = other != nullptr ? offer + (*other)[y][x] - (2 * zero_) : kInfinity;
      if (cost < best.cost) best = {cost, there};
    });
  }
}

double TileFlood::least_key_of(const std::array<NodeId, kSide>& cells, const Line& labels) const {
  Line keys;  // NOLINT(*-member-init)
  for (int i = 0; i < kSide; ++i) keys[i] = labels[i] - zero_;
  if (potential_.ahead != nullptr) {
    std::array<Line, 2> estimates;  // NOLINT(*-member-init)
    potential_.ahead->estimate(cells.data(), kSide, estimates[0].data());
    potential_.behind->estimate(cells.data(), kSide, estimates[1].data());
    for (int i = 0; i < kSide; ++i) keys[i] += (estimates[0][i] - estimates[1][i] + potential_.whole) / 2;
  }
  // By halves, since one running minimum would wait on itself.
  ASTAR_UNROLL(4)
  for (int half = kSide / 2; half > 0; half /= 2) {
    for (int i = 0; i < half; ++i) keys[i] = std::min(keys[i], keys[i + half]);
  }
  return keys[0];
}

// Among ties the newest comes first, which crosses open ground by one of its many equal ways.
void TileFlood::enqueue(TileId id, Tile& tile, double key) {
  key = std::max(0.0, key);
  if (key >= tile.key * (1 - kRounding)) return;
  tile.key = key;
  queue_.push({key, id}, ~static_cast<std::uint32_t>(++counters_.opened));
}

TileFlood::Tile& TileFlood::tile_at(TileId id) {
  if (Tile* known = tiles_.find(tiling_.number(id))) return *known;
  tiling_.prefetch(id);
  Tile& tile = tiles_.add(tiling_.number(id));
  tile.key = kInfinity;
  tile.labels.is_blank = true;
  tile.labels.is_seeded = false;
  for (Line& border : tile.labels.borders) border.fill(kInfinity);
  return tile;
}

const Square* TileFlood::labels_of(TileId id) const {
  const Tile* tile = tiles_.find(tiling_.number(id));
  return tile != nullptr && !tile->labels.is_blank ? &tile->labels.cells : nullptr;
}

double TileFlood::label(NodeId cell) const {
  double least = kInfinity;
  tiling_.for_each_tile_with(cell, [&](TileId id, int x, int y) {
    if (const Square* labels = labels_of(id)) least = std::min(least, (*labels)[y][x]);
  });
  return least;
}

void TileFlood::copy_row(int y, std::span<double> costs) const {
  const int row = (y - 1) / kPitch;
  for (TileId id = cell_at(0, row); tiling_.contains(id); ++id) {
    const std::span<double> rest = costs.subspan(x_of(Tiling::corner(id)));
    const std::size_t count = std::min<std::size_t>(kSide, rest.size());
    if (const Square* labels = labels_of(id)) {
      std::ranges::transform(std::span((*labels)[y - (row * kPitch)].data(), count), rest.begin(),
                             [zero = zero_](double label) { return label - zero; });
    } else {
      std::fill_n(rest.begin(), count, kInfinity);
    }
  }
}

NodeId TileFlood::meeting_cell(TileId id, const TileFlood& opposite) const {
  const Square& own = *labels_of(id);
  const Square& other = *opposite.labels_of(id);
  double least = kInfinity;
  NodeId cell = 0;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (own[y][x] + other[y][x] >= least) continue;
      least = own[y][x] + other[y][x];
      cell = cell_at(x, y);
    }
  }
  return Tiling::corner(id) + cell;
}

// No parents are kept. A label came from a neighbour's, which can only have fallen since, so some step leads
// down by all that it costs. The way goes straight on for as long as that is so.
bool TileFlood::descend(std::vector<NodeId>& turns) const {
  NodeId cell = turns.back();
  int heading = 0;
  for (double here = label(cell);; cell += step_offset(heading)) {
    for (auto link = arrivals_.find(cell); link != arrivals_.end() && link->second.label == here;
         link = arrivals_.find(cell)) {
      if (cell != turns.back()) turns.push_back(cell);
      turns.insert(turns.end(), {kByLink, cell = link->second.tail});
      here = label(cell);
    }
    if (here <= zero_) break;
    const unsigned moves = tiling_.moves_from(cell);
    const auto steps_down = [&](int direction) {
      if (((moves >> direction) & 1U) == 0) return false;
      const double there = label(cell + step_offset(direction));
      if (there >= here || there + tiling_.grid().step_cost(cell, direction) > here) return false;
      here = there;
      return true;
    };
    if (steps_down(heading)) continue;
    if (cell != turns.back()) turns.push_back(cell);
    for (heading = 0; !steps_down(heading);) {
      if (++heading == kDirections) return false;
    }
  }
  if (cell != turns.back()) turns.push_back(cell);
  return true;
}

}  // namespace astar::tiles
