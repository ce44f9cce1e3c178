#pragma once

#include <memory>

#include "model/sql/database.h"

namespace opscope::sql {

// Columns in Arrow's layout.
struct ArrowTable;

// Its texts are dictionaries, as a kernel's long name comes many times.
std::shared_ptr<const ArrowTable> arrowTableOf(const Relation& relation);
// A column of integers and other numbers becomes one of doubles, and one with any text all text.
std::shared_ptr<const ArrowTable> arrowTableOf(const Result& result);

size_t rowCountOf(const ArrowTable& table);
std::vector<std::string> columnNamesOf(const ArrowTable& table);

// A new ArrowArrayStream of Arrow's C stream interface, which shares the table. Its reader may have moved it away by
// the time that it is freed.
void* newArrowStream(std::shared_ptr<const ArrowTable> table);
void freeArrowStream(void* stream);

}  // namespace opscope::sql
