#pragma once

#include <QStringList>
#include <any>
#include <optional>
#include <span>
#include <string_view>

#include "model/analysis/findings/finding.h"
#include "model/session/document.h"
#include "views/canvas/figure.h"
#include "views/flags.h"

namespace opscope {

class Page;
class ViewState;

// All that decides what a view shows of a document. A page's state is one, and so are the flags of `opscope export`.
struct ViewOptions {
  Scope scope;
  std::any own;  // The view's own struct of options; empty stands for that struct's defaults.

  template <typename Own>
  Own as() const {
    return own.has_value() ? std::any_cast<Own>(own) : Own();
  }
};

// A way to look at a document: as a figure, and mostly also as a page. Each is defined in its page's folder.
struct ViewSpec {
  // A run and a comparison are of several files, and need none of their slices.
  enum class Subject : uint8_t { Profile, Run, Comparison };
  // What an HTML report adds as text below the figure.
  enum class Annex : uint8_t { None, Findings, CostliestOps };

  struct InWindow {
    Page* (*make)(ViewState& state) = nullptr;  // Null for a view that is only a figure.
    const char* key = "";                       // A page keeps its key whichever other pages there are.
    int order = 0;                              // On the rail. In tens, so that a new page fits between two.
    std::optional<Evidence::Place> shows;       // The evidence that leads here.
    bool showsHits = false;                     // Stepping through a search's hits may start from this page.
    const ViewSpec* otherFigure = nullptr;      // Takes the same options, and is offered when the page is exported.
  };

  struct InReport {
    int order = 0;  // Also in tens. A view without one is left out.
    Annex annex = Annex::None;
  };

  // The view's own options as flags, and back. Both are null for a view that has none.
  struct OnCommandLine {
    std::span<const Flag> flags;
    std::any (*read)(FlagReader& flags, const Profile& profile) = nullptr;
    QStringList (*write)(const ViewOptions& options, const Profile& profile) = nullptr;
    // Optional: for options that only the document can show to be wrong. A page says that in place of its content.
    absl::Status (*check)(const Document& document, const ViewOptions& options) = nullptr;
  };

  std::string_view id;  // Also the name of its icon, which lies in its folder.
  const char* title;
  Subject subject = Subject::Profile;
  bool (*hasData)(const Document& document);
  Figure (*figure)(const Document& document, const ViewOptions& options);  // Called by figureFor().
  InWindow window;
  InReport report;
  OnCommandLine commandLine;
};

using Views = std::span<const ViewSpec* const>;

// Each with its number and place. Those outside `range` are left out.
QStringList linesOfNotes(const Document& document, std::optional<TimeRange> range = {});

// The document must have data for the view. It analyses, so the window calls it beside its own thread.
Figure figureFor(const Document& document, const ViewSpec& view, const ViewOptions& options = {});

}  // namespace opscope
