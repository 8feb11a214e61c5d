// Turns the ordered biome rules into weights that sum to 1, the strongest biome, the colour map and material weights.
#pragma once

#include "compile/compiler.h"

namespace esker {

class Biomes {
 public:
  /// Declares their layers. It must outlive the working out of those.
  explicit Biomes(Compiler& compiler);

  void paintPictures();

 private:
  struct Rule {
    /// Absent for an area that a source paints.
    std::optional<Params> params;
    Lazy* coverage = nullptr;
    /// The share that the rules painted after it leave.
    Lazy* uncovered = nullptr;
    Lazy* weight = nullptr;
  };

  void declareRule(const Params& biome, bool isStandard);
  void declarePaintedArea(const PaintedArea& area);
  void stackRules(size_t writtenRules);
  std::function<Built()> weightOf(size_t index);
  Value strongest();

  Compiler& compiler_;
  std::vector<Rule> rules_;
};

}  // namespace esker
