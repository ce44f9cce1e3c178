#pragma once

#include <string>

#include "views/view_spec.h"

namespace opscope {

// A query is of the whole profile, whatever the scope.
struct QueryOptions {
  std::string query;  // Empty for the first example.

  std::string text() const;
  bool operator==(const QueryOptions&) const = default;
};

extern const ViewSpec kQueryView;

}  // namespace opscope
