//===- Parse.cpp - One run of Clang over a translation unit ---------------===//

#include "Facts/Parse.h"
#include "Facts/Invocation.h"
#include "Support/CrashGuard.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Parse/ParseAST.h"

namespace hipshift {

/// Owns the compiler, which stays open so that its AST can be asked later.
class Parse::Compiler : public clang::DiagnosticConsumer {
public:
  Compiler(Parse &Owner, const ParseInputs &Inputs)
      : Instance(invocationFor(Inputs)), Owner(Owner), Main(Inputs.Main) {
    Instance.setVirtualFileSystem(Inputs.Files);
    Instance.createDiagnostics(this, /*ShouldOwnClient=*/false);
    Instance.createTarget();
    Instance.createFileManager();
    Instance.createSourceManager();
  }

  bool run() {
    if (!Instance.InitializeSourceManager(
            clang::FrontendInputFile(Main->path(), clang::Language::CUDA)))
      return false;
    Instance.createPreprocessor(clang::TU_Complete);
    clang::Preprocessor &Preprocessor = Instance.getPreprocessor();
    Builtins.emplace(Preprocessor);
    dropUnusedPredefines(Preprocessor, Owner.Unit);
    Preprocessor.addPPCallbacks(
        std::make_unique<Preprocessing>(Owner, Instance));
    Instance.createASTContext();
    Instance.setASTConsumer(std::make_unique<BodyFilter>(Owner, Main));
    Instance.createSema(clang::TU_Complete, nullptr);
    clang::ParseAST(Instance.getSema(), /*PrintStats=*/false,
                    /*SkipFunctionBodies=*/true);
    return true;
  }

  std::optional<LazyBuiltins> Builtins;
  clang::CompilerInstance Instance;

private:
  struct Preprocessing : clang::PPCallbacks {
    Preprocessing(Parse &Owner, clang::CompilerInstance &Instance)
        : Owner(Owner), Sources(Instance.getSourceManager()),
          Options(Instance.getLangOpts()) {}

    bool FileNotFound(StringRef /*Name*/) override { return true; }

    /// A few lines of macros can expand for hours.
    void MacroExpands(const clang::Token & /*Name*/,
                      const clang::MacroDefinition & /*Definition*/,
                      clang::SourceRange /*Range*/,
                      const clang::MacroArgs * /*Arguments*/) override {
      constexpr unsigned MostExpansions = 1'000'000;
      if (++Expansions > MostExpansions)
        abandonGuardedWork();
    }

    void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                          clang::SrcMgr::CharacteristicKind /*Kind*/,
                          clang::FileID /*Previous*/,
                          clang::SourceLocation /*Where*/) override {
      if (clang::OptionalFileEntryRef Entry =
              Sources.getFileEntryRefForID(File);
          Entry && Reason == LexedFileChangeReason::EnterFile)
        enter(File, absolutePath(Entry->getName()));
      // Another file's template matters only if it is instantiated.
      Options.DelayedTemplateParsing =
          Owner.Files.lookup(File) != &Owner.Unit.file();
    }

    void enter(clang::FileID File, StringRef Path) {
      for (const SyntaxFile *Known : Owner.Unit.files())
        if (Known->path() == Path)
          Owner.Files[File] = Known;
      if (Path == Owner.Unit.file().path() &&
          !std::exchange(Owner.Entered, true))
        FirstEntry = File;
    }

    void SourceRangeSkipped(clang::SourceRange Range,
                            clang::SourceLocation /*EndIf*/) override {
      if (Sources.getFileID(Range.getBegin()) == FirstEntry)
        Owner.Skipped.push_back({Sources.getFileOffset(Range.getBegin()),
                                 Sources.getFileOffset(Range.getEnd())});
    }

    Parse &Owner;
    clang::SourceManager &Sources;
    clang::LangOptions &Options;
    clang::FileID FirstEntry;
    unsigned Expansions = 0;
  };

  struct BodyFilter : clang::ASTConsumer {
    BodyFilter(const Parse &Owner, const SyntaxFile *Main)
        : Owner(Owner), Main(Main) {}

    /// Templates, and the main file that instantiates them, can still matter.
    bool shouldSkipFunctionBody(clang::Decl *D) override {
      const SyntaxFile *In = Owner.fileAt(D->getLocation());
      return In != &Owner.Unit.file() && In != Main && !D->isTemplated();
    }

    const Parse &Owner;
    const SyntaxFile *Main;
  };

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level >= clang::DiagnosticsEngine::Warning)
      Owner.Diagnostics.emplace_back(Level, Info);
  }

  Parse &Owner;
  const SyntaxFile *Main;
};

class Parse::Indexer : public clang::DynamicRecursiveASTVisitor {
public:
  explicit Indexer(Parse &Owner) : Owner(Owner) {}

