//===- Compile.cpp - Compiling device code at run time --------------------===//

#include "Sim/Rtc/Compile.h"
#include "Sim/Device/Settings.h"
#include "Targets/GpuTable.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

namespace hipshift::sim {

/// What hipRTC declares unasked. With __HIPCC_RTC__, hip_runtime.h brings in
/// neither the standard library nor most of HIP.
constexpr StringLiteral Prelude = R"(#pragma clang system_header
#define CHAR_BIT __CHAR_BIT__
#define INT_MAX __INT_MAX__
#include <hip/hip_runtime.h>
#include <hip/hip_bfloat16.h>
#undef CHAR_BIT
#undef INT_MAX
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;
#include <hip/amd_detail/device_library_decls.h>
#include <hip/amd_detail/hip_assert.h>
#include <hip/library_types.h>
#include <hip/driver_types.h>
#include <hip/amd_detail/amd_hip_complex.h>
#include <hip/amd_detail/amd_hip_math_constants.h>
#include <hip/amd_detail/math_fwd.h>
#include <hip/amd_detail/amd_warp_functions.h>
#include <hip/amd_detail/amd_device_functions.h>
#include <hip/amd_detail/amd_warp_sync_functions.h>
#include <hip/amd_detail/hip_cooperative_groups_helper.h>
#include <hip/amd_detail/amd_hip_cooperative_groups.h>
#include <hip/amd_detail/amd_hip_unsafe_atomics.h>
#include <hip/amd_detail/amd_hip_atomic.h>
#include <hip/amd_detail/amd_hip_fp16.h>
#include <hip/amd_detail/amd_math_functions.h>
)";

static void writeInput(const Twine &Path, StringRef Text) {
  std::string File = Path.str();
  std::error_code Failure =
      sys::fs::create_directories(sys::path::parent_path(File));
  if (!Failure)
    Failure = errorToErrorCode(writeToOutput(File, [&](raw_ostream &Out) {
      Out << Text;
      return Error::success();
    }));
  if (Failure)
    stop("hipRTC cannot write '" + File + "': " + Failure.message());
}

static std::string readOutput(const Twine &Path) {
  auto File = MemoryBuffer::getFile(Path);
  return File ? (*File)->getBuffer().str() : "";
}

static std::string pointerName(size_t Expression) {
  return "__hipshift_expression_" + std::to_string(Expression);
}

/// The compiler finds each expression's symbol, as a pointer's initial value.
static std::string mainFile(const RtcSource &Source) {
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "#line 1 \"";
  Out.write_escaped(Source.Name) << "\"\n" << Source.Text << "\n\n";
  for (auto [Index, Expression] : enumerate(Source.Expressions))
    Out << "extern \"C\" { __attribute__((device, used)) const void *"
        << pointerName(Index) << " = (const void *)&" << Expression << "; }\n";
  return Text;
}

static void writeInputs(const RtcSource &Source, StringRef Folder) {
  writeInput(Folder + "/prelude.h", Prelude);
  writeInput(Folder + "/main.hip", mainFile(Source));
  for (const auto &[Name, Text] : Source.Headers) {
    SmallString<128> Path(Folder);
    sys::path::append(Path, "include", Name);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Path.starts_with((Folder + "/").str()))
      writeInput(Path, Text);
  }
}

