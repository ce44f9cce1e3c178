#include "model/profile/op.h"

namespace opscope {
namespace {

struct Names {
  std::string_view id;
  std::string_view title;
};

// Each in the order of its enum.
constexpr std::array<Names, kOpClasses.size()> kClassNames = {{{"matmul", "Matmul"},
                                                               {"conv", "Convolution"},
                                                               {"attention", "Attention"},
                                                               {"elementwise", "Elementwise"},
                                                               {"reduction", "Reduction"},
                                                               {"copy", "Copy, layout"},
                                                               {"comm", "Communication"},
                                                               {"other", "Other"}}};
constexpr std::array<Names, 7> kSectionNames = {{{"device", "Device ops"},
                                                 {"host", "Host ops"},
                                                 {"framework", "Framework ops"},
                                                 {"device-spans", "Device spans"},
                                                 {"host-spans", "Host spans"},
                                                 {"unlisted", "Markers"},
                                                 {"untimed", "Runs without a time"}}};
constexpr std::array<Names, kTraits.size()> kTraitNames = {{{"fusion", "fusion"},
                                                            {"remat", "rematerialised"},
                                                            {"off-duty", "off duty"},
                                                            {"feed", "infeed or outfeed"},
                                                            {"collective", "collective"},
                                                            {"outer", "has inner ops"},
                                                            {"input", "input pipeline"},
                                                            {"guessed", "classed by a guess from its name"},
                                                            {"input-wait", "waits for input"},
                                                            {"sync", "waits for a device"}}};

}  // namespace

std::string_view idOf(OpClass opClass) { return kClassNames[static_cast<size_t>(opClass)].id; }
std::string_view titleOf(OpClass opClass) { return kClassNames[static_cast<size_t>(opClass)].title; }
std::string_view idOf(Side side) { return side == Side::Host ? "host" : "device"; }
std::string_view idOf(Section section) { return kSectionNames[static_cast<size_t>(section)].id; }
std::string_view titleOf(Section section) { return kSectionNames[static_cast<size_t>(section)].title; }
std::string_view idOf(Pass pass) {
  return std::array{"other", "forward", "backward", "optimizer", "input"}[static_cast<size_t>(pass)];
}
std::string_view idOf(Trait trait) { return kTraitNames[static_cast<size_t>(trait)].id; }
std::string_view titleOf(Trait trait) { return kTraitNames[static_cast<size_t>(trait)].title; }

const OpOrigin& Op::origin() const {
  static const OpOrigin kNotRecorded;
  return sharedOrigin ? *sharedOrigin : kNotRecorded;
}

}  // namespace opscope
