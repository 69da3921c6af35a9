#include "daemon/http/forms.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "readers/text.h"
#include "solver/fail.h"
#include "solver/names.h"

namespace astar::daemon::http {
namespace {

constexpr std::size_t kMaxParts = 1000;
// RFC 2046's limit.
constexpr std::size_t kMaxBoundaryBytes = 70;

// Returns what stands before the separator, or all of the text, and leaves what follows it.
std::string_view take_until(std::string_view& text, std::string_view separator) {
  const auto* found =
      static_cast<const char*>(memmem(text.data(), text.size(), separator.data(), separator.size()));
  const std::string_view before = found != nullptr ? text.substr(0, found - text.data()) : text;
  text.remove_prefix(std::min(text.size(), before.size() + separator.size()));
  return before;
}

// From a header such as `form-data; name="a"; filename="b;c"`. Browsers write a quote in a name as %22.
std::optional<std::string_view> attribute(std::string_view header, std::string_view wanted) {
  for (take_until(header, ";"); !header.empty();) {
    const std::string_view name = formats::trim(take_until(header, "="));
    const bool is_quoted = header.starts_with('"');
    const std::string_view value = is_quoted ? take_until(header = header.substr(1), "\"") : "";
    const std::string_view rest = formats::trim(take_until(header, ";"));
    if (is_spelling_of(wanted, name)) return is_quoted ? value : rest;
  }
  return std::nullopt;
}

// It starts with the rest of the boundary's line.
FormPart part_from(std::string_view text) {
  for (std::string_view headers = take_until(text, "\r\n\r\n"); !headers.empty();) {
    std::string_view header = take_until(headers, "\r\n");
    if (header.empty() || !is_spelling_of("content-disposition", take_until(header, ":"))) continue;
    if (const auto name = attribute(header, "name")) return {*name, attribute(header, "filename"), text};
  }
  reject("a part of the form has no name");
}

}  // namespace

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char* digits = text.data() + at + 1;
    unsigned char byte = 0;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return decoded;
}

std::vector<std::pair<std::string, std::string>> pairs_of_query(std::string_view query) {
  std::string spaced(query);
  std::ranges::replace(spaced, '+', ' ');
  std::vector<std::pair<std::string, std::string>> pairs;
  for (std::string_view rest = spaced; !rest.empty();) {
    std::string_view pair = take_until(rest, "&");
    if (pair.empty()) continue;
    const std::string_view name = take_until(pair, "=");
    pairs.emplace_back(percent_decoded(name), percent_decoded(pair));
  }
  return pairs;
}

std::optional<std::vector<FormPart>> parts_of_form(std::string_view content_type, std::string_view body) {
  if (!is_spelling_of("multipart/form-data", formats::trim(content_type.substr(0, content_type.find(';')))))
    return std::nullopt;
  const std::string_view boundary = attribute(content_type, "boundary").value_or("");
  if (boundary.empty() || boundary.size() > kMaxBoundaryBytes)
    reject("the form's Content-Type needs a boundary of 1 to {} characters", kMaxBoundaryBytes);
  const std::string delimiter = "\r\n--" + std::string(boundary);

  std::vector<FormPart> parts;
  if (!body.empty()) take_until(body, std::string_view(delimiter).substr(2));
  while (!body.starts_with("--")) {
    if (body.empty()) reject("the form ends before its last boundary");
    if (parts.size() == kMaxParts) fail(Fault::over_limit, "the form has over {} parts", kMaxParts);
    parts.push_back(part_from(take_until(body, delimiter)));
  }
  return parts;
}

}  // namespace astar::daemon::http
