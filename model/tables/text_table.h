#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// Cells of text under a header, to be written for a terminal or as CSV.
struct TextTable {
  struct Heading {
    std::string title;
    bool numeric = false;
    bool ours = false;  // Its cells are the program's own words, never a file's.
  };

  using Row = std::vector<std::string>;

  std::vector<Heading> headings;
  std::vector<Row> rows;
};

// Columns padded with spaces, numbers to the right, and no control characters.
std::string alignedText(const TextTable& table);

// RFC 4180. A text cell that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csvText(const TextTable& table, char separator = ',');
std::string csvLine(const std::vector<TextTable::Heading>& headings, const TextTable::Row& row, char separator = ',');

// For HTML and XML: on one line, escaped, and without what those forbid.
std::string markupText(std::string_view text);

// Shown as it is by a Markdown renderer: no formatting, link, mention, HTML or table cell comes of it.
std::string markdownText(std::string_view text);
// GitHub's table. Its text cells stay text.
std::string markdownTable(const TextTable& table);

}  // namespace opscope
