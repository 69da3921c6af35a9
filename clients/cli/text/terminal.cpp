#include "clients/cli/text/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace astar::cli {
namespace {

[[noreturn]] void output_failed() {
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

}  // namespace

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): nothing sets variables
  return value == nullptr ? "" : value;
}

Terminal Terminal::of(std::FILE* stream) {
  Terminal terminal;
  if (isatty(fileno(stream)) == 0 || environment("TERM") == "dumb") return terminal;
  terminal.interactive = true;
  terminal.colour = environment("NO_COLOR").empty();
  terminal.true_colour = environment("COLORTERM") == "truecolor" || environment("COLORTERM") == "24bit";
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
    terminal.columns = size.ws_col;
    terminal.rows = size.ws_row;
  }
  return terminal;
}

std::string Terminal::paint(Tone tone, std::string_view text) const {
  constexpr std::array kCodes = {"1", "2", "1;32", "1;33", "1;31"};
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", kCodes[static_cast<int>(tone)], text) : std::string(text);
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) output_failed();
}

void flush_output() {
  if (std::fflush(stdout) != 0) output_failed();
}

void complain(std::string_view message) {
  std::fflush(stdout);
  fmt::print(stderr, "{} {}\n", Terminal::of(stderr).paint(Tone::bad, "astar:"), printable(message));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
    if (byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {  // the C1 controls, in UTF-8
      shown += fmt::format("\\u{:04x}", next);
      ++at;
    } else {
      shown += text[at];
    }
  }
  return shown;
}

int display_width(std::string_view text) {
  // fmt knows which characters are wide, and tells by how much it pads.
  const std::size_t room = 2 * text.size();
  return static_cast<int>(room - (fmt::formatted_size("{:<{}}", text, room) - text.size()));
}

}  // namespace astar::cli
