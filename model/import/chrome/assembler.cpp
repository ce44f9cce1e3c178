#include "model/import/chrome/assembler.h"

#include <fmt/format.h>

#include "model/import/chrome/collective_fields.h"
#include "model/import/chrome/conventions.h"
#include "model/import/chrome/converted.h"
#include "model/import/chrome/inputs.h"
#include "model/import/chrome/json_tokens.h"
#include "model/import/chrome/launches.h"
#include "model/import/chrome/merged_ranks.h"
#include "model/import/chrome/origin_arguments.h"
#include "model/producers/devices.h"
#include "model/producers/pytorch/costs.h"
#include "model/text/numbers.h"

namespace opscope::chrome {
namespace {

using Kind = Event::Kind;
using Role = Link::Role;

template <typename Entry, typename Make>
Entry& translated(std::vector<Entry>& table, uint32_t local, Make make) {
  if (local >= table.size()) table.resize(local + 1);
  if (!table[local]) table[local] = make();
  return table[local];
}

}  // namespace

Assembler::Assembler(ProfileBuilder& builder, std::shared_ptr<EventArguments> arguments)
    : builder_(builder), arguments_(std::move(arguments)), processes_(builder) {}

void Assembler::add(const DecodedChunk& chunk, const Dictionary& dictionary) {
  Translation& translation = translations_[&dictionary];
  // `convert` gives slices that overlap threads of their own, and says beforehand whose they are.
  for (const Metadata& metadata : chunk.metadata) {
    if (metadata.name != "thread_continues") continue;
    Thread* continued = &processes_.continueThread(dictionary.threads[metadata.thread], metadata.value);
    translated(translation.threads, metadata.thread, [&] { return continued; }) = continued;
  }
  auto block = chunk.blocks.begin();
  auto collective = chunk.collectives.begin();
  auto number = chunk.autogradNumbers.begin();
  auto named = chunk.namedLaunches.begin();
  auto wait = chunk.waits.begin();
  for (size_t index = 0; index < chunk.events.size(); ++index) {
    add(chunk.events[index], dictionary, translation);
    const auto moveToSlice = [&](auto row, auto table) {
      TrackDraft& track = *translation.threads[chunk.events[index].thread]->draft;
      row.slice = track.lastSlice();
      (track.*table).append(row);
    };
    if (number != chunk.autogradNumbers.end() && number->slice == index)
      moveToSlice(*number++, &TrackDraft::autogradNumbers);
    if (named != chunk.namedLaunches.end() && named->slice == index) moveToSlice(*named++, &TrackDraft::namedLaunches);
    for (; wait != chunk.waits.end() && wait->streams.slice == index; ++wait) {
      moveToSlice(wait->streams, &TrackDraft::streamWaits);
      if (wait->recordCall)
        translation.threads[chunk.events[index].thread]->draft->linkLastSlice(*wait->recordCall, Role::Awaits);
    }
    for (; block != chunk.blocks.end() && block->slice == index; ++block) {
      translation.threads[chunk.events[index].thread]->draft->tileLastSlice(*block);
    }
    for (; collective != chunk.collectives.end() && collective->first == index; ++collective) {
      TrackDraft& track = *translation.threads[chunk.events[index].thread]->draft;
      track.collectives.append({track.lastSlice(), builder_.addCollectiveCall(collective->second)});
    }
  }
  for (const CounterSample& sample : chunk.samples) {
    Series* series = translated(translation.series, sample.series,
                                [&] { return &processes_.series(dictionary.series[sample.series]); });
    series->samples.push_back({sample.time, sample.value});
  }
  for (auto [entry, key, failed] : chunk.memory) {
    HeapDraft& heap =
        *translated(translation.heaps, key, [&, id = key] { return &processes_.heap(dictionary.series[id]); });
    entry.thread = translated(translation.threads, entry.thread, [&, id = entry.thread] {
                     return &processes_.thread(dictionary.threads[id]);
                   })->draft->number;
    if (failed) heap.failures.emplace_back(entry.time, entry.bytes);
    if (!failed) heap.entries.push_back(entry);
  }
  for (const Metadata& metadata : chunk.metadata) {
    applyMetadata(processes_.thread(dictionary.threads[metadata.thread]), metadata);
  }
  faults_.merge(chunk.faults);
  sawEvents_ = sawEvents_ || !chunk.events.empty() || !chunk.samples.empty() || !chunk.memory.empty();
}

void Assembler::add(const Event& event, const Dictionary& dictionary, Translation& translation) {
  Thread& thread = *translated(translation.threads, event.thread,
                               [&] { return &processes_.thread(dictionary.threads[event.thread]); });
  if (event.kind == Kind::FlowStart || event.kind == Kind::FlowStep || event.kind == Kind::FlowEnd) {
    const Role role =
        event.kind == Kind::FlowStart ? Role::Out : (event.kind == Kind::FlowStep ? Role::Through : Role::In);
    const FlowPoint point{event.time, event.key, role, role == Role::In && !event.bindsToEnclosing};
    if (arguments_) thread.draft->flowPoints.append(point);
    if (event.launch != LaunchFlow::None) thread.launchPoints.push_back({point, event.launch});
    return;
  }
  if (event.time == 0 && event.length == 0 && event.kind == Kind::Complete) {
    zeros_.note(event.offset);
  } else {
    nonZeroRange_.extend({event.time, event.time + event.length});
  }
  sawCorrelation_ = sawCorrelation_ || event.hasCorrelation;
  const OpEntry op = *translated(translation.ops, event.op, [&] { return opFor(dictionary.ops[event.op]); });
  if (event.kind == Kind::AsyncBegin || event.kind == Kind::AsyncEnd || event.kind == Kind::AsyncInstant) {
    return addAsync(event, op, thread);
  }
  const ShapeId shape = *translated(translation.shapes, event.shape, [&] {
    const auto [dimensions, types] = splitKey<2>(dictionary.shapes[event.shape]);
    return builder_.addShape(describeShapes(dimensionsAsList(dimensions), typesAsList(types)));
  });
  addSlice(event, op, shape, thread);
  if ((op.hasCost || op.isHostCollective) && event.kind == Kind::Complete)
    addWork(event, op, dictionary, translation, *thread.draft);
}

void Assembler::addWork(const Event& event, const OpEntry& op, const Dictionary& dictionary, Translation& translation,
                        TrackDraft& track) {
  const auto inputs = [&] { return splitKey<3>(dictionary.shapes[event.shape]); };
  if (op.isHostCollective) {
    const CollectiveCall call = collectiveFrom(builder_.op(op.id).collective, inputs()[0], inputs()[1]);
    return track.collectives.append({track.lastSlice(), builder_.addCollectiveCall(call)});
  }
  const auto [cost, isNew] = translation.costs.try_emplace({op.id, event.shape});
  if (isNew) cost->second = pytorch::estimateCost(builder_.op(op.id).name, std::apply(inputsFrom, inputs()));
  if (cost->second) track.estimates.append({track.lastSlice(), *cost->second});
}

void Assembler::addSlice(const Event& event, const OpEntry& op, ShapeId shape, Thread& thread) {
  TrackDraft& track = *thread.draft;
  if (event.kind == Kind::Begin || event.kind == Kind::End) {
    const bool begins = event.kind == Kind::Begin;
    threadMarks_.push_back({event.time, reinterpret_cast<uintptr_t>(&thread), event.offset, op.name,
                            begins ? &track : nullptr, static_cast<uint32_t>(track.slices.size())});
    if (!begins) return;
  }
  const bool instant = event.kind == Kind::Instant;
  track.slices.append({event.time, event.length, instant ? inForm(op.id, Form::Instant) : op.id, shape});
  if (arguments_) track.locateLastSlice(event.offset);
  thread.firstOffset = std::min(thread.firstOffset, event.offset);
  thread.lastOffset = event.offset;
  if (event.kind == Kind::Complete)
    thread.rankArgument = thread.rankArgument.value_or(event.rank) == event.rank ? event.rank : Event::kNoRank;
  if (event.device >= 0 && op.onDevice) thread.process->deviceNumber = event.device;
  thread.onDevice = thread.onDevice || (op.onDevice && !instant);
  if (event.hasCorrelation && op.launchRole && !instant) track.linkLastSlice(event.correlation, *op.launchRole);
  if (event.flowsIn || event.flowsOut) {
    track.linkLastSlice(event.key, !event.flowsIn ? Role::Out : (event.flowsOut ? Role::Through : Role::In));
  }
}

void Assembler::addAsync(const Event& event, const OpEntry& op, const Thread& thread) {
  if (event.kind == Kind::AsyncEnd) {
    asyncMarks_.push_back({event.time, event.key, event.offset, op.name, nullptr, 0});
    return;
  }
  TrackDraft& track = processes_.asyncTrack(thread, builder_.op(op.id).category);
  const bool begins = event.kind == Kind::AsyncBegin;
  if (begins) {
    asyncMarks_.push_back(
        {event.time, event.key, event.offset, op.name, &track, static_cast<uint32_t>(track.slices.size())});
  }
  track.slices.append({event.time, 0, inForm(op.id, begins ? Form::Async : Form::Instant)});
  if (arguments_) track.locateLastSlice(event.offset);
}

Assembler::OpEntry Assembler::opFor(std::string_view key) {
  const uint32_t number = opKeys_.intern(key);
  if (number <= ops_.size()) return ops_[number - 1];
  const auto [name, category, type, step, frameworkOp, detail] = splitKey<6>(key);
  Op op = describeOp(unescaped(name), unescaped(category), unescaped(type), step == "step");
  if (!frameworkOp.empty() && !op.sharedOrigin)
    op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.frameworkOp = unescaped(frameworkOp)});
  if (op.category == "kernel" && !detail.empty())
    op.sharedOrigin = std::make_shared<OpOrigin>(OpOrigin{.scope = scopeOfCallStack(detail)});
  const auto parts = splitKey<6 + OriginArguments::kParts>(key);
  OriginArguments::fromParts(std::span(parts).last<OriginArguments::kParts>()).describe(op);
  const std::optional<ConvertedOp> converted = restoreConverted(step, op);
  if (converted && converted->main) convertedSections_.insert(op.section);
  processes_.noteDeviceKind(op.category == "Node" ? deviceKindOfName(detail) : deviceKindOfCall(op));
  OpEntry entry{.id = 0,
                .name = names_.intern(op.name),
                .launchRole = {},
                .onDevice = op.side == Side::Device,
                .hasCost = pytorch::hasCostModel(op.name),
                .isHostCollective = op.side == Side::Host && op.traits.contains(Trait::Collective)};
  if (op.kind == OpKind::Runtime) entry.launchRole = Role::Launch;
  if (op.side == Side::Device && op.kind != OpKind::Annotation) entry.launchRole = Role::Launched;
  if (converted) entry.launchRole = op.side == Side::Host ? Role::Launch : Role::Launched;
  const std::string identity = converted ? std::to_string(converted->row) : identityOf(op);
  entry.id = builder_.addOp(std::move(op), identity);
  if (!detail.empty()) details_[entry.id] = unescaped(detail);
  return ops_.emplace_back(entry);
}

