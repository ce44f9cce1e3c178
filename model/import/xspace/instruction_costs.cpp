#include "model/import/xspace/instruction_costs.h"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "model/producers/xla/arithmetic.h"
#include "model/text/strings.h"

namespace opscope::xspace {
namespace {

struct ElementType {
  double bytes = 0;
  NumberFormat format = NumberFormat::Unknown;
};

// By XLA's PrimitiveType.
ElementType typeOf(const hlo::Shape& shape) {
  using enum NumberFormat;
  static const absl::flat_hash_map<int, ElementType> kTypes = {
      {1, {1}},    {2, {1, Int8}},  {3, {2}},       {4, {4}},        {5, {8}},         {6, {1, Int8}},
      {7, {2}},    {8, {4}},        {9, {8}},       {10, {2, Fp16}}, {11, {4, Fp32}},  {12, {8}},
      {15, {8}},   {16, {2, Bf16}}, {18, {16}},     {19, {1, Fp8}},  {20, {1, Fp8}},   {21, {0.5}},
      {22, {0.5}}, {23, {1, Fp8}},  {24, {1, Fp8}}, {25, {1, Fp8}},  {32, {0.5, Fp4}}, {33, {1}}};
  const auto found = kTypes.find(shape.element_type());
  return found == kTypes.end() ? ElementType() : found->second;
}

double elementsOf(const hlo::Shape& shape) {
  return std::accumulate(shape.dimensions().begin(), shape.dimensions().end(), 1.0, std::multiplies<double>());
}

double bytesOf(const hlo::Shape& shape) {
  double bytes = elementsOf(shape) * typeOf(shape).bytes;
  for (const hlo::Shape& part : shape.tuple_shapes()) bytes += bytesOf(part);
  return bytes;
}

// 0 if it has none such.
double sizeOf(const hlo::Shape& shape, int64_t dimension) {
  return dimension >= 0 && dimension < shape.dimensions_size()
             ? static_cast<double>(shape.dimensions(static_cast<int>(dimension)))
             : 0;
}

// A library's call gives its result, and then the memory that it works in.
const hlo::Shape& resultOf(const hlo::Instruction& instruction) {
  const hlo::Shape& shape = instruction.shape();
  return instruction.opcode() == "custom-call" && shape.tuple_shapes_size() > 0 ? shape.tuple_shapes(0) : shape;
}

std::vector<int64_t> contractedBy(const hlo::Instruction& instruction) {
  static const RE2 kInConfiguration(R"re("lhs_contracting_dimensions":\s*\[([^\]]*)\])re");
  const auto& own = instruction.dot_dimension_numbers().lhs_contracting_dimensions();
  std::vector<int64_t> dimensions(own.begin(), own.end());
  std::string list;
  RE2::PartialMatch(instruction.backend_config(), kInConfiguration, &list);
  std::erase(list, '"');
  for (const std::string_view item : split(list, ','))
    dimensions.push_back(parseNumber<int64_t>(trimmed(item)).value_or(-1));
  return dimensions;
}

}  // namespace

InstructionCosts::InstructionCosts(const hlo::Module& module) {
  for (const hlo::Computation& computation : module.computations()) {
    computations_[computation.id()] = &computation;
    for (const hlo::Instruction& instruction : computation.instructions()) {
      homes_[&instruction] = computation.id();
      instructions_[{computation.id(), static_cast<uint32_t>(instruction.id())}] = &instruction;
    }
  }
}

const hlo::Shape& InstructionCosts::operandOf(const hlo::Instruction& instruction, int index) const {
  if (index >= instruction.operand_ids_size()) return hlo::Shape::default_instance();
  const auto found =
      instructions_.find({homes_.at(&instruction), static_cast<uint32_t>(instruction.operand_ids(index))});
  return found == instructions_.end() ? hlo::Shape::default_instance() : found->second->shape();
}

std::optional<InstructionCosts::Product> InstructionCosts::productOf(const hlo::Instruction& instruction) const {
  const xla::ProductKind kind = xla::productKindOf(instruction.opcode(), instruction.custom_call_target());
  if (kind == xla::ProductKind::None) return std::nullopt;
  const hlo::Shape& first = operandOf(instruction, 0);
  const hlo::Shape& second = operandOf(instruction, 1);
  const hlo::Shape& result = resultOf(instruction);
  Product product{.format = typeOf(first).format};
  if (kind == xla::ProductKind::Dot) {
    const std::vector<int64_t> contracted = contractedBy(instruction);
    product.flops = contracted.empty() ? 0 : 2 * elementsOf(result);
    for (const int64_t dimension : contracted) product.flops *= sizeOf(first, dimension);
    return product;
  }
  // Each gradient takes as many operations as the convolution, whose output and filter are then in other places.
  const hlo::Shape& filter = kind == xla::ProductKind::FilterGradient ? result : second;
  const hlo::Shape& output =
      kind == xla::ProductKind::Convolution ? result : (kind == xla::ProductKind::InputGradient ? first : second);
  const double features = sizeOf(filter, instruction.convolution_dimension_numbers().kernel_output_feature_dimension());
  if (features > 0) product.flops = 2 * elementsOf(output) * elementsOf(filter) / features;
  return product;
}

// Only its operations.
std::optional<OpCost> InstructionCosts::ofBody(const hlo::Instruction& fusion) const {
  OpCost products;
  double others = 0;
  std::vector<const hlo::Instruction*> fusions = {&fusion};
  // Bodies nest; a damaged module could make them loop.
  for (size_t next = 0; next < fusions.size(); ++next) {
    const auto body = fusions[next]->called_computation_ids_size() > 0
                          ? computations_.find(fusions[next]->called_computation_ids(0))
                          : computations_.end();
    if (body == computations_.end() || fusions.size() > computations_.size()) return std::nullopt;
    for (const hlo::Instruction& part : body->second->instructions()) {
      if (part.opcode() == "fusion") {
        fusions.push_back(&part);
      } else if (const std::optional<Product> product = productOf(part)) {
        // Whether generated code shortens fp32 to TF32 is not in its name.
        products = {.flops = products.flops + product->flops,
                    .format = product->format == NumberFormat::Fp32 ? NumberFormat::Unknown : product->format};
      } else if (xla::touchesOnlyPart(part.opcode())) {
        return std::nullopt;
      } else if (xla::computes(part.opcode())) {
        others += std::max(elementsOf(part.shape()), elementsOf(operandOf(part, 0)));
      }
    }
  }
  return products.flops > 0 ? products : OpCost{.flops = others, .format = NumberFormat::Fp32, .incidental = true};
}

std::optional<OpCost> InstructionCosts::of(const hlo::Instruction& instruction) const {
  std::optional<OpCost> cost;
  if (const std::optional<Product> product = productOf(instruction); product && product->flops > 0)
    cost = {.flops = product->flops, .format = product->format};
  if (instruction.opcode() == "fusion") cost = ofBody(instruction);
  if (!cost) return cost;
  cost->bytes = bytesOf(resultOf(instruction));
  for (int operand = 0; operand < instruction.operand_ids_size(); ++operand)
    cost->bytes += bytesOf(operandOf(instruction, operand));
  return cost->bytes > 0 && cost->flops >= 0 && std::isfinite(cost->bytes + cost->flops) ? cost : std::nullopt;
}

}  // namespace opscope::xspace
