// Python's values as the library's arguments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "python.h"

namespace astard {

// Raises InvalidInput for the value of `name`.
[[noreturn]] void misfit(std::string_view name, nb::handle value, std::string_view reason);

// A copy of any iterable, which no other thread can change while the library reads it.
nb::tuple items_of(nb::handle iterable);

// Whether `value` is a number that fits. Neither text nor a fraction passes for a whole number.
template <class Number>
bool read_number(nb::handle value, Number& number) {
  if constexpr (std::is_integral_v<Number>) {
    if (PyIndex_Check(value.ptr()) == 0) return false;
  }
  return nb::try_cast(value, number);
}

// The progress callback of every long call. `user` is a Python function, or null.
int report_progress(void* user, double fraction);

// Reads the arguments of one call, and keeps alive all that they point to.
class Arguments {
 public:
  // `reader` is the NodeReader whose `place` explains the places, for a call that has any.
  explicit Arguments(nb::handle reader = {});

  // The text of any object, or a path.
  const char* text(nb::handle value);
  std::vector<const char*> texts(nb::handle values);
  astar_place place(nb::handle value);
  std::span<const astar_place> places(nb::handle values);
  std::vector<astar_query> queries(nb::handle values);
  // A start and its goals, or the ends of an arc.
  nb::tuple ends_of(nb::handle query);
  astar_options options(const nb::dict& given);

  // Sets a struct's fields from keywords, of which None leaves a default. `fields` is called with a function,
  // and passes it each field's name, and the field itself or a function that sets it.
  template <class Fields>
  void fill(const nb::dict& given, Fields fields) {
    for (const auto [key, value] : given) {
      const std::string_view name = nb::str(key).c_str();
      bool known = false;
      fields([&, value = value](std::string_view candidate, auto&& field) {
        if (candidate != name) return;
        known = true;
        if (!value.is_none()) assign(name, value, field);
      });
      if (!known) throw nb::type_error(("unknown option '" + std::string(name) + "'").c_str());
    }
  }

  // A field that holds the position of a word among its option's choices.
  static auto choice(const char* name, std::uint32_t& field) {
    return [name, &field](nb::handle word) {
      field = nb::cast<std::uint32_t>(call(package.options.attr("choice"), name, word));
    };
  }

 private:
  template <class Field>
  void assign(std::string_view name, nb::handle value, Field& field) {
    if constexpr (std::is_same_v<Field, const char*>) {
      field = text(value);
    } else if constexpr (std::is_same_v<Field, astar_point>) {
      const astar_place point = place(value);
      if (point.kind != ASTAR_PLACE_POINT) misfit(name, value, "it must be a point (x, y)");
      field = point.point;
    } else if constexpr (std::is_same_v<Field, bool>) {
      double number = 0;
      if (!read_number(value, number)) misfit(name, value, "it must be True or False");
      field = number != 0;
    } else if constexpr (std::is_arithmetic_v<Field>) {
      if (read_number(value, field)) return;
      misfit(name, value, std::is_integral_v<Field> ? "it must be a count, from 0" : "it must be a number");
    } else {
      field(value);
    }
  }

  std::string_view encoded(nb::handle text);
  bool read_plain(nb::handle value, astar_place& place);

  nb::object plain_reader_ = package.options.attr("point_or_name");
  nb::object read_place_;
  std::vector<nb::object> kept_;
  std::vector<std::vector<astar_place>> places_;
};

}  // namespace astard
