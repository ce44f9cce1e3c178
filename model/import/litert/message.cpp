#include <algorithm>

#include "model/import/litert/report.h"
#include "model/io/wire.h"
#include "model/text/strings.h"

namespace opscope::litert {
namespace {

class MessageReader {
 public:
  Report read(std::string_view bytes) && {
    forEach(bytes, [&](const WireField& field) {
      if (field.isBytes(1)) report_.model = validUtf8(field.bytes);
      if (field.isBytes(3)) forEach(field.bytes, [&](const WireField& part) { readPart(part); });
    });
    if (damaged_) report_.warnings.emplace_back("The profile is cut short or damaged, so nodes are missing.");
    return std::move(report_);
  }

 private:
  template <typename Visit>
  void forEach(std::string_view message, Visit visit) {
    WireReader reader(message);
    for (WireField field; reader.nextOrRest(field);) visit(field);
    damaged_ = damaged_ || reader.damaged();
  }

  // A subgraph, or a delegate.
  void readPart(const WireField& part) {
    if (!part.isBytes(1) && !part.isBytes(2)) return;
    Node::Place place = part.number == 1 ? Node::Place::Primary : Node::Place::Delegate;
    forEach(part.bytes, [&](const WireField& field) {
      place = field.isVarint(2) && field.value != 0 ? Node::Place::Subgraph : place;
    });
    forEachField(part.bytes, [&](const WireField& field) {
      if (field.isBytes(part.number == 1 ? 3 : 2)) readNode(field.bytes, place);
    });
  }

  // The sum and the count are exact, and the mean is cut to whole microseconds.
  void readNode(std::string_view message, Node::Place place) {
    Node node{place};
    int64_t callsInRun = 0;
    const bool sound = forEachField(message, [&](const WireField& field) {
      if (field.isBytes(1)) node.type = field.bytes;
      if (field.isVarint(4)) callsInRun = field.signedValue();
      if (field.isBytes(5)) node.name = field.bytes;
      if (!field.isBytes(2)) return;
      forEachField(field.bytes, [&](const WireField& figure) {
        const auto value = static_cast<double>(std::max<int64_t>(figure.signedValue(), 0));
        if (figure.isVarint(6)) node.shortestNs = value * 1e3;
        if (figure.isVarint(8)) node.ns = value * 1e3;
        if (figure.isVarint(9)) node.calls = value;
      });
    });
    damaged_ = damaged_ || !sound;
    if (!sound || node.type.empty() || node.calls == 0) return;
    // The calls in a run are rounded down, so the least quotient is the true one.
    if (const auto runs = callsInRun > 0 ? static_cast<int64_t>(std::min(node.calls, 1e9)) / callsInRun : 0;
        place == Node::Place::Primary && runs > 0)
      report_.runs = report_.runs == 0 ? runs : std::min(report_.runs, runs);
    report_.nodes.push_back(std::move(node));
  }

  Report report_;
  bool damaged_ = false;
};

}  // namespace

Report readMessage(std::string_view bytes) { return MessageReader().read(bytes); }

}  // namespace opscope::litert
