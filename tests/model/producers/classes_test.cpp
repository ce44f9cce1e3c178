#include "model/producers/classes.h"

#include <QTest>

#include "model/producers/collectives.h"

using namespace opscope;

class ClassesTest : public QObject {
  Q_OBJECT

 private slots:
  // A row's tag is the class of its names, and their family. The classes are model-labelled.
  void classesFollowWholeWords_data() {
    QTest::addColumn<QString>("names");
    QTest::newRow("comm") << "ncclDevKernel_AllGather_RING_LL|gloo:all_reduce|ReduceScatter|all-reduce-start|"
                             "collective-permute-done|all-to-all|recv-done|all-gather fusion|all-reduce-scatter fusion";
    QTest::newRow("attention")
        << "flash_fwd_kernel|void cutlass::device_kernel<flash::FlashAttnFwdSm90<flash::CollectiveMainloop> "
           ">(int)|fmha_cutlassF_f16|aten::scaled_dot_product_attention|paged_attention_v2";
    QTest::newRow("conv") << "convolution "
                             "window-dilated|Conv2DBackpropInput|_FusedConv2D|volta_scudnn_128x64|sm80_xmma_fprop_"
                             "implicit_gemm|__cudnn$convForward|aten::conv2d|convolution fusion";
    QTest::newRow("matmul")
        << "void cutlass::device_kernel<cutlass::GemmUniversal<collective::CollectiveMma> "
           ">(int)|dot.12|aten::bmm|aten::addmm|BatchMatMulV2|volta_sgemm_64x64_nt|nvjet_tst_128|Cijk_"
           "Alik_Bljk|__cublas$gemm|void cutlass::Kernel<cutlass_80_s1688gemm>(int)";
    QTest::newRow("reduction")
        << "aten::_softmax|aten::native_layer_norm|MaxPool|void "
           "cudnn::bn_fw_tr_kernel<float>(int)|reduce-window|aten::cumsum|triton_red_fused_mul_0";
    QTest::newRow("copy") << "fbgemm::permute_sparse_features|vllm::reshape_and_cache_flash_kernel|Memcpy HtoD (Host "
                             "-> Device)|copy-done|aten::copy_|data formatting|ConcatV2|infeed|host "
                             "send-done|sparsecorev0 outfeed|gather fusion";
    QTest::newRow("elementwise")
        << "_ZN2at6native27unrolled_elementwise_kernelI11copy_deviceEEvi|aten::add_|Relu|triton_poi_fused_convolution_"
           "0|loop fusion|void "
           "at::native::vectorized_elementwise_kernel<4, at::native::direct_copy>(int)|convert";
    QTest::newRow("other") << "while|call|conditional|after-all|async-start|aten::empty|command|summary|autograd::"
                              "engine::evaluate_function: AddmmBackward0";
    QTest::newRow("comm: libraries")
        << "rccl_main_kernel|oneccl_allreduce_pcie<float, 2>|mscclKernel_Sum_half_Simple|hcom_allReduce__503_0_1|void "
           "nvshmemi_proxy_rma_entrypoint(void*)|void mscclpp::copyKernel(int)";
    QTest::newRow("comm: custom all-reduces") << "void vllm::cross_device_reduce_1stage<half, 8>(int)|void (anonymous "
                                                 "namespace)::two_shot_all_reduce_kernel<float>(int)|allreduce_fusion_"
                                                 "kernel_oneshot_lamport|_ZN11quickreduce7twoshotIDF16bEEvPT_";
    QTest::newRow("comm: expert exchange") << "void deep_ep::internode_ll::dispatch<true, "
                                              "7168>(void*)|_ZN7deep_ep9intranode7combineIDF16bLi8EEEvPT_|"
                                              "moeA2ACombineKernel|EpDispatchIntraNodeKernel|All2All_Seq_Req";
    QTest::newRow("elementwise: named after a collective")
        << "triton_poi_fused_all_reduce_add_3|triton_for_fused_all_gather_into_tensor_1";
    QTest::newRow("matmul: named after a collective")
        << "triton_tem_fused_all_reduce_mm_2|symm_mem::fused_all_gather_matmul";
    QTest::newRow("reduction: named after a collective")
        << "triton_red_fused_reduce_scatter_tensor_0|WarpAllReduceKernel|void "
           "deep_ep::layout::get_dispatch_layout<256>(int)";
    QTest::newRow("other: Python frames")
        << "torch/distributed/distributed_c10d.py(2801): all_reduce|all_gather (comm.py:12)";
    QTest::newRow("attention: MLA")
        << "_mla_decode_fwd_kernel|void flash::flash_fwd_splitkv_mla_kernel<576>(int)|_fwd_grouped_kernel_stage1";
    QTest::newRow("attention: paged") << "void flashinfer::BatchPrefillWithRaggedKVCacheKernel<4>(int)|void "
                                         "flashinfer::MergeStatesKernel<8>(int)|pa_decode_ps_reduce_hip_kernel";
    QTest::newRow("attention: linear") << "chunk_gated_delta_rule_bwd_kernel_dhu|chunk_bwd_kernel_dv|solve_tril_16x16_"
                                          "kernel|fused_recurrent_kda_fwd_kernel";
    QTest::newRow("matmul: experts")
        << "fused_moe_kernel_gptq_awq|aiter::fmoe_bf16_blockscale|_lora_expand_kernel|gmm_kernel";
    QTest::newRow("matmul: quantised")
        << "void marlin::Marlin<half, 4>(int4 const*)|void wvSplitK_hf_sml_<half, 64>(int)|_w8a8_block_fp8_matmul";
    QTest::newRow("reduction: routing") << "void "
                                           "vllm::moe::moe_align_block_size_kernel<long>(long*)|routingMainKernel|"
                                           "topkGatingSoftmax|finalizeMoeRoutingKernel";
    QTest::newRow("reduction: sampling and scans") << "TopPSamplingFromProbKernel|_selective_scan_update_kernel|_chunk_"
                                                      "state_varlen_kernel|_fused_rms_fp8_group_quant_kernel";
    QTest::newRow("elementwise: quantisation")
        << "per_token_group_quant_8bit_kernel|_dynamic_mxfp4_quant_kernel|dequantize_weights|DequantizeLinear";
    QTest::newRow("elementwise: rotary embedding")
        << "void "
           "vllm::batched_rotary_embedding_kernel<half>(long*)|BatchQKApplyRotaryPosIdsKernel|_triton_mrope_forward";
    QTest::newRow("elementwise: gated activations")
        << "void flashinfer::activation::act_and_mul_kernel<half>(half*)|swiglu_fwd_kernel";
    QTest::newRow("copy: KV cache") << "void "
                                       "vllm::concat_and_cache_mla_kernel<half>(half*)|set_mla_kv_buffer_kernel|"
                                       "AppendPagedKVCacheKernel|create_flashmla_kv_indices_triton";
    QTest::newRow("copy: a function in a library of products")
        << "void lib::grouped_gemm::transpose<128>(char*)|awq_marlin_repack_kernel|moeUnpermuteKernel";
    QTest::newRow("copy: around an exchange")
        << "deepep_permute_triton_kernel|_fwd_kernel_ep_scatter_1|moeA2APrepareDispatchKernel";
    QTest::newRow("copy: Ascend") << "aclnnBatchMatMul_TransData_TransData|Conv2D3_MemSet|trans_TransData_12";
    QTest::newRow("elementwise: Ascend") << "aclnnSoftmax_CastAiCore_Cast|aclnnAdd_AxpyAiCore_Axpy";
    QTest::newRow("matmul: Ascend") << "aclnnAddmm_MatMulCommon_MatMulV2|aclnnMatmul";
    QTest::newRow("matmul: MTIA") << "fc-dtype_Half";
    QTest::newRow("reduction: MTIA") << "max_dim_max-dtype_Float";
    QTest::newRow("copy: MTIA") << "dma_request";
  }

  void classesFollowWholeWords() {
    QFETCH(const QString, names);
    for (const QString& name : names.split('|')) {
      const std::string found(idOf(classifyName(name.toStdString())));
      QCOMPARE(name + ": " + found.c_str(), name + ": " + QString(QTest::currentDataTag()).section(':', 0, 0));
    }
  }

  void collectivesHaveTheKindThatTheirNamesSuggest() {
    using enum CollectiveKind;
    QCOMPARE(collectiveKindOf("void (anonymous namespace)::multimem_all_reduce_kernel<float>(float*)"), AllReduce);
    QCOMPARE(collectiveKindOf("void vllm::cross_device_reduce_2stage<half, 8>(int)"), AllReduce);
    QCOMPARE(collectiveKindOf("void deep_ep::intranode::combine<half>(int)"), AllToAll);
    QCOMPARE(collectiveKindOf("void lib::collective<AllGatherOp>(int)"), AllGather);
    QCOMPARE(collectiveKindOf("ncclDevKernel_Generic(ncclReduceArgs*)"), Other);
  }
};

QTEST_APPLESS_MAIN(ClassesTest)
#include "classes_test.moc"
