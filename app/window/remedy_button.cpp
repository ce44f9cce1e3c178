#include "app/window/remedy_button.h"

#include <QFile>
#include <QProcess>
#include <QStandardPaths>

#include "views/controls/widgets.h"

namespace opscope {

QPushButton* remedyButton(const std::vector<std::string>& command, const std::function<void(const QString&)>& done) {
  QStringList arguments;
  for (const std::string& word : command) arguments << QFile::decodeName(word.c_str());
  const QString name = arguments.isEmpty() ? "" : arguments.takeFirst();
  const QString program = name.isEmpty() ? "" : QStandardPaths::findExecutable(name);
  if (program.isEmpty()) return nullptr;

  auto* process = new QProcess;
  process->setProcessChannelMode(QProcess::MergedChannels);
  QPushButton* button = textButton(QString("Run %1 now").arg(name), "", [=] { process->start(program, arguments); });
  process->setParent(button);
  QObject::connect(
      process, &QProcess::stateChanged, button,
      [=](QProcess::ProcessState state) {
        button->setEnabled(state == QProcess::NotRunning);
        button->setText(QString(state == QProcess::NotRunning ? "Run %1 now" : "Running %1…").arg(name));
      },
      Qt::QueuedConnection);
  QObject::connect(
      process, &QProcess::errorOccurred, button,
      [=](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart)
          done(QString("%1 could not be started: %2").arg(name, process->errorString()));
      },
      Qt::QueuedConnection);
  // Queued, so that a process which is ended with its tab reports nothing.
  QObject::connect(
      process, &QProcess::finished, button,
      [=](int status, QProcess::ExitStatus end) {
        constexpr int kShownCharacters = 400;
        const bool worked = status == 0 && end == QProcess::NormalExit;
        done(worked ? ""
                    : QString("%1 failed: %2")
                          .arg(name, QString::fromLocal8Bit(process->readAll()).trimmed().right(kShownCharacters)));
      },
      Qt::QueuedConnection);
  return button;
}

}  // namespace opscope
