#include "algorithms/paths/drawing.h"
#include "base/random.h"
#include "support.h"
#include "targets.h"

namespace esker::testing {
namespace {

/// Random even lines, and blocks that lie on them.
class LineDice {
 public:
  explicit LineDice(int seed) : seed_(seed) {}

  Figure figure() {
    Shape shape{.points = {}, .isClosed = unit() < 0.2, .isSmooth = unit() < 0.7};
    const double stride = spread(1e-3, 1);
    const double bend = spread(1e-3, 3);
    // Some run exactly along the rows, the columns or a diagonal.
    double heading = unit() < 0.3 ? std::floor(8 * unit()) * std::atan(1) : 7 * unit();
    ShapePoint point{unit() < 0.2 ? 1e6 : unit(), unit()};
    for (auto count = static_cast<int>(spread(2, 40)); count > 0; --count) {
      shape.points.push_back(point);
      const double length = stride * (unit() < 0.1 ? spread(1e-5, 1) : 1);
      point.u += length * std::cos(heading);
      point.v += length * std::sin(heading);
      if (unit() < 0.8) heading += bend * (unit() - 0.5);
    }
    const double size = spread(100, 1e5);
    const double width = size * stride * spread(0.01, 10);
    constexpr kernels::Effect kEffects[] = {kernels::Effect::ridge, kernels::Effect::blend, kernels::Effect::add};
    const kernels::Effect effect = kEffects[static_cast<int>(3 * unit())];
    const auto falloff = static_cast<float>(effect == kernels::Effect::ridge ? 0 : width * spread(0.01, 4));
    return {Outline(shape, size, width), {effect, 1, falloff}, false};
  }

  Block blockOn(const Figure& figure) {
    Block block{.columns = kLaneGroup * static_cast<int>(spread(1, 17)), .rows = static_cast<int>(spread(8, 65))};
    const auto index = static_cast<size_t>(unit() * static_cast<double>(figure.segments.size()));
    const kernels::Segment& segment = figure.segments[index];
    const double reach = segment.radius + figure.brush.falloff;
    const double step = reach / figure.frame.sizeMetres * spread(1e-4, 1);
    const double unevenness = unit() < 0.2 ? unit() : 0;
    const auto place = [&](double* positions, int count, double middle) {
      for (int i = 0; i < count; ++i) positions[i] = middle + step * (i - count / 2.0 + unevenness * unit());
    };
    place(block.u, block.columns, figure.frame.uAt(segment.x + reach * (2 * unit() - 1)));
    place(block.v, padToLanes(block.rows), figure.frame.vAt(segment.y + reach * (2 * unit() - 1)));
    return block;
  }

 private:
  double unit() { return seed_.with(++throws_).unit(); }
  double spread(double low, double high) { return low * std::pow(high / low, unit()); }

  Seed seed_;
  int throws_ = 0;
};

/// Adds the rows that it left out to `skipped`.
Row drawnOnBlock(const Figure& figure, const kernels::Brush& brush, const Block& block, int& skipped) {
  alignas(64) float samples[kBlockColumns * kBlockRows] = {};
  std::vector<kernels::Stretch> near;
  near.reserve(figure.segments.size());
  for (const kernels::Segment& segment : figure.segments) near.push_back({&segment, segment.box});
  kernels::drawLine(brush, figure.segments, near,
                    {block, figure.frame.u, figure.frame.v, figure.frame.sizeMetres, samples});
  for (const kernels::Stretch& stretch : near) skipped += stretch.endRow - stretch.firstRow - stretch.band.rows;
  return {samples, samples + block.samples()};
}

TEST(Lines, BandsGiveTheSameBitsAsWholeBoxes) {
  constexpr int kLines = 400;
  int skippedByBands = 0;
  int skippedByBoxes = 0;
  onEveryTarget([&] {
    for (int seed = 0; seed < kLines; ++seed) {
      LineDice dice(seed);
      const Figure figure = dice.figure();
      const Block block = dice.blockOn(figure);
      kernels::Brush plain = figure.brush;
      plain.tieMargin = kernels::Brush{}.tieMargin;
      ASSERT_TRUE(sameBits(drawnOnBlock(figure, figure.brush, block, skippedByBands),
                           drawnOnBlock(figure, plain, block, skippedByBoxes)))
          << "seed " << seed;
    }
  });
  EXPECT_GT(skippedByBands, kLines);
  EXPECT_EQ(skippedByBoxes, 0);
}

}  // namespace
}  // namespace esker::testing
