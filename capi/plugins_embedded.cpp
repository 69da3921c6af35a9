#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "capi/bundled_plugins.h"
#include "cmake/embedded_files.h"

namespace astar::capi {
namespace {

// The descriptor stays open: the loader knows a library by its path, so that number must never be reused.
std::shared_ptr<const Plugin> load_from_memory(const astar_embedded_file& library) {
  const int file = memfd_create(library.name, MFD_CLOEXEC);
  if (file < 0 || write(file, library.bytes, library.size) != static_cast<ssize_t>(library.size)) {
    throw std::system_error(errno, std::generic_category(), std::string("cannot unpack ") + library.name);
  }
  return std::make_shared<const Plugin>("/proc/self/fd/" + std::to_string(file));
}

PluginSet load_all() {
  PluginSet plugins;
  for (const astar_embedded_file* library = astar_embedded_files; library->name != nullptr; ++library) {
    plugins.add(load_from_memory(*library));
  }
  return plugins;
}

}  // namespace

std::vector<std::string> add_bundled_plugins(PluginSet& plugins) {
  static const PluginSet bundled = load_all();
  for (const auto& plugin : bundled.all()) plugins.add(plugin);
  return {};
}

}  // namespace astar::capi
