#pragma once

#include <QCommandLineParser>
#include <algorithm>
#include <memory>
#include <vector>

#include "app/cli/command_line.h"
#include "model/analysis/ops/grouping.h"
#include "model/analysis/query/scope.h"
#include "model/session/load.h"
#include "views/scope_flags.h"

namespace opscope {
struct Run;
}

namespace opscope::cli {

class Invocation;

struct Subcommand {
  const char* name;
  const char* purpose;
  const char* example;
  QList<QCommandLineOption> options;
  void (*run)(Invocation& invocation);
  const char* paths = "PATH...";
};

Subcommand summaryCommand();
Subcommand opsCommand();
Subcommand exportCommand();
Subcommand reportCommand();
Subcommand convertCommand();
Subcommand diffCommand();
Subcommand ranksCommand();
Subcommand digestCommand();
Subcommand pathCommand();
Subcommand whatIfCommand();
Subcommand memoryCommand();
Subcommand hloCommand();
Subcommand sqlCommand();
Subcommand workspaceCommand();

using Profiles = std::vector<Capture>;

// One run of a subcommand. Whatever is wrong with it is reported as it is found, and makes it fail.
class Invocation {
 public:
  Invocation(const QCommandLineParser& parser, const QList<QCommandLineOption>& options, const Streams& streams);

  // The options that every subcommand has.
  static QList<QCommandLineOption> commonOptions();
  // Those that narrow a profile.
  static QList<QCommandLineOption> scopeOptions();
  // Those that choose among the profiles that are found.
  static QList<QCommandLineOption> profileOptions();
  // Those that choose the rows of an op table.
  static QList<QCommandLineOption> tableOptions();
  static QCommandLineOption foldLayersOption();

  std::vector<std::string> paths() const;
  // An option that the subcommand does not have is not set.
  bool isSet(const QString& option) const {
    return isGiven(option) || (known_.contains(option) && defaults_.contains(option.toStdString()));
  }
  // Those of these options that are on the command line.
  FlagValues given(const QList<QCommandLineOption>& options) const;
  // Null unless the only path is one.
  const Workspace* workspace() const { return workspace_ ? &*workspace_ : nullptr; }
  // Options that are not given are taken from that workspace's page of this view.
  void followPage(std::string_view view);
  QString outputPath() const { return parser_.value("output"); }
  std::string value(const QString& option) const;
  std::vector<std::string> values(const QString& option) const;
  std::optional<size_t> count(const QString& option);

  // The one of `choices` whose id the option names; nothing if it is not set.
  template <typename Choices>
  std::optional<typename Choices::value_type> choice(const QString& option, const Choices& choices) {
    std::vector<std::string_view> ids(choices.size());
    std::ranges::transform(choices, ids.begin(), [](auto one) { return idOf(one); });
    const auto index = indexAmong(option, ids);
    return index ? std::optional(choices[*index]) : std::nullopt;
  }
  std::optional<size_t> indexAmong(const QString& option, const std::vector<std::string_view>& ids);

  // The grouping that --by names, as --fold-layers changes it.
  std::optional<GroupBy> folded(std::optional<GroupBy> by);

  // The same for a table of ops, which may also go by an argument.
  Grouping grouping();
  // Those that --arg names, as argumentColumn() takes them.
  std::vector<std::string> shownArguments() const;

  // Every profile in the paths that can be read and that --range reaches into. Nothing if the usage was bad.
  Profiles load(const std::vector<std::string>& paths, LoadOptions options = {});
  Profiles load() { return load(paths()); }
  // The same profiles, with as few as possible in memory at once.
  void forEachProfile(const std::function<void(const Capture&)>& visit);
  // Null, and a failure, unless there is exactly one. `user` is what needs that: "a picture shows".
  Capture onlyOne(const Profiles& profiles, std::string_view user);
  // Null, and a failure, unless there are two ranks or more.
  std::shared_ptr<const Run> loadRanks();
  // Fails if the profile is a digest that cannot be grouped so.
  void requireGrouping(GroupBy by, const Profile& profile);
  // Fails if the profile does not have what the options ask for.
  bool fitsScope(const Profile& profile);
  // Whether the options narrow it in a way that only slices can answer.
  bool needsSlices() const { return scope_.needsSlices(); }
  Scope scopeIn(const Profile& profile) const { return scope_.in(profile); }
  const Query& filter() const { return scope_.filter(); }
  const DeriveOptions& deriveOptions() const { return derive_; }

  void print(std::string_view text) { streams_.out << text; }
  void report(std::string_view message) const;
  void fail(std::string_view message);
  void failUnless(const absl::Status& status);
  void failFor(const std::vector<LoadFailure>& failures);
  bool failed() const { return failed_; }
  void reportRegression() { regressed_ = true; }
  int exitStatus() const { return failed_ ? kExitFailed : (regressed_ ? kExitRegressed : kExitDone); }

 private:
  std::vector<std::string> namedArguments() const;
  std::string problemWithArguments(const Profile& profile) const;
  bool isGiven(const QString& option) const { return known_.contains(option) && parser_.isSet(option); }
  void readEach(const std::vector<std::string>& paths, LoadOptions options,
                const std::function<void(const Capture&)>& visit);
  void readScope();
  void readWorkspace();
  void withProgress(const std::function<void(Progress&)>& work);

  void readRules();
  void readCaptures();
  std::optional<double> peak(const QString& option, double unit);
  void parseStepChoice();
  Profiles merged(const Profiles& profiles);

  const QCommandLineParser& parser_;
  const Streams& streams_;
  QStringList known_;
  std::optional<Workspace> workspace_;
  FlagValues defaults_;
  ScopeFlags scope_;
  DeriveOptions derive_;
  bool failed_ = false;
  bool regressed_ = false;
};

}  // namespace opscope::cli
