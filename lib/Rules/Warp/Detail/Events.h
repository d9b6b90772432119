//===- Events.h - How threads act on each other -----------------*- C++ -*-===//

#ifndef HIPSHIFT_RULES_WARP_DETAIL_EVENTS_H
#define HIPSHIFT_RULES_WARP_DETAIL_EVENTS_H

#include "Syntax/Routines.h"
#include "llvm/ADT/DenseSet.h"

namespace hipshift::warp {

struct Event {
  enum class Kind : uint8_t {
    Barrier,    ///< The block's threads meet.
    Collective, ///< Lanes of a warp meet.
    Read,       ///< A read that sees other threads' writes.
    Write,
    Update,  ///< An atomic change whose old value is used.
    TryLock, ///< One that fails while another thread holds the object.
    Lock,    ///< A loop that tries until it succeeds.
    Wait,    ///< A loop that reads until another thread writes.
  };

  Kind What;
  /// In the routine: the access or loop, or the call that leads to it.
  const Token *At;
  /// The variable or member that is accessed, or the collective's plain name.
  StringRef Object;
  /// There: what selects the object, or the collective's mask or group.
  TokenRange Operand;
  std::optional<uint32_t> Mask;
  /// Whether it may be none: a plain store, a lock that needs a release to be
  /// one, or an event of only some of a name's overloads.
  bool IsDoubtful = false;

  /// Whether threads differ in the place they write or the value they await.
  bool IsPerThread = false;

  /// Whether a macro's variable causes it, when the block of the use ends.
  bool IsAtBlockEnd = false;

  bool isMeeting() const { return What <= Kind::Collective; }
};

/// Recognises the events of one file, without following calls.
class EventReader {
public:
  EventReader(const SyntaxFile &File, const TranslationUnit &Unit);

  /// The event that the vendor's function or the variable at \p T stands for.
  std::optional<Event> at(const Token &T) const;
  /// Likewise if \p C hands its arguments to the function \p Callee, which may
  /// be a helper of ours.
  std::optional<Event> ofCall(const Call &C, StringRef Callee,
                              bool IsHelper) const;

private:
  std::optional<Event> meeting(const Call &C, StringRef Callee,
                               bool IsHelper) const;
  std::optional<Event> atomic(const Call &C, StringRef Callee) const;
  std::optional<Event> access(const Token &Name) const;
  std::optional<Event> assembly(const Token &Text) const;
  /// Whether a word of the declaration of \p Name, or of its type's alias,
  /// passes \p Test.
  bool isDeclaredWith(const Token &Name,
                      llvm::function_ref<bool(const Token &)> Test) const;
  Event ofGroup(const Token &Name, TokenRange Group) const;
  Event ofExchange(const Call &C, TokenRange Address,
                   TokenRange Expected) const;

  const SyntaxFile &File;
  const TranslationUnit &Unit;
  /// The names near a `volatile` or an `atomic`. No other needs a closer look.
  llvm::DenseSet<StringRef> Suspects;
};

/// The last member that an address names, or else its variable.
const Token *nameIn(TokenRange Address);
/// Whether two accesses are spelled with one name and one offset from it.
bool isSameWord(const Event &A, const Event &B);
/// As nameIn, but through local pointers and references.
StringRef objectOf(TokenRange Address, const SyntaxFile &File);

} // namespace hipshift::warp

#endif // HIPSHIFT_RULES_WARP_DETAIL_EVENTS_H
