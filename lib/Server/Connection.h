//===- Connection.h - JSON-RPC on standard streams --------------*- C++ -*-===//
//
// LLVM's transport writes the replies. Its reader stops at the first one that
// is malformed and cannot tell whether more are waiting, so reading is ours.
//
//===----------------------------------------------------------------------===//

#ifndef HIPSHIFT_SERVER_CONNECTION_H
#define HIPSHIFT_SERVER_CONNECTION_H

#include "Support/Json.h"
#include "llvm/Support/LSP/Transport.h"
#include <deque>

namespace hipshift {

namespace json = llvm::json;
namespace lsp = llvm::lsp;

struct Message {
  std::string Method;
  json::Value Params = nullptr;
  /// Set for a request, which wants a reply.
  std::optional<json::Value> Id;
};

Error protocolError(lsp::ErrorCode Code, const Twine &Reason);

/// What lies below \p Object along \p Keys; null if one of them is missing.
const json::Value &member(const json::Value &Object,
                          std::initializer_list<StringRef> Keys);

class Connection {
public:
  Connection() : Transport(stdin, llvm::outs()) {}

  /// Whether a message has arrived. It never waits.
  bool hasMessage();
  /// Waits for a message; nothing at the end of the input. Malformed messages
  /// and cancelled requests are answered here, and never returned.
  std::optional<Message> receive();

  void reply(json::Value Id, Expected<json::Value> Result) {
    Transport.reply(std::move(Id), std::move(Result));
  }
  /// \p WriteParams writes the attributes of the parameters.
  void notify(StringRef Method,
              llvm::function_ref<void(json::OStream &)> WriteParams);

private:
  void readSome();
  bool takeFrame();
  void accept(StringRef Body);
  void cancel(const json::Value &Id);

  lsp::JSONTransport Transport;
  std::string Unread;
  std::deque<Message> Waiting;
  bool IsAtEnd = false;
};

} // namespace hipshift

#endif // HIPSHIFT_SERVER_CONNECTION_H
