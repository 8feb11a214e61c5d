#pragma once

namespace esker {

struct Interval {
  double min = 0;
  double max = 0;
};

}  // namespace esker
