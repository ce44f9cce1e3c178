#include "model/producers/classes.h"

#include <re2/set.h>

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "model/text/names.h"
#include "model/text/strings.h"

namespace opscope {
namespace {

struct Rule {
  OpClass opClass;
  std::string_view patterns;
};

// The first rule that matches wins. A pattern is whole words joined by '_', and matches anywhere in a name that was
// split at punctuation, capitals and digits. '*' stands for more letters; '^' and '$' tie it to the name's ends.
constexpr auto kRules = std::to_array<Rule>({
    // Names that hold words of a later rule's class.
    {OpClass::Other,
     "^autograd_engine ^cuda_launch ^cu_launch ^hip_launch ^record_param_comms ^iterator ^aten_empty ^aten_new_empty"},
    {OpClass::Copy, "host_send host_recv reshape_and_cache"},
    {OpClass::Elementwise, "^triton_poi reduce_precision clamp_min clamp_max bitcast_convert"},
    {OpClass::Reduction, "^triton_red ^triton_per bias_add_grad select_and_scatter"},

    {OpClass::Comm,
     "nccl* rccl* hccl* gloo c_10_d all_reduce allreduce all_gather allgather all_to_all alltoall* reduce_scatter "
     "reducescatter collective_permute collective_broadcast collective_reduce collective_gather collective_bcast "
     "ppermute psum send recv sendrecv cross_replica_sum cross_device_reduce"},
    {OpClass::Attention, "*attention* attn *fmha* flash paged_kv_cache scaled_dot_product sdpa mha"},
    {OpClass::Conv,
     "conv convolution* convolve* *scudnn* implicit_gemm implicit_convolve *fprop* *dgrad* *wgrad* *winograd* "
     "im_2_col im_2_d_2_col im_3_d_2_col col_2_im igemm_fwd igemm_bwd igemm_wrw"},
    {OpClass::Matmul,
     "dot mm bmm addmm baddbmm addbmm mv addmv *matmul* mat_mul *gemm* *gemv* nvjet cijk cublas* linear$ "
     "linear_backward einsum mmt_4_d split_kreduce split_k_reduce"},
    {OpClass::Reduction,
     "reduce reduction *softmax* soft_max *norm normalization bn_fw bn_bw *pool pooling scan cumsum cumprod sum mean "
     "var std argmax argmin arg_max arg_min amax amin ^aten_max$ ^aten_min$ ^max$ ^min$ ^prod$ ^aten_prod$ ^aten_all$ "
     "^aten_any$ logsumexp topk top_k sort cross_entropy nll_loss mse_loss moments gamma_beta lrn l_2_loss"},
    {OpClass::Copy,
     "*memcpy* *memset* copy* *transpose* reshape concat* cat ^aten_stack$ data_formatting infeed outfeed permute "
     "contiguous clone ^aten_to$ view expand squeeze unsqueeze flatten unflatten as_strided ^aten_t$ slice narrow "
     "^aten_select$ ^aten_select_backward$ split chunk unbind pad tile gather scatter index_select embedding pack "
     "unpack nchw_to_nhwc nhwc_to_nchw reorder_input reorder_output bitcast swap_dimension reverse flip "
     "roll repeat ^aten_index$ index_put"},
    {OpClass::Elementwise,
     "*elementwise* pointwise fusion multi_tensor_apply foreach adam* sgd adagrad rmsprop apply_gradient_descent add "
     "sub subtract rsub mul multiply div divide neg negate abs exp exponential expm log sqrt rsqrt pow power square "
     "reciprocal erf sin sine cos cosine tanh sigmoid logistic *relu* gelu silu elu swish hardswish hardtanh softplus "
     "threshold dropout clamp clip lerp addcmul addcdiv where select masked_fill fill zero zeros ones maximum minimum "
     "cast convert compare eq ne lt le gt ge equal greater less floor ceil round sign logical bitwise broadcast iota "
     "bernoulli uniform random rand randn randint normal rng arange tan mish hardsigmoid isnan isinf remainder mod "
     "selu softsign squared_difference ^not$ ^and$ ^or$ resource_apply"},
});

// "Conv2DBackpropInput" becomes "_conv_2_d_backprop_input_".
std::string words(std::string_view name) {
  std::string result = "_";
  for (size_t at = 0; at < name.size(); ++at) {
    const char c = name[at];
    const char before = at > 0 ? name[at - 1] : ' ';
    const bool endsAcronym = isUpper(before) && at + 1 < name.size() && isLower(name[at + 1]);
    const bool inWord = isLetter(c) || isDigit(c);
    const bool startsWord = isDigit(c) != isDigit(before) || (isUpper(c) && (isLower(before) || endsAcronym));
    if ((!inWord || startsWord) && result.back() != '_') result += '_';
    if (inWord) result += toLower(c);
  }
  if (result.back() != '_') result += '_';
  // A library of embedding and quantisation kernels, whose name would make them all matrix products.
  constexpr std::string_view kMisleading = "_fbgemm";
  for (size_t at = 0; (at = result.find(kMisleading, at)) != std::string::npos;) result.erase(at, kMisleading.size());
  return result;
}

std::string expressionFor(const Rule& rule) {
  std::string expression;
  for (const std::string_view pattern : split(rule.patterns, ' ')) {
    expression += expression.empty() ? "" : "|";
    expression += pattern.starts_with('^') ? "^_" : "_";
    for (const char c : pattern) {
      if (c == '*') {
        expression += "[a-z]*";
      } else if (c != '^' && c != '$') {
        expression += c;
      }
    }
    expression += pattern.ends_with('$') ? "_$" : "_";
  }
  return expression;
}

OpClass firstMatch(std::string_view name) {
  static const RE2::Set kExpressions = [] {
    RE2::Set set(RE2::Options(), RE2::UNANCHORED);
    for (const Rule& rule : kRules) set.Add(expressionFor(rule), nullptr);
    set.Compile();
    return set;
  }();
  std::vector<int> matches;
  if (!kExpressions.Match(words(name), &matches)) return OpClass::Other;
  return kRules[static_cast<size_t>(std::ranges::min(matches))].opClass;
}

}  // namespace

OpClass classifyName(std::string_view name) {
  if (name.empty()) return OpClass::Other;
  // Template arguments count only when the rest says nothing.
  const std::string head = name.starts_with("_Z") ? shortName(name) : qualifiedName(name);
  const OpClass opClass = firstMatch(head);
  return opClass != OpClass::Other || head == name ? opClass : firstMatch(name);
}

OpClass classifyFirstKnown(std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const OpClass opClass = classifyName(name); opClass != OpClass::Other) return opClass;
  }
  return OpClass::Other;
}

OpClass classifyFusionName(std::string_view name) {
  const OpClass whole = classifyName(name);
  if (whole != OpClass::Copy) return whole;
  const auto computes = [](std::string_view part) {
    return !part.starts_with("fusion") && classifyName(part) == OpClass::Elementwise;
  };
  return std::ranges::any_of(split(name, '_'), computes) ? OpClass::Elementwise : whole;
}

Activity activityOf(OpClass opClass) {
  if (opClass == OpClass::Comm) return Activity::Comm;
  return opClass == OpClass::Copy ? Activity::Copy : Activity::Compute;
}

}  // namespace opscope
