//===- Parse.cpp - One run of Clang over a root ---------------------------===//

#include "Facts/Detail/Parse.h"
#include "Facts/Detail/Invocation.h"
#include "Support/CrashGuard.h"
#include "Support/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Parse/ParseAST.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ASTWriter.h"

namespace hipshift {

// A few lines of macros or templates can expand for hours.
constexpr unsigned MostExpansions = 2'000'000;
constexpr unsigned MostInstantiations = 100'000;

bool isForHostCompiler(const SyntaxFile &File) {
  const Language Lang = File.source().language();
  return Lang == Language::C || Lang == Language::Cxx;
}

static void addMacros(const TranslationUnit &Unit,
                      clang::PreprocessorOptions &Options) {
  for (StringRef Define : {"CUDART_VERSION=12080", "CUDA_VERSION=12080",
                           "__CUDA_RUNTIME_H__", "__DRIVER_TYPES_H__"})
    Options.addMacroDef(Define);
  if (!isForHostCompiler(Unit.file()))
    for (StringRef Define :
         {"__CUDACC__", "__NVCC__", "__CUDACC_VER_MAJOR__=12",
          "__CUDA_ARCH__=900", "HIPSHIFT_CUDA_ARCH=900",
          "HIPSHIFT_READS_KERNELS=900"})
      Options.addMacroDef(Define);
  Options.Includes.emplace_back(Unit.tree().commandLine().path());
}

static std::shared_ptr<clang::CompilerInvocation>
invocationFor(const TranslationUnit &Unit, const ParseOptions &Options) {
  static const std::shared_ptr<clang::CompilerInvocation> Common =
      makeInvocation({});
  auto Own = std::make_shared<clang::CompilerInvocation>(*Common);
  if (!Options.Start)
    addMacros(Unit, Own->getPreprocessorOpts());
  for (StringRef Folder : Unit.includeFolders())
    Own->getHeaderSearchOpts().AddPath(Folder, clang::frontend::Angled,
                                       /*IsFramework=*/false,
                                       /*IgnoreSysRoot=*/true);
  return Own;
}

class Parse::Compiler : public clang::DiagnosticConsumer {
public:
  explicit Compiler(Parse &Owner)
      : Instance(invocationFor(Owner.Unit, Owner.Options)), Owner(Owner) {}

  void setUp() {
    const ParseOptions &Options = Owner.Options;
    Instance.setVirtualFileSystem(
        makeInputs(Owner.Unit, Options.On, Options.Start));
    Instance.createDiagnostics(this, /*ShouldOwnClient=*/false);
    Instance.createTarget();
    Instance.createFileManager();
    Instance.createSourceManager();
    Instance.InitializeSourceManager(clang::FrontendInputFile(
        Owner.Unit.file().path(), clang::Language::CUDA));
    Instance.createPreprocessor(kind());
    Instance.getPreprocessor().addPPCallbacks(
        std::make_unique<Preprocessing>(Owner, Instance.getSourceManager()));
    Instance.createASTContext();
    Instance.setASTConsumer(makeConsumer());
    clang::ASTConsumer &Consumer = Instance.getASTConsumer();
    Instance.getASTContext().setASTMutationListener(
        Consumer.GetASTMutationListener());
    Instance.createPCHExternalASTSource(
        Options.Start ? PreamblePath : PreludePath,
        clang::DisableValidationForModuleKind::All,
        /*AllowPCHWithCompilerErrors=*/true,
        Consumer.GetASTDeserializationListener(), false);
    if (Failure.empty())
      PreludeOffset = Instance.getASTReader()
                          ->getModuleManager()
                          .lookupByFileName(PreludePath)
                          ->SLocEntryBaseOffset;
  }

  void parse() {
    Instance.createSema(kind(), nullptr);
    clang::ParseAST(Instance.getSema());
    if (Written)
      Owner.Options.Output->Precompiled = std::move(Written->Data);
  }

  /// The prelude has the highest offsets.
  bool isInPrelude(clang::SourceLocation Where) const {
    return Instance.getSourceManager().isInSLocAddrSpace(
        Where, clang::SourceLocation::getFromRawEncoding(PreludeOffset),
        (1U << 31) - PreludeOffset - 1);
  }

  clang::CompilerInstance Instance;
  /// Why Clang stopped early, or empty.
  SmallString<64> Failure;

private:
  struct Preprocessing : clang::PPCallbacks {
    Preprocessing(Parse &Owner, clang::SourceManager &Sources)
        : Owner(Owner), Sources(Sources) {}

    bool FileNotFound(StringRef /*Name*/) override { return true; }

