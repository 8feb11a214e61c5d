#include "algorithms/processes/waves.h"

#include "base/elementary.h"
#include "program/arithmetic.h"

namespace esker {

Value phaseOf(const PlaneWave& wave, const WorldScale& world) {
  Key key("phase");
  const auto along = [&](double share, double offset) -> AxisFunction {
    const double wanted = share * wave.turnsPerMetre * world.size;
    const double turnsPerMap = wave.wraps ? std::floor(wanted + 0.5) : wanted;
    key.add(turnsPerMap).add(offset);
    return [turnsPerMap, offset](double position) {
      const double turns = (position + offset - 0.5) * turnsPerMap;
      return turns - std::floor(turns);
    };
  };
  AxisFunction ofU = along(cosDegrees(wave.angle), wave.offsetU);
  AxisFunction ofV = along(sinDegrees(wave.angle), wave.offsetV);
  return separable(key, {0, 2}, std::move(ofU), Join::add, std::move(ofV));
}

}  // namespace esker
