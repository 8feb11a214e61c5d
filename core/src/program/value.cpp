#include "program/value.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kernels/pointwise.h"
#include "program/tile_bake.h"

namespace esker {
namespace {

/// Frees a chain of operations in a loop. Left to recursion, a long chain would overflow the stack.
struct OpOwner {
  explicit OpOwner(Op owned) : op(std::move(owned)) {}
  OpOwner(const OpOwner&) = delete;
  OpOwner& operator=(const OpOwner&) = delete;

  ~OpOwner() {
    thread_local std::vector<Value>* orphans = nullptr;
    if (orphans != nullptr) {
      for (Value& input : op.inputs) orphans->push_back(std::move(input));
      return;
    }
    orphans = &op.inputs;
    while (!op.inputs.empty()) {
      const Value last = std::move(op.inputs.back());
      op.inputs.pop_back();
    }
    orphans = nullptr;
  }

  Op op;
};

}  // namespace

void passInputOn(const Call& call) {
  if (call.in[0] != call.out) std::copy_n(call.in[0], call.block.samples(), call.out);
}

int Reread::finerBy() const { return std::ilogb(shrinking * std::numbers::sqrt2); }

void Cost::add(const Op& op) {
  // Crossings work out sixteen samples for each one that they keep.
  const float slowing = op.needsRows ? 2 * kLaneGroup : op.inputs.empty() && op.rereads.empty() ? kScatteredWork : 1;
  onRows += op.nanoseconds;
  onPoints += op.nanoseconds * slowing + op.nanosecondsForPoints;
}

void Cost::add(const Reread& reread, const Cost& read) {
  const bool scatters = reread.work >= kScatteredWork;
  const float times = scatters ? reread.work / kScatteredWork : reread.work;
  onRows += times * (scatters ? read.onPoints : read.onRows);
  onPoints += times * read.onPoints;
}

Value::Value(float constant)
    : Value(Op{.key = Key("constant").add(constant),
               .range = {constant, constant},
               .run = [constant](const Call& call) { kernels::fill(constant, call.out, call.block.samples()); },
               .constant = constant}) {}

Value::Value(const Value& other) noexcept = default;
Value::Value(Value&& other) noexcept = default;
[[gnu::noinline]] Value::~Value() = default;

Value& Value::operator=(Value other) noexcept {
  op_.swap(other.op_);
  return *this;
}

Value::Value(Op op) {
  op.ownKey = op.key;
  op.finestLevel = op.detail ? op.detail->level : INT_MIN;
  const auto dependOn = [&op](const Op& other, int deeper, int finer) {
    op.key.add(other.key);
    op.wraps = op.wraps || other.wraps;
    op.readsBakes = op.readsBakes || other.readsBakes;
    op.tileDepth = std::max(op.tileDepth, other.tileDepth);
    op.rereadDepth = std::max(op.rereadDepth, other.rereadDepth + deeper);
    op.slopeDepth = std::max(op.slopeDepth, other.slopeDepth);
    if (other.finestLevel != INT_MIN) op.finestLevel = std::max(op.finestLevel, other.finestLevel + finer);
  };
  for (const Value& input : op.inputs) dependOn(*input.operator->(), 0, 0);
  for (const Reread& reread : op.rereads) dependOn(*reread.value.operator->(), 1, reread.finerBy());
  if (op.detail) {
    op.readsBakes = op.readsBakes || op.detail->without->readsBakes;
    op.tileDepth = std::max(op.tileDepth, op.detail->without->tileDepth);
    op.rereadDepth = std::max(op.rereadDepth, op.detail->without->rereadDepth);
  }
  if (op.bake) {
    op.key.add(op.bake->key);
    op.readsBakes = true;
  }
  if (op.tileBake) {
    op.key.add(op.tileBake->key);
    op.wraps = op.wraps || op.tileBake->period > 0;
    op.tileDepth = std::max(op.tileDepth, op.tileBake->depth + 1);
    for (const Value& input : op.tileBake->inputs) op.readsBakes = op.readsBakes || input->readsBakes;
  }
  const auto owner = std::make_shared<OpOwner>(std::move(op));
  op_ = std::shared_ptr<const Op>(owner, &owner->op);
}

}  // namespace esker
