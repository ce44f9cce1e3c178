#pragma once

#include "model/session/document_path.h"
#include "views/cards/card.h"

namespace opscope {

// A bar for each step, divided by kind, over one for its prediction if there is one. A click shows that step's path.
Card pathBarsCard(const std::shared_ptr<const DocumentPath>& path, const Prediction* predicted);

}  // namespace opscope
