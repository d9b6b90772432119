//===- JsonReport.cpp - Results as JSON -----------------------------------===//

#include "Support/Json.h"
#include "Verify/Report.h"
#include "llvm/Support/JSON.h"

namespace hipshift {
namespace json = llvm::json;

namespace {

constexpr int ReportVersion = 1;

json::Value textOrNull(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : json::Value(asUtf8(Text));
}

void printRun(json::OStream &Json, const Column &Where,
              const RunResult &Result) {
  Json.object([&] {
    Json.attribute("run", Where.What.Name);
    Json.attribute("ranOn", textOrNull(Where.RanOn));
    Json.attribute("simulated", Where.IsSimulated);
    Json.attribute("result", nameOf(Result.What));
    Json.attribute("detail", textOrNull(Result.Detail));
    Json.attribute("log", textOrNull(Result.Log));
    Json.attribute("milliseconds", int64_t(Result.Seconds * 1000));
  });
}

void printProgram(json::OStream &Json, const Results &All,
                  const ProgramResult &Each) {
  Json.object([&] {
    Json.attribute("name", asUtf8(Each.Name));
    Json.attribute("passed", Each.passed());
    Json.attributeArray("runs", [&] {
      for (auto [Where, Result] : llvm::zip(All.Columns, Each.Runs))
        printRun(Json, Where, Result);
    });
    if (Each.Diverges)
      Json.attributeObject("divergence", [&] {
        Json.attribute("run64", Each.Diverges->WideRun);
        Json.attribute("run32", Each.Diverges->NarrowRun);
        Json.attribute("launch", Each.Diverges->Launch);
        Json.attribute("kernel", asUtf8(Each.Diverges->Kernel));
      });
  });
}

} // namespace

void printJson(raw_ostream &Out, const Results &All) {
  json::OStream Json(Out, /*IndentSize=*/2);
  Json.object([&] {
    Json.attribute("version", ReportVersion);
    Json.attribute("passed", All.passed());
    Json.attribute("rocm", textOrNull(All.Rocm));
    Json.attributeArray("programs", [&] {
      for (const ProgramResult &Each : All.Programs)
        printProgram(Json, All, Each);
    });
  });
  Out << '\n';
}

} // namespace hipshift
