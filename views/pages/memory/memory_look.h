#pragma once

#include <functional>
#include <memory>

#include "model/session/memory_study.h"
#include "views/cards/card.h"
#include "views/pages/metrics/plot_card.h"

namespace opscope {

// What the cards of memory show. `choose` is empty in a figure.
struct MemoryLook {
  const Profile* profile = nullptr;
  std::shared_ptr<const MemoryStudy> study;
  std::shared_ptr<const PlotLook> plot;
  std::optional<AllocationId> chosen;
  std::function<void(AllocationId)> choose;

  const Heap& heap() const { return study->bands->heap(); }
  Action choosing(AllocationId id) const {
    return choose ? Action([choose = choose, id](ViewState& /*state*/) { choose(id); }) : Action();
  }
  QColor colourOf(AllocationId id, const Theme& theme) const { return colourOfBand(study->bands->bandOf(id), theme); }
  // "at 12.5 ms", or "after entry 40".
  QString whenOf(Moment moment) const;

  static QColor colourOfBand(size_t band, const Theme& theme);
};

QString bytesText(int64_t bytes);

// Each has its own file.
Card bandsCard(const MemoryLook& look);
Card byteFlameCard(const MemoryLook& look);
Card segmentsCard(const MemoryLook& look);
Cards memoryCards(const MemoryLook& look);

}  // namespace opscope
