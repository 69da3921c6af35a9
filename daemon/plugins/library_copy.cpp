#include "daemon/plugins/library_copy.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "solver/fail.h"

namespace astar::daemon {
namespace {

std::string path_of(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

bool is_loaded(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (library != nullptr) dlclose(library);
  return library != nullptr;
}

}  // namespace

LibraryCopy::LibraryCopy(const std::filesystem::path& file)
    : file_(file), bytes_(memfd_create("astar-plugin", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  // Opening a pipe would otherwise wait for a writer.
  const Descriptor source(open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!source || fstat(source.get(), &status) != 0)
    reject("cannot read {}: {}", file.string(), system_reason());
  if (!S_ISREG(status.st_mode)) reject("{} is not a plugin: it is not a regular file", file.string());
  for (ssize_t copied = 1; copied != 0;) {
    copied = sendfile(bytes_.get(), source.get(), nullptr, status.st_size);
    if (copied < 0) reject("cannot copy {}: {}", file.string(), system_reason());
  }
  fcntl(bytes_.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_SHRINK | F_SEAL_GROW);
}

bool LibraryCopy::has_bytes_of(const LibraryCopy& other) const {
  std::ifstream mine(path_of(descriptor()), std::ios::binary);
  std::ifstream theirs(path_of(other.descriptor()), std::ios::binary);
  using Bytes = std::istreambuf_iterator<char>;
  return mine && theirs && std::equal(Bytes(mine), Bytes(), Bytes(theirs), Bytes());
}

std::shared_ptr<const Plugin> load_copy(int descriptor, const std::filesystem::path& file) {
  // The loader answers a path that it has seen with the old code, so look for a number that it has not.
  Descriptor fresh;
  do {
    fresh = Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, fresh.get() + 1));
    if (!fresh) reject("cannot load {}: {}", file.string(), system_reason());
  } while (is_loaded(path_of(fresh.get())));
  return std::make_shared<const Plugin>(file, path_of(fresh.get()));
}

}  // namespace astar::daemon
