#pragma once

#include <cstddef>
#include <vector>

namespace esker {

/// Floats aligned for any vector, which keep their memory between uses.
class Buffer {
 public:
  /// What it held is lost if it has to grow.
  float* atLeast(size_t floats);

 private:
  std::vector<float> storage_;
};

}  // namespace esker
