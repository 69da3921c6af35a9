#pragma once

// Addresses and forms, as browsers write them. What is malformed throws astar::Error.

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace astar::daemon::http {

// A "%" that starts no escape stands for itself.
std::string percent_decoded(std::string_view text);
// The names and values after an address's "?", decoded.
std::vector<std::pair<std::string, std::string>> pairs_of_query(std::string_view query);

// The views point into the body.
struct FormPart {
  std::string_view name;
  std::optional<std::string_view> file_name;
  std::string_view bytes;
};

// Nothing unless the type is multipart/form-data (RFC 7578).
std::optional<std::vector<FormPart>> parts_of_form(std::string_view content_type, std::string_view body);

}  // namespace astar::daemon::http
