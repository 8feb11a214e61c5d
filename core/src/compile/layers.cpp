#include "compile/layers.h"

#include <algorithm>

#include "document/wording.h"

namespace esker {
namespace {

// These three lists are closed: a longer one would refuse documents that are valid today.
constexpr std::string_view kReserved[] = {"biome", "aboveSea", "slope", "relativeHeight", "map", "world",
                                          "tiles", "view",     "seed"};
/// Views and exports draw these, so a document's layer cannot stand in for them.
constexpr std::string_view kFirstBuiltIns[] = {"map.river", "map.lake", "map.waterLevel", "map.water"};
/// These count as the document's own layers.
constexpr std::string_view kFirstParts[] = {"own", "sum", "mask", "result", "input", "coverage", "weight"};

constexpr size_t kMostStepsOnStack = 200;
/// Most documents have fewer, and so never start anything twice.
constexpr int kStepsPerYield = 512;
constexpr int kMostNamedInCycle = 24;

struct PutOff {};

bool isAmong(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

Lazy& Layers::defer(std::function<Built()> make) {
  if (trace_ != nullptr) trace_->steps.emplace_back();
  return lazies_.emplace_back(Lazy{.label = {}, .make = std::move(make), .index = lazies_.size()});
}

const Built& Layers::force(Lazy& lazy) {
  if (trace_ != nullptr && !underWay_.empty()) noteNeed(*underWay_.back(), lazy);
  return prepare(lazy);
}

const Built& Layers::prepare(Lazy& lazy) {
  if (lazy.built) return *lazy.built;
  if (lazy.isUnderWay) failCycle(lazy);
  begin(lazy);
  if (underWay_.size() - putOff_ > kMostStepsOnStack || begunSinceYield_ >= kStepsPerYield) throw PutOff();
  return makeInnermost();
}

void Layers::begin(Lazy& lazy) {
  lazy.isUnderWay = true;
  lazy.reachedBy = referencePath_;
  if (trace_ != nullptr) lazy.earlierNeeds = trace_->steps[lazy.index].needs.size();
  underWay_.push_back(&lazy);
  ++begunSinceYield_;
}

const Built& Layers::makeInnermost() {
  Lazy& lazy = *underWay_.back();
  const Built& built = lazy.built.emplace(lazy.make());
  underWay_.pop_back();
  return built;
}

void Layers::resume() {
  const Lazy& lazy = *underWay_.back();
  referencePath_ = lazy.reachedBy;
  if (trace_ != nullptr) trace_->steps[lazy.index].needs.resize(lazy.earlierNeeds);
  putOff_ = underWay_.size();
  try {
    makeInnermost();
  } catch (const PutOff&) {  // NOLINT(bugprone-empty-catch): what is left to do stands in `underWay_`.
  }
}

void Layers::claim(const std::string& name, const std::string& path) {
  if (name.empty()) fail(path, {"A name cannot be empty."});
  if (isAmong(kReserved, name)) {
    fail(path, {"The name ", inQuotes(name), " is reserved. Choose another."});
  }
  const auto [first, isNew] = claimedAt_.emplace(name, path);
  if (!isNew) {
    fail(path, {"The name ", inQuotes(name), " is already used at ", first->second,
                ". Maps, nodes, filters and biomes all need different names."});
  }
}

Lazy& Layers::declareNamed(std::initializer_list<Word> words, Rank rank, LayerKind kind, const std::string& path,
                           std::function<Built()> make) {
  Lazy& lazy = defer(std::move(make));
  std::string& name = lazy.label;
  for (const Word& word : words) {
    if (&word != words.begin()) name += '.';
    name += word.text;
  }
  const auto [holder, isNew] = byName_.emplace(name, Named{&lazy, rank});
  if (!isNew) {
    const bool bothInsist = holder->second.rank == Rank::own && (rank == Rank::own || isAmong(kFirstBuiltIns, name));
    if (bothInsist) fail(path, {"Two layers would be called ", inQuotes(name), ". Rename one."});
    if (rank <= holder->second.rank) return lazy;
    holder->second = {&lazy, rank};
    std::erase_if(named_, [&](const LayerInfo& layer) { return layer.name == name; });
  }
  named_.push_back({name, kind});
  if (trace_ == nullptr) return lazy;
  trace_->layers[name] = lazy.index;
  for (const Word& word : words) {
    trace_->steps[lazy.index].name.push_back(
        {std::string(word.text), word.ownerPath.empty() ? "" : childPath(word.ownerPath, "name")});
  }
  return lazy;
}

Lazy& Layers::declareUnder(const Params& owner, Word part, Rank rank, LayerKind kind, std::function<Built()> make) {
  Lazy& lazy = owner.has("name")
                   ? declareNamed({{owner.text("name"), owner.path()}, part}, rank, kind, owner.path(), std::move(make))
                   : defer(std::move(make));
  byPointer_.emplace_back((owner.path() + ".").append(part.text), &lazy);
  return lazy;
}

Lazy& Layers::declare(const std::string& name, LayerKind kind, const std::string& path, std::function<Built()> make) {
  return declareNamed({{name}}, Rank::builtIn, kind, path, std::move(make));
}

Lazy& Layers::declareMap(const std::string& name, const std::string& path, std::function<Built()> make) {
  Lazy& lazy = declareOwn({{name}}, LayerKind::value, path, std::move(make));
  if (trace_ != nullptr) {
    trace_->steps[lazy.index].name[0].pointer = path;
    trace_->steps[lazy.index].isMap = true;
  }
  return lazy;
}

Lazy& Layers::declareOwn(std::initializer_list<Word> words, LayerKind kind, const std::string& path,
                         std::function<Built()> make) {
  return declareNamed(words, Rank::own, kind, path, std::move(make));
}

Lazy& Layers::declarePart(const Params& owner, const std::string& part, LayerKind kind, std::function<Built()> make) {
  return declareUnder(owner, {part}, isAmong(kFirstParts, part) ? Rank::own : Rank::output, kind, std::move(make));
}

Lazy& Layers::declareOutput(const Params& owner, const Output& output, std::function<Built()> make) {
  return declareUnder(owner, {output.name}, Rank::output, output.kind, std::move(make));
}

Lazy& Layers::declarePaint(const Params& owner, const Paint& paint, std::function<Built()> make) {
  return declareUnder(owner, {paint.name, paint.path}, Rank::own, LayerKind::mask, std::move(make));
}

void Layers::unlist(std::string_view prefix) {
  std::erase_if(named_, [&](const LayerInfo& layer) {
    return layer.name.starts_with(prefix) && byName_.at(layer.name).rank == Rank::builtIn;
  });
}

Lazy& Layers::find(const std::string& name, const std::string& path) {
  const auto found = byName_.find(name);
  if (found == byName_.end()) failUnknownLayer(name, named_, path, kMayBeNewer);
  return *found->second.lazy;
}

Value Layers::read(const std::string& name, const std::string& path) {
  Lazy& lazy = find(name, path);
  std::string outerPath = std::exchange(referencePath_, path.empty() ? referencePath_ : path);
  Value value = valueOf(lazy);
  referencePath_ = std::move(outerPath);
  return value;
}

Steps Layers::finish(Compiled& compiled) {
  double built = 0;
  for (Lazy& lazy : lazies_) {
    if (!lazy.built) begin(lazy);
    while (!underWay_.empty()) {
      if (begunSinceYield_ >= kStepsPerYield) {
        built += std::exchange(begunSinceYield_, 0);
        co_yield built / static_cast<double>(lazies_.size());
      }
      resume();
    }
  }
  for (const auto& [name, named] : byName_) compiled.layers.emplace(name, valueOf(*named.lazy));
  for (const auto& [pointer, lazy] : byPointer_) compiled.layers.emplace(pointer, valueOf(*lazy));
  compiled.namedLayers = named_;
}

void Layers::noteReader(const Lazy& lazy, const Params& holder, std::string_view key) {
  if (trace_ != nullptr) trace_->steps[lazy.index].reads = key.empty() ? holder.path() : childPath(holder.path(), key);
}

void Layers::noteNeed(const Lazy& lazy, const Lazy& needed) {
  if (trace_ != nullptr) trace_->steps[lazy.index].needs.push_back(needed.index);
}

void Layers::noteDefinition(std::initializer_list<std::string_view> json) {
  if (trace_ == nullptr || underWay_.empty()) return;
  std::string& definition = trace_->steps[underWay_.back()->index].definition;
  definition.clear();
  for (const std::string_view piece : json) definition += piece;
}

void Layers::noteBake(const std::string& path, const std::shared_ptr<const Bake>& bake) {
  if (trace_ == nullptr || underWay_.empty()) return;
  std::vector<TracedBake>& noted = trace_->bakes[path];
  // A step that was put off makes its bakes again.
  if (std::ranges::count(noted, bake, &TracedBake::bake) == 0) noted.push_back({bake, underWay_.back()->index});
}

void Layers::failCycle(const Lazy& lazy) const {
  std::string cycle;
  std::string first;
  int layers = 0;
  for (auto step = std::ranges::find(underWay_, &lazy); step != underWay_.end(); ++step) {
    if ((*step)->label.empty() || ++layers > kMostNamedInCycle) continue;
    if (first.empty()) first = inQuotes((*step)->label);
    cycle += inQuotes((*step)->label) + " needs ";
  }
  if (layers > kMostNamedInCycle) cycle += "others, and the last of those needs ";
  fail(referencePath_, {"These layers form a cycle: ", cycle, first, ". A layer cannot depend on itself."});
}

void failUnknownLayer(const std::string& name, const std::vector<LayerInfo>& layers, const std::string& path,
                      std::string_view advice) {
  if (name == "map") fail(path, {"\"map\" is the colour map, not a layer of numbers. Ask for it as colours."});
  std::vector<std::string_view> names;
  names.reserve(layers.size());
  for (const LayerInfo& layer : layers) names.emplace_back(layer.name);
  fail(path, {"There is no layer ", inQuotes(name), ". ", suggestion(name, names), advice});
}

}  // namespace esker
