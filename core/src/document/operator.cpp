#include "document/operator.h"

namespace esker {

std::vector<const Operator*> OperatorList::inFamily(Family family) const {
  std::vector<const Operator*> found;
  for (const Operator* entry : entries_) {
    if (entry->family == family) found.push_back(entry);
  }
  return found;
}

const Operator* OperatorList::find(Family family, std::string_view type, int revision) const {
  for (const Operator* entry : entries_) {
    if (entry->family == family && entry->type == type && entry->revision == revision) return entry;
  }
  return nullptr;
}

const Operator& OperatorList::namedBy(Family family, const Params& params) const {
  return *find(family, params.text("type"), params.has("revision") ? params.integer("revision") : 1);
}

}  // namespace esker
