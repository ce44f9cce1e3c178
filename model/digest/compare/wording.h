#pragma once

#include <string>
#include <vector>

#include "model/digest/compare/comparison.h"

// A comparison in words, the same in the window, in a terminal and in Markdown.
namespace opscope {

std::string formatFigure(const Comparison& comparison, double value, Unit unit);
// "+1.20 ms (+8.4%)"
std::string formatChange(const Comparison& comparison, const Difference& change, Unit unit);
// "slower"; for what is no time, "higher".
std::string verdictText(const Difference& change, Unit unit);
// "more calls", "slower calls"; empty where it did not change, or the cause is unknown.
std::string causeText(const ComparedItem& row);
// "slower: more calls"
std::string verdictWithCause(const ComparedItem& row);
// What was left out; empty if nothing was.
std::string remainderText(const RowChoice& choice);
// "+8.4%, slower"
std::string overallVerdictText(const Comparison& comparison);

// "per step"
std::string basisText(const Comparison& comparison);
// For memory snapshots, which have no time to compare: the highest peak. Otherwise null.
const ComparedItem* peakInPlaceOfTime(const Comparison& comparison);
// "Step time: 412 µs to 530 µs, +118 µs (+28.6%) slower"
std::string headlineOf(const Comparison& comparison);
// What is known of the noise, and of a shift that all ops share.
std::vector<std::string> caveatsOf(const Comparison& comparison);

}  // namespace opscope
