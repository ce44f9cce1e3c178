#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <vector>

#include "model/import/chrome/arguments.h"
#include "model/import/chrome/conventions.h"
#include "model/import/chrome/device_layouts.h"
#include "model/import/chrome/envelope.h"
#include "model/import/chrome/events.h"
#include "model/import/chrome/processes.h"
#include "model/import/chrome/span_matcher.h"

namespace opscope::chrome {

// Puts decoded chunks into a ProfileBuilder. They must come in file order, which breaks ties between equal times.
class Assembler {
 public:
  // `arguments` is null if nobody will ask for them.
  Assembler(ProfileBuilder& builder, std::shared_ptr<EventArguments> arguments);

  // `dictionary` is that of the chunk's decoder.
  void add(const DecodedChunk& chunk, const Dictionary& dictionary);
  void finish(const Envelope& envelope);

  bool sawEvents() const { return sawEvents_; }
  Faults& faults() { return faults_; }

 private:
  struct OpEntry {
    OpId id;
    uint32_t name;
    std::optional<Link::Role> launchRole;
    bool onDevice;
    bool hasCost;
    bool isHostCollective;
  };
  // From one decoder's numbers to ours, filled as they are first used.
  struct Translation {
    std::vector<std::optional<OpEntry>> ops;
    std::vector<Thread*> threads;
    std::vector<std::optional<ShapeId>> shapes;
    std::vector<Series*> series;
    std::vector<HeapDraft*> heaps;
    absl::flat_hash_map<std::pair<OpId, uint32_t>, std::optional<OpCost>> costs;  // By op and shape.
  };

  void add(const Event& event, const Dictionary& dictionary, Translation& translation);
  void addSlice(const Event& event, const OpEntry& op, ShapeId shape, Thread& thread);
  // What follows from the inputs of the track's last slice.
  void addWork(const Event& event, const OpEntry& op, const Dictionary& dictionary, Translation& translation,
               TrackDraft& track);
  void addAsync(const Event& event, const OpEntry& op, const Thread& thread);
  OpEntry opFor(std::string_view key);
  OpId inForm(OpId op, Form form);
  void closeSpans(std::vector<SpanMark> marks, bool async);
  void dropStrayZeros();

  ProfileBuilder& builder_;
  std::shared_ptr<EventArguments> arguments_;
  Processes processes_;
  Faults faults_;
  absl::flat_hash_map<const Dictionary*, Translation> translations_;
  Interner opKeys_;
  std::vector<OpEntry> ops_;  // By opKeys_, less one.
  Interner names_;
  OpDetails details_;
  absl::flat_hash_map<std::pair<OpId, Form>, OpId> forms_;
  std::vector<SpanMark> threadMarks_;
  std::vector<SpanMark> asyncMarks_;
  TimeRange nonZeroRange_ = TimeRange::none();  // Of all events but those whose start and length are both 0.
  EnumSet<Section> convertedSections_;          // The main ones, in a file from `opscope convert`.
  Tally zeros_;
  bool sawEvents_ = false;
  bool sawCorrelation_ = false;
};

}  // namespace opscope::chrome
