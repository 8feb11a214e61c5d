// How a source, filter, parent mode or tile provider describes itself.
#pragma once

#include "document/field.h"
#include "document/params.h"

namespace esker {

class Context;
class Value;

enum class LayerKind : uint8_t { value, mask, index };

/// An extra layer of an operator, read as `Name.output`.
struct Output {
  const char* name;
  LayerKind kind;
  CatalogOnly<const char*> help;
};

/// An output of 0 or 1 that a source's parameters call for. With a colour or a material it also paints the map.
struct Paint {
  std::string name;
  std::string color;
  std::string material;
  /// Of what called for it.
  std::string path;
};

struct Operator {
  Family family;
  const char* type;
  /// Once released, a revision's bits never change. A better algorithm is a new Operator with the next revision.
  int revision = 1;
  CatalogOnly<const char*> title;
  CatalogOnly<const char*> help;
  std::span<const Field> fields = {};
  std::span<const Output> outputs = {};
  bool usesGrid = false;
  /// Set if it cannot work in a world that wraps: what to do about that, as the start of a sentence.
  const char* insteadOfWrapping = nullptr;
  /// Gives a source's value, a filter's `filtered`, a parent mode's mask or a provider's entry index.
  Value (*build)(Context&);
  std::vector<Paint> (*paints)(const Params&) = nullptr;
};

/// The operators that a document may use. The checker and the compiler are handed one, and know no operator by name.
class OperatorList {
 public:
  OperatorList() = default;
  explicit OperatorList(std::span<const Operator* const> entries) : entries_(entries) {}

  /// Every revision, in the list's order.
  [[nodiscard]] std::vector<const Operator*> inFamily(Family family) const;
  [[nodiscard]] const Operator* find(Family family, std::string_view type, int revision) const;
  /// The operator that a checked document's object names.
  [[nodiscard]] const Operator& namedBy(Family family, const Params& params) const;

 private:
  std::span<const Operator* const> entries_;
};

}  // namespace esker