OpId Assembler::inForm(OpId op, Form form) {
  if (const auto known = forms_.find(std::pair(op, form)); known != forms_.end()) return known->second;
  Op other = chrome::inForm(builder_.op(op), form);
  const std::string identity = identityOf(other);
  return forms_[std::pair(op, form)] = builder_.addOp(std::move(other), identity);
}

void Assembler::finish(const Envelope& envelope) {
  dropStrayZeros();
  closeSpans(std::move(threadMarks_), false);
  closeSpans(std::move(asyncMarks_), true);
  readRankLabels(processes_);
  if (convertedSections_.empty()) {
    findDevicesByLayout(processes_, builder_, details_);
    tieByFlows(processes_, sawCorrelation_);
    tieByNodes(processes_, builder_, details_);
  } else {
    builder_.preferSections({convertedSections_});
  }
  if (const size_t untied = keepRanksApart(processes_); untied > 0) {
    builder_.warn(fmt::format(
        "Several processes use the same correlation ids, and the file does not say which device is whose. So {} on "
        "devices cannot be tied to a launch; open the ranks' own files for that.",
        countOf(static_cast<int64_t>(untied), "slice")));
  }
  processes_.finish(envelope);
  for (const Thread& thread : processes_.threads()) thread.draft->track.arguments = arguments_;

  constexpr double kYear2001 = 1e18;
  if (envelope.baseTimeNs || (nonZeroRange_.valid() && builder_.clock().toNs(nonZeroRange_.begin) > kYear2001)) {
    builder_.clock().epochNs = envelope.baseTimeNs.value_or(0);
  }
  if (const auto& group = envelope.onlyGroup) fillInOnlyGroup(builder_.collectiveCalls(), group->first, group->second);
  // A merged file keeps the envelope of its first rank.
  const bool merged = processes_.holdsRanks();
  if (!merged) builder_.setRank(envelope.rank);
  for (const Property& fact : envelope.facts) {
    if (!merged || fact.name != "Rank") builder_.addFact(fact.name, fact.value);
  }
  faults_.merge(envelope.faults);
  for (std::string& warning : faults_.warnings()) builder_.warn(std::move(warning));
  for (const std::string& warning : envelope.warnings) builder_.warn(warning);
}

