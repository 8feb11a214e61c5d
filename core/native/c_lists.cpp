// The C interface's lists of objects and paths. Each is the C struct, followed by the memory that it points into.
#include "c_calls.h"

namespace esker {
namespace {

struct OwnedObjects : esker_objects {
  std::vector<ScatterTexts> entries;
  std::vector<esker_object> objects;
};

struct PathArrays {
  std::vector<esker_point> points;
  std::vector<esker_warning> warnings;
};

struct OwnedPaths : esker_paths {
  std::vector<Path> found;
  std::vector<PathArrays> arrays;
  std::vector<esker_path> paths;
};

std::unique_ptr<OwnedObjects> listObjects(Engine& engine, const esker_document& document, const Area& area) {
  auto list = std::make_unique<OwnedObjects>();
  list->entries = document.facts().scatter;
  const double side = document.facts().world.size;
  finishJob(*engine.startScatter(document.document, area, false, [&](const std::vector<PlacedObject>& found) {
    for (const PlacedObject& object : found) {
      const auto& [name, model, prefab] = list->entries[object.entry];
      const esker_point position{object.u * side, object.heightMetres, object.v * side};
      list->objects.push_back({object.entry, name.c_str(), model.c_str(), prefab.c_str(), position,
                               object.rotationDegrees, object.sizeMetres});
    }
  }));
  list->count = list->objects.size();
  list->items = list->objects.data();
  return list;
}

std::unique_ptr<OwnedPaths> listPaths(Engine& engine, const Document& document) {
  auto list = std::make_unique<OwnedPaths>();
  list->found = engine.paths(document);
  list->arrays.reserve(list->found.size());
  for (const Path& path : list->found) {
    auto& [points, warnings] = list->arrays.emplace_back();
    for (const auto& [x, y, z] : path.points) points.push_back({x, y, z});
    for (const PathWarning& warning : path.warnings)
      warnings.push_back({warning.message.c_str(), warning.u, warning.v});
    list->paths.push_back({path.name.c_str(), path.kind.c_str(), path.widthMetres, points.size(), points.data(),
                           warnings.size(), warnings.data()});
  }
  list->count = list->paths.size();
  list->items = list->paths.data();
  return list;
}

}  // namespace
}  // namespace esker

esker_status esker_list_objects(esker_engine* engine, const esker_document* document, const esker_area* area,
                                esker_objects** objects) {
  return esker::guardedMaking(ESKER_BAD_REQUEST, objects, "objects", [&] {
    return esker::listObjects(*esker::notNull(engine, "engine"), *esker::notNull(document, "document"),
                              esker::areaFromC(area));
  });
}

void esker_free_objects(esker_objects* objects) { delete static_cast<esker::OwnedObjects*>(objects); }

esker_status esker_list_paths(esker_engine* engine, const esker_document* document, esker_paths** paths) {
  return esker::guardedMaking(ESKER_BAD_REQUEST, paths, "paths", [&] {
    return esker::listPaths(*esker::notNull(engine, "engine"), esker::notNull(document, "document")->document);
  });
}

void esker_free_paths(esker_paths* paths) { delete static_cast<esker::OwnedPaths*>(paths); }
