#pragma once

#include <cstddef>
#include <span>

// Advice to the system about pages. Of `values`, it covers those that they fill wholly.
namespace opscope {

// They are about to be written. Getting them all at once costs less than a fault for each.
void claimPages(std::span<const std::byte> values);

// They will not be read again.
void giveUpPages(std::span<const std::byte> values);

// Starts to put what was written to a file on the disk, and does not wait for it.
void startWritingBack(int descriptor);

}  // namespace opscope
