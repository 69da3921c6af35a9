#include "solver/index/kept_order.h"

#include <algorithm>
#include <functional>

namespace astar::indexing {
namespace {

// After this come the seal, the vertices and the groups' ends, each with its lowest byte first.
constexpr std::string_view kOrderHeading = "order 1 of astar " ASTAR_RELEASE "\n";

// A checksum of the order and of the links that it was made for, without their costs.
std::uint64_t seal_of(const Order& order, const Network& network) {
  std::uint64_t seal = network.vertex_count;
  const auto mix = [&seal](std::uint64_t word) {
    seal = (seal + word + 1) * 0x9E3779B97F4A7C15U;
    seal ^= seal >> 32U;
  };
  for (const Link& link : network.links) mix((std::uint64_t{link.tail} << 32U) | link.head);
  for (const Vertex vertex : order.vertices) mix(vertex);
  for (const std::uint32_t end : order.group_ends) mix(end);
  return seal;
}

template <class Word>
void append_word(std::string& bytes, Word word) {
  for (unsigned i = 0; i < sizeof word; ++i) bytes += static_cast<char>(word >> (8 * i));
}

template <class Word>
Word take_word(std::string_view& bytes) {
  Word word = 0;
  for (unsigned i = 0; i < sizeof word; ++i) word |= Word{static_cast<unsigned char>(bytes[i])} << (8 * i);
  bytes.remove_prefix(sizeof word);
  return word;
}

// Whether each vertex is in just one group, and no group is empty.
bool is_partition(const Order& order) {
  std::vector<bool> is_seen(order.vertices.size());
  for (const Vertex vertex : order.vertices) {
    if (vertex >= is_seen.size() || is_seen[vertex]) return false;
    is_seen[vertex] = true;
  }
  const std::vector<std::uint32_t>& ends = order.group_ends;
  if (ends.empty()) return order.vertices.empty();
  return ends.front() > 0 && ends.back() == order.vertices.size() &&
         std::ranges::adjacent_find(ends, std::greater_equal()) == ends.end();
}

}  // namespace

std::string pack_order(const Order& order, const Network& network) {
  std::string bytes(kOrderHeading);
  bytes.reserve(bytes.size() + sizeof(std::uint64_t) + bytes_of(order.vertices) + bytes_of(order.group_ends));
  append_word(bytes, seal_of(order, network));
  for (const Vertex vertex : order.vertices) append_word(bytes, vertex);
  for (const std::uint32_t end : order.group_ends) append_word(bytes, end);
  return bytes;
}

std::optional<Order> unpack_order(std::string_view bytes, const Network& network) {
  const std::size_t least =
      kOrderHeading.size() + sizeof(std::uint64_t) + (network.vertex_count * sizeof(Vertex));
  if (!bytes.starts_with(kOrderHeading) || bytes.size() < least) return std::nullopt;
  Order order{std::vector<Vertex>(network.vertex_count),
              std::vector<std::uint32_t>((bytes.size() - least) / sizeof(std::uint32_t))};
  bytes.remove_prefix(kOrderHeading.size());
  const auto seal = take_word<std::uint64_t>(bytes);
  for (Vertex& vertex : order.vertices) vertex = take_word<Vertex>(bytes);
  for (std::uint32_t& end : order.group_ends) end = take_word<std::uint32_t>(bytes);
  if (!bytes.empty() || seal != seal_of(order, network) || !is_partition(order)) return std::nullopt;
  return order;
}

}  // namespace astar::indexing
