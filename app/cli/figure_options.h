#pragma once

#include <QGuiApplication>

#include "app/cli/invocation.h"
#include "views/view_spec.h"

// A figure's options, from the command line and back to it.
namespace opscope::cli {

// --view, and the flags of all views.
QList<QCommandLineOption> viewOptions();
// With those of size and look.
QList<QCommandLineOption> figureOptions();

// Of those that show one profile and that `document` has data for, or of all.
std::string viewIds(const Document* document = nullptr);

FigureOptions figureOptionsOf(Invocation& invocation);
// Null, and a failure, unless --view names one.
const ViewSpec* viewOf(Invocation& invocation);
// Fails for a bad value of any view's flag, so that this is said before a profile is loaded.
void checkViewFlags(Invocation& invocation);
ViewOptions viewOptionsOf(Invocation& invocation, const ViewSpec& view, const Profile& profile);
// The flags that give `options` again.
QStringList argumentsFor(const ViewSpec& view, const ViewOptions& options, const Profile& profile);

// For a POSIX shell.
QString shellCommand(const QStringList& arguments);

// Fonts need an application object, but a figure needs no display. Null if there is one already.
std::unique_ptr<QGuiApplication> startPainting();

}  // namespace opscope::cli
