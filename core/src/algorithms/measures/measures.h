// Measures that look at a value's surroundings, anywhere in the endless world. Lengths are in metres. Each has a
// stand-in at every coarser level, so drafts and coarse bakes get a rougher measure, and never none.
#pragma once

#include "base/world_scale.h"
#include "program/value.h"

namespace esker {

/// A Gaussian mean whose standard deviation is half of `radius`, as a disc's is.
Value blurred(const Value& value, double radius, const WorldScale& world);

/// How far it is to where `value` crosses `threshold`, from either side, over `reach`. It is within 0..1.
Value distanceToEdge(const Value& value, float threshold, double reach, const WorldScale& world);
/// The same, but exactly 0 where `value` is at least `threshold`, and only there.
Value distanceTo(const Value& value, float threshold, double reach, const WorldScale& world);

/// 0.5 on a plane, toward 1 on crests and toward 0 in hollows.
Value curvatureOf(const Value& ground, double radius, const WorldScale& world);
/// 1 where the ground falls toward the angle, which is 0 for east and 90 for south, and 0 where it falls away.
Value aspectOf(const Value& ground, double degrees, double radius, const WorldScale& world);
/// The share of the sky that the ground within `radius` leaves open.
Value openSkyOf(const Value& ground, double radius, const WorldScale& world);

}  // namespace esker
