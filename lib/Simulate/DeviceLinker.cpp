//===- DeviceLinker.cpp - Linking device code into bitcode ----------------===//

#include "Simulate/DeviceLinker.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/IPO/Internalize.h"

namespace hipshift {
namespace {

class DeviceLinker {
public:
  DeviceLinker() {
    Context.setDiagnosticHandlerCallBack(keepError, &LastError);
    Program.setTargetTriple(llvm::Triple("amdgcn-amd-amdhsa"));
  }

  Error addFile(StringRef Path) {
    auto File = llvm::MemoryBuffer::getFile(Path);
    return File ? add(**File) : llvm::createFileError(Path, File.getError());
  }

  Error write(StringRef Path);

private:
  static void keepError(const llvm::DiagnosticInfo *Message, void *Text);
  Error add(llvm::MemoryBufferRef Input);
  Error addArchive(llvm::MemoryBufferRef Input);
  Error checkReferences() const;

  std::string LastError;
  llvm::LLVMContext Context;
  llvm::Module Program{"", Context};
  llvm::Linker Linker{Program};
};

} // namespace

void DeviceLinker::keepError(const llvm::DiagnosticInfo *Message, void *Text) {
  llvm::raw_string_ostream Out(*static_cast<std::string *>(Text));
  llvm::DiagnosticPrinterRawOStream Printer(Out);
  if (Message->getSeverity() == llvm::DS_Error)
    Message->print(Printer);
}

Error DeviceLinker::add(llvm::MemoryBufferRef Input) {
  // This is what Clang extracts from an object that has only host code.
  if (Input.getBuffer().empty())
    return Error::success();
  if (llvm::identify_magic(Input.getBuffer()) == llvm::file_magic::archive)
    return addArchive(Input);
  auto Unit = llvm::parseBitcodeFile(Input, Context);
  if (!Unit)
    return llvm::createFileError(Input.getBufferIdentifier(), Unit.takeError());
  if (Linker.linkInModule(std::move(*Unit)))
    return llvm::createStringError(LastError);
  return Error::success();
}

Error DeviceLinker::addArchive(llvm::MemoryBufferRef Input) {
  auto Archive = llvm::object::Archive::create(Input);
  if (!Archive)
    return Archive.takeError();
  Error Unreadable = Error::success();
  for (const auto &Member : (*Archive)->children(Unreadable)) {
    Expected<llvm::MemoryBufferRef> Bytes = Member.getMemoryBufferRef();
    if (Error Failure = Bytes ? add(*Bytes) : Bytes.takeError())
      return Failure;
  }
  return Unreadable;
}

Error DeviceLinker::checkReferences() const {
  Error All = Error::success();
  for (const llvm::GlobalObject &Each : Program.global_objects()) {
    // `extern __shared__` gets its memory at the launch.
    bool NeedsDefinition =
        !Each.getName().starts_with("llvm.") &&
        !Each.hasExternalWeakLinkage() &&
        Each.getAddressSpace() != llvm::AMDGPUAS::LOCAL_ADDRESS;
    if (Each.isDeclaration() && NeedsDefinition)
      All = joinErrors(std::move(All),
                       llvm::createStringError("undefined symbol in device "
                                               "code: " +
                                               llvm::demangle(Each.getName())));
  }
  return All;
}

Error DeviceLinker::write(StringRef Path) {
  // Only kernels and the variables that the host can name are not hidden.
  llvm::internalizeModule(Program, [](const llvm::GlobalValue &Each) {
    return !Each.hasHiddenVisibility();
  });
  llvm::ModuleAnalysisManager Unused;
  llvm::GlobalDCEPass().run(Program, Unused);
  if (Error Failure = checkReferences())
    return Failure;
  return llvm::writeToOutput(Path, [&](raw_ostream &Out) {
    llvm::WriteBitcodeToFile(Program, Out);
    return Error::success();
  });
}

Error linkDeviceCode(ArrayRef<const char *> Args) {
  DeviceLinker Linker;
  StringRef Output = "a.out", Previous;
  for (StringRef Word : Args) {
    bool IsValue = llvm::is_contained<StringRef>(
        {"-flavor", "-m", "-mllvm", "-L", "-z"}, Previous);
    if (Previous == "-o")
      Output = Word;
    else if (!IsValue && !Word.starts_with("-"))
      if (Error Failure = Linker.addFile(Word))
        return Failure;
    Previous = Word;
  }
  return Linker.write(Output);
}

} // namespace hipshift
