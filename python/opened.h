#pragma once

#include <memory>
#include <stdexcept>

#include "model/base/memo.h"
#include "model/session/load.h"
#include "model/session/replays.h"
#include "model/sql/arrow.h"

namespace opscope::python {

// Bad input, with the command line's message.
struct Error : std::runtime_error {
  explicit Error(std::string_view message);
  explicit Error(const LoadFailure& failure);
};

using Rows = std::shared_ptr<const sql::ArrowTable>;

// An option of `whatif`, without its dashes, and its value.
using ChangeOption = std::pair<std::string, std::string>;

// A profile or a job, as the package asks it. Answers are the JSON that the subcommands print. It throws Error.
class Opened {
 public:
  Opened(Capture capture, std::shared_ptr<const Run> run, DeriveOptions options)
      : capture_(std::move(capture)), run_(std::move(run)), options_(std::move(options)), database_(capture_) {}

  static std::vector<std::shared_ptr<const Opened>> all(const std::string& path, bool joinsRanks,
                                                        const std::string& format, const std::string& stepsFrom,
                                                        Progress& progress);

  const Profile& profile() const { return *capture_; }
  std::string summary(std::optional<size_t> top) const;
  std::string guide() const;
  Rows table(const std::string& name) const;
  Rows query(const std::string& text) const;
  std::string whatIf(const std::vector<ChangeOption>& options) const;
  std::string diff(const std::vector<const Opened*>& repeats, const std::string& by, Progress& progress) const;

 private:
  const Run* job() const { return run_ ? run_.get() : capture_.job().get(); }
  std::vector<Capture> side(Progress& progress) const;

  Capture capture_;
  std::shared_ptr<const Run> run_;
  DeriveOptions options_;
  sql::Database database_;
  mutable Memo<Replays> replays_;
};

}  // namespace opscope::python