static SmallVector<StringRef> compileCommand(StringRef Folder,
                                             ArrayRef<const char *> Options,
                                             StringSaver &Saver) {
  SmallVector<const char *> Compiler;
  cl::TokenizeGNUCommandLine(textSetting("HIPSHIFT_SIM_COMPILER").value_or(""),
                             Saver, Compiler);
  if (Compiler.empty())
    stop("hipRTC has no compiler; run the program under 'hipshift simulate'");

  SmallVector<StringRef> Words(Compiler.begin(), Compiler.end());
  append_values(Words, "-O3", "-std=c++17", "-gline-tables-only", "-I",
                Saver.save(Folder + "/include"));
  constexpr StringLiteral NoPrelude = "--hiprtc-no-builtin-header";
  if (!is_contained(Options, NoPrelude))
    append_values(Words, "-D__HIPCC_RTC__", "-include",
                  Saver.save(Folder + "/prelude.h"));
  for (StringRef Option : Options) {
    // The compiler builds for the simulated GPU, whichever is named here.
    StringRef Id = Option;
    bool NamesGpu = (Id.consume_front("--gpu-architecture=") ||
                     Id.consume_front("--offload-arch=")) &&
                    findGpu(Id.split(':').first);
    if (!NamesGpu && Option != NoPrelude && Option != "-hip-pch")
      Words.push_back(Option);
  }
  append_values(Words, "--offload-device-only", "--no-gpu-bundle-output",
                "-emit-llvm", "-c", "-x", "hip",
                Saver.save(Folder + "/main.hip"), "-o",
                Saver.save(Folder + "/main.bc"));
  return Words;
}

/// One that a linker would miss. `extern __shared__` needs no definition.
static const GlobalObject *findUndefined(const Module &M) {
  for (const GlobalObject &G : M.global_objects())
    if (G.isDeclaration() && !G.use_empty() &&
        !G.getName().starts_with("llvm.") && !G.hasExternalWeakLinkage() &&
        G.getAddressSpace() != AMDGPUAS::LOCAL_ADDRESS)
      return &G;
  return nullptr;
}

static std::unique_ptr<Module> readBitcode(StringRef Bitcode,
                                           LLVMContext &Context) {
  return expectedToOptional(parseBitcodeFile({Bitcode, ""}, Context))
      .value_or(nullptr);
}

RtcOutput compileAtRunTime(const RtcSource &Source,
                           ArrayRef<const char *> Options) {
  SmallString<128> Folder;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("hipshift-rtc", Folder))
    stop("hipRTC cannot make a temporary folder: " + Failure.message());
  scope_exit Remove([&] { std::ignore = sys::fs::remove_directories(Folder); });
  sys::path::remove_dots(Folder, /*remove_dot_dot=*/true);

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<StringRef> Words = compileCommand(Folder, Options, Saver);
  writeInputs(Source, Folder);
  StringRef Log = Saver.save(Folder + "/log");
  std::string Trouble;
  sys::ExecuteAndWait(Words.front(), Words, std::nullopt, {"", Log, Log}, 0, 0,
                      &Trouble);

  RtcOutput Result = {.Log = readOutput(Log) + Trouble,
                      .IsRelocatable =
                          is_contained(Options, StringRef("-fgpu-rdc"))};
  std::string Bitcode = readOutput(Folder + "/main.bc");
  LLVMContext Context;
  std::unique_ptr<Module> M = readBitcode(Bitcode, Context);
  if (!M)
    return Result;
  if (const auto *G = findUndefined(*M); G && !Result.IsRelocatable) {
    Result.Log += "error: undefined symbol: " + demangle(G->getName()) + "\n";
    return Result;
  }
  for (auto [Index, Expression] : enumerate(Source.Expressions))
    if (const GlobalVariable *Pointer = M->getNamedGlobal(pointerName(Index)))
      Result.SymbolOfExpression[Expression] =
          Pointer->getInitializer()->stripPointerCasts()->getName();
  Result.Bitcode = std::move(Bitcode);
  return Result;
}

std::optional<std::string> linkAtRunTime(ArrayRef<std::string> Units) {
  LLVMContext Context;
  // By default, an error would end the process.
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  Module Program("", Context);
  for (const std::string &Bitcode : Units) {
    std::unique_ptr<Module> Unit = readBitcode(Bitcode, Context);
    if (!Unit)
      return std::nullopt;
    for (size_t I = 0; auto *Pointer = Unit->getNamedGlobal(pointerName(I));
         ++I)
      Pointer->setLinkage(GlobalValue::InternalLinkage);
    if (Linker::linkModules(Program, std::move(Unit)))
      return std::nullopt;
  }
  if (Units.empty() || findUndefined(Program))
    return std::nullopt;
  std::string Linked;
  raw_string_ostream Out(Linked);
  WriteBitcodeToFile(Program, Out);
  return Linked;
}

} // namespace hipshift::sim
