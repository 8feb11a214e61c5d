#include "algorithms/noise/fractal.h"
#include "operators/octave_fields.h"
#include "operators/tiles/bands.h"

namespace esker {
namespace {

constexpr Field frequency(double usual) {
  return field::number("frequency", usual, {1e-6, 1000}, {0.01, 1}, "Noise cells per tile. Less gives broader regions.")
      .logarithmic();
}

constexpr Field kPlainFields[] = {frequency(0.15), kBandCurve, field::seed()};

constexpr Field kImprovedFields[] = {
    frequency(0.25),
    kOctaveCount.with(&Field::usualNumber, 3.0),
    kPersistence,
    kLacunarity,
    field::number("warpAmplitude", 0.75, {0, 1000}, {0, 2}, "How far the swirls move a point, at most.")
        .in("noise cells"),
    field::number("warpFrequency", 0.5, {1e-6, 1000}, {0.1, 4}, "Swirls per noise cell.").logarithmic(),
    kBandCurve,
    bandJitter(0.05),
    field::seed(),
};

Fractal oneOctave(Context& context) {
  const double frequency = context.params.number("frequency");
  const double period = cellPeriod(context);
  return {.seed = context.seed(), .scale = period > 0 ? frequency * period : frequency, .countsCells = period == 0};
}

Value buildImproved(Context& context) {
  const Params& params = context.params;
  Fractal fractal = oneOctave(context);
  fractal.octaves = params.integer("octaves");
  fractal.persistence = params.number("persistence");
  fractal.lacunarity = params.number("lacunarity");
  fractal.warpAmplitude = params.number("warpAmplitude");
  fractal.warpScale = fractal.scale * params.number("warpFrequency");
  return bandOf(context, fractalNoise(fractal));
}

}  // namespace

extern const Operator kNoiseProvider{
    .family = Family::provider,
    .type = "noise",
    .title = "Noise",
    .help = "Sorts Perlin noise into equal bands, one for each entry, so that neighbours tend to match.",
    .fields = kPlainFields,
    .build = [](Context& context) { return bandOf(context, fractalNoise(oneOctave(context))); },
};

extern const Operator kImprovedProvider{
    .family = Family::provider,
    .type = "improved",
    .title = "Improved noise",
    .help = "Sorts warped noise of several octaves into equal bands: winding regions with frayed edges.",
    .fields = kImprovedFields,
    .build = buildImproved,
};

}  // namespace esker
