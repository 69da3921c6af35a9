#include "readers/table.h"

#include <csv.h>

#include <algorithm>

#include "readers/text.h"
#include "solver/fail.h"

namespace astar::formats {
namespace {

constexpr std::size_t kMaxTitleLines = 100;
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

// A no-break space looks like any other, so it must not make a second node of one name.
std::string with_plain_spaces(std::string_view text) {
  std::string result;
  for (auto at = text.find(kNoBreakSpace); at != std::string_view::npos; at = text.find(kNoBreakSpace)) {
    result.append(text.substr(0, at)).append(" ");
    text.remove_prefix(at + kNoBreakSpace.size());
  }
  return result.append(text);
}

std::optional<Header> find_header_with(std::string_view separators, std::string_view head,
                                       const std::function<bool(const Columns&)>& is_wanted) {
  Input lines(NamedBytes{"", head});
  for (std::size_t tried = 0; tried < kMaxTitleLines; ++tried) {
    const auto line = lines.next_line();
    if (!line) break;
    if (std::ranges::none_of(*line, is_letter)) continue;
    for (const char separator : separators) {
      if (line->find(separator) == std::string_view::npos) continue;
      Fields fields(separator);
      // A header may be written as a comment.
      const bool is_comment = line->starts_with("# ") || line->starts_with("% ");
      if (!fields.split(line->substr(is_comment ? 2 : 0))) continue;
      Header header{{}, separator, lines.line()};
      for (std::size_t i = 0; i < fields.size(); ++i) header.columns.add(fields[i]);
      if (!is_wanted(header.columns)) continue;
      Input below(NamedBytes{"", lines.peek(0)});
      auto row = below.next_filled_line();
      while (row && is_comment && row->starts_with(line->front())) row = below.next_filled_line();
      if (!row) return header;
      // A comment is typed by hand, so its separator need not be that of the rows.
      if (is_comment && row->find(separator) == std::string_view::npos) {
        header.separator = separator_of(*row).value_or(separator);
      }
      if (separator != ' ') return header;
      // "Roads from here to there" is a title, unless the rows below it are as wide.
      fields = Fields(header.separator);
      if (fields.split(*row) && fields.size() == header.columns.size()) return header;
    }
  }
  return std::nullopt;
}

}  // namespace

void Fields::Free::operator()(csv_parser* parser) const {
  csv_free(parser);
  delete parser;
}

Fields::Fields(char separator) : separator_(separator), parser_(new csv_parser{}) {
  // Without strictness, a stray quote would silently swallow the rows after it.
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator);
}

void Fields::clear() {
  text_.clear();
  ends_.clear();
}

void Fields::append(std::string_view field) {
  if (std::ranges::find(field, kNoBreakSpace[0]) == field.end()) {
    text_ += trim(field);
  } else {
    text_ += trim(with_plain_spaces(field));
  }
  ends_.push_back(text_.size());
}

bool Fields::feed(std::string_view line) {
  const auto on_field = [](void* text, std::size_t size, void* context) {
    auto& self = *static_cast<Fields*>(context);
    if (size == 0 && self.separator_ == ' ') return;
    self.append({static_cast<const char*>(text), size});
  };
  const auto on_row = [](int, void* context) { static_cast<Fields*>(context)->inside_quotes_ = false; };
  // The parser's buffer grows by this much, so a long field needs a large step.
  csv_set_blk_size(parser_.get(), std::max(line.size(), csv_get_buffer_size(parser_.get())) + 64);
  inside_quotes_ = true;
  for (const std::string_view part : {line, std::string_view("\n")}) {
    if (csv_parse(parser_.get(), part.data(), part.size(), on_field, on_row, this) != part.size())
      return false;
  }
  width_ = ends_.size();
  while (!inside_quotes_ && !ends_.empty() && (*this)[size() - 1].empty()) ends_.pop_back();
  return true;
}

bool Fields::split(std::string_view line) {
  clear();
  if (feed(line) && !inside_quotes_) return true;
  const auto is_comment = is_comment_;
  *this = Fields(separator_);
  is_comment_ = is_comment;
  return false;
}

bool Fields::read_row(Input& input) {
  while (read_any_row(input)) {
    if (size() > 0) return true;
  }
  return false;
}

bool Fields::read_any_row(Input& input) {
  clear();
  std::size_t first_line = 0;
  std::size_t bytes = 0;
  while (const auto line = input.next_line()) {
    if (!inside_quotes_) {
      if (has_comment_mark(*line) && is_comment_ && is_comment_(*line)) continue;
      first_line = input.line();
      bytes = 0;
    }
    bytes += line->size() + 1;
    if (bytes > kMaxLineBytes + 1) break;
    if (!feed(*line)) {
      input.blame(first_line);
      reject("a quote is out of place; put a field that holds one in quotes, and double the quote");
    }
    if (!inside_quotes_ && width() > 0) return true;
  }
  if (!inside_quotes_) return false;
  input.blame(first_line);
  reject("a quote opens and is never closed");
}

std::optional<char> separator_of(std::string_view line) {
  // A comma comes after the separators that leave it free to be a decimal mark.
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    if (trim(line).find(separator) != std::string_view::npos) return separator;
  }
  return std::nullopt;
}

void Header::pass(Input& input) const {
  for (std::size_t i = 0; i < lines; ++i) input.next_line();
}

void Header::check_width(const Fields& row) const {
  if (row.size() <= columns.size()) return;
  reject("the row has {} fields and the header {}; put a field that holds the separator {} in quotes",
         row.size(), columns.size(), excerpt({&separator, 1}));
}

std::optional<Header> find_header(Input& input, const std::function<bool(const Columns&)>& is_wanted) {
  auto header = find_header_with(",;\t|", input.head(), is_wanted);
  return header ? header : find_header_with(" ", input.head(), is_wanted);
}

std::optional<Header> find_edge_header(Input& input) {
  return find_header(input, [](const Columns& columns) { return columns.find_ends().has_value(); });
}

}  // namespace astar::formats
