#pragma once

#include <absl/status/status.h>

#include "views/canvas/figure.h"
#include "views/figures/report.h"

// Each goes by the path's suffix, and writes as saveFile() does.
namespace opscope {

using Inputs = std::vector<std::string>;

inline constexpr std::array kFigureSuffixes = {"png", "svg", "pdf", "csv"};
inline constexpr std::array kReportSuffixes = {"html", "pdf"};

bool hasSuffix(const QString& path, std::span<const char* const> suffixes);

absl::Status saveFigure(const Figure& figure, const FigureOptions& options, const QString& path, const Inputs& inputs);
absl::Status savePng(const QImage& image, const QString& path, const Inputs& inputs);
absl::Status saveReport(const Report& report, const QString& path, const Inputs& inputs);
absl::Status saveTrace(const Profile& profile, const QString& path, const Inputs& inputs);
absl::Status saveWorkspace(const Workspace& workspace, const QString& path);

}  // namespace opscope
