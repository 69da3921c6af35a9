// The part of a Grid that checks and applies edits of its links and one-way cells.
#include <array>
#include <map>
#include <utility>

#include "solver/fail.h"
#include "solver/kinds/grid/grid.h"
#include "solver/kinds/grid/grid_path.h"

namespace astar {

void Grid::check_passages(const Edit& edit, CheckedEdit& checked) const {
  checked.one_way = edit.one_way;
  for (const auto& [area, arrow] : edit.one_way) checked.work += check_area(area);
  if (!edit.one_way.empty()) checked.growth += arrows_.growth();

  std::map<std::pair<NodeId, NodeId>, bool> exists;  // as the changes so far leave it
  std::size_t count = links_.all().size();
  for (const auto& [ends, cost] : edit.links) {
    const Arc link{locate(ends.tail, "the link's start"), locate(ends.head, "the link's end"), cost + 0.0};
    const auto refuse = [&](std::string_view why) {
      reject("the link from {} to {} {}", describe(link.tail), describe(link.head), why);
    };
    if (!is_cell_cost(cost)) {
      refuse(fill_in("costs {}; a cost must be 0, positive (from {} to {}), or infinite to remove the link",
                     {cost, 1 / kMaxCost, kMaxCost}));
    }
    const bool is_old = links_.cost(link.tail, link.head) != kInfinity;
    const bool existed =
        std::exchange(exists.try_emplace({link.tail, link.head}, is_old).first->second, cost != kInfinity);
    if (!existed && cost == kInfinity) refuse("cannot be removed, since there is none");
    count = count + (cost != kInfinity ? 1 : 0) - (existed ? 1 : 0);
    if (count > kMaxLinks)
      fail(Fault::over_limit, "the map would have more than the limit of {} links", kMaxLinks);
    checked.links.push_back(link);
  }
  if (edit.links.empty()) return;
  checked.work += edit.links.size() + count;
  if (count > links_.all().size()) checked.growth += (count - links_.all().size()) * sizeof(Arc);
}

void Grid::add_passages(std::vector<ArrowChange> one_way, std::vector<NewArc> links) {
  Edit edit;
  edit.one_way = std::move(one_way);
  edit.links = std::move(links);
  apply(check(edit));
}

void Grid::for_each_arc(NodeId cell, Moves moves, const ArcVisitor& visit) const {
  const auto unless_barred = [&](NodeId head, double cost) {
    if (follows_arrows(arrows_, std::array{cell, head})) visit(head, cost);
  };
  for_each_step(cell, moves, std::cref(unless_barred));
  for (const Arc& link : links_.from(cell)) {
    if (is_open(cell) && is_open(link.head)) visit(link.head, link.weight);
  }
}

}  // namespace astar
