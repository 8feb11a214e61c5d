// The document's namespace. Every layer is declared first and worked out on demand, so that parts may refer to one
// another in any order, and a cycle is judged layer by layer. When a chain gets too deep for the stack, or it is time
// to yield, all that is under way is dropped and later started again, from the innermost out. So whatever a `make` does
// before it asks for another layer must be safe to do twice.
#pragma once

#include <deque>

#include "compile/compiled.h"
#include "compile/trace.h"
#include "document/params.h"

namespace esker {

/// What an operator gives: its value and its extra outputs.
struct Built {
  Built(Value main = 0) : value(std::move(main)) {}  // NOLINT(google-explicit-constructor): most have no outputs.

  Value value;
  std::map<std::string, Value> outputs;
  /// The parts of the cover that it replaces. See cover.h.
  std::map<std::string, Value> cover;
  std::shared_ptr<const Course> course;
};

/// Something to be worked out once, when first needed.
struct Lazy {
  /// For naming a cycle. Empty for steps that are not layers.
  std::string label;
  std::function<Built()> make;
  std::optional<Built> built;
  bool isUnderWay = false;
  /// Its place in the trace.
  size_t index = 0;
  /// How things stood when it was begun, for starting it again: the reference being followed, and its traced needs.
  std::string reachedBy = {};
  size_t earlierNeeds = 0;
};

/// One of the words that a layer's name is made of.
struct Word {
  std::string_view text;
  /// Of the thing whose `name` it is. Empty for a word that Esker chose.
  std::string_view ownerPath = {};
};

/// A release may add layers, and a stored document may already use their names. So the document's own layers win
/// over operators' outputs, and those over built-in layers. What loses its name can still be read by JSON Pointer.
class Layers {
 public:
  /// Fills in the trace, if there is one.
  explicit Layers(Trace* trace = nullptr) : trace_(trace) {}

  Lazy& defer(std::function<Built()> make);
  const Built& force(Lazy& lazy);
  /// Works something out early, without counting as a need for it.
  const Built& prepare(Lazy& lazy);
  Value valueOf(Lazy& lazy) { return force(lazy).value; }

  /// Takes a name for a map, node, filter or biome. Throws Error if it is reserved or taken.
  void claim(const std::string& name, const std::string& path);
  /// Declares a built-in layer.
  Lazy& declare(const std::string& name, LayerKind kind, const std::string& path, std::function<Built()> make);
  /// These two declare the document's own layers, and throw Error if it has one of that name already.
  Lazy& declareMap(const std::string& name, const std::string& path, std::function<Built()> make);
  Lazy& declareOwn(std::initializer_list<Word> words, LayerKind kind, const std::string& path,
                   std::function<Built()> make);
  /// These three declare `Name.part` if the owner has a name. Either way, requests can read it as `pointer.part`.
  Lazy& declarePart(const Params& owner, const std::string& part, LayerKind kind, std::function<Built()> make);
  Lazy& declareOutput(const Params& owner, const Output& output, std::function<Built()> make);
  Lazy& declarePaint(const Params& owner, const Paint& paint, std::function<Built()> make);
  /// Built-in layers that start so can still be read, but are no longer offered.
  void unlist(std::string_view prefix);
  [[nodiscard]] bool has(const std::string& name) const { return byName_.contains(name); }

  /// The layer that a document's field names.
  Value read(const Params& name) { return read(name.text(), name.path()); }
  Value read(const std::string& name, const std::string& path);
  /// Throws Error if there is no such layer, without working it out.
  Lazy& find(const std::string& name, const std::string& path);

  /// Works out every layer.
  Steps finish(Compiled& compiled);

  /// These only add to the trace.
  void noteReader(const Lazy& lazy, const Params& holder, std::string_view key = {});
  void noteNeed(const Lazy& lazy, const Lazy& needed);
  /// For the step that is under way.
  void noteDefinition(std::initializer_list<std::string_view> json);
  void noteBake(const std::string& path, const std::shared_ptr<const Bake>& bake);

 private:
  enum class Rank : uint8_t { builtIn, output, own };
  struct Named {
    Lazy* lazy;
    Rank rank;
  };

  Lazy& declareNamed(std::initializer_list<Word> words, Rank rank, LayerKind kind, const std::string& path,
                     std::function<Built()> make);
  Lazy& declareUnder(const Params& owner, Word part, Rank rank, LayerKind kind, std::function<Built()> make);
  void begin(Lazy& lazy);
  const Built& makeInnermost();
  /// Starts the innermost step again, on an empty stack. It may be put off once more.
  void resume();
  [[noreturn]] void failCycle(const Lazy& lazy) const;

  Trace* trace_;
  std::deque<Lazy> lazies_;
  std::map<std::string, std::string> claimedAt_;
  std::map<std::string, Named> byName_;
  std::vector<std::pair<std::string, Lazy*>> byPointer_;
  std::vector<LayerInfo> named_;
  std::vector<Lazy*> underWay_;
  /// How many of those are not on the stack.
  size_t putOff_ = 0;
  int begunSinceYield_ = 0;
  /// Of the reference being followed.
  std::string referencePath_;
};

[[noreturn]] void failUnknownLayer(const std::string& name, const std::vector<LayerInfo>& layers,
                                   const std::string& path, std::string_view advice = {});

}  // namespace esker
