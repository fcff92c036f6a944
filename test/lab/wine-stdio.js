// Under Wine, Node cannot open a pipe that a Linux parent gave it (EBADF), though plain reads and writes work.
import fs from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { isMainThread } from 'node:worker_threads';

const output = (fd) =>
  new Writable({
    write(chunk, _encoding, done) {
      for (let at = 0; at < chunk.length;) at += fs.writeSync(fd, chunk, at);
      done();
    },
  });

const input = new Readable({
  read() {
    fs.read(0, Buffer.alloc(65536), (error, length, buffer) => {
      if (error && error.code !== 'EOF') this.destroy(error);
      else this.push(length ? buffer.subarray(0, length) : null);
    });
  },
});

// A worker's streams lead to the main thread, and work as they are.
if (isMainThread) {
  for (const [name, value] of Object.entries({ stdin: input, stdout: output(1), stderr: output(2) })) {
    Object.defineProperty(process, name, { value });
  }
}
