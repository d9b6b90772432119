//===- JUnitReport.cpp - Results as JUnit XML -----------------------------===//

#include "Support/Json.h"
#include "Verify/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace hipshift {
namespace {

struct Case {
  std::string Name;
  RunResult Result;
};

std::string escaped(StringRef Text) {
  std::string Clean = asUtf8(Text), Result;
  // XML cannot hold these even as references.
  llvm::erase_if(
      Clean, [](unsigned char C) { return C < ' ' && C != '\t' && C != '\n'; });
  for (StringRef Noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
    for (size_t At = 0;
         (At = Clean.find(Noncharacter, At)) != std::string::npos;)
      Clean.replace(At, 3, "\xEF\xBF\xBD");
  llvm::raw_string_ostream Out(Result);
  llvm::printHTMLEscaped(Clean, Out);
  return Result;
}

void printCase(raw_ostream &Out, StringRef Suite, const Case &Each) {
  const RunResult &Result = Each.Result;
  Out << llvm::formatv(
      R"(    <testcase classname="{0}" name="{1}" time="{2:f3}">)",
      escaped(Suite), escaped(Each.Name), Result.Seconds);
  if (isFailure(Result.What))
    Out << llvm::formatv(R"(<failure type="{0}" message="{1}">{2}</failure>)",
                         nameOf(Result.What), escaped(Result.Detail),
                         escaped(Result.Log));
  else if (Result.What == Verdict::Skipped)
    Out << llvm::formatv(R"(<skipped message="{0}"/>)", escaped(Result.Detail));
  Out << "</testcase>\n";
}

void printSuite(raw_ostream &Out, StringRef Name, StringRef RanOn,
                ArrayRef<Case> Cases) {
  auto Fails = [](const Case &Each) { return isFailure(Each.Result.What); };
  auto Skips = [](const Case &Each) {
    return Each.Result.What == Verdict::Skipped;
  };
  Out << llvm::formatv(R"(  <testsuite name="{0}" tests="{1}" failures="{2}")"
                       R"( errors="0" skipped="{3}">)"
                       "\n",
                       escaped(Name), Cases.size(),
                       llvm::count_if(Cases, Fails),
                       llvm::count_if(Cases, Skips));
  if (!RanOn.empty())
    Out << R"(    <properties><property name="ran-on" value=")"
        << escaped(RanOn) << "\"/></properties>\n";
  for (const Case &Each : Cases)
    printCase(Out, Name, Each);
  Out << "  </testsuite>\n";
}

} // namespace

void printJUnit(raw_ostream &Out, const Results &All) {
  Out << R"(<?xml version="1.0" encoding="UTF-8"?>)"
      << "\n<testsuites name=\"hipshift verify\">\n";
  for (auto [Index, Where] : llvm::enumerate(All.Columns)) {
    std::vector<Case> Cases;
    for (const ProgramResult &Each : All.Programs) {
      Cases.push_back({Each.Name, Each.Runs[Index]});
      if (Each.Diverges)
        Cases.back().Result.Log += Each.Diverges->describe();
    }
    printSuite(Out, Where.IsSimulated ? Where.RanOn : Where.What.Name,
               Where.RanOn, Cases);
  }

  // CI would show a program that only has skips as green.
  std::vector<Case> Unchecked;
  for (const ProgramResult &Each : All.Programs)
    if (Each.comparedNothing())
      Unchecked.push_back(
          {Each.Name, {Verdict::Differs, "nothing was compared"}});
  if (!Unchecked.empty())
    printSuite(Out, "unchecked", "", Unchecked);
  Out << "</testsuites>\n";
}

} // namespace hipshift
