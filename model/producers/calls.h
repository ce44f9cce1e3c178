#pragma once

#include <optional>

#include "model/profile/graphs.h"
#include "model/profile/op.h"

namespace opscope {

// What a slice of the host means for the device's work, and for the capture of it.
enum class CallRole : uint8_t {
  None,
  KernelLaunch,
  GraphLaunch,
  BeginGraphCapture,  // Launches are recorded into a graph from here on, and run nothing.
  EndGraphCapture,
  DeviceSync,  // It returns when all of the device's work is done.
  OtherSync,
  ProfilerOverhead,
};

CallRole callRoleOf(const Op& op);
// The same as asking for that role, and quick enough for each slice.
bool isGraphLaunch(const Op& op);

// What a call of a runtime puts on a stream, or into a graph; nothing for any other op.
std::optional<WorkKind> workKindOfCall(const Op& call);
// The same for the work itself. A runtime may copy and fill with kernels of its own.
WorkKind workKindOf(const Op& work);

// Why a host op may take long, as far as its name tells.
enum class HostDelay : uint8_t { Unknown, Waits, ManagesMemory, Compiles, CollectsGarbage };

HostDelay hostDelayOf(const Op& op);

// Of an op of the class Copy. Indexed ones, such as gathers and embeddings, are the model's own work. An awaited one is
// the end of XLA's asynchronous copy between two memories.
enum class CopyKind : uint8_t { ToDevice, ToHost, Awaited, Indexed, OnDevice };

CopyKind copyKindOf(const Op& op);
bool usesPageableMemory(const Op& copy);

}  // namespace opscope
