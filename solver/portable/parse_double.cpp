#include "solver/portable/parse_double.h"

#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <string>

#ifdef __APPLE__
#include <xlocale.h>
#endif

namespace astar {

std::optional<double> parse_double(std::string_view text) {
#if defined(__cpp_lib_to_chars) || defined(_WIN32)
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
#else
  // libc++ had no std::from_chars for doubles until version 20. strtod also takes blanks, a plus and hex.
  if (text.empty() || text.starts_with('+') || text.find_first_of(" \t\n\v\f\rxX") != std::string_view::npos)
    return std::nullopt;
  static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const double number = strtod_l(terminated.c_str(), &end, plain);
  const bool is_out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
  if (is_out_of_range || end != terminated.c_str() + terminated.size()) return std::nullopt;
#endif
  return number;
}

}  // namespace astar
