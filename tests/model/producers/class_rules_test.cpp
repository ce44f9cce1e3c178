#include "model/producers/class_rules.h"

#include <QTest>

using namespace opscope;

namespace {

// With single quotes for JSON's double ones.
absl::StatusOr<ClassRules> parsed(QString text) { return ClassRules::parse(text.replace('\'', '"').toStdString()); }

}  // namespace

class ClassRulesTest : public QObject {
  Q_OBJECT

 private slots:
  void theFirstRuleThatMatchesWins() {
    const auto rules = parsed(
        "{'classes': [{'match': '^b', 'class': 'conv', 'why': 'ignored'}, {'name': 'ab', 'class': 'copy'},"
        " {'name': 'bc', 'class': 'copy'}, {'match': 'b', 'class': 'comm'}]}");
    QVERIFY(rules.ok());
    QCOMPARE(rules->classOf({.name = "bc"}), OpClass::Conv);
    QCOMPARE(rules->classOf({.name = "ab"}), OpClass::Copy);
    QCOMPARE(rules->classOf({.name = "abc"}), OpClass::Comm);
    QCOMPARE(rules->classOf({.name = "abc", .kernel = "b"}), OpClass::Conv);
    QCOMPARE(rules->classOf({.name = "B"}), std::nullopt);
    QCOMPARE(rules->classOf({.name = "b", .section = Section::Unlisted}), std::nullopt);
  }

  void faultsAreNamed_data() {
    QTest::addColumn<QString>("file");
    QTest::addColumn<QString>("fault");
    QTest::newRow("empty") << "" << "not JSON";
    QTest::newRow("a stray comma") << "{'classes': [\n{},]}" << "line 2";
    QTest::newRow("a bare list") << "[]" << "no list called";
    QTest::newRow("a later version") << "{'version': 2, 'classes': []}" << "version 2";
    QTest::newRow("no object") << "{'classes': ['a']}" << "rule 1 needs either";
    QTest::newRow("both keys") << "{'classes': [{'match': 'a', 'name': 'a', 'class': 'comm'}]}"
                               << "rule 1 needs either";
    QTest::newRow("no class") << "{'classes': [{'match': 'a', 'class': 3}]}" << "needs a \"class\"";
    QTest::newRow("a bad expression")
        << "{'classes': [{'name': '[', 'class': 'comm'}, {'match': '[', 'class': 'comm'}]}"
        << "rule 2 (\"[\") is no regular expression";
  }

  void faultsAreNamed() {
    QFETCH(const QString, file);
    QFETCH(const QString, fault);
    const QString message = QString::fromStdString(std::string(parsed(file).status().message()));
    QVERIFY2(message.contains(fault), qPrintable(message));
  }
};

QTEST_APPLESS_MAIN(ClassRulesTest)
#include "class_rules_test.moc"
