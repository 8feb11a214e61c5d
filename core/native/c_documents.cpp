// The C interface's documents.
#include "c_calls.h"
#include "document/json.h"
#include "esker/link.h"
#include "esker/presets.h"

namespace esker {
namespace {

DocumentFacts factsOf(const Document& document) {
  const Json json = readJson(document.canonical());
  const Params root(json, "");
  const Params world = root["world"];
  DocumentFacts facts{
      {world.number("size"), world.number("height"), world.number("seaLevel")}, {}, document.describe()};
  for (const Params& entry : root.list("scatter")) {
    facts.scatter.push_back(
        {entry.text(entry.has("name") ? "name" : "model"), entry.text("model"), entry.text("prefab")});
  }
  return facts;
}

}  // namespace
}  // namespace esker

const esker::DocumentFacts& esker_document::facts() const {
  const std::lock_guard lock(mutex_);
  if (!facts_) facts_ = esker::factsOf(document);
  return *facts_;
}

esker_status esker_open_link(const char* link, esker_document** document) {
  return esker::guardedMaking(ESKER_BAD_LINK, document, "document", [&] {
    return std::make_unique<esker_document>(esker::openLink(esker::notNull(link, "link")));
  });
}

esker_status esker_open_document(const char* bytes, size_t size, esker_document** document) {
  return esker::guardedMaking(ESKER_BAD_DOCUMENT, document, "document", [&] {
    return std::make_unique<esker_document>(esker::Document::parse({esker::notNull(bytes, "bytes"), size}));
  });
}

esker_status esker_open_preset(const char* name, esker_document** document) {
  return esker::guardedMaking(ESKER_UNKNOWN_PRESET, document, "document", [&] {
    return std::make_unique<esker_document>(esker::openPreset(esker::notNull(name, "name")));
  });
}

void esker_free_document(esker_document* document) { delete document; }

const char* esker_preset_name(size_t index) {
  return index < esker::presetNames().size() ? esker::presetNames()[index] : nullptr;
}

esker_status esker_get_world(const esker_document* document, esker_world* world) {
  return esker::guardedCall(ESKER_BAD_REQUEST, [&] {
    *esker::notNull(world, "world") = esker::notNull(document, "document")->facts().world;
  });
}

esker_status esker_describe(const esker_document* document, const char** json) {
  return esker::guardedCall(ESKER_BAD_REQUEST, [&] {
    *esker::notNull(json, "json") = nullptr;
    *json = esker::notNull(document, "document")->facts().description.c_str();
  });
}