    void MacroExpands(const clang::Token & /*Name*/,
                      const clang::MacroDefinition & /*Definition*/,
                      clang::SourceRange /*Range*/,
                      const clang::MacroArgs * /*Arguments*/) override {
      if (++Expansions > MostExpansions)
        abandonGuardedWork();
    }

    void LexedFileChanged(clang::FileID Id, LexedFileChangeReason Reason,
                          clang::SrcMgr::CharacteristicKind /*Kind*/,
                          clang::FileID /*Previous*/,
                          clang::SourceLocation /*Where*/) override {
      if (Reason == LexedFileChangeReason::EnterFile)
        if (const SyntaxFile *File = Owner.fileOf(Id))
          Owner.Visits[Id].File = File;
    }

    void SourceRangeSkipped(clang::SourceRange Range,
                            clang::SourceLocation /*EndIf*/) override {
      if (auto In = Owner.Visits.find(Sources.getFileID(Range.getBegin()));
          In != Owner.Visits.end())
        In->second.Skipped.push_back({Sources.getFileOffset(Range.getBegin()),
                                      Sources.getFileOffset(Range.getEnd())});
    }

    Parse &Owner;
    clang::SourceManager &Sources;
    unsigned Expansions = 0;
  };

  /// Clang passes instantiated functions as top-level declarations too.
  struct Collector : clang::ASTConsumer {
    explicit Collector(Compiler &Clang) : Clang(Clang) {}

    bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
      bool IsInstantiation = false;
      for (clang::Decl *D : Group) {
        const auto *Function = llvm::dyn_cast<clang::FunctionDecl>(D);
        IsInstantiation = Function && Function->isTemplateInstantiation();
        add(D, IsInstantiation);
      }
      clang::Sema &Sema = Clang.Instance.getSema();
      // Clang would follow every call again, for errors that nobody reads.
      Sema.DeclsToCheckForDeferredDiags.clear();
      // The prelude's functions that wait to be instantiated have no bodies.
      if (!IsInstantiation)
        std::erase_if(Sema.PendingInstantiations, [&](const auto &Pending) {
          return llvm::isa<clang::FunctionDecl>(Pending.first) &&
                 Clang.isInPrelude(Pending.first->getLocation());
        });
      return Clang.Failure.empty();
    }
    void HandleTagDeclDefinition(clang::TagDecl *D) override {
      if (const auto *Class = llvm::dyn_cast<clang::CXXRecordDecl>(D);
          Class && Class->getTemplateInstantiationPattern())
        add(D, true);
    }
    void HandleCXXStaticMemberVarInstantiation(clang::VarDecl *D) override {
      add(D, true);
    }
    void HandleInterestingDecl(clang::DeclGroupRef /*FromPrelude*/) override {}

    void add(clang::Decl *D, bool IsInstantiation) {
      if (Clang.Owner.fileAt(D->getLocation()))
        Clang.Owner.Declarations.push_back(D);
      if (IsInstantiation && ++Instantiations == MostInstantiations)
        Clang.giveUp("it instantiates over " +
                     std::to_string(MostInstantiations) + " templates");
      if (auto IsInterrupted = Clang.Owner.Options.IsInterrupted;
          IsInterrupted && Clang.Failure.empty() && IsInterrupted())
        Clang.giveUp("it was interrupted");
    }

    Compiler &Clang;
    unsigned Instantiations = 0;
  };

  clang::TranslationUnitKind kind() const {
    return Owner.Options.Output ? clang::TU_Prefix : clang::TU_Complete;
  }

  std::unique_ptr<clang::ASTConsumer> makeConsumer() {
    if (!Owner.Options.Output)
      return std::make_unique<Collector>(*this);
    Written = std::make_shared<clang::PCHBuffer>();
    std::vector<std::unique_ptr<clang::ASTConsumer>> Both;
    Both.push_back(std::make_unique<Collector>(*this));
    Both.push_back(std::make_unique<clang::PCHGenerator>(
        Instance.getPreprocessor(), Instance.getModuleCache(), PreamblePath, "",
        Written, Instance.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true, /*IncludeTimestamps=*/false));
    return std::make_unique<clang::MultiplexConsumer>(std::move(Both));
  }

