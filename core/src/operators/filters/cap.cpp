#include <algorithm>

#include "compile/context.h"
#include "program/extremes.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr const char* kSides[] = {"above", "below"};
constexpr Field kCapFields[] = {
    field::number("level", 0.5, kAnyValue, kUnitInterval, "The height past which the terrain is cut off or folded."),
    field::choice("side", kSides, "Which side of the level is changed."),
    field::number("fold", 0, {-16, 16}, {0, 2}, "0 leaves a mesa or a floor. 1 turns a peak into a crater."),
    field::boolean("relative", false,
                   "Takes the level as a fraction of the input's range, so that it suits every seed."),
    field::integer("repeat", 1, {1, 32}, {1, 12}, "Caps again within the new range, which makes rings."),
};

float saturate(float value) { return std::clamp(value, -limits::kMagnitude, limits::kMagnitude); }

struct Cap {
  bool isAbove;
  float fold;

  /// For single numbers and for whole layers alike.
  template <class T>
  T operator()(const T& height, const T& level) const {
    using std::max, std::min;
    const T kept = isAbove ? min(height, level) : max(height, level);
    return kept - fold * (height - kept);
  }
};

/// Each level depends on the range that the cap before it left.
Bake relativeLevels(const Value& input, Cap cap, float fraction, int repeat, double side) {
  const auto compute = [=](BakeRun& run) -> Steps {
    Grid& grid = run.inputs[0];
    for (int round = 0; round < repeat; ++round) {
      const double done = static_cast<double>(round) / repeat;
      Range range;
      for (Steps steps = findExtremes(grid, range); steps.advance();) co_yield done;
      const float level = saturate(range.min + fraction * (range.max - range.min));
      run.result.numbers.push_back(level);
      for (int y = 0; y < grid.side && round + 1 < repeat; ++y) {
        std::transform(grid.row(y), grid.row(y + 1), grid.row(y),
                       [=](float cell) { return saturate(cap(cell, level)); });
        if (y % 64 == 0) co_yield done;
      }
    }
  };
  return {.inputs = {input},
          .gridsKept = 0,
          .gridsBorrowed = 1,
          .seconds = 4e-9 * side * side * (repeat - 1),
          .compute = compute};
}

Value buildCap(Context& context) {
  const Params& params = context.params;
  const Cap cap{params.is("side", "above"), params.real("fold")};
  const int repeat = params.integer("repeat");
  const auto levels =
      params.flag("relative")
          ? context.bake(relativeLevels(context.input, cap, params.real("level"), repeat, context.gridSide()))
          : nullptr;
  Value height = context.input;
  for (int round = 0; round < repeat; ++round) {
    height = esker::saturate(cap(height, levels ? bakedNumber(levels, round) : Value(params.real("level"))));
  }
  return height;
}

}  // namespace

extern const Operator kCapFilter{
    .family = Family::filter,
    .type = "cap",
    .title = "Cap",
    .help = "Cuts the terrain off at a level, or folds it back: mesas, sea floors, craters and rings.",
    .fields = kCapFields,
    .build = buildCap,
};

}  // namespace esker
