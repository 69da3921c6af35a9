#include "clients/cli/draw/screen.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

namespace astar::cli {
namespace {

// Without wrapping, a line that is too long cannot upset the count of lines to go back over.
constexpr std::string_view kTakeTerminal = "\x1b[?25l\x1b[?7l";
constexpr std::string_view kRestoreTerminal = "\x1b[0m\x1b[J\x1b[?7h\x1b[?25h";

void restore_and_die(int signal) {
  [[maybe_unused]] const auto written =
      write(STDERR_FILENO, kRestoreTerminal.data(), kRestoreTerminal.size());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interruption(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) std::signal(signal, handler);
}

void write_out(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

Screen::Screen() {
  on_interruption(restore_and_die);
  write_out(kTakeTerminal);
}

Screen::~Screen() {
  write_out(rewind().append(kRestoreTerminal));
  on_interruption(SIG_DFL);
}

// Drawing over the last frame, and erasing only what is left of it, avoids flicker.
void Screen::show(std::string_view frame) {
  std::string text = rewind();
  for (const char letter : frame) {
    if (letter == '\n') text += "\x1b[K";
    text += letter;
  }
  write_out(text + "\x1b[J");
  lines_shown_ = std::ranges::count(frame, '\n');
}

std::string Screen::rewind() const { return lines_shown_ == 0 ? "" : fmt::format("\x1b[{}F", lines_shown_); }

}  // namespace astar::cli
