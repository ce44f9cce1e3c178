#include "model/import/chrome/event_fields.h"

#include <absl/container/flat_hash_map.h>

namespace opscope::chrome {

std::string_view keyText(const char* key) {
  size_t length = 0;
  while (key[length] != '"') length += key[length] == '\\' ? 2 : 1;
  return {key, length};
}

Meaning meaningOf(const char* key) {
  using enum Meaning;
  static const absl::flat_hash_map<std::string_view, Meaning> kMeanings = {{"Input Dims", Dimensions},
                                                                           {"Input dims", Dimensions},
                                                                           {"input_type_shape", Dimensions},
                                                                           {"Input type", ElementTypes},
                                                                           {"Concrete Inputs", Values},
                                                                           {"Collective name", Collective},
                                                                           {"Process Group Name", Collective},
                                                                           {"correlation", Correlation},
                                                                           {"op_name", OpType},
                                                                           {"hlo_category", OpType},
                                                                           {"block", Block},
                                                                           {"rank", Rank},
                                                                           {"device", Device},
                                                                           {"cuda_sync_kind", SyncKind},
                                                                           {"tf_op", FrameworkOp},
                                                                           {"step_num", StepNumber},
                                                                           {"opscope", Converted},
                                                                           {"call_stack", Detail},
                                                                           {"parent_name", Detail},
                                                                           {"provider", Detail},
                                                                           {"Task Type", Detail},
                                                                           {"desc", Detail},
                                                                           {"Sequence number", Sequence},
                                                                           {"Fwd thread id", ForwardThread},
                                                                           {"Call stack", CallStack},
                                                                           {"stack", Tracebacks},
                                                                           {"num_warps", Warps},
                                                                           {"num_stages", Stages},
                                                                           {"kernel", Kernel},
                                                                           {"kernel_file", KernelFile},
                                                                           {"kernel_kwargs", KernelKwargs},
                                                                           {"Device Type", DeviceType},
                                                                           {"Device Id", DeviceId},
                                                                           {"Total Allocated", TotalAllocated},
                                                                           {"Total Reserved", TotalReserved},
                                                                           {"Bytes", Bytes},
                                                                           {"Addr", Address}};
  const auto known = kMeanings.find(keyText(key));
  return known == kMeanings.end() ? None : known->second;
}

Field fieldNamed(const char* key) {
  if (keyIs(key, "ph")) return &EventFields::phase;
  if (keyIs(key, "name")) return &EventFields::name;
  if (keyIs(key, "cat")) return &EventFields::category;
  if (keyIs(key, "pid")) return &EventFields::pid;
  if (keyIs(key, "tid")) return &EventFields::tid;
  if (keyIs(key, "ts")) return &EventFields::time;
  if (keyIs(key, "dur")) return &EventFields::length;
  if (keyIs(key, "id")) return &EventFields::id;
  if (keyIs(key, "bp")) return &EventFields::bindPoint;
  if (keyIs(key, "bind_id")) return &EventFields::bindId;
  if (keyIs(key, "flow_in")) return &EventFields::flowIn;
  if (keyIs(key, "flow_out")) return &EventFields::flowOut;
  if (keyIs(key, "scope")) return &EventFields::scope;
  return &EventFields::unused;
}

}  // namespace opscope::chrome
