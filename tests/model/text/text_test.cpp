#include <QTest>
#include <set>

#include "model/tables/text_table.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
#include "model/text/short_names.h"
#include "model/text/strings.h"

using namespace opscope;

class TextTest : public QObject {
  Q_OBJECT

 private slots:
  void numbersHaveThreeDigits() {
    QCOMPARE(formatDuration(412'345), "412\u00A0µs");
    QCOMPARE(formatDuration(999'700), "1.00\u00A0ms");
    QCOMPARE(formatDuration(9'996), "10.0\u00A0µs");
    QCOMPARE(formatDuration(2.5), "2.50\u00A0ns");
    QCOMPARE(formatBytes(1.5 * (1 << 30)), "1.50\u00A0GiB");
    QCOMPARE(formatCount(-1'234'567), "-1,234,567");
    QCOMPARE(formatPercent(0.0004), "<0.1%");
    QCOMPARE(formatTimeAtStep(1'204'000'000, 1e6), "1.204\u00A0s");
  }

  void timesNeedAUnit() {
    QCOMPARE(parseDuration("1.5ms"), 1.5e6);
    QCOMPARE(parseDuration("2s"), 2e9);
    for (const char* bad : {"12", "ms", "-1ms", "nans", "1 parsec"}) QVERIFY2(!parseDuration(bad), bad);
  }

  void kernelNamesAreShortened() {
    const char* name =
        "void at::native::(anonymous namespace)::unrolled_kernel<4, at::native::AddFunctor<float> >(int)";
    QCOMPARE(shortName(name), "unrolled_kernel");
    QCOMPARE(templateHint(name), "4 AddFunctor");
    QCOMPARE(shortName("void cutlass::Kernel<cutlass_80_gemm>(cutlass_80_gemm::Params)"), "cutlass_80_gemm");
    QCOMPARE(shortName("_ZN7cutlass6KernelINS_4conv12ImplicitGemmIfEEEEvT_"), "ImplicitGemm");
    QCOMPARE(shortName("torch/nn/linear.py(18): forward"), "linear.py(18): forward");
    for (const char* plain : {"aten::mm", "Memcpy DtoH (Device -> Pinned)", "jit_step(41)"})
      QCOMPARE(shortName(plain), plain);
  }

  void mangledNamesAreShortened() {
    QCOMPARE(shortName("_ZN5flash3fwdIfEEvPT_"), "fwd");
    QCOMPARE(shortName("_Z5saxpyifPfS_"), "saxpy");
    QCOMPARE(shortName("_Z!"), "_Z!");
    const std::string tooLong = "_ZN7cutlass6KernelINS_4conv12ImplicitGemmI" + std::string(2000, 'f') + "EEEEvT_";
    QCOMPARE(shortName(tooLong), "ImplicitGemm");
    QCOMPARE(stableName("_Z5saxpyifPfS_"), "_Z5saxpyifPfS_");
  }

  void kernelsAreCalledByTheirOwnNames_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("shown");
    QTest::newRow("a type that the runtime does not know")
        << "_ZN3lib11norm_kernelIDF16bDF16bLi256ELi1ELb1EEEvPT0_PT_" << "norm_kernel";
    QTest::newRow("literals are no names") << "_ZN3lib6kentryILi1ELNS_4ModeE1ENS_7NormFwdIDF16bEEEEvDpT0_" << "NormFwd";
    QTest::newRow("a descriptor's symbol") << "_ZN3lib10mla_decodeE.kd" << "mla_decode";
    QTest::newRow("a plain descriptor") << "fill_rows.kd" << "fill_rows";
    QTest::newRow("a demangled descriptor") << "lib::scale<float>(float*) [clone .kd]" << "scale";
    QTest::newRow("mangled and cut short") << "_ZN3lib12_GLOBAL__N_14scanINS_5TupleIJii" << "scan";
    QTest::newRow("cut short in its arguments") << "lib::scan<float, lib::Tupl" << "scan";
    QTest::newRow("cut short in its parameters") << "lib::scan(float const*, in" << "scan";
    QTest::newRow("a return type with arguments")
        << "std::enable_if<!(false), void>::type internal::gemvx::kernel<int, float>(int)" << "gemvx::kernel";
    QTest::newRow("no namespace but an anonymous one") << "void (anonymous namespace)::store<4>(int)" << "store";
    QTest::newRow("Tensile")
        << "Cijk_Alik_Bljk_BBS_BH_Bias_MT256x32x64_MI16x16x1_SN_LDSB1_AFC1_AFEM1_ASEM1_CLR1_CADS0_WG64_4_1"
        << "Cijk_Alik_Bljk_BBS…MT256x32x64";
    QTest::newRow("wrapped twice") << "void lib::device_kernel<lib::enable_sm90_or_later<lib::Attend<4> > >(int)"
                                   << "Attend";
  }

  void kernelsAreCalledByTheirOwnNames() {
    QFETCH(const QString, name);
    QFETCH(const QString, shown);
    QCOMPARE(shortName(name.toStdString()), shown.toStdString());
  }

  void alikeNamesGetTheWordsInWhichTheyDiffer() {
    const std::vector<std::string_view> names = {"void a::map<4, Add<float> >(int)",
                                                 "void a::map<2, Mul<float> >(int)",
                                                 "void a::map<2, Mul<double> >(int)",
                                                 "void a::fold<float>(int)",
                                                 "void x::Gemm(int)",
                                                 "void y::Gemm(int)"};
    const ShortNames apart(names);
    QCOMPARE(apart.of(names[0]), "map [Add]");
    QCOMPARE(apart.of(names[1]), "map [Mul, float]");
    QCOMPARE(apart.of(names[2]), "map [Mul, double]");
    QCOMPARE(apart.of(names[3]), "fold");
    QCOMPARE(apart.of(names[4]), "Gemm [x]");
    QCOMPARE(apart.of("void never_given<int>(int)"), "never_given");
  }

  void shortNamesDifferWithinTheirLength() {
    const std::string stem(200, 'n');
    const std::vector<std::string> names = {stem + "_128x64", stem + "_128x32", stem + "x", stem + "y",
                                            "void f(int*)",   "void f(int)",    "f"};
    const ShortNames apart({names.begin(), names.end()});
    std::set<std::string> shown;
    for (const std::string& name : names) shown.insert(truncated(apart.of(name), ShortNames::kLongest));
    QCOMPARE(shown.size(), names.size());
    QVERIFY(apart.of(names[0]).ends_with("128x64]"));
  }

  void namesStayText() {
    QCOMPARE(printable("a\x1B[31m\nb\xFF"), "a\uFFFD[31m b\uFFFD");
    QCOMPARE(csvText({{{"name"}, {"ns", true}}, {{"=cmd(\"a\",1)", "-1"}}}), "name,ns\n\"'=cmd(\"\"a\"\",1)\",-1\n");
  }

  void eachBadByteIsReplaced_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("valid");
    QTest::newRow("well formed") << QByteArray("aé€😀") << "aé€😀";
    QTest::newRow("cut off") << QByteArray("a\xE2\x82") << "a\uFFFD\uFFFD";
    QTest::newRow("overlong") << QByteArray("\xC0\xAFz") << "\uFFFD\uFFFDz";
    QTest::newRow("surrogate") << QByteArray("\xED\xA0\x80") << "\uFFFD\uFFFD\uFFFD";
    QTest::newRow("past the last") << QByteArray("\xF4\x90\x80\x80") << "\uFFFD\uFFFD\uFFFD\uFFFD";
  }

  void eachBadByteIsReplaced() {
    QFETCH(const QByteArray, text);
    QFETCH(const QString, valid);
    QCOMPARE(validUtf8(text.toStdString()), valid.toStdString());
  }

  void textIsMeasuredInCharacters() {
    QCOMPARE(utf8Length("😀a"), size_t{4});
    QCOMPARE(utf8Length("é\xFF"), size_t{2});
    QCOMPARE(utf8Length("\xE2\x82"), size_t{0});
    QCOMPARE(utf8Length(""), size_t{0});
    QCOMPARE(characterCount("aé€\xF0"), size_t{4});
    QCOMPARE(truncated("aé€😀", 4), "aé€😀");
    QCOMPARE(truncated("aé€😀", 3), "aé…");
    QCOMPARE(printable("a\xC2\x9B\u00A0"), "a\uFFFD\u00A0");
    QCOMPARE(printable(std::string("a\xE2\x80") + "\xAE" + "b"), "a\uFFFDb");  // It would turn the text around.
  }

  void splittingDropsEmptyParts() {
    QCOMPARE(split(",a,, b,", ','), (std::vector<std::string_view>{"a", " b"}));
    QCOMPARE(trimmed(" \t a b\r\n"), "a b");
  }

  void digitsSortByValue() {
    QVERIFY(naturallyLess("GPU 2", "GPU 10"));
    QVERIFY(!naturallyLess("rank-10", "rank-9"));
  }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
