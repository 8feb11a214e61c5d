// Esker's C interface, for C99 and for any language that can call it.
//
// - No function throws. One that can fail gives a status, and leaves the engine and the document usable.
// - Text is UTF-8. A pointer may be null only where that is said, and the `free` functions ignore null.
// - A function that makes something sets its last argument to it, or to null if it fails.
// - A document may be shared between threads. An engine is for one thread at a time.
// - Results have the same bits as the browser's, whatever floating-point mode the calling thread is in.
// - Later releases only add to this file: no struct gains a member, and no number changes.
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(ESKER_EXPORTS)
#define ESKER_API __declspec(dllexport)
#else
#define ESKER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming): C has its own habits.

// Errors

typedef enum esker_status {
  ESKER_OK = 0,
  /// A pointer is null, or a buffer is too small.
  ESKER_BAD_ARGUMENT = 1,
  /// The link was cut or altered, is too large, or holds a bad document.
  ESKER_BAD_LINK = 2,
  ESKER_BAD_DOCUMENT = 3,
  ESKER_UNKNOWN_PRESET = 4,
  /// An unknown layer, or an area, point or number of threads past the limits.
  ESKER_BAD_REQUEST = 5,
  ESKER_OUT_OF_MEMORY = 6,
  /// Anything else, such as a thread that the system would not start.
  ESKER_FAILED = 7
} esker_status;

/// What was wrong in this thread's last call that gave a status, or "". It lasts until the next such call.
ESKER_API const char* esker_error_message(void);
/// Likewise, a JSON Pointer to the culprit in the document or the request, or "".
ESKER_API const char* esker_error_path(void);

// Documents

typedef struct esker_document esker_document;

typedef struct esker_world {
  /// The map's side in metres, which is what 1 stands for in u and v.
  double size;
  /// The metres that a height of 1 stands for.
  double height;
  /// A height, not metres.
  double sea_level;
} esker_world;

/// Takes a whole address from the playground, or the part after its "#". Safe on untrusted input.
ESKER_API esker_status esker_open_link(const char* link, esker_document** document);
/// Takes the `size` bytes of a JSON file. Safe on untrusted input.
ESKER_API esker_status esker_open_document(const char* bytes, size_t size, esker_document** document);
ESKER_API esker_status esker_open_preset(const char* name, esker_document** document);
ESKER_API void esker_free_document(esker_document* document);

/// Counts from 0, and gives null past the last.
ESKER_API const char* esker_preset_name(size_t index);

ESKER_API esker_status esker_get_world(const esker_document* document, esker_world* world);
/// Gives JSON that lists the layers and biomes, and estimates the work. It lasts as long as the document.
ESKER_API esker_status esker_describe(const esker_document* document, const char** json);

// Engines

/// Holds threads, and a cache of erosion and other slow work. Keep one for as long as you stream.
typedef struct esker_engine esker_engine;

/// `threads` is from 1 to 256, and counts the caller's.
ESKER_API esker_status esker_create_engine(int32_t threads, esker_engine** engine);
ESKER_API void esker_free_engine(esker_engine* engine);

// Samples

/// A window of samples, anywhere in the world. Its sample (i, j) lies at u = (x + i) / (resolution - 1) eastward
/// and v = (y + j) / (resolution - 1) southward. The whole map is {n, 0, 0, n, n}.
typedef struct esker_area {
  int64_t resolution;
  int64_t x;
  int64_t y;
  int64_t width;
  int64_t height;
} esker_area;

/// Writes width * height floats, north row first. `capacity` counts floats. A null `layer` is "height".
ESKER_API esker_status esker_render(esker_engine* engine, const esker_document* document, const esker_area* area,
                                    const char* layer, float* samples, size_t capacity);
/// Writes the colour map as 4 * width * height bytes of RGBA. `capacity` counts bytes.
ESKER_API esker_status esker_render_colors(esker_engine* engine, const esker_document* document, const esker_area* area,
                                           uint8_t* rgba, size_t capacity);
/// Reads `count` pairs of u and v, and writes `count` floats: the bits that a render has at those places.
/// A null `layer` is "height". The arrays may be null if `count` is 0.
ESKER_API esker_status esker_sample(esker_engine* engine, const esker_document* document, const double* points,
                                    size_t count, const char* layer, float* samples);

// Objects and paths. A list owns all that it points to, so it may outlive its engine and its document.

/// Metres east, up and south of the map's north-west corner.
typedef struct esker_point {
  double x;
  double y;
  double z;
} esker_point;

typedef struct esker_object {
  /// Index into the document's `scatter`, whose entry gives the three texts.
  int32_t entry;
  const char* name;
  const char* model;
  const char* prefab;
  esker_point position;
  /// In degrees about the vertical.
  double rotation;
  /// Its height in metres.
  double size;
} esker_object;

typedef struct esker_objects {
  size_t count;
  const esker_object* items;
} esker_objects;

/// Finds the objects from the window's first sample up to, but not on, its last. So of chunks that share their
/// edges, exactly one has each object.
ESKER_API esker_status esker_list_objects(esker_engine* engine, const esker_document* document, const esker_area* area,
                                          esker_objects** objects);
ESKER_API void esker_free_objects(esker_objects* objects);

/// A place where the ground does not suit a road or a stream.
typedef struct esker_warning {
  const char* message;
  double u;
  double v;
} esker_warning;

typedef struct esker_path {
  /// Its filter's, or else its shape's.
  const char* name;
  /// "road" or "stream".
  const char* kind;
  /// In metres.
  double width;
  size_t point_count;
  /// Along the middle of the road's or the water's surface, at most 10 m apart.
  const esker_point* points;
  size_t warning_count;
  const esker_warning* warnings;
} esker_path;

typedef struct esker_paths {
  size_t count;
  const esker_path* items;
} esker_paths;

/// Finds the roads and streams, in the order of their filters.
ESKER_API esker_status esker_list_paths(esker_engine* engine, const esker_document* document, esker_paths** paths);
ESKER_API void esker_free_paths(esker_paths* paths);

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif
