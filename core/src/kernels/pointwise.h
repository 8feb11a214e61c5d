// Sample-by-sample kernels. Buffers are aligned to 64 bytes, counts are multiples of kLaneGroup, and `out` may be an
// input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace esker::kernels {

/// Samples that are multiplied by a factor as they are read, which saves a pass over memory.
struct Scaled {
  const float* samples;
  float factor;
};

/// weight·(base + shift·reach). `shift` is null where there is none.
struct Term {
  const float* weight;
  const float* shift;
  float base;
  float reach;
};

/// `multiplyByRest` is a·(1 - b).
enum class Binary : uint8_t { add, subtract, multiply, multiplyByRest, min, max, atLeast };
enum class Unary : uint8_t { scale, divide, floor, sqrt, power };

void fill(float value, float* out, size_t count);
void binary(Binary operation, Scaled a, Scaled b, float* out, size_t count);
void withConstant(Binary operation, Scaled a, float b, float* out, size_t count);
void unary(Unary operation, const float* in, float parameter, float* out, size_t count);
void clamp(Scaled in, float low, float high, float* out, size_t count);
void mix(const float* from, const float* to, const float* weight, float* out, size_t count);
/// Adds the terms up in their order.
void sumTerms(std::span<const Term> terms, float* out, size_t count);
/// Writes the bits of four bytes, rounded from four channels, in place of each float.
void packBytes(const float* const* channels, float* out, size_t count);
/// Widens low..high to hold the samples, which need be neither aligned nor padded.
void widenToHold(const float* samples, size_t count, float& low, float& high);

}  // namespace esker::kernels