  bool TraverseDecl(clang::Decl *D) override {
    // A namespace or class of another file can still #include ours.
    bool CanHoldOurs =
        llvm::isa_and_present<clang::TranslationUnitDecl, clang::NamespaceDecl,
                              clang::LinkageSpecDecl>(D);
    if (!CanHoldOurs && !(D && isOurs(D->getLocation())))
      return true;
    if (isOurs(D->getLocation()))
      Owner.Declarations.push_back(D);
    return clang::DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitExpr(clang::Expr *E) override {
    if (!isOurs(E->getBeginLoc()))
      return true;
    Owner.Expressions.push_back(E);
    index(E);
    // Only a list's semantic form has its items' conversions and types.
    if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(E);
        List && List->getSemanticForm())
      for (const clang::Expr *Item : List->getSemanticForm()->inits())
        if (Item && isOurs(Item->getBeginLoc()))
          index(Item);
    return true;
  }

private:
  void index(const clang::Expr *E) {
    clang::SourceLocation Begin = E->getBeginLoc();
    const clang::SourceManager &Sources = Owner.context().getSourceManager();
    // An expression that starts in a macro's argument may span the whole use.
    unsigned Written = Sources.getFileOffset(Sources.getFileLoc(Begin));
    unsigned Expanded = Sources.getFileOffset(Sources.getExpansionLoc(Begin));
    Owner.ExpressionsByStart[Written].push_back(E);
    if (Expanded != Written)
      Owner.ExpressionsByStart[Expanded].push_back(E);
  }
  bool isOurs(clang::SourceLocation Where) const {
    return Owner.fileAt(Where) == &Owner.Unit.file();
  }

  Parse &Owner;
};

Parse::Parse(const TranslationUnit &Unit, const ParseInputs &Inputs)
    : Unit(Unit), Clang(std::make_unique<Compiler>(*this, Inputs)) {
  if (Clang->run())
    Indexer(*this).TraverseAST(context());
  else
    Entered = false;
}

Parse::~Parse() = default;

clang::ASTContext &Parse::context() const {
  return Clang->Instance.getASTContext();
}

bool Parse::covers(const Token &T) const {
  auto Next = llvm::partition_point(
      Skipped, [&](Span S) { return S.End <= T.Range.Begin; });
  return Entered && (Next == Skipped.end() || !Next->contains(T.Range.Begin));
}

const clang::Expr *Parse::expressionAt(Span Range) const {
  auto Starting = ExpressionsByStart.find(Range.Begin);
  if (Starting != ExpressionsByStart.end())
    for (const clang::Expr *E : Starting->second)
      if (spanOf(E->getSourceRange()) == Range)
        return E;
  return nullptr;
}

std::optional<Span> Parse::spanOf(clang::SourceRange Range) const {
  const clang::SourceManager &Sources = context().getSourceManager();
  clang::CharSourceRange Written = clang::Lexer::makeFileCharRange(
      clang::CharSourceRange::getTokenRange(Range), Sources,
      context().getLangOpts());
  if (Written.isInvalid() || fileAt(Written.getBegin()) != &Unit.file())
    return std::nullopt;
  return Span{Sources.getFileOffset(Written.getBegin()),
              Sources.getFileOffset(Written.getEnd())};
}

const SyntaxFile *Parse::fileAt(clang::SourceLocation Where) const {
  if (Where.isInvalid())
    return nullptr;
  const clang::SourceManager &Sources = Clang->Instance.getSourceManager();
  return Files.lookup(Sources.getFileID(Sources.getExpansionLoc(Where)));
}

TokenRange Parse::tokensAt(clang::SourceRange Range) const {
  const SyntaxFile *File = fileAt(Range.getBegin());
  if (!File || File != fileAt(Range.getEnd()))
    return {};
  const clang::SourceManager &Sources = context().getSourceManager();
  clang::CharSourceRange Expanded = Sources.getExpansionRange(Range);
  return File->tokensIn({Sources.getFileOffset(Expanded.getBegin()),
                         Sources.getFileOffset(Expanded.getEnd()) + 1});
}

bool Parse::isPlaceholder(const clang::Decl &D) const {
  return context().getSourceManager().getFilename(D.getLocation()) ==
         PlaceholdersPath;
}

static TypeFact::Kind classify(const clang::Type &T) {
  using enum TypeFact::Kind;
  if (T.isEnumeralType())
    return Enum;
  if (T.isIntegerType())
    return T.isBooleanType()         ? Bool
           : T.isSignedIntegerType() ? Signed
                                     : Unsigned;
  if (T.isRealFloatingType())
    return Floating;
  if (T.isPointerType())
    return Pointer;
  return T.isRecordType() ? Record : T.isFunctionType() ? Function : Other;
}

std::optional<TypeFact> Parse::describe(clang::QualType Type) const {
  if (Type.isNull() || Type->isDependentType() || Type->isPlaceholderType() ||
      Type->isUndeducedType() || Type->isVoidType() || Type->containsErrors())
    return std::nullopt;
  Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  TypeFact::Kind Kind = classify(*Type);
  unsigned Bits =
      Kind <= TypeFact::Kind::Floating ? context().getTypeSize(Type) : 0;
  return TypeFact{Kind, Bits, Type.getAsString(context().getPrintingPolicy())};
}

} // namespace hipshift
