// What the functions of the C interface share: its handles, and the way from exceptions to statuses.
#pragma once

#include <functional>
#include <mutex>

#include "esker/engine.h"
#include "esker/esker.h"

namespace esker {

struct ScatterTexts {
  std::string name;
  std::string model;
  std::string prefab;
};

/// What C++ callers read from a document's JSON, and C callers cannot easily.
struct DocumentFacts {
  esker_world world;
  std::vector<ScatterTexts> scatter;
  std::string description;
};

}  // namespace esker

// NOLINTBEGIN(readability-identifier-naming): the C header names them.
struct esker_document {
  explicit esker_document(esker::Document opened) : document(std::move(opened)) {}

  /// Read on first use, since that copies any images.
  [[nodiscard]] const esker::DocumentFacts& facts() const;

  esker::Document document;

 private:
  mutable std::mutex mutex_;
  mutable std::optional<esker::DocumentFacts> facts_;
};

struct esker_engine : esker::Engine {
  using Engine::Engine;
};
// NOLINTEND(readability-identifier-naming)

namespace esker {

/// A mistake in the call itself, rather than in what it asks for.
class ArgumentError : public std::invalid_argument {
 public:
  using invalid_argument::invalid_argument;
};

/// Runs the body of a C function, and keeps the message of whatever it throws. An Error gives `refusal`.
esker_status runCall(esker_status refusal, const std::function<void()>& body) noexcept;

/// Takes the body by reference, so that nothing is allocated, and nothing can throw, outside the guard.
template <class Body>
esker_status guardedCall(esker_status refusal, const Body& body) noexcept {
  return runCall(refusal, std::cref(body));
}

template <class T>
T* notNull(T* pointer, const char* argument) {
  if (pointer == nullptr) throw ArgumentError(std::string("The argument \"") + argument + "\" is null.");
  return pointer;
}

/// For a function that makes something. `make` gives it as a unique_ptr.
template <class Result, class Make>
esker_status guardedMaking(esker_status refusal, Result** result, const char* argument, const Make& make) noexcept {
  return guardedCall(refusal, [&] {
    *notNull(result, argument) = nullptr;
    *result = make().release();
  });
}

inline Area areaFromC(const esker_area* area) {
  const auto& [resolution, x, y, width, height] = *notNull(area, "area");
  return {resolution, Window{x, y, width, height}};
}

inline void finishJob(Job& job) {
  while (!job.step()) {
  }
}

}  // namespace esker
