// The Gaussian mean, and the curvature and aspect of that.
#include "algorithms/erosion/levels.h"
#include "algorithms/measures/lattices.h"
#include "algorithms/measures/measures.h"
#include "base/elementary.h"
#include "base/vectorize.h"

namespace esker {
namespace {

/// In standard deviations. The bell is lowered so that it ends at 0 there, and widened to make up for that.
constexpr double kBellReach = 3.33;
constexpr double kBellWidening = 1.024;
/// Ground that is less steep than this counts as partly level.
constexpr float kLevelSlope = 0.005F;

/// The grids that a tile keeps of the blurred value.
enum class BlurResult : uint8_t {
  /// Its bend (minus its second difference) eastward and southward, and then itself.
  mean,
  /// The sum of those two bends.
  bend,
  /// Its fall eastward and southward.
  falls,
};

std::vector<float> bellWeights(double deviation) {
  const auto bell = [](double x) {
    return exponential2(-0.5 * std::numbers::log2e * x * x / (kBellWidening * kBellWidening));
  };
  std::vector<float> weights(static_cast<size_t>(kBellReach * deviation));
  const double rim = bell(kBellReach);
  double total = 1 - rim;
  for (size_t i = 0; i < weights.size(); ++i) {
    weights[i] = static_cast<float>(bell(static_cast<double>(i + 1) / deviation) - rim);
    total += 2 * weights[i];
  }
  for (float& weight : weights) weight = static_cast<float>(weight / total);
  return weights;
}

Steps blurTile(TileRun& run, double deviation, int reach, BlurResult result) {
  Grid& mean = run.inputs[0];
  convolve(mean, bellWeights(deviation), 1);
  for (const int step : {1, mean.side}) {
    Grid kept(mean.side - 2 * reach);
    for (int y = 0; y < kept.side; ++y) {
      const float* __restrict in = mean.row(y + reach) + reach;
      float* __restrict out = kept.row(y);
      if (result == BlurResult::falls) {
        forEachInQuads(0, kept.side / 4, [&](int x) { out[x] = 0.5F * (in[x - step] - in[x + step]); });
      } else {
        forEachInQuads(0, kept.side / 4, [&](int x) { out[x] = (in[x] - in[x - step]) + (in[x] - in[x + step]); });
      }
    }
    run.result.grids.push_back(std::move(kept));
  }
  std::vector<Grid>& grids = run.result.grids;
  if (result == BlurResult::mean) grids.push_back(fadedTile(mean, reach, 0));
  if (result == BlurResult::bend) {
    for (size_t i = 0; i < grids[0].cells.size(); ++i) grids[0].cells[i] += grids[1].cells[i];
    grids.pop_back();
  }
  co_return;
}

/// The level at which a value is read for a blur. `deviation` is in map widths, and spans at least so many cells.
int finestBlurLevel(double deviation, double cells) {
  return std::max(levelSpanning(cells, deviation),
                  std::min(affordableLevel(kBellReach * deviation), levelSpanning(24, deviation)));
}

/// Reads the value at `level`, and blurs it on a lattice that is just fine enough to show no marks.
std::shared_ptr<const TileBake> blurBake(const Value& value, double deviation, int level, BlurResult result) {
  const int own = std::min(level, levelSpanning(3, deviation));
  const int stride = 1 << (level - own);
  const double cells = std::ldexp(deviation, own);
  // Thinning has done a little of the blurring.
  const double rest = std::sqrt(cells * cells - (1 - 1.0 / (stride * stride)) / 6);
  const int reach = static_cast<int>(kBellReach * rest) / 2 * 2 + 2;
  const int side = stride <= 2 ? 128 / stride : 16;
  return tileBakeOf({.settings = Key("blur").add(rest).add(static_cast<int>(result)),
                     .level = own,
                     .side = side,
                     .reach = reach,
                     .inputs = {thinned(value, level, own)},
                     .seconds = secondsPerTile(side, reach, 5 + reach),
                     .compute = [rest, reach, result](TileRun& run) { return blurTile(run, rest, reach, result); }});
}

/// Catmull-Rom, as a straight line plus an arch. `Interpolation::cubic` would cut the top off every crest that lies
/// between two points, which hill shading shows on ground this smooth.
Value archedMean(const std::shared_ptr<const TileBake>& bake) {
  const AxisFunction arch = [cells = bake->cellsPerMap()](double position) {
    const double t = position * cells - std::floor(position * cells);
    return t * (1 - t) / 2;
  };
  const AxisFunction none = [](double /*position*/) { return 0.0; };
  const auto line = [&](size_t grid) { return sampleTiles(bake, grid, Interpolation::bilinear); };
  const Value eastward = separable(Key("archU").add(bake->level), {0, 1}, arch, Join::add, none);
  const Value southward = separable(Key("archV").add(bake->level), {0, 1}, none, Join::add, arch);
  return line(2) + (line(0) * eastward + line(1) * southward);
}

/// In map widths.
double deviationOf(double radius, const WorldScale& world) {
  return std::max(radius, shortestMeasure(world)) / 2 / world.size;
}

/// A measure's grid, with heights in cells.
Value slopeGrid(const std::shared_ptr<const TileBake>& bake, size_t grid, const WorldScale& world) {
  return saturate(sampleTiles(bake, grid, Interpolation::cubic) * world.cellsPerHeight(bake->level));
}

/// part / whole, taken from -1..1 to 0..1. `whole` must be above 0.
Value signedShare(const Value& part, const Value& whole) {
  const auto run = [](const Call& call) {
    const float* parts = call.in[0];
    const float* wholes = call.in[1];
    float* out = call.out;
    forEachInQuads(0, static_cast<int>(call.block.samples() / 4), [&](int i) { out[i] = parts[i] / wholes[i]; });
  };
  const Value share(Op{.key = Key("quotient"), .inputs = {part, whole}, .range = {-2, 2}, .run = run});
  return clamp(share, -1, 1) * 0.5F + 0.5F;
}

}  // namespace

Value blurred(const Value& value, double radius, const WorldScale& world) {
  if (radius == 0 || value->constant) return value;
  const double deviation = deviationOf(radius, world);
  Value mean = value;
  for (int level = levelSpanning(0.5, deviation); level <= finestBlurLevel(deviation, 2); ++level) {
    mean = detail(level, archedMean(blurBake(value, deviation, level, BlurResult::mean)), mean);
  }
  // Arches can overshoot a little, and a blurred mask must stay a mask.
  mean = clamp(mean, value->range.min, value->range.max);
  return mix(value, mean, static_cast<float>(std::min(radius / shortestMeasure(world), 1.0)));
}

Value curvatureOf(const Value& ground, double radius, const WorldScale& world) {
  const double deviation = deviationOf(radius, world);
  // The change of slope over the radius. On natural ground that is alike at any scale, so stand-ins are too.
  Value bend = 0;
  for (int level = coarsestStandIn(deviation); level <= finestBlurLevel(deviation, 2); ++level) {
    const double shown = std::max(deviation, std::ldexp(0.5, -level));
    const auto bake = blurBake(ground, shown, level, BlurResult::bend);
    bend = detail(level, slopeGrid(bake, 0, world) * static_cast<float>(2 * std::ldexp(shown, bake->level)), bend);
  }
  return signedShare(bend, sqrt(bend * bend + 1));
}

Value aspectOf(const Value& ground, double degrees, double radius, const WorldScale& world) {
  const double deviation = deviationOf(radius, world);
  Value east = 0;
  Value south = 0;
  for (int level = coarsestStandIn(deviation); level <= finestBlurLevel(deviation, 1); ++level) {
    const auto bake = blurBake(ground, deviation, level, BlurResult::falls);
    east = detail(level, slopeGrid(bake, 0, world), east);
    south = detail(level, slopeGrid(bake, 1, world), south);
  }
  return signedShare(east * static_cast<float>(cosDegrees(degrees)) + south * static_cast<float>(sinDegrees(degrees)),
                     max(sqrt(east * east + south * south), kLevelSlope));
}

}  // namespace esker
