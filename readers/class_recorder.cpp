#include "readers/class_recorder.h"

#include <algorithm>

#include "solver/fail.h"

namespace astar::formats {

void ClassRecorder::declare(const std::string& name, double cost) {
  if (classes_.classes().size() < kMostNumbers) classes_.add({{name}, cost});
}

ClassId ClassRecorder::id_of(const std::string& name) {
  const std::optional<ClassId> known = classes_.find(name);
  return known ? *known : classes_.add({{name}});
}

void ClassRecorder::catch_up() {
  const std::size_t skipped = rows_.cell_count() - classes_.cell_count();
  has_classless_cells_ |= skipped > 0;
  classes_.push_back(kNoClass, skipped);
}

void ClassRecorder::note_letters(std::string_view letters) {
  if (!is_recording_) return;
  catch_up();
  if (classes_.try_append(letters, by_letter_.data())) return;
  for (const char letter : letters) {
    std::uint8_t& known = by_letter_[static_cast<unsigned char>(letter)];
    // A pricing cannot name a space, which a maze has for '.'.
    const ClassId id = known != kNoClass ? known : id_of({letter == ' ' ? '.' : letter});
    if (id <= UINT8_MAX) known = id;
    classes_.push_back(id);
  }
}

void ClassRecorder::look_up(double number) {
  const bool is_small = number >= 0 && number < 256 && number == static_cast<int>(number);
  ClassId& id = is_small ? by_small_number_[static_cast<int>(number)] : by_number_[number];
  if (id == kNoClass) id = id_of(fill_in("{}", {number + 0.0}));
  latest_number_ = number;
  latest_id_ = id;
  is_recording_ = by_number_.size() <= kMostNumbers;
  if (!is_recording_) classes_ = {};
}

void ClassRecorder::give_to(Grid& grid) {
  if (classes_.empty()) return;
  catch_up();
  classes_.take_costs([&](std::size_t index) { return grid.cost(grid.node_at(index)); });
  if (has_classless_cells_ || !classes_.follow_from_costs()) grid.set_classes(std::move(classes_));
}

}  // namespace astar::formats
