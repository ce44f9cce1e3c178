#include <fmt/format.h>

#include <QStringEncoder>
#include <QTest>
#include <functional>

#include "model/analysis/ops/slice_details.h"
#include "model/digest/digest.h"
#include "model/digest/writer.h"
#include "model/text/markup.h"
#include "tests/support/packing.h"
#include "tests/support/profiles.h"

using namespace opscope;
using namespace opscope::test;

namespace {

using Rewrite = std::function<std::string(const std::string&)>;

// All that is known of the profiles in it, and the arguments of a slice.
std::string contentOf(const std::string& bytes) {
  const LoadResult result = loadAll(writeFile("input", bytes));
  std::string content = result.failures.empty() ? "" : "failed: " + result.failures[0].cause;
  for (const auto& profile : result.profiles) {
    content += digest::serialise(*profile.asDigest());
    if (profile->slices.size() == 0) continue;
    for (const Property& argument : detailsOf(*profile, static_cast<SliceId>(profile->slices.size() / 2)).arguments)
      content += argument.name + argument.value;
  }
  return content;
}

// In `pattern`, {0} is the line and {1} a number that grows in width.
Rewrite eachLine(const char* pattern) {
  return [pattern](const std::string& text) {
    std::string rewritten;
    size_t number = 0;
    for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
      end = std::min(text.find('\n', at), text.size());
      rewritten += fmt::format(fmt::runtime(pattern), text.substr(at, end - at), number += 7);
    }
    return rewritten;
  };
}

Rewrite around(const char* before, const char* after) {
  return [=](const std::string& text) { return before + text + after; };
}

Rewrite encoded(QStringEncoder::Encoding encoding) {
  return [=](const std::string& text) {
    return QByteArray(QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(QString::fromStdString(text)))
        .toStdString();
  };
}

Rewrite both(const Rewrite& first, const Rewrite& second) {
  return [=](const std::string& text) { return second(first(text)); };
}

void requireSame(const std::vector<std::string>& paths, const std::vector<Rewrite>& rewrites) {
  for (const std::string& path : paths) {
    const std::string plain = unpacked(path);
    const std::string expected = contentOf(plain);
    QVERIFY2(expected.size() > 100, path.c_str());
    QVERIFY2(!expected.starts_with("failed"), path.c_str());
    for (size_t index = 0; index < rewrites.size(); ++index)
      QVERIFY2(contentOf(rewrites[index](plain)) == expected, fmt::format("{}, variant {}", path, index).c_str());
  }
}

std::vector<std::string> logs() {
  return {samplePath("ruy-768.trace"),
          samplePath("ruy-profile.txt"),
          samplePath("nd4j-bert-synthetic.txt.gz"),
          samplePath("torch-xla-synthetic.txt.gz"),
          dataPath("dialect_old_t4.trace"),
          samplePath("litert-synthetic.txt"),
          dataPath("dialect_seconds_t2.trace"),
          dataPath("nd4j_synthetic_odd_names.txt"),
          dataPath("xrt_synthetic.pbtxt")};
}

std::vector<std::string> texts() {
  std::vector<std::string> paths = logs();
  paths.push_back(dataPath("torch-train.json.gz"));
  paths.push_back(writeFile("unclosed", "[" + slice("naïve 🙂", 0, 2) + ",\n" + slice("b", 3, 1) + ",\n"));
  return paths;
}

}  // namespace

class VariantsTest : public QObject {
  Q_OBJECT

 private slots:
  void textsReadTheSameHoweverTheyWereSaved() {
    const Rewrite crlf = eachLine("{0}\r\n");
    const Rewrite fenced = around("```text\n", "\n```\n");
    const Rewrite coloured = eachLine("\x1B[1;32m{0}\x1B(B\x1B[m\n");
    requireSame(texts(), {crlf, around("\xEF\xBB\xBF", ""), both(crlf, encoded(QStringEncoder::Utf16LE)),
                          encoded(QStringEncoder::Utf16BE), eachLine("\n{0}\n \n"), coloured, fenced,
                          around("I ran\n```\npython train.py\n```\nand got:\n\n~~~\n", "\n~~~\nAny idea?\n"),
                          both(both(fenced, coloured), both(crlf, encoded(QStringEncoder::Utf16LE)))});
  }

  void logsReadTheSameUnderAnyPrefix() {
    requireSame(
        logs(),
        {eachLine("[rank0]: {0}\n"), eachLine("[rank0]:{0}\n"), eachLine("2026-01-05T10:11:12.{1:07}Z {0}\n"),
         eachLine("2026-01-05 10:11:12,{1} [rank0]: {0}\n"), eachLine("[{1:5}.25] {0}\n"),
         eachLine("\x1B[36m(Worker pid={1})\x1B[0m {0}\r\n"), eachLine("I0105 10:11:12.5 {1} train.py:88] {0}\n"),
         eachLine("node-3.cluster\t0: {0}\n"), eachLine("2026-01-05T10:11:12.{1:07}Z{0}\n"),
         eachLine("10:11:12.{1:07}{0}\n"), eachLine("10:11:12 {1:<8}{0}\n")});
  }

  void aReportMayLieFarDownALog() {
    std::string before = "{\"lr\": 0.1}\n" + std::string(4096, '\0') + '\n';
    for (int line = 0; line < 9000; ++line) before += "loading the next shard\n";
    requireSame(logs(), {[&](const std::string& text) { return before + text + "\nDone.\n"; }});
  }

  void logsMayBeIndentedAsOnAWebPage() {
    requireSame(logs(), {[](const std::string& text) {
                  return QString::fromStdString(text).replace("  ", "\u00A0\u00A0").toStdString();
                }});
  }

  void everyFormatReadsFromEveryPacking() {
    std::vector<std::string> paths = texts();
    paths.insert(paths.end(), {samplePath("jax-transformer.xplane.pb.gz"), samplePath("iree-cnn.ireeprof.gz"),
                               dataPath("xrt_synthetic.pb"), dataPath("version1-torch.opdigest")});
    const Rewrite zip = [](const std::string& content) { return zipOf({{"a/profile", content}}); };
    const Rewrite tar = [](const std::string& content) { return tarOf({{"a/profile", content}}); };
    requireSame(paths, {gzipOf, zstdOf, both(gzipOf, gzipOf), zip, tar, both(tar, gzipOf), both(gzipOf, zip)});
  }

  void aColourCodeMayBeCutBetweenTwoReads() {
    std::string plain;
    QCOMPARE(appendWithoutColourCodes("a\x1B[0mb\x1B"
                                      "c\x1B[38;5",
                                      plain),
             8U);
    QCOMPARE(plain,
             "ab\x1B"
             "c");
  }
};

QTEST_APPLESS_MAIN(VariantsTest)
#include "variants_test.moc"
