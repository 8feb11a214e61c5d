#include <algorithm>

#include "operators/tiles/bands.h"

namespace esker {
namespace {

constexpr Field kWeightedFields[] = {field::seed()};
/// Of the heaviest. It keeps a tiny weight from rounding to 0, which would mean never.
constexpr double kLightestWeight = 0x1p-60;

Value isEligible(Context& context, const Params& entry) {
  Value eligible = entry.has("biomes") ? 0 : 1;
  for (const Params& biome : entry.list("biomes")) eligible = max(eligible, context.inBiome(biome));
  return eligible;
}

Value buildWeighted(Context& context) {
  const std::vector<Params> entries = context.document()["tiles"].list("entries");
  double heaviest = 0;
  for (const Params& entry : entries) heaviest = std::max(heaviest, entry.number("weight"));
  Value total = 0;
  std::vector<Value> runningTotals;
  for (const Params& entry : entries) {
    const double weight = entry.number("weight");
    const double share = weight > 0 ? std::max(weight / heaviest, kLightestWeight) : 0;
    total = total + isEligible(context, entry) * static_cast<float>(share);
    runningTotals.push_back(total);
  }
  // Even rounded, this stays below a positive total.
  const Value drawn = cellRandom(context, context.seed()) * total;
  Value index = 0;
  for (const Value& runningTotal : runningTotals) index = index + atLeast(drawn, runningTotal);
  return index * atLeast(total, static_cast<float>(kLightestWeight));
}

}  // namespace

extern const Operator kWeightedProvider{
    .family = Family::provider,
    .type = "weighted",
    .title = "Weighted",
    .help = "Picks each cell's entry on its own, as often as the entries' weights say.",
    .fields = kWeightedFields,
    .build = buildWeighted,
};

}  // namespace esker
