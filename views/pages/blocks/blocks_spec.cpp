#include "views/pages/blocks/blocks_spec.h"

#include <array>

#include "model/tables/data_tables.h"
#include "model/text/numbers.h"
#include "views/pages/blocks/blocks_page.h"

namespace opscope {
namespace {

using Colouring = BlocksLook::Colouring;

constexpr auto kFlags = std::to_array<Flag>({{"colour", "thread, duration or order.", "ID"},
                                             {"no-path", "leaves out the visiting path."},
                                             {"at", "shows the product as it was at this time.", "TIME"}});
constexpr auto kColourings = std::to_array<FlagChoice<Colouring>>(
    {{"thread", Colouring::Thread}, {"duration", Colouring::Duration}, {"order", Colouring::Order}});

Figure draw(const Document& document, const ViewOptions& options) {
  Figure figure = blocksFigure(document.profile(), options.scope, options.as<BlocksLook>());
  figure.data = blocksData(document.profile());
  return figure;
}

std::any readFlags(FlagReader& flags, const Profile& profile) {
  BlocksLook look{.colouring = flags.choice("colour", kColourings).value_or(BlocksLook().colouring),
                  .withPath = !flags.isSet("no-path")};
  if (!flags.isSet("at")) return look;
  if (const auto at = parseDuration(flags.value("at"))) {
    look.cursor = profile.clock.fromNs(*at);
  } else {
    flags.fail("--at takes a time with its unit, as in 1.5ms");
  }
  return look;
}

QStringList writeFlags(const ViewOptions& options, const Profile& profile) {
  const auto look = options.as<BlocksLook>();
  QStringList flags;
  if (look.colouring != BlocksLook().colouring) flags << "--colour" << flagValueOf(kColourings, look.colouring);
  if (!look.withPath) flags << "--no-path";
  if (look.cursor) flags << "--at" << flagValueOf(*look.cursor, profile.clock);
  return flags;
}

}  // namespace

constexpr ViewSpec kBlocksView = {
    .id = "blocks",
    .title = "Blocks",
    .hasData = [](const Document& document) { return !document.profile().tiles.empty(); },
    .figure = draw,
    .window = {.make = makePage<BlocksPage>, .key = "Ctrl+5", .order = 50, .shows = Evidence::Place::Blocks},
    .report = {.order = 80},
    .commandLine = {kFlags, readFlags, writeFlags},
};

}  // namespace opscope
