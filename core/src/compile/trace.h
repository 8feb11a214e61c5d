// What a compilation can note about itself: what waits on what, how names are made up, and who bakes.
// Only descriptions ask for it, so that parsing does not pay.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace esker {

struct Bake;

/// A layer's name is these, joined by dots.
struct NamePart {
  std::string text;
  /// Of the name field or dictionary entry that spells it. Empty for a part that Esker chose.
  std::string pointer;
};

/// Something that the compiler works out once: a layer, or a stretch on the way to one.
struct TracedStep {
  std::vector<size_t> needs;
  /// Empty unless the document can read it by name.
  std::vector<NamePart> name;
  /// The fields at or under this pointer are read here, unless a step with a longer one has them.
  std::string reads;
  /// For a built-in layer that is made from the height: a node, as JSON, that gives the same values.
  std::string definition;
  bool isMap = false;
};

struct TracedBake {
  std::shared_ptr<const Bake> bake;
  size_t step;
};

struct Trace {
  std::vector<TracedStep> steps;
  /// The steps of the layers that have names.
  std::map<std::string, size_t> layers;
  /// By the pointer of the operator that asked for them.
  std::map<std::string, std::vector<TracedBake>> bakes;
};

}  // namespace esker
