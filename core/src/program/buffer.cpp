#include "program/buffer.h"

#include "base/block.h"

namespace esker {

float* Buffer::atLeast(size_t floats) {
  if (storage_.size() < floats + kLaneGroup) storage_ = std::vector<float>(floats + kLaneGroup);
  const size_t misalignment = reinterpret_cast<uintptr_t>(storage_.data()) / sizeof(float) % kLaneGroup;
  return storage_.data() + (kLaneGroup - misalignment) % kLaneGroup;
}

}  // namespace esker
