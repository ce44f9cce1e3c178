#pragma once

#include <QString>
#include <QUrl>
#include <string>
#include <string_view>

// A file's name is any bytes. Those that are not UTF-8 travel through a QString as lone surrogates.
namespace opscope {

QString qtPath(std::string_view bytes);
std::string nativePath(const QString& path);
QString pathOf(const QUrl& localFile);

}  // namespace opscope
