#pragma once

#include <astar_plugin.h>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace astar {

// A loaded heuristic library. It stays loaded for as long as anything holds it.
class Plugin {
 public:
  // Throws an error that names the file, if it is no plugin or has another ABI version.
  explicit Plugin(const std::filesystem::path& file) : Plugin(file, std::filesystem::absolute(file)) {}
  // Loads `copy`, an absolute path, in the file's place.
  Plugin(const std::filesystem::path& file, const std::filesystem::path& copy);
  // One that is linked into the program, and so has no file.
  explicit Plugin(const astar_plugin_descriptor& linked)
      : descriptor_(linked), name_(linked.name), description_(linked.description) {}

  // A copy that calls these functions, such as wrappers around its own.
  Plugin called_through(const astar_plugin_descriptor& functions) const;

  std::string_view name() const { return name_; }
  std::string_view description() const { return description_; }
  const std::filesystem::path& file() const { return file_; }
  const astar_plugin_descriptor& descriptor() const { return descriptor_; }

 private:
  std::filesystem::path file_;
  std::shared_ptr<void> library_;
  astar_plugin_descriptor descriptor_{};  // with null for the functions that an older plugin lacks
  std::string name_;
  std::string description_;
};

}  // namespace astar
