// Walks a document beside its descriptors, and reports what the compiler made of each part.
#include "api/structure.h"

#include "api/catalog.h"
#include "compile/compiled.h"
#include "document/format.h"
#include "document/json.h"
#include "document/wording.h"

namespace esker {
namespace {

/// For keys that are known to be new. `object[key]` would search all the others first.
Json& appendMember(Json& object, const std::string& key) {
  return object.get_ref<Json::object_t&>().emplace_back(key, nullptr).second;
}

/// The node in whose list a child or a filter stands.
std::string nodeAbove(const std::string& pointer) {
  return pointer.substr(0, pointer.rfind('/', pointer.rfind('/') - 1));
}

Json describeSteps(const Trace& trace) {
  Json steps(Json::value_t::array);
  for (const TracedStep& step : trace.steps) {
    Json& described = steps.emplace_back();
    Json& needs = described["needs"] = Json(Json::value_t::array);
    for (const size_t need : step.needs) needs.push_back(jsonNumber(static_cast<double>(need)));
    if (!step.reads.empty()) described["reads"] = step.reads;
    if (!step.definition.empty()) described["definition"] = readJson(step.definition);
  }
  for (const auto& [name, step] : trace.layers) steps[step]["layer"] = name;
  return steps;
}

/// Muted nodes and the children of a leaf are compiled, but no map waits for them.
std::vector<uint8_t> stepsThatShapeMaps(const Trace& trace) {
  std::vector<uint8_t> isReached(trace.steps.size());
  std::vector<size_t> pending;
  for (size_t step = 0; step < trace.steps.size(); ++step) {
    if (trace.steps[step].isMap) pending.push_back(step);
  }
  while (!pending.empty()) {
    const size_t step = pending.back();
    pending.pop_back();
    if (std::exchange(isReached[step], 1) != 0) continue;
    for (const size_t need : trace.steps[step].needs) pending.push_back(need);
  }
  return isReached;
}

class StructureWriter {
 public:
  StructureWriter(const CheckedDocument& document, const Trace& trace)
      : document_(document), trace_(trace), shapesMap_(stepsThatShapeMaps(trace_)) {}

  void write(Json& description) {
    visitMembers(document_.root(), documentFields(), "");
    // Or else each new member would copy the others in depth.
    description.get_ref<Json::object_t&>().reserve(description.size() + 5);
    description["items"] = std::move(items_);
    description["references"] = std::move(references_);
    description["inputs"] = std::move(inputs_);
    description["steps"] = describeSteps(trace_);
    description["slowWork"] = std::move(slowWork_);
  }

 private:
  /// `input` is the layer that enters the holder's curves, stops and trapezoids, unless it names one itself.
  void visitMembers(const Params& holder, std::span<const Field> fields, const std::string& input) {
    const bool namesLayer = holder.has("layer");
    for (const Field& field : fields) {
      if (holder.has(field.key)) visit(holder[field.key], field, namesLayer ? holder.text("layer") : input);
    }
  }

  void visit(const Params& value, const Field& field, const std::string& input) {
    if (field.itemKind != nullptr) appendMember(items_, value.path())["kind"] = field.itemKind;
    switch (field.kind) {
      case Kind::group: return visitMembers(value, field.fields(), input);
      case Kind::node: return visitMembers(value, nodeFields(), "");
      case Kind::list:
      case Kind::dictionary: return visitEntries(value, field, input);
      case Kind::operation: return visitOperator(value, field.family, input);
      case Kind::curve:
      case Kind::stops:
      case Kind::trapezoid: return addInput(value.path(), input);
      case Kind::mask: return value.isText() ? addLayerReference(value) : visitMembers(value, conditionFields(), "");
      case Kind::layer: return addLayerReference(value);
      case Kind::biome: return addBiomeReference(value);
      default: return addKeyReference(value, kindName(field.kind));
    }
  }

  void visitEntries(const Params& holder, const Field& field, const std::string& input) {
    const Field& item = field.fields()[0];
    const std::vector<std::string> keys = field.kind == Kind::dictionary ? holder.keys() : std::vector<std::string>();
    const std::vector<Params> entries = holder.items();
    for (size_t index = 0; index < entries.size(); ++index) {
      const size_t place = items_.size();
      visit(entries[index], item, input);
      if (item.itemKind == nullptr) continue;
      const std::string layer = pictureOf(item.itemKind, entries, index, keys);
      if (!layer.empty()) items_.get_ref<Json::object_t&>().data()[place].second["layer"] = layer;
    }
  }

