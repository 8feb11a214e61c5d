#pragma once

#include <cstddef>
#include <cstdint>

namespace esker::limits {

inline constexpr int kVersion = 1;
/// Images aside.
inline constexpr size_t kTextBytes = size_t{2} << 20;
inline constexpr int kNodes = 2000;
inline constexpr int kTreeDepth = 64;
inline constexpr int kFilters = 2000;
inline constexpr int kOctaves = 16;
inline constexpr int kCurveKeys = 256;
inline constexpr int kBiomes = 64;
inline constexpr int kRampStops = 256;
inline constexpr int kTileEntries = 256;
inline constexpr int kScatterEntries = 64;
inline constexpr int kShapes = 1000;
/// Of one shape or stroke.
inline constexpr int kShapePoints = 1000;
/// In map widths from a shape's first point. Within it, floats place a line to a hundred-thousandth of the map.
inline constexpr double kShapeSpan = 100;
inline constexpr int kStrokes = 5000;
/// Of a road or a stream.
inline constexpr double kCourseMetres = 200000;
/// The straight pieces of all shapes and strokes, counted each time that an operator draws them.
inline constexpr double kSegments = 1e6;
inline constexpr int kGridSide = 2049;
/// Of the largest square that one call renders.
inline constexpr int kRenderSide = 8193;
inline constexpr int64_t kSamples = int64_t{kRenderSide} * kRenderSide;
inline constexpr int64_t kResolution = int64_t{1} << 40;
inline constexpr int64_t kWindowOrigin = int64_t{1} << 50;
inline constexpr double kGridBytes = 1 << 30;
/// Grid filters, roads, streams, regions, and whatever needs a layer's range or mean.
inline constexpr int kGridComputations = 256;
/// Each widens the ground that those before it must cover.
inline constexpr int kTiledFilters = 24;
/// The tiles of erosion and the like that one call may need. It is an hour of work, or more.
inline constexpr double kTilesPerCall = 1 << 19;
/// Each slope of a slope costs four times as much.
inline constexpr int kNestedSlopes = 3;
/// Layers that are placed, stamped or warped, or have their slope taken, one after the other.
inline constexpr int kNestedRereads = 8;
/// Of one call to sample scattered points.
inline constexpr size_t kPoints = size_t{1} << 24;
/// Values saturate here.
inline constexpr float kMagnitude = 1 << 20;

}  // namespace esker::limits
