#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <random>

#include "app/window/busy_sign.h"
#include "model/session/folder_watch.h"
#include "model/session/workspace/workspace_file.h"
#include "tests/app/cli_run.h"
#include "tests/app/window_driver.h"
#include "tests/support/ranks.h"
#include "views/canvas/elision.h"
#include "views/inspector/property_sheet.h"
#include "views/pages/registry.h"
#include "views/pages/timeline/note_labels.h"
#include "views/pages/timeline/signposts.h"

using namespace opscope;
using namespace opscope::test;

namespace {

Outcome cliOf(const QStringList& arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = cli::run(arguments, {out, err}).value_or(-1);
  return {status, qt(out.str()), qt(err.str())};
}

QString put(const QString& name, const std::string& content = smallGpuTrace()) {
  return qt(writeFile(name.toStdString(), content));
}
QString beside(const QString& path, const QString& name) { return QFileInfo(path).dir().filePath(name); }
QString contentOf(const QString& path) { return qt(readFile(path.toStdString())); }

}  // namespace

class WorkspaceTest : public QObject, WindowDriver {
  Q_OBJECT

  void open(const QString& path, const FlagValues& flags = {}) {
    window_->open({path}, flags);
    settle();
  }

  // With the settings and the kept notes of the last window, or as a colleague without them.
  void restart(bool asColleague) {
    closeWindow();
    if (asColleague) QDir(folder_.path() + "/opscope/notes").removeRecursively();
    openWindow();
  }

  void write(const QString& text, Qt::Key leave = Qt::Key_Return) {
    press(Qt::Key_T);
    QTest::keyClicks(QApplication::focusWidget(), text);
    press(leave);
  }

  void save(const QString& path, bool packed) {
    Sharing sharing(*window_);
    sharing.writeWorkspace(*window_->currentTab(), path, packed);
    QTRY_VERIFY(!sharing.busy());
  }

  QString labels() {
    QStringList texts;
    for (const QLabel* label : window_->findChildren<QLabel*>()) {
      if (label->isVisible()) texts << label->text();
    }
    return texts.join('\n');
  }

  QStringList noteTexts() {
    QStringList texts;
    for (const Note& note : state().notes()) texts << qt(note.text);
    return texts;
  }