  /// The layer that shows what an item does, if there is one.
  [[nodiscard]] std::string pictureOf(std::string_view kind, const std::vector<Params>& entries, size_t index,
                                      const std::vector<std::string>& keys) const {
    const Params& item = entries[index];
    if (kind == "map") return keys[index];
    if (kind == "node") return item.path() + ".result";
    if (kind == "biome") return document_.compiled->biomes[index].weightLayer;
    if (kind == "filter") {
      // What leaves a filter enters the next.
      return index + 1 < entries.size() ? entries[index + 1].path() + ".input" : nodeAbove(item.path()) + ".result";
    }
    if (!item.has("density")) return "";
    return item["density"].isText() ? item.text("density") : item["density"].text("layer");
  }

  void visitOperator(const Params& params, Family family, std::string input) {
    const std::string& pointer = params.path();
    if (family == Family::filter) input = pointer + ".input";
    if (family == Family::parent) {
      const std::string parent = nodeAbove(pointer.substr(0, pointer.rfind('/')));
      if (!parent.empty()) input = parent + ".own";
    }
    const Operator& entry = document_.operators.namedBy(family, params);
    visitMembers(params, commonFields(family), input);
    visitMembers(params, entry.fields, input);
    addSlowWork(params, entry);
  }

  void addSlowWork(const Params& params, const Operator& entry) {
    const auto found = trace_.bakes.find(params.path());
    if (found == trace_.bakes.end() || (params.has("strength") && params.number("strength") == 0)) return;
    if (shapesMap_[found->second[0].step] == 0) return;
    double seconds = 0;
    bool onGrid = false;
    for (const TracedBake& traced : found->second) {
      seconds += traced.bake->seconds;
      // One that keeps no grid only measures on it.
      onGrid = onGrid || (entry.usesGrid && traced.bake->gridsKept > 0);
    }
    if (seconds == 0 && !onGrid) return;
    Json& described = slowWork_.emplace_back();
    described["pointer"] = params.path();
    described["type"] = entry.type;
    described["seconds"] = seconds;
    described["onGrid"] = onGrid;
  }

  void addInput(const std::string& pointer, const std::string& input) {
    const std::string own = pointer + ".input";
    const std::string& layer = document_.compiled->curveInputs.contains(own) ? own : input;
    if (!layer.empty()) appendMember(inputs_, pointer) = layer;
  }

  /// A muted filter or a view may name a layer that does not exist.
  void addLayerReference(const Params& name) {
    const auto found = trace_.layers.find(name.text());
    if (found == trace_.layers.end()) return addReference(name, "layer", {{name.text(), ""}});
    addReference(name, "layer", trace_.steps[found->second].name);
  }

  void addBiomeReference(const Params& name) {
    const std::vector<BiomeInfo>& biomes = document_.compiled->biomes;
    const auto found = std::ranges::find(biomes, name.text(), &BiomeInfo::name);
    addReference(name, "biome", {{name.text(), found == biomes.end() ? "" : childPath(found->path, "name")}});
  }

  /// A field of kind `image` holds a key of the document's `images`, and so on for any kind with such a dictionary.
  void addKeyReference(const Params& value, const std::string& kind) {
    if (!value.isText() || !document_.root().has(kind + "s")) return;
    addReference(value, kind, {{value.text(), childPath(childPath("", kind + "s"), value.text())}});
  }

  void addReference(const Params& name, const std::string& kind, const std::vector<NamePart>& parts) {
    Json& described = references_.emplace_back();
    described["pointer"] = name.path();
    described["kind"] = kind;
    for (const NamePart& part : parts) {
      Json& spelt = described["parts"].emplace_back();
      spelt["text"] = part.text;
      if (!part.pointer.empty()) spelt["pointer"] = part.pointer;
    }
  }

  const CheckedDocument& document_;
  const Trace& trace_;
  const std::vector<uint8_t> shapesMap_;
  Json items_ = Json(Json::value_t::object);
  Json references_ = Json(Json::value_t::array);
  Json inputs_ = Json(Json::value_t::object);
  Json slowWork_ = Json(Json::value_t::array);
};

}  // namespace

void describeStructure(const CheckedDocument& document, const Trace& trace, Json& description) {
  StructureWriter(document, trace).write(description);
}

}  // namespace esker
