#include "program/sampling.h"

#include <algorithm>
#include <cmath>

#include "kernels/pointwise.h"
#include "program/arithmetic.h"
#include "program/point_sampler.h"

namespace esker {
namespace {

constexpr double kFadeWidth = 0.1;

LatticePlace placeOn(int side, double position, bool isMirrored, Interpolation interpolation) {
  if (isMirrored && position < 0) position = -position;
  if (isMirrored && position > 1) position = 2 - position;
  return placeAt(std::clamp(position, 0.0, 1.0) * (side - 1), interpolation);
}

class PlaneSampler final : public RowSampler {
 public:
  PlaneSampler(const Plane& plane, const Placing& placing, Interpolation interpolation, const Block& block)
      : RowSampler(interpolation, block.columns), plane_(plane) {
    for (int i = 0; i < block.columns; ++i) {
      const LatticePlace place =
          placeOn(plane.width, block.u[i] * placing.scaleU + placing.shiftU, placing.isMirrored, interpolation);
      for (int tap = 0; tap < 4; ++tap) {
        const int column = static_cast<int>(place.cell) + tap - 1;
        // Built for size, std::clamp would be a call.
        tapColumns_[tap][i] = column < 0 ? 0 : column < plane.width ? column : plane.width - 1;
      }
      setFraction(i, place.fraction);
    }
  }

 private:
  void gather(int64_t y, int tap, float* out) const override {
    const float* source = plane_.samples + std::clamp<int64_t>(y, 0, plane_.height - 1) * plane_.width;
    kernels::gather(source, tapColumns_[tap], out, columns());
  }

  int32_t tapColumns_[4][kBlockColumns];
  const Plane& plane_;
};

class PlanePointSampler final : public PointSampler {
 public:
  PlanePointSampler(const Plane& plane, const Placing& placing, Interpolation ownInterpolation)
      : PointSampler(ownInterpolation), plane_(plane), placing_(placing) {}

 private:
  void gather(double u, double v, int column) override {
    const LatticePlace x =
        placeOn(plane_.width, u * placing_.scaleU + placing_.shiftU, placing_.isMirrored, interpolation);
    const LatticePlace y =
        placeOn(plane_.height, v * placing_.scaleV + placing_.shiftV, placing_.isMirrored, interpolation);
    fractionsX[column] = x.fraction;
    fractionsY[column] = y.fraction;
    const auto tapOf = [](LatticePlace place, int tap, int side) {
      return std::min(std::max(static_cast<int>(place.cell) + tap - 1, 0), side - 1);
    };
    for (int j = firstTap; j <= lastTap; ++j) {
      const float* row = plane_.samples + static_cast<ptrdiff_t>(tapOf(y, j, plane_.height)) * plane_.width;
      for (int i = firstTap; i <= lastTap; ++i) taps[j][i][column] = row[tapOf(x, i, plane_.width)];
    }
  }

  const Plane& plane_;
  const Placing& placing_;
};

}  // namespace

void samplePlane(const Plane& plane, const Placing& placing, Interpolation interpolation, const Block& block,
                 float* out) {
  if (block.isScattered()) return PlanePointSampler(plane, placing, interpolation).sample(block, out);
  LatticePlace places[kBlockRows];
  for (int j = 0; j < block.rows; ++j) {
    places[j] = placeOn(plane.height, block.v[j] * placing.scaleV + placing.shiftV, placing.isMirrored, interpolation);
  }
  PlaneSampler(plane, placing, interpolation, block).sampleRows(places, block.rows, out);
}

Value sampleGrid(const std::shared_ptr<const Bake>& bake, size_t grid, Interpolation interpolation, bool mayMirror) {
  const auto run = [grid, interpolation, mayMirror](const Call& call) {
    const Grid& source = call.baked->grids[grid];
    const Placing placing{.isMirrored = mayMirror && call.block.mirrorMargin};
    samplePlane({source.cells.data(), source.side, source.side}, placing, interpolation, call.block, call.out);
  };
  return Value(Op{.key = Key("grid").addBits(grid).add(static_cast<int>(interpolation)).add(mayMirror ? 1 : 0),
                  .nanoseconds = 5,
                  .bake = bake,
                  .run = run});
}

Value bakedNumber(const std::shared_ptr<const Bake>& bake, size_t index) {
  const auto run = [index](const Call& call) {
    kernels::fill(call.baked->numbers[index], call.out, call.block.samples());
  };
  return Value(Op{.key = Key("number").addBits(index), .range = {-0x1p21F, 0x1p21F}, .bake = bake, .run = run});
}

Value borderFade() {
  const auto fade = [](double position) {
    const double inside = 1 - std::clamp(std::max(-position, position - 1) / kFadeWidth, 0.0, 1.0);
    return inside * inside * (3 - 2 * inside);
  };
  return separable(Key("borderFade"), {0, 1}, fade, Join::multiply, fade);
}

Value addChange(const Value& input, const std::shared_ptr<const Bake>& bake, size_t grid) {
  return input + sampleGrid(bake, grid, Interpolation::cubic, true) * borderFade();
}

}  // namespace esker
