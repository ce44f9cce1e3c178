#include "views/canvas/bundled_data.h"

#include <QFontDatabase>
#include <QGuiApplication>

#include "model/base/platform/process.h"

namespace opscope {

BundledData::BundledData() {
  constexpr const char* kSystemsComposeTables = "/usr/share/X11/locale";
  const std::filesystem::path folder = programFolder() / "../share/opscope";
  std::error_code ignored;
  for (const auto& [variable, name] : {std::pair("FONTCONFIG_FILE", "fonts/fonts.conf"), {"XKB_CONFIG_ROOT", "xkb"}}) {
    if (qEnvironmentVariableIsSet(variable) || !std::filesystem::exists(folder / name, ignored)) continue;
    qputenv(variable, (folder / name).c_str());
    variables_ << variable;
  }
  // Bare systems name no locale, of which the bundled Qt would complain.
  if (!variables_.isEmpty() && qEnvironmentVariableIsEmpty("LANG") && !qEnvironmentVariableIsSet("LC_CTYPE")) {
    qputenv("LC_CTYPE", "C.UTF-8");
    variables_ << "LC_CTYPE";
  }
  // These are read at the first key, so the variable stays. It names what other programs read anyway.
  if (!variables_.isEmpty() && !qEnvironmentVariableIsSet("XLOCALEDIR")) qputenv("XLOCALEDIR", kSystemsComposeTables);
}

BundledData::~BundledData() {
  if (!variables_.isEmpty() && QGuiApplication::instance() != nullptr)
    QFontDatabase::families();  // Reads the fonts now.
  for (const QByteArray& variable : std::as_const(variables_)) qunsetenv(variable.constData());
}

}  // namespace opscope
