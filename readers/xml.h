#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "readers/input.h"

namespace astar::formats {

struct XmlElement {
  std::string_view name;
  const char** attributes;  // names and values in turn, and then null

  std::optional<std::string_view> find(std::string_view attribute) const;
  // Throws if the element lacks it.
  std::string_view require(std::string_view attribute) const;
};

struct XmlVisitor {
  std::function<void(const XmlElement&)> on_start;
  // The text is that since the last tag.
  std::function<void(std::string_view name, std::string_view text)> on_end;
};

// Reads the rest of the input, and keeps its line up to date for the visitor's errors.
void read_xml(Input& input, const XmlVisitor& visitor);
// Empty unless the bytes start like an XML document.
std::string_view root_of_xml(std::string_view head);

}  // namespace astar::formats
