#include "compile/context.h"
#include "document/checked.h"
#include "program/sampling.h"

namespace esker {
namespace {

constexpr const char* kInterpolations[] = {"cubic", "bilinear", "nearest"};
constexpr const char* kFits[] = {"stretch", "contain", "cover"};
constexpr Field kImageFields[] = {
    field::text("image", Kind::image, "Which of the document's images to read. Without one, the value is 0."),
    field::choice(
        "fit", kFits,
        "For an image that is not square: stretch it over the map, fit it inside, or fill the map with its middle."),
    field::number("cellAspect", 1, {0.001, 1000}, {0.25, 4},
                  "A cell's length from north to south over its width, as in surveys measured in degrees.")
        .logarithmic(),
    field::choice("interpolation", kInterpolations, "How it is read between its samples."),
};

/// Scales about the map's centre, so that the image keeps its proportions unless it is stretched.
Placing placingOf(const Context& context, double width, double height) {
  const bool isStretched = context.params.is("fit", "stretch") || width < 2 || height < 2;
  const double aspect = isStretched ? 1 : (width - 1) / ((height - 1) * context.params.number("cellAspect"));
  const bool spansTheWidth = (aspect >= 1) == context.params.is("fit", "contain");
  const double scaleU = spansTheWidth ? 1 : 1 / aspect;
  const double scaleV = spansTheWidth ? aspect : 1;
  return {scaleU, (context.offset.u - 0.5) * scaleU + 0.5, scaleV, (context.offset.v - 0.5) * scaleV + 0.5};
}

Value buildImage(Context& context) {
  const Params& params = context.params;
  if (params.text("image").empty()) return 0;
  const auto image = context.image(params["image"]);
  const Params stored = context.document()["images"][params.text("image")];
  const Plane plane{image->samples.data(), stored.integer("width"), stored.integer("height")};
  const Placing placing = placingOf(context, plane.width, plane.height);
  const auto interpolation = static_cast<Interpolation>(params.indexIn("interpolation", kInterpolations));
  const auto run = [image, plane, placing, interpolation](const Call& call) {
    samplePlane(plane, placing, interpolation, call.block, call.out);
  };
  return Value(Op{.key = context.key().add(plane.width), .nanoseconds = 8, .run = run});
}

}  // namespace

extern const Operator kImageSource{
    .family = Family::source,
    .type = "image",
    .title = "Image",
    .help = "An imported heightmap or mask. Beyond its edges, the nearest edge sample counts.",
    .fields = kImageFields,
    .build = buildImage,
};

}  // namespace esker
