#pragma once

#include <string>
#include <string_view>

namespace opscope {

constexpr bool isMangled(std::string_view name) { return name.starts_with("_Z"); }

// The C++ signature behind a mangled name. Where the runtime cannot tell it, as for a name that is long, cut short or
// has a newer compiler's types, this is the function's name with the gist of its template arguments. A name in which
// nothing can be read is left alone.
std::string demangled(std::string_view name);

}  // namespace opscope
