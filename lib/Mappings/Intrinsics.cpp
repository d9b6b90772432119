//===- Intrinsics.cpp - CUDA's scalar device functions --------------------===//

#include "Mappings/Intrinsics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace hipshift {

using enum Intrinsic::Kind;
using enum Intrinsic::Case;

// clang-format off
static constexpr Intrinsic Table[] = {
  // Integers
  {Missing, "__v{abs,absss,neg,negss,add,addss,addus,sub,subss,subus}{2,4} "
            "__v{absdiff,avg,max,min,sad}{s,u}{2,4} __vhaddu{2,4} "
            "__v{cmp,set}{eq,ne}{2,4} __v{cmp,set}{ge,gt,le,lt}{s,u}{2,4}",
   "hipshift/simd.h"},
  {Missing, "__vi{max3,min3,addmax,addmin,bmax,bmin}_{s,u}{32,16x2} "
            "__vi{max,min,max3,min3,addmax,addmin}_s{32,16x2}_relu",
   "hipshift/dpx.h"},
  {Missing, "__dp4a __dp2a_{lo,hi} __nv_bswap{16,32,64}", "hipshift/integer.h"},
  {Different, "__sad", "hipshift/integer.h", "overflows on operands that are far apart"},
  {Missing, "{u,ll,ull}{min,max}", "hipshift/minmax.h"},

  // Float and double
  {Missing, "__{f,d}{add,sub,mul,div,rcp,sqrt}_r{z,d,u} __{fmaf,fma}_r{z,d,u} "
            "__{fmaf_ieee,fadd2,fmul2,ffma2}_r{n,z,d,u}",
   "hipshift/rounding.h"},
  {Different, "__{f,d}{add,sub,mul}_rn", "hipshift/rounding.h",
   "can be fused with the operation beside it"},
  {Different, "__fsqrt_rn __frsqrt_rn", "hipshift/rounding.h", "is an approximation"},
  {Different, "__{float,double}2{int,uint,ll,ull}_r{n,z,d,u}", "hipshift/convert.h",
   "does not saturate", OutOfRange},
  {Different, "__saturatef", "hipshift/convert.h", "keeps NaN"},
  {Different, "__log2f", "hipshift/cmath.h", "takes a subnormal number for zero"},
  {Different, "__powf", "hipshift/cmath.h", "has a value for a negative base"},
  {Different, "__fdividef", "hipshift/cmath.h", "does not give zero for a divisor above 2^126"},
  {Renamed, "__tanhf", "tanhf"},

  // Names that CUDA had until release 12
  {Renamed, "float_as_int", "__float_as_int"},
  {Renamed, "float_as_uint", "__float_as_uint"},
  {Renamed, "int_as_float", "__int_as_float"},
  {Renamed, "uint_as_float", "__uint_as_float"},
  {Renamed, "mul24", "__mul24"},
  {Renamed, "umul24", "__umul24"},
  {Renamed, "mul64hi", "__mul64hi"},
  {Renamed, "syncthreads", "__syncthreads"},

  // Conversions of half and bfloat16
  {Missing, "__bfloat162{short,ushort,int,uint,ll,ull}_r{n,z,d,u} "
            "__{short,ushort,int,uint,ll,ull}2bfloat16_r{n,z,d,u} "
            "__{half,bfloat16}2{char,uchar}_rz __float2bfloat16_r{z,d,u} "
            "__float{,s}2bfloat162_rn __double2half",
   "hipshift/half_convert.h"},
  {Renamed, "__float2bfloat16_rn", "__float2bfloat16"},
  {Renamed, "make_bfloat162", "__halves2bfloat162"},
  {Different, "__half2{short,ushort,int,uint,ll,ull}_r{n,z,d,u}",
   "hipshift/half_convert.h", "always truncates, and does not saturate"},
  {Different, "__{short,ushort,int,uint,ll,ull}2half_r{z,d,u}",
   "hipshift/half_convert.h", "always rounds to nearest"},
  {Different, "__{short,ushort,int,uint,ll,ull}2half_rn",
   "hipshift/half_convert.h", "is not available on the host", OnHost},
  {Different, "__float2half_r{z,d,u}", "hipshift/half_convert.h",
   "rounds to nearest on the host", OnHost},
  {Different, "__double2bfloat16", "hipshift/half_convert.h", "rounds twice"},

  // Arithmetic on half and bfloat16
  {Missing, "__h{add,sub,mul}{,2}_rn __hfma{,2}_relu __h{max,min}2_nan __hcmadd "
            "__h{eq,ne,lt,le,gt,ge}{,u}2_mask h{,2}tanh{,_approx}",
   "hipshift/half.h"},
  {Different, "__h{add,sub,mul,fma}{,2}_sat", "hipshift/half.h",
   "keeps NaN, and does not take bfloat16"},
  {Different, "__hfma{,2}", "hipshift/half.h", "rounds a bfloat16 twice", BFloat16},
  {Different, "__h{max,min}", "hipshift/half.h", "takes -0 and +0 as equal"},
  {Different, "__h{max,min}2", "hipshift/half.h",
   "does not take half2, and takes -0 and +0 as equal"},
  {Different, "__h{max,min}_nan", "hipshift/half.h",
   "takes -0 and +0 as equal, and does not take bfloat16"},
  {Different, "__hne __hne2 __hbne2", "hipshift/half.h", "is true on NaN"},
  {Different, "__hb{eq,lt,le,gt,ge}u2", "hipshift/half.h", "is false on a half NaN", Half},
  {Different, "__hbneu2", "hipshift/half.h", "is true if either bfloat16 differs", BFloat16},
  {Different, "__h{eq,ne,lt,le,gt,ge}u2", "hipshift/half.h", "does not take bfloat16", BFloat16},
  {Different, "__hgt2 __hisnan2", "hipshift/half.h",
   "is always true of the second bfloat16", BFloat16},
  {Different, "__hisinf", "hipshift/half.h", "gives 1, not -1, for negative infinity"},

  // FP8. Its types and constants are in the mappings.
  {Missing, "__nv_cvt_{float,double,halfraw,bfloat16raw}{_to_fp8,2_to_fp8x2} "
            "__nv_cvt_fp8_to_halfraw __nv_cvt_fp8x2_to_halfraw2",
   "hipshift/fp8.h"},
  {Unsupported, "__nv_cvt_{float,double,bfloat16raw}_to_e8m0 "
                "__nv_cvt_{float2,double2,bfloat162raw}_to_e8m0x2 "
                "__nv_cvt_e8m0_to_bf16raw __nv_cvt_e8m0x2_to_bf162raw",
   "", "compute the scale from the exponent bits of a float"},

  // Memory
  {Missing, "__ld{cv,lu} __st{wb,cg,cs,wt} __is{Global,Shared,Local} "
            "__cvta_generic_to_{global,shared,constant,local} "
            "__cvta_{global,shared,constant,local}_to_generic",
   "hipshift/memory.h"},
  {Different, "__ld{ca,cg,cs}", "hipshift/memory.h", "takes only half, and ignores the hint"},
  {Different, "__ldg", "hipshift/memory.h", "does not take bfloat16 or ushort4",
   BFloat16 | UShort4},
  {Unsupported, "__is{Constant,GridConstant} __cvta_generic_to_grid_constant "
                "__cvta_grid_constant_to_generic",
   "", "AMD keeps such data in global memory, so pass along where the pointer came from"},
  {Unsupported, "__nv_associate_access_property", "", "it is only a hint, so use the pointer as it is"},
  {Missing, "__pipeline_{memcpy_async,commit,wait_prior}", "hipshift/pipeline.h"},
  {Missing, "__pipeline_arrive_on __mbarrier_{init,inval,arrive,arrive_and_drop,maximum_count} "
            "__mbarrier_{test,try}_wait{,_parity} __mbarrier_token_pending_count",
   "hipshift/mbarrier.h"},
  {Unsupported, "__nv_memcpy_async_shared_global_{4,8,16}", "", "copy with a load and a store"},
  {Unsupported, "__nv_aligned_device_malloc", "", "allocate more with 'malloc' and round the address up"},

  // Atomics
  {Missing, "atomic{Add,Sub,Exch,Min,Max,Inc,Dec,CAS,And,Or,Xor}_block atomic{Inc,Dec}_system",
   "hipshift/atomic.h"},
  {Different, "atomicAdd", "hipshift/atomic.h", "does not take half, bfloat16 or vectors",
   Half | BFloat16 | FloatVector},
  {Different, "atomicAdd_system", "hipshift/atomic.h", "does not take vectors", FloatVector},
  {Different, "atomic{And,Or,Xor}{,_system}", "hipshift/atomic.h", "does not take long long", LongLong},
  {Different, "atomicCAS", "hipshift/atomic.h", "does not take unsigned short", UShort},
  {Unsupported, "__nv_atomic_{load,store,exchange,compare_exchange}{,_n} __nv_atomic_thread_fence "
                "__nv_atomic_{,fetch_}{add,sub,and,or,xor,min,max}",
   "", "use Clang's '__hip_atomic_' builtins, or 'cuda::atomic_ref', which is translated"},

  // Control
  {Missing, "__nanosleep __brkpt", "hipshift/control.h"},
  {Renamed, "syncthreads_count", "__syncthreads_count"},
  {Renamed, "syncthreads_and", "__syncthreads_and"},
  {Renamed, "syncthreads_or", "__syncthreads_or"},
  {Missing, "__barrier_sync{,_count}", "hipshift/named_barrier.h"},
  {Unsupported, "__prof_trigger __pm{0,1,2,3}", "", "read hardware counters with rocprofiler"},
  {Unsupported, "__is{Cta,Cluster}Shared __threadfence_cluster "
                "__cluster{Dim,DimIsSpecified,GridDimInClusters,Idx,SizeInBlocks} "
                "__clusterRelativeBlock{Idx,Rank} __cluster_barrier_{arrive,arrive_relaxed,wait} "
                "__cluster_{map_shared_rank,map_shared_multicast,query_shared_rank}",
   "", "AMD has no thread block clusters, so exchange the data through global memory"},

  // Undocumented forms from CUDA's first releases
  {Unsupported, "d{add,sub,mul} double2{int,uint,ll,ull} {ll,ull}2double", "",
   "call the intrinsic that names its rounding, such as '__dadd_rn', which is translated"},
  {Unsupported, "{int,uint,float}2double", "", "use a cast"},
  {Unsupported, "any all ballot", "", "call '__any_sync', '__all_sync' or '__ballot_sync', which are translated"},
  {Unsupported, "fdivide", "", "use '/'"},
};
// clang-format on

