#include "algorithms/drainage/courses.h"

#include <algorithm>
#include <cmath>

#include "base/elementary.h"

namespace esker {

void straighten(std::vector<Station>& stations, int index) {
  Station& own = stations[index];
  if (own.down == index || own.up == index) return;
  const Point down = stations[own.down].at;
  const Point up = stations[own.up].at;
  own.at = {(own.at.x + down.x + up.x) / 3, (own.at.y + down.y + up.y) / 3};
}

void planMeander(std::vector<Station>& stations, int index, const Grid& ground, float amount, float headroom,
                 Seed seed) {
  Station& own = stations[index];
  if (own.down == index) return;
  const Station& down = stations[own.down];
  // A meander is about a dozen widths long, and no two are alike.
  const float wavelength = 20 * own.halfWidth + static_cast<float>(ground.side) / 64;
  const float frequency = 32 / static_cast<float>(ground.side);
  const Point whim = driftAt(seed, {own.at.x * frequency, own.at.y * frequency});
  own.phase = down.phase + 360 * (1 + 0.7F * whim.x) / wavelength;
  if (own.isInLake) return;

  const Point up = stations[own.up].at;
  const Point along{down.at.x - up.x, down.at.y - up.y};
  const float length = std::sqrt(along.x * along.x + along.y * along.y) + 1e-3F;
  const float reach = 0.25F * amount * wavelength * (1 + 0.6F * whim.y) * static_cast<float>(sinDegrees(own.phase));
  const Point swing{along.y * reach / length, -along.x * reach / length};
  const float rise = (bilinearAt(ground, {own.at.x + swing.x, own.at.y + swing.y}) - own.level) / headroom;
  const float room = 1 / (1 + std::min(rise * rise, 1e9F));
  // Eased in from downstream, so that a branch follows its trunk and leaves a mouth or a lake without a kink.
  const float ease = std::min(8 / wavelength, 1.0F);
  own.swing = {down.swing.x + ease * (room * swing.x - down.swing.x),
               down.swing.y + ease * (room * swing.y - down.swing.y)};
}

}  // namespace esker
