//===- Main.cpp - Precompiles the prelude, during the build ---------------===//
//
//   hipshift-prelude OUTPUT PRELUDE-FOLDER -isystemFOLDER...
//
// Each name of the mappings that the prelude lacks gets a placeholder. The
// output holds every header's text, so a parse reads nothing from disk.
//
//===----------------------------------------------------------------------===//

#include "Facts/Detail/Invocation.h"
#include "Mappings/Mappings.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/Support/Path.h"

using namespace hipshift;

namespace {

constexpr StringLiteral PlaceholdersPath = "/<hipshift>/placeholders.h";

std::string placeholdersFor(clang::ASTContext &Prelude) {
  std::string RuntimeErrors, DriverErrors, Enumerators, Others;
  const Mappings Names;
  for (const NameMapping &M : Names.names()) {
    clang::IdentifierInfo &Name = Prelude.Idents.get(M.Cuda);
    if (M.Kind == NameKind::Field || M.Cuda.contains(':') ||
        Name.hasMacroDefinition() ||
        !Prelude.getTranslationUnitDecl()->lookup(&Name).empty())
      continue;
    if (M.Kind == NameKind::Type)
      Others +=
          ("struct " + M.Cuda + " : __opaque { using __opaque::__opaque; };\n")
              .str();
    else if (M.Kind != NameKind::Function)
      (M.Cuda == "cudaSuccess" || M.Cuda.starts_with("cudaError")
           ? RuntimeErrors
       : M.Cuda == "CUDA_SUCCESS" || M.Cuda.starts_with("CUDA_ERROR")
           ? DriverErrors
           : Enumerators) += (M.Cuda + ",\n").str();
    else // An ellipsis takes anything, and loses to any overload of the user's.
      Others += ((M.Library == "runtime"  ? "cudaError_t "
                  : M.Library == "driver" ? "CUresult "
                                          : "__opaque ") +
                 M.Cuda + "(...);\n")
                    .str();
  }
  return "enum cudaError : int {\n" + RuntimeErrors + "};\n" +
         "enum cudaError_enum : int {\n" + DriverErrors + "};\n" +
         "enum __opaque_value {\n" + Enumerators + "};\n" + Others;
}

/// Writes the output, and the placeholders that it lacks.
struct Precompile : clang::GeneratePCHAction {
  /// Each parse would load every function on these lists, to no purpose.
  struct ForgetDeferredWork : clang::SemaConsumer {
    void InitializeSema(clang::Sema &S) override { Sema = &S; }
    void HandleTranslationUnit(clang::ASTContext & /*Context*/) override {
      Sema->DeclsToCheckForDeferredDiags.clear();
      Sema->PendingInstantiations.clear();
      Sema->VTableUses.clear();
    }

    clang::Sema *Sema = nullptr;
  };

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &Clang, StringRef File) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> Both;
    Both.push_back(std::make_unique<ForgetDeferredWork>());
    Both.push_back(GeneratePCHAction::CreateASTConsumer(Clang, File));
    return Both.back()
               ? std::make_unique<clang::MultiplexConsumer>(std::move(Both))
               : nullptr;
  }

  void ExecuteAction() override {
    clang::CompilerInstance &Clang = getCompilerInstance();
    Clang.getSourceManager().setAllFilesAreTransient(true);
    GeneratePCHAction::ExecuteAction();
    Missing = placeholdersFor(Clang.getASTContext());
  }

  std::string Missing;
};

} // namespace

int main(int Count, const char **Arguments) {
  std::string Placeholders;
  for (int Round = 0; Round < 2; ++Round) {
    SmallVector<const char *> Flags{"-skip-function-bodies",
                                    "-fno-pch-timestamp",
                                    "-emit-pch",
                                    PlaceholdersPath.data(),
                                    "-o",
                                    Arguments[1],
                                    "-include",
                                    "/<hipshift>/Prelude.inc"};
    Flags.append(Arguments + 3, Arguments + Count);
    clang::CompilerInstance Clang(makeInvocation(Flags));
    Clang.getPreprocessorOpts().addRemappedFile(
        PlaceholdersPath,
        llvm::MemoryBuffer::getMemBufferCopy(Placeholders).release());
    // The output must not hold the checkout's path.
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator File(Arguments[2], Failure), End;
         File != End; File.increment(Failure))
      Clang.getPreprocessorOpts().addRemappedFile(
          ("/<hipshift>/" + llvm::sys::path::filename(File->path())).str(),
          llvm::MemoryBuffer::getFile(File->path())->release());
    Clang.createVirtualFileSystem();
    Clang.createDiagnostics();
    Precompile Action;
    if (!Clang.ExecuteAction(Action))
      return 1;
    Placeholders = Action.Missing;
  }
}
