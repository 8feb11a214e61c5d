// Walks a document beside its descriptors, and writes it out again in canonical or minimal form.
#include <map>

#include "document/format.h"
#include "document/json.h"
#include "document/scalars.h"
#include "document/shapes.h"
#include "document/wording.h"

namespace esker {
namespace {

using FieldLists = std::initializer_list<std::span<const Field>>;

constexpr const char* kInterpolations[] = {"smooth", "linear", "step"};
constexpr Field kCurveFields[] = {
    Field{.key = "keys", .kind = Kind::list}.required(),
    field::choice("interpolation", kInterpolations, ""),
};
constexpr Field kTypeField[] = {field::text("type", Kind::text, "")};

Json objectWithRoom(size_t members) {
  Json object(Json::value_t::object);
  object.get_ref<Json::object_t&>().reserve(members);  // Growing would copy every member in depth.
  return object;
}

/// For a key that is known to be new, which spares a search.
void appendMember(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

void expectObject(const Json& value, const std::string& path) {
  if (!value.is_object()) failExpecting("an object in braces", value, path);
}

void checkLength(const Field& field, size_t length, const std::string& path) {
  const auto count = static_cast<double>(length);
  if (count > field.valid.max) {
    fail(path,
         {inQuotes(field.key), " has ", numeral(count), " entries, and the limit is ", numeral(field.valid.max), "."});
  }
  if (count < field.valid.min)
    fail(path, {inQuotes(field.key), " needs at least ", numeral(field.valid.min), " entry."});
}

void refuseUnknownKeys(const Json& object, FieldLists lists, const std::string& path) {
  std::vector<std::string_view> known;
  known.reserve(16);
  for (const auto fields : lists) {
    for (const Field& field : fields) known.emplace_back(field.key);
  }
  for (const auto& member : object.get_ref<const Json::object_t&>()) {
    const std::string& key = member.first;
    if (std::ranges::find(known, key) != known.end() || (path.empty() && key == "$schema")) continue;
    fail(childPath(path, key), {"There is no field ", inQuotes(key), " here. ", suggestion(key, known), kMayBeNewer});
  }
}

/// It moves texts and points out of the document that it is given, since they can be large.
class Checker {
 public:
  Checker(Form form, OperatorList operators) : form_(form), operators_(operators) {}

  Json group(Json& value, FieldLists lists, const std::string& path) {
    expectObject(value, path);
    refuseUnknownKeys(value, lists, path);
    size_t fieldCount = 0;
    for (const auto fields : lists) fieldCount += fields.size();
    Json result = objectWithRoom(fieldCount);
    for (const auto fields : lists) {
      for (const Field& field : fields) addMember(result, value, field, path);
    }
    return result;
  }

 private:
  void addMember(Json& result, Json& object, const Field& field, const std::string& path) {
    const auto found = object.find(std::string_view(field.key));
    const bool isAbsent = found == object.end() || (field.presence == Presence::optional && found->is_null());
    if (isAbsent && field.presence == Presence::required) {
      fail(childPath(path, field.key), {"The field ", inQuotes(field.key), " is missing. ", field.help});
    }
    if (isAbsent) {
      if (field.presence == Presence::defaulted && form_ == Form::canonical)
        appendMember(result, field.key, defaultOf(field));
      return;
    }
    Json checked = check(*found, field, childPath(path, field.key));
    if (field.kind == Kind::name && checked.get_ref<const std::string&>().empty()) return;
    if (form_ == Form::minimal && field.presence == Presence::defaulted && checked == defaultOf(field)) return;
    appendMember(result, field.key, std::move(checked));
  }

  const Json& defaultOf(const Field& field) {
    if (!defaults_.contains(&field)) {
      Json usual = usualValue(field);
      Json value = check(usual, field, "");
      defaults_[&field] = std::move(value);
    }
    return defaults_[&field];
  }

  Json check(Json& value, const Field& field, const std::string& path) {
    if (&field == &kCurveFields[0]) return checkCurveKeys(value, path);
    switch (field.kind) {
      case Kind::number: return jsonNumber(checkNumber(value, field.valid, path));
      case Kind::integer:
      case Kind::seed: return jsonNumber(checkInteger(value, field.valid, path));
      case Kind::boolean: return checkBoolean(value, path);
      case Kind::choice: return checkChoice(value, {field.choices.begin(), field.choices.end()}, path);
      case Kind::color: return checkColor(value, path);
      case Kind::point:
      case Kind::range: return checkPair(value, field, path);
      case Kind::trapezoid: return checkTrapezoid(value, path);
      case Kind::points: return checkPoints(std::move(value), path);
      case Kind::moves: return checkMoves(std::move(value), path);
      case Kind::stops: return checkStops(value, path);
      case Kind::curve: return group(value, {kCurveFields}, path);
      case Kind::mask:
        return value.is_object() ? group(value, {conditionFields()}, path) : Json(checkText(value, path));
      case Kind::group: return group(value, {field.fields()}, path);
      case Kind::list: return list(value, field, path);
      case Kind::dictionary: return dictionary(value, field, path);
      case Kind::operation: return operation(value, field.family, path);
      case Kind::node: return node(value, path);
      default: checkText(value, path); return std::move(value);
    }
  }

  Json list(Json& value, const Field& field, const std::string& path) {
    if (!value.is_array()) failExpecting("a list in square brackets", value, path);
    checkLength(field, value.size(), path);
    Json result(Json::value_t::array);
    for (Json& item : value) result.push_back(check(item, field.fields()[0], childPath(path, result.size())));
    return result;
  }

  /// Sorted, with the height map first, so that the order of typing does not matter.
  Json dictionary(Json& value, const Field& field, const std::string& path) {
    expectObject(value, path);
    checkLength(field, value.size(), path);
    std::map<std::string, Json*> sorted;
    for (auto& [key, item] : value.get_ref<Json::object_t&>()) sorted[key] = &item;
    Json result = objectWithRoom(sorted.size());
    if (sorted.contains("height")) result["height"] = nullptr;
    for (const auto& [key, item] : sorted) {
      Json checked = check(*item, field.fields()[0], childPath(path, key));
      if (key == "height") {
        result[key] = std::move(checked);
      } else {
        appendMember(result, key, std::move(checked));
      }
    }
    return result;
  }

  const std::vector<std::string_view>& typesIn(Family family) {
    std::vector<std::string_view>& types = types_[static_cast<size_t>(family)];
    if (!types.empty()) return types;
    for (const Operator* entry : operators_.inFamily(family)) {
      if (entry->revision == 1) types.emplace_back(entry->type);
    }
    return types;
  }

  Json operation(Json& value, Family family, const std::string& path) {
    if (!value.is_object()) failExpecting("an object with a \"type\"", value, path);
    if (family == Family::filter && ++filters_ > limits::kFilters) {
      fail(path, {"The document has more filters than the limit of 2,000."});
    }
    const std::vector<std::string_view>& types = typesIn(family);
    if (!value.contains("type"))
      fail(childPath(path, "type"), {"The field \"type\" is missing. ", suggestion("", types)});
    const std::string_view type = checkChoice(value["type"], types, childPath(path, "type"));
    const std::string revisionPath = childPath(path, "revision");
    const double revision = value.contains("revision") ? checkInteger(value["revision"], {1, 1e9}, revisionPath) : 1;
    const Operator* entry = operators_.find(family, type, static_cast<int>(revision));
    if (entry == nullptr) {
      fail(revisionPath,
           {"Revision ", numeral(revision), " of ", inQuotes(type), " is newer than this version of Esker."});
    }
    Json result = group(value, {kTypeField, commonFields(family), entry->fields}, path);
    result["type"] = type;
    return result;
  }

  Json node(Json& value, const std::string& path) {
    if (++nodes_ > limits::kNodes) fail(path, {"The document has more nodes than the limit of 2,000."});
    if (++depth_ > limits::kTreeDepth) fail(path, {"This is nested too deep. The limit on a tree's depth is 64."});
    Json result = group(value, {nodeFields()}, path);
    --depth_;
    return result;
  }

  Form form_;
  OperatorList operators_;
  std::map<const Field*, Json> defaults_;
  std::vector<std::string_view> types_[static_cast<size_t>(Family::provider) + 1];
  int nodes_ = 0;
  int filters_ = 0;
  int depth_ = 0;
};

}  // namespace

Json checkDocument(Json document, Form form, OperatorList operators) {
  expectObject(document, "");
  // First, because a newer document's other fields would only give misleading errors.
  if (document.contains("version") && checkInteger(document["version"], {1, 1e9}, "/version") > limits::kVersion) {
    fail("/version", {"This document has version ", document["version"].dump(),
                      ", which is newer than this Esker can read (1). Open it with a newer Esker."});
  }
  Json result = Checker(form, operators).group(document, {documentFields()}, "");
  if (!result["maps"].contains("height")) fail("/maps/height", {"The document needs a map called \"height\"."});
  return result;
}

}  // namespace esker
