#include "model/import/assembly/op_catalogue.h"

#include "model/import/chrome/events.h"
#include "model/import/chrome/inputs.h"
#include "model/producers/devices.h"
#include "model/producers/pytorch/costs.h"
#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {

KnownOp OpCatalogue::of(const Naming& naming) {
  chrome::joinKey(key_, naming.category, naming.like, naming.type, naming.name);
  if (const uint32_t number = namings_.intern(key_); number <= known_.size()) return known_[number - 1];

  Op op = chrome::describeOp(validUtf8(naming.name), std::string(naming.like.empty() ? naming.category : naming.like),
                             validUtf8(naming.type), false);
  op.category = validUtf8(naming.category);
  if (std::string symbol = validUtf8(plainSymbolOf(naming.symbol)); !symbol.empty() && symbol != op.name)
    op.changeOrigin().plainSymbol = std::move(symbol);
  if (driven_ == DeviceKind::Unknown) driven_ = deviceKindOfCall(op);

  KnownOp known{.order = orderRoleOf(op),
                .isHostCollective = op.side == Side::Host && op.traits.contains(Trait::Collective)};
  if (op.kind == OpKind::Runtime) known.launchRole = Link::Role::Launch;
  if (op.section == Section::DeviceOps) known.launchRole = Link::Role::Launched;
  if (op.side == Side::Host) known.nccl = nccl::roleOf(op.name);
  known.id = add(std::move(op));
  return known_.emplace_back(known);
}

OpId OpCatalogue::add(Op op) {
  const std::string identity = chrome::identityOf(op);
  return builder_.addOp(std::move(op), identity);
}

OpId OpCatalogue::inForm(OpId op, chrome::Form form) {
  const auto [entry, isNew] = forms_.try_emplace({op, form});
  if (isNew) entry->second = add(chrome::inForm(builder_.op(op), form));
  return entry->second;
}

void OpCatalogue::addInputs(TrackDraft& track, const Inputs& inputs) {
  if (inputs.dimensions.empty()) return;
  SliceDraft& slice = track.slices[track.lastSlice()];
  const std::string& name = builder_.op(slice.op).name;
  const std::string_view values = pytorch::costNeedsValues(name) ? inputs.values : "";
  chrome::joinKey(key_, inputs.dimensions, inputs.types, values);
  const auto [entry, isNew] = work_.try_emplace({slice.op, inputs_.intern(key_)});
  auto& [shape, cost] = entry->second;
  if (isNew) {
    shape = builder_.addShape(chrome::describeShapes(inputs.dimensions, inputs.types));
    if (pytorch::hasCostModel(name))
      cost = pytorch::estimateCost(name, chrome::inputsFrom(inputs.dimensions, inputs.types, values));
  }
  slice.shape = shape;
  if (cost) track.estimates.append({track.lastSlice(), *cost});
}

}  // namespace opscope
