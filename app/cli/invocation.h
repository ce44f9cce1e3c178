#pragma once

#include <QCommandLineParser>
#include <algorithm>
#include <memory>
#include <vector>

#include "app/cli/command_line.h"
#include "model/analysis/scope.h"

namespace opscope::cli {

class Invocation;

struct Subcommand {
  const char* name;
  const char* purpose;
  const char* example;
  QList<QCommandLineOption> options;
  void (*run)(Invocation& invocation);
};

Subcommand summaryCommand();
Subcommand opsCommand();
Subcommand exportCommand();

using Profiles = std::vector<std::shared_ptr<const Profile>>;

// One run of a subcommand. Whatever is wrong with it is reported as it is found, and makes it fail.
class Invocation {
 public:
  Invocation(const QCommandLineParser& parser, const Streams& streams);

  // The options that every subcommand has.
  static QList<QCommandLineOption> commonOptions();
  // Those that choose the rows of an op table.
  static QList<QCommandLineOption> tableOptions();

  bool isSet(const QString& option) const { return parser_.isSet(option); }
  std::string value(const QString& option) const { return parser_.value(option).toStdString(); }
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

  // Every profile in the paths that can be read and that --range reaches into. Nothing if the usage was bad.
  Profiles load();
  Scope scopeIn(const Profile& profile) const;

  void print(std::string_view text) { streams_.out << text; }
  void fail(std::string_view message);
  bool failed() const { return failed_; }

 private:
  void parseRange();
  void loadPath(const std::string& path, Profiles& profiles);
  Profiles merged(const Profiles& profiles);
  void report(std::string_view message) const;

  const QCommandLineParser& parser_;
  const Streams& streams_;
  std::optional<double> fromNs_;
  std::optional<double> toNs_;
  Query filter_;
  bool failed_ = false;
};

}  // namespace opscope::cli