  /// A fatal error ends all instantiation.
  void giveUp(StringRef Reason) {
    clang::DiagnosticsEngine &Engine = Instance.getDiagnostics();
    Engine.Report(Engine.getCustomDiagID(clang::DiagnosticsEngine::Fatal, "%0"))
        << Reason;
  }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    if (Level == clang::DiagnosticsEngine::Fatal && Failure.empty())
      Info.FormatDiagnostic(Failure);
    // This note gives the cause of the error before it.
    if (Info.getID() ==
            clang::diag::note_constexpr_unscoped_enum_out_of_range &&
        !Owner.Complaints.empty()) {
      Complaint &Last = Owner.Complaints.back();
      Last.Id = Info.getID();
      Last.Message.clear();
      Info.FormatDiagnostic(Last.Message);
    }
    if (Level < clang::DiagnosticsEngine::Warning)
      return;
    Complaint &Made =
        Owner.Complaints.emplace_back(Info.getID(), Info.getLocation());
    if (Info.getNumRanges())
      Made.Range = Info.getRange(0).getAsRange();
    if (Instance.hasSema())
      Made.Within = Instance.getSema().CurContext;
    Info.FormatDiagnostic(Made.Message);
    for (unsigned Index = 0; Index < Info.getNumArgs(); ++Index)
      addArgument(Info, Index, Made);
  }

  static void addArgument(const clang::Diagnostic &Info, unsigned Index,
                          Complaint &Made) {
    const auto Pointer = [&] {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): Clang stores it so.
      return reinterpret_cast<void *>(Info.getRawArg(Index));
    };
    const auto Kind = Info.getArgKind(Index);
    if (Kind == clang::DiagnosticsEngine::ak_qualtype)
      Made.Types.push_back(clang::QualType::getFromOpaquePtr(Pointer()));
    else if (Kind == clang::DiagnosticsEngine::ak_nameddecl)
      Made.Subject = static_cast<clang::NamedDecl *>(Pointer());
    else if (Kind == clang::DiagnosticsEngine::ak_declcontext)
      Made.Subject =
          llvm::cast<clang::Decl>(static_cast<clang::DeclContext *>(Pointer()));
  }

  Parse &Owner;
  unsigned PreludeOffset = 0;
  std::shared_ptr<clang::PCHBuffer> Written;
};

Parse::Parse(const TranslationUnit &Unit, const ParseOptions &Options)
    : Unit(Unit), Options(Options), Clang(std::make_unique<Compiler>(*this)) {
  for (const SyntaxFile *File : Unit.files())
    ByPath[File->path()] = File;
  Clang->setUp();
}

Parse::~Parse() = default;

void Parse::preprocess() {
  clang::Preprocessor &Preprocessor = Clang->Instance.getPreprocessor();
  Preprocessor.SetMacroExpansionOnlyInDirectives();
  Preprocessor.EnterMainSourceFile();
  Preprocessor.LexTokensUntilEOF();
}

Error Parse::run() {
  if (Clang->Failure.empty())
    Clang->parse();
  if (Options.Output)
    for (const Visit &Each : llvm::make_second_range(Visits))
      Options.Output->FilesEntered.insert(Each.File->path());
  return Clang->Failure.empty() ? Error::success()
                                : llvm::createStringError(Clang->Failure);
}

clang::ASTContext &Parse::context() const {
  return Clang->Instance.getASTContext();
}

std::vector<BranchRef> Parse::branchesEntered() const {
  std::vector<BranchRef> Entered;
  for (const auto &[File, Skipped] : llvm::make_second_range(Visits)) {
    Entered.emplace_back(File, -1);
    for (const auto &[Index, B] :
         llvm::enumerate(File->directives().Branches)) {
      // A skipped range ends after the directive that ends it.
      const unsigned Probe = B.Body.End - 1;
      auto Next = llvm::partition_point(Skipped,
                                        [&](Span S) { return S.End <= Probe; });
      if (Next == Skipped.end() || !Next->contains(Probe))
        Entered.emplace_back(File, Index);
    }
  }
  return Entered;
}

bool Parse::hasEntered(const SyntaxFile &File) const {
  return (Options.Start && Options.Start->FilesEntered.contains(File.path())) ||
         llvm::any_of(Visits, [&](const auto &Entry) {
           return Entry.second.File == &File;
         });
}

bool Parse::hasSeen(StringRef Name) const {
  const clang::IdentifierTable &Names = context().Idents;
  return Names.find(Name) != Names.end() ||
         llvm::any_of(Unit.files(), [&](const SyntaxFile *File) {
           return !File->uses(Name).empty();
         });
}

const SyntaxFile *Parse::fileOf(clang::FileID Id) const {
  auto [Known, IsNew] = ById.try_emplace(Id);
  if (IsNew)
    if (clang::OptionalFileEntryRef Entry =
            Clang->Instance.getSourceManager().getFileEntryRefForID(Id))
      Known->second = ByPath.lookup(absolutePath(Entry->getName()));
  return Known->second;
}

const SyntaxFile *Parse::fileAt(clang::SourceLocation Where) const {
  const clang::SourceManager &Sources = Clang->Instance.getSourceManager();
  if (Where.isInvalid() || Clang->isInPrelude(Where))
    return nullptr;
  return fileOf(Sources.getFileID(Sources.getExpansionLoc(Where)));
}

} // namespace hipshift
