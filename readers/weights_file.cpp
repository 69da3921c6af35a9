#include "readers/weights_file.h"

#include <algorithm>
#include <utility>

#include "readers/graph_limits.h"
#include "readers/input.h"
#include "readers/text.h"
#include "solver/fail.h"

namespace astar {

void read_weights(const std::string& path, Edit& edit) {
  formats::Input input(path);
  input.read_with([&] {
    input.begin_text();
    std::optional<bool> has_numbers;
    std::vector<double> all;
    std::string line;
    while (const auto next = input.next_filled_line()) {
      line = *next;
      std::ranges::replace(line, ',', ' ');
      if (!has_numbers) has_numbers = formats::trim(line).find_first_of(" \t") != std::string_view::npos;
      formats::Words words(line);
      const std::int64_t arc = *has_numbers ? words.integer("the arc's number") : std::ssize(all);
      if (arc < 0 || arc >= kMaxGraphArcs) reject("{} is not the number of an arc", arc);
      const double weight = words.number("the weight");
      words.finish();
      formats::check_weight(weight);
      if (*has_numbers) {
        edit.weights.emplace_back(static_cast<ArcId>(arc), weight);
      } else {
        all.push_back(weight);
      }
    }
    if (!has_numbers) reject("the file has no weights");
    if (!all.empty()) edit.all_weights = std::make_shared<std::vector<double>>(std::move(all));
  });
}

}  // namespace astar
