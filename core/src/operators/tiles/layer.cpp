#include "operators/tiles/bands.h"

namespace esker {

constexpr Field kLayerProviderFields[] = {field::layer("The layer to read at each cell's centre."), kBandCurve,
                                          bandJitter(0)};

extern const Operator kLayerProvider{
    .family = Family::provider,
    .type = "layer",
    .title = "Layer",
    .help = "Sorts any layer into equal bands, one for each entry.",
    .fields = kLayerProviderFields,
    .build = [](Context& context) { return bandOf(context, context.layer("layer")); },
};

}  // namespace esker
