#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "model/io/database.h"
#include "model/profile/arguments.h"

namespace opscope {

// A slice's arguments are columns of its row. Only those that are listed are ever read, since other parts of these
// databases hold the process's environment.
class RowArguments final : public ArgumentSource {
 public:
  // Makes the locators of one table's rows.
  class Table {
   public:
    explicit Table(uint64_t index) : index_(index) {}
    uint64_t locate(int64_t rowid) const;

   private:
    uint64_t index_;
  };

  explicit RowArguments(std::shared_ptr<const File> file) : file_(std::move(file)) {}

  // `columns` are string literals.
  Table list(std::string table, std::vector<std::string_view> columns);
  absl::StatusOr<std::vector<Property>> read(uint64_t locator) const override;

 private:
  std::shared_ptr<const File> file_;
  std::vector<std::pair<std::string, std::vector<std::string_view>>> tables_;
  mutable std::mutex mutex_;
  mutable std::optional<Database> database_;
};

}  // namespace opscope