  QStringList menuAt(QWidget* widget, QPoint at) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, at, widget->mapToGlobal(at));
    QApplication::sendEvent(widget, &event);
    QStringList entries;
    if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
      for (const QAction* action : menu->actions()) entries << action->text();
      menu->close();
    }
    return entries;
  }

 private slots:
  void init() { restart(true); }
  void cleanup() { closeWindow(); }

  void everySubcommandTakesAWorkspaceThatHasMoved() {
    const QString trace = put("moving/logs/trace.json");
    const QString rules = put("moving/rules.json", R"({"classes": [{"match": "^myst", "class": "comm"}]})");
    const QString file = beside(rules, "a.opscope");
    QCOMPARE(cliOf({"workspace", trace, "--rules", rules, "--range", "0:300us", "--baseline", trace, "-o", file}).err,
             "");
    const QString moved = beside(QFileInfo(file).path(), "moved");
    QVERIFY(QFile::remove(rules) && QDir().rename(QFileInfo(file).path(), moved));
    const QJsonValue ops = cliOf({"ops", moved + "/a.opscope", "--json", "--filter", "class:comm"}).profile()["ops"];
    QCOMPARE(ops[0]["name"], "mystery");
    QCOMPARE(ops[0]["count"], 2);
    for (const QString line :
         {"summary", "path", "whatif", "diff", "sql --tables", "digest -o OUT.opdigest", "convert -o OUT.json",
          "report -o OUT.pdf", "export -o OUT.svg", "export --view compare -o OUT.png"}) {
      const Outcome outcome = cliOf(line.split(' ').replaceInStrings("OUT", moved + "/out") << moved + "/a.opscope");
      QVERIFY2(outcome.status == 0, qPrintable(line + outcome.err));
    }
    QVERIFY(
        cliOf({"convert", moved + "/a.opscope", "-o", moved + "/logs/trace.json"}).err.contains("the profile itself"));
  }

  void aPackedJobNeedsNoOtherFileAndCanBeSavedOverItself() {
    const QString job = qt(writeRanks("packed-job", 2, 400));
    const QString file = beside(job, "job.opscope");
    const QJsonValue before = cliOf({"ranks", job, "--json"}).json()["straggler"];
    QCOMPARE(cliOf({"workspace", job, "--pack", "--view", "ranks", "--note", "0:1ms=one", "-o", file}).status, 0);
    QVERIFY(QDir(job).removeRecursively());
    open(file);
    QCOMPARE(pageId(), "ranks");
    write("two");
    press(Qt::Key_S, Qt::ControlModifier);
    QTRY_VERIFY(!window_->isSharing());
    press(Qt::Key_F5);
    QCOMPARE(state().document().openRanks.size(), 4U);
    QCOMPARE(readWorkspace(file.toStdString())->notes.size(), 2U);
    QVERIFY(!before.isNull() && !before.isUndefined());
    QCOMPARE(cliOf({"ranks", file, "--json"}).json()["straggler"], before);
  }

  void notesAreInFiguresAndReportsAsText() {
    const QString trace = put("noted/trace.json");
    const QString file = beside(trace, "a.opscope");
    QCOMPARE(
        cliOf({"workspace", trace, "--note", "100us:250us=a=b <script> %1", "--note", "op:mystery=who?", "-o", file})
            .err,
        "");
    for (const QStringList& command :
         {QStringList{"export", "--view", "timeline", "-o", file + ".svg"}, {"report", "-o", file + ".html"}}) {
      QCOMPARE(cliOf(command + QStringList(file)).status, 0);
      QVERIFY(contentOf(command.last()).contains("a=b &lt;script&gt; %1") &&
              contentOf(command.last()).contains("mystery: who?"));
      QVERIFY(!contentOf(command.last()).contains("<script"));
    }
    for (const char* bad : {"1ms=x", "2ms:1ms=x", "0:1ms", "0:1ms= ", "5s:6s=late", "op:absent=x"})
      QVERIFY2(cliOf({"workspace", trace, "--note", bad, "-o", file}).err.contains("--note"), bad);
    QCOMPARE(readWorkspace(file.toStdString())->notes.size(), 2U);
  }

  void aDamagedOrHostileOneIsRefusedByItsCause_data() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("cause");
    const QString start = R"({"opscope_workspace": 1, "inputs": [{"path": "%1"}]})";
    QTest::newRow("cut") << start.left(30) << "damaged";
    QTest::newRow("newer") << R"({"opscope_workspace": 2})" << "version 2";
    QTest::newRow("no inputs") << R"({"opscope_workspace": 1})" << "names no profile";
    QTest::newRow("deep") << R"({"opscope_workspace": 1, "inputs": )" + QString(100'000, '[') << "too deeply";
    QTest::newRow("itself") << start.arg("bad.opscope") << "names a workspace";
    QTest::newRow("a device") << start.arg("/dev/null") << "is missing";
    QTest::newRow("standard input") << start.arg("-") << "is missing";
  }
  void aDamagedOrHostileOneIsRefusedByItsCause() {
    QFETCH(QString, text);
    QFETCH(QString, cause);
    const Outcome outcome = cliOf({"summary", put("bad.opscope", text.toStdString())});
    QCOMPARE(outcome.status, 2);
    QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
  }

  void aColleagueSeesTheSameView() {
    const QString trace = put("same/trace.json");
    open(trace, {{"step", {"2"}}, {"filter", {"-absent"}}});
    QCOMPARE(pageId(), "timeline");
    window_->currentTab()->compareWith({put("same/base.json")});
    settle();
    state().changeLanes([](Lanes& lanes) { lanes.togglePin({Lane::Kind::Track, 1}); });
    state().changeMarks([](std::vector<Mark>& marks) { marks = {{{510'000, 520'000}, true}}; });
    state().setChanges({*Change::speedup("class:matmul=3")});
    state().setGrouping(GroupBy::Class);
    state().setArea(Area{{600'000, 900'000}, {0}});
    emit state().queryRan("select 7");
    press(Qt::Key_2, Qt::ControlModifier);
    state().select(sliceNamed(state().profile(), "aten::add"));
    write("on a slice");
    const Arrangement before = window_->currentView()->arrangement();
    const QImage picture = timeline().grab().toImage();
    for (const bool packed : {false, true}) {
      save(beside(trace, "same.opscope"), packed);
      restart(true);
      dropPath(beside(trace, "same.opscope").toStdString());
      QCOMPARE(qt(textOf(Workspace{.arrangement = window_->currentView()->arrangement()})).simplified(),
               qt(textOf(Workspace{.arrangement = before})).simplified());
      QCOMPARE(timeline().grab().toImage(), picture);
      QCOMPARE(state().trail().at(0).name, "ProfilerStep#1");
      QCOMPARE(state().changes().at(0).factor, 3);
      QCOMPARE(state().pastQueries(), QStringList("select 7"));
      QCOMPARE(state().report()->by, GroupBy::Class);
      QVERIFY(state().document().comparison != nullptr);
      QCOMPARE(state().notes().at(0).sliceIn(state().document()), state().selection());
    }
  }

  // Never regenerate it.
  void versionOneOpensWhole() {
    for (const char* name : {"version1.opscope", "version1-packed.opscope"}) {
      open(qt(dataPath(name)));
      QVERIFY(!labels().contains("has changed") && !labels().contains("Not all"));
      QCOMPARE(pageId(), "timeline");
      QCOMPARE(state().viewport().range(), (TimeRange{1'000'000, 9'000'000}));
      QCOMPARE(noteTexts(), (QStringList{"On a range, with “quotes” and 日本語", "On an op"}));
      QCOMPARE(state().notes()[0].rangeIn(state().document()), (TimeRange{2'000'000, 3'000'000}));
      QCOMPARE(state().marks().size(), 1U);
      QCOMPARE(state().lanes().changes().pinned.size(), 1U);
      QCOMPARE(state().changes().at(0).factor, 2);
      QCOMPARE(state().searchText(), "aten");
      QCOMPARE(state().profile().opOf(sliceNamed(state().profile(), "aten::addmm")).opClass, OpClass::Attention);
      QVERIFY(state().document().comparison != nullptr);
    }
  }

  void optionsThatDoNotFitAreLeftOut() {
    for (const char* sample :
         {"jax-transformer.xplane.pb.gz", "pytorch-oom-synthetic.pickle.gz", "ruy-768.trace", "pytorch-ddp"}) {
      open(qt(samplePath(sample)));
      for (const ViewSpec* page : allPages()) {
        Arrangement wild{.view = std::string(page->id), .scopes = {{{"step", {"99999"}}}}};
        for (const Flag& flag : page->commandLine.flags) wild.pages[wild.view][flag.name] = {"2000000000"};
        QVERIFY(!window_->currentView()->arrange(wild).isEmpty());
        settle();
        QVERIFY(!window_->grab().isNull() && state().trail().empty());
      }
    }
  }

  void aMissingOrChangedInputIsNamedAndCanBeLocated() {
    const QString trace = put("lost/trace.json");
    const QString file = beside(trace, "a.opscope");
    QCOMPARE(cliOf({"workspace", trace, "--note", "0:1ms=kept", "-o", file}).status, 0);
    put("lost/trace.json", QByteArray::fromStdString(smallGpuTrace()).replace("mystery", "mistery").toStdString());
    QVERIFY(cliOf({"summary", file}).err.contains("trace.json has changed"));
    open(file);
    QVERIFY(labels().contains("trace.json has changed"));
    QVERIFY(QFile::remove(trace));
    QVERIFY(cliOf({"summary", file}).err.contains("trace.json is missing"));
    open(file);
    QVERIFY(labels().contains("trace.json is missing") && labels().contains("kept"));
    window_->currentTab()->locateInput(0, put("found/renamed.json"));
    settle();
    QVERIFY(!labels().contains("has changed"));
    QCOMPARE(noteTexts(), QStringList("kept"));
    QCOMPARE(cliOf({"workspace", file, "--locate", put("found/renamed.json"), "-o", file}).err, "");
    QCOMPARE(cliOf({"summary", file}).err, "");
  }

  void notesOutlastAReloadACrashAndAnotherWriter() {
    const QString trace = put("kept/trace.json");
    const QString file = beside(trace, "a.opscope");
    open(trace);
    write("entered");
    write("escaped", Qt::Key_Escape);
    press(Qt::Key_F5);
    QCOMPARE(noteTexts(), (QStringList{"entered", "escaped"}));
    restart(false);  // The window is destroyed without being closed.
    open(trace);
    QCOMPARE(noteTexts(), (QStringList{"entered", "escaped"}));
    save(file, false);
    state().setNotes({state().notes()[0]});
    write("unsaved");
    QCOMPARE(cliOf({"workspace", file, "--note", "0:1us=theirs", "-o", file}).status, 0);
    restart(false);
    open(file);
    QCOMPARE(noteTexts(), (QStringList{"entered", "unsaved", "theirs"}));
    QCOMPARE(cliOf({"workspace", file, "--note", "0:2us=later", "-o", file}).status, 0);
    save(file, false);
    restart(true);
    open(file);
    QCOMPARE(noteTexts(), (QStringList{"entered", "unsaved", "theirs", "later"}));
  }

  void walkingTheNotesVisitsEachPlace() {
    open(put("walk/trace.json"));
    const Document& document = state().document();
    state().setNotes({Note::onSlice(document, sliceNamed(state().profile(), "aten::add")),
                      *Note::parse(document, "op:mystery=x"), *Note::parse(document, "600us:700us=y")});
    press(Qt::Key_J);
    QCOMPARE(selectedName(), "aten::add");
    press(Qt::Key_J);
    QCOMPARE(state().pickedOp()->row.name, "mystery");
    press(Qt::Key_J);
    QCOMPARE(pageId(), "timeline");
    QCOMPARE(state().area()->range, (TimeRange{600'000, 700'000}));
  }

  void labelsNeverHideEachOther() {
    open(put("crowd/trace.json"), {{"view", {"timeline"}}});
    std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
    for (int turn = 0; turn < 100; ++turn) {
      Notes notes(1 + (random() % 30));
      const unsigned spread = 1 + (random() % 1'000'000);
      for (Note& note : notes)
        note = {std::string(1 + (random() % 80), 'x'), Note::Span{static_cast<double>(random() % spread), 1e6}};
      state().setNotes(notes);
      const std::vector<NoteLabel> shown = layOutNotes(timeline().frame());
      const int uncounted = shown.back().note ? 0 : shown.back().text.section(' ', 0, 0).toInt() - 1;
      QCOMPARE(shown.size() + uncounted, notes.size());
      for (const NoteLabel& one : shown) {
        QVERIFY(QRectF(timeline().rect()).contains(one.rect));
        QCOMPARE(std::ranges::count_if(shown, [&](const NoteLabel& other) { return other.rect.intersects(one.rect); }),
                 1);
      }
    }
  }

  void aWatchedFolderGivesWhatHasStoppedGrowing() {
    const QString old = put("watched/old.json");
    FolderWatch watch(QFileInfo(old).path().toStdString());
    QVERIFY(watch.look().empty() && watch.look().empty());
    put("watched/new.json", smallGpuTrace().substr(0, 400));
    put("watched/readme.txt", "no profile");
    QVERIFY(watch.look().empty());
    const QString whole = put("watched/new.json");
    QVERIFY(watch.look().empty());
    QCOMPARE(qt(watch.look().at(0).path), whole);
    writeRanks("watched/job", 1, 400);
    QVERIFY(watch.look().empty());
    QCOMPARE(watch.look().at(0).added.size(), 3U);
    window_->watch(QFileInfo(old).path(), {{"view", {"ops"}}});
    LatestJob::waitForAll();
    put("watched/newest.json");
    QTRY_VERIFY_WITH_TIMEOUT(window_->currentView() != nullptr, 20'000);
    QCOMPARE(pageId(), "ops");
  }

  void theWindowsOptionsAreCheckedBeforeItOpens() {
    QCOMPARE(cliOf({"a.json", "--view=ops", "--range", "1ms:2ms", "--filter", "-x"}).status, -1);
    QCOMPARE(cli::windowRequestOf({"--filter", "-x", "--", "--step"}).paths, QStringList("--step"));
    for (const QString line :
         {"a --view nothing", "a --range 1", "a --step", "a --step 1 --range 1ms:", "--step 1", "--watch /dev/null"})
      QVERIFY2(cliOf(line.split(' ')).status == 2, qPrintable(line));
    open(put("trace.json"), {{"step", {"9"}}});
    QVERIFY(labels().contains("there is no step 9"));
  }

  void slicesTracksAndRowsHaveMenus() {
    open(put("trace.json"));
    const Canvas::Target row = cards().targets().back();
    QVERIFY(menuAt(cards().viewport(), row.rect.center().toPoint()).contains("Show it"));
    window_->currentView()->showPage(*findView("timeline"));
    QVERIFY(menuAt(&timeline(), centreOf("mystery").toPoint()).contains("Add a note on this slice…"));
    QVERIFY(menuAt(&timeline(), {40, qRound(centreOf("mystery").y())}).contains("Pin to the top"));
    settle();
    QVERIFY(menuAt(table().viewport(), {40, 10}).contains("Copy the row"));
  }

  void theInspectorRoundsButCopiesExactly() {
    open(put("exact.json", traceOf({slice("a", 0, 1234.567)})));
    state().select(0);
    settle();
    auto* sheet = window_->findChild<PropertySheet*>();
    QVERIFY(sheet->toPlainText().contains("Duration\t1.23 ms"));
    sheet->selectAll();
    sheet->copy();
    QVERIFY(QGuiApplication::clipboard()->text().contains("Duration\t1,234,567 ns"));
  }

  void anArrowThatLeavesTheScreenSaysWhereItLeads() {
    open(put("trace.json"), {{"range", {"300us:450us"}}});
    const SliceId work = sliceNamed(state().profile(), "mystery");
    const SliceId call = state().profile().launches.into(work)[0].from;
    const std::vector<FlowEnd> ends = {{call, timeline().rectOf(call), true}, {work, timeline().rectOf(work), false}};
    const std::vector<Signpost> signposts = signpostsFor(timeline().frame(), work, ends);
    QCOMPARE(signposts.size(), 1U);
    QVERIFY(signposts[0].text.startsWith("← from cudaLaunchKernel") &&
            signposts[0].text.endsWith("130\u00A0µs earlier"));
  }

  void theDevicesOfAllRanksComeFirst() {
    const QString job = QFileInfo(put("two/rank-0.json")).path();
    put("two/rank-1.json");
    open(job);
    std::vector<Side> sides;
    for (const Lane& lane : state().lanes().visible(0, 10'000)) {
      if (lane.kind == Lane::Kind::Group) sides.push_back(state().profile().groups[lane.index].side);
    }
    QCOMPARE(sides, (std::vector{Side::Device, Side::Device, Side::Host, Side::Host}));
  }

  void cutNamesStayApart() {
    QStringList names;
    for (const char* layer : {"3", "17"}) {
      for (const char* part : {"q", "k"})
        names << QString("model.decoder.transformer.layers.%1.self_attention.%2_projection.weight.gradient")
                     .arg(layer, part);
    }
    const QFont font = textFont(text_size::kTable);
    for (int width = 120; width < 520; width += 7) {
      QSet<QString> shown;
      for (const QString& name : names) {
        shown << Elision(names).fitted(name, font, width);
        QVERIFY(widthOf(Elision(names).fitted(name, font, width), font) <= width + 1);
      }
      QCOMPARE(shown.size(), names.size());
    }
  }

  void workShowsASignUntilItIsDone() {
    bool busy = true;
    BusySign sign([&] { return busy; });
    sign.show();
    const QImage idle = sign.grab().toImage();
    QTRY_VERIFY(sign.grab().toImage() != idle);
    busy = false;
    QCOMPARE(sign.grab().toImage(), idle);
  }
};

QTEST_MAIN(WorkspaceTest)
#include "workspace_test.moc"
