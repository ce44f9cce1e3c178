#pragma once

#include "views/view_spec.h"

namespace opscope {

// Every view that some profiles have data for.
struct Report {
  struct Part {
    const ViewSpec* view;
    Figure figure;
  };
  struct Chapter {
    QString title;
    std::vector<Finding> findings;
    TextTable ops;  // The most costly, with their full names.
    std::vector<Part> parts;
    QStringList notes;
  };

  QString title;
  std::vector<Chapter> chapters;
};

// It analyses, so the window calls it beside its own thread.
Report reportOf(const std::vector<Document>& documents, Views views);

// One page that needs no other file, and no script.
std::string reportHtml(const Report& report);
// On A4.
QByteArray reportPdf(const Report& report);

}  // namespace opscope
