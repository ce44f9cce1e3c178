#include "model/tables/text_table.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

std::vector<std::vector<std::string>> allLines(const TextTable& table) {
  std::vector<std::vector<std::string>> lines(1);
  for (const TextTable::Heading& heading : table.headings) lines[0].push_back(heading.title);
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  return lines;
}

std::string csvCell(std::string_view text, bool numeric, char separator) {
  std::string cell = printable(text);
  const std::string_view start = trimmed(cell).substr(0, 1);
  if (!numeric && !start.empty() && contains("=+-@", start)) cell.insert(cell.begin(), '\'');
  // Some spreadsheets split at semicolons, which would start a cell anew.
  if (cell.find_first_of(std::string{separator, ';', '"'}) == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string alignedText(const TextTable& table) {
  auto lines = allLines(table);
  std::vector<size_t> widths(table.headings.size());
  for (auto& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      line[column] = printable(line[column]);
      widths[column] = std::max(widths[column], characterCount(line[column]));
    }
  }
  std::string out;
  for (const auto& line : lines) {
    for (size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - characterCount(line[column]), ' ');
      out += "  ";
      out += table.headings[column].numeric ? padding + line[column] : line[column] + padding;
    }
    while (out.ends_with(' ')) out.pop_back();
    out += '\n';
  }
  return out;
}

std::string csvLine(const std::vector<TextTable::Heading>& headings, const TextTable::Row& row, char separator) {
  std::string line;
  for (size_t column = 0; column < row.size(); ++column) {
    if (column > 0) line += separator;
    line += csvCell(row[column], headings[column].numeric, separator);
  }
  line += '\n';
  return line;
}

std::string csvText(const TextTable& table, char separator) {
  std::string out;
  for (const TextTable::Row& row : allLines(table)) out += csvLine(table.headings, row, separator);
  return out;
}

std::string markupText(std::string_view text) {
  return absl::StrReplaceAll(printable(text), {{"&", "&amp;"},
                                               {"<", "&lt;"},
                                               {">", "&gt;"},
                                               {"\"", "&quot;"},
                                               {"'", "&#39;"},
                                               {"\xEF\xBF\xBE", "\xEF\xBF\xBD"},
                                               {"\xEF\xBF\xBF", "\xEF\xBF\xBD"}});
}

std::string markdownText(std::string_view text) {
  const std::string line = printable(text);
  const auto inWord = [&](size_t at) { return at < line.size() && (isLetter(line[at]) || isDigit(line[at])); };
  std::string escaped;
  for (size_t at = 0; at < line.size(); ++at) {
    const std::string_view rest = std::string_view(line).substr(at);
    const bool special = contains("<>&|`*[]\\~@", rest.substr(0, 1)) ||
                         (rest[0] == '_' && !(inWord(at - 1) && inWord(at + 1))) || rest.starts_with("://") ||
                         (rest[0] == '.' && lowered(escaped).ends_with("www"));
    escaped += special ? "&#" + std::to_string(rest[0]) + ';' : std::string(1, rest[0]);
  }
  // GitHub finds mentions, issue numbers and emoji after decoding, but not within code.
  return escaped.empty() ? escaped : "<code>" + escaped + "</code>";
}

std::string markdownTable(const TextTable& table) {
  std::string text = "|";
  std::string rule = "|";
  for (const TextTable::Heading& heading : table.headings) {
    text += ' ' + heading.title + " |";
    rule += heading.numeric ? " ---: |" : " --- |";
  }
  text += '\n' + rule + '\n';
  for (const std::vector<std::string>& row : table.rows) {
    text += '|';
    for (size_t column = 0; column < row.size(); ++column)
      text +=
          ' ' +
          (table.headings[column].numeric || table.headings[column].ours ? row[column] : markdownText(row[column])) +
          " |";
    text += '\n';
  }
  return text;
}

}  // namespace opscope
