#include "views/pages/hlo/hlo_page.h"

#include "model/text/strings.h"
#include "views/canvas/shapes.h"
#include "views/canvas/text.h"
#include "views/controls/widgets.h"
#include "views/state/view_state.h"

namespace opscope {

HloPage::HloPage(ViewState& state, QWidget* parent)
    : Page(parent), state_(state), cards_(new CardView(state)), programButton_(menuButton(menu_)) {
  cards_->setAccessibleName("HLO");
  cards_->setCards({noticeCard("Reading the program…")});
  programButton_->setText("Program");
  look_ = {.profile = &state.profile(), .walkTo = [this](InstructionId id) {
             walkTo({look_.study->program->index, look_.program().instructions[id].name, options_.search});
           }};
  search_->setAccessibleName("Find an instruction");
  search_->setPlaceholderText("Find an instruction (F)");
  search_->setFixedWidth(240);
  search_->setAcceptDrops(false);
  addClearButton(*search_);

  QBoxLayout* row = rowIn(nullptr, {kCardPadding, 10, kCardPadding, 0}, 8);
  row->addWidget(programButton_);
  row->addStretch();
  row->addWidget(search_);
  QBoxLayout* column = columnIn(this);
  column->addLayout(row);
  column->addWidget(cards_, 1);
  setFocusProxy(cards_);

  connect(menu_, &QMenu::aboutToShow, this, &HloPage::fillMenu);
  connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) {
    if (text.toStdString() != options_.search)
      study({options_.program, text.isEmpty() ? options_.instruction : "", text.toStdString()});
  });
  connect(search_, &QLineEdit::returnPressed, cards_, qOverload<>(&QWidget::setFocus));
  connect(&state, &ViewState::selectionChanged, this, &HloPage::followSelection);
  addCommand(this, "Find an instruction", "F", [this] {
    search_->setFocus();
    search_->selectAll();
  });
  addCommand(this, "Walk back", "Backspace", [this] {
    if (walked_.empty()) return;
    study(walked_.back());
    walked_.pop_back();
  });
  followSelection();
  if (!busy()) study({});
}

void HloPage::fillMenu() {
  const std::vector<StoredProgram>& programs = state_.profile().programs;
  menu_->clear();
  for (const bool ran : {true, false}) {
    if (std::ranges::count(programs, ran, &StoredProgram::ran) == 0) continue;
    QMenu* menu = ran ? menu_ : menu_->addMenu("Those that did not run");
    for (size_t index = 0; index < programs.size(); ++index) {
      if (programs[index].ran == ran)
        menu->addAction(withoutMnemonics(lineOf(programs[index].label)), this, [this, index] { walkTo({index}); });
    }
  }
}

void HloPage::followSelection() {
  const Profile& profile = state_.profile();
  std::string place;
  if (state_.selection() != kNoSlice) {
    place = placeInProgram(profile, profile.opOf(state_.selection()));
  } else if (const PickedOp* picked = state_.pickedOp()) {
    place = placeInProgram(profile, profile.ops[picked->row.op]);
  }
  if (std::exchange(followed_, place) != place) showOnly(qt(place));
}

void HloPage::showOnly(const QString& place) {
  const std::string text = place.toStdString();
  if (const auto program = text.empty() ? std::nullopt : findProgram(state_.profile(), beforeLast(text, "\n")))
    walkTo({program, std::string(afterLast(text, "\n"))});
}

void HloPage::walkTo(const HloOptions& options) {
  if (look_.study && options != options_) walked_.push_back(options_);
  study(options);
}

void HloPage::study(const HloOptions& options) {
  options_ = options;
  if (search_->text() != qt(options.search)) search_->setText(qt(options.search));
  job_.start(
      [document = state_.document(), options, before = look_.study ? look_.study->program : nullptr] {
        return studyHlo(document.profile(), options, before);
      },
      [this](absl::StatusOr<HloStudy> study) {
        const QString fault = qt(std::string(study.status().message()));
        look_.study = study.ok() ? std::make_shared<const HloStudy>(*std::move(study)) : nullptr;
        if (!look_.study) return cards_->setCards({noticeCard("This profile " + fault + '.')});
        options_.program = look_.study->program->index;
        look_.options = options_;
        programButton_->setText(withoutMnemonics(fontMetrics().elidedText(
            lineOf(state_.profile().programs[*options_.program].label), Qt::ElideMiddle, 260)));
        cards_->setCards(hloCards(look_));
      });
}

}  // namespace opscope
