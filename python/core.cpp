// What python/opscope is built on. It keeps to Python's stable ABI, so that one wheel serves every release.

#include <Python.h>
#include <fmt/format.h>

#include <array>
#include <future>

#include "model/base/cancellation.h"
#include "model/base/limits.h"
#include "model/text/names.h"
#include "python/opened.h"

namespace opscope::python {
namespace {

// Python has an exception already.
struct Raised : std::exception {};

PyObject* errorType = nullptr;

template <typename Result>
Result checked(Result result) {
  if (PyErr_Occurred() != nullptr) throw Raised();
  return result;
}

// The work has a thread of its own, so that this one can let Python handle Ctrl+C.
template <typename Work>
auto interruptibly(Work work) {
  Progress progress;
  auto outcome = std::async(std::launch::async, [&] {
    const CancellationScope scope(&progress.cancelled);
    return work(progress);
  });
  for (bool done = false; !done;) {
    PyThreadState* state = PyEval_SaveThread();
    done = outcome.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    PyEval_RestoreThread(state);
    if (!done && !progress.cancelled && PyErr_CheckSignals() != 0) progress.cancelled = true;
  }
  if (progress.cancelled) throw Raised();
  return outcome.get();
}

template <typename Held>
constexpr const char* kCapsuleName = std::is_same_v<Held, Opened> ? "opscope.Opened" : "opscope.Rows";

template <typename Held>
const std::shared_ptr<const Held>& heldBy(PyObject* capsule) {
  return *static_cast<std::shared_ptr<const Held>*>(checked(PyCapsule_GetPointer(capsule, kCapsuleName<Held>)));
}

template <typename Held>
PyObject* objectOf(const std::shared_ptr<const Held>& held) {
  return PyCapsule_New(new std::shared_ptr(held), kCapsuleName<Held>, [](PyObject* capsule) {
    delete static_cast<std::shared_ptr<const Held>*>(PyCapsule_GetPointer(capsule, kCapsuleName<Held>));
  });
}

PyObject* objectOf(const std::string& text) { return PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"); }

template <typename Item>
PyObject* objectOf(const std::vector<Item>& items) {
  PyObject* list = checked(PyList_New(std::ssize(items)));
  for (Py_ssize_t index = 0; const Item& item : items) PyList_SetItem(list, index++, checked(objectOf(item)));
  return list;
}

// The package passes every argument, and every text as bytes.
class Arguments {
 public:
  explicit Arguments(PyObject* tuple) : tuple_(tuple) {}

  PyObject* at(Py_ssize_t index) const { return checked(PyTuple_GetItem(tuple_, index)); }
  Py_ssize_t size() const { return PyTuple_Size(tuple_); }
  const Opened& opened(Py_ssize_t index = 0) const { return *heldBy<Opened>(at(index)); }
  const Rows& rows() const { return heldBy<sql::ArrowTable>(at(0)); }
  std::string text(Py_ssize_t index) const {
    const char* bytes = checked(PyBytes_AsString(at(index)));
    return {bytes, static_cast<size_t>(PyBytes_Size(at(index)))};
  }

 private:
  PyObject* tuple_;
};

PyObject* open(Arguments given) {
  return objectOf(interruptibly(
      [path = given.text(0), joinsRanks = given.at(1) == Py_True, format = given.text(2),
       steps = given.text(3)](Progress& progress) { return Opened::all(path, joinsRanks, format, steps, progress); }));
}

PyObject* formatOf(Arguments given) { return objectOf(given.opened().profile().format); }

PyObject* warningsOf(Arguments given) {
  std::vector<std::string> warnings = given.opened().profile().warnings;
  std::ranges::transform(warnings, warnings.begin(), printable);
  return objectOf(warnings);
}

PyObject* fileOf(Arguments given) {
  const std::string& file = given.opened().profile().file;
  return PyUnicode_DecodeFSDefaultAndSize(file.data(), std::ssize(file));
}

PyObject* summary(Arguments given) {
  const std::optional<size_t> top =
      given.at(1) == Py_None ? std::nullopt : std::optional(checked(PyLong_AsSize_t(given.at(1))));
  return objectOf(
      interruptibly([&opened = given.opened(), top](Progress& /*progress*/) { return opened.summary(top); }));
}

PyObject* guide(Arguments given) { return objectOf(given.opened().guide()); }

template <Rows (Opened::*Ask)(const std::string&) const>
PyObject* rowsOf(Arguments given) {
  return objectOf(interruptibly(
      [&opened = given.opened(), text = given.text(1)](Progress& /*progress*/) { return (opened.*Ask)(text); }));
}

PyObject* whatIf(Arguments given) {
  std::vector<ChangeOption> options;
  for (Py_ssize_t index = 1; index < given.size(); index += 2)
    options.emplace_back(given.text(index), given.text(index + 1));
  return objectOf(
      interruptibly([&opened = given.opened(), &options](Progress& /*progress*/) { return opened.whatIf(options); }));
}

PyObject* diff(Arguments given) {
  std::vector<const Opened*> repeats;
  for (Py_ssize_t index = 2; index < given.size(); ++index) repeats.push_back(&given.opened(index));
  return objectOf(interruptibly([&opened = given.opened(), by = given.text(1), &repeats](Progress& progress) {
    return opened.diff(repeats, by, progress);
  }));
}

PyObject* streamOf(Arguments given) {
  static constexpr const char* kName = "arrow_array_stream";
  return PyCapsule_New(sql::newArrowStream(given.rows()), kName,
                       [](PyObject* capsule) { sql::freeArrowStream(PyCapsule_GetPointer(capsule, kName)); });
}

PyObject* countOf(Arguments given) { return PyLong_FromSize_t(sql::rowCountOf(*given.rows())); }

PyObject* columnsOf(Arguments given) { return objectOf(sql::columnNamesOf(*given.rows())); }

template <PyObject* (*Function)(Arguments)>
PyObject* guarded(PyObject* /*module*/, PyObject* arguments) {
  try {
    return Function(Arguments(arguments));
  } catch (const Raised&) {
    return nullptr;
  } catch (const Error& error) {
    PyErr_SetString(errorType, error.what());
  } catch (const LimitExceeded& limit) {
    PyErr_SetString(errorType, fmt::format("the run {}.", limit.what()).c_str());
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::exception& error) {
    PyErr_SetString(PyExc_RuntimeError, error.what());
  }
  return nullptr;
}

template <PyObject* (*Function)(Arguments)>
constexpr PyMethodDef method(const char* name) {
  return {name, guarded<Function>, METH_VARARGS};
}

PyObject* makeModule() {
  static std::array methods = {method<open>("open"),
                               method<formatOf>("format"),
                               method<warningsOf>("warnings"),
                               method<fileOf>("file"),
                               method<summary>("summary"),
                               method<guide>("guide"),
                               method<rowsOf<&Opened::table>>("table"),
                               method<rowsOf<&Opened::query>>("query"),
                               method<whatIf>("what_if"),
                               method<diff>("diff"),
                               method<streamOf>("stream"),
                               method<countOf>("count"),
                               method<columnsOf>("columns"),
                               PyMethodDef()};
  static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "_core", nullptr, -1, methods.data()};
  errorType =
      PyErr_NewExceptionWithDoc("opscope.Error", "Bad input, with the command line's message.", nullptr, nullptr);
  PyObject* module = errorType != nullptr ? PyModule_Create(&definition) : nullptr;
  if (module == nullptr) return nullptr;
  Py_INCREF(errorType);
  const bool filled = PyModule_AddObject(module, "Error", errorType) == 0 &&
                      PyModule_AddStringConstant(module, "version", OPSCOPE_VERSION) == 0;
  return filled ? module : nullptr;
}

}  // namespace
}  // namespace opscope::python

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): Python looks for this name.
PyMODINIT_FUNC PyInit__core() { return opscope::python::makeModule(); }
