#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "readers/cell_rows.h"

namespace astar::formats {

// Gives each cell that is read the class of its letter or number.
class ClassRecorder {
 public:
  explicit ClassRecorder(CellRows& rows) : rows_(rows), classes_(rows.classes()) {}

  // Keeps a class that the options price, so that edits can use it even if no cell does yet.
  void declare(const std::string& name, double cost);
  // These two come just before their cells are added to the rows. Other cells have no class.
  void note_letters(std::string_view letters);
  void note_number(double number) {
    if (!is_recording_) return;
    if (number != latest_number_ || latest_id_ == kNoClass) look_up(number);
    if (is_recording_) push_back(latest_id_);
  }
  // The grid is the one that the rows have built.
  void give_to(Grid& grid);

 private:
  // A raster with more different numbers is a cost surface, and goes by its costs.
  static constexpr std::size_t kMostNumbers = 4096;

  ClassId id_of(const std::string& name);
  void look_up(double number);
  void catch_up();
  void push_back(ClassId id) {
    if (std::cmp_less(classes_.cell_count(), rows_.cell_count())) catch_up();
    classes_.push_back(id);
  }

  CellRows& rows_;
  CellClasses& classes_;
  bool is_recording_ = true;
  bool has_classless_cells_ = false;
  std::array<std::uint8_t, 256> by_letter_{};  // of those whose class fits in a byte
  std::array<ClassId, 256> by_small_number_{};
  std::unordered_map<double, ClassId> by_number_;
  double latest_number_ = 0;
  ClassId latest_id_ = kNoClass;
};

}  // namespace astar::formats
