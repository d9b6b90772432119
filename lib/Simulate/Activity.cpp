//===- Activity.cpp - What the simulator did under a command --------------===//

#include "Simulate/Activity.h"
#include "Support/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

namespace hipshift {
namespace fs = llvm::sys::fs;

static void addLaunches(Activity &Sum, StringRef Record) {
  SmallVector<StringRef> Words;
  llvm::SplitString(Record, Words);
  uint64_t Launches = 0, LibraryCalls = 0;
  if (Words.size() < 4 || !llvm::to_integer(Words[1], Launches) ||
      !llvm::to_integer(Words[2], LibraryCalls))
    return;
  Sum.Gpus.insert(Words[0].str());
  Sum.Releases.insert(Words[3].str());
  Sum.Launches += Launches;
  Sum.LibraryCalls += LibraryCalls;
  ++Sum.Processes;
}

Activity Activity::read(StringRef Folder) {
  Activity Sum;
  std::multimap<llvm::sys::TimePoint<>, std::string> Stops;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End;
       !Failure && Entry != End; Entry.increment(Failure)) {
    StringRef Path = Entry->path();
    std::string Text = llvm::expectedToOptional(readFile(Path)).value_or("");
    if (Path.ends_with(".launches")) {
      addLaunches(Sum, Text);
    } else if (auto Status = Entry->status();
               Status && Path.ends_with(".stop")) {
      auto [Program, Cause] = StringRef(Text).rtrim().split('\n');
      Stops.emplace(Status->getLastModificationTime(),
                    (Program + ": " + Cause).str());
    }
  }
  llvm::append_range(Sum.Stops, llvm::make_second_range(Stops));
  return Sum;
}

static std::string counted(uint64_t Count, StringRef One, StringRef Several) {
  return (Twine(Count) + " " + (Count == 1 ? One : Several)).str();
}

/// Test runners hide what the processes printed, so the causes are repeated.
static void printStops(raw_ostream &Out, ArrayRef<std::string> Stops) {
  constexpr size_t MostShown = 20;
  llvm::MapVector<StringRef, unsigned> Counts;
  for (StringRef Stop : Stops)
    ++Counts[Stop];
  for (auto [Stop, Count] : Counts.getArrayRef().take_front(MostShown)) {
    llvm::WithColor::error(Out, "hipshift") << "stopped " << Stop;
    if (Count > 1)
      Out << " (" << Count << " times)";
    Out << '\n';
  }
}

void Activity::print(raw_ostream &Out) const {
  printStops(Out, Stops);
  Out << "hipshift: "
      << (Launches ? counted(Launches, "kernel launch", "kernel launches")
                   : "no kernel");
  if (LibraryCalls)
    Out << (Launches ? " and " : " but ")
        << counted(LibraryCalls, "library call", "library calls");
  if (Processes)
    Out << " ran on simulated " << llvm::join(Gpus, " and ") << ", in "
        << counted(Processes, "process", "processes");
  else
    Out << " ran in the simulator";
  if (!Stops.empty())
    Out << "; " << counted(Stops.size(), "process was", "processes were")
        << " stopped";
  Out << '\n';
}

} // namespace hipshift
