//===- RuntimeCapture.cpp - Blocking copies while a stream is captured ----===//

#include "Rules/Runtime/Detail/ReachedCalls.h"

namespace hipshift::rules {

static bool isBlockingCopy(StringRef Name) {
  return (Name.consume_front("cuda") || Name.consume_front("cu")) &&
         (Name.starts_with("Memcpy") || Name.starts_with("Memset")) &&
         !Name.contains("Async");
}

static bool endsCapture(StringRef Name) {
  return Name.ends_with("StreamEndCapture");
}

static void check(RuleContext &Ctx) {
  const SyntaxFile &File = Ctx.file();
  for (const StringRef Name :
       {"cudaStreamBeginCapture", "cudaStreamBeginCaptureToGraph",
        "cuStreamBeginCapture"})
    for (const Token *Begin : Ctx.vendorUses(Name)) {
      const Function *Around = File.functionOf(*Begin);
      if (!Around || Around->Name == Begin)
        continue;
      const TokenRange Rest{Begin + 1, Around->Last};
      const std::optional<ReachedCall> End =
          findReachedCall(Rest, File, Ctx, endsCapture);
      if (const std::optional<ReachedCall> Copy =
              findReachedCall(End ? TokenRange(Rest.begin(), End->Start) : Rest,
                              File, Ctx, isBlockingCopy))
        Ctx.warn(Copy->Start->Range,
                 "ROCm refuses '" + Copy->Name +
                     "' while any stream is captured, and spoils the capture; "
                     "make the call before the capture, or use its "
                     "asynchronous form on another stream");
    }
}

extern const Rule RuntimeCapture{
    .Id = "runtime-capture",
    .Summary = "Warns of a blocking copy while a stream is captured",
    .Documentation = R"(
While a non-blocking stream is captured into a graph, CUDA still runs a blocking
copy or fill. ROCm refuses it, and ends every capture with an error.

```cuda
cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
cudaMemcpy(table, values, bytes, cudaMemcpyHostToDevice);  // warning
```

The rule follows the calls of the function that begins the capture.
)",
    .Check = check,
};

} // namespace hipshift::rules
