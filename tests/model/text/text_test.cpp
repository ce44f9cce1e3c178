#include <QTest>

#include "model/producers/classes.h"
#include "model/tables/text_table.h"
#include "model/text/names.h"
#include "model/text/numbers.h"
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
  }

  void splittingDropsEmptyParts() {
    QCOMPARE(split(",a,, b,", ','), (std::vector<std::string_view>{"a", " b"}));
    QCOMPARE(trimmed(" \t a b\r\n"), "a b");
  }

  void digitsSortByValue() {
    QVERIFY(naturallyLess("GPU 2", "GPU 10"));
    QVERIFY(!naturallyLess("rank-10", "rank-9"));
  }

  void classesFollowWholeWords_data() {
    QTest::addColumn<QString>("names");
    QTest::newRow("comm") << "ncclDevKernel_AllGather_RING_LL|gloo:all_reduce|ReduceScatter|all-reduce-start|"
                             "collective-permute-done|all-to-all|recv-done|all-gather fusion|all-reduce-scatter fusion";
    QTest::newRow("attention")
        << "flash_fwd_kernel|void cutlass::device_kernel<flash::FlashAttnFwdSm90<flash::CollectiveMainloop> "
           ">(int)|fmha_cutlassF_f16|aten::scaled_dot_product_attention|paged_attention_v2";
    QTest::newRow("conv") << "convolution "
                             "window-dilated|Conv2DBackpropInput|_FusedConv2D|volta_scudnn_128x64|sm80_xmma_fprop_"
                             "implicit_gemm|__cudnn$convForward|aten::conv2d|convolution fusion";
    QTest::newRow("matmul")
        << "void cutlass::device_kernel<cutlass::GemmUniversal<collective::CollectiveMma> "
           ">(int)|dot.12|aten::bmm|aten::addmm|BatchMatMulV2|volta_sgemm_64x64_nt|nvjet_tst_128|Cijk_"
           "Alik_Bljk|__cublas$gemm|void cutlass::Kernel<cutlass_80_s1688gemm>(int)";
    QTest::newRow("reduction")
        << "aten::_softmax|aten::native_layer_norm|MaxPool|void "
           "cudnn::bn_fw_tr_kernel<float>(int)|reduce-window|aten::cumsum|triton_red_fused_mul_0";
    QTest::newRow("copy") << "fbgemm::permute_sparse_features|vllm::reshape_and_cache_flash_kernel|Memcpy HtoD (Host "
                             "-> Device)|copy-done|aten::copy_|data formatting|ConcatV2|infeed|host "
                             "send-done|sparsecorev0 outfeed|gather fusion";
    QTest::newRow("elementwise")
        << "_ZN2at6native27unrolled_elementwise_kernelI11copy_deviceEEvi|aten::add_|Relu|triton_poi_fused_convolution_"
           "0|loop fusion|void "
           "at::native::vectorized_elementwise_kernel<4, at::native::direct_copy>(int)|convert";
    QTest::newRow("other") << "while|call|conditional|after-all|async-start|aten::empty|command|summary|autograd::"
                              "engine::evaluate_function: AddmmBackward0";
  }

  void classesFollowWholeWords() {
    QFETCH(const QString, names);
    for (const QString& name : names.split('|')) {
      QVERIFY2(idOf(classifyName(name.toStdString())) == QTest::currentDataTag(), qPrintable(name));
    }
  }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
