#include "model/import/databases/row_arguments.h"

#include "model/profile/ids.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr unsigned kRowBits = 44;
constexpr uint64_t kMostRows = uint64_t{1} << kRowBits;

}  // namespace

uint64_t RowArguments::Table::locate(int64_t rowid) const {
  const auto row = static_cast<uint64_t>(rowid);
  return row < kMostRows ? (index_ << kRowBits) | row : kNoLocator;
}

RowArguments::Table RowArguments::list(std::string table, std::vector<std::string_view> columns) {
  tables_.emplace_back(std::move(table), std::move(columns));
  return Table(tables_.size() - 1);
}

absl::StatusOr<std::vector<Property>> RowArguments::read(uint64_t locator) const {
  if (!file_->unchanged()) return noLongerAvailable();
  const std::scoped_lock lock(mutex_);
  if (!database_) database_.emplace(file_, nullptr);
  const auto& [table, columns] = tables_.at(locator >> kRowBits);
  const std::vector<std::string> texts = database_->textsOf(table, columns, static_cast<int64_t>(locator % kMostRows));
  if (texts.empty()) return noLongerAvailable();
  std::vector<Property> arguments;
  for (size_t column = 0; column < columns.size(); ++column) {
    if (!texts[column].empty()) arguments.push_back({std::string(columns[column]), validUtf8(texts[column])});
  }
  return arguments;
}

}  // namespace opscope
