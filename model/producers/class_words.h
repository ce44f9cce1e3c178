#pragma once

#include <array>
#include <string_view>

#include "model/profile/op.h"

namespace opscope {

struct ClassWords {
  OpClass opClass;
  std::string_view patterns;
};

// The first row that matches wins. A pattern is whole words joined by '_', and matches anywhere in a name that was
// split at punctuation, capitals and digits. '*' stands for more letters; '^' and '$' tie it to the name's ends.
inline constexpr auto kClassWords = std::to_array<ClassWords>({
    // Names that hold words of a later row's class.
    {OpClass::Other,
     "^autograd_engine ^cuda_launch ^cu_launch ^hip_launch ^record_param_comms ^iterator ^aten_empty ^aten_new_empty "
     "^aten_is_nonzero"},
    {OpClass::Elementwise,
     "^triton_poi ^triton_for reduce_precision clamp_min clamp_max bitcast_convert *quantize_linear check_for_na_n "
     "quant_deep_gemm"},
    {OpClass::Reduction,
     "^triton_red ^triton_per ^triton_spl bias_add_grad select_and_scatter warp_all_reduce block_all_reduce "
     "dispatch_layout fused_moe_router"},
    {OpClass::Copy, "host_send host_recv mem_set$ memset$ trans_data marlin_repack prepack_b"},
    // They ready a collective's buffers, and talk to nobody.
    {OpClass::Copy,
     "a_2_a_pack a_2_a_unpack a_2_a_prepare a_2_a_sanitize compute_send_recv send_recv_rank ep_scatter ep_gather "
     "deepep_permute pre_reorder post_reorder src_2_dst"},
    // Writing and moving the KV cache.
    {OpClass::Copy,
     "and_cache reshape_cache append_paged_kv store_kv store_kvcache store_cache set_kv set_mla_kv get_mla_kv "
     "kv_indices concat_mla transfer_kv swap_blocks dequant_cache req_to_token cache_locs"},
    // Products with a collective woven in, which they hide.
    {OpClass::Matmul,
     "all_gather_*matmul all_gather_*gemm all_gather_scaled_matmul allgather_gemm *matmul_reduce_scatter "
     "*gemm_reduce_scatter *matmul_all_reduce *gemm_all_reduce *gemm_allreduce"},

    // Libraries; operations; custom all-reduces; the exchange of tokens among experts.
    {OpClass::Comm,
     "*nccl* rccl* hccl* hcom oneccl* one_ccl ccl xccl* msccl* mccl* cncl* nvshmem* rocshmem* gloo c_10_d ctran"},
    {OpClass::Comm,
     "all_reduce allreduce* all_gather all_gatherv allgather* all_to_all* alltoall* all_2_all a_2_a reduce_scatter* "
     "reducescatter* collective_permute collective_broadcast collective_reduce collective_gather collective_bcast "
     "ppermute psum ^send ^recv send_recv sendrecv cross_replica_sum"},
    {OpClass::Comm, "cross_device_reduce quickreduce quick_reduce multimem rsag"},
    {OpClass::Comm,
     "deep_ep deepep hybrid_ep internode intranode ep_dispatch ep_combine moe_distribute_dispatch "
     "moe_distribute_combine"},

    // Softmax attention and the merging of its parts; Triton's customary names for it; linear attention.
    {OpClass::Attention,
     "*attention* attn *fmha* flash flashmla scaled_dot_product sdpa mha mla mqa_logits ^gqa xqa paged_kv_cache "
     "with_kv_cache ragged_kv_cache ^pa_decode ^pa_prefill ^pa_fwd aiter_pa merge_state* reduce_segments"},
    {OpClass::Attention, "^fwd_kernel ^fwd_grouped_kernel ^bwd_kernel ^bwd_preprocess"},
    {OpClass::Attention,
     "delta_rule gdn gdr *kda gla fused_recurrent chunk_fwd_kernel chunk_bwd_kernel kkt recompute_w_u wy_repr "
     "^fwd_diag ^fwd_none_diag ^fwd_kv solve_tril 16_to_32_x_32_inverse 16_to_64_x_64_inverse"},

    {OpClass::Conv,
     "conv convolution* convolve* *scudnn* implicit_gemm implicit_convolve *fprop* *dgrad* *wgrad* *winograd* "
     "im_2_col im_2_d_2_col im_3_d_2_col col_2_im igemm_fwd igemm_bwd igemm_wrw xdlops_bwd_weight"},

    // Dense; quantised and skinny; those of experts and adapters.
    {OpClass::Matmul,
     "dot mm bmm addmm baddbmm addbmm mv addmv *matmul* mat_mul *gemm* *gemv* nvjet cijk cublas* linear$ "
     "linear_backward ^linear_with ^linear_function einsum mmt_4_d split_kreduce split_k splitk_reduce "
     "streamk_reduce ^fc$ ^fc_dtype ^triton_tem"},
    {OpClass::Matmul, "fully_connected marlin machete flatmm wv_split* llmm mul_mat"},
    {OpClass::Matmul,
     "fused_moe fmoe moe_stage moe_1 moe_2 e_2_e_moe fused_experts gmm tgmm bgmv sgmv lora_shrink lora_expand"},

    // Sums, norms, sorts and losses; routing tokens to experts; sampling; state-space scans.
    {OpClass::Reduction,
     "reduce reduction *softmax* soft_max *norm *normalization rms ln_fwd ln_bwd bn_fw bn_bw *pool pooling scan cumsum "
     "cumprod sum mean var std argmax argmin arg_max arg_min amax amin ^aten_max$ ^aten_min$ ^max$ ^min$ ^max_dim "
     "^min_dim ^prod$ ^aten_prod$ ^aten_all$ ^aten_any$ logsumexp topk top_k sort sorting argsort radix onesweep "
     "unique nonzero randperm histogram bincount quantile cross_entropy nll_loss mse_loss bce moments gamma_beta "
     "compute_grad_input compute_grad_weight lrn l_2_loss"},
    {OpClass::Reduction,
     "routing moe_align moe_fused_gate moe_gating moe_finalize finalize_kernel finalize_deep_seek count_expert* "
     "expert_count* expert_offsets expert_maps fused_mapping aux_fi route_count compute_problem_sizes arg_sorts"},
    {OpClass::Reduction, "top_p sampling greedy_sample random_sample gumbel_sample mix_sample multinomial"},
    {OpClass::Reduction, "chunk_state state_passing selective_state ssu"},

    {OpClass::Copy, "split_embedding embedding_bag"},
    // Rotary embedding, quantisation and gated activations, whose names often say what they move as well.
    {OpClass::Elementwise,
     "rotary rope mrope *quant *quantize *quantization qparam swiglu swi_glu geglu act_and_mul silu_and_mul "
     "kn_entry cvt_fp_16_to_fp_4 ^split_eb_bwd"},

    {OpClass::Copy,
     "*memcpy* *memset* copy* *transpose* reshape concat* cat ^aten_stack$ data_formatting infeed outfeed *permute "
     "contiguous clone ^aten_to$ ^aten_to_cpu view expand squeeze unsqueeze flatten unflatten as_strided ^aten_t$ "
     "numpy_t movedim unfold slice narrow ^aten_select$ ^aten_select_backward$ split chunk unbind pad tile gather "
     "scatter index_select embedding pack unpack nchw_to_nhwc nhwc_to_nchw reorder_input reorder_output bitcast "
     "swap_dimension reverse flip roll repeat ^aten_index$ ^aten_index_tensor index_put upsample_nearest* fill_buffer "
     "dma shuffle interleave to_dense token_ids slot_mapping*"},

    {OpClass::Elementwise,
     "*elementwise* pointwise fusion multi_tensor_apply foreach adam* sgd adagrad rmsprop apply_gradient_descent add "
     "adds sub subtract rsub mul muls multiply div divs divide axpy neg negate abs exp exponential expm log sqrt rsqrt "
     "pow power square reciprocal erf sin sine cos cosine tanh sigmoid logistic *relu* gelu silu elu swish hardswish "
     "hardtanh softplus threshold dropout clamp clip lerp addcmul addcdiv where select masked_fill fill zero zeros "
     "ones "
     "maximum minimum cast convert compare eq ne lt le gt ge equal greater less floor ceil round sign logical bitwise "
     "broadcast iota bernoulli uniform random rand randn randint normal rng arange tan mish hardsigmoid isnan isinf "
     "remainder mod selu softsign squared_difference ^not$ ^and$ ^or$ resource_apply ^aten_full ^aten_diff$ nan_to_num "
     "bucketize searchsorted bounds_check update_scale activation_kernel do_activation gated_activation "
     "activation_deep_seek hadamard "
     "compute_position* rowwise_to_float offsets_range token_bitmask penalt*"},

    {OpClass::Comm, "send recv"},
});

}  // namespace opscope
