#pragma once

#include "model/text/names.h"

namespace opscope {

// A name for a sentence. That of a kernel comes from Profile::shortNameOf, which tells it from others.
inline std::string inQuotes(std::string_view name) { return "“" + truncated(printable(name), 64) + "”"; }
inline std::string quotedName(std::string_view name) { return inQuotes(shortName(name)); }

// As one word of a POSIX shell's command.
std::string shellWord(std::string_view word);

// As a text in SQL, or with double quotes, as a name.
std::string sqlQuoted(std::string_view text, char quote = '\'');

}  // namespace opscope
