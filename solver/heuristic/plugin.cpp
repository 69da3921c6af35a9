#include "solver/heuristic/plugin.h"

#include <cstddef>
#include <cstring>

#include "solver/fail.h"
#include "solver/system.h"

namespace astar {
namespace {

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= 64 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

}  // namespace

Plugin::Plugin(const std::filesystem::path& file, const std::filesystem::path& copy)
    : file_(std::filesystem::absolute(file)) {
  const std::string where = utf8_of(file);
  const LoadedSymbol symbol = load_symbol(copy, "astar_plugin");
  if (!symbol.library) reject("{} is not a plugin: {}", where, symbol.failure);
  library_ = symbol.library;
  const auto* exported = static_cast<const astar_plugin_descriptor*>(symbol.address);
  if (exported == nullptr) reject("{} is not a plugin: it does not export astar_plugin", where);
  if (exported->abi_version != ASTAR_PLUGIN_ABI_VERSION) {
    reject("{} has plugin ABI version {}, and this solver has version {}", where, exported->abi_version,
           ASTAR_PLUGIN_ABI_VERSION);
  }
  constexpr std::size_t kFirstSize = offsetof(astar_plugin_descriptor, still_holds);
  if (exported->size < kFirstSize)
    reject("{} gives its descriptor's size as {}; it must be at least {}", where, exported->size, kFirstSize);
  for (const std::size_t size : {kFirstSize, offsetof(astar_plugin_descriptor, knows), sizeof descriptor_}) {
    if (exported->size >= size) std::memcpy(&descriptor_, exported, size);
  }
  if (descriptor_.name == nullptr || !is_valid_name(descriptor_.name)) {
    reject("{} needs a name of 1 to 64 lower-case letters, digits, '-' and '_'", where);
  }
  if (descriptor_.open_map == nullptr || descriptor_.estimate == nullptr) {
    reject("{} needs both an open_map and an estimate function", where);
  }
  name_ = descriptor_.name;
  if (descriptor_.description != nullptr) description_ = descriptor_.description;
}

Plugin Plugin::called_through(const astar_plugin_descriptor& functions) const {
  Plugin plugin = *this;
  plugin.descriptor_ = functions;
  return plugin;
}

}  // namespace astar