/// Enters every name that \p Prefix followed by \p Pattern stands for.
static void expand(const Twine &Prefix, StringRef Pattern, const Intrinsic &Row,
                   llvm::StringMap<const Intrinsic *> &Index) {
  auto [Literal, Braced] = Pattern.split('{');
  if (Braced.empty()) {
    Index[(Prefix + Literal).str()] = &Row;
    return;
  }
  auto [Choices, Rest] = Braced.split('}');
  SmallVector<StringRef, 12> Each;
  Choices.split(Each, ',');
  for (StringRef Choice : Each)
    expand(Prefix + Literal + Choice, Rest, Row, Index);
}

const Intrinsic *findIntrinsic(StringRef CudaName) {
  static const llvm::StringMap<const Intrinsic *> Index = [] {
    llvm::StringMap<const Intrinsic *> Result;
    for (const Intrinsic &Row : Table)
      for (StringRef Pattern : llvm::split(Row.Names, ' '))
        expand("", Pattern, Row, Result);
    return Result;
  }();
  return Index.lookup(CudaName);
}

ArrayRef<StringLiteral> warpCollectives() {
  static constexpr StringLiteral Names[] = {
      "__activemask",      "__all",
      "__all_sync",        "__any",
      "__any_sync",        "__ballot",
      "__ballot_sync",     "__match_all_sync",
      "__match_any_sync",  "__reduce_add_sync",
      "__reduce_and_sync", "__reduce_max_sync",
      "__reduce_min_sync", "__reduce_or_sync",
      "__reduce_xor_sync", "__syncwarp",
      "__uni_sync"};
  return Names;
}

