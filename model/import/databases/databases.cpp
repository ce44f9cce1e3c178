#include "model/import/databases/databases.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/base/errors.h"
#include "model/import/databases/nsys/export_reader.h"
#include "model/import/databases/rocpd/process_reader.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

constexpr const char* kNsys = "nsys";
constexpr const char* kRocpd = "rocpd";

Confidence sniffFor(std::string_view prefix, std::string_view table) {
  if (!Database::starts(prefix)) return Confidence::No;
  return contains(prefix, table) ? Confidence::Certain : Confidence::Maybe;
}

absl::Status refuse(const Database& database) {
  const auto& tables = database.tables();
  const auto ofAmd = [](const char* what) {
    return errorWithAdvice(fmt::format("is a database of {}, which opscope does not read", what),
                           "Capture with `rocprofv3 --runtime-trace -- COMMAND`, in its default format.");
  };
  if (tables.contains("rocpd_op")) return ofAmd("the rpd tracer (rocmProfileData)");
  if (tables.contains("KERN")) return ofAmd("the first rocprof");
  if (std::ranges::any_of(tables, [](const std::string& table) { return table.starts_with("compute_"); }))
    return ofAmd("rocprof-compute");
  return errorWithAdvice(
      "is an SQLite database, but neither an export of Nsight Systems nor rocprofv3's rocpd",
      "Make one with `nsys export --type sqlite REPORT.nsys-rep`, or `rocprofv3 --runtime-trace -- COMMAND`.");
}

absl::Status read(Input& input, ImportTarget& target) {
  const auto file = input.keepWhole();
  if (!file.ok()) return file.status();
  input.progress().beginStage("Reading", (*file)->size());
  Database database(*file, &input.progress());
  if (!database.fault().ok()) return database.fault();
  const bool isRocpd = rocpd::isIn(database);
  if (!isRocpd && !nsys::isIn(database)) return refuse(database);
  target.trueFormat = isRocpd ? kRocpd : kNsys;

  const auto arguments = std::make_shared<RowArguments>(*file);
  Assembly assembly(target.builder(), target.inspectable() ? arguments : nullptr);
  const absl::Status status =
      isRocpd ? rocpd::read(database, *arguments, assembly) : nsys::read(database, *arguments, assembly);
  if (!database.fault().ok()) return database.fault();
  if (!status.ok()) return status;
  assembly.finish(isRocpd ? DeviceKind::Rocm : DeviceKind::Cuda);
  assembly.project();
  return absl::OkStatus();
}

}  // namespace

Importer nsysImporter() {
  return {kNsys, "Nsight Systems export", [](std::string_view prefix) { return sniffFor(prefix, "StringIds"); }, read};
}

Importer rocpdImporter() {
  return {kRocpd, "rocprofv3 database", [](std::string_view prefix) { return sniffFor(prefix, "rocpd_info_"); }, read};
}

}  // namespace opscope
