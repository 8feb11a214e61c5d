#include <algorithm>

#include "algorithms/regions/island.h"
#include "document/format.h"
#include "document/wording.h"
#include "operators/sources/region_lookup.h"

namespace esker {
namespace {

constexpr int kMostAreas = 20000;
/// For an island without definitions. It has the defaults of the fields below.
constexpr Definition kPlainLand{.weight = 1, .shore = {1, 1000}, .height = {0.3, 0.9}, .maxCount = kMostAreas};

constexpr Field kDefinition[] = {
    field::text("name", Kind::text, "Its areas are the layer Node.name, which is 1 in them and 0 elsewhere."),
    field::number("weight", 1, {0, 1e9}, {0, 10}, "How often it is picked, among those that fit an area."),
    field::range("shore", "[1, 1000]", {0, 1e6}, {1, 12}, "It fits areas this far from the sea. The shore is 1.")
        .in("areas"),
    field::range("height", "[0.3, 0.9]", kAnyValue, kUnitInterval,
                 "The heights of its areas. On the shore they keep to the low end, and inland they may reach the top."),
    field::integer("maxCount", 1, {0, 1e9}, {0, 20}, "It fits no more areas than this.").optional(),
    field::color("color", R"("#6d9a4a")", "Paints its areas on the map.").optional(),
    field::choice("material", kMaterials, "The surface of its areas in 3D.").usually(R"("grass")").optional(),
};
constexpr Field kDefinitionItem = field::group("", kDefinition, "");

constexpr Field kRegionsFields[] = {
    field::integer("areas", 200, {1, kMostAreas}, {30, 3000}, "About how many areas split the map.").logarithmic(),
    field::number("seaChance", 0.3, kUnitInterval, kUnitInterval,
                  "The chance that a coastal area is flooded too. It is higher toward the map's corners."),
    field::number("cliffiness", 0.7, kUnitInterval, kUnitInterval,
                  "1 keeps areas flat, with cliffs between them. 0 slopes them from corner to corner."),
    field::seed(),
    field::list("definitions", kDefinitionItem, {0, limits::kBiomes},
                "The biomes that land areas are given. An area that fits none takes the first."),
};

constexpr Output kRegionsOutputs[] = {
    {"area", LayerKind::index, "The number of the area."},
    {"shoreDistance", LayerKind::value, "Steps from the sea, in areas: 0 at sea and 1 on the shore."},
};

/// Closed: an output added later gives way to a definition of its name.
constexpr std::string_view kOtherLayersOfNode[] = {"own", "sum", "mask", "result", "area", "shoreDistance"};

std::vector<Paint> paints(const Params& params) {
  std::vector<Paint> found;
  for (const Params& definition : params.list("definitions")) {
    std::string name = definition.text("name");
    if (name.empty()) name = "Region " + numeral(static_cast<double>(found.size() + 1));
    if (std::ranges::count(kOtherLayersOfNode, name) + std::ranges::count(found, name, &Paint::name) > 0) {
      fail(childPath(definition.path(), "name"),
           {"This node already has a layer or a definition called ", inQuotes(name), ". Choose another name."});
    }
    found.push_back({name, definition.text("color"), definition.text("material"), definition.path()});
  }
  return found;
}

std::vector<Definition> definitionsOf(const Params& params) {
  std::vector<Definition> definitions;
  for (const Params& written : params.list("definitions")) {
    definitions.push_back({
        .weight = written.number("weight"),
        .shore = {written.number("shore", 0), written.number("shore", 1)},
        .height = {written.number("height", 0), written.number("height", 1)},
        .maxCount = written.has("maxCount") ? written.integer("maxCount") : kMostAreas,
    });
  }
  if (definitions.empty()) definitions.push_back(kPlainLand);
  return definitions;
}

Value buildRegions(Context& context) {
  const Params& params = context.params;
  const Seed seed = context.seed().with(-5);
  const Island island{Voronoi(params.integer("areas"), seed.with(-1)), params.number("seaChance"),
                      definitionsOf(params), seed};
  const int count = island.voronoi.count();
  const double side = context.gridSide();
  const double gridsPerFloatOfArea = count / (side * side);
  const auto bake = context.bake({
      .key =
          Key("regions").add(seed).add(params.number("areas")).add(island.seaChance).add(params["definitions"].dump()),
      .gridsKept = 64 * gridsPerFloatOfArea,
      .gridsBorrowed = 128 * gridsPerFloatOfArea,
      .seconds = 12e-6 * count,
      .compute = [island](BakeRun& run) { return surveyIsland(island, run.result.numbers); },
  });

  const AreaLookup lookup(bake, count, context.offset);
  context.output("area", lookup.area());
  context.output("shoreDistance", lookup.column(kernels::kShoreDistance));
  const Value definition = lookup.column(kernels::kDefinition);
  // Last, so that they replace any output of the same name.
  float index = 0;
  for (const Paint& paint : paints(params)) {
    context.output(paint.name, atLeast(definition, index) * atLeast(index, definition));
    ++index;
  }
  return mix(lookup.facetHeight(), lookup.column(kernels::kFlatHeight), params.real("cliffiness"));
}

}  // namespace

extern const Operator kRegionsSource{
    .family = Family::source,
    .type = "regions",
    .title = "Voronoi island",
    .help = "An island of flat areas with cliffs between them, each with a biome. The sea around it is 0.",
    .fields = kRegionsFields,
    .outputs = kRegionsOutputs,
    .build = buildRegions,
    .paints = paints,
};

}  // namespace esker
