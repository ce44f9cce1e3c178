#include "views/view_spec.h"

#include <memory>

namespace opscope {

Figure figureFor(const Document& document, const ViewSpec& view, const ViewOptions& options) {
  Figure figure = view.figure(document, options);
  figure.owner = std::make_shared<const Document>(document);
  return figure;
}

}  // namespace opscope
