#include "algorithms/noise/fractal.h"
#include "compile/context.h"
#include "operators/octave_fields.h"

namespace esker {
namespace {

using kernels::Noise;

constexpr Interval kScales{1e-6, 1e6};
constexpr const char* kNoiseShapes[] = {"plain", "billow", "ridged"};

constexpr Field kWarp[] = {
    field::number("amplitude", 0.25, {0, 1000}, {0, 2}, "How far points move, at most.").in("cells"),
    field::number("scale", 4, kScales, {0.5, 64}, "Swirls across the map.").logarithmic(),
};

constexpr Field kNoiseFields[] = {
    field::number("scale", 4, kScales, {0.5, 64}, "Lattice cells across the map. More gives smaller features.")
        .logarithmic(),
    kOctaveCount,
    kPersistence,
    kLacunarity,
    field::choice("shape", kNoiseShapes,
                  "Billow is the noise's absolute value, with sharp grooves; some call that ridged noise. "
                  "Ridged is its inverse, with sharp crests."),
    field::group("warp", kWarp, "Bends the noise with a smooth random field.").optional(),
    field::seed(),
};

Value buildNoise(Context& context, Noise noise) {
  const Params& params = context.params;
  Fractal fractal{
      .noise = noise,
      .seed = context.seed(),
      .scale = params.number("scale"),
      .octaves = params.integer("octaves"),
      .persistence = params.number("persistence"),
      .lacunarity = params.number("lacunarity"),
      .shape = static_cast<NoiseShape>(params.indexIn("shape", kNoiseShapes)),
      .offsetU = context.offset.u,
      .offsetV = context.offset.v,
  };
  if (params.has("warp")) {
    fractal.warpAmplitude = params["warp"].number("amplitude");
    fractal.warpScale = params["warp"].number("scale");
  }
  return fractalNoise(fractal);
}

}  // namespace

extern const Operator kPerlinSource{
    .family = Family::source,
    .type = "perlin",
    .title = "Perlin noise",
    .help = "Smooth rolling noise, and the fastest. Add octaves for rough ground.",
    .fields = kNoiseFields,
    .build = [](Context& context) { return buildNoise(context, Noise::perlin); },
};

extern const Operator kSimplexSource{
    .family = Family::source,
    .type = "simplex",
    .title = "Simplex noise",
    .help = "Noise on a triangular lattice, rounder and bolder than Perlin's.",
    .fields = kNoiseFields,
    .build = [](Context& context) { return buildNoise(context, Noise::simplex); },
};

extern const Operator kCellularSource{
    .family = Family::source,
    .type = "cellular",
    .title = "Cellular noise",
    .help = "The distance to the nearest of many scattered points: basins parted by sharp crests.",
    .fields = kNoiseFields,
    .build = [](Context& context) { return buildNoise(context, Noise::cellular); },
};

}  // namespace esker