// Async spans that are open when a recording starts or stops are normal, and in no total, so they get no warning.
void Assembler::closeSpans(std::vector<SpanMark> marks, bool async) {
  matchSpans(std::move(marks), [&](const SpanMark* begin, const SpanMark* end) {
    if (begin == nullptr) {
      if (!async) faults_.loneEnds.note(end->offset);
      return;
    }
    SliceDraft& slice = begin->track->slices[begin->slice];
    slice.length = (end != nullptr ? end->time : nonZeroRange_.end) - slice.start;
    if (end == nullptr) {
      slice.op = inForm(slice.op, Form::Unfinished);
      if (!async) faults_.unfinished.note(begin->offset);
    } else if (arguments_) {
      arguments_->pair(begin->offset, end->offset);
    }
  });
}

// Kineto writes 0 for the times of GPU work that it lost. In a trace that really starts at 0, the rest is not far away.
void Assembler::dropStrayZeros() {
  constexpr Ticks kSecond = 1'000'000'000;
  if (zeros_.count == 0 || !nonZeroRange_.valid() || nonZeroRange_.begin <= std::max(kSecond, nonZeroRange_.length()))
    return;
  for (const Thread& thread : processes_.threads()) {
    for (SliceDraft& slice : thread.draft->slices) {
      if (slice.start == 0 && slice.length == 0) slice.length = SliceDraft::kDropped;
    }
  }
  faults_.zeroTimes.merge(zeros_);
}

}  // namespace opscope::chrome
