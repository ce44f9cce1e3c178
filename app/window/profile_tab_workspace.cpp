#include <fmt/format.h>

#include <QMenu>

#include "app/window/file_dialogs.h"
#include "app/window/note_editor.h"
#include "app/window/profile_tab.h"
#include "app/window/settings.h"
#include "app/window/sheets.h"
#include "model/base/errors.h"
#include "model/session/workspace/workspace_file.h"
#include "model/text/numbers.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/pages/arranging.h"

namespace opscope {
namespace {

bool isNumberedAlike(const Profile& one, const Profile& other) {
  return one.slices.size() == other.slices.size() && one.tracks.size() == other.tracks.size() &&
         one.duration == other.duration && std::ranges::equal(one.steps, other.steps, {}, &Step::range, &Step::range);
}

std::string subjectOf(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(path, ignored), ignored);
}

// What has no path is known again by its content.
std::string subjectOf(const Origin& origin, const Profile& profile) {
  if (origin.pasted || isPipe(origin.path))
    return fmt::format("{} {} {} {}", profile.format, profile.duration, profile.slices.size(), profile.ops.size());
  return subjectOf(origin.path) + (origin.index.value_or(0) > 0 ? fmt::format("#{}", *origin.index) : "");
}

}  // namespace

void ProfileTab::openWorkspace() {
  absl::StatusOr<Workspace> read = readWorkspace(origin_.path);
  if (!read.ok())
    return present(LoadFailure{origin_.path, std::string(read.status().message()), adviceOf(read.status())});
  workspaceFile_ = origin_.path;
  stored_ = *std::move(read);
  broughtClasses_ = stored_.rules;
  ownClassesBefore_ = Settings::load().classes;
  loadWorkspace();
}

void ProfileTab::loadWorkspace() {
  job_.start([workspace = stored_] { return troublesOf(workspace); },
             [this](const std::vector<InputTrouble>& troubles) {
               if (!troubles.empty() && troubles[0].missing) return presentMissing(troubles[0]);
               showChanged(troubles);
               load(originOf(stored_), {}, [this, isFirst = view_ == nullptr] {
                 for (const std::string& path :
                      isFirst ? stored_.pathsOf(WorkspaceInput::Role::Other) : std::vector<std::string>())
                   emit openRequested(qtPath(path));
               });
             });
}

void ProfileTab::locateInput(size_t input, const QString& path) {
  locate(stored_, input, nativePath(path));
  loadWorkspace();
}

QPushButton* ProfileTab::locateButton(size_t input) {
  auto* menu = new QMenu(this);
  for (const auto& [name, mode] :
       {std::pair("A file…", QFileDialog::ExistingFile), {"A folder…", QFileDialog::Directory}}) {
    menu->addAction(name, this, [this, input, mode = mode] {
      askToOpen(this, "Locate " + displayNameOf(qtPath(stored_.inputs[input].path)), mode,
                [this, input](const QStringList& paths) { locateInput(input, paths[0]); });
    });
  }
  QPushButton* button = textButton("Locate", "", [] {});
  button->setMenu(menu);
  return button;
}

void ProfileTab::presentMissing(const InputTrouble& trouble) {
  constexpr size_t kMostNotes = 8;
  if (view_ != nullptr) return emit reloadFailed(lineOf(trouble.text));
  auto* holder = new QWidget;
  QBoxLayout* card = centredCard(holder);
  card->addWidget(
      heading(displayNameOf(qtPath(stored_.inputs[trouble.input].path)) + " is missing", text_size::kTitle));
  card->addWidget(paragraph(qt(trouble.text), "warning"));
  card->addWidget(paragraph("Say where it is now, or ask for the workspace to be saved with its profiles."));
  if (!stored_.notes.empty())
    card->addWidget(heading("Its " + qt(countOf(std::ssize(stored_.notes), "note")), text_size::kTable));
  for (const Note& note : std::span(stored_.notes).first(std::min(stored_.notes.size(), kMostNotes)))
    card->addWidget(paragraph(lineOf(note.text), "muted"));
  QBoxLayout* buttons = rowIn(nullptr, {}, 8);
  buttons->addStretch();
  buttons->addWidget(locateButton(trouble.input));
  if (trouble.input > 0) {
    buttons->addWidget(textButton("Open without it", "", [this, input = static_cast<ptrdiff_t>(trouble.input)] {
      if (loading()) return;
      stored_.inputs.erase(stored_.inputs.begin() + input);
      loadWorkspace();
    }));
  }
  buttons->addWidget(textButton("Close", "", [this] { emit closeRequested(); }));
  card->addLayout(buttons);
  setContent(holder);
}

