#pragma once

#include <filesystem>
#include <memory>

#include "daemon/descriptor.h"
#include "solver/heuristic/plugin.h"

namespace astar::daemon {

// A library's bytes as they were when it was read, in memory that nothing can change. Writing over a file
// that is loaded would crash whoever had loaded it.
class LibraryCopy {
 public:
  explicit LibraryCopy(const std::filesystem::path& file);

  const std::filesystem::path& file() const { return file_; }
  int descriptor() const { return bytes_.get(); }
  bool has_bytes_of(const LibraryCopy& other) const;

 private:
  std::filesystem::path file_;
  Descriptor bytes_;
};

// Loads a copy's descriptor into this process, as a new library even where an earlier version is still
// loaded. `file` is for messages.
std::shared_ptr<const Plugin> load_copy(int descriptor, const std::filesystem::path& file);

}  // namespace astar::daemon
