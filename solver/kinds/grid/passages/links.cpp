#include "solver/kinds/grid/passages/links.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

namespace astar {
namespace {

constexpr unsigned kLogFilterBitsPerLink = 8;

std::pair<NodeId, NodeId> ends_of_link(const Arc& link) { return {link.tail, link.head}; }

}  // namespace

std::span<const Arc> Links::look_up(NodeId tail) const {
  const auto found = std::ranges::equal_range(links_, tail, {}, &Arc::tail);
  return {found.begin(), found.end()};
}

double Links::cost(NodeId tail, NodeId head) const {
  const auto found = std::ranges::lower_bound(links_, std::pair(tail, head), {}, ends_of_link);
  return found != links_.end() && found->tail == tail && found->head == head ? found->weight : kInfinity;
}

std::vector<Arc> reversed(std::span<const Arc> links) {
  std::vector<Arc> result;
  result.reserve(links.size());
  for (const Arc& link : links) result.push_back({link.head, link.tail, link.weight});
  return result;
}

void Links::change(std::span<const Arc> changes) {
  if (changes.empty()) return;
  // Of those with the same ends, the latest comes first, and is the one that stays.
  std::vector<Arc> latest_first(changes.rbegin(), changes.rend());
  std::ranges::stable_sort(latest_first, {}, ends_of_link);
  std::vector<Arc> links;
  std::ranges::merge(latest_first, links_, std::back_inserter(links), {}, ends_of_link, ends_of_link);
  links.erase(std::ranges::unique(links, {}, ends_of_link).begin(), links.end());
  std::erase_if(links, [](const Arc& link) { return link.weight == kInfinity; });

  const unsigned log_bits = std::bit_width(links.size()) + kLogFilterBitsPerLink;
  filter_.assign((std::size_t{1} << log_bits) / 64, 0);
  filter_shift_ = 32 - log_bits;
  links_ = std::move(links);
  for (const Arc& link : links_)
    filter_[filter_bit(link.tail) / 64] |= std::uint64_t{1} << (filter_bit(link.tail) % 64);
}

}  // namespace astar
