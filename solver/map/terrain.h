#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace astar {

// A kind of ground. Its names are letters, numbers or words, and several classes may share one.
struct TerrainClass {
  std::vector<std::string> names;
  double cost = 1;  // kInfinity for a wall
};

// Classes are numbered from 1.
using ClassId = std::uint16_t;
// Of a cell that no pricing touches.
inline constexpr ClassId kNoClass = 0;
inline constexpr std::size_t kMaxClasses = 65'535;

// Costs for classes, from text such as "12=5,W=inf,water=3". Numbers are compared by value.
class Pricing {
 public:
  struct Price {
    double cost;
    std::size_t position;  // in the text; of two prices for one class, the later counts
  };

  explicit Pricing(std::string_view text = {});

  bool empty() const { return prices_.empty(); }
  // By name, with each number in its shortest spelling.
  const std::map<std::string, Price>& prices() const { return prices_; }
  std::optional<double> cost_of(const TerrainClass& terrain) const;

 private:
  std::map<std::string, Price> prices_;
};

// The class of each cell of a map, in the order of Map::index_of.
//
// A map without any is priced by its costs: a number names the cells that cost so much, '.' those that cost
// 1, and '@' and '#' the walls.
class CellClasses {
 public:
  // Throws past the limits.
  ClassId add(TerrainClass terrain);
  // For the next cells.
  void push_back(ClassId id, std::size_t count = 1);
  // The quick way, with the class of each letter. Adds nothing, and returns false, if a letter has none.
  bool try_append(std::string_view letters, const std::uint8_t* ids);
  // Calls change(bytes) for each array that has a byte for each of `count` cells, to move or drop cells.
  void rearrange(std::size_t count, const auto& change) {
    if (empty()) return;
    push_back(kNoClass, count - cell_count());
    change(low_);
    change(high_);
  }
  // Gives each class the cost of its first cell.
  void take_costs(const std::function<double(std::size_t index)>& cost_at);

  bool empty() const { return classes_.empty(); }
  const std::vector<TerrainClass>& classes() const { return classes_; }
  const TerrainClass& operator[](ClassId id) const { return classes_[id - 1]; }
  // The first that has the name.
  std::optional<ClassId> find(std::string_view name) const;
  // What a cell costs once an edit has given it a class. Throws if there is no such class.
  double cost_named(std::string_view name) const;
  // Throws if the classes of that name differ in cost.
  void check_has_one_cost(std::string_view name) const;
  // Whether the costs alone tell the same classes, so that a map need not keep these.
  bool follow_from_costs() const;

  std::size_t cell_count() const { return low_.size(); }
  ClassId at(std::size_t index) const { return low_[index] | (high_.empty() ? 0U : high_[index] << 8U); }
  void fill(std::size_t first, std::size_t count, ClassId id);
  // How many cells from this one on share its class.
  std::size_t run_from(std::size_t index) const;
  std::size_t bytes() const { return low_.size() + high_.size() + name_bytes_; }

  // The same classes at other costs, without the cells. Throws for a word that names no class. A letter or a
  // number may be absent, since one pricing serves many maps.
  CellClasses priced(const Pricing& pricing) const;
  // What a cost becomes under the pricing of a map without classes.
  double repriced(double cost) const {
    const auto found = new_costs_.find(cost);
    return found == new_costs_.end() ? cost : found->second.cost;
  }
  // Whether an edit of cells concerns it.
  bool follows_edits() const { return !low_.empty() || !new_costs_.empty(); }

 private:
  std::vector<TerrainClass> classes_;
  std::map<std::string, ClassId> first_by_name_;
  std::size_t name_bytes_ = 0;
  std::vector<std::uint8_t> low_;
  std::vector<std::uint8_t> high_;  // empty while every number fits in a byte
  std::map<double, Pricing::Price> new_costs_;
};

}  // namespace astar
