#include "program/arithmetic.h"

#include <algorithm>
#include <cmath>

#include "kernels/pointwise.h"

namespace esker {
namespace {

using kernels::Binary;
using kernels::Unary;

Value pointwise(const Key& key, std::vector<Value> inputs, Range range, std::function<void(const Call&)> run,
                bool isNeverMinusZero = false) {
  return Value(Op{.key = key,
                  .inputs = std::move(inputs),
                  .range = range,
                  .worksInPlace = true,
                  .run = std::move(run),
                  .isNeverMinusZero = isNeverMinusZero});
}

float apply(Binary operation, float a, float b) {
  switch (operation) {
    case Binary::add: return a + b;
    case Binary::subtract: return a - b;
    case Binary::multiply: return a * b;
    case Binary::multiplyByRest: return a * (1 - b);
    case Binary::min: return std::min(a, b);
    case Binary::max: return std::max(a, b);
    case Binary::atLeast: return a >= b ? 1.0F : 0.0F;
  }
  return 0;
}

/// Every operation here is monotone in each operand, rounding included, so the extremes lie at the corners.
Range rangeOf(Binary operation, Range a, Range b) {
  const auto [low, high] = std::minmax({apply(operation, a.min, b.min), apply(operation, a.min, b.max),
                                        apply(operation, a.max, b.min), apply(operation, a.max, b.max)});
  return {low, high};
}

Value binary(Binary operation, const Value& a, const Value& b) {
  const Range range = rangeOf(operation, a->range, b->range);
  if (range.min == range.max) return range.min;
  const float aFactor = a->factor.value_or(1);
  const float bFactor = b->factor.value_or(1);
  Key key = Key("binary").add(static_cast<int>(operation)).add(aFactor);
  if (const auto constant = b->constant) {
    const auto run = [=](const Call& call) {
      kernels::withConstant(operation, {call.in[0], aFactor}, *constant, call.out, call.block.samples());
    };
    // A sum is -0 only if both of its terms are.
    return pointwise(key.add("with").add(*constant), {unscaled(a)}, range, run,
                     operation == Binary::add && *constant != 0);
  }
  return pointwise(key.add(bFactor), {unscaled(a), unscaled(b)}, range, [=](const Call& call) {
    kernels::binary(operation, {call.in[0], aFactor}, {call.in[1], bFactor}, call.out, call.block.samples());
  });
}

Value commutative(Binary operation, const Value& a, const Value& b) {
  return a->constant ? binary(operation, b, a) : binary(operation, a, b);
}

Value unary(Unary operation, const Value& a, float parameter, Range range) {
  if (range.min == range.max) return range.min;
  return pointwise(Key("unary").add(static_cast<int>(operation)).add(parameter), {a}, range, [=](const Call& call) {
    kernels::unary(operation, call.in[0], parameter, call.out, call.block.samples());
  });
}

Value scale(const Value& a, float factor) {
  if (factor == 1) return a;
  const Range range = rangeOf(Binary::multiply, a->range, {factor, factor});
  if (range.min == range.max) return range.min;
  const auto run = [factor](const Call& call) {
    kernels::unary(Unary::scale, call.in[0], factor, call.out, call.block.samples());
  };
  return Value(Op{.key = Key("scale").add(factor),
                  .inputs = {a},
                  .range = range,
                  .worksInPlace = true,
                  .run = run,
                  .factor = factor});
}

/// One pass, so the terms must fit into an operation's inputs.
Value sumAtOnce(const std::vector<Term>& terms) {
  Op op{.key = Key("sum"), .nanoseconds = 0.15F * static_cast<float>(terms.size()), .worksInPlace = true};
  for (const Term& term : terms) {
    op.key.add(term.base).add(term.reach);
    op.inputs.push_back(term.weight);
    if (term.reach != 0) op.inputs.push_back(term.shift);
  }
  op.run = [terms](const Call& call) {
    std::array<kernels::Term, kMostInputs> placed{};
    const auto* input = call.in.data();
    for (size_t k = 0; k < terms.size(); ++k) {
      placed[k] = {*input++, terms[k].reach != 0 ? *input++ : nullptr, terms[k].base, terms[k].reach};
    }
    kernels::sumTerms({placed.data(), terms.size()}, call.out, call.block.samples());
  };
  return Value(std::move(op));
}

float narrow(double value) { return static_cast<float>(std::clamp(value, -0x1p40, 0x1p40)); }

}  // namespace

Value operator+(const Value& a, const Value& b) {
  if (a->constant == 0.0F) return b;
  return b->constant == 0.0F ? a : commutative(Binary::add, a, b);
}

Value operator-(const Value& a, const Value& b) {
  if (a->constant) return scale(b, -1) + a;
  return b->constant == 0.0F ? a : binary(Binary::subtract, a, b);
}

Value operator*(const Value& a, const Value& b) {
  if (const auto factor = a->constant) return scale(b, *factor);
  if (const auto factor = b->constant) return scale(a, *factor);
  return binary(Binary::multiply, a, b);
}

Value timesRestOf(const Value& a, const Value& b) {
  return a->constant || b->constant ? a * (1 - b) : binary(Binary::multiplyByRest, a, b);
}

Value operator/(const Value& a, float divisor) {
  const auto [low, high] = std::minmax({a->range.min / divisor, a->range.max / divisor});
  return unary(Unary::divide, a, divisor, {low, high});
}

Value min(const Value& a, const Value& b) { return a->range.max <= b->range.min ? a : commutative(Binary::min, a, b); }

Value max(const Value& a, const Value& b) { return a->range.min >= b->range.max ? a : commutative(Binary::max, a, b); }

Value atLeast(const Value& a, const Value& b) { return binary(Binary::atLeast, a, b); }

Value floor(const Value& a) { return unary(Unary::floor, a, 0, {std::floor(a->range.min), std::floor(a->range.max)}); }

Value sqrt(const Value& a) { return unary(Unary::sqrt, a, 0, {0, std::sqrt(a->range.max)}); }

Value power(const Value& a, float exponent) {
  if (exponent == 1) return a;
  if (exponent == 2) return a * a;
  return exponent == 0.5F ? sqrt(a) : unary(Unary::power, a, exponent, {0, 1});
}

Value clamp(const Value& a, float low, float high) {
  if (a->range.min >= low && a->range.max <= high) return a;
  const Range range{std::clamp(a->range.min, low, high), std::clamp(a->range.max, low, high)};
  if (range.min == range.max) return range.min;
  const float factor = a->factor.value_or(1);
  return pointwise(Key("clamp").add(low).add(high).add(factor), {unscaled(a)}, range, [=](const Call& call) {
    kernels::clamp({call.in[0], factor}, low, high, call.out, call.block.samples());
  });
}

Value saturate(const Value& a) { return clamp(a, -limits::kMagnitude, limits::kMagnitude); }

Value mix(const Value& from, const Value& to, const Value& weight) {
  if (weight->constant == 1.0F) return to;
  Value blended = from + weight * (to - from);
  if (weight->constant) return blended;
  const Range range{std::min(blended->range.min, to->range.min), std::max(blended->range.max, to->range.max)};
  return pointwise(Key("mix"), {from, to, weight}, range, [](const Call& call) {
    kernels::mix(call.in[0], call.in[1], call.in[2], call.out, call.block.samples());
  });
}

Value sumOf(const std::vector<Term>& terms) {
  std::vector<Term> pass;
  for (const Term& term : terms) {
    if (pass.size() == kMostInputs / 2) pass = {{.weight = sumAtOnce(pass), .base = 1}};
    pass.push_back(term);
  }
  return sumAtOnce(pass);
}

Value smoothstep(const Value& t) {
  const Value unit = clamp(t, 0, 1);
  return unit * unit * (3 - 2 * unit);
}

Value separable(const Key& key, Range range, AxisFunction ofU, Join join, AxisFunction ofV) {
  const Binary operation = join == Join::add ? Binary::add : join == Join::multiply ? Binary::multiply : Binary::max;
  auto run = [ofU = std::move(ofU), ofV = std::move(ofV), operation](const Call& call) {
    const Block& block = call.block;
    alignas(64) float columns[kBlockColumns];
    const auto width = static_cast<size_t>(block.columns);
    if (block.isScattered()) {
      for (size_t first = 0; first < block.samples(); first += width) {
        for (size_t i = 0; i < width; ++i) {
          columns[i] = narrow(ofU(block.pointU[first + i]));
          call.out[first + i] = narrow(ofV(block.pointV[first + i]));
        }
        kernels::binary(operation, {columns, 1}, {call.out + first, 1}, call.out + first, width);
      }
      return;
    }
    for (int i = 0; i < block.columns; ++i) columns[i] = narrow(ofU(block.u[i]));
    for (int j = 0; j < block.rows; ++j) {
      kernels::withConstant(operation, {columns, 1}, narrow(ofV(block.v[j])), call.out + j * width, width);
    }
  };
  return Value(Op{.key = key, .range = range, .run = std::move(run)});
}

Value layerOutput(const Value& a, size_t outputIndex) {
  if (outputIndex == 0 && a->isNeverMinusZero) return a;
  const float factor = a->factor.value_or(1);
  return pointwise(Key("layer").addBits(outputIndex).add(factor), {unscaled(a)}, a->range, [=](const Call& call) {
    kernels::withConstant(Binary::add, {call.in[0], factor}, 0, call.out, call.block.samples());
  });
}

Value pictureOutput(const std::array<Value, 4>& channels, size_t outputIndex) {
  return pointwise(Key("picture").addBits(outputIndex), {channels.begin(), channels.end()}, {},
                   [](const Call& call) { kernels::packBytes(call.in.data(), call.out, call.block.samples()); });
}

}  // namespace esker
