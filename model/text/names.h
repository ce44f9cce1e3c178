#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace opscope {

// A C++ kernel's name without return type, template arguments and parameters, demangled. Other names are left alone.
std::string qualifiedName(std::string_view name);

// What labels show: a C++ kernel's name without namespaces too, a Python frame without its folders, a Tensile kernel by
// its tile, and a numbered dispatch by what it does.
std::string shortName(std::string_view name);

// What a name is made of, in the order in which it best tells the name from others. For a C++ kernel these are its
// template arguments, its parameters and its qualified name.
std::vector<std::string> wordsOfName(std::string_view name);
// Whether one of those is neither a number nor a word of the language.
bool isDescriptive(const std::string& word);

// What tells apart kernels of one short name: the names among its template arguments that are not namespaces or types
// of the language. Empty for other names.
std::string templateHint(std::string_view name);

// A kernel's symbol as most profilers spell it: demangled, and without what ROCm appends.
std::string plainSymbolOf(std::string_view name);

// Without what differs from run to run: addresses, and the numbers of steps and programs.
std::string stableName(std::string_view name);

// Without the serial number that a compiler gave it: "fusion" for "fusion.12". Other names are left alone.
std::string withoutSerialNumber(std::string_view name);

// From "rank-3" in a file's name, or as the name of its folder.
std::optional<int64_t> rankInPath(const std::string& path);

inline std::string nameOfRank(int64_t number) { return "Rank " + std::to_string(number); }

// One line without control characters, so that a name can neither break a table nor steer a terminal.
std::string printable(std::string_view text);

// At most `characters` characters, ending in an ellipsis if cut.
std::string truncated(std::string_view text, size_t characters);

size_t characterCount(std::string_view text);

}  // namespace opscope