void ProfileTab::showChanged(const std::vector<InputTrouble>& troubles) {
  if (changedBar_ != nullptr) std::exchange(changedBar_, nullptr)->deleteLater();
  if (troubles.empty()) return;
  changedBar_ = withKind(new QFrame, "bar");
  QBoxLayout* row = rowIn(changedBar_, {12, 6, 10, 6}, 8);
  const QString others = troubles.size() > 1 ? QString(" So have %1 more.").arg(troubles.size() - 1) : "";
  row->addWidget(paragraph(qt(troubles[0].text) + others, "warning"), 1);
  row->addWidget(locateButton(troubles[0].input));
  row->addWidget(textButton("Use it as it is", "", [this] { showChanged({}); }));
  static_cast<QBoxLayout*>(layout())->insertWidget(0, changedBar_);
}

ClassRules ProfileTab::classesInForce() {
  std::vector<NamedClass> own = ownClasses_ = Settings::load().classes;
  std::erase_if(own, [&](const NamedClass& one) { return std::ranges::count(ownClassesBefore_, one) > 0; });
  return ClassRules(own).followedBy(broughtClasses_);
}

Notes ProfileTab::notesFor(const Document& document) {
  const std::string subject =
      workspaceFile_.empty() ? subjectOf(origin_, document.profile()) : subjectOf(workspaceFile_);
  if (subject != keptNotes_.subject()) keptNotes_ = KeptNotes(subject, stored_.notes);
  return keptNotes_.notes();
}

void ProfileTab::connectNotes(ViewState& state) {
  connect(&state, &ViewState::notesChanged, this, [this, &state] {
    if (const absl::Status kept = keptNotes_.keep(state.notes()); !kept.ok())
      showToast(*window(), "Save a workspace (Ctrl+S) to keep your notes: " + qt(std::string(kept.message())));
  });
  connect(&state, &ViewState::noteRequested, this, [this, &state](const Note& note) {
    // The profile may be read again meanwhile, so the note goes to the view that there is then.
    editNote(*this, note, qt(note.placeIn(state.document())), [this](const Note& before, const Note& now) {
      Notes notes = view_->state().notes();
      const auto known = std::ranges::find(notes, before);
      (known != notes.end() ? *known : notes.emplace_back()) = now;
      view_->state().setNotes(std::move(notes));
    });
  });
  connect(&state, &ViewState::queryRan, this, [this](const QString& query) {
    constexpr size_t kMostQueries = 50;
    std::erase(stored_.queries, query.toStdString());
    stored_.queries.insert(stored_.queries.begin(), query.toStdString());
    stored_.queries.resize(std::min(stored_.queries.size(), kMostQueries));
  });
  state.pastQueries = [this] {
    QStringList queries;
    for (const std::string& query : stored_.queries) queries << qt(query);
    (queries += Settings::load().queries).removeDuplicates();
    return queries;
  };
}

void ProfileTab::arrangeAsBefore(ProfileView& view) {
  if (view_ == nullptr) {
    Arrangement first = stored_.arrangement;
    rearrange(first, std::exchange(firstFlags_, {}));
    const QStringList problems = first == Arrangement() ? QStringList() : view.arrange(first);
    if (!problems.isEmpty()) showToast(*window(), "Not all of that view can be shown: " + problems.join("; ") + '.');
    return;
  }
  Arrangement before = view_->arrangement();
  if (!isNumberedAlike(view_->state().profile(), view.state().profile())) dropNumbered(before);
  view.arrange(before);
  view.state().setSearch(view_->state().searchText());
  if (const Viewport& zoom = view_->timeline().viewport(); zoom.range() != zoom.whole())
    view.timeline().changeViewport([&](Viewport& viewport) { viewport.show(zoom.range()); });
}

Workspace ProfileTab::workspace() const {
  Workspace workspace = workspaceOf(origin_, view_->state().document());
  for (const std::string& path : stored_.pathsOf(WorkspaceInput::Role::Other))
    workspace.inputs.push_back({WorkspaceInput::Role::Other, path});
  workspace.packed = stored_.packed;
  workspace.arrangement = view_->arrangement();
  workspace.queries = stored_.queries;
  return workspace;
}

void ProfileTab::markSaved(const QString& path, const Workspace& saved, const Notes& before) {
  workspaceFile_ = nativePath(path);
  stored_ = saved;
  keptNotes_ = KeptNotes(subjectOf(workspaceFile_), saved.notes);
  view_->state().setNotes(mergeNotes(view_->state().notes(), before, keptNotes_.notes()));
  showChanged({});
  emit loaded(path);
  emit changed();
}

}  // namespace opscope
