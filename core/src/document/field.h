// Describes one field of a document. Checking, error messages, the JSON Schema, the editor's controls and the
// reference page are all made from these. They are constant tables, so that they add data but no code.
#pragma once

#include <cstdint>
#include <span>
#include <type_traits>

#include "base/interval.h"
#include "base/limits.h"
#include "document/catalog_only.h"

namespace esker {

inline constexpr Interval kAnyValue{-limits::kMagnitude, limits::kMagnitude};
inline constexpr Interval kUnitInterval{0, 1};

enum class Family : uint8_t { source, filter, parent, provider };

enum class Kind : uint8_t {
  number,
  integer,
  seed,
  boolean,
  choice,
  text,
  name,
  layer,
  biome,
  image,
  color,
  point,
  range,
  trapezoid,
  curve,
  mask,
  group,
  list,
  dictionary,
  operation,
  node,
  shape,
  points,
  moves,
  stops,
};

/// What leaving a field out means: its usual value, nothing, or an error.
enum class Presence : uint8_t { defaulted, optional, required };

struct Field {
  const char* key = "";
  Kind kind = Kind::number;
  /// Without the catalog, only a required field is sure to have it, for the error that says it is missing.
  const char* help = "";
  Presence presence = Presence::defaulted;
  /// The default, or for a field without one an example: as JSON text, or else as a number.
  const char* usualJson = nullptr;
  double usualNumber = 0;
  Interval valid = {};
  CatalogOnly<Interval> slider = {};
  CatalogOnly<bool> isLogarithmic = false;
  CatalogOnly<const char*> unit = nullptr;
  std::span<const char* const> choices = {};
  const Field* members = nullptr;
  size_t memberCount = 0;
  Family family = Family::source;
  /// Set if an editor lists the value as an item of its own, such as "node" or "biome".
  const char* itemKind = nullptr;

  /// A group's fields, or the one item of a list or dictionary.
  [[nodiscard]] constexpr std::span<const Field> fields() const { return {members, memberCount}; }

  template <class T>
  [[nodiscard]] constexpr Field with(T Field::* member, std::type_identity_t<T> value) const {
    Field copy = *this;
    copy.*member = value;
    return copy;
  }
  [[nodiscard]] constexpr Field optional() const { return with(&Field::presence, Presence::optional); }
  [[nodiscard]] constexpr Field required() const {
    if (help == nullptr) throw "The help is gone. Put required() straight after the function that makes the field.";
    return with(&Field::presence, Presence::required);
  }
  [[nodiscard]] constexpr Field logarithmic() const { return with(&Field::isLogarithmic, true); }
  [[nodiscard]] constexpr Field in(const char* unitName) const { return with(&Field::unit, unitName); }
  [[nodiscard]] constexpr Field usually(const char* json) const { return with(&Field::usualJson, json); }
  [[nodiscard]] constexpr Field listedAs(const char* item) const { return with(&Field::itemKind, item); }
};

/// A field that has just been made. It holds on to its help until it is known whether the field is required.
class NewField : public Field {
 public:
  // NOLINTNEXTLINE(google-explicit-constructor): the functions below return their tables as this.
  constexpr NewField(const Field& field) : Field(field), help_(field.help) {
    if (!kHasCatalog && presence != Presence::required) help = nullptr;
  }

  // NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the same steps, with the help kept.
  [[nodiscard]] constexpr Field required() const { return with(&Field::help, help_).required(); }
  [[nodiscard]] constexpr NewField usually(const char* json) const { return with(&Field::help, help_).usually(json); }
  // NOLINTEND(bugprone-derived-method-shadowing-base-method)

 private:
  const char* help_;
};

namespace field {

constexpr NewField number(const char* key, double usual, Interval valid, Interval slider, const char* help) {
  return Field{.key = key, .kind = Kind::number, .help = help, .usualNumber = usual, .valid = valid, .slider = slider};
}

constexpr NewField integer(const char* key, double usual, Interval valid, Interval slider, const char* help) {
  return Field{.key = key, .kind = Kind::integer, .help = help, .usualNumber = usual, .valid = valid, .slider = slider};
}

constexpr NewField seed(const char* help = "Picks one of countless variations, together with the document's seed.") {
  return Field{.key = "seed",
               .kind = Kind::seed,
               .help = help,
               .valid = {-2147483648.0, 4294967295.0},
               .slider = Interval{0, 100}};
}

constexpr NewField boolean(const char* key, bool usual, const char* help) {
  return Field{.key = key, .kind = Kind::boolean, .help = help, .usualJson = usual ? "true" : "false"};
}

/// The first choice is the default.
constexpr NewField choice(const char* key, std::span<const char* const> choices, const char* help) {
  return Field{.key = key, .kind = Kind::choice, .help = help, .choices = choices};
}

/// Any kind that is a string: text, name, layer, biome, image or shape. Optional.
constexpr NewField text(const char* key, Kind kind, const char* help) {
  return Field{.key = key, .kind = kind, .help = help, .presence = Presence::optional, .usualJson = R"("")"};
}

constexpr NewField layer(const char* help) {
  return text("layer", Kind::layer, help).usually(R"("height")").required();
}

constexpr NewField color(const char* key, const char* usualJson, const char* help) {
  return Field{.key = key, .kind = Kind::color, .help = help, .usualJson = usualJson};
}

constexpr NewField point(const char* key, const char* usualJson, Interval valid, Interval slider, const char* help) {
  return Field{.key = key, .kind = Kind::point, .help = help, .usualJson = usualJson, .valid = valid, .slider = slider};
}

constexpr NewField range(const char* key, const char* usualJson, Interval valid, Interval slider, const char* help) {
  return Field{.key = key, .kind = Kind::range, .help = help, .usualJson = usualJson, .valid = valid, .slider = slider};
}

/// Required.
constexpr NewField trapezoid(const char* help) {
  return Field{.key = "points",
               .kind = Kind::trapezoid,
               .help = help,
               .presence = Presence::required,
               .usualJson = "[0.4, 0.6, 1, 1]",
               .valid = kAnyValue,
               .slider = kUnitInterval};
}

/// Optional.
constexpr NewField curve(const char* help) {
  return Field{.key = "curve",
               .kind = Kind::curve,
               .help = help,
               .presence = Presence::optional,
               .usualJson = R"({"keys": [[0, 0], [1, 1]]})"};
}

/// Optional.
constexpr NewField mask(const char* key, const char* help) {
  return text(key, Kind::mask, help).usually(R"("height")");
}

constexpr NewField group(const char* key, std::span<const Field> fields, const char* help) {
  return Field{.key = key,
               .kind = Kind::group,
               .help = help,
               .usualJson = "{}",
               .members = fields.data(),
               .memberCount = fields.size()};
}

/// `item` must be a named constant, since only its address is kept.
constexpr NewField list(const char* key, const Field& item, Interval length, const char* help) {
  return Field{.key = key,
               .kind = Kind::list,
               .help = help,
               .usualJson = "[]",
               .valid = length,
               .members = &item,
               .memberCount = 1};
}

constexpr NewField dictionary(const char* key, const Field& item, Interval length, const char* help) {
  NewField field = list(key, item, length, help).usually("{}");
  field.kind = Kind::dictionary;
  return field;
}

constexpr NewField operation(const char* key, Family family, const char* usualJson, const char* help) {
  return Field{.key = key, .kind = Kind::operation, .help = help, .usualJson = usualJson, .family = family};
}

}  // namespace field
}  // namespace esker