StringRef helperHeader(StringRef CudaName) {
  if (const Intrinsic *Row = findIntrinsic(CudaName))
    return Row->What == Missing || Row->What == Different ? Row->Target : "";
  const bool IsCollective = llvm::is_contained(warpCollectives(), CudaName);
  CudaName.consume_back("_sync");
  const bool IsShuffle = llvm::is_contained(
      {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor"}, CudaName);
  return IsCollective || IsShuffle ? "hipshift/warp.h" : "";
}

std::string helperName(StringRef CudaName) {
  return ("hipshift::" + CudaName.ltrim('_')).str();
}

std::optional<std::string> explainIntrinsic(StringRef CudaName) {
  const Intrinsic *Row = findIntrinsic(CudaName);
  if (!Row)
    return std::nullopt;
  std::string Name = ("'" + CudaName + "'").str();
  std::string Helper =
      "'" + helperName(CudaName) + "', from " + Row->Target.str();
  switch (Row->What) {
  case Missing:
    return "HIP has no " + Name + "; it becomes " + Helper;
  case Renamed:
    return Name + " is '" + Row->Target.str() + "' in HIP";
  case Different:
    return "HIP's " + Name + " " + Row->Note.str() + "; " +
           (Row->When == Always ? "" : "where that can show, ") +
           "it becomes " + Helper;
  case Unsupported:
    return "HIP has no " + Name + "; " + Row->Note.str();
  }
  llvm_unreachable("every kind is handled");
}

} // namespace hipshift
