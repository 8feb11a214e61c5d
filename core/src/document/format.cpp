#include "document/format.h"

namespace esker {
namespace {

using namespace field;

constexpr Interval kFarAway{-1e7, 1e7};
constexpr Field kName = text("name", Kind::name, "What other parts of the document call this.");
constexpr Field kLabel = text("name", Kind::text, "What legends and exported files call this.");

constexpr Field kCondition[] = {
    layer("The layer to look at."),
    trapezoid("Where it counts: rising from the first point to the second, and falling from the third to the fourth."),
};

constexpr Field kRevision[] = {
    integer("revision", 1, {1, 1e9}, {1, 1}, "The version of the algorithm. Each keeps its results for good."),
};

constexpr Field kFilterCommon[] = {
    kRevision[0],
    kName,
    boolean("mute", false, "Skips the filter."),
    number("strength", 1, {-16, 16}, kUnitInterval, "How much of the filter's change is applied."),
    mask("mask", "A layer that says where the filter applies, from 0 (not at all) to 1 (fully)."),
};

constexpr Field kNodeItem{.kind = Kind::node, .usualJson = "{}", .itemKind = "node"};
constexpr Field kMapItem = kNodeItem.listedAs("map");
constexpr Field kFilterItem = operation("", Family::filter, R"({"type": "smooth"})", "").listedAs("filter");
constexpr Field kNode[] = {
    kName,
    operation("source", Family::source, R"({"type": "constant"})", "Where the node's own value comes from."),
    curve("Remaps the source's value."),
    number("max", 1, kAnyValue, kUnitInterval, "Multiplies the source's value."),
    number("base", 0, kAnyValue, {-1, 1}, "Is added to the value. Minus half of max centres a noise on 0."),
    point("offset", "[0, 0]", kFarAway, {-1, 1}, "Moves the sources of this node and its descendants.")
        .in("map widths"),
    operation("parent", Family::parent, R"({"type": "passthrough"})", "Turns the parent's own value into a mask."),
    choice("combine", kCombineModes, "How the mask and this node's value are joined."),
    boolean("mute", false, "The parent skips this node and its subtree."),
    boolean("leaf", false, "The node ignores its children."),
    list("filters", kFilterItem, {0, limits::kFilters}, "Applied in order to the sum of the children."),
    list("children", kNodeItem, {0, limits::kNodes}, "Their sum replaces this node's own value."),
};

constexpr Field kWorld[] = {
    number("size", 2048, {1, 1e7}, {128, 32768}, "The length of the map's side.").logarithmic().in("m"),
    number("height", 400, {0.001, 1e6}, {10, 4000}, "What a height of 1 stands for.").logarithmic().in("m"),
    number("seaLevel", 0.2, kAnyValue, kUnitInterval, "The height of the sea."),
    integer("grid", 513, {2, limits::kGridSide}, {65, 2049}, "The side of the grid that simulations run on.")
        .in("samples"),
    boolean("wrap", false, "Repeats the map in every direction, so that opposite edges meet.").optional(),
};

constexpr Field kTint[] = {
    layer("The layer that drives the tint."),
    color("color", R"("#ffffff")", "The colour to mix toward."),
    number("amount", 0.5, {-16, 16}, kUnitInterval, "How far to mix where the layer is 1."),
};
constexpr Field kRamp[] = {
    layer("The layer whose value picks the colour."),
    Field{.key = "stops",
          .kind = Kind::stops,
          .help = "Each is [value, colour], in ascending order. Colours blend between them, and hold beyond the ends.",
          .usualJson = R"([[0, "#3b6b3a"], [1, "#f4f6f8"]])"}
        .required(),
};
constexpr Field kConditionItem =
    group("", kCondition, "").usually(R"({"layer": "height", "points": [0.4, 0.6, 1, 1]})");
constexpr Field kBiome[] = {
    kName,
    color("color", R"("#808080")", "Its colour on the map."),
    group("ramp", kRamp, "Many colours in place of its one, picked by a layer such as the height.")
        .usually(R"({"layer": "height", "stops": [[0, "#3b6b3a"], [1, "#f4f6f8"]]})")
        .optional(),
    choice("material", kMaterials, "Its surface in 3D.").usually(R"("grass")").optional(),
    list("when", kConditionItem, {0, 16}, "It covers the places where all of these hold."),
    group("tint", kTint, "Varies its colour without moving its borders.").usually(R"({"layer": "height"})").optional(),
};
constexpr Field kBiomeItem = group("", kBiome, "").listedAs("biome");

constexpr const char* kModels[] = {"none",   "pine", "tree",    "palm",  "bush",
                                   "cactus", "rock", "boulder", "grass", "house"};
constexpr Field kModel = choice("model", kModels, "The built-in model that the 3D view shows.");
constexpr Field kPrefab = text("prefab", Kind::text, "A name for your game to look up.");

constexpr Field kBiomeName = text("", Kind::biome, "");
constexpr Field kTileEntry[] = {
    kLabel,
    color("color", R"("#808080")", "Its colour in the tile view."),
    number("weight", 1, {0, 1e9}, {0, 100}, "Its share of the cells, for the weighted provider."),
    list("biomes", kBiomeName, {0, limits::kBiomes}, "The weighted provider picks it only in these biomes.").optional(),
    kModel,
    kPrefab,
};
constexpr Field kTileEntryItem = group("", kTileEntry, "").listedAs("entry");
constexpr Field kTiles[] = {
    operation("provider", Family::provider, R"({"type": "weighted"})", "Picks an entry for each cell."),
    integer("cells", 64, {1, 65536}, {8, 256}, "How many cells span the map."),
    list("entries", kTileEntryItem, {1, limits::kTileEntries}, "The kinds of tile, from the lowest band up.")
        .usually("[{}]")
        .required(),
};

constexpr Field kScatter[] = {
    kLabel,
    kModel.usually(R"("tree")"),
    kPrefab,
    mask("density", "A layer that says where they stand, from 0 (nowhere) to 1 (as close as the spacing allows)."),
    number("spacing", 20, {0.01, 1e6}, {4, 200}, "The least distance between two of them.").logarithmic().in("m"),
    range("size", "[8, 14]", {0, 1e4}, {0, 40}, "The height of the smallest and of the largest.").in("m"),
    seed(),
};
constexpr Field kScatterItem = group("", kScatter, "").listedAs("scatter");

constexpr Field kShape[] = {
    Field{.key = "points",
          .kind = Kind::points,
          .help = "Each is [u, v] in map widths. A third and a fourth number scale the height and the width there.",
          .usualJson = "[[0.2, 0.6], [0.5, 0.4], [0.8, 0.6]]"}
        .required(),
    boolean("closed", false, "Joins the last point to the first, which gives the shape an inside."),
    boolean("smooth", true, "Passes through the points as a spline, and not in straight lines."),
};
constexpr Field kShapeItem =
    group("", kShape, "").listedAs("shape").usually(R"({"points": [[0.2, 0.6], [0.5, 0.4], [0.8, 0.6]]})");

constexpr Field kImage[] = {
    integer("width", 1, {1, 16385}, {1, 4097}, "Samples in a row.").required(),
    integer("height", 1, {1, 16385}, {1, 4097}, "Rows.").required(),
    text("data", Kind::text, "Base64 of little-endian 32-bit floats, north row first.").required(),
};
constexpr Field kImageItem = group("", kImage, "");

// The views take what a document leaves out from these usual values, and their limits from the sliders.
constexpr Field kPan[] = {
    number("u", 0.5, kFarAway, kUnitInterval, "The centre, eastward.").in("map widths").optional(),
    number("v", 0.5, kFarAway, kUnitInterval, "The centre, southward.").in("map widths").optional(),
    number("zoom", 1, {1e-6, 1e9}, {0.25, 64}, "1 shows the whole map.").logarithmic().optional(),
};
constexpr Field azimuth(double usual) {
  return number("azimuth", usual, {-1e6, 1e6}, {0, 360}, "Clockwise from north.").in("°").optional();
}
constexpr Field elevation(double usual, double lowest) {
  return number("elevation", usual, {-90, 90}, {lowest, 89}, "Above the horizon.").in("°").optional();
}
constexpr Field kCamera[] = {
    azimuth(148),
    elevation(31, 2),
    number("distance", 1.9, {0, 1e6}, {0.002, 5}, "From the point looked at.")
        .logarithmic()
        .in("map widths")
        .optional(),
    kPan[0],
    kPan[1],
};
constexpr Field kSun[] = {azimuth(238), elevation(27, 1)};
constexpr Field kWater[] = {
    boolean("visible", true, "Shows the sea.").optional(),
    number("amplitude", 0.5, {0, 1e4}, {0, 5}, "The height of the waves.").in("m").optional(),
    number("scale", 36, {0.01, 1e6}, {5, 400}, "Waves across the map.").logarithmic().optional(),
    number("speed", 1, {0, 100}, {0, 4}, "How fast the water moves.").optional(),
};
constexpr Field kWalker[] = {
    number("u", 0.5, kFarAway, kUnitInterval, "Where the walker stands, eastward.").in("map widths").optional(),
    number("v", 0.5, kFarAway, kUnitInterval, "Where the walker stands, southward.").in("map widths").optional(),
    azimuth(0),
    elevation(0, -89),
};
constexpr Field kKnobTarget[] = {
    text("path", Kind::text, "The parameter, such as Peaks.max.").required(),
    number("from", 0, {-1e12, 1e12}, kUnitInterval, "Its value at the knob's left end.").required(),
    number("to", 1, {-1e12, 1e12}, kUnitInterval, "Its value at the knob's right end.").required(),
};
constexpr Field kKnobTargetItem = group("", kKnobTarget, "");
constexpr Field kKnob[] = {
    text("label", Kind::text, "What readers see.").required(),
    list("targets", kKnobTargetItem, {1, 32}, "What it moves. Its position is read from the first.").required(),
};
constexpr Field kKnobItem = group("", kKnob, "");
constexpr const char* kLayouts[] = {"split", "2d", "3d", "tiles", "moisture", "explore", "walk"};
constexpr Field kView[] = {
    choice("layout", kLayouts, "Which views are on show.").optional(),
    layer("The layer of the 2D view.").optional(),
    text("selected", Kind::text, "The JSON Pointer of the chosen part."),
    text("drape", Kind::layer, "A layer to drape over the 3D view."),
    boolean("hillshade", true, "Shades the 2D view.").optional(),
    boolean("contours", false, "Draws contour lines.").optional(),
    boolean("relief", false, "Draws the 2D view as a shaded relief map.").optional(),
    boolean("backdrop", false, "Shows the world around the map, out to the horizon.").optional(),
    boolean("air", true, "Without air the sky is black and shadows are deep, as on a moon.").optional(),
    number("mist", 0, kUnitInterval, kUnitInterval, "How thickly mist lies in the valleys.").optional(),
    group("pan", kPan, "What the 2D view shows.").optional(),
    group("camera", kCamera, "Where the 3D view is seen from.").optional(),
    group("walker", kWalker, "Where the walk is seen from.").optional(),
    group("sun", kSun, "Where the light comes from.").optional(),
    group("water", kWater, "How the water moves.").optional(),
    list("knobs", kKnobItem, {0, 24}, "Sliders in plain words, which readers see first.").optional(),
};

constexpr Field kDocument[] = {
    integer("version", 1, {1, limits::kVersion}, {1, 1}, "The version of the format, which is 1.").required(),
    text("name", Kind::text, "The terrain's title."),
    seed("Changes every random choice at once."),
    group("world", kWorld, "The map's size in metres, its sea and its simulation grid.").listedAs("world"),
    dictionary("maps", kMapItem, {0, limits::kNodes}, "Trees of nodes, one of which is called \"height\".").required(),
    list("biomes", kBiomeItem, {0, limits::kBiomes}, "Rules that colour the map. Later ones paint over earlier ones.")
        .usually(kStandardLevels)
        .optional(),
    group("tiles", kTiles, "A tile for every cell of the world.")
        .usually(R"({"entries": [{}]})")
        .optional()
        .listedAs("tiles"),
    list("scatter", kScatterItem, {0, limits::kScatterEntries}, "Trees, rocks and other placed objects.").optional(),
    dictionary("shapes", kShapeItem, {0, limits::kShapes}, "Drawn lines and outlines, for operators to follow.")
        .optional(),
    dictionary("images", kImageItem, {0, 64}, "Imported heightmaps and masks.").optional(),
    group("view", kView, "What the author was looking at. It never changes a sample.").optional().listedAs("scene"),
};

}  // namespace

std::span<const Field> documentFields() { return kDocument; }
std::span<const Field> nodeFields() { return kNode; }
std::span<const Field> conditionFields() { return kCondition; }

std::span<const Field> commonFields(Family family) {
  if (family == Family::filter) return kFilterCommon;
  return family == Family::parent ? std::span<const Field>() : kRevision;
}

}  // namespace esker
