// nlohmann/json frees a list by moving all that it holds through a stack on the heap, to survive any depth. For a
// drawing, that takes as long as reading it. Documents are of limited depth, so the linker takes this definition first.
#include <nlohmann/json.hpp>

template <>
void nlohmann::ordered_json::json_value::destroy(value_t type) {
  if (type == value_t::object) delete object;
  if (type == value_t::array) delete array;
  if (type == value_t::string) delete string;
  if (type == value_t::binary) delete binary;
}
