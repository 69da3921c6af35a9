#include "readers/tiled/document.h"

#include <cmath>
#include <utility>
#include <vector>

#include "readers/text.h"
#include "readers/xml.h"
#include "solver/fail.h"

namespace astar::formats::tiled {
namespace {

// Puts a finished element where the JSON form has it.
void attach(std::string_view name, Json element, std::string_view text, std::string_view parent_name,
            Json& parent) {
  const auto append = [&](const char* list, Json item) {
    if (!parent[list].is_array()) parent[list] = Json::array();
    parent[list].push_back(std::move(item));
  };
  if (is_among(name, "data chunk") && !element.contains("data") && !element.contains("chunks"))
    element["data"] = text;

  if (name == "tile" && is_among(parent_name, "data chunk")) {
    append("data", element.contains("gid") ? whole_number(element, "gid") : 0);
  } else if (name == "data") {
    parent.update(element);
  } else if (name == "properties") {
    parent["properties"] = member(element, "list");
  } else if (name == "property") {
    append("list", std::move(element));
  } else if (name == "objectgroup" && parent_name == "tile") {
    parent["objectgroup"] = std::move(element);
  } else if (is_among(name, "layer group objectgroup")) {
    element["type"] = name == "layer" ? "tilelayer" : name;
    append("layers", std::move(element));
  } else if (is_among(name, "tileset tile chunk object")) {
    append((std::string(name) + 's').c_str(), std::move(element));
  }
}

Json read_xml_document(Input& input) {
  std::vector<std::pair<std::string, Json>> open;
  Json root;
  read_xml(input, {.on_start =
                       [&](const XmlElement& element) {
                         Json& values = open.emplace_back(element.name, Json::object()).second;
                         for (const char** pair = element.attributes; *pair != nullptr; pair += 2)
                           values[pair[0]] = pair[1];
                       },
                   .on_end =
                       [&](std::string_view name, std::string_view text) {
                         root = std::move(open.back().second);
                         open.pop_back();
                         if (!open.empty())
                           attach(name, std::exchange(root, {}), text, open.back().first, open.back().second);
                       }});
  return root;
}

}  // namespace

Json read_document(Input& input) {
  return root_of_xml(input.head()).empty() ? read_json(input) : read_xml_document(input);
}

std::int64_t whole_number(const Json& value, std::string_view key) {
  const std::optional<double> number = number_in(member(value, key));
  if (!number || *number != std::floor(*number) || std::abs(*number) > UINT32_MAX)
    reject("'{}' should be a whole number, but is {}", key, excerpt(text_in(member(value, key))));
  return static_cast<std::int64_t>(*number);
}

}  // namespace astar::formats::tiled
