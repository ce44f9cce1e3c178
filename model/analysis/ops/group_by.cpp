#include "model/analysis/ops/group_by.h"

namespace opscope {

EnumNames<GroupBy> namesOf(GroupBy /*any*/) {
  using enum GroupBy;
  static constexpr auto kNames = std::to_array<EnumName<GroupBy>>({
      {Name, "name", "Op"},
      {Category, "category", "Category"},
      {Class, "class", "Class"},
      {Type, "type", "Op type"},
      {Kernel, "kernel", "Kernel"},
      {Scope, "scope", "Scope"},
      {Shape, "shape", "Op and shape"},
      {Source, "source", "Source line"},
      {Operator, "operator", "Operator"},
      {Annotation, "annotation", "Annotation"},
      {Module, "module", "Module"},
      {Pass, "pass", "Forward or backward"},
      {OperatorShape, "operator-shape", "Operator and shape"},
      {Layer, "layer", "Module, layers folded"},
      {Argument, "argument", "Argument"},

  });
  return kNames;
}

std::string idOf(const Grouping& grouping) {
  return grouping == GroupBy::Argument ? grouping.argument : std::string(idOf(grouping.by));
}

std::string titleOf(const Grouping& grouping) {
  return grouping == GroupBy::Argument ? grouping.argument : std::string(titleOf(grouping.by));
}

}  // namespace opscope
