#include <fmt/format.h>

#include "model/text/numbers.h"
#include "views/figures/rendering.h"
#include "views/figures/report.h"

namespace opscope {
namespace {

constexpr int kWidth = 1000;
constexpr int kMargin = 24;

constexpr std::string_view kStyle = R"(
body { max-width: 1000px; margin: 32px auto; padding: 0 16px; color: #1a1e26; background: #fff;
  font: 14px/1.5 Inter, 'Noto Sans', sans-serif; font-variant-ligatures: none; overflow-wrap: anywhere; }
h1, h2, p, nav, details, footer { margin-left: 24px; margin-right: 24px; }
h1 { font-size: 28px; margin-bottom: 4px; }
h2 { margin-top: 32px; margin-bottom: 0; padding-top: 16px; border-top: 1px solid #e1e4ea; color: #5a6372;
  font-size: 12px; letter-spacing: 0.06em; text-transform: uppercase; }
a { margin-right: 16px; color: #1460cc; text-decoration: none; }
ol { padding-left: 20px; }
li { margin-bottom: 8px; }
li span, footer, th { color: #5a6372; }
li em { margin-left: 8px; color: #b5400f; font-style: normal; }
svg { display: block; width: 100%; height: auto; break-inside: avoid; }
summary { color: #1460cc; cursor: pointer; }
table { width: 100%; border-collapse: collapse; font-size: 12px; }
th, td { padding: 4px 8px; border-bottom: 1px solid #e1e4ea; font-weight: normal; text-align: left; vertical-align: top; }
td + td, th { white-space: nowrap; }
.n { text-align: right; font-variant-numeric: tabular-nums; }
footer { margin-top: 32px; font-size: 12px; }
)";

std::string escaped(const QString& text) { return markupText(text.toStdString()); }

std::string findingsHtml(const std::vector<Finding>& findings) {
  std::string html = "<ol>\n";
  for (const Finding& finding : findings) {
    html += fmt::format("<li><strong>{}</strong>{}<br>{}<br><span>{}</span></li>\n", markupText(finding.title),
                        finding.costNs ? " <em>costs " + costText(finding) + "</em>" : "", markupText(finding.text),
                        markupText(finding.advice + (finding.price ? ' ' + finding.price->text : "")));
  }
  return html + "</ol>\n";
}

std::string tableHtml(const TextTable& table) {
  std::string html = "<table>\n";
  const auto addRow = [&](const char* tag, const auto& textOf) {
    html += "<tr>";
    for (size_t column = 0; column < table.headings.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, table.headings[column].numeric ? " class=\"n\"" : "",
                          markupText(textOf(column)));
    }
    html += "</tr>\n";
  };
  addRow("th", [&](size_t column) { return table.headings[column].title; });
  for (const TextTable::Row& row : table.rows) addRow("td", [&](size_t column) { return row[column]; });
  return html + "</table>\n";
}

std::string chapterHtml(const Report::Chapter& chapter, size_t number) {
  std::string links;
  std::string parts;
  if (!chapter.notes.isEmpty()) parts = "<h2>Notes</h2>\n";
  for (const QString& note : chapter.notes) parts += "<p>" + escaped(note) + "</p>\n";
  for (const auto& [view, figure] : chapter.parts) {
    const std::string id = fmt::format("{}-{}", view->id, number);
    links += fmt::format(R"(<a href="#{}">{}</a> )", id, view->title);
    parts += fmt::format(
        "<h2 id=\"{}\">{}</h2>\n{}", id, view->title,
        renderSvg(figure,
                  {.width = kWidth, .height = FigureLayout(figure, kWidth, std::nullopt, kMargin).size().height()},
                  id + '-'));
    if (view->report.annex == ViewSpec::Annex::Findings && !chapter.findings.empty())
      parts += "<details><summary>The findings as text</summary>\n" + findingsHtml(chapter.findings) + "</details>\n";
    if (view->report.annex == ViewSpec::Annex::CostliestOps)
      parts += "<details><summary>The most costly ops, with their full names</summary>\n" + tableHtml(chapter.ops) +
               "</details>\n";
  }
  return fmt::format("<h1>{}</h1>\n<nav>{}</nav>\n{}", escaped(chapter.title), links, parts);
}

}  // namespace

std::string reportHtml(const Report& report) {
  std::string html = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<title>{} - opscope</title>\n<style>{}</style>\n</head>\n<body>\n",
      escaped(report.title), kStyle);
  for (size_t index = 0; index < report.chapters.size(); ++index)
    html += chapterHtml(report.chapters[index], index + 1);
  return html + "<footer>Written by opscope " OPSCOPE_VERSION ".</footer>\n</body>\n</html>\n";
}

}  // namespace opscope
