#include "app/cli/invocation.h"
#include "model/analysis/digest.h"
#include "model/import/digest/digest_writer.h"
#include "views/canvas/text.h"
#include "views/figures/output_file.h"

namespace opscope::cli {
namespace {

void run(Invocation& invocation) {
  if (invocation.value("output").empty()) invocation.fail("name the digest with -o FILE.opdigest");
  const auto digest =
      invocation.onlyOne(invocation.load(invocation.paths(), {.reduce = reduceToDigest}), "a digest holds");
  if (!digest) return;
  invocation.failUnless(saveFile(qt(invocation.value("output")), invocation.paths(),
                                 QByteArray::fromStdString(digest::serialise(*digest))));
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
