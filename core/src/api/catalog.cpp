// Writes the descriptors out as JSON, for the TypeScript side.
#include "api/catalog.h"

#include "document/format.h"
#include "document/json.h"
#include "esker/document.h"
#include "operators/list.h"

namespace esker {
namespace {

constexpr const char* kKindNames[] = {"number", "integer", "seed",  "boolean", "choice",     "text",     "name",
                                      "layer",  "biome",   "image", "color",   "point",      "range",    "trapezoid",
                                      "curve",  "mask",    "group", "list",    "dictionary", "operator", "node",
                                      "shape",  "points",  "moves", "stops"};

}  // namespace

const char* kindName(Kind kind) { return kKindNames[static_cast<size_t>(kind)]; }

#ifndef ESKER_NO_CATALOG
namespace {

constexpr const char* kFamilyNames[] = {"source", "filter", "parent", "provider"};

Json describeFields(std::span<const Field> fields);

Json describeField(const Field& field) {
  Json json;
  json["key"] = field.key;
  json["kind"] = kindName(field.kind);
  if (field.itemKind != nullptr) json["itemKind"] = field.itemKind;
  json["help"] = field.help;
  json[field.presence == Presence::defaulted ? "default" : "example"] = usualValue(field);
  if (field.presence == Presence::required) json["required"] = true;
  if (field.valid.max > 0 || field.valid.min < 0) {
    json["min"] = jsonNumber(field.valid.min);
    json["max"] = jsonNumber(field.valid.max);
  }
  if (field.slider.max > field.slider.min) {
    Json& slider = json["slider"];
    slider["min"] = jsonNumber(field.slider.min);
    slider["max"] = jsonNumber(field.slider.max);
    slider["logarithmic"] = field.isLogarithmic;
  }
  if (field.unit != nullptr) json["unit"] = field.unit;
  for (const char* choice : field.choices) json["choices"].push_back(choice);
  if (field.kind == Kind::group) json["fields"] = describeFields(field.fields());
  if (field.kind == Kind::mask) json["fields"] = describeFields(conditionFields());
  if (field.kind == Kind::list || field.kind == Kind::dictionary) json["item"] = describeField(field.fields()[0]);
  if (field.kind == Kind::operation) json["family"] = kFamilyNames[static_cast<size_t>(field.family)];
  return json;
}

Json describeFields(std::span<const Field> fields) {
  Json list(Json::value_t::array);
  for (const Field& field : fields) list.push_back(describeField(field));
  return list;
}

Json describeOperator(const Operator& entry) {
  Json json;
  json["type"] = entry.type;
  json["revision"] = entry.revision;
  json["title"] = entry.title;
  json["help"] = entry.help;
  json["grid"] = entry.usesGrid;
  json["fields"] = describeFields(entry.fields);
  Json& outputs = json["outputs"] = Json(Json::value_t::array);
  for (const Output& output : entry.outputs) {
    Json& described = outputs.emplace_back();
    described["name"] = output.name;
    described["help"] = output.help;
  }
  return json;
}

}  // namespace

std::string catalog() {
  Json json;
  json["document"] = describeFields(documentFields());
  json["node"] = describeFields(nodeFields());
  json["limits"]["renderSide"] = jsonNumber(limits::kRenderSide);
  for (size_t index = 0; index < std::size(kFamilyNames); ++index) {
    const auto family = static_cast<Family>(index);
    Json& described = json["families"][kFamilyNames[index]];
    described["common"] = describeFields(commonFields(family));
    for (const Operator* entry : allOperators().inFamily(family))
      described["operators"].push_back(describeOperator(*entry));
  }
  return json.dump();
}
#endif

}  // namespace esker
