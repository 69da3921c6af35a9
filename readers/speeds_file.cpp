#include "readers/speeds_file.h"

#include "readers/table.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar {

void read_speeds(formats::Input&& input, Edit& edit) {
  input.read_with([&] {
    input.begin_text();
    const std::size_t before = edit.speeds.size();
    formats::Fields row(formats::separator_of(input.preview().next_filled_line().value_or("")).value_or(','));
    for (bool may_be_header = true; row.read_row(input); may_be_header = false) {
      const auto from = formats::to_integer(row[0]);
      const auto to = formats::to_integer(row[1]);
      const auto kmh = formats::to_number(row[2]);
      if (may_be_header && !from && !to && !kmh) continue;
      if (!from || !to || !kmh || *kmh < 0)
        reject("expected the ids of two nodes and a speed of zero or more");
      edit.speeds.push_back({.from = *from, .to = *to, .kmh = *kmh});
    }
    if (edit.speeds.size() == before) reject("the file has no speeds");
    edit.skip_unknown_streets = true;
  });
}

}  // namespace astar
