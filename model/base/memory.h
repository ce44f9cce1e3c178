#pragma once

namespace opscope {

// Makes the allocator give every large block its own pages. Columns then grow without copying, and a closed profile's
// memory goes back to the system. To be called once, at the start of a program.
void returnLargeBlocksWhenFreed();

}  // namespace opscope
