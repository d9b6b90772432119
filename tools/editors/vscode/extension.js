// Connects VS Code to `hipshift lsp`. The server speaks a small part of the
// protocol, so this needs no client library.
'use strict';

const vscode = require('vscode');
const { Server } = require('./server');

const SELECTOR = ['cuda-cpp', 'hip', 'cpp', 'c'].map((language) => ({ language, scheme: 'file' }));
const KINDS = {
  quickFix: 'quickfix',
  selection: 'refactor.rewrite.hipshift',
  file: 'source.translate.hipshift',
  fixAll: 'source.fixAll.hipshift',
};

const isOurs = (document) => vscode.languages.match(SELECTOR, document) > 0;
const identify = (document) => ({ uri: document.uri.toString(), version: document.version });
const fromPosition = ({ line, character }) => ({ line, character });
const toRange = ({ start, end }) => new vscode.Range(start.line, start.character, end.line, end.character);
const toKind = (name) => vscode.CodeActionKind.Empty.append(name);

function toDiagnostic({ range, message, severity, source, code }) {
  // The protocol counts severities from 1, VS Code from 0.
  return Object.assign(new vscode.Diagnostic(toRange(range), message, severity - 1), { source, code });
}

function toAction({ title, kind, edit, command, diagnostics, isPreferred }) {
  const changes = new vscode.WorkspaceEdit();
  for (const [uri, edits] of Object.entries(edit.changes))
    for (const { range, newText } of edits) changes.replace(vscode.Uri.parse(uri), toRange(range), newText);
  return Object.assign(new vscode.CodeAction(title, toKind(kind)), {
    edit: changes,
    command,
    diagnostics: diagnostics?.map(toDiagnostic),
    isPreferred,
  });
}

class Client {
  #diagnostics = vscode.languages.createDiagnosticCollection('hipshift');
  #log = vscode.window.createOutputChannel('hipshift');
  #server;

  restart() {
    this.#server?.stop();
    this.#diagnostics.clear();
    const program = vscode.workspace.getConfiguration('hipshift').get('path');
    this.#server = new Server(program, {
      onLog: (text) => this.#log.append(text),
      onNotification: (method, params) => {
        if (method === 'textDocument/publishDiagnostics')
          this.#diagnostics.set(vscode.Uri.parse(params.uri), params.diagnostics.map(toDiagnostic));
      },
      onFailure: (reason) => {
        this.#diagnostics.clear();
        vscode.window.showErrorMessage(
          `Cannot run '${program} lsp': ${reason}. Check the setting hipshift.path, ` +
            "then run 'hipshift: Restart Server'.",
        );
      },
    });
    // The server answers in order, so nothing has to wait for this.
    const textDocument = {
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
      hover: { contentFormat: ['markdown'] },
    };
    this.#server.request('initialize', { processId: process.pid, rootUri: null, capabilities: { textDocument } });
    this.#server.notify('initialized', {});
    for (const document of vscode.workspace.textDocuments) this.open(document);
  }

  dispose() {
    this.#server.stop();
    this.#diagnostics.dispose();
    this.#log.dispose();
  }

  open(document) {
    const item = { ...identify(document), languageId: document.languageId };
    if (isOurs(document))
      this.#server.notify('textDocument/didOpen', { textDocument: { ...item, text: document.getText() } });
  }

  change({ document, contentChanges }) {
    if (isOurs(document) && contentChanges.length > 0)
      this.tell('didChange', document, { contentChanges: [{ text: document.getText() }] });
  }

  tell(event, document, params) {
    if (isOurs(document))
      this.#server.notify(`textDocument/${event}`, { textDocument: identify(document), ...params });
  }

  noteFile(uri, type) {
    this.#server.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: uri.toString(), type }] });
  }

  async provideHover(document, position, cancellation) {
    const params = { textDocument: identify(document), position: fromPosition(position) };
    const hover = await this.#server.request('textDocument/hover', params, cancellation);
    return hover && new vscode.Hover(new vscode.MarkdownString(hover.contents.value), toRange(hover.range));
  }

  async provideCodeActions(document, { start, end }, { only, triggerKind }, cancellation) {
    const params = {
      textDocument: identify(document),
      range: { start: fromPosition(start), end: fromPosition(end) },
      context: { diagnostics: [], only: only && [only.value], triggerKind },
    };
    const actions = await this.#server.request('textDocument/codeAction', params, cancellation);
    return (actions ?? []).map(toAction);
  }

  execute(command, args) {
    return this.#server.request('workspace/executeCommand', { command, arguments: args });
  }
}

function activate({ subscriptions }) {
  const { commands, languages, workspace } = vscode;
  const client = new Client();
  const settings = workspace.createFileSystemWatcher('**/.hipshift.yaml');
  const apply = (kind) => commands.executeCommand('editor.action.codeAction', { kind, apply: 'first' });
  client.restart();
  subscriptions.push(
    client,
    settings,
    settings.onDidCreate((uri) => client.noteFile(uri, 1)),
    settings.onDidChange((uri) => client.noteFile(uri, 2)),
    settings.onDidDelete((uri) => client.noteFile(uri, 3)),
    workspace.onDidOpenTextDocument((document) => client.open(document)),
    workspace.onDidChangeTextDocument((event) => client.change(event)),
    workspace.onDidSaveTextDocument((document) => client.tell('didSave', document)),
    workspace.onDidCloseTextDocument((document) => client.tell('didClose', document)),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration('hipshift') && client.restart()),
    languages.registerHoverProvider(SELECTOR, client),
    languages.registerCodeActionsProvider(SELECTOR, client, {
      providedCodeActionKinds: Object.values(KINDS).map(toKind),
    }),
    commands.registerCommand('hipshift.translateFile', () => apply(KINDS.file)),
    commands.registerCommand('hipshift.translateSelection', () => apply(KINDS.selection)),
    commands.registerCommand('hipshift.restart', () => client.restart()),
    commands.registerCommand('hipshift.writeHeaders', (...args) => client.execute('hipshift.writeHeaders', args)),
  );
}

module.exports = { activate };
