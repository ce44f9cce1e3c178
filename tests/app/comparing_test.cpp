#include <fmt/format.h>

#include <QDir>
#include <QImage>

#include "model/text/strings.h"
#include "tests/app/cli_run.h"
#include "tests/app/window_driver.h"
#include "tests/support/ranks.h"
#include "views/pages/compare/compare_cards.h"
#include "views/pages/timeline/timeline_spec.h"

using namespace opscope;
using namespace opscope::test;

namespace {

QString traceFile(const std::string& name, const std::string& op, double length) {
  return qt(writeFile(name, traceOf({slice("steady", 0, 100), slice(op, 100, length)})));
}

// What a command prints, without what tells a digest from its trace.
QJsonObject answerOf(const QString& command, const std::string& path) {
  QJsonObject profile = run(command + ' ' + qt(path) + " --json").profile().toObject();
  for (const char* key : {"file", "format", "source_format"}) profile.remove(key);
  return profile;
}

}  // namespace

// diff, ranks and digest, by command and in the window.
class ComparingTest : public QObject, WindowDriver {
  Q_OBJECT

 private slots:
  void cleanup() { closeWindow(); }

  void theGateSetsTheExitStatus() {
    const QString pair = "diff " + traceFile("base", "op", 100) + ' ' + traceFile("new", "op", 150);
    QCOMPARE(run(pair).status, 0);
    QCOMPARE(run(pair + " --fail-over 25").status, 0);
    const Outcome tripped = run(pair + " --fail-over 24 --json");
    QCOMPARE(tripped.status, 1);
    QVERIFY(tripped.json()["regressed"].toBool());
    const QJsonValue first = tripped.json()["ops"][0];
    QCOMPARE(first["name"].toString(), "op");
    QCOMPARE(first["verdict"].toString(), "slower");
    QCOMPARE(first["base_ns"].toDouble(), 100'000);
    QCOMPARE(first["new_ns"].toDouble(), 150'000);
    for (const QString& bad : {pair + " --fail-over -1", pair + " --fail-over nan", pair + " --json --markdown",
                               QString("diff FILE"), QString("diff FILE missing --fail-over 1")}) {
      const Outcome refused = run(bad);
      QVERIFY2(refused.status == 2, qPrintable(bad));
      QVERIFY2(refused.out.isEmpty(), qPrintable(bad));
    }
  }

  void theNewRunIsNoRepeatOfItsBaseline() {
    for (const char* name : {"runs/a", "runs/b", "runs/c"}) traceFile(name, "op", 100);
    const QString next = traceFile("runs/new", "op", 400);
    const Outcome outcome = run("diff --json --fail-over 10 " + QFileInfo(next).path() + ' ' + next);
    QCOMPARE(outcome.status, 1);
    QCOMPARE(outcome.json()["baselines"].toInt(), 3);
    QVERIFY(run("diff " + qt(writeRanks("job", 0, 0)) + " FILE").err.contains("different ranks"));
  }

  void namesStayTextInMarkdown() {
    const std::string name = "a|b <img src=x> [l](u) `c` **d** @team";
    const QString comment =
        run("diff --markdown " + traceFile("base", name, 100) + ' ' + traceFile("new", name, 900)).out;
    for (const char* live : {"a|b", "<img", "[l]", "`", "**d", "@team"}) QVERIFY2(!comment.contains(live), live);
    QVERIFY(comment.contains("| <code>a&#124;b &#60;img src=x&#62;"));
  }

  void ranksNamesTheStragglerOrNull() {
    const QString late = qt(writeRanks("late", 2, 500));
    const QJsonDocument job = run("ranks --json " + late).json();
    QCOMPARE(job["straggler"].toInt(), 2);
    QCOMPARE(job["ranks"][3]["rank"].toInt(), 3);
    QVERIFY(run("ranks --json " + qt(writeRanks("even", 2, 0))).json()["straggler"].isNull());
    QVERIFY(run("summary " + late).out.contains("Rank 2 keeps the others waiting"));
    QCOMPARE(run("ranks FILE").status, 2);
  }

  void aDigestAnswersAsItsTraceDoes() {
    const std::string digest = writeFile("digest", "");
    for (const QFileInfo& sample : QDir(qt(samplePath(""))).entryInfoList(QDir::Files)) {
      QCOMPARE(run("digest " + sample.filePath() + " -o " + qt(digest)).status, 0);
      QCOMPARE(answerOf("summary", digest), answerOf("summary", sample.filePath().toStdString()));
      const QJsonArray exact = answerOf("ops", sample.filePath().toStdString())["ops"].toArray();
      const QJsonArray rough = answerOf("ops", digest)["ops"].toArray();
      for (qsizetype row = 0; row < exact.size(); ++row) {
        for (const char* key : {"p50_ns", "p99_ns"})
          QVERIFY(std::abs(rough[row][key].toDouble() - exact[row][key].toDouble()) <=
                  exact[row][key].toDouble() / 100);
      }
    }
  }

  // These files were written by the first release. Never make them again.
  void versionOneOpensWhole() {
    const QJsonObject torch = answerOf("summary", dataPath("version1-torch.opdigest"));
    const QJsonObject trace = answerOf("summary", dataPath("torch-train.json.gz"));
    QCOMPARE(torch["warnings"], QJsonValue(QJsonArray()));
    QVERIFY(!torch["steps"].toArray().isEmpty());
    for (const char* key : {"steps", "categories", "series", "duration_ns"}) QCOMPARE(torch[key], trace[key]);
    for (const auto& [digest, sample] : {std::pair("version1-xla.opdigest", "torch-xla-synthetic.txt.gz"),
                                         {"version1-iree.opdigest", "iree-cnn.ireeprof.gz"}}) {
      QVERIFY(run("diff " + qt(dataPath(digest) + ' ' + samplePath(sample))).out.contains("Nothing changed"));
    }
  }

  void versionOneEqualsItsTraceAndAnEqualRun() {
    for (const std::string name : {"backlog-on-two-streams", "host-runs-ahead", "markers-around-annotations",
                                   "two-processes-out-of-step", "unmarked-training-loop", "vllm-iterations"}) {
      const QString digest = qt(dataPath("version1-" + name + ".opdigest"));
      const std::string trace = readFile(casePath("steps/" + name + ".json"));
      // A later mark makes it another capture, with the same steps and ops.
      std::string longer = trace;
      longer.insert(trace.find('[') + 1, R"({"ph": "i", "name": "end", "pid": 1, "tid": 1, "ts": 1e9},)");
      for (const Outcome& outcome :
           {run("diff --fail-over 0 " + digest + " FILE", trace), run("diff --fail-over 0 FILE " + digest, trace),
            run("diff --fail-over 0 " + digest + " FILE", longer), run("diff --fail-over 0 FILE " + digest, longer)}) {
        QCOMPARE(outcome.status, 0);
        QVERIFY2(outcome.out.contains(": the same, "), qPrintable(outcome.out));
        QVERIFY2(outcome.out.contains("Nothing changed"), qPrintable(outcome.out));
      }
    }
  }

  void aDigestKeepsItsSteps() {
    const std::string digest = writeFile("digest", "");
    for (const char* name : {"backlog-on-two-streams", "decoding-without-annotations", "vllm-iterations"}) {
      const std::string trace = casePath(fmt::format("steps/{}.json", name));
      QCOMPARE(run("digest " + qt(trace) + " -o " + qt(digest)).status, 0);
      QCOMPARE(answerOf("summary", digest), answerOf("summary", trace));
    }
    QVERIFY(run("summary --steps-from none " + qt(digest)).err.contains("keeps the steps"));
  }

  void aDigestSaysWhatItCannotDo() {
    const std::string digest = readFile(dataPath("version1-torch.opdigest"));
    for (const char* line : {"summary FILE --range 1ms:2ms", "ops FILE --by shape", "ops FILE --filter dur>1ms",
                             "export FILE --view timeline -o FILE.png"}) {
      const Outcome refused = run(line, digest);
      QVERIFY2(refused.status == 2, line);
      QVERIFY2(refused.err.contains("slices"), line);
    }
    std::string newer = digest;
    newer[17] = 3;
    QVERIFY(run("summary FILE", newer).err.contains("version 3, which is newer"));
    std::string flipped = digest;
    flipped[digest.size() / 2] ^= 1;
    QVERIFY(run("summary FILE", flipped).err.contains("damaged"));
    for (size_t size = 16; size < digest.size(); size += 97)
      QCOMPARE(run("summary FILE", digest.substr(0, size)).status, 2);
  }

  void anInputIsNeverReplaced() {
    QVERIFY(run("digest FILE -o FILE").err.contains("the profile itself"));
    QVERIFY(run("digest FILE -o FILE.missing/digest").err.contains("folder does not exist"));
    QVERIFY(run("digest FILE -o /dev/full").err.contains("No space left"));
  }

  void bothViewsExport() {
    const QString picture = qt(writeFile("picture.png", ""));
    for (const QString& what :
         {"ranks " + qt(writeRanks("late", 2, 500)), "compare FILE " + traceFile("new", "op", 9)}) {
      QCOMPARE(run("export --scale 1 -o " + picture + " --view " + what).status, 0);
      QVERIFY(QImage(picture).height() > 300);
    }
  }

  void aDropOnCompareWithOpensTheComparison() {
    openWindow();
    dropPath(traceFile("new", "op", 400).toStdString());
    dropPath(traceFile("base", "op", 100).toStdString(), {window_->width() - 50, 300});
    QCOMPARE(window_->tabCount(), 1);
    QCOMPARE(pageId(), "compare");
    QCOMPARE(state().document().comparison->overall.added(), 300'000);
    const int closed = cards().cards()[2].height(800);
    click(cards().viewport(), cards().targets()[0].rect.center());
    QVERIFY(cards().cards()[2].height(800) > closed);
    press(Qt::Key_X);
    QCOMPARE(state().document().comparison->overall.added(), -300'000);

    for (QPushButton* button : window_->currentView()->findChildren<QPushButton*>()) {
      if (button->text() == "Timelines") button->click();
    }
    QList<TimelineView*> both = window_->findChildren<TimelineView*>();
    both.removeIf([](const TimelineView* one) { return !one->isVisible(); });
    press(Qt::Key_W);
    QCOMPARE(both.size(), 2);
    QVERIFY(both[0]->viewport().range().length() < 500'000);
    QCOMPARE(both[0]->viewport().range(), both[1]->viewport().range());
  }

  void aFolderOfRanksIsOneTabAndLoadsARankWhenAsked() {
    const std::string folder = writeRanks("many", 1, 500);
    for (int rank = 4; rank < 12; ++rank) writeFile("many/rank-" + std::to_string(rank), smallGpuTrace());
    openWindow();
    dropPath(folder);
    QCOMPARE(window_->tabCount(), 1);
    QCOMPARE(state().document().openRanks.size(), 12U);
    const std::string some = folder + ".opscope";
    QCOMPARE(run("workspace " + qt(folder) + " --ranks 0,1 -o " + qt(some)).status, 0);
    dropPath(some);
    QCOMPARE(state().document().openRanks.size(), 2U);
    press(Qt::Key_8, Qt::ControlModifier);
    QCOMPARE(cards().cards()[0].title, "Rank 1 keeps the others waiting");
    emit state().rankRequested(11, "ProfilerStep#1");
    settle();
    QCOMPARE(pageId(), "timeline");
    QCOMPARE(state().document().openRanks.size(), 3U);
    QVERIFY(state().profile().devices.back().name.starts_with("Rank 11"));
    QVERIFY(state().scope().range);
    press(Qt::Key_8, Qt::ControlModifier);
    for (QPushButton* button : window_->currentView()->findChildren<QPushButton*>()) {
      if (button->text() == "Open all") button->click();
    }
    settle();
    QCOMPARE(state().profile().devices.size(), 12U);
  }

  void aDigestOpensWithoutATimeline() {
    openWindow();
    dropPath(dataPath("version1-torch.opdigest"));
    QVERIFY(!window_->currentView()->hasPage(kTimelineView));
    // Whatever can be clicked must cope without slices.
    for (size_t target = 0; target < cards().targets().size(); ++target) {
      Action(cards().targets()[target].action)(state());
      press(Qt::Key_1, Qt::ControlModifier);
      QVERIFY(!state().scope().range);
      state().setSearch({});
      settle();
    }
  }
};

QTEST_MAIN(ComparingTest)

#include "comparing_test.moc"
