#pragma once

#include <QGuiApplication>

#include "app/cli/invocation.h"
#include "views/figures/request.h"

// A figure's options, from the command line and back to it.
namespace opscope::cli {

QList<QCommandLineOption> figureOptions();

// Of those that `profile` has data for, or of all.
std::string viewIds(const Profile* profile = nullptr);

FigureOptions figureOptionsOf(Invocation& invocation);
// Without what needs the profile; addScope() adds that.
FigureRequest requestOf(Invocation& invocation);
void addScope(Invocation& invocation, const Profile& profile, FigureRequest& request);

// The options that give `request` again.
QStringList argumentsFor(const FigureRequest& request, const Profile& profile);

// For a POSIX shell.
QString shellCommand(const QStringList& arguments);

// Fonts need an application object, but a figure needs no display. Null if there is one already.
std::unique_ptr<QGuiApplication> startPainting();

}  // namespace opscope::cli
