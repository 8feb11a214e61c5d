#include "algorithms/placing/placement.h"

#include <cmath>

#include "algorithms/placing/imprints.h"
#include "base/elementary.h"
#include "base/vectorize.h"
#include "program/arithmetic.h"
#include "program/rereading.h"
#include "program/wrapping.h"

namespace esker {
namespace {

/// Takes a position in the world to its place on the layer's map.
struct BackToLayer {
  explicit BackToLayer(const Placement& placement)
      : u(placement.u),
        v(placement.v),
        uByEast(cosDegrees(placement.degrees) / placement.width),
        uBySouth(sinDegrees(placement.degrees) / placement.width),
        vByEast(-sinDegrees(placement.degrees) / placement.height),
        vBySouth(cosDegrees(placement.degrees) / placement.height) {}

  [[nodiscard]] double layerU(double atU, double atV) const { return (atU - u) * uByEast + (atV - v) * uBySouth + 0.5; }
  [[nodiscard]] double layerV(double atU, double atV) const { return (atU - u) * vByEast + (atV - v) * vBySouth + 0.5; }

  double u;
  double v;
  double uByEast;
  double uBySouth;
  double vByEast;
  double vBySouth;
};

bool keepsRows(const BackToLayer& back) { return back.uBySouth == 0 && back.uByEast > 0; }

void placeEndless(const BackToLayer& back, const Call& call) {
  if (keepsRows(back) && !call.block.isScattered()) {
    Block moved = call.block;
    for (int i = 0; i < moved.columns; ++i) moved.u[i] = withinWorld(back.layerU(moved.u[i], back.v));
    for (int j = 0; j < moved.rows; ++j) moved.v[j] = withinWorld(back.layerV(back.u, moved.v[j]));
    std::copy_n(call.reread(0, moved), moved.samples(), call.out);
    return;
  }
  const auto move = [&back](size_t /*first*/, int count, double* u, double* v) {
    forEachInQuads(0, count / 4, [=](int k) {
      const double layerU = back.layerU(u[k], v[k]);
      v[k] = withinWorld(back.layerV(u[k], v[k]));
      u[k] = withinWorld(layerU);
    });
  };
  rereadMoved(call, move, call.out);
}

void placeWithBorder(const Placement& placement, BackToLayer back, const Call& call) {
  const Block& block = call.block;
  const Extent extent(block);
  const double reach = 0.51 * std::sqrt(placement.width * placement.width + placement.height * placement.height);
  Imprints imprints(call, Overlap::add);
  const Copies copies(block, placement.u, placement.v);
  for (int copy = 0; copy < copies.count(); ++copy) {
    back.u = placement.u + copies.shiftU(copy);
    back.v = placement.v + copies.shiftV(copy);
    if (!extent.overlaps({{back.u - reach, back.u + reach}, {back.v - reach, back.v + reach}})) continue;
    for (int row = 0; row < block.rows; ++row) {
      double us[kBlockColumns];
      double vs[kBlockColumns];
      copyPositions(block, row, 1, us, vs);
      for (int i = 0; i < block.columns; ++i) {
        const double u = back.layerU(us[i], vs[i]);
        const double v = back.layerV(us[i], vs[i]);
        if (u <= 0 || u >= 1 || v <= 0 || v >= 1) continue;
        const float weight = easedIn(std::min(u, 1 - u), placement.fade) * easedIn(std::min(v, 1 - v), placement.fade);
        imprints.add(row * block.columns + i, u, v, weight, 1);
      }
    }
  }
  imprints.finish();
}

}  // namespace

Value placed(const Value& layer, const Placement& placement) {
  const BackToLayer back(placement);
  const bool hasBorder = placement.fade > 0;
  const bool isUpright = keepsRows(back) && !hasBorder;
  if (isUpright && back.u == 0.5 && back.v == 0.5 && back.uByEast == 1 && back.vBySouth == 1) return layer;
  const auto run = [=](const Call& call) {
    return hasBorder ? placeWithBorder(placement, back, call) : placeEndless(back, call);
  };
  const double area = placement.width * placement.height;
  // In a world that wraps, copies may pile up.
  const Range piled{-32 * limits::kMagnitude, 32 * limits::kMagnitude};
  return Value(Op{.key = Key("placed").addBytes(placement),
                  .range = hasBorder ? piled : layer->range,
                  .nanoseconds = 2,
                  .rereads = {{.value = layerOutput(layer, 0),
                               .work = isUpright ? 1 : kScatteredWork,
                               .shrinking = 1 / std::sqrt(area),
                               .staysOnMap = hasBorder}},
                  .run = run,
                  .isNeverMinusZero = !hasBorder});
}

}  // namespace esker
