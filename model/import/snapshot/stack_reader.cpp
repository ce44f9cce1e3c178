#include "model/import/snapshot/stack_reader.h"

#include "model/text/strings.h"

namespace opscope::snapshot {

uint32_t StackReader::frameOf(Value dict) {
  const auto [known, isNew] = framesByDict_.try_emplace(dict.payload());
  if (!isNew) return known->second;
  const auto [path, line, function] = pickle_.pick(dict, keys_);
  const int64_t number = pickle_.numberOf(line).value_or(0);
  const auto [alike, isFirst] = framesByContent_.try_emplace({path.payload(), number, function.payload()});
  if (isFirst) {
    frames_.push_back({validUtf8(pickle_.textOf(path)), number, validUtf8(pickle_.textOf(function))});
    alike->second = stacks_->addFrame(pytorch::describeFrame(frames_.back()));
  }
  return known->second = alike->second;
}

StackReader::Read StackReader::of(Value frames) {
  const auto [known, isNew] = byList_.try_emplace(pickle_.identityOf(frames));
  if (!isNew) return known->second;
  std::vector<uint32_t> ids;
  pickle_.forEachItem(frames, [&](Value frame) {
    if (frame.kind() == Value::Kind::Dict) ids.push_back(frameOf(frame));
  });
  StackId stack = 0;
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) stack = stacks_->under(stack, *id);

  const auto [read, isFirst] = byStack_.try_emplace(stack);
  if (isFirst && stack != 0) {
    std::vector<const pytorch::SnapshotFrame*> own(ids.size());
    std::ranges::transform(ids, own.begin(), [&](uint32_t id) { return &frames_[id]; });
    const pytorch::StackOwner owner = pytorch::ownerOfStack(own);
    stacks_->nodes[stack].site = stacks_->names.intern(owner.site);
    stacks_->nodes[stack].module = stacks_->names.intern(owner.module);
    read->second = {stack, owner.followsForward};
  }
  return known->second = read->second;
}

}  // namespace opscope::snapshot
