//===- Recorder.h - Turning an AST into facts -------------------*- C++ -*-===//
//
// A new kind of fact is a struct in Records/, a line in Kinds.def, and a
// function here that the walk in Recorder.cpp calls.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_FACTS_DETAIL_RECORDER_H
#define HIPSHIFT_FACTS_DETAIL_RECORDER_H

#include "Facts/Detail/Certainty.h"
#include "Facts/FileFacts.h"
#include "clang/AST/ASTTypeTraits.h"
#include "llvm/ADT/MapVector.h"

namespace hipshift {

class ValueRanges;

using FactsByFile = llvm::MapVector<const SyntaxFile *, FileFacts>;

/// Walks the project's declarations in \p P once.
FactsByFile recordFacts(const Parse &P);

/// What the functions below are handed, at each node of the walk.
class Recorder {
public:
  explicit Recorder(const Parse &P) : P(P), Certain(P) {}

  /// Does nothing if there is no \p Where. Unless \p IsCertain, the fact may
  /// have other values in other builds.
  template <class T>
  void add(std::optional<Place> Where, T Value, bool IsCertain = true) {
    if (Fact<T> *Into = factAt<T>(Where)) {
      Into->add(std::move(Value));
      if (!IsCertain)
        Into->open();
    }
  }
  /// Records that the value at \p Where is not known.
  template <class T> void open(std::optional<Place> Where) {
    if (Fact<T> *Into = factAt<T>(Where))
      Into->open();
  }

  Place startOfRoot() const { return {&P.unit().file(), {}}; }
  bool isInRoot(clang::SourceLocation Where) const {
    return P.fileAt(Where) == &P.unit().file();
  }
  /// Whether the prelude declares \p Name, or it is reserved for CUDA.
  bool isCudaName(const clang::IdentifierInfo *Name);

  const Parse &P;
  Certainty Certain;
  /// The declarations and statements around the node, outermost first, and
  /// then the node itself.
  SmallVector<clang::DynTypedNode, 32> Path;
  bool IsInInstantiation = false;
  FactsByFile *Target = nullptr;

private:
  template <class T> Fact<T> *factAt(std::optional<Place> Where) {
    return Where ? &(*Target)[Where->File].table<T>()[Where->Range] : nullptr;
  }

  llvm::DenseMap<const clang::IdentifierInfo *, bool> CudaNames;
};

/// Whether the function around the walk's node can run on the device.
bool mayRunOnDevice(const Recorder &R);
/// The name of \p Type if it is one of the prelude's classes.
StringRef cudaClassName(clang::QualType Type, const Parse &P);
/// \p Type as a cast can spell it.
std::string spellType(clang::QualType Type, const Parse &P);

// Each is in the file of its kind of fact.

void recordName(const clang::Expr &E, Recorder &R);
void recordOperands(const clang::Expr &E, Recorder &R);
void recordOperands(const clang::Decl &D, Recorder &R);
/// \p R.Path ends with the call of an intrinsic, whose name is at \p Name.
void recordSignUse(const clang::CallExpr &Call, StringRef Callee,
                   std::optional<Place> Name, Recorder &R);
void recordList(const clang::Expr &E, Recorder &R);
void recordConversion(const clang::Expr &E, ValueRanges &Ranges, Recorder &R);
/// \p Value is about to lose its fraction.
void recordCut(const clang::Expr &Value, ValueRanges &Ranges, Recorder &R);
void recordRawBits(const clang::Expr &E, Recorder &R);
void recordDim3Uses(const clang::Expr &E, Recorder &R);
void recordDim3Uses(const clang::Decl &D, Recorder &R);
void recordHandleUses(const clang::Expr &E, Recorder &R);
void recordHandleUses(const clang::Decl &D, Recorder &R);
void recordKernelUse(const clang::CallExpr &Call, std::optional<Place> Name,
                     Recorder &R);
void recordSharedObject(const clang::Decl &D, Recorder &R);
void recordVectorUses(const clang::Decl &D, Recorder &R);
void recordMovedMembers(const clang::CXXRecordDecl &Class, Recorder &R);
void recordHiddenType(const clang::TypeSourceInfo *Written, Recorder &R);
void recordMergedTypes(const clang::Decl &D, Recorder &R);
void recordOperatorUse(const clang::Expr &E, Recorder &R);
void recordConstantMember(const clang::Expr &E, Recorder &R);
void recordLateDefaults(const clang::FunctionDecl &F, Recorder &R);
void recordRepairs(Recorder &R);
void recordRejections(Recorder &R);

} // namespace hipshift

#endif // HIPSHIFT_FACTS_DETAIL_RECORDER_H
