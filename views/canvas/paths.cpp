#include "views/canvas/paths.h"

#include <QStringDecoder>

#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr char16_t kByteBase = 0xDC00;

}  // namespace

QString qtPath(std::string_view bytes) {
  QStringDecoder decode(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom);
  QString path;
  while (!bytes.empty()) {
    const size_t length = utf8Length(bytes);
    if (length == 0) {
      path += QChar(kByteBase + static_cast<unsigned char>(bytes[0]));
    } else {
      path += decode(QByteArrayView(bytes.substr(0, length)));
    }
    bytes.remove_prefix(std::max<size_t>(length, 1));
  }
  return path;
}

std::string nativePath(const QString& path) {
  std::string bytes;
  for (qsizetype at = 0; at < path.size(); at += path[at].isHighSurrogate() ? 2 : 1) {
    if (path[at].isLowSurrogate()) {
      bytes += static_cast<char>(path[at].unicode() - kByteBase);
    } else {
      bytes += path.mid(at, path[at].isHighSurrogate() ? 2 : 1).toStdString();
    }
  }
  return bytes;
}

QString pathOf(const QUrl& localFile) {
  return qtPath(QByteArray::fromPercentEncoding(localFile.path(QUrl::FullyEncoded).toUtf8()).toStdString());
}

}  // namespace opscope
