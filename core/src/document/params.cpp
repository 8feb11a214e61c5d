#include "document/params.h"

#include "document/json.h"
#include "document/wording.h"

namespace esker {

Params::Params(const Json& json, std::string path) : json_(&json), path_(std::move(path)) {}

bool Params::has(std::string_view key) const { return json_->contains(key); }

Params Params::operator[](std::string_view key) const { return {json_->at(key), childPath(path_, key)}; }

std::vector<Params> Params::list(std::string_view key) const {
  return has(key) ? (*this)[key].items() : std::vector<Params>();
}

std::vector<Params> Params::items() const {
  std::vector<Params> items;
  if (json_->is_object()) {
    for (const auto& [key, item] : json_->get_ref<const Json::object_t&>())
      items.emplace_back(item, childPath(path_, key));
  } else if (json_->is_array()) {
    for (const Json& item : *json_) items.emplace_back(item, childPath(path_, items.size()));
  }
  return items;
}

std::optional<Params> Params::find(std::string_view pointer) const {
  if (pointer == path_) return *this;
  if (!pointer.starts_with(path_) || pointer[path_.size()] != '/') return std::nullopt;
  for (const Params& item : items()) {
    if (auto found = item.find(pointer)) return found;
  }
  return std::nullopt;
}

std::vector<std::string> Params::keys() const {
  std::vector<std::string> keys;
  for (const auto& member : json_->get_ref<const Json::object_t&>()) keys.push_back(member.first);
  return keys;
}

double Params::number(std::string_view key) const { return json_->at(key).get<double>(); }

double Params::number(std::string_view key, size_t index) const { return json_->at(key).at(index).get<double>(); }

bool Params::flag(std::string_view key) const { return json_->at(key).get<bool>(); }

std::string Params::text(std::string_view key) const { return has(key) ? json_->at(key).get<std::string>() : ""; }

size_t Params::indexIn(std::string_view key, std::span<const char* const> choices) const {
  return static_cast<size_t>(std::find(choices.begin(), choices.end(), text(key)) - choices.begin());
}

std::vector<std::optional<double>> Params::numbers() const {
  std::vector<std::optional<double>> numbers;
  for (const Json& item : *json_) numbers.push_back(item.is_null() ? std::nullopt : std::optional(item.get<double>()));
  return numbers;
}

bool Params::isText() const { return json_->is_string(); }

const std::string& Params::text() const { return json_->get_ref<const std::string&>(); }

std::string Params::dump() const { return json_->dump(); }

void Params::addTo(Key& fingerprint, std::string_view key) const {
  const auto found = json_->find(key);
  if (found == json_->end()) {
    fingerprint.add("absent");
  } else if (found->is_number()) {
    fingerprint.add("number").add(found->get<double>());
  } else if (found->is_string()) {
    fingerprint.add("text").add(found->get_ref<const std::string&>());
  } else {
    fingerprint.add("JSON").add(found->dump());
  }
}

void Params::fail(const std::string& message) const { esker::fail(path_, {message}); }

}  // namespace esker
