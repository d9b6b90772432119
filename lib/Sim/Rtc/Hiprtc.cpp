//===- Hiprtc.cpp - hipRTC's functions ------------------------------------===//

#include "Sim/Rtc/Compile.h"
#include "llvm/Support/MemoryBuffer.h"

namespace hipshift::sim {

enum class RtcStatus {
  Success = 0,
  ProgramCreationFailure = 2,
  InvalidInput = 3,
  InvalidProgram = 4,
  Compilation = 6,
  NameExpressionNotValid = 10,
  Linking = 100,
};
using enum RtcStatus;

struct RtcProgram {
  RtcSource Source;
  RtcOutput Output;

  StringRef code() const {
    return Output.IsRelocatable ? "" : StringRef(Output.Bitcode);
  }
  StringRef bitcode() const {
    return Output.IsRelocatable ? StringRef(Output.Bitcode) : "";
  }
};

struct RtcLink {
  std::vector<std::string> Units;
  std::string Code;
};

/// As on ROCm, a log comes with no NUL, and its size counts none.
static RtcStatus give(StringRef Bytes, char *Into) {
  if (!Into)
    return InvalidInput;
  copy(Bytes, Into);
  return Success;
}

static RtcStatus give(StringRef Bytes, size_t *Size) {
  if (!Size)
    return InvalidInput;
  *Size = Bytes.size();
  return Success;
}

static StringRef withoutAmpersand(StringRef Expression) {
  Expression = Expression.trim();
  Expression.consume_front("&");
  return Expression;
}

static RtcStatus addUnit(RtcLink *Link, int Type, StringRef Bytes) {
  // The types below this one are NVIDIA's.
  constexpr int PlainBitcode = 100;
  if (!Link || Bytes.empty() || Type < PlainBitcode)
    return InvalidInput;
  if (Type != PlainBitcode)
    stop("not simulated: hipRTC's link of anything but plain bitcode");
  Link->Units.push_back(Bytes.str());
  return Success;
}

extern "C" {

const char *hiprtcGetErrorString(RtcStatus Status) {
  static constexpr const char *Names[] = {
      "HIPRTC_SUCCESS",
      "HIPRTC_ERROR_OUT_OF_MEMORY",
      "HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
      "HIPRTC_ERROR_INVALID_INPUT",
      "HIPRTC_ERROR_INVALID_PROGRAM",
      "HIPRTC_ERROR_INVALID_OPTION",
      "HIPRTC_ERROR_COMPILATION",
      "HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
      "HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
      "HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
      "HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
      "HIPRTC_ERROR_INTERNAL_ERROR"};
  if (Status == Linking)
    return "HIPRTC_ERROR_LINKING";
  return size_t(Status) < std::size(Names) ? Names[size_t(Status)] : nullptr;
}

RtcStatus hiprtcVersion(int *Major, int *Minor) {
  if (!Major || !Minor)
    return InvalidInput;
  *Major = 9;
  *Minor = 0;
  return Success;
}

RtcStatus hiprtcCreateProgram(RtcProgram **Program, const char *Text,
                              const char *Name, int HeaderCount,
                              const char **Headers, const char **HeaderNames) {
  if (!Program)
    return InvalidProgram;
  if (StringRef(Text).empty() || HeaderCount < 0 ||
      (HeaderCount && (!Headers || !HeaderNames)))
    return InvalidInput;
  RtcSource Source = {StringRef(Name).empty() ? "CompileSource" : Name, Text};
  for (int I = 0; I < HeaderCount; ++I) {
    if (StringRef(Headers[I]).empty() || StringRef(HeaderNames[I]).empty())
      return InvalidInput;
    Source.Headers[HeaderNames[I]] = Headers[I];
  }
  *Program = new RtcProgram{std::move(Source)};
  return Success;
}

RtcStatus hiprtcDestroyProgram(RtcProgram **Program) {
  if (!Program)
    return InvalidInput;
  delete *Program;
  return Success;
}

RtcStatus hiprtcAddNameExpression(RtcProgram *Program, const char *Expression) {
  if (!Program)
    return InvalidProgram;
  if (StringRef(Expression).empty())
    return InvalidInput;
  Program->Source.Expressions.push_back(withoutAmpersand(Expression).str());
  return Success;
}

RtcStatus hiprtcCompileProgram(RtcProgram *Program, int Count,
                               const char **Options) {
  if (!Program)
    return InvalidProgram;
  if (Count < 0 || (Count && !Options))
    return InvalidInput;
  Program->Output = compileAtRunTime(Program->Source, {Options, size_t(Count)});
  return Program->Output.Bitcode.empty() ? Compilation : Success;
}

RtcStatus hiprtcGetLoweredName(RtcProgram *Program, const char *Expression,
                               const char **Symbol) {
  if (!Program)
    return InvalidProgram;
  if (!Expression || !Symbol)
    return InvalidInput;
  const auto &Symbols = Program->Output.SymbolOfExpression;
  auto Found = Symbols.find(withoutAmpersand(Expression));
  if (Found == Symbols.end())
    return NameExpressionNotValid;
  *Symbol = Found->second.c_str();
  return Success;
}

RtcStatus hiprtcGetProgramLog(RtcProgram *Program, char *Log) {
  return Program ? give(Program->Output.Log, Log) : InvalidProgram;
}

RtcStatus hiprtcGetProgramLogSize(RtcProgram *Program, size_t *Size) {
  return Program ? give(Program->Output.Log, Size) : InvalidProgram;
}

RtcStatus hiprtcGetCode(RtcProgram *Program, char *Code) {
  return Program ? give(Program->code(), Code) : InvalidProgram;
}

RtcStatus hiprtcGetCodeSize(RtcProgram *Program, size_t *Size) {
  return Program ? give(Program->code(), Size) : InvalidProgram;
}

RtcStatus hiprtcGetBitcode(RtcProgram *Program, char *Bitcode) {
  return Program && !Program->bitcode().empty()
             ? give(Program->bitcode(), Bitcode)
             : InvalidProgram;
}

RtcStatus hiprtcGetBitcodeSize(RtcProgram *Program, size_t *Size) {
  return Program && !Program->bitcode().empty() ? give(Program->bitcode(), Size)
                                                : InvalidProgram;
}

// A link's options concern only the making of machine code.

RtcStatus hiprtcLinkCreate(unsigned Count, void *Options, void **Values,
                           RtcLink **Link) {
  if (!Link || (Count && (!Options || !Values)))
    return InvalidInput;
  *Link = new RtcLink;
  return Success;
}

RtcStatus hiprtcLinkAddData(RtcLink *Link, int Type, const char *Image,
                            size_t Size, const char *, unsigned, void *,
                            void **) {
  return Image ? addUnit(Link, Type, {Image, Size}) : InvalidInput;
}

RtcStatus hiprtcLinkAddFile(RtcLink *Link, int Type, const char *Path, unsigned,
                            void *, void **) {
  auto File = MemoryBuffer::getFile(StringRef(Path));
  return File ? addUnit(Link, Type, (*File)->getBuffer())
              : ProgramCreationFailure;
}

RtcStatus hiprtcLinkComplete(RtcLink *Link, void **Code, size_t *Size) {
  if (!Link || !Code || !Size)
    return InvalidInput;
  std::optional<std::string> Linked = linkAtRunTime(Link->Units);
  if (!Linked)
    return Linking;
  Link->Code = std::move(*Linked);
  *Code = Link->Code.data();
  return give(Link->Code, Size);
}

RtcStatus hiprtcLinkDestroy(RtcLink *Link) {
  if (!Link)
    return InvalidInput;
  delete Link;
  return Success;
}
}

} // namespace hipshift::sim
