// Each fast kernel against a plain statement of it, bit for bit, with every instruction set.
#include "base/random.h"
#include "kernels/interpolate.h"
#include "kernels/ramps.h"
#include "reference.h"
#include "support.h"
#include "targets.h"

namespace esker::testing {
namespace {

using namespace kernels;

constexpr size_t kColumns = 48;
constexpr size_t kRows = 23;
constexpr size_t kCount = kColumns * kRows;
constexpr float kEnd = std::numeric_limits<float>::infinity();

struct alignas(64) Samples {
  float at[kCount] = {};
};

/// From -1 to 1. Every fifth is a multiple of a quarter, to land on edges and to tie.
Samples randomSamples(int seed) {
  Samples samples;
  for (size_t i = 0; i < kCount; ++i) {
    const double value = 2 * Seed(seed).with(static_cast<int64_t>(i)).unit() - 1;
    samples.at[i] = static_cast<float>(i % 5 == 0 ? std::round(value * 4) / 4 : value);
  }
  return samples;
}

/// The sign of a zero may differ, since programs drop it at their end.
void expectKernel(const std::function<void(float*)>& kernel, const std::function<float(size_t)>& plain) {
  std::vector<float> expected(kCount);
  for (size_t i = 0; i < kCount; ++i) expected[i] = plain(i) + 0.0F;
  onEveryTarget([&] {
    Samples out;
    kernel(out.at);
    for (float& sample : out.at) sample += 0.0F;
    EXPECT_TRUE(sameBits({std::begin(out.at), std::end(out.at)}, expected));
  });
}

void expectNoise(Noise noise, double frequency, double origin, float warp, bool takesAbsolute) {
  SCOPED_TRACE(::testing::Message() << "frequency " << frequency << ", origin " << origin << ", warp " << warp);
  Block block{.columns = kColumns, .rows = kRows};
  for (size_t i = 0; i < kColumns; ++i) block.u[i] = origin + static_cast<double>(i) / 100;
  for (size_t j = 0; j < kRows; ++j) block.v[j] = -origin + static_cast<double>(j) / 100;
  const Octave octave{{0.3, frequency, 0.61, 12345}, {-0.2, frequency, 0.17, 0xDEADBEEF}, 0.37F, warp, warp};
  const Samples sum = randomSamples(1);
  const Samples warpX = randomSamples(2);
  const Samples warpY = randomSamples(3);
  const bool isWarped = warp > 0;
  expectKernel(
      [&](float* out) {
        addOctave(
            {noise, takesAbsolute, isWarped ? warpX.at : nullptr, isWarped ? warpY.at : nullptr, sum.at, kColumns, out},
            octave, block);
      },
      [&](size_t i) {
        auto x = reference::locate(octave.x, block.u[i % kColumns]);
        auto y = reference::locate(octave.y, block.v[i / kColumns]);
        if (isWarped) {
          x = reference::moved(x, warpX.at[i] * warp);
          y = reference::moved(y, warpY.at[i] * warp);
        }
        const float value = reference::noise(noise, octave, x, y);
        return sum.at[i] + (takesAbsolute ? std::abs(value) : value);
      });
}

TEST(Kernels, NoisesEqualTheReference) {
  for (const Noise noise : {Noise::perlin, Noise::simplex, Noise::cellular}) {
    for (const double frequency : {0.7, 14.3, 99.0, 7777.7}) {
      for (const double origin : {-0.1, 1e6}) {
        for (const float warp : {0.0F, 0.01F, 900.0F}) expectNoise(noise, frequency, origin, warp, frequency > 50);
      }
    }
  }
}

TEST(Kernels, ArithmeticRoundsOnceAStep) {
  const Samples a = randomSamples(1);
  const Samples b = randomSamples(2);
  const Samples c = randomSamples(3);
  const std::map<Binary, float (*)(float, float)> operations{
      {Binary::add, [](float x, float y) { return x + y; }},
      {Binary::subtract, [](float x, float y) { return x - y; }},
      {Binary::multiply, [](float x, float y) { return x * y; }},
      {Binary::multiplyByRest, [](float x, float y) { return x * (1 - y); }},
      {Binary::min, [](float x, float y) { return std::min(x, y); }},
      {Binary::max, [](float x, float y) { return std::max(x, y); }},
      {Binary::atLeast, [](float x, float y) { return x >= y ? 1.0F : 0.0F; }},
  };
  for (const auto& entry : operations) {
    expectKernel([&](float* out) { binary(entry.first, {a.at, 0.3F}, {b.at, 0.6F}, out, kCount); },
                 [&](size_t i) { return entry.second(a.at[i] * 0.3F, b.at[i] * 0.6F); });
    expectKernel([&](float* out) { binary(entry.first, {a.at, 1}, {b.at, 1}, out, kCount); },
                 [&](size_t i) { return entry.second(a.at[i], b.at[i]); });
    expectKernel([&](float* out) { withConstant(entry.first, {a.at, 0.3F}, 0.15F, out, kCount); },
                 [&](size_t i) { return entry.second(a.at[i] * 0.3F, 0.15F); });
  }
  expectKernel([&](float* out) { unary(Unary::divide, a.at, 0.7F, out, kCount); },
               [&](size_t i) { return a.at[i] / 0.7F; });
  expectKernel([&](float* out) { unary(Unary::floor, a.at, 0, out, kCount); },
               [&](size_t i) { return std::floor(a.at[i]); });
  expectKernel([&](float* out) { clamp({a.at, 0.9F}, -0.25F, 0.4F, out, kCount); },
               [&](size_t i) { return std::clamp(a.at[i] * 0.9F, -0.25F, 0.4F); });
  expectKernel([&](float* out) { mix(a.at, b.at, c.at, out, kCount); },
               [&](size_t i) { return c.at[i] == 1 ? b.at[i] : a.at[i] + c.at[i] * (b.at[i] - a.at[i]); });
  const std::array<kernels::Term, 3> terms{{{a.at, nullptr, 17, 0}, {b.at, c.at, 3, -41}, {c.at, nullptr, 0.7F, 0}}};
  expectKernel([&](float* out) { sumTerms(terms, out, kCount); },
               [&](size_t i) { return a.at[i] * 17 + b.at[i] * (3 + c.at[i] * -41) + c.at[i] * 0.7F; });
}

TEST(Kernels, TrapezoidEqualsItsDefinition) {
  const Samples x = randomSamples(4);
  const Trapezoid shape{-0.75F, 1 / 0.45F, -0.3F, 0.25F, 0, 0.25F};
  expectKernel([&](float* out) { trapezoid(shape, {x.at, 1}, out, kCount); },
               [&](size_t i) {
                 if (x.at[i] < -0.75F || x.at[i] > 0.25F) return 0.0F;
                 return x.at[i] >= -0.3F ? 1 : std::min((x.at[i] + 0.75F) * shape.riseSteepness, 1.0F);
               });
  expectKernel([&](float* out) { trapezoid({-0.5F, 2, 0, kEnd, 0, 0}, {x.at, 1}, out, kCount); },
               [&](size_t i) { return std::clamp((x.at[i] + 0.5F) * 2, 0.0F, 1.0F); });
  expectKernel([&](float* out) { trapezoid({0, 0, -kEnd, 0.25F, 0, 0.25F}, {x.at, 1}, out, kCount); },
               [&](size_t i) { return x.at[i] <= 0.25F ? 1.0F : 0.0F; });
}

TEST(Kernels, CurveEqualsItsSegmentsOnRoughAndOnSmoothInput) {
  const std::array<CurveSegment, 4> segments{{{-kEnd, -0.5F, 0, 0, {2, 0, 0, 0}, 2, 2},
                                              {-0.5F, 0, -0.5F, 2, {0.1F, 0.7F, -0.3F, 0.2F}, 0, 0.6F},
                                              {0, 0.75F, 0, 1.3F, {1, -0.4F, 0.9F, -1.1F}, -9, 9},
                                              {0.75F, kEnd, 0, 0, {3, 0, 0, 0}, 3, 3}}};
  Samples x = randomSamples(5);
  std::sort(x.at, x.at + kCount / 3);
  std::sort(x.at + kCount / 3, x.at + 2 * kCount / 3, std::greater());
  expectKernel([&](float* out) { curve(segments.data(), {x.at, 1}, out, kCount); },
               [&](size_t i) {
                 const auto& in = *std::ranges::find_if(segments, [&](const auto& each) { return x.at[i] < each.to; });
                 const float t = (x.at[i] - in.origin) * in.steepness;
                 const auto [c0, c1, c2, c3] = in.coefficients;
                 return std::clamp(c0 + t * (c1 + t * (c2 + t * c3)), in.low, in.high);
               });
}

TEST(Kernels, InterpolationEqualsItsFormulas) {
  const std::array taps{randomSamples(1), randomSamples(2), randomSamples(3), randomSamples(4)};
  const Taps rows{taps[0].at, taps[1].at, taps[2].at, taps[3].at};
  Samples t = randomSamples(5);
  for (float& each : t.at) each = std::abs(each);
  const auto within = [&](size_t i, float y) {
    return std::clamp(y, std::min(rows[1][i], rows[2][i]), std::max(rows[1][i], rows[2][i]));
  };
  const auto slope = [](float a, float b) {
    return a * b <= 0 ? 0 : std::copysign(std::min({std::abs(a + b) / 2, 2 * std::abs(a), 2 * std::abs(b)}), a);
  };
  expectKernel([&](float* out) { interpolateLinear(rows, t.at, out, kCount); },
               [&](size_t i) { return within(i, rows[1][i] + t.at[i] * (rows[2][i] - rows[1][i])); });
  expectKernel([&](float* out) { interpolateCubic(rows, t.at, out, kCount); },
               [&](size_t i) {
                 const float rise = rows[2][i] - rows[1][i];
                 const float leaving = slope(rows[1][i] - rows[0][i], rise);
                 const float cubic = (leaving - rise) + (slope(rise, rows[3][i] - rows[2][i]) - rise);
                 const float x = t.at[i];
                 return within(i, rows[1][i] + x * (leaving + x * ((rise - leaving) - cubic + x * cubic)));
               });
}

TEST(Kernels, CubicRowsEqualSingleRows) {
  const std::array taps{randomSamples(1), randomSamples(2), randomSamples(3), randomSamples(4)};
  const Taps rows{taps[0].at, taps[1].at, taps[2].at, taps[3].at};
  const std::array fractions{0.3F, 0.85F};
  constexpr size_t kColumns = 2 * kLaneGroup;
  onEveryTarget([&] {
    alignas(64) float together[2 * kColumns];
    interpolateCubicRows(rows, fractions, together, kColumns);
    for (size_t row = 0; row < fractions.size(); ++row) {
      alignas(64) float t[kColumns];
      alignas(64) float alone[kColumns];
      fill(fractions[row], t, kColumns);
      interpolateCubic(rows, t, alone, kColumns);
      for (size_t i = 0; i < kColumns; ++i) EXPECT_EQ(together[row * kColumns + i], alone[i]);
    }
  });
}

TEST(Kernels, WholeDocumentsAgreeOnEveryInstructionSet) {
  const std::string document =
      withHeight(R"({"source": {"type": "falloff", "power": 2.7}, "filters": [{"type": "normalize"},
      {"type": "blend", "source": {"type": "simplex", "octaves": 9, "warp": {}}}, {"type": "terrace", "smoothness": 0.4}]})",
                 R"("world": {"grid": 33})");
  const Raster widest = render(document, 70, "slope");
  onEveryTarget([&] { EXPECT_TRUE(sameBits(render(document, 70, "slope").samples, widest.samples)); });
}

}  // namespace
}  // namespace esker::testing
