#include "app/window/start_page.h"

#include <QCoreApplication>
#include <QDir>
#include <QFileInfo>

#include "app/window/settings.h"
#include "views/canvas/figure.h"
#include "views/canvas/icons.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"

namespace opscope {
namespace {

constexpr int kColumnWidth = 330;

struct BundledSample {
  const char* title;
  const char* capture;
  const char* file;
};

constexpr auto kSamples = std::to_array<BundledSample>({
    {"PyTorch: training a transformer", "prof.export_chrome_trace(\"trace.json\")", "pytorch-transformer.json.gz"},
    {"PyTorch: four ranks, one of them late", "tensorboard_trace_handler(\"logdir\")", "pytorch-ddp"},
    {"PyTorch: a GPU short of input (synthetic)", "activities=[…, ProfilerActivity.CUDA]",
     "pytorch-gpu-synthetic.json.gz"},
    {"PyTorch: out of memory (synthetic)", "torch.cuda.memory._dump_snapshot(path)", "pytorch-oom-synthetic.pickle.gz"},
    {"Nsight Systems: four GPUs (synthetic)", "nsys profile -t cuda,nvtx --export sqlite …",
     "nsys-synthetic.sqlite.gz"},
    {"rocprofv3: a sync in a loop (synthetic)", "rocprofv3 --runtime-trace -- python …", "rocpd-synthetic.db.gz"},
    {"Perfetto: many small kernels (synthetic)", "rocprofv3 --output-format pftrace …",
     "perfetto-synthetic.pftrace.gz"},
    {"JAX: training on four CPU devices", "with jax.profiler.trace(\"logdir\"): …", "jax-transformer.xplane.pb.gz"},
    {"ONNX Runtime: a small CNN", "options.enable_profiling = True", "onnxruntime-cnn.json.gz"},
    {"LiteRT: a small CNN (synthetic)", "benchmark_model --enable_op_profiling=true", "litert-synthetic.txt"},
    {"ruy: a matrix product on four threads", "RUY_TRACE=1 RUY_TRACE_FILE=out.trace", "ruy-768.trace"},
    {"ruy: the sampling profiler's tree", "cmake -DRUY_PROFILER=ON", "ruy-profile.txt"},
    {"IREE: a compiled CNN on the CPU", "--device_profiling_output=run.ireeprof", "iree-cnn.ireeprof.gz"},
    {"IREE: a GPU that throttles (synthetic)", "--device_profiling_mode=…,device-metrics",
     "iree-gpu-synthetic.ireeprof.gz"},
    {"ND4J: a BERT graph (synthetic)", "GraphProfilingHelper::profile(…)->printOut()", "nd4j-bert-synthetic.txt.gz"},
    {"torch_xla: 30 steps that recompile (synthetic)", "XLA_METRICS_FILE=metrics.txt", "torch-xla-synthetic.txt.gz"},
});

QBoxLayout* titledColumn(QBoxLayout* row, const QString& title) {
  auto* holder = new QWidget;
  holder->setMaximumWidth(kColumnWidth);
  row->addWidget(holder, kColumnWidth);
  QBoxLayout* column = columnIn(holder, {}, 4);
  QLabel* label = heading(title, text_size::kBody);
  label->setIndent(10);
  column->addWidget(label);
  QBoxLayout* entries = columnIn(nullptr);
  column->addLayout(entries);
  column->addStretch();
  return entries;
}

}  // namespace

StartPage::StartPage(QWidget* parent) : QWidget(parent) {
  QBoxLayout* layout = columnIn(this, {24, 24, 24, 24}, 8);
  auto* logo = new QLabel;
  logo->setPixmap(themedIcon("opscope").pixmap({56, 56}, devicePixelRatioF()));
  layout->addStretch(2);
  for (QWidget* line :
       {logo, heading("Drop a profile here", text_size::kHeadline),
        plainLabel("A file or a whole log folder. Ctrl+V opens a report from the clipboard.", "muted")}) {
    layout->addWidget(line, 0, Qt::AlignHCenter);
  }
  layout->addSpacing(12);
  layout->addWidget(textButton("Open a profile…", "primary", [this] { emit browseRequested(); }), 0, Qt::AlignHCenter);
  layout->addSpacing(28);

  QBoxLayout* lists = rowIn(nullptr, {}, 12);
  layout->addLayout(lists);
  layout->addStretch(3);
  lists->addStretch(1);
  QBoxLayout* samples = titledColumn(lists, "Samples, and how to capture your own");
  const QDir folder(QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../share/opscope/samples"));
  QBoxLayout* moreSamples = titledColumn(lists, " ");
  for (const BundledSample& sample : kSamples) {
    (samples->count() * 2 < std::ssize(kSamples) ? samples : moreSamples)
        ->addWidget(entry(sample.title, sample.capture, monoFont(text_size::kAxis), folder.filePath(sample.file)));
  }
  recent_ = titledColumn(lists, "Recent");
  lists->addStretch(1);
}

QWidget* StartPage::entry(const QString& title, const QString& note, const QFont& noteFont, const QString& path) {
  QPushButton* button = textButton({}, "entry", [this, path] { emit openRequested(path); });
  button->setAccessibleName(title);
  button->setCursor(Qt::PointingHandCursor);
  button->setFixedHeight(44);
  QLabel* below = plainLabel(QFontMetrics(noteFont).elidedText(note, Qt::ElideMiddle, kColumnWidth - 24), "muted");
  below->setFont(noteFont);
  QBoxLayout* lines = columnIn(button, {10, 4, 10, 4});
  lines->addWidget(plainLabel(fontMetrics().elidedText(title, Qt::ElideMiddle, kColumnWidth - 24)));
  lines->addWidget(below);
  return button;
}

void StartPage::showEvent(QShowEvent* /*event*/) {
  constexpr int kMostShown = 5;
  clearLayout(*recent_);
  for (const QString& path : Settings::load().recentFiles.mid(0, kMostShown)) {
    recent_->addWidget(entry(displayNameOf(path), QFileInfo(path).path(), textFont(text_size::kAxis), path));
  }
  if (recent_->count() > 0) return;
  QLabel* none = plainLabel("Profiles that you open will be listed here.", "muted");
  none->setContentsMargins(10, 6, 0, 0);
  recent_->addWidget(none);
}

}  // namespace opscope
