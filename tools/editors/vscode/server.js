// A running `hipshift lsp`, and JSON-RPC over its standard streams.
'use strict';

const { spawn } = require('node:child_process');

class Server {
  #process;
  #listener;
  #unread = Buffer.alloc(0);
  #waiting = new Map();
  #lastId = 0;
  #isRunning = true;

  // The listener has onNotification(method, params), onLog(text) and onFailure(reason).
  constructor(program, listener) {
    this.#listener = listener;
    this.#process = spawn(program, ['lsp']);
    this.#process.stdout.on('data', (data) => this.#receive(data));
    this.#process.stderr.on('data', (data) => listener.onLog(data.toString()));
    this.#process.stdin.on('error', (error) => listener.onLog(`${error.message}\n`));
    this.#process.on('error', (error) => this.#fail(error.message));
    this.#process.on('exit', (status, signal) => this.#fail(`it ended with ${signal ?? status}`));
  }

  notify(method, params) {
    this.#send({ method, params });
  }

  // Resolves to null if the request is cancelled, or the server is gone.
  request(method, params, cancellation) {
    if (!this.#isRunning) return Promise.resolve(null);
    const id = ++this.#lastId;
    this.#send({ id, method, params });
    const watch = cancellation?.onCancellationRequested(() => this.notify('$/cancelRequest', { id }));
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject })).finally(() =>
      watch?.dispose(),
    );
  }

  stop() {
    this.#send({ id: ++this.#lastId, method: 'shutdown' });
    this.notify('exit');
    this.#release();
  }

  #send(message) {
    if (!this.#isRunning) return;
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    this.#process.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
  }

  #receive(data) {
    this.#unread = Buffer.concat([this.#unread, data]);
    while (this.#isRunning) {
      const gap = this.#unread.indexOf('\r\n\r\n');
      if (gap < 0) return;
      const end = gap + 4 + Number(/\d+/.exec(this.#unread.subarray(0, gap)));
      if (this.#unread.length < end) return;
      const body = this.#unread.subarray(gap + 4, end);
      this.#unread = this.#unread.subarray(end);
      this.#dispatch(JSON.parse(body));
    }
  }

  #dispatch({ id, method, params, result, error }) {
    const CANCELLED = -32800;
    if (method) return this.#listener.onNotification(method, params);
    const caller = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error && error.code !== CANCELLED) caller?.reject(new Error(error.message));
    else caller?.resolve(result ?? null);
  }

  #fail(reason) {
    if (this.#isRunning) this.#listener.onFailure(reason);
    this.#release();
  }

  #release() {
    this.#isRunning = false;
    for (const { resolve } of this.#waiting.values()) resolve(null);
    this.#waiting.clear();
  }
}

module.exports = { Server };
