#include "app/cli/invocation.h"
#include "model/digest/digest.h"
#include "model/digest/reader.h"
#include "model/digest/writer.h"
#include "views/figures/output_file.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (invocation.outputPath().isEmpty()) invocation.fail("name the digest with -o FILE.opdigest");
  const auto digest = invocation.onlyOne(invocation.load(invocation.paths(), {.asDigests = true, .withOwners = true}),
                                         "a digest holds");
  if (!digest) return;
  const std::string bytes = digest::serialise(*digest.digest());
  // It may be kept for years, so it had better fail now.
  if (!digest::parse(bytes)) return invocation.fail(digest->file + ": holds numbers that are too large for a digest");
  invocation.failUnless(saveFile(invocation.outputPath(), invocation.paths(), QByteArray::fromStdString(bytes)));
}

}  // namespace

Subcommand digestCommand() {
  return {"digest",
          "Boils a profile down to a small file for summary, diff and ranks.",
          "opscope digest trace.json.gz -o baseline.opdigest",
          QList<QCommandLineOption>{{{"o", "output"}, "The file to write.", "FILE"}} + Invocation::profileOptions(),
          run,
          "PATH"};
}

}  // namespace opscope::cli
